//! The little that the robust line asks of its rows, and the units in which it works.

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub trait Rows {
    fn count(&self) -> usize;

    /// The points at some rising positions, counted from 0.
    fn pick(&self, positions: &[usize]) -> Vec<Point>;

    /// Adds up several terms over all the points, in one pass.
    fn sum<const N: usize>(&self, terms: impl Fn(Point) -> [f64; N] + Sync) -> [f64; N];
}

pub fn add<const N: usize>(sums: [f64; N], terms: [f64; N]) -> [f64; N] {
    std::array::from_fn(|term| sums[term] + terms[term])
}

impl Rows for Vec<Point> {
    fn count(&self) -> usize {
        self.len()
    }

    fn pick(&self, positions: &[usize]) -> Vec<Point> {
        positions.iter().map(|&position| self[position]).collect()
    }

    fn sum<const N: usize>(&self, terms: impl Fn(Point) -> [f64; N] + Sync) -> [f64; N] {
        self.iter().map(|&point| terms(point)).fold([0.0; N], add)
    }
}

/// The value that has `rank` others below it.
pub fn order_statistic(values: &mut [f64], rank: usize) -> f64 {
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}

/// An origin and a unit for one variable.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub centre: f64,
    pub unit: f64,
}

impl Axis {
    /// The median, and the median distance from it of the values that differ from it.
    fn of(mut values: Vec<f64>) -> Self {
        let middle = values.len() / 2;
        let centre = order_statistic(&mut values, middle);
        let mut distances: Vec<f64> =
            values.iter().map(|value| (value - centre).abs()).filter(|distance| distance.is_normal()).collect();
        let middle = distances.len() / 2;
        let unit = if distances.is_empty() { 1.0 } else { order_statistic(&mut distances, middle) };
        Self { centre, unit }
    }

    pub fn standardize(self, value: f64) -> f64 {
        (value - self.centre) * self.unit.recip()
    }

    /// The size of a typical value, in this unit.
    pub fn magnitude(self) -> f64 {
        1.0 + self.centre.abs() / self.unit
    }
}

/// Units in which most points lie near the origin, so that sums of squares keep their digits.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub x: Axis,
    pub y: Axis,
}

impl Frame {
    /// There must be at least one point.
    pub fn of(points: &[Point]) -> Self {
        Self {
            x: Axis::of(points.iter().map(|point| point.x).collect()),
            y: Axis::of(points.iter().map(|point| point.y).collect()),
        }
    }

    pub fn standardize(self, point: Point) -> Point {
        Point { x: self.x.standardize(point.x), y: self.y.standardize(point.y) }
    }
}

/// Some rows, seen in a frame.
pub struct Standardized<'a, R> {
    pub rows: &'a R,
    pub frame: Frame,
}

impl<R: Rows> Rows for Standardized<'_, R> {
    fn count(&self) -> usize {
        self.rows.count()
    }

    fn pick(&self, positions: &[usize]) -> Vec<Point> {
        self.rows.pick(positions).into_iter().map(|point| self.frame.standardize(point)).collect()
    }

    fn sum<const N: usize>(&self, terms: impl Fn(Point) -> [f64; N] + Sync) -> [f64; N] {
        let frame = self.frame;
        self.rows.sum(move |point| terms(frame.standardize(point)))
    }
}

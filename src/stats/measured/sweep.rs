//! The points in their order at a slope that only rises, in exact arithmetic.
//!
//! Sort the points by y − t x. As t rises, two points change places just as it passes their slope. So a merge sort from
//! the order at one t to that at another meets exactly the pairs whose slopes lie between, and can count or sample them
//! in O(n log n) (Dillencourt, Mount and Netanyahu 1992).

use std::cmp::Ordering;

use crate::base::Cancel;
use crate::base::memory::{self, Purpose};

/// More points than this are sorted on several threads.
const MOST_IN_A_TASK: usize = if cfg!(test) { 40 } else { 1 << 15 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WholePoint {
    pub x: i64,
    pub y: i64,
}

/// rise / run, where the run is not negative.
#[derive(Clone, Copy, Debug)]
pub struct Slope {
    pub rise: i64,
    pub run: i64,
}

impl Slope {
    pub const LEVEL: Self = Self { rise: 0, run: 1 };
    pub const UPRIGHT: Self = Self { rise: 1, run: 0 };

    fn between(left: WholePoint, right: WholePoint) -> Self {
        Self { rise: right.y - left.y, run: right.x - left.x }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        (i128::from(self.rise) * i128::from(other.run)).cmp(&(i128::from(other.rise) * i128::from(self.run)))
    }

    /// Compares y − t x.
    fn compare_heights(self, one: WholePoint, other: WholePoint) -> Ordering {
        Self::between(other, one).compare(&self)
    }
}

pub fn pairs_among(count: usize) -> u64 {
    count as u64 * count.saturating_sub(1) as u64 / 2
}

pub fn tied_pairs<K: PartialEq>(sorted: &[WholePoint], key: impl Fn(WholePoint) -> K) -> u64 {
    sorted.chunk_by(|&one, &other| key(one) == key(other)).map(|run| pairs_among(run.len())).sum()
}

fn copy(points: &[WholePoint]) -> Vec<WholePoint> {
    memory::collect(points.iter().copied(), Purpose::Line)
}

/// The pairs that have changed places.
#[derive(Default)]
struct Met {
    count: u64,
    /// The slopes of every so many of them.
    sample: Vec<Slope>,
}

/// A merge sort by height at a slope.
struct Sorter {
    slope: Slope,
    /// One pair in so many is sampled.
    stride: u64,
    cancel: Cancel,
}

impl Sorter {
    /// `spare` is room for as many points.
    fn sort_in_parallel(&self, points: &mut [WholePoint], spare: &mut [WholePoint]) -> Met {
        self.cancel.check();
        let mut met = Met::default();
        if points.len() <= MOST_IN_A_TASK {
            self.sort(points, spare, &mut met);
            return met;
        }
        let middle = points.len() / 2;
        let (early, late) = points.split_at_mut(middle);
        let (early_spare, late_spare) = spare.split_at_mut(middle);
        let halves =
            rayon::join(|| self.sort_in_parallel(early, early_spare), || self.sort_in_parallel(late, late_spare));
        self.merge(points, spare, &mut met);
        for half in <[Met; 2]>::from(halves) {
            met.count += half.count;
            met.sample.extend(half.sample);
        }
        met
    }

    fn sort(&self, points: &mut [WholePoint], spare: &mut [WholePoint], met: &mut Met) {
        if points.len() > 1 {
            let (early, late) = points.split_at_mut(points.len() / 2);
            self.sort(early, spare, met);
            self.sort(late, spare, met);
            self.merge(points, spare, met);
        }
    }

    fn overtakes(&self, later: WholePoint, earlier: WholePoint) -> bool {
        self.slope.compare_heights(later, earlier).is_lt()
    }

    /// Merges the two halves. Only the part where they overlap moves, so a small step in the slope costs little.
    fn merge(&self, points: &mut [WholePoint], spare: &mut [WholePoint], met: &mut Met) {
        let middle = points.len() / 2;
        if !self.overtakes(points[middle], points[middle - 1]) {
            return;
        }
        let staying = points[..middle].partition_point(|&point| !self.overtakes(points[middle], point));
        let mut early: &[WholePoint] = {
            let moving = &mut spare[..middle - staying];
            moving.copy_from_slice(&points[staying..middle]);
            moving
        };
        let mut late = middle;
        let mut next_sampled = met.sample.len() as u64 * self.stride + self.stride / 2;
        while let (Some(&first), Some(&second)) = (early.first(), points.get(late)) {
            // It goes each way by chance, so nothing here branches on it.
            let overtakes = self.overtakes(second, first);
            let count = met.count + early.len() as u64 * u64::from(overtakes);
            while next_sampled < count {
                met.sample.push(Slope::between(early[(next_sampled - met.count) as usize], second));
                next_sampled += self.stride;
            }
            met.count = count;
            points[late - early.len()] = std::hint::select_unpredictable(overtakes, second, first);
            late += usize::from(overtakes);
            early = &early[usize::from(!overtakes)..];
        }
        points[late - early.len()..late].copy_from_slice(early);
    }
}

pub struct Sweep {
    points: Vec<WholePoint>,
    /// How many pairs have changed places, which is the rank of the next slope.
    pub passed: u64,
}

impl Clone for Sweep {
    fn clone(&self) -> Self {
        Self { points: copy(&self.points), passed: self.passed }
    }
}

impl Sweep {
    /// Below every slope, where the points are in order of x and then of y.
    pub fn start(sorted: Vec<WholePoint>) -> Self {
        Self { points: sorted, passed: 0 }
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// Passes the slopes below one.
    pub fn rise_to(&mut self, slope: Slope) {
        self.rise_sampling(slope, u64::MAX);
    }

    /// The same, and gives about one in `stride` of them, in no order. With a stride of 1 it gives them all.
    pub fn rise_sampling(&mut self, slope: Slope, stride: u64) -> Vec<Slope> {
        let mut spare = copy(&self.points);
        let met = Sorter { slope, stride, cancel: Cancel::current() }.sort_in_parallel(&mut self.points, &mut spare);
        self.passed += met.count;
        met.sample
    }

    /// Passes the slopes that equal the one which it has risen to.
    pub fn pass(&mut self, slope: Slope) {
        for on_one_line in self.points.chunk_by_mut(|&one, &other| slope.compare_heights(one, other).is_eq()) {
            let identical = tied_pairs(on_one_line, |point| point);
            self.passed += pairs_among(on_one_line.len()) - identical;
            on_one_line.reverse();
        }
    }
}

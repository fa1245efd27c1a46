//! The points of a plot: each by itself, or counted on a grid when there are many. No row is ever left undrawn.

use fearless_simd::{Level, dispatch};

use super::geometry::{Point, Size};
use crate::analysis::Region;
use crate::base::lanes::to_integer;

/// Up to this many rows, each is a point of its own.
pub(super) const MAX_DOTS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    pub at: Point,
    pub row: usize,
    pub group: Option<usize>,
}

/// Points that are placed at once, by a loop that becomes vector code.
const BATCH: usize = 256;
/// A point's place within its bin is kept in so many steps along each side.
const STEPS: f64 = 256.0;

/// The first row in a bin, and where it lies from the bin's bottom left.
#[derive(Clone, Copy, Debug, PartialEq)]
struct First {
    row: u32,
    steps_across: u8,
    steps_up: u8,
}

/// Takes points to the bins of a frame.
#[derive(Clone, Copy)]
struct Ruler {
    size: Size,
    /// In halves, so that a frame across the whole floating-point range does not overflow.
    half_origin: Point,
    bins_per_half: Point,
}

impl Ruler {
    fn new(frame: Region, size: Size) -> Self {
        Self {
            size,
            half_origin: Point { x: frame.x.low * 0.5, y: frame.y.low * 0.5 },
            bins_per_half: Point { x: size.width as f64 / frame.x.radius(), y: size.height as f64 / frame.y.radius() },
        }
    }

    /// In bins, from the bottom left.
    #[inline(always)]
    fn measure(self, x: f64, y: f64) -> Point {
        let Self { half_origin, bins_per_half, .. } = self;
        Point { x: (x * 0.5 - half_origin.x) * bins_per_half.x, y: (y * 0.5 - half_origin.y) * bins_per_half.y }
    }

    /// The place of a point's bin among all, or the place after the last if the point is outside the frame.
    #[inline(always)]
    fn bin_of(self, x: f64, y: f64) -> usize {
        let at = self.measure(x, y);
        let width = self.size.width as f64;
        let height = self.size.height as f64;
        let is_inside = (at.x >= 0.0) & (at.x < width) & (at.y >= 0.0) & (at.y < height);
        to_integer(if is_inside { at.y.floor() * width + at.x.floor() } else { width * height }) as usize
    }

    fn first(self, x: f64, y: f64, row: usize) -> First {
        let at = self.measure(x, y);
        let steps = |bins: f64| (bins.fract() * STEPS) as u8;
        First { row: row as u32, steps_across: steps(at.x), steps_up: steps(at.y) }
    }
}

/// Rows counted in the cells of a frame, from its bottom left.
#[derive(Clone, Debug, PartialEq)]
pub struct Density {
    size: Size,
    counts: Vec<u32>,
    /// Apart from the counts, so that counting touches less memory.
    firsts: Vec<First>,
    /// The group of each bin's first row, or nothing where there are no groups.
    groups: Vec<Option<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cloud {
    Dots(Vec<Dot>),
    Density(Density),
}

impl Default for Cloud {
    fn default() -> Self {
        Self::Dots(Vec::new())
    }
}

impl Density {
    pub(super) fn new(size: Size) -> Self {
        let size = Size { width: size.width.max(1), height: size.height.max(1) };
        let no_row = First { row: u32::MAX, steps_across: 0, steps_up: 0 };
        Self { size, counts: vec![0; size.area()], firsts: vec![no_row; size.area()], groups: Vec::new() }
    }

    /// Counts points, given as lists of x and y. `row_of` gives each one's row.
    pub(super) fn add(&mut self, frame: Region, x: &[f64], y: &[f64], row_of: impl Fn(usize) -> usize) {
        let ruler = Ruler::new(frame, self.size);
        let mut bins = [0; BATCH];
        for (batch, (x, y)) in x.chunks(BATCH).zip(y.chunks(BATCH)).enumerate() {
            dispatch!(Level::new(), _ => {
                for ((bin, &x), &y) in bins.iter_mut().zip(x).zip(y) {
                    *bin = ruler.bin_of(x, y);
                }
            });
            for (point, &bin) in bins[..x.len()].iter().enumerate() {
                let Some(count) = self.counts.get_mut(bin) else { continue };
                *count += 1;
                if *count == 1 {
                    self.firsts[bin] = ruler.first(x[point], y[point], row_of(batch * BATCH + point));
                }
            }
        }
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        for (count, more) in self.counts.iter_mut().zip(other.counts) {
            *count += more;
        }
        for (first, other) in self.firsts.iter_mut().zip(other.firsts) {
            *first = std::cmp::min_by_key(*first, other, |first| first.row);
        }
        self
    }

    pub(super) fn mark_groups(&mut self, group_of: impl Fn(usize) -> Option<usize>) {
        let group = |(&count, first): (&u32, &First)| if count > 0 { group_of(first.row as usize) } else { None };
        self.groups = self.counts.iter().zip(&self.firsts).map(group).collect();
    }

    fn each(&self, mut visit: impl FnMut(Dot, u32)) {
        let Size { width, height } = self.size;
        let within_bin = |steps: u8| (f64::from(steps) + 0.5) / STEPS;
        for (bin, &count) in self.counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            let First { row, steps_across, steps_up } = self.firsts[bin];
            let at = Point {
                x: ((bin % width) as f64 + within_bin(steps_across)) / width as f64,
                y: ((bin / width) as f64 + within_bin(steps_up)) / height as f64,
            };
            visit(Dot { at, row: row as usize, group: self.groups.get(bin).copied().flatten() }, count);
        }
    }
}

impl Cloud {
    /// Visits each point, or the first in each cell that holds any, as shares of the frame and with its number of rows.
    pub fn each(&self, frame: Region, mut visit: impl FnMut(Dot, u32)) {
        match self {
            Self::Dots(dots) => dots.iter().for_each(|dot| visit(Dot { at: dot.at.shares_of(frame), ..*dot }, 1)),
            Self::Density(grid) => grid.each(visit),
        }
    }

    /// The cells in which the rows are counted, if they are.
    pub fn grid(&self) -> Option<Size> {
        match self {
            Self::Dots(_) => None,
            Self::Density(density) => Some(density.size),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Dots(dots) if dots.is_empty())
    }

    /// How far apart two places must be, as shares of the frame, to lie in different cells.
    pub(super) fn grain(&self) -> Point {
        match self {
            Self::Dots(_) => Point { x: 0.0, y: 0.0 },
            Self::Density(grid) => Point { x: 1.0 / grid.size.width as f64, y: 1.0 / grid.size.height as f64 },
        }
    }
}

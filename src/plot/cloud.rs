//! The points of a plot: each by itself, or counted on a grid when there are many. No row is ever left undrawn.

use super::geometry::{Point, Size};
use crate::analysis::Region;

/// Up to this many rows, each is a point of its own.
pub(super) const MAX_DOTS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    pub at: Point,
    pub row: usize,
    pub group: Option<usize>,
}

/// The rows in one cell of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Bin {
    count: u32,
    first_row: u32,
}

/// From the bottom left of a bin, in 256ths of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Offset {
    across: u8,
    up: u8,
}

/// Rows counted in the cells of a frame, from its bottom left.
#[derive(Clone, Debug, PartialEq)]
pub struct Density {
    size: Size,
    bins: Vec<Bin>,
    /// Where in each bin its first row lies. Apart from the bins, so that counting touches less memory.
    offsets: Vec<Offset>,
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
        let bins = vec![Bin { count: 0, first_row: u32::MAX }; size.area()];
        Self { size, bins, offsets: vec![Offset::default(); size.area()], groups: Vec::new() }
    }

    /// Counts points, given as lists of x and y. `row_of` gives each one's row.
    pub(super) fn add(&mut self, frame: Region, x: &[f64], y: &[f64], row_of: impl Fn(usize) -> usize) {
        let width = self.size.width as f64;
        let height = self.size.height as f64;
        let bins_per_x = width / frame.x.radius();
        let bins_per_y = height / frame.y.radius();
        for (index, (&x, &y)) in x.iter().zip(y).enumerate() {
            // In halves, so that a frame across the whole floating-point range does not overflow.
            let across = (x * 0.5 - frame.x.low * 0.5) * bins_per_x;
            let up = (y * 0.5 - frame.y.low * 0.5) * bins_per_y;
            if across >= 0.0 && across < width && up >= 0.0 && up < height {
                let place = up as u32 as usize * self.size.width + across as u32 as usize;
                let bin = &mut self.bins[place];
                if bin.count == 0 {
                    bin.first_row = row_of(index) as u32;
                    self.offsets[place] =
                        Offset { across: (across * 256.0) as u32 as u8, up: (up * 256.0) as u32 as u8 };
                }
                bin.count += 1;
            }
        }
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        for (place, (bin, more)) in self.bins.iter_mut().zip(other.bins).enumerate() {
            bin.count += more.count;
            if more.first_row < bin.first_row {
                bin.first_row = more.first_row;
                self.offsets[place] = other.offsets[place];
            }
        }
        self
    }

    pub(super) fn mark_groups(&mut self, group_of: impl Fn(usize) -> Option<usize>) {
        let group = |bin: &Bin| if bin.count > 0 { group_of(bin.first_row as usize) } else { None };
        self.groups = self.bins.iter().map(group).collect();
    }

    fn each(&self, mut visit: impl FnMut(Dot, u32)) {
        let Size { width, height } = self.size;
        for (index, bin) in self.bins.iter().enumerate().filter(|(_, bin)| bin.count > 0) {
            let Offset { across, up } = self.offsets[index];
            let at = Point {
                x: ((index % width) as f64 + (f64::from(across) + 0.5) / 256.0) / width as f64,
                y: ((index / width) as f64 + (f64::from(up) + 0.5) / 256.0) / height as f64,
            };
            let group = self.groups.get(index).copied().flatten();
            visit(Dot { at, row: bin.first_row as usize, group }, bin.count);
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

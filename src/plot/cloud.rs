//! The points of a plot: each by itself, or counted on a grid when there are many. No row is ever left undrawn.

use crate::analysis::Region;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    pub x: f64,
    pub y: f64,
    pub row: usize,
    pub group: Option<usize>,
}

/// Rows counted in the cells of a frame, from its bottom left.
#[derive(Clone, Debug, PartialEq)]
pub struct Density {
    pub width: usize,
    pub height: usize,
    /// For each cell, its count and its first row.
    pub cells: Vec<(u32, u32)>,
    /// The group of each cell's first row, or nothing where there are no groups.
    pub groups: Vec<Option<u8>>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Density {
    pub fn new((width, height): (usize, usize)) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Self { width, height, cells: vec![(0, u32::MAX); width * height], groups: Vec::new() }
    }

    /// Counts points, given as lists of x and y. `row` gives each one's row.
    pub fn add(&mut self, frame: Region, (x, y): (&[f64], &[f64]), row: impl Fn(usize) -> usize) {
        let (width, height) = (self.width as f64, self.height as f64);
        let (per_x, per_y) = (width / frame.x.radius(), height / frame.y.radius());
        for (index, (&x, &y)) in x.iter().zip(y).enumerate() {
            let (across, up) = ((x * 0.5 - frame.x.low * 0.5) * per_x, (y * 0.5 - frame.y.low * 0.5) * per_y);
            if across >= 0.0 && across < width && up >= 0.0 && up < height {
                let cell = &mut self.cells[up as u32 as usize * self.width + across as u32 as usize];
                if cell.0 == 0 {
                    cell.1 = row(index) as u32;
                }
                cell.0 += 1;
            }
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.cells.iter_mut().zip(other.cells).for_each(|(cell, more)| *cell = (cell.0 + more.0, cell.1.min(more.1)));
        self
    }
}

impl Cloud {
    /// Each point, or the middle of each cell that holds any, as shares of the frame and with its number of rows.
    pub fn each(&self, frame: Region, mut visit: impl FnMut(Dot, u32)) {
        match self {
            Self::Dots(dots) => {
                dots.iter().for_each(|dot| visit(Dot { x: frame.x.share(dot.x), y: frame.y.share(dot.y), ..*dot }, 1))
            }
            Self::Density(grid) => {
                let (wide, tall) = (1.0 / grid.width as f64, 1.0 / grid.height as f64);
                for (up, cells) in grid.cells.chunks_exact(grid.width).enumerate() {
                    for (across, &(count, row)) in cells.iter().enumerate().filter(|cell| cell.1.0 > 0) {
                        let group = grid.groups.get(up * grid.width + across).copied().flatten().map(usize::from);
                        visit(
                            Dot {
                                x: (across as f64 + 0.5) * wide,
                                y: (up as f64 + 0.5) * tall,
                                row: row as usize,
                                group,
                            },
                            count,
                        );
                    }
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Dots(dots) if dots.is_empty())
    }

    /// How far apart two places must be, as shares of the frame, to lie in different cells.
    pub fn grain(&self) -> (f64, f64) {
        match self {
            Self::Dots(_) => (0.0, 0.0),
            Self::Density(grid) => (1.0 / grid.width as f64, 1.0 / grid.height as f64),
        }
    }
}

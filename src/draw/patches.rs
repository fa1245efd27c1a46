//! Counts the used rows in each cell of a grid, and decides which cells are bold, fine or shaded.

use super::labels::Cell;
use crate::analysis::Region;
use crate::plot::{Cloud, PointStyle, Size};

/// Up to this many rows, or one for every few cells, each gets a bold symbol.
const FEW_ROWS: usize = 70;
const CELLS_FOR_EACH_OF_FEW_ROWS: usize = 12;
/// Where some cell holds more rows than this, the cloud is dense, and a cell with more than a few is shaded.
const DENSE_FROM: u32 = 16;
const SHADED_FROM: u32 = 3;
/// Fewer rows than this give too rough a density, and a lone one among them is no rarity.
const MANY_ROWS: usize = 1000;
/// A cell is alone if no rows lie within so many columns and rows of it.
const ALONE_WITHIN: Size = Size { width: 2, height: 2 };

/// How the rows of one cell are shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weight {
    /// A full symbol: for few rows or a trace, and always for a row that stands alone.
    Bold,
    /// A speck for each row.
    Fine,
    /// One shade for the whole cell.
    Shaded,
}

/// A cell that holds used rows.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub cell: Cell,
    pub rows: u32,
    pub group: Option<usize>,
    pub weight: Weight,
    /// From 0 to 1: the root of its share of the densest cell's rows, which shows the core and keeps the outskirts apart.
    pub depth: f64,
}

/// The used rows in each cell of a grid.
pub struct Counts {
    grid: Size,
    rows: Vec<u32>,
    /// Of the first row in the cell that has one.
    groups: Vec<Option<usize>>,
}

impl Counts {
    pub fn new(cloud: &Cloud, frame: Region, grid: Size) -> Self {
        let mut counts = Self { grid, rows: vec![0; grid.area()], groups: vec![None; grid.area()] };
        cloud.each(frame, |dot, rows| {
            if dot.at.is_in_frame() {
                let index = Cell::holding(dot.at, grid).index(grid);
                counts.rows[index] += rows;
                counts.groups[index] = counts.groups[index].or(dot.group);
            }
        });
        counts
    }

    fn total(&self) -> usize {
        self.rows.iter().map(|&rows| rows as usize).sum()
    }

    fn most(&self) -> u32 {
        self.rows.iter().copied().max().unwrap_or(0)
    }

    pub fn is_dense(&self, style: PointStyle) -> bool {
        style != PointStyle::Trace && self.most() > DENSE_FROM && self.total() > MANY_ROWS
    }

    fn are_few(&self) -> bool {
        self.total() <= (self.grid.area() / CELLS_FOR_EACH_OF_FEW_ROWS).max(FEW_ROWS)
    }

    fn is_alone(&self, cell: Cell) -> bool {
        let near =
            |centre: usize, reach: usize, count: usize| centre.saturating_sub(reach)..count.min(centre + reach + 1);
        near(cell.row, ALONE_WITHIN.height, self.grid.height).all(|row| {
            let mut neighbours =
                near(cell.column, ALONE_WITHIN.width, self.grid.width).map(|column| Cell { column, row });
            neighbours.all(|other| other == cell || self.rows[other.index(self.grid)] == 0)
        })
    }

    pub fn patches(&self, style: PointStyle) -> Vec<Patch> {
        // The specks of a trace would be taken for the line that it is held against.
        let all_are_bold = style == PointStyle::Trace || self.are_few();
        let is_dense = self.is_dense(style);
        let are_many = self.total() > MANY_ROWS;
        let most = f64::from(self.most());

        let mut patches = Vec::new();
        for (index, &rows) in self.rows.iter().enumerate().filter(|&(_, &rows)| rows > 0) {
            let cell = Cell { column: index % self.grid.width, row: index / self.grid.width };
            let weight = if all_are_bold || are_many && self.is_alone(cell) {
                Weight::Bold
            } else if is_dense && rows > SHADED_FROM {
                Weight::Shaded
            } else {
                Weight::Fine
            };
            let depth = (f64::from(rows) / most).sqrt();
            patches.push(Patch { cell, rows, group: self.groups[index], weight, depth });
        }
        patches
    }
}

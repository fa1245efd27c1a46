//! Finds a place for each mark's words, on a grid of text cells, where they hide no row and no other words.

use crate::plot::{Mark, MarkKind, Point, Segment, Size};
use crate::present::text::{Charset, width};

/// A place in a grid, from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub column: usize,
    pub row: usize,
}

impl Cell {
    /// The cell of a grid that holds some shares of the frame. Shares beyond the frame go to its edge.
    pub fn holding(shares: Point, grid: Size) -> Self {
        let index = |share: f64, count: usize| ((share * count as f64) as usize).min(count - 1);
        Self { column: index(shares.x, grid.width), row: grid.height - 1 - index(shares.y, grid.height) }
    }

    /// Its middle, as shares of the frame.
    pub fn middle(self, grid: Size) -> Point {
        Point {
            x: (self.column as f64 + 0.5) / grid.width as f64,
            y: 1.0 - (self.row as f64 + 0.5) / grid.height as f64,
        }
    }

    /// Its place in a list of the grid's cells, row by row.
    pub fn index(self, grid: Size) -> usize {
        self.row * grid.width + self.column
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// Where its first letter goes.
    pub start: Cell,
    /// The cell of the point that it names.
    pub point: Cell,
    pub text: String,
    pub kind: MarkKind,
}

/// What a label would hide in a cell, from least to most.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Content {
    Nothing,
    Curve,
    /// Rows, or other words.
    Taken,
}

/// What each text cell of a plot holds.
pub struct Occupancy {
    grid: Size,
    cells: Vec<Content>,
}

impl Occupancy {
    pub fn new(grid: Size) -> Self {
        Self { grid, cells: vec![Content::Nothing; grid.area()] }
    }

    pub fn take(&mut self, shares: Point) {
        self.cells[Cell::holding(shares, self.grid).index(self.grid)] = Content::Taken;
    }

    pub fn cross(&mut self, piece: Segment) {
        // Several steps to a cell, so that none is missed where the piece only cuts a corner.
        let cells = (piece.run().abs() * self.grid.width as f64).max(piece.rise().abs() * self.grid.height as f64);
        let steps = (4.0 * cells).ceil().max(1.0) as usize;
        for step in 0..=steps {
            let index = Cell::holding(piece.at(step as f64 / steps as f64), self.grid).index(self.grid);
            if self.cells[index] == Content::Nothing {
                self.cells[index] = Content::Curve;
            }
        }
    }

    /// Whether words of this length, from this cell on, would hide no more than `most`, and touch no row or other words.
    fn has_room(&self, start: Cell, length: usize, most: Content) -> bool {
        let end = start.column + length;
        if start.row >= self.grid.height || end > self.grid.width {
            return false;
        }
        let line = &self.cells[start.row * self.grid.width..][..self.grid.width];
        let with_margins = &line[start.column.saturating_sub(1)..line.len().min(end + 1)];
        line[start.column..end].iter().all(|&content| content <= most) && !with_margins.contains(&Content::Taken)
    }

    /// Where words of this length could start, best first.
    fn places(&self, kind: MarkKind, anchor: Cell, length: usize) -> Vec<Cell> {
        let at = |column: Option<usize>, down: isize| {
            Some(Cell { column: column?, row: anchor.row.checked_add_signed(down)? })
        };
        let on_the_anchor = anchor.column.min(self.grid.width.saturating_sub(length));
        let centred = anchor.column.checked_sub(length / 2).map(|column| column.min(on_the_anchor));
        let mut places = Vec::new();
        if kind == MarkKind::Text {
            // Words that stand alone must be seen, so they may move a few rows.
            places.extend([0, 1, -1, 2, -2, 3, -3].map(|down| at(Some(on_the_anchor), down)));
        }
        places.extend([
            at(Some(anchor.column + 2), 0),
            at(anchor.column.checked_sub(length + 1), 0),
            at(centred, -1),
            at(centred, 1),
        ]);
        for down in [-1, 1] {
            places.extend([at(Some(anchor.column + 1), down), at(anchor.column.checked_sub(length), down)]);
        }
        places.into_iter().flatten().collect()
    }

    /// Puts a mark's words in the first place near it that is free. Its `at` is in shares of the frame.
    pub fn place(&mut self, mark: &Mark, charset: Charset) -> Option<Label> {
        let least_room = if mark.kind == MarkKind::Text { 20 } else { 10 };
        let text = charset.shorten(&mark.text, (self.grid.width / 3).max(least_room));
        let length = width(&text);
        let point = Cell::holding(mark.at, self.grid);
        let places = self.places(mark.kind, point, length);
        let first_hiding = |most: Content| places.iter().copied().find(|&start| self.has_room(start, length, most));
        // A row's label is not worth hiding part of a line for, unless the cursor is on it.
        let over_a_curve = || first_hiding(Content::Curve).filter(|_| mark.kind != MarkKind::Label);
        let start = first_hiding(Content::Nothing).or_else(over_a_curve).filter(|_| length > 0)?;
        self.cells[start.index(self.grid)..][..length].fill(Content::Taken);
        Some(Label { start, point, text, kind: mark.kind })
    }
}

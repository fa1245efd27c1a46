//! Rows that are drawn one by one, as squares at the top, the middle or the foot of a cell.

use super::canvas::Layer;
use super::painter::Painter;
use super::pen::{group_ink, group_mark, has_own_colour};
use crate::draw::labels::Cell;
use crate::draw::patches::Weight;
use crate::draw::scene::Stroke;
use crate::plot::{Point, Role, THE_REST};
use crate::present::Ink;

/// A point that is within so many rows of a line may be drawn on it.
const ON_THE_LINE: f64 = 0.125;

/// Where in its cell a square stands.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Top,
    Middle,
    Foot,
}

impl Level {
    /// From the top of the cell to the square's centre, in rows.
    fn depth(self) -> f64 {
        match self {
            Self::Top => 0.25,
            Self::Middle => 0.5,
            Self::Foot => 0.75,
        }
    }
}

/// A place for a square in the plotting area.
#[derive(Clone, Copy)]
struct Seat {
    cell: Cell,
    level: Level,
}

impl Seat {
    fn rows_down(self) -> f64 {
        self.cell.row as f64 + self.level.depth()
    }
}

/// The rows in one cell.
#[derive(Clone, Default)]
pub struct Squares {
    levels: Vec<Level>,
    group: Option<usize>,
}

impl Squares {
    pub fn glyph(&self) -> Option<char> {
        match [Level::Top, Level::Middle, Level::Foot].map(|level| self.levels.contains(&level)) {
            [true, _, true] => Some('█'),
            [true, _, false] => Some('▀'),
            [false, _, true] => Some('▄'),
            [false, true, false] => Some('■'),
            [false, false, false] => None,
        }
    }
}

/// A line that a point is held against, both in rows down.
struct Side {
    /// From the line to the point, at their true places.
    true_gap: f64,
    line_drawn: f64,
}

impl Side {
    /// 2 for a seat on the wrong side, and 1 for a seat on a line that the point is clear of.
    fn fault(&self, seat: Seat) -> u32 {
        let drawn_gap = seat.rows_down() - self.line_drawn;
        if drawn_gap.abs() <= ON_THE_LINE {
            u32::from(self.true_gap.abs() > 2.0 * ON_THE_LINE)
        } else {
            2 * u32::from(drawn_gap * self.true_gap < 0.0)
        }
    }
}

fn is_measured_against(stroke: &Stroke, group: Option<usize>) -> bool {
    match stroke.role {
        Role::Fit | Role::Hand | Role::Reference | Role::Limit => true,
        Role::Group(own) => group == Some(own),
        _ => false,
    }
}

impl Painter<'_> {
    /// Whether the rows of a group can be squares, or need a shape that fills the cell.
    fn draws_squares(&self, group: Option<usize>) -> bool {
        !self.is_ascii() && group.is_none_or(|group| has_own_colour(group, self.style))
    }

    /// The seat nearest to a point, among those on its own side of each line.
    fn seat(&self, at: Point, group: Option<usize>) -> Seat {
        let own = Cell::holding(at, self.axes.area);
        let down = self.rows_down(at.y);
        let lines = self.scene.strokes.iter().filter(|stroke| is_measured_against(stroke, group));
        let sides: Vec<Side> = lines.filter_map(|line| self.side(line, at, own.column)).collect();
        let levels: &[Level] =
            if self.draws_squares(group) { &[Level::Middle, Level::Top, Level::Foot] } else { &[Level::Middle] };
        let rows = own.row.saturating_sub(1)..self.axes.area.height.min(own.row + 2);
        let seats = rows.flat_map(|row| levels.iter().map(move |&level| Seat { cell: Cell { row, ..own }, level }));
        // Being a row further off is about as bad as sitting on a line.
        let cost = |seat: &Seat| {
            sides.iter().map(|side| f64::from(side.fault(*seat))).sum::<f64>() * 0.6 + (seat.rows_down() - down).abs()
        };
        seats.min_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap_or(Seat { cell: own, level: Level::Middle })
    }

    fn side(&self, line: &Stroke, at: Point, column: usize) -> Option<Side> {
        let true_gap = self.rows_down(at.y) - self.rows_down(line.height_at(at.x)?);
        Some(Side { true_gap, line_drawn: self.drawn_height(line, column)? })
    }

    /// The cell of the plotting area in which a bold row at some place is drawn.
    pub fn cell_of_row(&self, at: Point) -> Option<Cell> {
        let symbol = self.scene.symbols.iter().find(|symbol| symbol.weight == Weight::Bold && symbol.at == at)?;
        Some(self.seat(at, symbol.group).cell)
    }

    /// Draws the bold rows, and gives those of each cell.
    pub fn points(&mut self) -> Vec<Squares> {
        let area = self.axes.area;
        let mut all = vec![Squares::default(); area.area()];
        for symbol in self.scene.symbols.iter().filter(|symbol| symbol.weight == Weight::Bold) {
            let Seat { cell, level } = self.seat(symbol.at, symbol.group);
            let squares = &mut all[cell.index(area)];
            squares.levels.push(level);
            squares.group = squares.group.filter(|&group| group != THE_REST).or(symbol.group);
        }
        for (cell, squares) in self.cells().zip(&all) {
            self.point(self.axes.in_whole(cell), squares);
        }
        all
    }

    fn point(&mut self, cell: Cell, squares: &Squares) {
        let Some(square) = squares.glyph() else { return };
        let glyph = match squares.group {
            _ if self.draws_squares(squares.group) => square,
            Some(group) => group_mark(group, self.style),
            None if squares.levels.len() > 1 => '8',
            None => 'o',
        };
        self.canvas.put(cell, glyph, group_ink(squares.group, Ink::Series), Layer::Point);
        if let Some(y) = self.scene.foot_of_stems {
            for row in cell.row + 1..=self.axes.cell(Point { x: 0.0, y }).row {
                self.canvas.put(Cell { row, ..cell }, self.style.charset.pick('│', '|'), Ink::Point, Layer::Crowd);
            }
        }
    }
}

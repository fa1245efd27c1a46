//! Where the plotting area lies among a figure's character cells.

use std::sync::Arc;

use crate::analysis::{Analysis, Region};
use crate::data::Unit;
use crate::draw::axis::Axis;
use crate::draw::labels::Cell;
use crate::plot::ticks::ticks;
use crate::plot::{Figure, Plot, Point, Size, ViewOptions};
use crate::present::text::{Charset, width};
use crate::stats::Span;

/// From this many lines, the axes are named.
const NAMED_FROM: usize = 18;
/// Below this many, the x labels stand in the axis itself, which leaves one more line for the points.
const COMPACT_BELOW: usize = 12;

/// Whether the heights mean anything. In a stack of intervals they do not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum YScale {
    Shown,
    Hidden,
}

/// A figure's axes in a rectangle of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Axes {
    pub whole: Size,
    /// The plotting area: its top left cell, and its size.
    pub corner: Cell,
    pub area: Size,
    pub(in crate::draw) x: Axis,
    pub(in crate::draw) y: Axis,
    pub(super) is_named: bool,
    pub(super) is_compact: bool,
}

fn least_rows_apart(height: usize) -> usize {
    if height < 14 { 2 } else { 3 }
}

/// The span of so many rows, each `row` high and centred on a multiple of that, which holds a span and little more.
fn in_rows_of(row: f64, span: Span, height: usize) -> Option<Span> {
    // The frame's own margin may be eaten into.
    let first = (span.at(0.03) / row + 0.5).floor();
    let last = (span.at(0.97) / row + 0.5).floor();
    let spare = height as f64 - (last - first + 1.0);
    let low = first - (spare / 2.0).floor() - 0.5;
    let widened = Span { low: low * row, high: (low + height as f64) * row };
    (spare >= 0.0 && first.abs() < 1e12).then_some(widened)
}

/// The span widened a little, so that round values fall in the middles of rows. Ticks are then evenly spaced, and a
/// level line such as 2 is drawn where it is.
fn on_whole_rows(span: Span, height: usize, charset: Charset) -> Span {
    // In ASCII nothing can stand between the middles of rows, so there it is worth more of the room.
    let most_growth = charset.pick(1.08, 1.45);
    let mut candidates = Vec::new();
    for room in 2..=10 {
        let step = ticks(span, Unit::Number, room).step;
        for rows_apart in least_rows_apart(height)..=(height / 2).clamp(2, 7) {
            candidates.extend(in_rows_of(step / rows_apart as f64, span, height));
        }
    }
    candidates.retain(|widened| widened.radius() < most_growth * span.radius());
    candidates.into_iter().min_by(|a, b| a.radius().total_cmp(&b.radius())).unwrap_or(span)
}

/// A view of an analysis, framed and binned for so many cells.
pub fn plot(analysis: Arc<Analysis>, options: ViewOptions, size: Size, charset: Charset) -> Plot {
    Plot::new(analysis, options, |figure| {
        if options.zoom.is_none() && figure.bars.is_empty() && figure.y_scale.is_plain() {
            figure.frame.y = on_whole_rows(figure.frame.y, Axes::new(figure, size, YScale::Shown).area.height, charset);
        }
        Axes::new(figure, size, YScale::Shown).braille_dots()
    })
}

impl Axes {
    pub fn new(figure: &Figure, whole: Size, y_scale: YScale) -> Self {
        let is_named = y_scale == YScale::Shown && whole.height >= NAMED_FROM;
        let is_compact = whole.height < COMPACT_BELOW;
        let height = Self::rows_for_points(whole.height, y_scale);
        let y = match y_scale {
            YScale::Shown => {
                Axis::new(figure.frame.y, figure.y_scale, height as f64, |_| least_rows_apart(height) as f64 - 0.01)
            }
            YScale::Hidden => Axis::default(),
        };
        let left = y.longest_label().map_or(1, |label| label + 2).min(whole.width / 2);
        let across = whole.width.saturating_sub(left).max(1);
        let gap = if across < 50 { 3 } else { 4 };
        let x = Axis::new(figure.frame.x, figure.x_scale, across as f64, |label| (width(label) + gap).max(5) as f64);
        let corner = Cell { column: left, row: usize::from(is_named) };
        Self { whole, corner, area: Size { width: across, height }, x, y, is_named, is_compact }
    }

    /// What is left of so many lines once the axes have theirs.
    pub fn rows_for_points(lines: usize, y_scale: YScale) -> usize {
        let lines_for_axes = match lines {
            NAMED_FROM.. if y_scale == YScale::Shown => 4,
            COMPACT_BELOW.. => 2,
            _ => 1,
        };
        lines.saturating_sub(lines_for_axes).max(1)
    }

    /// The plotting area, counted in the dots of braille.
    pub(super) fn braille_dots(&self) -> Size {
        Size { width: 2 * self.area.width, height: 4 * self.area.height }
    }

    /// From a cell of the plotting area to that of the whole rectangle.
    pub(super) fn in_whole(&self, cell: Cell) -> Cell {
        Cell { column: self.corner.column + cell.column, row: self.corner.row + cell.row }
    }

    /// The cell of the whole rectangle that holds some shares of the frame.
    pub fn cell(&self, shares: Point) -> Cell {
        self.in_whole(Cell::holding(shares, self.area))
    }

    /// The middle of one of the whole rectangle's cells, as shares of the frame.
    pub fn shares(&self, column: usize, row: usize) -> Point {
        let across = column as f64 - self.corner.column as f64 + 0.5;
        let down = row as f64 - self.corner.row as f64 + 0.5;
        Point { x: across / self.area.width as f64, y: 1.0 - down / self.area.height as f64 }
    }

    /// The middle of the cell that holds a place, both as shares of the frame.
    pub fn snapped(&self, shares: Point) -> Point {
        let cell = self.cell(shares);
        self.shares(cell.column, cell.row)
    }

    /// All of the cells from one corner to another, in the data's units.
    pub fn region(&self, frame: Region, one: Point, other: Point) -> Region {
        let one = self.snapped(one);
        let other = self.snapped(other);
        let whole_cells = |axis: Span, shares: Span, cells: usize| Span {
            low: axis.at(shares.low - 0.5 / cells as f64),
            high: axis.at(shares.high + 0.5 / cells as f64),
        };
        Region {
            x: whole_cells(frame.x, Span::between(one.x, other.x), self.area.width),
            y: whole_cells(frame.y, Span::between(one.y, other.y), self.area.height),
        }
    }
}

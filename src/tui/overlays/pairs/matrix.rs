//! The matrix: a row for each y and a column for each x. Where cells are large, those below the diagonal hold scatters.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use super::{Cell, Shown, shade};
use crate::draw::cells::thumbnail;
use crate::plot::{self, Size};
use crate::present::text::{self, pad_left, pad_right};
use crate::present::{Charset, Ink, Line, pairs};
use crate::tui::layout::inside;
use crate::tui::surface::{Border, Surface};

const NARROWEST_CELL: usize = 4;
const WIDEST_CELL: usize = 22;
const LONGEST_LABEL: usize = 18;
/// A cell of this size has room for a scatter.
const SMALLEST_PICTURE: Size = Size { width: 7, height: 3 };
/// The title and the legend need this much.
const NARROWEST: u16 = 32;

/// Where the cells lie.
pub struct Grid<'a> {
    shown: Shown<'a>,
    area: Rect,
    /// The room for the names at the left.
    margin: usize,
    cell: Size,
    /// The positions in the overview's order that are in sight.
    across: Range<usize>,
    down: Range<usize>,
    /// The names do not tell the columns apart when cut to a cell, so they go by number.
    is_numbered: bool,
}

/// The stretch of so many items that has one of them near its middle.
pub fn window(around: usize, room: usize, count: usize) -> Range<usize> {
    let first = around.saturating_sub(room / 2).min(count.saturating_sub(room));
    first..count.min(first + room)
}

/// The start of a name. An ellipsis would take too much of so little room.
fn cut(name: &str, room: usize, charset: Charset) -> String {
    let mut start = charset.clean(name).into_owned();
    while text::width(&start) > room {
        start.pop();
    }
    start
}

fn centred(words: &str, room: usize) -> String {
    pad_right(&pad_left(words, (room + text::width(words)).div_ceil(2)), room)
}

impl<'a> Grid<'a> {
    pub fn new(shown: Shown<'a>, area: Rect) -> Self {
        let by_name = Self::laid_out(shown, area, 0);
        let room = by_name.cell.width - 1;
        let mut headings: Vec<String> =
            shown.overview.order.iter().map(|&place| cut(shown.name(place), room, Charset::Unicode)).collect();
        headings.sort_unstable();
        headings.dedup();
        if headings.len() == shown.overview.order.len() {
            return by_name;
        }
        Self::laid_out(shown, area, shown.overview.order.len().to_string().len() + 1)
    }

    fn laid_out(shown: Shown<'a>, area: Rect, number_room: usize) -> Self {
        let count = shown.overview.order.len();
        let longest = (0..count).map(|place| text::width(shown.name(place))).max().unwrap_or(0);
        let margin = (longest.min(LONGEST_LABEL) + number_room + 1).min(usize::from(area.width) / 3);
        let room = Size { width: usize::from(area.width) - margin, height: usize::from(area.height).saturating_sub(1) };
        let width = (room.width / count).clamp(NARROWEST_CELL.max(number_room), WIDEST_CELL);
        // A character is about twice as tall as it is wide.
        let cell = Size { width, height: (room.height / count).clamp(1, width / 2) };
        Self {
            shown,
            area,
            margin,
            cell,
            across: window(shown.position(shown.cursor.x), room.width / cell.width, count),
            down: window(shown.position(shown.cursor.y), room.height / cell.height, count),
            is_numbered: number_room > 0,
        }
    }

    pub fn cell_at(&self, at: Position) -> Option<Cell> {
        let right = usize::from(at.x.checked_sub(self.area.x)?).checked_sub(self.margin)?;
        let below = usize::from(at.y.checked_sub(self.area.y + 1)?);
        let order = &self.shown.overview.order;
        let x = order[self.across.clone().nth(right / self.cell.width)?];
        let y = order[self.down.clone().nth(below / self.cell.height)?];
        (x != y).then_some(Cell { x, y })
    }

    fn headings(&self, charset: Charset) -> Line {
        let mut line = Line::from(" ".repeat(self.margin));
        for position in self.across.clone() {
            let place = self.shown.overview.order[position];
            let name = if self.is_numbered { &(position + 1).to_string() } else { self.shown.name(place) };
            let ink = if place == self.shown.cursor.x { Ink::Accent } else { Ink::Plain };
            line.push(&centred(&cut(name, self.cell.width - 1, charset), self.cell.width), ink);
        }
        line
    }

    fn label(&self, position: usize, charset: Charset) -> Line {
        let place = self.shown.overview.order[position];
        let digits = self.shown.overview.order.len().to_string().len();
        let number = if self.is_numbered { format!("{:>digits$} ", position + 1) } else { String::new() };
        let room = self.margin.saturating_sub(number.len());
        let name = pad_right(&charset.shorten(self.shown.name(place), room.saturating_sub(1)), room);
        Line::new(number, Ink::Faint).with(name, if place == self.shown.cursor.y { Ink::Accent } else { Ink::Plain })
    }

    fn middle(&self) -> usize {
        (self.cell.height - 1) / 2
    }

    /// A cell with some words in its middle.
    fn worded(&self, words: &str, ink: Ink) -> Vec<Line> {
        let line = |row: usize| Line::new(centred(if row == self.middle() { words } else { "" }, self.cell.width), ink);
        (0..self.cell.height).map(line).collect()
    }

    fn cell_lines(&self, across: usize, down: usize, surface: &Surface) -> Vec<Line> {
        let overview = self.shown.overview;
        let cell = Cell { x: overview.order[across], y: overview.order[down] };
        let charset = surface.charset();
        let has_pictures = self.cell.width >= SMALLEST_PICTURE.width && self.cell.height >= SMALLEST_PICTURE.height;
        if across == down {
            let bins = if has_pictures { self.cell.width - 2 } else { 0 };
            return self.worded(&pairs::histogram(&overview.columns[cell.x], bins, charset), Ink::Faint);
        }
        let unless_selected = |ink: Ink| if cell == self.shown.cursor { Ink::Selected } else { ink };
        let Some(pair) = overview.pair(cell.x, cell.y) else { return self.worded("", unless_selected(Ink::Faint)) };
        let Some(strength) = pair.strength else { return self.worded("n/a", unless_selected(Ink::Faint)) };
        let [x, y] = [cell.x, cell.y].map(|place| &overview.columns[place]);
        if let Some(frame) = plot::pairs::frame(x, y).filter(|_| has_pictures && across < down) {
            let size = Size { width: self.cell.width - 2, ..self.cell };
            let ink = unless_selected(shade::points(pair.strength));
            let picture = thumbnail(&plot::pairs::points(x, y), frame, size, charset);
            return picture.into_iter().map(|line| Line::new(format!(" {line} "), ink)).collect();
        }
        let words =
            if strength.share < pairs::FAINTEST { charset.pick("·", ".").into() } else { pairs::signed(strength) };
        // Among shaded cells, one more shade would not tell where the cursor is.
        let is_marked = cell == self.shown.cursor && text::width(&words) < self.cell.width;
        self.worded(
            &if is_marked { format!("▸{words}") } else { words },
            unless_selected(shade::paper(strength, surface.style())),
        )
    }

    fn lines(&self, surface: &Surface) -> Vec<Line> {
        let mut lines = vec![self.headings(surface.charset())];
        for down in self.down.clone() {
            let mut band = vec![Line::from(" ".repeat(self.margin)); self.cell.height];
            band[self.middle()] = self.label(down, surface.charset());
            for across in self.across.clone() {
                for (line, part) in band.iter_mut().zip(self.cell_lines(across, down, surface)) {
                    line.runs.extend(part.runs);
                }
            }
            lines.extend(band);
        }
        lines
    }

    /// Which columns are in sight, unless all are.
    fn extent(&self) -> Option<Line> {
        let count = self.shown.overview.order.len();
        let Range { start, end } = self.across;
        let is_whole = self.across.len() == count && self.down.len() == count;
        (!is_whole).then(|| Line::new(format!("{}-{end} of {count}", start + 1), Ink::Faint))
    }
}

/// How much of an area's width the matrix can use, with its border.
pub fn width(shown: Shown, area: Rect) -> u16 {
    let grid = Grid::new(shown, inside(area));
    if grid.across.len() < shown.overview.order.len() {
        return area.width;
    }
    // Names were given a share of the whole width, so less of it must not squeeze them.
    let needed = (grid.margin + grid.across.len() * grid.cell.width).max(3 * grid.margin) + 2;
    (needed as u16).max(NARROWEST).min(area.width)
}

pub fn draw(surface: &mut Surface, shown: Shown, area: Rect) {
    let grid = Grid::new(shown, inside(area));
    let hints = grid.extent().into_iter().collect();
    surface.border(area, &Border { captions: shade::legend(), hints, ..Border::focused("% of variance in common") });
    let lines = grid.lines(surface);
    surface.lines(inside(area), &lines);
}

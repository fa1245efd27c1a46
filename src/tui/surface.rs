//! The one way text reaches the screen, which makes it safe, and ASCII if need be.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Modifier};
use ratatui::symbols::border;
use ratatui::widgets::{Block, Widget};

use super::graphics::{Pixels, Placed};
use super::layout::{indented, inside};
use crate::draw::Annotations;
use crate::draw::cells::{Axes, legend, legend_of_picture, paint};
use crate::draw::svg::Inset;
use crate::plot::Figure;
use crate::present::names::{AxisNames, LegendEntry};
use crate::present::{Charset, Ink, Line, Style, text};

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// Unicode's box drawing and blocks.
const RULES: std::ops::RangeInclusive<char> = '\u{2500}'..='\u{259f}';

pub struct Surface<'a> {
    buffer: &'a mut Buffer,
    style: Style,
    pixels: Pixels,
    pub extras: Extras,
}

/// What a frame has besides its cells.
#[derive(Default)]
pub struct Extras {
    /// The place of the text cursor, if one is to be seen.
    pub cursor: Option<Position>,
    pub pictures: Vec<Placed>,
}

#[derive(Default)]
pub struct Border {
    pub title: Line,
    pub is_focused: bool,
    /// At the right of the top edge, and along the bottom edge, each as far as there is room for whole items.
    pub hints: Vec<Line>,
    pub captions: Vec<Line>,
}

impl Border {
    pub fn titled(title: &str) -> Self {
        Self { title: Line::new(title, Ink::Strong), ..Self::default() }
    }

    pub fn focused(title: &str) -> Self {
        Self { is_focused: true, ..Self::titled(title) }
    }
}

/// Where the text of a page lies.
pub fn page_area(area: Rect) -> Rect {
    indented(inside(area))
}

/// A scroll position after a move, where `end` is the last one.
pub fn scrolled_by(scroll: usize, lines: isize, end: usize) -> usize {
    scroll.saturating_add_signed(lines).min(end)
}

fn padded(line: Line) -> Line {
    if line.runs.is_empty() { line } else { Line::from(" ").join(line).with(" ", Ink::Plain) }
}

/// Inside a border, with a margin at each side where there is width to spare.
pub fn text_area(area: Rect) -> Rect {
    inside(area).inner(Margin::new(u16::from(area.width > 44), 0))
}

impl<'a> Surface<'a> {
    pub fn new(buffer: &'a mut Buffer, style: Style, pixels: Pixels) -> Self {
        Self { buffer, style, pixels, extras: Extras::default() }
    }

    pub fn style(&self) -> Style {
        self.style
    }

    pub fn charset(&self) -> Charset {
        self.style.charset
    }

    fn style_of(&self, ink: Ink) -> ratatui::style::Style {
        let look = ink.look(self.style.colours);
        let mut modifier = Modifier::empty();
        modifier.set(Modifier::BOLD, look.bold);
        modifier.set(Modifier::DIM, look.dim);
        modifier.set(Modifier::REVERSED, look.reversed);
        let colour = |index: Option<u8>| index.map_or(Color::Reset, Color::Indexed);
        ratatui::style::Style::reset().fg(colour(look.front)).bg(colour(look.back)).add_modifier(modifier)
    }

    /// Writes on the first line of an area, as far as it reaches.
    pub fn line(&mut self, area: Rect, line: &Line) {
        // The window may have shrunk since the state last heard of its size.
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return;
        }
        let mut x = area.x;
        for run in &line.runs {
            let room = usize::from(area.right().saturating_sub(x));
            let style = self.style_of(run.ink);
            (x, _) = self.buffer.set_stringn(x, area.y, self.style.charset.clean(&run.text), room, style);
        }
    }

    pub fn lines(&mut self, area: Rect, lines: &[Line]) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    pub fn line_at_right(&mut self, area: Rect, line: &Line) {
        let width = line.width(self.charset()).min(area.width.into()) as u16;
        self.line(Rect { x: area.right() - width, width, ..area }, line);
    }

    /// The key to a plot, as [`Self::plot`] draws it.
    pub fn legend(&self, entries: &[LegendEntry]) -> Vec<Line> {
        if self.pixels == Pixels::On { legend_of_picture(entries) } else { legend(entries, self.style) }
    }

    /// A plot in cells, or else its words, with a picture to follow.
    pub fn plot(&mut self, area: Rect, figure: &Figure, annotations: Annotations, axes: Axes, names: &AxisNames) {
        if self.pixels != Pixels::On {
            return self.lines(area, &paint(figure, &annotations, &axes, names, self.style));
        }
        self.lines(area, &paint(&Figure::blank(figure.frame), &Annotations::default(), &axes, names, self.style));
        // The picture has the axes' lines, with each tick at its true place.
        for place in area.intersection(self.buffer.area).positions() {
            if self.buffer[place].symbol().starts_with(|glyph| RULES.contains(&glyph)) {
                self.buffer[place].reset();
            }
        }
        let corner = axes.corner;
        let inset = Inset { figure: figure.clone(), annotations, axes };
        for label in inset.labels() {
            let x = area.x + (corner.column + label.start.column) as u16;
            let y = area.y + (corner.row + label.start.row) as u16;
            let ink = if label.kind.is_cursor() { Ink::Cursor } else { Ink::Plain };
            self.line(Rect { x, y, ..area }.intersection(area), &Line::new(label.text, ink));
        }
        self.extras.pictures.push(Placed { inset, area, covered: Rect::ZERO });
    }

    pub fn clear(&mut self, area: Rect) {
        self.extras.pictures.iter_mut().for_each(|placed| placed.covered = area);
        // A wide character just left of the area would reach into it.
        let edge = Rect { x: area.x.saturating_sub(1), width: area.x.min(1), ..area }.intersection(self.buffer.area);
        for place in edge.positions() {
            if text::width(self.buffer[place].symbol()) > 1 {
                self.buffer[place].reset();
            }
        }
        ratatui::widgets::Clear.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// As many whole items as fit, two spaces apart. A first item that is too long is cut.
    pub fn fitting(&self, items: &[Line], room: usize) -> Line {
        let first = Line::flow(items.iter().cloned(), 2, room, self.charset()).into_iter().next();
        first.unwrap_or_default().shortened(room, self.charset())
    }

    pub fn border(&mut self, area: Rect, border: &Border) {
        let charset = self.charset();
        let style = self.style_of(if border.is_focused { Ink::Accent } else { Ink::Faint });
        Block::bordered()
            .border_set(charset.pick(border::ROUNDED, ASCII_BORDER))
            .border_style(style)
            .render(area, self.buffer);
        let (Some(top), Some(bottom)) = (area.rows().next(), area.rows().next_back()) else { return };
        let room = usize::from(area.width).saturating_sub(4);
        let title = padded(border.title.shortened(room, charset));
        let spare = room.saturating_sub(title.width(charset) + 1);
        let hints: Vec<Line> = border.hints.iter().take_while(|hint| hint.width(charset) <= spare).cloned().collect();
        self.line(indented(bottom), &padded(self.fitting(&border.captions, room)));
        self.line_at_right(indented(top), &padded(self.fitting(&hints, spare)));
        self.line(indented(top), &title);
    }

    /// Text that scrolls inside a border.
    pub fn page(&mut self, area: Rect, title: &str, lines: &[Line], scroll: usize) {
        self.scrolled(area, page_area(area), Border::focused(title), lines, scroll);
    }

    pub fn scrolled(&mut self, area: Rect, text: Rect, mut border: Border, lines: &[Line], scroll: usize) {
        let hidden = lines.len().saturating_sub(text.height.into());
        let scroll = scroll.min(hidden);
        if scroll < hidden {
            border.captions.insert(0, Line::new("↓ more", Ink::Accent));
        }
        self.border(area, &border);
        self.lines(text, &lines[scroll..]);
    }

    /// A text field after its prompt, scrolled so that its cursor shows. An empty one shows the hint.
    pub fn field(&mut self, area: Rect, prompt: &str, field: &tui_input::Input, hint: &str) {
        let charset = self.charset();
        let prompt =
            Line::new(charset.shorten(prompt, usize::from(area.width) * 2 / 3), Ink::Accent).with(" ", Ink::Plain);
        let room = usize::from(area.width).saturating_sub(prompt.width(charset) + 1);
        let text = field.value();
        let (before, after) =
            text.split_at(text.char_indices().nth(field.cursor()).map_or(text.len(), |(place, _)| place));
        let before = charset.clean(before);
        let starts = before.char_indices().rev().map(|(start, _)| start);
        let start = starts.take_while(|&start| text::width(&before[start..]) <= room).last().unwrap_or(before.len());
        let line = prompt.with(&before[start..], Ink::Plain);
        self.extras.cursor = Some(Position::new(area.x.saturating_add(line.width(charset) as u16), area.y))
            .filter(|&place| area.contains(place));
        self.line(area, &line.with(after, Ink::Plain).with(if text.is_empty() { hint } else { "" }, Ink::Faint));
    }
}

/// A bar that is filled to some share of its length.
pub fn meter(share: f64) -> Line {
    const LENGTH: usize = 10;
    let filled = (share.clamp(0.0, 1.0) * LENGTH as f64) as usize;
    Line::new("█".repeat(filled), Ink::Accent).with("░".repeat(LENGTH - filled), Ink::Faint)
}

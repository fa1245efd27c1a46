//! The one way text reaches the screen, which makes it safe, and ASCII if need be.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Modifier};

use crate::present::Style;
use crate::present::{Charset, Ink, Line, text};
use crate::tui::layout::inside;

pub struct Surface<'a> {
    buffer: &'a mut Buffer,
    style: Style,
    pub cursor: Option<Position>,
}

#[derive(Default)]
pub struct Border {
    pub title: Line,
    pub focused: bool,
    /// At the right of the top edge, and along the bottom edge, each as far as there is room for whole items.
    pub hints: Vec<Line>,
    pub captions: Vec<Line>,
}

impl Border {
    pub fn titled(title: &str) -> Self {
        Self { title: Line::new(title, Ink::Strong), ..Self::default() }
    }
}

/// Inside a border, with a margin at each side where there is width to spare.
pub fn text_area(area: Rect) -> Rect {
    inside(area).inner(Margin::new(u16::from(area.width > 44), 0))
}

impl<'a> Surface<'a> {
    pub fn new(buffer: &'a mut Buffer, style: Style) -> Self {
        Self { buffer, style, cursor: None }
    }

    pub fn charset(&self) -> Charset {
        self.style.charset
    }

    /// Writes on the first line of an area, as far as it reaches.
    pub fn line(&mut self, area: Rect, line: &Line) {
        // The window may have shrunk since the state last heard of its size.
        let area = area.intersection(self.buffer.area);
        let mut x = area.x;
        for crate::present::Run { text, ink } in line.runs.iter().filter(|_| !area.is_empty()) {
            let look = ink.look(self.style.colours);
            let marks = [(look.bold, Modifier::BOLD), (look.dim, Modifier::DIM), (look.reversed, Modifier::REVERSED)];
            let marks = marks.into_iter().filter(|mark| mark.0).fold(Modifier::empty(), |all, mark| all | mark.1);
            let colour = |place: Option<u8>| place.map_or(Color::Reset, Color::Indexed);
            let style = ratatui::style::Style::reset().fg(colour(look.front)).bg(colour(look.back)).add_modifier(marks);
            x = self
                .buffer
                .set_stringn(
                    x,
                    area.y,
                    self.style.charset.clean(text),
                    usize::from(area.right().saturating_sub(x)),
                    style,
                )
                .0;
        }
    }

    pub fn lines(&mut self, area: Rect, lines: &[Line]) {
        area.rows().zip(lines).for_each(|(row, line)| self.line(row, line));
    }

    pub fn line_at_right(&mut self, area: Rect, line: &Line) {
        let width = line.width(self.charset()).min(area.width.into()) as u16;
        self.line(Rect { x: area.right() - width, width, ..area }, line);
    }

    pub fn clear(&mut self, area: Rect) {
        // A wide character just left of the area would reach into it.
        let edge = Rect { x: area.x.saturating_sub(1), width: area.x.min(1), ..area }.intersection(self.buffer.area);
        for place in edge.positions().filter(|&place| text::width(self.buffer[place].symbol()) > 1).collect::<Vec<_>>()
        {
            self.buffer[place].reset();
        }
        area.intersection(self.buffer.area).positions().for_each(|place| self.buffer[place].reset());
    }

    /// As many whole items as fit, two spaces apart. A first item that is too long is cut.
    pub fn fitting(&self, items: &[Line], room: usize) -> Line {
        let first = Line::flow(items.iter().cloned(), 2, room, self.charset()).into_iter().next();
        first.unwrap_or_default().shortened(room, self.charset())
    }

    pub fn border(&mut self, area: Rect, border: &Border) {
        let (charset, across, ink) = (
            self.charset(),
            usize::from(area.width).saturating_sub(2),
            if border.focused { Ink::Accent } else { Ink::Faint },
        );
        let [top_left, top_right, bottom_left, bottom_right] = charset.pick(["╭", "╮", "╰", "╯"], ["+"; 4]);
        let (first, last) = (
            Rect { height: area.height.min(1), ..area },
            Rect { y: area.bottom().saturating_sub(1), height: area.height.min(1), ..area },
        );
        for x in [area.x, area.right().saturating_sub(1)] {
            Rect { x, width: area.width.min(1), ..area }
                .rows()
                .for_each(|cell| self.line(cell, &Line::new(charset.pick("│", "|"), ink)));
        }
        self.line(last, &Line::new([bottom_left, &"─".repeat(across), bottom_right].concat(), ink));
        self.line(first, &Line::new([top_left, &"─".repeat(across), top_right].concat(), ink));
        let spaced =
            |line: Line| if line.runs.is_empty() { line } else { Line::from(" ").join(line).with(" ", Ink::Plain) };
        let (room, edge) = (across.saturating_sub(2), |row: Rect| row.inner(Margin::new(1, 0)));
        let title = spaced(border.title.shortened(room, charset));
        let spare = room.saturating_sub(title.width(charset) + 1);
        let hints = border.hints.iter().take_while(|hint| hint.width(charset) <= spare).cloned().collect::<Vec<_>>();
        self.line(edge(last), &spaced(self.fitting(&border.captions, room)));
        self.line_at_right(edge(first), &spaced(self.fitting(&hints, spare)));
        self.line(edge(first), &title);
    }

    /// Text that scrolls inside a border.
    pub fn page(&mut self, area: Rect, title: &str, lines: &[Line], scroll: usize) {
        self.scrolled(
            area,
            inside(area).inner(Margin::new(1, 0)),
            Border { focused: true, ..Border::titled(title) },
            lines,
            scroll,
        );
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
        let (before, after) = field
            .value()
            .split_at(field.value().char_indices().nth(field.cursor()).map_or(field.value().len(), |at| at.0));
        let before = charset.clean(before);
        let starts = before.char_indices().rev().map(|(start, _)| start);
        let start = starts.take_while(|&start| text::width(&before[start..]) <= room).last().unwrap_or(before.len());
        let line = prompt.with(&before[start..], Ink::Plain);
        self.cursor = Some(Position::new(area.x.saturating_add(line.width(charset) as u16), area.y))
            .filter(|&place| area.contains(place));
        self.line(
            area,
            &line.with(after, Ink::Plain).with(if field.value().is_empty() { hint } else { "" }, Ink::Faint),
        );
    }
}

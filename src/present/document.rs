//! Headings, paragraphs and tables, apart from how they are shown, and their layout as lines of a given width.

use super::ink::{Ink, Line};
use super::text::{Charset, pad_left, pad_right, width};

#[derive(Clone, Debug, PartialEq)]
pub enum Element {
    Heading(String),
    Text(String, Ink),
    /// An item of a plain list.
    Bullet(String),
    /// A mark or a term, and text that hangs beside it.
    Item(Line, String),
    /// Small print under an item.
    Detail(String),
    /// Steps that stay on one line where there is room, and break only before an equals sign.
    Formula(String),
    Table(TextTable),
}

impl Element {
    pub fn heading(text: impl Into<String>) -> Self {
        Self::Heading(text.into())
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into(), Ink::Plain)
    }

    pub fn aside(text: impl Into<String>) -> Self {
        Self::Text(text.into(), Ink::Faint)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Alignment {
    Left,
    /// Figures have their decimal points, or else their ends, in one line.
    OnPoint,
    Right,
}

/// One column of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct TextColumn {
    heading: String,
    cells: Vec<String>,
    alignment: Alignment,
}

impl TextColumn {
    fn new(
        heading: impl Into<String>,
        cells: impl IntoIterator<Item = impl Into<String>>,
        alignment: Alignment,
    ) -> Self {
        Self { heading: heading.into(), cells: cells.into_iter().map(Into::into).collect(), alignment }
    }

    pub fn names(heading: impl Into<String>, cells: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::new(heading, cells, Alignment::Left)
    }

    pub fn figures(heading: impl Into<String>, cells: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::new(heading, cells, Alignment::OnPoint)
    }

    /// These mix decimals with exponents, which no point would line up.
    pub fn p_values(cells: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::new("p", cells, Alignment::Right)
    }

    /// The heading and then the cells, cleaned and padded to one width.
    fn padded(&self, charset: Charset) -> Padded {
        let mut cells: Vec<String> = self.cells.iter().map(|cell| charset.clean(cell).into_owned()).collect();
        if self.alignment == Alignment::OnPoint {
            align_on_point(&mut cells);
        }
        cells.insert(0, charset.clean(&self.heading).into_owned());
        let width = cells.iter().map(|cell| width(cell)).max().unwrap_or(0);
        let pad = if self.alignment == Alignment::Left { pad_right } else { pad_left };
        Padded { cells: cells.iter().map(|cell| pad(cell, width)).collect(), width }
    }
}

struct Padded {
    cells: Vec<String>,
    width: usize,
}

/// The length of a figure from its decimal point or its exponent on. `None` for words.
fn tail_length(cell: &str) -> Option<usize> {
    cell.parse::<f64>().ok()?;
    Some(cell.len() - cell.find(['.', 'e']).unwrap_or(cell.len()))
}

fn align_on_point(cells: &mut [String]) {
    let longest = cells.iter().filter_map(|cell| tail_length(cell)).max().unwrap_or(0);
    for cell in cells {
        *cell += &" ".repeat(longest - tail_length(cell).unwrap_or(longest));
    }
}

/// The first column names the rows, and the others hold as many cells as it does.
#[derive(Clone, Debug, PartialEq)]
pub struct TextTable {
    columns: Vec<TextColumn>,
}

/// Names are cut no shorter than this while the table is in one piece.
const SHORTEST_NAME: usize = 12;

impl TextTable {
    pub fn new(names: TextColumn, others: impl IntoIterator<Item = TextColumn>) -> Self {
        Self { columns: [names].into_iter().chain(others).collect() }
    }

    pub fn header(&self) -> Vec<&str> {
        self.columns.iter().map(|column| column.heading.as_str()).collect()
    }

    pub fn rows(&self) -> impl Iterator<Item = Vec<&str>> {
        (0..self.columns[0].cells.len())
            .map(|row| self.columns.iter().map(|column| column.cells[row].as_str()).collect())
    }

    /// The width that it needs to stay in one piece, with its names cut short.
    pub fn least_width(&self, charset: Charset) -> usize {
        let figures: usize = self.columns[1..].iter().map(|column| column.padded(charset).width + 1).sum();
        self.columns[0].padded(charset).width.min(SHORTEST_NAME) + figures
    }

    /// To make room, gaps narrow first and names shorten next. Then the last columns move below, since figures are never cut.
    pub fn lines(&self, room: usize, charset: Charset) -> Vec<Line> {
        let names = self.columns[0].padded(charset);
        let figures: Vec<Padded> = self.columns[1..].iter().map(|column| column.padded(charset)).collect();
        let figures_width = |gap: usize| figures.iter().map(|column| gap + column.width).sum::<usize>();
        let gap = match [3, 2].into_iter().find(|&gap| names.width + figures_width(gap) <= room) {
            Some(gap) => gap,
            None if names.width.min(SHORTEST_NAME) + figures_width(1) <= room => 1,
            None => 2,
        };
        let left_for_names = room.saturating_sub(figures_width(gap));
        let name_width = names.width.min(if gap == 1 { left_for_names } else { left_for_names.max(room / 3) });
        let shortened = |name: &String| pad_right(&charset.shorten(name.trim_end(), name_width), name_width);
        let names: Vec<String> = names.cells.iter().map(shortened).collect();

        let mut lines = Vec::new();
        let mut part = names.clone();
        let mut part_width = name_width;
        for (index, column) in figures.iter().enumerate() {
            if index > 0 && part_width + gap + column.width > room {
                lines.extend(inked(std::mem::replace(&mut part, names.clone())));
                part_width = name_width;
            }
            for (line, cell) in part.iter_mut().zip(&column.cells) {
                *line += &(" ".repeat(gap) + cell);
            }
            part_width += gap + column.width;
        }
        lines.extend(inked(part));
        lines
    }
}

/// The lines of a table, of which the first is its header.
fn inked(lines: Vec<String>) -> impl Iterator<Item = Line> {
    let inks = [Ink::Faint].into_iter().chain(std::iter::repeat(Ink::Plain));
    lines.into_iter().zip(inks).map(|(line, ink)| Line::new(line.trim_end(), ink))
}

/// Lines of text, the first after `lead` and the others after so many spaces.
fn hanging(lead: Line, indent: usize, lines: Vec<String>, ink: Ink) -> Vec<Line> {
    let leads = [lead].into_iter().chain(std::iter::repeat(" ".repeat(indent).into()));
    leads.zip(lines).map(|(lead, line)| lead.with(line, ink)).collect()
}

fn item(mark: &Line, text: &str, room: usize, charset: Charset) -> Vec<Line> {
    let indent = mark.width(charset) + 1;
    hanging(mark.clone().with(" ", Ink::Plain), indent, charset.wrap(text, room.saturating_sub(indent)), Ink::Plain)
}

fn formula(text: &str, room: usize, charset: Charset) -> Vec<Line> {
    const INDENT: usize = 6;
    let room = room.saturating_sub(INDENT);
    let signs = [""].into_iter().chain(std::iter::repeat("= "));
    let steps = signs.zip(text.split(" = ")).map(|(sign, step)| Line::from(format!("{sign}{step}")));
    let lines = Line::flow(steps, 1, room, charset).iter().flat_map(|line| charset.wrap(&line.text(), room)).collect();
    hanging("  ".into(), INDENT, lines, Ink::Plain)
}

impl Element {
    fn lines(&self, room: usize, charset: Charset) -> Vec<Line> {
        let paragraph =
            |text: &str, ink: Ink| charset.wrap(text, room).into_iter().map(|line| Line::new(line, ink)).collect();
        match self {
            Self::Heading(text) => paragraph(text, Ink::Accent),
            Self::Text(text, ink) => paragraph(text, *ink),
            Self::Bullet(text) => item(&"·".into(), text, room, charset),
            Self::Item(mark, text) => item(mark, text, room, charset),
            Self::Detail(text) => hanging("  ".into(), 2, charset.wrap(text, room.saturating_sub(2)), Ink::Faint),
            Self::Formula(text) => formula(text, room, charset),
            Self::Table(table) => table.lines(room, charset),
        }
    }
}

pub fn lay_out(elements: &[Element], room: usize, charset: Charset) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut previous = None;
    for element in elements {
        if matches!((previous, element), (Some(_), Element::Heading(_)) | (Some(&Element::Table(_)), Element::Table(_)))
        {
            lines.push(Line::default());
        }
        lines.extend(element.lines(room, charset));
        previous = Some(element);
    }
    lines
}

//! Headings, paragraphs and tables, apart from how they are shown, and their schema as lines of a given width.

use super::text::{Charset, pad_left, pad_right, width};
use super::{Ink, Line};

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Heading(String),
    Text(String, Ink),
    /// A mark or a term, and text that hangs beside it.
    Item(Line, String),
    /// Small print under an item.
    Detail(String),
    /// Steps that stay on one line where there is room, and break only before an equals sign.
    Formula(String),
    Table(Table),
}

impl Block {
    pub fn heading(text: impl Into<String>) -> Self {
        Self::Heading(text.into())
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into(), Ink::Plain)
    }

    pub fn aside(text: impl Into<String>) -> Self {
        Self::Text(text.into(), Ink::Faint)
    }

    pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        Self::Table(Table::new(header, rows))
    }
}

/// The first column holds names, and the others figures.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

const SHORTEST_NAME: usize = 12;

/// Pads figures so that their decimal points, or else their ends, stand in one column.
pub fn align_on_point(cells: &[String]) -> Vec<String> {
    let is_figure = |cell: &str| cell.parse::<f64>().is_ok();
    let tail = |cell: &str| if is_figure(cell) { cell.len() - cell.find(['.', 'e']).unwrap_or(cell.len()) } else { 0 };
    let longest = cells.iter().map(|cell| tail(cell)).max().unwrap_or(0);
    let padding = |cell: &str| if is_figure(cell) { longest - tail(cell) } else { 0 };
    cells.iter().map(|cell| format!("{cell}{}", " ".repeat(padding(cell)))).collect()
}

impl Table {
    pub fn new<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        Self { header: header.map(str::to_owned).into(), rows: rows.into_iter().map(Vec::from).collect() }
    }

    /// With only some of its columns.
    pub fn only(&self, columns: &[usize]) -> Self {
        let pick = |cells: &Vec<String>| columns.iter().map(|&column| cells[column].clone()).collect();
        Self { header: pick(&self.header), rows: self.rows.iter().map(pick).collect() }
    }

    /// Each column, header first, padded to one width.
    fn columns(&self, charset: Charset) -> Vec<Vec<String>> {
        let column = |index: usize| {
            let cells: Vec<String> = self.rows.iter().map(|row| charset.clean(&row[index]).into_owned()).collect();
            let cells = if index == 0 || self.header[index] == "p" { cells } else { align_on_point(&cells) };
            let cells: Vec<String> =
                [charset.clean(&self.header[index]).into_owned()].into_iter().chain(cells).collect();
            let room = cells.iter().map(|cell| width(cell)).max().unwrap_or(0);
            cells.iter().map(|cell| if index == 0 { pad_right(cell, room) } else { pad_left(cell, room) }).collect()
        };
        (0..self.header.len()).map(column).collect()
    }

    /// The width that it needs to stay in one piece, with its names cut short.
    pub fn least_width(&self, charset: Charset) -> usize {
        let widths = self.columns(charset).into_iter().map(|column| width(&column[0]));
        widths.enumerate().map(|(index, width)| if index == 0 { width.min(SHORTEST_NAME) } else { width + 1 }).sum()
    }

    /// To make room, gaps narrow first and names shorten next. Then the last columns move below, since figures are never cut.
    pub fn lines(&self, room: usize, charset: Charset) -> Vec<Line> {
        let columns = self.columns(charset);
        let (names, figures) =
            (width(&columns[0][0]), columns[1..].iter().map(|column| width(&column[0])).sum::<usize>());
        let needs = |gap: usize| figures + gap * (columns.len() - 1);
        let gap = [3, 2]
            .into_iter()
            .find(|&gap| names + needs(gap) <= room)
            .unwrap_or(if names.min(SHORTEST_NAME) + needs(1) <= room { 1 } else { 2 });
        let names = names.min(if gap == 1 { room - needs(1) } else { room.saturating_sub(needs(gap)).max(room / 3) });
        let start = || {
            columns[0].iter().map(|name| pad_right(&charset.shorten(name.trim_end(), names), names)).collect::<Vec<_>>()
        };
        let mut parts = vec![start()];
        for (index, column) in columns[1..].iter().enumerate() {
            if index > 0 && parts.last().is_some_and(|part| width(&part[0]) + gap + width(&column[0]) > room) {
                parts.push(start());
            }
            for (line, cell) in parts.last_mut().into_iter().flatten().zip(column) {
                *line += &(" ".repeat(gap) + cell);
            }
        }
        let inked = |(index, line): (usize, String)| {
            Line::new(line.trim_end(), if index == 0 { Ink::Faint } else { Ink::Plain })
        };
        parts.into_iter().flat_map(|part| part.into_iter().enumerate().map(inked)).collect()
    }
}

fn formula(text: &str, room: usize, charset: Charset) -> Vec<Line> {
    let steps = text
        .split(" = ")
        .enumerate()
        .map(|(index, step)| Line::from(if index == 0 { step.to_owned() } else { format!("= {step}") }));
    let lines = Line::flow(steps, 1, room.saturating_sub(6), charset);
    let wrapped = lines.iter().flat_map(|line| charset.wrap(&line.text(), room.saturating_sub(6)));
    wrapped
        .enumerate()
        .map(|(index, line)| Line::from(format!("{}{line}", if index == 0 { "  " } else { "      " })))
        .collect()
}

pub fn lay_out(blocks: &[Block], room: usize, charset: Charset) -> Vec<Line> {
    let mut lines = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| &blocks[before]);
        if matches!((before, block), (Some(_), Block::Heading(_)) | (Some(Block::Table(_)), Block::Table(_))) {
            lines.push(Line::default());
        }
        let paragraph =
            |text: &str, ink: Ink| charset.wrap(text, room).into_iter().map(move |line| Line::new(line, ink));
        match block {
            Block::Heading(text) => lines.extend(paragraph(text, Ink::Accent)),
            Block::Text(text, ink) => lines.extend(paragraph(text, *ink)),
            Block::Item(mark, text) => {
                let indent = mark.width(charset) + 1;
                for (index, line) in charset.wrap(text, room.saturating_sub(indent)).into_iter().enumerate() {
                    lines.push(
                        if index == 0 { mark.clone().with(" ", Ink::Plain) } else { " ".repeat(indent).into() }
                            .with(line, Ink::Plain),
                    );
                }
            }
            Block::Detail(text) => {
                lines.extend(
                    charset
                        .wrap(text, room.saturating_sub(2))
                        .iter()
                        .map(|line| Line::new(format!("  {line}"), Ink::Faint)),
                );
            }
            Block::Formula(text) => lines.extend(formula(text, room, charset)),
            Block::Table(table) => lines.extend(table.lines(room, charset)),
        }
    }
    lines
}

//! A rectangle of character cells, each of which shows the most important thing drawn in it.

use unicode_width::UnicodeWidthChar;

use super::palette::FIT_ON_FILL;
use crate::draw::labels::Cell;
use crate::plot::Size;
use crate::present::{Colours, Ink, Line, Look};

const FIRST_BRAILLE: u32 = 0x2800;

/// What is drawn, from least to most important.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    #[default]
    Empty,
    /// Bands, and many rows that are left out.
    Backdrop,
    /// Bars, which lines may cross.
    Bar,
    Band,
    Rule,
    /// Rows in a crowd. A curve that crosses them lends them its colour, and takes none away.
    Crowd,
    Curve,
    MainCurve,
    Aside,
    Point,
    Text,
    Cursor,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Content {
    #[default]
    Blank,
    Glyph(char),
    /// One bit for each of the eight dots.
    Braille(u8),
    /// The colours of the upper and the lower half, and that of both where something is drawn over them.
    Halves(Halves),
    /// The second half of a wide character.
    Continued,
}

/// Places in the terminal's palette.
#[derive(Clone, Copy, PartialEq)]
pub struct Halves {
    pub upper: u8,
    pub lower: u8,
    pub both: u8,
}

#[derive(Clone, Copy, Default)]
struct Painted {
    content: Content,
    ink: Ink,
    layer: Layer,
    /// The colour behind it, by its place in the terminal's palette.
    paper: Option<u8>,
    /// Its content stands for rows, so no line may replace it.
    holds_rows: bool,
    /// Its paper stands for rows.
    is_filled: bool,
}

pub struct Canvas {
    size: Size,
    cells: Vec<Painted>,
}

/// The bit of a dot in its braille cell, from the dot's place among all the dots.
pub fn braille_bit(dot: Cell) -> u8 {
    const LEFT: [u8; 4] = [0x01, 0x02, 0x04, 0x40];
    const RIGHT: [u8; 4] = [0x08, 0x10, 0x20, 0x80];
    if dot.column.is_multiple_of(2) { LEFT[dot.row % 4] } else { RIGHT[dot.row % 4] }
}

impl Canvas {
    pub fn new(size: Size) -> Self {
        Self { size, cells: vec![Painted::default(); size.area()] }
    }

    fn at(&mut self, cell: Cell) -> Option<&mut Painted> {
        let is_inside = cell.column < self.size.width && cell.row < self.size.height;
        self.cells.get_mut(cell.index(self.size)).filter(|_| is_inside)
    }

    pub fn layer(&self, cell: Cell) -> Layer {
        self.cells.get(cell.index(self.size)).map_or(Layer::Empty, |painted| painted.layer)
    }

    pub fn tint(&mut self, cell: Cell, paper: u8) {
        if let Some(painted) = self.at(cell) {
            painted.paper = Some(paper);
        }
    }

    /// Fills a cell with colour, which stays behind whatever crosses it.
    pub fn fill(&mut self, cell: Cell, halves: Halves) {
        if let Some(painted) = self.at(cell) {
            *painted = Painted {
                content: Content::Halves(halves),
                paper: Some(halves.both),
                layer: Layer::Bar,
                is_filled: true,
                ..Painted::default()
            };
        }
    }

    /// Paints a cell, unless a higher layer has it.
    fn paint(&mut self, cell: Cell, content: Content, ink: Ink, layer: Layer) {
        let Some(painted) = self.at(cell).filter(|painted| painted.layer <= layer) else { return };
        let is_line = matches!(layer, Layer::Curve | Layer::MainCurve);
        let content = match (painted.content, content) {
            (Content::Braille(earlier), Content::Braille(dots)) if painted.holds_rows || painted.layer == layer => {
                Content::Braille(earlier | dots)
            }
            (rows, _) if painted.holds_rows && is_line => rows,
            _ => content,
        };
        *painted = Painted { content, ink, layer, holds_rows: painted.holds_rows || layer == Layer::Crowd, ..*painted };
    }

    pub fn put(&mut self, cell: Cell, glyph: char, ink: Ink, layer: Layer) {
        self.paint(cell, Content::Glyph(glyph), ink, layer);
    }

    /// A cell has one colour, so the dots of a higher layer replace those of a line below.
    pub fn add_dots(&mut self, cell: Cell, dots: u8, ink: Ink, layer: Layer) {
        self.paint(cell, Content::Braille(dots), ink, layer);
    }

    /// Writes clean text, as far as it fits.
    pub fn write(&mut self, mut cell: Cell, text: &str, ink: Ink) {
        for glyph in text.chars() {
            let Some(width @ 1..) = glyph.width() else { continue };
            if cell.column + width > self.size.width {
                return;
            }
            self.put(cell, glyph, ink, Layer::Text);
            for column in cell.column + 1..cell.column + width {
                self.paint(Cell { column, ..cell }, Content::Continued, ink, Layer::Text);
            }
            cell.column += width;
        }
    }

    pub fn lines(&self) -> Vec<Line> {
        self.cells.chunks(self.size.width.max(1)).map(line_of).collect()
    }
}

impl Painted {
    fn glyph(&self) -> Option<char> {
        match self.content {
            Content::Blank => Some(' '),
            Content::Glyph(glyph) => Some(glyph),
            Content::Braille(dots) => char::from_u32(FIRST_BRAILLE + u32::from(dots)),
            Content::Halves(halves) => Some(if halves.upper == halves.lower { '█' } else { '▄' }),
            Content::Continued => None,
        }
    }

    /// Only a terminal with many colours has paper.
    fn ink_on_paper(&self) -> Ink {
        match (self.content, self.paper) {
            (Content::Halves(halves), _) => {
                Ink::Mixed(Look { front: Some(halves.lower), back: Some(halves.upper), ..Look::default() })
            }
            (_, Some(paper)) if self.is_filled && self.ink == Ink::Fit => {
                Ink::Mixed(Look { front: Some(FIT_ON_FILL), back: Some(paper), ..Look::default() })
            }
            (_, Some(paper)) => Ink::Mixed(Look { back: Some(paper), ..self.ink.look(Colours::Many) }),
            (_, None) => self.ink,
        }
    }
}

fn line_of(cells: &[Painted]) -> Line {
    let mut line = Line::default();
    for painted in cells {
        if let Some(glyph) = painted.glyph() {
            line.push(glyph.encode_utf8(&mut [0; 4]), painted.ink_on_paper());
        }
    }
    line
}

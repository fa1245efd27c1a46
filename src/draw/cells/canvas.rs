//! A rectangle of character cells, each of which shows the most important thing drawn in it.

use unicode_width::UnicodeWidthChar;

use crate::draw::labels::Cell;
use crate::plot::Size;
use crate::present::{Ink, Line};

/// What is drawn, from least to most important.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    #[default]
    Empty,
    /// Bars and shades, which lines may cross.
    Shade,
    Rule,
    Band,
    Specks,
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
    /// The second half of a wide character.
    Continued,
}

#[derive(Clone, Copy, Default)]
struct Painted {
    content: Content,
    ink: Ink,
    layer: Layer,
}

impl Painted {
    fn is_deeply_shaded(self) -> bool {
        let is_deep = matches!(self.content, Content::Glyph('▒' | '▓' | '█'));
        matches!(self.ink, Ink::OnShade { .. }) || (self.layer == Layer::Shade && is_deep)
    }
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

    /// Paints a cell, unless a higher layer has it. A line over a deep shade keeps a shaded background.
    fn paint(&mut self, cell: Cell, ink: Ink, layer: Layer, content: impl FnOnce(Painted) -> Content) {
        let is_inside = cell.column < self.size.width && cell.row < self.size.height;
        let Some(painted) =
            self.cells.get_mut(cell.index(self.size)).filter(|painted| is_inside && painted.layer <= layer)
        else {
            return;
        };
        let is_line = layer > Layer::Shade && layer < Layer::Aside;
        let ink = if is_line && painted.is_deeply_shaded() { Ink::OnShade { is_fit: ink == Ink::Fit } } else { ink };
        *painted = Painted { content: content(*painted), ink, layer };
    }

    pub fn put(&mut self, cell: Cell, glyph: char, ink: Ink, layer: Layer) {
        self.paint(cell, ink, layer, |_| Content::Glyph(glyph));
    }

    /// A cell has one colour, so dots of a higher layer replace those below, except that no row's dot is ever lost.
    pub fn add_dots(&mut self, cell: Cell, dots: u8, ink: Ink, layer: Layer) {
        self.paint(cell, ink, layer, |before| match before.content {
            Content::Braille(earlier) if before.layer == layer || before.layer >= Layer::Specks => {
                Content::Braille(dots | earlier)
            }
            _ => Content::Braille(dots),
        });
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
                self.paint(Cell { column, ..cell }, ink, Layer::Text, |_| Content::Continued);
            }
            cell.column += width;
        }
    }

    pub fn lines(&self) -> Vec<Line> {
        self.cells.chunks(self.size.width.max(1)).map(line_of).collect()
    }
}

fn line_of(cells: &[Painted]) -> Line {
    const FIRST_BRAILLE: u32 = 0x2800;
    let mut line = Line::default();
    for painted in cells {
        let glyph = match painted.content {
            Content::Blank => ' ',
            Content::Glyph(glyph) => glyph,
            Content::Braille(dots) => char::from_u32(FIRST_BRAILLE + u32::from(dots)).unwrap_or(' '),
            Content::Continued => continue,
        };
        line.push(glyph.encode_utf8(&mut [0; 4]), painted.ink);
    }
    line
}

//! A rectangle of character cells, each of which shows the most important thing drawn in it.

use unicode_width::UnicodeWidthChar;

use super::palette;
use super::shading::QUARTERS;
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
    /// The inside of a crowd, where it has no colour to be filled with. Its rows are so many that a fit may lie on them.
    Core,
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
    Fill(Fill),
    /// The second half of a wide character.
    Continued,
}

/// The colours of the upper and the lower part of a cell, by their places in the terminal's palette.
#[derive(Clone, Copy, PartialEq)]
pub struct Fill {
    pub upper: Option<u8>,
    pub lower: Option<u8>,
    pub upper_quarters: usize,
}

impl Fill {
    pub fn whole(colour: u8) -> Self {
        Self { upper: Some(colour), lower: Some(colour), upper_quarters: 0 }
    }

    fn is_whole(self) -> bool {
        self.upper == self.lower
    }

    /// Most blocks grow from the foot of a cell, and only these hang from its top.
    fn hanging_block(self) -> Option<char> {
        match (self.upper_quarters, self.lower) {
            (1, None) => Some('▔'),
            (2, None) => Some('▀'),
            _ => None,
        }
    }

    fn glyph(self) -> char {
        let standing_block = if self.is_whole() { '█' } else { ['█', '▆', '▄', '▂'][self.upper_quarters] };
        self.hanging_block().unwrap_or(standing_block)
    }

    fn larger_part(self) -> Option<u8> {
        if 2 * self.upper_quarters >= QUARTERS { self.upper } else { self.lower }
    }

    fn look(self) -> Look {
        match self.lower {
            Some(_) => Look { front: self.lower, back: self.upper, ..Look::default() },
            // Reversed, a standing block takes the colour of the background.
            None => Look { front: self.upper, reversed: self.hanging_block().is_none(), ..Look::default() },
        }
    }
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
    pub fn fill(&mut self, cell: Cell, fill: Fill) {
        if let Some(painted) = self.at(cell) {
            let fill = Fill { upper: fill.upper.or(painted.paper), lower: fill.lower.or(painted.paper), ..fill };
            *painted = Painted {
                content: Content::Fill(fill),
                paper: fill.larger_part(),
                layer: Layer::Bar,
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
            _ if painted.layer == Layer::Core && ink == Ink::Fit => content,
            (rows, _) if painted.holds_rows && is_line => rows,
            _ => content,
        };
        let holds_rows = painted.holds_rows || matches!(layer, Layer::Crowd | Layer::Core);
        *painted = Painted { content, ink, layer, holds_rows, ..*painted };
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

    pub fn lines(&self, colours: Colours) -> Vec<Line> {
        self.cells.chunks(self.size.width.max(1)).map(|cells| line_of(cells, colours)).collect()
    }
}

impl Painted {
    fn glyph(&self) -> Option<char> {
        match self.content {
            Content::Blank => Some(' '),
            Content::Glyph(glyph) => Some(glyph),
            Content::Braille(dots) => char::from_u32(FIRST_BRAILLE + u32::from(dots)),
            Content::Fill(fill) => Some(fill.glyph()),
            Content::Continued => None,
        }
    }

    fn ink_on_paper(&self, colours: Colours) -> Ink {
        match (self.content, self.paper) {
            (Content::Fill(fill), _) => Ink::Mixed(fill.look()),
            (_, Some(paper)) => {
                let own = self.ink.look(colours);
                let front = palette::fit_on(paper).filter(|_| self.ink == Ink::Fit).or(own.front);
                Ink::Mixed(Look { front, back: Some(paper), ..own })
            }
            (_, None) => self.ink,
        }
    }
}

fn line_of(cells: &[Painted], colours: Colours) -> Line {
    let mut line = Line::default();
    for painted in cells {
        if let Some(glyph) = painted.glyph() {
            line.push(glyph.encode_utf8(&mut [0; 4]), painted.ink_on_paper(colours));
        }
    }
    line
}

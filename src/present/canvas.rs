//! A rectangle of character cells, each of which shows the most important thing drawn in it.

use unicode_width::UnicodeWidthChar;

use super::{Ink, Line};

/// What is drawn, from least to most important.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    #[default]
    Empty,
    /// Bars and shades, which lines may cross.
    Shade,
    Rule,
    Band,
    /// Fine dots.
    Mass,
    Curve,
    MainCurve,
    Aside,
    Point,
    Text,
    Cursor,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// `None` for a cell of braille dots, and `'\0'` for the second half of a wide character.
    glyph: Option<char>,
    dots: u8,
    ink: Ink,
    layer: Layer,
    /// Some rows lie here, whatever has been drawn over them.
    has_rows: bool,
}

pub struct Canvas {
    width: usize,
    cells: Vec<Cell>,
}

/// The bit of the braille dot in a column and a row of its cell.
pub fn braille_dot(column: usize, row: usize) -> u8 {
    [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]][column % 2][row % 4]
}

impl Canvas {
    pub fn new((width, height): (usize, usize)) -> Self {
        Self { width, cells: vec![Cell::default(); width * height] }
    }

    fn cell(&mut self, (column, row): (usize, usize)) -> Option<&mut Cell> {
        (column < self.width).then(|| self.cells.get_mut(row * self.width + column))?
    }

    /// Whether text here would hide nothing but what lies under some layer.
    pub fn is_free(&self, (column, row): (usize, usize), under: Layer) -> bool {
        let cell = self.cells.get(row * self.width + column).filter(|_| column < self.width);
        cell.is_some_and(|cell| cell.layer < under && !cell.has_rows)
    }

    /// Takes a cell for a layer, unless a higher one has it. Over a deep shade, the cell keeps a shaded background.
    fn take(&mut self, place: (usize, usize), ink: Ink, layer: Layer) -> Option<(&mut Cell, Cell)> {
        let cell = self.cell(place).filter(|cell| cell.layer <= layer)?;
        let shaded = matches!(cell.ink, Ink::OnShade { .. })
            || cell.layer == Layer::Shade && matches!(cell.glyph, Some('▒' | '▓' | '█'));
        let ink = if shaded && layer > Layer::Shade && layer < Layer::Aside {
            Ink::OnShade { is_fit: ink == Ink::Fit }
        } else {
            ink
        };
        let has_rows = cell.has_rows || matches!(layer, Layer::Shade | Layer::Mass);
        let before = std::mem::replace(cell, Cell { glyph: None, dots: 0, ink, layer, has_rows });
        Some((cell, before))
    }

    pub fn put(&mut self, place: (usize, usize), glyph: char, ink: Ink, layer: Layer) {
        if let Some((cell, _)) = self.take(place, ink, layer) {
            cell.glyph = Some(glyph);
        }
    }

    /// A cell has one colour, so dots of a higher layer replace those below, except that no row's dot is ever lost.
    pub fn add_dots(&mut self, place: (usize, usize), dots: u8, ink: Ink, layer: Layer) {
        if let Some((cell, before)) = self.take(place, ink, layer) {
            cell.dots = dots | if before.layer == layer || before.layer >= Layer::Mass { before.dots } else { 0 };
        }
    }

    /// Writes clean text, as far as it fits.
    pub fn write(&mut self, (mut column, row): (usize, usize), text: &str, ink: Ink) {
        for (glyph, cells) in text.chars().filter_map(|glyph| Some((glyph, glyph.width().filter(|&cells| cells > 0)?)))
        {
            if column + cells > self.width {
                return;
            }
            (0..cells).for_each(|part| {
                self.put((column + part, row), if part == 0 { glyph } else { '\0' }, ink, Layer::Text)
            });
            column += cells;
        }
    }

    pub fn lines(&self) -> Vec<Line> {
        let line = |cells: &[Cell]| {
            let mut line = Line::default();
            for cell in cells.iter().filter(|cell| cell.glyph != Some('\0')) {
                let dots = char::from_u32(0x2800 + u32::from(cell.dots)).filter(|_| cell.dots > 0);
                line.push(cell.glyph.or(dots).unwrap_or(' ').encode_utf8(&mut [0; 4]), cell.ink);
            }
            line
        };
        self.cells.chunks(self.width.max(1)).map(line).collect()
    }
}

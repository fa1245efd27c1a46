//! Measures and wraps words. They are measured in DejaVu Sans, which a PNG is set in and which is wider than the fonts
//! that an SVG asks for, so what fits here fits in both.

use maud::{Markup, html};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use super::style::px;
use crate::plot::Point;
use crate::present::{Charset, text};

#[derive(Clone, Copy)]
pub struct Font {
    /// In pixels.
    size: f64,
    is_bold: bool,
}

impl Font {
    pub const TITLE: Self = Self { size: 15.0, is_bold: true };
    pub const AXIS: Self = Self { size: 13.0, is_bold: false };
    pub const NOTE: Self = Self { size: 12.0, is_bold: false };
    pub const ROW_LABEL: Self = Self { size: 11.0, is_bold: false };

    pub fn file(self) -> &'static [u8] {
        if self.is_bold { dejavu::sans::bold() } else { dejavu::sans::regular() }
    }

    /// `None` for a letter that the font lacks.
    pub fn advance(self, letter: char) -> Option<f64> {
        let face = FontRef::new(self.file()).ok()?;
        let metrics = face.glyph_metrics(Size::new(self.size as f32), LocationRef::default());
        metrics.advance_width(face.charmap().map(letter)?).map(f64::from)
    }

    /// A letter from another font is taken to be square, as a Korean or Chinese one is.
    pub fn width(self, words: &str) -> f64 {
        text::safe(words).chars().map(|letter| self.advance(letter).unwrap_or(self.size)).sum()
    }

    pub fn line_height(self) -> f64 {
        (1.3 * self.size).round()
    }
}

/// Which part of each line stands at the place given.
#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Anchor {
    Start,
    Middle,
}

/// Words in as many lines as they need.
pub struct Paragraph {
    lines: Vec<String>,
    font: Font,
}

impl Paragraph {
    /// No wider than `room`, in pixels.
    pub fn new(words: &str, font: Font, room: f64) -> Self {
        let mut columns = text::width(&text::safe(words));
        loop {
            let mut lines = Charset::Unicode.wrap(words, columns);
            lines.retain(|line| !line.is_empty());
            let paragraph = Self { lines, font };
            let width = paragraph.width();
            if width <= room || columns <= 2 {
                return paragraph;
            }
            columns = ((columns as f64 * room / width) as usize).min(columns - 1);
        }
    }

    pub fn width(&self) -> f64 {
        self.lines.iter().map(|line| self.font.width(line)).fold(0.0, f64::max)
    }

    pub fn height(&self) -> f64 {
        self.lines.len() as f64 * self.font.line_height()
    }

    /// `top` is the top of the first line, at its anchor.
    pub fn draw(&self, top: Point, anchor: Anchor) -> Markup {
        let font = self.font;
        let anchor: &str = anchor.into();
        html! {
            @for (index, line) in self.lines.iter().enumerate() {
                text x=(px(top.x)) y=(px(top.y + font.size + index as f64 * font.line_height())) font-size=(font.size)
                    font-weight=[font.is_bold.then_some("bold")] text-anchor=(anchor) { (line) }
            }
        }
    }
}

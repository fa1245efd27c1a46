//! What a piece of text is for, and the look that goes with that in a terminal.

use super::text::{self, Charset};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ink {
    #[default]
    Plain,
    Strong,
    Faint,
    /// Keys, headings and the focused pane.
    Accent,
    Selected,
    Good,
    Doubt,
    Bad,
    Point,
    Fit,
    Band,

    Cursor,
    /// One of several colours that only tell things apart.
    Series(usize),
    /// The same in a quieter tone, for specks that a line of that colour runs through.
    Muted(usize),
    /// Colours that a plot has mixed for one cell.
    Mixed(Look),
}

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Sixteen,
    Many,
}

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub charset: Charset,
    pub colours: Colours,
    /// Where the terminal has told it.
    pub background: Option<Rgb>,
}

/// A colour by its red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

impl Rgb {
    /// From 0 for black to 255 for white, by the weights of ITU-R BT.601.
    pub fn brightness(self) -> f64 {
        0.299 * f64::from(self.red) + 0.587 * f64::from(self.green) + 0.114 * f64::from(self.blue)
    }

    pub fn is_dark(self) -> bool {
        self.brightness() < 128.0
    }
}

impl Style {
    pub const PLAIN: Self = Self { charset: Charset::Unicode, colours: Colours::None, background: None };
}

/// Colours are places in the terminal's palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub front: Option<u8>,
    pub back: Option<u8>,
    pub bold: bool,
    pub dim: bool,
    pub reversed: bool,
}

/// One colour, by its place in each size of palette.
#[derive(Clone, Copy)]
struct Colour {
    of_16: u8,
    of_256: u8,
}

// Every colour is a middle tone, legible on black and on white, so the background need not be known.
const GREY: Colour = Colour { of_16: 8, of_256: 244 };
const BLUE: Colour = Colour { of_16: 6, of_256: 32 };
const GREEN: Colour = Colour { of_16: 2, of_256: 34 };
const AMBER: Colour = Colour { of_16: 3, of_256: 172 };
const RED: Colour = Colour { of_16: 1, of_256: 196 };
const ORANGE: Colour = Colour { of_16: 1, of_256: 202 };
const TAN: Colour = Colour { of_16: 3, of_256: 137 };
const PINK: Colour = Colour { of_16: 5, of_256: 199 };
pub const SERIES_COLOURS: usize = 6;
const SERIES: [Colour; SERIES_COLOURS] = [
    BLUE,
    Colour { of_16: 2, of_256: 35 },
    Colour { of_16: 5, of_256: 170 },
    Colour { of_16: 3, of_256: 136 },
    Colour { of_16: 1, of_256: 167 },
    Colour { of_16: 4, of_256: 99 },
];

const MUTED: [u8; SERIES_COLOURS] = [67, 65, 139, 101, 138, 103];

impl Colour {
    fn in_palette(self, colours: Colours) -> Option<u8> {
        match colours {
            Colours::None => None,
            Colours::Sixteen => Some(self.of_16),
            Colours::Many => Some(self.of_256),
        }
    }
}

impl Ink {
    fn colour(self) -> Option<Colour> {
        Some(match self {
            Self::Plain | Self::Strong | Self::Selected | Self::Mixed(_) => return None,
            Self::Faint => GREY,
            Self::Accent | Self::Point => BLUE,
            Self::Good => GREEN,
            Self::Doubt => AMBER,
            Self::Bad => RED,
            Self::Fit => ORANGE,
            Self::Band => TAN,
            Self::Cursor => PINK,
            Self::Series(index) => SERIES[index % SERIES.len()],
            Self::Muted(index) => Colour { of_256: MUTED[index % SERIES.len()], ..SERIES[index % SERIES.len()] },
        })
    }

    pub fn look(self, colours: Colours) -> Look {
        if let Self::Mixed(look) = self {
            return look;
        }
        let has_no_colour = colours == Colours::None;
        Look {
            front: self.colour().and_then(|colour| colour.in_palette(colours)),
            back: None,
            bold: matches!(self, Self::Strong | Self::Accent | Self::Bad | Self::Cursor),
            dim: self == Self::Faint && has_no_colour,
            reversed: self == Self::Selected,
        }
    }
}

/// Text in one ink.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub text: String,
    pub ink: Ink,
}

/// One line of text in several inks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub runs: Vec<Run>,
}

impl Line {
    pub fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self { runs: vec![Run { text: text.into(), ink }] }
    }

    pub fn with(mut self, text: impl Into<String>, ink: Ink) -> Self {
        self.push(&text.into(), ink);
        self
    }

    pub fn push(&mut self, text: &str, ink: Ink) {
        match self.runs.last_mut() {
            Some(last) if last.ink == ink => last.text.push_str(text),
            _ => self.runs.push(Run { text: text.to_owned(), ink }),
        }
    }

    pub fn join(mut self, other: Self) -> Self {
        self.runs.extend(other.runs);
        self
    }

    pub fn text(&self) -> String {
        self.runs.iter().map(|run| run.text.as_str()).collect()
    }

    pub fn width(&self, charset: Charset) -> usize {
        self.runs.iter().map(|run| text::width(&charset.clean(&run.text))).sum()
    }

    /// Cleaned, and cut to a width with an ellipsis if need be.
    pub fn shortened(&self, mut room: usize, charset: Charset) -> Self {
        let mut runs = Vec::new();
        for run in &self.runs {
            runs.push(Run { text: charset.shorten(&run.text, room), ink: run.ink });
            room = room.saturating_sub(text::width(&charset.clean(&run.text)));
        }
        Self { runs }
    }

    /// Lays items out in as few lines as hold them, `gap` spaces apart, and never breaks one.
    pub fn flow(items: impl IntoIterator<Item = Self>, gap: usize, width: usize, charset: Charset) -> Vec<Self> {
        let mut lines: Vec<Self> = Vec::new();
        for item in items {
            match lines.pop_if(|last| last.width(charset) + gap + item.width(charset) <= width) {
                Some(last) => lines.push(last.with(" ".repeat(gap), Ink::Plain).join(item)),
                None => lines.push(item),
            }
        }
        lines
    }
}

impl<T: Into<String>> From<T> for Line {
    fn from(text: T) -> Self {
        Self::new(text, Ink::Plain)
    }
}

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
    /// A line where it crosses a bar or a deep shade.
    OnShade {
        is_fit: bool,
    },
    Cursor,
    /// One of several colours that only tell things apart.
    Series(usize),
}

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Sixteen,
    Many,
}

/// Colours are places in the terminal's palette.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub front: Option<u8>,
    pub back: Option<u8>,
    pub bold: bool,
    pub dim: bool,
    pub reversed: bool,
}

impl Ink {
    /// Every colour is a middle tone, legible on black and on white, so the background need not be known.
    pub fn look(self, colours: Colours) -> Look {
        const SERIES: [(u8, u8); 6] = [(6, 32), (2, 35), (5, 170), (3, 136), (1, 167), (4, 99)];
        let pick = |(basic, rich): (u8, u8)| match colours {
            Colours::None => None,
            Colours::Sixteen => Some(basic),
            Colours::Many => Some(rich),
        };
        let blue = (6, 32);
        let front = match self {
            Self::Plain | Self::Strong | Self::Selected => None,
            Self::OnShade { is_fit } => pick(if is_fit { (11, 214) } else { (15, 231) }),
            Self::Faint => pick((8, 244)),
            Self::Accent | Self::Point => pick(blue),
            Self::Good => pick((2, 34)),
            Self::Doubt => pick((3, 172)),
            Self::Bad => pick((1, 196)),
            Self::Fit => pick((1, 202)),
            Self::Band => pick((3, 137)),
            Self::Cursor => pick((5, 199)),
            Self::Series(index) => pick(SERIES[index % SERIES.len()]),
        };
        let on_shade = matches!(self, Self::OnShade { .. });
        let back = pick((4, 25)).filter(|_| on_shade);
        Look {
            front,
            back,
            bold: matches!(self, Self::Strong | Self::Accent | Self::Bad | Self::Cursor),
            dim: self == Self::Faint && front.is_none(),
            reversed: self == Self::Selected || on_shade && back.is_none(),
        }
    }
}

/// One line of text in several inks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line(pub Vec<(String, Ink)>);

impl Line {
    pub fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self(vec![(text.into(), ink)])
    }

    pub fn with(mut self, text: impl Into<String>, ink: Ink) -> Self {
        self.push(&text.into(), ink);
        self
    }

    pub fn push(&mut self, text: &str, ink: Ink) {
        match self.0.last_mut() {
            Some(last) if last.1 == ink => last.0.push_str(text),
            _ => self.0.push((text.to_owned(), ink)),
        }
    }

    pub fn join(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|span| span.0.as_str()).collect()
    }

    pub fn width(&self, charset: Charset) -> usize {
        self.0.iter().map(|span| text::width(&charset.clean(&span.0))).sum()
    }

    /// Cleaned, and cut to a width with an ellipsis if need be.
    pub fn shortened(&self, mut room: usize, charset: Charset) -> Self {
        let span = |(text, ink): &(String, Ink)| {
            let kept = charset.shorten(text, room);
            room = room.saturating_sub(text::width(&charset.clean(text)));
            (kept, *ink)
        };
        Self(self.0.iter().map(span).collect())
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

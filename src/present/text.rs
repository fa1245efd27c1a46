//! Makes any text safe for a terminal, in Unicode or in 7-bit ASCII, and measures it.

use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Unicode,
    Ascii,
}

/// Whether a character could move the cursor, start an escape sequence or reorder what follows it.
pub fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with each unsafe character shown as a mark, and line breaks as spaces.
pub fn safe(text: &str) -> Cow<'_, str> {
    let shown = |character: char| match character {
        '\n' | '\r' | '\t' => ' ',
        _ if is_unsafe(character) => '\u{fffd}',
        _ => character,
    };
    if text.contains(is_unsafe) { text.chars().map(shown).collect::<String>().into() } else { text.into() }
}

fn in_ascii(character: char) -> &'static str {
    match character {
        '²' => "^2",
        '±' => "+/-",
        'Σ' => "sum",
        '√' => "sqrt",
        'α' => "alpha",
        'β' => "beta",
        'σ' => "sigma",
        'χ' => "chi",
        'ρ' => "rho",
        'τ' => "tau",
        '\u{304}' => "bar",
        'ȳ' => "ybar",
        'ŷ' => "yhat",
        '×' => "*",
        '≈' => "~",
        '≠' => "!=",
        '…' => "..",
        '✓' => "+",
        '✗' => "!",
        '·' | '─' | '╌' | '░' => "-",
        '│' => "|",
        '▸' | '→' | '›' => ">",
        '←' | '‹' => "<",
        '↑' => "^",
        '↓' => "v",
        '█' => "#",
        '○' => "x",
        '●' => "o",
        '\u{fffd}' => "?",
        _ => deunicode::deunicode_char(character).filter(|spelled| !spelled.contains(is_unsafe)).unwrap_or("?"),
    }
}

impl Charset {
    /// Safe, and in this character set. Cleaning twice changes nothing.
    pub fn clean(self, text: &str) -> Cow<'_, str> {
        let text = safe(text);
        if self == Self::Unicode || text.is_ascii() {
            return text;
        }
        let mut spelled = String::new();
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            if character.is_ascii() {
                spelled.push(character)
            } else {
                spelled.push_str(in_ascii(character))
            }
            if matches!(character, 'Σ' | 'ŷ') && characters.peek().is_some_and(|next| next.is_alphanumeric()) {
                spelled.push(' ');
            }
        }
        spelled.into()
    }

    /// Cleaned, and cut to a width with an ellipsis if need be. Not for figures, which are never cut.
    pub fn shorten(self, text: &str, room: usize) -> String {
        let text = self.clean(text);
        if width(&text) <= room {
            return text.into_owned();
        }
        let mut kept = String::new();
        let mut used = 0;
        for character in text.chars() {
            used += character.width().unwrap_or(0);
            // One cell is left for the ellipsis.
            if used >= room {
                break;
            }
            kept.push(character);
        }
        if room > 0 {
            kept.push(self.pick('…', '~'));
        }
        kept
    }

    pub fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self == Self::Unicode { unicode } else { ascii }
    }

    /// Cleaned, and broken into lines.
    pub fn wrap(self, text: &str, room: usize) -> Vec<String> {
        let options = textwrap::Options::new(room.max(2)).word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::wrap(&self.clean(text), options).into_iter().map(Cow::into_owned).collect()
    }
}

/// In terminal cells.
pub fn width(text: &str) -> usize {
    text.width()
}

pub fn pad_right(text: &str, room: usize) -> String {
    format!("{text}{}", " ".repeat(room.saturating_sub(width(text))))
}

pub fn pad_left(text: &str, room: usize) -> String {
    format!("{}{text}", " ".repeat(room.saturating_sub(width(text))))
}

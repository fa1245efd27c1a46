//! What stands between the fields, and how it is told from the first lines.

use super::cell::Sort;
use super::sketch::{Line, likely_rows, sketch, usual_length};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Byte(u8),
    /// Runs of spaces and tabs.
    Spaces,
    /// Runs of tabs, which line up columns whose text has spaces.
    Tabs,
}

impl Separator {
    /// Those that are looked for without being named.
    pub fn usual() -> impl Iterator<Item = Self> {
        Self::USUAL.into_iter().map(|(separator, ..)| separator)
    }

    pub const COMMA: Self = Self::Byte(b',');
    pub const SEMICOLON: Self = Self::Byte(b';');
    /// Each with its name, and with how seldom it stands in a cell without being the separator.
    pub const USUAL: [(Self, &str, f64); 5] = [
        (Self::Byte(b'\t'), "tab", 1.0),
        (Self::SEMICOLON, "semicolon", 1.0),
        (Self::Byte(b'|'), "bar", 1.0),
        (Self::COMMA, "comma", 0.7),
        (Self::Spaces, "space", 0.55),
    ];

    pub fn byte(self) -> u8 {
        match self {
            Self::Byte(byte) => byte,
            Self::Spaces => b' ',
            Self::Tabs => b'\t',
        }
    }

    /// Whether several in a row count as one, so that no cell is ever empty.
    pub fn runs(self) -> bool {
        !matches!(self, Self::Byte(_))
    }

    pub fn name(self) -> String {
        if self == Self::Tabs {
            return "tabs".into();
        }
        let usual = Self::USUAL.iter().find(|usual| usual.0 == self);
        usual.map_or_else(|| char::from(self.byte()).to_string(), |usual| usual.1.to_owned())
    }

    /// From a name, or from the character itself.
    pub fn parse(text: &str) -> Option<Self> {
        match text.as_bytes() {
            b"\\t" => Some(Self::Byte(b'\t')),
            b" " | b"spaces" => Some(Self::Spaces),
            b"tabs" => Some(Self::Tabs),
            b"pipe" => Some(Self::Byte(b'|')),
            &[byte] if byte != b'"' && (byte.is_ascii_punctuation() || byte == b'\t') => Some(Self::Byte(byte)),
            _ => Self::USUAL.iter().find(|usual| usual.1 == text).map(|usual| usual.0),
        }
    }

    /// The separator under which the lines look most like a table of values, and the lines as it splits them.
    pub(super) fn detect(text: &[u8], offset: u64) -> (Self, Vec<Line>) {
        let occurs =
            |separator: Self| text.contains(&separator.byte()) || separator == Self::Spaces && text.contains(&b'\t');
        let mut best = (0.0, Self::COMMA, None);
        for (separator, _, prior) in Self::USUAL.into_iter().filter(|usual| occurs(usual.0)) {
            let lines = sketch(text, offset, separator);
            let score = prior * likeness(&lines, separator);
            if score > best.0 {
                best = (score, separator, Some(lines));
            }
        }
        // Tabs that only line columns up give rows of many lengths, but as many filled cells in each.
        if let (_, Self::Byte(b'\t'), Some(lines)) = &best {
            let rows: Vec<&Line> = lines.iter().filter(|line| line.filled() > 1).collect();
            if rows.windows(2).all(|pair| pair[0].filled() == pair[1].filled())
                && rows.windows(2).any(|pair| pair[0].reach() != pair[1].reach())
            {
                return (Self::Tabs, sketch(text, offset, Self::Tabs));
            }
        }
        (best.1, best.2.unwrap_or_else(|| sketch(text, offset, Self::COMMA)))
    }
}

fn likeness(lines: &[Line], separator: Separator) -> f64 {
    let (length, regular) = usual_length(lines);
    let rows = || likely_rows(lines).filter(|line| line.len() == length && line.has_value());
    let worth = |(cell, sort): (&String, &Sort)| match sort {
        Sort::Number | Sort::Date => 1.0,
        Sort::Missing => 0.5,
        // A cell that holds a rarer separator has probably been cut in the wrong places.
        _ if cell.contains([';', '\t', '|']) || separator == Separator::Spaces && cell.contains(',') => -0.5,
        _ => 0.0,
    };
    let cells = (rows().count() * length).max(1) as f64;
    let values = rows().flat_map(|line| line.cells.iter().zip(&line.sorts)).map(worth).sum::<f64>() / cells;
    let share_of_lines = lines.iter().filter(|line| line.len() == length).count() as f64 / lines.len().max(1) as f64;
    let first_row = rows().next().map_or(u64::MAX, |line| line.bytes.start);
    let names_columns = |line: &Line| line.len() >= 2 && line.len() + 1 >= length && !line.has_value();
    let headed = lines.iter().take_while(|line| line.bytes.start < first_row).any(names_columns);
    if length < 2 {
        0.0
    } else {
        (values.max(0.0) + 0.01) * regular * share_of_lines.sqrt() * if headed { 1.5 } else { 1.0 }
    }
}

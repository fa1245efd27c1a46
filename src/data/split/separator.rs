//! What stands between the fields of delimited text.

/// One byte, or a run of blanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Byte(u8),
    /// Runs of spaces and tabs.
    Spaces,
    /// Runs of tabs, which line up columns whose text has spaces.
    Tabs,
}

impl Separator {
    pub const TAB: Self = Self::Byte(b'\t');
    pub const SEMICOLON: Self = Self::Byte(b';');
    pub const BAR: Self = Self::Byte(b'|');
    pub const COMMA: Self = Self::Byte(b',');

    /// Those that are looked for without being named.
    pub fn usual() -> impl Iterator<Item = Self> {
        [Self::TAB, Self::SEMICOLON, Self::BAR, Self::COMMA, Self::Spaces].into_iter()
    }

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

    /// A word where there is one, and otherwise the character itself.
    pub fn name(self) -> String {
        match self {
            Self::TAB => "tab".into(),
            Self::SEMICOLON => "semicolon".into(),
            Self::BAR => "bar".into(),
            Self::COMMA => "comma".into(),
            Self::Spaces => "space".into(),
            Self::Tabs => "tabs".into(),
            Self::Byte(byte) => char::from(byte).into(),
        }
    }

    /// From a name, or from the character itself.
    pub fn parse(text: &str) -> Option<Self> {
        match text.as_bytes() {
            b"\\t" => Some(Self::TAB),
            b" " | b"spaces" => Some(Self::Spaces),
            b"tabs" => Some(Self::Tabs),
            b"pipe" => Some(Self::BAR),
            &[byte] if byte != b'"' && (byte.is_ascii_punctuation() || byte == b'\t') => Some(Self::Byte(byte)),
            _ => Self::usual().find(|separator| separator.name() == text),
        }
    }
}

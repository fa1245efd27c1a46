//! Text as it is compared.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Text without case, outer spaces or differences of Unicode composition.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        text.trim().to_ascii_lowercase()
    } else {
        text.trim().nfc().flat_map(char::to_lowercase).collect()
    }
}

/// Text in Unicode's composed form. macOS, for one, writes accents and Hangul decomposed.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

/// The words of some text, one space apart.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

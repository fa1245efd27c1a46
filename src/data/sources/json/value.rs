//! One value of a record: where it ends, and what its cell holds.

use std::borrow::Cow;

use crate::data::cells::typed::Typed;
use crate::data::sources::json::non_finite::value_length;

const WORDS: [&[u8]; 6] = [b"null", b"true", b"false", b"NaN", b"Infinity", b"-Infinity"];
const ONES: u64 = u64::from_ne_bytes([1; 8]);
const TOP_BITS: u64 = 0x80 * ONES;

/// A field's value as it is written, in UTF-8.
#[derive(Clone, Copy)]
pub struct Value<'a>(&'a [u8]);

impl<'a> Value<'a> {
    pub const NULL: Self = Self(b"null");

    /// The value that some text starts with, if it is a valid one.
    #[inline(always)]
    pub fn starting(text: &'a [u8]) -> Option<Self> {
        let length = match text.first()? {
            b'"' => plain_string_length(text).or_else(|| value_length(text)),
            b'[' | b'{' => value_length(text),
            _ => number_length(text).or_else(|| word_length(text)),
        };
        Some(Self(&text[..length?]))
    }

    pub fn written(self) -> &'a [u8] {
        self.0
    }

    pub fn is_null(self) -> bool {
        self.0 == Self::NULL.0
    }

    /// NaN for a null. `None` for any value that must be read from its text.
    #[inline]
    pub fn number(self) -> Option<f64> {
        if self.is_null() { Some(f64::NAN) } else { fast_float2::parse(self.0).ok() }
    }

    pub fn typed(self) -> Option<Typed> {
        self.number().filter(|number| number.is_finite()).map(Typed::Number)
    }

    /// What its cell shows, on one line. A list is shown as it is written.
    pub fn text(self) -> Cow<'a, str> {
        const BREAKS: [char; 3] = ['\r', '\n', '\0'];
        let written = str::from_utf8(self.0).unwrap_or_default();
        match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) if !inner.contains('\\') => inner.into(),
            // Half of a surrogate pair is no text, and stays as it is written.
            Some(inner) => {
                serde_json::from_str(written).map_or(inner.into(), |text: String| text.replace(BREAKS, " ").into())
            }
            None if self.is_null() => "".into(),
            None if written.starts_with(['[', '{']) => written.replace(BREAKS, " ").into(),
            None => written.into(),
        }
    }
}

fn word_length(text: &[u8]) -> Option<usize> {
    WORDS.iter().find(|word| text.starts_with(word)).map(|word| word.len())
}

/// Of a string with no escapes, quotes included.
#[inline(always)]
fn plain_string_length(text: &[u8]) -> Option<usize> {
    let below = |word: u64, limit: u8| word.wrapping_sub(u64::from(limit) * ONES) & !word & TOP_BITS;
    let equal = |word: u64, byte: u8| below(word ^ (u64::from(byte) * ONES), 1);
    let end = first_flagged(text, 1, |word| equal(word, b'"') | equal(word, b'\\') | below(word, b' '));
    (text.get(end) == Some(&b'"')).then_some(end + 1)
}

#[inline(always)]
fn number_length(text: &[u8]) -> Option<usize> {
    let start = usize::from(text.first() == Some(&b'-'));
    let mut end = end_of_digits(text, start)?;
    if text[start] == b'0' && end > start + 1 {
        return None;
    }
    if text.get(end) == Some(&b'.') {
        end = end_of_digits(text, end + 1)?;
    }
    if matches!(text.get(end), Some(b'e' | b'E')) {
        let sign = usize::from(matches!(text.get(end + 1), Some(b'+' | b'-')));
        end = end_of_digits(text, end + 1 + sign)?;
    }
    Some(end)
}

/// `None` unless there is at least one.
#[inline(always)]
fn end_of_digits(text: &[u8], start: usize) -> Option<usize> {
    let non_digits = |word: u64| {
        let digits = word ^ (u64::from(b'0') * ONES);
        // Adding 0x76 carries into the top bit of just those bytes that are above 9.
        (digits.wrapping_add(0x76 * ONES) | digits) & TOP_BITS
    };
    Some(first_flagged(text, start, non_digits)).filter(|&end| end > start)
}

/// The first byte from `place` on whose top bit `flags` sets, looking at eight at a time. Past the end of the text
/// it sees zeros, which it must flag.
#[inline(always)]
fn first_flagged(text: &[u8], mut place: usize, flags: impl Fn(u64) -> u64) -> usize {
    loop {
        let rest = &text[place..];
        let word = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
        match flags(u64::from_le_bytes(word)) {
            0 => place += 8,
            flagged => return place + flagged.trailing_zeros() as usize / 8,
        }
    }
}

#[cold]
fn padded(last: &[u8]) -> [u8; 8] {
    std::array::from_fn(|place| last.get(place).copied().unwrap_or(0))
}

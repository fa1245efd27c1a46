//! Where lines end. LF, CRLF and CR each end one.

use memchr::memchr2;

/// It may start any line, where files were joined.
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The place of the first line end at or after `from`.
pub fn next_line_end(text: &[u8], from: usize) -> Option<usize> {
    memchr2(b'\n', b'\r', &text[from..]).map(|length| from + length)
}

/// The place after the line end at `place`.
pub fn past_line_end(text: &[u8], place: usize) -> usize {
    let length = if text[place..].starts_with(b"\r\n") { 2 } else { 1 };
    text.len().min(place + length)
}

/// The place after each line end of some text.
pub fn line_ends(text: &[u8]) -> impl Iterator<Item = usize> {
    std::iter::successors(end_of_line_at(text, 0), |&start| end_of_line_at(text, start))
}

/// The length of the first line with its line end, or of all the text if it has none.
pub fn first_line_length(text: &[u8]) -> usize {
    end_of_line_at(text, 0).unwrap_or(text.len())
}

fn end_of_line_at(text: &[u8], start: usize) -> Option<usize> {
    Some(past_line_end(text, next_line_end(text, start)?))
}

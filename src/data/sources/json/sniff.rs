//! Tells JSON from delimited text whose first cell only starts with a bracket.

use crate::data::sources::json::non_finite::value_length;

/// How much of the start is looked at.
pub const SNIFF_BYTES: usize = 64 << 10;
pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// How the records of a JSON text seem to be laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Lines,
    /// One value, as far as its start shows.
    Document,
}

/// `None` for any text that is not records in JSON.
pub fn shape_of(start: &[u8]) -> Option<Shape> {
    let start = &start[..start.len().min(SNIFF_BYTES)];
    let text = start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(start).trim_ascii_start();
    if !reaches_a_field(text) {
        return None;
    }
    let mut lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
    let first = lines.next()?;
    if after_value(first).is_some_and(starts_another_cell) {
        return None;
    }
    // The second line is asked, since the first may be a damaged record or a whole document.
    let has_second_record = lines.next().is_some_and(|line| line.starts_with(b"{") && after_value(line) == Some(b""));
    let is_lines = first.starts_with(b"{") && has_second_record && !first.ends_with(b"[") && !first.ends_with(b":");
    Some(if is_lines { Shape::Lines } else { Shape::Document })
}

/// Whether opening brackets, and perhaps empty records, lead to a quoted name and its colon.
fn reaches_a_field(text: &[u8]) -> bool {
    let length = text.iter().take_while(|byte| b"[{}, \t\r\n".contains(byte)).count();
    let (brackets, rest) = text.split_at(length);
    matches!(text.first(), Some(b'[' | b'{'))
        && brackets.trim_ascii_end().ends_with(b"{")
        && rest.starts_with(b"\"")
        && after_value(rest).is_some_and(|after| after.trim_ascii_start().starts_with(b":"))
}

/// What follows the first value, if that is whole.
fn after_value(text: &[u8]) -> Option<&[u8]> {
    text.get(value_length(text)?..)
}

fn starts_another_cell(rest: &[u8]) -> bool {
    matches!(rest, [b',' | b';' | b'\t' | b'|', _, ..])
}

//! The first lines of a source, in a bounded amount of reading whatever the source holds.

use super::quotes::past_line_end;
use super::source::Bytes;
use super::{MAX_COLUMNS, MAX_LINE, ReadError};

/// How much of each end of a file is looked at, unless its lines are very long.
pub const GLANCE: u64 = 64 << 10;
const GLANCE_LINES: usize = 600;

/// The ends of the lines of some text.
pub fn line_ends(text: &[u8]) -> impl Iterator<Item = usize> {
    let next = |&start: &usize| Some(past_line_end(text, start + memchr::memchr2(b'\n', b'\r', &text[start..])?));
    std::iter::successors(next(&0), next)
}

/// Some whole lines from `start` on, and where they begin. Of a long run of comments only the end is kept.
pub fn first_lines(source: &Bytes, mut start: u64) -> Result<(Vec<u8>, u64), ReadError> {
    let mut size = GLANCE;
    loop {
        let mut text = source.read(start..start + size)?;
        let whole = start + size >= source.len();
        let ends: Vec<usize> = line_ends(&text).filter(|&end| whole || end < text.len()).collect();
        let is_comment = |&&start: &&usize| matches!(text.get(start), Some(b'#' | b'%' | b'/' | b'!' | b'\n' | b'\r'));
        let comments = [0].iter().chain(&ends).take_while(is_comment).count();
        if let Some(place) = text.iter().position(|&byte| byte == 0) {
            return Err(source.refuse_flaw(start + place as u64, true));
        } else if comments > 100
            && !(whole && ends.len() <= GLANCE_LINES)
            && source.flaw(&text[..ends[comments - 50]]).is_none()
        {
            start += ends[comments - 50] as u64;
        } else if whole || ends.len() >= comments + 12 || text.len() > MAX_LINE {
            let last_line = ends.last().copied().unwrap_or(0);
            if text.len() - last_line > MAX_LINE || ends.first().is_some_and(|&end| end > MAX_LINE) {
                return Err(ReadError::LongLine(
                    source.line_at(start + if ends.len() > 1 { last_line as u64 } else { 0 }),
                ));
            }
            text.truncate(ends.get(GLANCE_LINES).copied().unwrap_or(if whole { text.len() } else { last_line }));
            return source
                .flaw(&text)
                .map_or(Ok((text, start)), |(place, binary)| Err(source.refuse_flaw(start + place as u64, binary)));
        } else {
            size = (size * 4).min(MAX_LINE as u64 + 1);
        }
    }
}

/// The most fields that any usual separator would cut a line into.
pub fn count_fields(line: &[u8]) -> usize {
    let count = |byte: u8| if line.len() > MAX_COLUMNS { memchr::memchr_iter(byte, line).count() } else { 0 };
    1 + b",;\t|".map(count).into_iter().max().unwrap_or(0)
}

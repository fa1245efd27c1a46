//! The fast way to split a chunk: find its separators 64 bytes at a time. It takes only what it can prove plain.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::layout::Layout;
use super::quotes::BYTE_ORDER_MARK;
use super::{Grid, Separator};

/// Zero bytes that must follow the chunk in its buffer.
pub const PADDING: usize = 64;

#[derive(Default)]
struct Counts {
    marks: usize,
    lines: usize,
    returns: usize,
    quoted: bool,
}

/// For each bit, whether an odd number of bits up to and including it are set.
#[inline(always)]
fn running_parity(mut bits: u64) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        bits ^= bits << shift;
    }
    bits
}

/// Writes the place of each separator and line end outside quotes. Fails on a quote in an odd place, or around a line end.
#[inline(always)]
fn find_marks<S: Simd>(simd: S, text: &[u8], start: usize, separator: u8, marks: &mut Vec<u32>) -> Option<Counts> {
    let mut counts = Counts { marks: 1, ..Counts::default() };
    // What the last byte of the block before was: inside quotes, a place to open them, and a closing quote.
    let (mut was_inside, mut could_open, mut closed) = (0u64, 1, 0);
    for (index, block) in text[start..].chunks_exact(64).enumerate() {
        let block = u8x64::from_slice(simd, block);
        let (lines, returns) = (block.simd_eq(b'\n').to_bitmask(), block.simd_eq(b'\r').to_bitmask());
        let quotes = block.simd_eq(b'"').to_bitmask();
        let mut ends = lines | block.simd_eq(separator).to_bitmask();
        if quotes | was_inside | closed != 0 {
            let inside = running_parity(quotes) ^ was_inside;
            let (opening, closing) = (quotes & inside, quotes & !inside);
            let bad_opening = opening & !((ends | closing) << 1 | could_open | closed);
            let bad_closing = (closing << 1 | closed) & !(ends | quotes | returns);
            if bad_opening | bad_closing | (lines | returns) & inside != 0 {
                return None;
            }
            ends &= !inside;
            (was_inside, closed, counts.quoted) = ((inside as i64 >> 63) as u64, closing >> 63, true);
        }
        could_open = ends >> 63;
        counts.lines += lines.count_ones() as usize;
        counts.returns += returns.count_ones() as usize;
        if marks.len() < counts.marks + 64 {
            marks.resize(2 * counts.marks + 64, 0);
        }
        let (slots, base) = (&mut marks[counts.marks..][..64], (start + 64 * index) as u32);
        counts.marks += ends.count_ones() as usize;
        // Eight at a time, needed or not, so that the processor seldom has to guess how many there are.
        for slots in slots.chunks_exact_mut(8) {
            for slot in slots {
                *slot = base + ends.trailing_zeros();
                ends &= ends.wrapping_sub(1);
            }
            if ends == 0 {
                break;
            }
        }
    }
    (was_inside == 0).then_some(counts)
}

/// Splits the whole lines that run from `start` to the padding, if every one is a plain row of data.
pub fn scan<'a>(text: &'a [u8], start: usize, layout: &Layout, marks: &'a mut Vec<u32>) -> Option<Grid<'a>> {
    let counts = dispatch!(Level::new(), simd => find_marks(simd, text, start, layout.separator.byte(), marks))?;
    marks[0] = start as u32 - 1;
    let (marks, stride, crlf) = (&marks[..counts.marks], layout.stride, counts.returns > 0);
    let whole = marks[counts.marks - 1] as usize + 1 + PADDING == text.len();
    if !whole || counts.marks - 1 != counts.lines * stride || crlf && counts.returns != counts.lines {
        return None;
    }
    let grid = Grid { text, marks, stride, crlf, quoted: counts.quoted };
    for row in 0..counts.lines {
        let (start, end) = (marks[row * stride] as usize + 1, marks[(row + 1) * stride] as usize);
        if text[end] != b'\n' || crlf && text[end - 1] != b'\r' {
            return None;
        }
        // A byte-order mark, where files were joined, has to be taken off.
        let surely_row = layout.only_rows_start_with(text[start + usize::from(text[start] == b'"')]);
        if !surely_row
            && (text[start..].starts_with(BYTE_ORDER_MARK) || !layout.is_row(stride, |column| grid.bytes(row, column)))
        {
            return None;
        }
    }
    let lengths = |column: usize| grid.column(column).map(|(start, end)| end - start);
    let single_spaces = || {
        memchr::memchr(b'\t', &text[start..]).is_none()
            && (0..stride).all(|column| lengths(column).all(|length| length > 0))
    };
    let plain = (layout.width()..stride).all(|column| lengths(column).all(|length| length == 0))
        && layout.separator != Separator::Tabs
        && (layout.separator != Separator::Spaces || single_spaces());
    plain.then_some(grid)
}

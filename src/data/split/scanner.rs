//! The fast way to split a chunk: find its separators 64 bytes at a time. It takes only what it can prove plain.
//!
//! Each kind of byte becomes a mask with a bit for each of the 64, as in Langdale and Lemire's simdjson (2019).

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::data::find::table_rules::TableRules;
use crate::data::split::grid::Grid;
use crate::data::split::lines::BYTE_ORDER_MARK;
use crate::data::split::separator::Separator;

/// Bytes that are compared at once.
const STEP: usize = 64;

/// Zero bytes that must follow the chunk in its buffer, so that the last step is whole.
pub const PADDING: usize = STEP;

/// What the scanner found in a chunk.
#[derive(Clone, Copy, Default)]
pub struct Scanned {
    /// How many places it wrote, with the one before the first cell.
    ends: usize,
    line_feeds: usize,
    returns: usize,
    pub quoted: bool,
}

impl Scanned {
    /// The grid of the text and the places that were scanned.
    pub fn grid<'a>(self, text: &'a [u8], ends: &'a [u32], stride: usize) -> Grid<'a> {
        Grid { text, ends: &ends[..self.ends], typed: &[], stride, crlf: self.returns > 0, quoted: self.quoted }
    }
}

/// Splits the whole lines that run from `start` to the padding, if every one is a plain row of data.
pub fn scan(
    text: &[u8],
    start: usize,
    separator: Separator,
    rules: &TableRules,
    ends: &mut Vec<u32>,
) -> Option<Scanned> {
    let scanned = dispatch!(Level::new(), simd => find_ends(simd, text, start, separator.byte(), ends))?;
    ends[0] = start as u32 - 1;
    let ends_at_line_end = ends[scanned.ends - 1] as usize + 1 + PADDING == text.len();
    let has_all_cells = scanned.ends - 1 == scanned.line_feeds * rules.stride;
    let lines_end_alike = scanned.returns == 0 || scanned.returns == scanned.line_feeds;
    if !(ends_at_line_end && has_all_cells && lines_end_alike) {
        return None;
    }
    let grid = scanned.grid(text, ends, rules.stride);
    let is_plain = has_only_rows(&grid, rules)
        && (rules.width()..rules.stride).all(|column| is_empty_column(&grid, column))
        && match separator {
            Separator::Byte(_) => true,
            Separator::Spaces => has_single_spaces(&grid, &text[start..]),
            Separator::Tabs => false,
        };
    is_plain.then_some(scanned)
}

/// Whether each row of the grid is one line, and holds data.
fn has_only_rows(grid: &Grid, rules: &TableRules) -> bool {
    match (grid.quoted, grid.crlf) {
        (false, false) => has_only_rows_of_form::<false, false>(grid, rules),
        (false, true) => has_only_rows_of_form::<false, true>(grid, rules),
        (true, false) => has_only_rows_of_form::<true, false>(grid, rules),
        (true, true) => has_only_rows_of_form::<true, true>(grid, rules),
    }
}

/// It is compiled for each form of text and kept out of line, so that its loop is short and stays in registers.
#[inline(never)]
fn has_only_rows_of_form<const QUOTED: bool, const CRLF: bool>(grid: &Grid, rules: &TableRules) -> bool {
    let key_column = rules.odd_lines.key_column;
    let Grid { text, ends, stride, .. } = *grid;
    let first_byte = |start: usize| text[start + usize::from(QUOTED && text[start] == b'"')];
    let mut start = ends[0] as usize + 1;
    for (row, cell_ends) in ends[1..].chunks_exact(stride).enumerate() {
        let end = cell_ends[stride - 1] as usize;
        if text[end] != b'\n' || CRLF && text[end - 1] != b'\r' {
            return false;
        }
        let key_start = key_column.checked_sub(1).map_or(start, |before| cell_ends[before] as usize + 1);
        let has_key_figure = rules.odd_lines.starts_figure(first_byte(key_start))
            || text[key_start] == b' ' && rules.odd_lines.starts_figure(text[key_start + 1]);
        let looks_plain = has_key_figure && rules.rows.only_rows_start_with(first_byte(start));
        if !looks_plain && !is_plain_row(grid, row, start, rules) {
            return false;
        }
        start = end + 1;
    }
    true
}

/// The slow test, for a row that starts at `start` as a comment or a header might.
#[inline(never)]
fn is_plain_row(grid: &Grid, row: usize, start: usize, rules: &TableRules) -> bool {
    let cell = |column: usize| grid.bytes(row, column);
    if rules.rows.has_figures_and_gaps(grid.stride, cell) {
        return true;
    }
    // The first row may go on from odd lines in the chunk before.
    let may_part_tables = rules.odd_line(grid.stride, cell).is_some_and(|line| line.interrupts() || row == 0);
    // A byte-order mark, where files were joined, has to be taken off.
    !grid.text[start..].starts_with(BYTE_ORDER_MARK) && rules.rows.is_row(grid.stride, cell) && !may_part_tables
}

fn is_empty_column(grid: &Grid, column: usize) -> bool {
    grid.cells_from(0, column).all(|cell| cell.is_empty())
}

/// Whether one space, and never a run of them or a tab, stands between the cells.
fn has_single_spaces(grid: &Grid, text: &[u8]) -> bool {
    memchr::memchr(b'\t', text).is_none()
        && (0..grid.stride).all(|column| grid.cells_from(0, column).all(|cell| !cell.is_empty()))
}

/// For each bit, whether an odd number of bits up to and including it are set.
#[inline(always)]
fn running_parity(mut bits: u64) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        bits ^= bits << shift;
    }
    bits
}

/// What the last byte of one step means for the next.
struct Carry {
    /// All ones if it was inside quotes.
    inside: u64,
    /// 1 if it ended a cell, so that a quote may open after it.
    ended_cell: u64,
    /// 1 if it was a closing quote.
    closed: u64,
}

/// Writes the place of each separator and line end outside quotes, from `places[1]` on.
/// Fails on a quote in an odd place, or around a line end.
#[inline(always)]
fn find_ends<S: Simd>(simd: S, text: &[u8], start: usize, separator: u8, places: &mut Vec<u32>) -> Option<Scanned> {
    let mut found = Scanned { ends: 1, ..Scanned::default() };
    let mut carry = Carry { inside: 0, ended_cell: 1, closed: 0 };
    for (index, bytes) in text[start..].chunks_exact(STEP).enumerate() {
        let bytes = u8x64::from_slice(simd, bytes);
        let line_feeds = bytes.simd_eq(b'\n').to_bitmask();
        let returns = bytes.simd_eq(b'\r').to_bitmask();
        let quotes = bytes.simd_eq(b'"').to_bitmask();
        let mut ends = line_feeds | bytes.simd_eq(separator).to_bitmask();
        if quotes | carry.inside | carry.closed != 0 {
            let inside = running_parity(quotes) ^ carry.inside;
            let opening = quotes & inside;
            let closing = quotes & !inside;
            // A quote opens only at the start of a cell and closes only at its end, unless it is one of a doubled pair.
            let bad_opening = opening & !((ends | closing) << 1 | carry.ended_cell | carry.closed);
            let bad_closing = (closing << 1 | carry.closed) & !(ends | quotes | returns);
            let quoted_line_ends = (line_feeds | returns) & inside;
            if bad_opening | bad_closing | quoted_line_ends != 0 {
                return None;
            }
            ends &= !inside;
            carry.inside = (inside as i64 >> 63) as u64;
            carry.closed = closing >> 63;
            found.quoted = true;
        }
        carry.ended_cell = ends >> 63;
        found.line_feeds += line_feeds.count_ones() as usize;
        found.returns += returns.count_ones() as usize;
        if places.len() < found.ends + STEP {
            places.resize(2 * found.ends + STEP, 0);
        }
        write_places(ends, (start + STEP * index) as u32, &mut places[found.ends..][..STEP]);
        found.ends += ends.count_ones() as usize;
    }
    (carry.inside == 0).then_some(found)
}

/// Writes `base` plus the position of each set bit. Slots after the last of them may be written too.
#[inline(always)]
fn write_places(mut bits: u64, base: u32, slots: &mut [u32]) {
    // Eight at a time, needed or not, so that the processor seldom has to guess how many there are.
    for slots in slots.chunks_exact_mut(8) {
        for slot in slots {
            *slot = base + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
}

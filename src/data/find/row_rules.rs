//! Tells the rows of a table from the empty rows, comments and repeated headers among them.

use crate::data::cells::content::Content;
use crate::data::find::record::{Agreement, Record, is_ruling};
use crate::data::schema::{Kind, Schema};
use crate::data::split::lines::BYTE_ORDER_MARK;
use crate::data::split::separator::Separator;

/// Up to this many columns, a header that comes again in another order is noticed.
const MOST_REORDERED: usize = 16;
/// How many of the records above the data are noticed if they come again.
pub const MOST_REPEATED: usize = 32;

/// The first bytes of comments, blanks, byte-order marks and quotes. An empty first cell starts with what follows it.
const ODD_STARTS: &[u8] = b"#%/! \t\x0c\xef\"\r\n";

/// A record is given to these rules as its number of cells and a way to get each, so that nothing is copied.
pub struct RowRules {
    /// The records of the header and those above it, nearest first. They come again where files were joined.
    header: Vec<Vec<String>>,
    preamble: Vec<Vec<String>>,
    is_named: bool,
    /// For each byte, whether it can start the first filled cell of a record that is not a row.
    odd_starts: [bool; 256],
    kinds: Vec<Kind>,
    pub is_spaced: bool,
}

impl RowRules {
    /// A sheet has no separator.
    pub fn new(above: &[Record], header: &[Record], schema: &Schema, separator: Option<Separator>) -> Self {
        let header: Vec<Vec<String>> = header.iter().rev().map(filled_texts).collect();
        let preamble: Vec<Vec<String>> = above.iter().rev().take(MOST_REPEATED).map(filled_texts).collect();
        let first_cells = header.iter().chain(&preamble).filter_map(|cells| cells.iter().find(|cell| !cell.is_empty()));
        let names = header.first().into_iter().flatten().take(MOST_REORDERED);
        let mut starts: Vec<u8> = first_cells.chain(names).filter_map(|cell| cell.bytes().next()).collect();
        starts.extend(ODD_STARTS);
        if let Some(separator) = separator {
            starts.push(separator.byte());
        }
        let mut odd_starts = [false; 256];
        for byte in starts {
            odd_starts[usize::from(byte)] = true;
        }
        Self {
            header,
            preamble,
            is_named: schema.is_named,
            odd_starts,
            kinds: schema.kinds(),
            is_spaced: separator == Some(Separator::Spaces),
        }
    }

    /// The quick test, which settles nearly every row by its first byte.
    #[inline(always)]
    pub fn only_rows_start_with(&self, byte: u8) -> bool {
        !self.odd_starts[usize::from(byte)]
    }

    /// The quick test for the commonest row that lacks its first figure: plain numbers where they belong, and empty cells.
    #[inline(always)]
    pub fn has_figures_and_gaps<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> bool {
        let mut has_figure = false;
        for (column, text) in (0..count).map(cell).enumerate() {
            let Some(&first) = text.first() else { continue };
            has_figure = first.is_ascii_digit()
                && self.only_rows_start_with(first)
                && self.kinds.get(column) == Some(&Kind::Number)
                && fast_float2::parse::<f64, _>(text).is_ok();
            if !has_figure {
                break;
            }
        }
        has_figure
    }

    /// Whether a record of `count` cells is data, and not an empty row, a comment or the header again.
    pub fn is_row<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> bool {
        let cell = |column: usize| trimmed(cell(column));
        let first = cell(0);
        if first.first().is_some_and(|&byte| self.only_rows_start_with(byte)) {
            return true;
        }
        let is_empty = (0..count).all(|column| cell(column).is_empty());
        !(is_empty
            || self.is_comment(count, cell)
            || count == 1 && is_ruling(first)
            || self.repeats_preamble(count, cell)
            || self.is_header_again(count, cell))
    }

    pub fn repeats_preamble<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> bool {
        self.preamble.iter().any(|earlier| repeats(earlier, count, &cell))
    }

    /// In any order of its names.
    pub fn is_header_again<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> bool {
        self.header.iter().any(|earlier| repeats(earlier, count, &cell)) || self.is_reordered_header(count, cell)
    }

    /// Whether a record has the header's names in another order, as where unlike files were joined.
    pub fn is_reordered_header<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> bool {
        let Some(names) = self.header.first() else { return false };
        if names.len() != count || count > MOST_REORDERED {
            return false;
        }
        let is_at = |name: &str, column: usize| name.as_bytes() == cell(column).trim_ascii();
        let has_every_name = names.iter().all(|name| (0..count).any(|column| is_at(name, column)));
        has_every_name && (0..count).any(|column| !is_at(&names[column], column))
    }

    /// Whether the cells that a record has beyond the last column are more words of that column's text.
    pub fn ends_in_free_text<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> bool {
        let last = self.kinds.len() - 1;
        let has_room_for_text = self.is_spaced && self.is_named && self.kinds[last] == Kind::Text;
        // A word among the figures, or a figure where the text starts, shows that an earlier cell was split.
        has_room_for_text && count > last && !content(cell(last)).is_value() && self.agreement(count, cell).words == 0
    }

    pub fn agreement<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> Agreement {
        Agreement::of((0..count).map(|column| content(cell(column))), &self.kinds)
    }

    pub fn is_comment<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> bool {
        let first = cell(0);
        let is_over_values = self.kinds[0].is_numeric();
        if first.starts_with(b"#") {
            let may_name_row = !is_over_values && count >= self.kinds.len() && !(first == b"#" && self.is_spaced);
            // "#12" is a name. "# 12" is one if the rest of its line is a row, and "#N/A" is a missing value.
            let names_row = may_name_row && (!first.starts_with(b"# ") || self.has_only_figures(count, cell));
            return !names_row && content(first) != Content::Missing;
        }
        // Other marks count only where a number should stand, and "%12" is one.
        let has_mark = first.starts_with(b"%") || first.starts_with(b"//") || first.starts_with(b"!");
        has_mark && is_over_values && !first.get(1).is_some_and(u8::is_ascii_digit)
    }

    /// Whether a record has no cell too many, and values but no words in the numeric columns.
    fn has_only_figures<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> bool {
        let Agreement { values, words } = self.agreement(count, &cell);
        values > 0 && words == 0 && (self.kinds.len()..count).all(|column| cell(column).is_empty())
    }
}

pub fn content(cell: &[u8]) -> Content {
    Content::of_text(&String::from_utf8_lossy(cell))
}

fn filled_texts(record: &Record) -> Vec<String> {
    record.cells[..record.trimmed_len()].iter().map(|cell| cell.text.clone()).collect()
}

pub fn trimmed(cell: &[u8]) -> &[u8] {
    cell.strip_prefix(BYTE_ORDER_MARK).unwrap_or(cell).trim_ascii()
}

/// Whether a record has the cells of an earlier one, and after them only blanks.
fn repeats<'a>(earlier: &[String], count: usize, cell: impl Fn(usize) -> &'a [u8]) -> bool {
    earlier.len() <= count
        && earlier.iter().enumerate().all(|(column, text)| text.as_bytes() == cell(column))
        && (earlier.len()..count).all(|column| cell(column).is_empty())
}

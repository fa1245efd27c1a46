//! Questions about a table's text: which rows match, and which group each is in. Each takes one reading of the source.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashSet;

use crate::base::Mask;
use crate::data::cells::missing::is_missing_text;
use crate::data::cells::text::{composed, fold};
use crate::data::error::ReadError;
use crate::data::limits::MAX_GROUPS;
use crate::data::sources::reader::ColumnCells;
use crate::data::split::coder::Coder;
use crate::data::split::grid::Grid;
use crate::data::table::Table;
use crate::data::table::categories::{Categories, CategoriesBuilder};
use crate::data::table::column::Column;
use crate::data::table::memo::{Accepts, TextComparison};

/// [`Table::nearest_text`] looks at about so many different values.
const MOST_VALUES_COMPARED: usize = 50_000;
/// It looks at so many characters of each, since comparing takes the product of the two lengths.
const LONGEST_COMPARED: usize = 100;

impl Table {
    /// The rows that pass a test, which gets a block and a row within it.
    pub(in crate::data) fn rows_where(&self, test: impl Fn(&Grid, usize) -> bool + Sync) -> Result<Mask, ReadError> {
        let mut mask = Mask::none(self.rows());
        let test_block = |first_row: usize, grid: &Grid| {
            let passes: Vec<bool> = (0..grid.rows()).map(|row| test(grid, row)).collect();
            (first_row, passes)
        };
        self.each_block(test_block, |(first_row, passes)| mask.fill(first_row, &passes))?;
        Ok(mask)
    }

    /// The same for a test of one column, whose answers for the first rows may be `known`.
    fn cells_where(
        &self,
        column: usize,
        known: &Mask,
        test: impl Fn(&ColumnCells, usize) -> bool + Sync,
    ) -> Result<Mask, ReadError> {
        let mut mask = Mask::none(self.rows()).or(known);
        let test_block = |first_row: usize, cells: ColumnCells| {
            let passes: Vec<bool> = (0..cells.rows()).map(|row| test(&cells, row)).collect();
            (first_row, passes)
        };
        self.scan_column(column, known.len(), test_block, |(first_row, passes)| {
            mask.fill(first_row, &passes);
            Ok(())
        })?;
        Ok(mask)
    }

    /// The rows that have no text in a column, or only a mark for a missing value.
    pub fn blank_rows(&self, column: usize) -> Result<Mask, ReadError> {
        self.cells_where(column, &Mask::default(), |cells, row| is_missing_text(&cells.text(row)))
    }

    /// The rows in which some cell holds this text, in any case.
    pub fn search(&self, text: &str) -> Result<Mask, ReadError> {
        let wanted = fold(text);
        let width = self.schema().width();
        if wanted.is_ascii() {
            self.rows_where(|grid, row| (0..width).any(|column| holds_ascii(grid.bytes(row, column), &wanted)))
        } else {
            self.rows_where(|grid, row| (0..width).any(|column| holds_unicode(grid, row, column, &wanted)))
        }
    }

    /// The rows whose cell compares with some text in an accepted way.
    pub fn compare_text(&self, column: usize, text: &str, accepts: Accepts) -> Result<Arc<Mask>, ReadError> {
        let comparison = TextComparison { column, text: composed(text).into_owned(), accepts };
        if let Some(known) = self.memo.passing(&comparison) {
            return Ok(known);
        }
        let begun = self.begun_comparison(&comparison).unwrap_or_default();
        let passing = Arc::new(self.cells_where(column, &begun, |cells, row| passes(&comparison, cells, row))?);
        self.keep_passing(&comparison, &passing);
        Ok(passing)
    }

    /// The value of a column that is most like some text. Only the column's first values are compared, if it has many.
    pub fn nearest_text(&self, column: usize, text: &str) -> Result<Option<String>, ReadError> {
        let wanted = compared_part(text);
        let values = self.first_values(column)?;
        Ok(values.into_iter().min_by_key(|value| strsim::osa_distance(&compared_part(value), &wanted)))
    }

    /// The different values of a column, up to the block in which they become too many.
    fn first_values(&self, column: usize) -> Result<BTreeSet<String>, ReadError> {
        let has_enough = AtomicBool::new(false);
        let mut values = BTreeSet::new();
        let of_block =
            |_, cells: ColumnCells| if has_enough.load(Relaxed) { Vec::new() } else { distinct_texts(cells) };
        self.scan_column(column, 0, of_block, |more| {
            if !has_enough.load(Relaxed) {
                values.extend(more.into_iter().filter(|value| !value.is_empty()));
                has_enough.store(values.len() >= MOST_VALUES_COMPARED, Relaxed);
            }
            Ok(())
        })?;
        Ok(values)
    }

    /// The groups that a column sorts the rows into.
    pub fn categories(&self, column: usize) -> Result<Arc<Categories>, ReadError> {
        self.at_most_so_many_levels(column, MAX_GROUPS)
    }

    /// The same, however many there are.
    pub fn levels(&self, column: usize) -> Result<Arc<Categories>, ReadError> {
        self.at_most_so_many_levels(column, usize::MAX)
    }

    fn at_most_so_many_levels(&self, column: usize, most: usize) -> Result<Arc<Categories>, ReadError> {
        let allow = |count: usize| {
            if count <= most { Ok(()) } else { Err(ReadError::TooManyGroups(self.name(column).to_owned())) }
        };
        if let Some(known) = self.memo.categories(column) {
            return allow(known.names.len()).map(|()| known);
        }
        let begun = self.begun_categories(column);
        let first_row = begun.as_ref().map_or(0, |begun| begun.codes.len());
        let mut builder = begun.as_deref().map(CategoriesBuilder::from).unwrap_or_default();
        let coder = Coder::default();
        let add = |block| {
            builder.add(block, &coder);
            allow(builder.count())
        };
        self.scan_column(column, first_row, |_, cells| coder.code(&cells.grid, cells.column), add)?;
        let categories = Arc::new(builder.finish());
        self.keep_categories(column, categories.clone());
        Ok(categories)
    }

    /// Whether each cell of a column is its parsed value as any program writes it, a code, or a plain gap.
    pub fn has_bare_numbers(&self, column: usize, parsed: &Column) -> Result<bool, ReadError> {
        self.all_cells(column, |row, cell| is_bare_number(cell, parsed, row))
    }

    /// Whether each cell of a column is printable ASCII, with no quotes and nothing to trim.
    pub fn has_simple_text(&self, column: usize) -> Result<bool, ReadError> {
        self.all_cells(column, |_, cell| is_simple_text(cell))
    }

    /// Whether every cell of a column passes a test, which gets its row and its bytes.
    fn all_cells(&self, column: usize, test: impl Fn(usize, &[u8]) -> bool + Sync) -> Result<bool, ReadError> {
        let mut all_pass = true;
        let test_block =
            |first_row: usize, grid: &Grid| (0..grid.rows()).all(|row| test(first_row + row, grid.bytes(row, column)));
        self.each_block(test_block, |passes| all_pass &= passes)?;
        Ok(all_pass)
    }
}

fn holds_ascii(cell: &[u8], wanted: &str) -> bool {
    cell.windows(wanted.len().max(1)).any(|part| part.eq_ignore_ascii_case(wanted.as_bytes()))
}

/// A cell of nothing but ASCII cannot hold other characters, so it need not be folded.
fn holds_unicode(grid: &Grid, row: usize, column: usize, wanted: &str) -> bool {
    !grid.bytes(row, column).is_ascii() && fold(&grid.text(row, column)).contains(wanted)
}

#[inline]
fn passes(comparison: &TextComparison, cells: &ColumnCells, row: usize) -> bool {
    let cell = cells.bytes(row);
    // Most cells need no decoding, unquoting or composing.
    let outcome = if cell.iter().all(|&byte| byte.is_ascii() && byte != b'"') {
        cell.trim_ascii().cmp(comparison.text.as_bytes())
    } else {
        composed(&cells.text(row)).as_ref().cmp(&comparison.text)
    };
    comparison.accepts.passes(outcome)
}

fn compared_part(text: &str) -> String {
    fold(text).chars().take(LONGEST_COMPARED).collect()
}

fn distinct_texts(cells: ColumnCells) -> Vec<String> {
    let mut seen = HashSet::default();
    let firsts = (0..cells.rows()).filter(|&row| seen.insert(cells.bytes(row)));
    firsts.map(|row| cells.text(row).into_owned()).collect()
}

fn is_bare_number(cell: &[u8], parsed: &Column, row: usize) -> bool {
    let is_as_read = |written: f64| written == parsed.values.get(row) || parsed.has_code(written);
    matches!(cell, b"" | b"NA" | b"NaN") || fast_float2::parse(cell.trim_ascii()).is_ok_and(is_as_read)
}

fn is_simple_text(cell: &[u8]) -> bool {
    cell.iter().all(|&byte| (b' '..=b'~').contains(&byte) && byte != b'"') && cell.trim_ascii() == cell
}

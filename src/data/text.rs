//! Questions about a table's text: which rows match, which group each is in, and how they sort.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::pipeline::lock;
use super::{Container, Decimal, Grid, ReadError, Separator, Table, fold};
use crate::base::memory::{self, Purpose};
use crate::base::{Mask, Series, SeriesBuilder};

pub const MAX_GROUPS: usize = 50;

/// The values of a column that sorts rows into groups.
pub struct Categories {
    /// In order of first appearance.
    pub names: Vec<String>,
    /// Each row's place in `names`, or NaN where its cell is missing.
    codes: Series,
}

impl Categories {
    /// The place in `names` of a row's value, if it has one.
    pub fn code(&self, row: usize) -> Option<usize> {
        (row < self.codes.len() && !self.codes.get(row).is_nan()).then(|| self.codes.get(row) as usize)
    }

    pub fn rows_with(&self, code: usize) -> Mask {
        Mask::matching(&self.codes, |own| own == code as f64)
    }

    pub fn rows_with_any(&self) -> Mask {
        Mask::matching(&self.codes, f64::is_finite)
    }
}

/// Which outcomes of a comparison pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accepts {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
}

/// Answers that cost a reading of the file, kept so that a refit does not repeat it.
#[derive(Default)]
pub struct Memo {
    pub decimal: Option<Option<Decimal>>,
    comparisons: Vec<((usize, String, Accepts), Arc<Mask>)>,
    categories: Option<(usize, Arc<Categories>)>,
}

fn composed(text: &str) -> std::borrow::Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

/// Narrower than for numbers: "None" and "-" can name a group.
pub const NO_GROUP: [&str; 7] = ["", "NA", "N/A", "#N/A", "NaN", "null", "NULL"];

fn is_absent(cell: &str) -> bool {
    NO_GROUP.contains(&cell)
}

impl Table {
    pub(super) fn rows_where(&self, test: impl Fn(&Grid, usize) -> bool + Sync) -> Result<Mask, ReadError> {
        let mut mask = Mask::none(self.rows());
        let matches =
            |first_row: usize, grid: &Grid| (first_row, (0..grid.rows()).map(|row| test(grid, row)).collect());
        self.scan(matches, |(first_row, passes): (usize, Vec<bool>)| {
            mask.fill(first_row, &passes);
            Ok::<_, ReadError>(())
        })?;
        Ok(mask)
    }

    /// The path of a file that any CSV reader would split alike: a line of names, and then nothing but whole rows.
    pub fn plain_csv_path(&self) -> Option<&std::path::Path> {
        let super::Origin::Path(path) = self.origin() else { return None };
        let layout = &self.document.layout;
        let is_plain = *self.document.container() == Container::default()
            && layout.separator == Separator::COMMA
            && layout.header_lines == Some((1, 1))
            && layout.stride == layout.width()
            && layout.lines_below + self.index.skipped == 0
            && !self.index.irregular;
        is_plain.then_some(path)
    }

    /// Whether each cell of a column is its value as any program writes it, or a plain gap.
    pub fn has_bare_numbers(&self, column: usize) -> Result<bool, ReadError> {
        let values = self.column(column)?.values.clone();
        let is_bare = |cell: &[u8], value: f64| match cell {
            b"" | b"NA" | b"NaN" => true,
            _ => value.is_finite() && fast_float2::parse(cell.trim_ascii()) == Ok(value),
        };
        self.all_cells(column, |row, cell| is_bare(cell, values.get(row)))
    }

    /// Whether each cell of a column is printable ASCII, with no quotes and nothing to trim.
    pub fn has_simple_text(&self, column: usize) -> Result<bool, ReadError> {
        let is_simple = |byte: &u8| (b' '..=b'~').contains(byte) && *byte != b'"';
        self.all_cells(column, |_, cell| cell.iter().all(is_simple) && cell.trim_ascii() == cell)
    }

    fn all_cells(&self, column: usize, test: impl Fn(usize, &[u8]) -> bool + Sync) -> Result<bool, ReadError> {
        let mut all = true;
        let of_chunk =
            |first_row, grid: &Grid| (0..grid.rows()).all(|row| test(first_row + row, grid.bytes(row, column)));
        self.scan(of_chunk, |passes| {
            all &= passes;
            Ok::<_, ReadError>(())
        })?;
        Ok(all)
    }

    /// The rows whose cell compares with some text in an accepted way.
    pub fn compare_text(&self, column: usize, text: &str, accepts: Accepts) -> Result<Arc<Mask>, ReadError> {
        let key = (column, composed(text).into_owned(), accepts);
        if let Some(known) = lock(&self.memo).comparisons.iter().find(|known| known.0 == key) {
            return Ok(known.1.clone());
        }
        let accepted = |order: Ordering| match order {
            Ordering::Less => accepts.less,
            Ordering::Equal => accepts.equal,
            Ordering::Greater => accepts.greater,
        };
        let passes = |grid: &Grid, row: usize| match grid.bytes(row, column) {
            // Most cells need no decoding, unquoting or composing.
            cell if cell.iter().all(|&byte| byte.is_ascii() && byte != b'"') => {
                accepted(cell.trim_ascii().cmp(key.1.as_bytes()))
            }
            _ => accepted(composed(&grid.text(row, column)).as_ref().cmp(&key.1)),
        };
        let mask = Arc::new(self.rows_where(passes)?);
        let comparisons = &mut lock(&self.memo).comparisons;
        comparisons.insert(0, (key, mask.clone()));
        comparisons.truncate(8);
        Ok(mask)
    }

    /// The value of a column that is most like some text. Only the column's first values are compared, if it has many.
    pub fn nearest_text(&self, column: usize, text: &str) -> Result<Option<String>, ReadError> {
        const MOST_COMPARED: usize = 50_000;
        /// Comparing takes the product of the two lengths.
        const LONGEST_COMPARED: usize = 100;
        let start = |text: &str| fold(text).chars().take(LONGEST_COMPARED).collect::<String>();
        let wanted = start(text);
        let compared = AtomicUsize::new(0);
        let mut values = BTreeSet::new();
        let of_chunk = |_, grid: &Grid| {
            let rows = if compared.load(Relaxed) < MOST_COMPARED { grid.rows() } else { 0 };
            let mut seen = foldhash::HashSet::default();
            let firsts = (0..rows).filter(|&row| seen.insert(grid.bytes(row, column)));
            firsts.map(|row| grid.text(row, column).into_owned()).collect::<Vec<_>>()
        };
        self.scan(of_chunk, |more| {
            if values.len() < MOST_COMPARED {
                values.extend(more.into_iter().filter(|value| !value.is_empty()));
                compared.store(values.len(), Relaxed);
            }
            Ok::<_, ReadError>(())
        })?;
        Ok(values.into_iter().min_by_key(|value| strsim::osa_distance(&start(value), &wanted)))
    }

    /// The rows that have no text in a column, or only a mark for a missing value.
    pub fn blank_rows(&self, column: usize) -> Result<Mask, ReadError> {
        self.rows_where(|grid, row| is_absent(&grid.text(row, column)))
    }

    /// The rows in which some cell holds this text, in any case.
    pub fn search(&self, text: &str) -> Result<Mask, ReadError> {
        let (wanted, width) = (fold(text), self.document.layout.width());
        let holds =
            |cell: &[u8]| cell.windows(wanted.len().max(1)).any(|part| part.eq_ignore_ascii_case(wanted.as_bytes()));
        self.rows_where(|grid, row| match wanted.is_ascii() {
            true => (0..width).any(|column| holds(grid.bytes(row, column))),
            false => (0..width)
                .any(|column| !grid.bytes(row, column).is_ascii() && fold(&grid.text(row, column)).contains(&wanted)),
        })
    }

    pub fn categories(&self, column: usize) -> Result<Arc<Categories>, ReadError> {
        if let Some((_, known)) = lock(&self.memo).categories.as_ref().filter(|known| known.0 == column) {
            return Ok(known.clone());
        }
        let code = |names: &mut Vec<String>, name: &str| {
            let known = names.iter().position(|known| known == name);
            known.or_else(|| (names.len() < MAX_GROUPS).then(|| names.push(name.to_owned())).map(|()| names.len() - 1))
        };
        // Within a chunk, cells are told apart by their bytes, and only one of each is made into text.
        let of_chunk = |_, grid: &Grid| {
            let (mut seen, mut names) = (foldhash::HashMap::default(), Vec::new());
            let code = |row: usize| {
                *seen.entry(grid.bytes(row, column)).or_insert_with(|| {
                    names.push(grid.text(row, column).into_owned());
                    names.len() - 1
                })
            };
            ((0..grid.rows()).map(code).collect::<Vec<usize>>(), names)
        };
        let (mut names, mut codes) = (Vec::new(), SeriesBuilder::default());
        self.scan(of_chunk, |chunk| {
            let too_many = || ReadError::TooManyGroups(self.name(column).to_owned());
            let (local_codes, local_names) = chunk;
            let recode = |name: &String| {
                if is_absent(name) { Some(f64::NAN) } else { code(&mut names, &composed(name)).map(|code| code as f64) }
            };
            let recoded: Vec<f64> = local_names.iter().map(recode).collect::<Option<_>>().ok_or_else(too_many)?;
            codes.extend(&local_codes.iter().map(|&code| recoded[code]).collect::<Vec<_>>());
            Ok::<_, ReadError>(())
        })?;
        let categories = Arc::new(Categories { names, codes: codes.finish() });
        lock(&self.memo).categories = Some((column, categories.clone()));
        Ok(categories)
    }

    /// The rows in the order of a column's text, ignoring case.
    ///
    /// Only eight bytes of each cell are held at a time: each reading refines the ties that the last one left.
    pub fn text_order(&self, column: usize) -> Result<Vec<u32>, ReadError> {
        // From the top: the rank so far in 32 bits, eight bytes of text, and the row in 32 bits.
        let mut keys: Vec<u128> = memory::collect((0..self.rows()).map(|row| row as u128), Purpose::Sorting);
        for skip in (0..).step_by(8) {
            let slices = |first_row: usize, grid: &Grid| {
                let slice = |row: usize| {
                    let text = fold(&grid.text(row, column));
                    (0..8).fold(0u64, |slice, byte| {
                        slice << 8 | u64::from(text.as_bytes().get(skip + byte).copied().unwrap_or(0))
                    })
                };
                (first_row, (0..grid.rows()).map(slice).collect::<Vec<_>>())
            };
            self.scan(slices, |(first_row, slices)| {
                keys[first_row..].iter_mut().zip(slices).for_each(|(key, slice)| *key |= u128::from(slice) << 32);
                Ok::<_, ReadError>(())
            })?;
            keys.par_sort_unstable();
            let mut undecided = false;
            for (rank, ties) in keys.chunk_by_mut(|a, b| a >> 32 == b >> 32).enumerate() {
                undecided |= ties.len() > 1 && (ties[0] >> 32) as u8 != 0;
                ties.iter_mut().for_each(|key| *key = (rank as u128) << 96 | u128::from(*key as u32));
            }
            if !undecided || skip >= 256 {
                break;
            }
            keys.par_sort_unstable_by_key(|&key| key as u32);
        }
        Ok(memory::collect(keys.into_iter().map(|key| key as u32), Purpose::Sorting))
    }
}

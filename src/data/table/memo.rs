//! Answers that cost a reading of the source, kept so that a refit does not repeat it.

use std::cmp::Ordering;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, OnceLock};

use crate::base::Mask;
use crate::data::cells::codes::MissingCodes;
use crate::data::cells::decimal::Decimal;
use crate::data::pipeline::lock;
use crate::data::table::categories::Categories;
use crate::data::table::column::Parsed;

const MOST_COMPARISONS: usize = 32;

/// Parsed columns, by their place in the schema.
pub type Columns = BTreeMap<usize, Parsed>;

/// Which outcomes of a comparison pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accepts {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
}

impl Accepts {
    pub(super) fn passes(self, outcome: Ordering) -> bool {
        match outcome {
            Ordering::Less => self.less,
            Ordering::Equal => self.equal,
            Ordering::Greater => self.greater,
        }
    }
}

/// A comparison of each cell of a column with some text.
#[derive(Clone, PartialEq)]
pub struct TextComparison {
    pub column: usize,
    pub text: String,
    pub accepts: Accepts,
}

/// A comparison, with the rows that pass it.
struct Compared {
    comparison: TextComparison,
    passing: Arc<Mask>,
}

/// The column that rows were last grouped by.
struct Grouped {
    column: usize,
    categories: Arc<Categories>,
}

/// Some columns, and the codes that they were read under.
#[derive(Default)]
struct Kept {
    columns: Columns,
    missing: MissingCodes,
}

impl Kept {
    /// A column, if reading it under other codes would give the same.
    fn column(&self, column: usize, missing: &MissingCodes) -> Option<Parsed> {
        let parsed = self.columns.get(&column)?;
        // The user's numbers have been left out of a formula's inputs already.
        let is_derived = parsed.as_ref().is_ok_and(|column| column.undefined_mask.is_some());
        if is_derived {
            return (*missing == self.missing).then(|| parsed.clone());
        }
        let has_no_codes = parsed.as_ref().is_ok_and(|column| column.codes.is_empty());
        let has_same_numbers = missing.are_all == self.missing.are_all || missing.are_all && has_no_codes;
        (has_same_numbers && missing.texts == self.missing.texts).then(|| parsed.clone())
    }
}

/// What a table remembers. No lock is held while an answer is worked out, so one job never waits for another.
#[derive(Default)]
pub struct Memo {
    /// The columns last asked for. Older ones are dropped, so that memory follows what is in use.
    columns: Mutex<Kept>,
    /// Set once all the cells have been searched, to the mark that they agree on if there is one.
    pub decimal: OnceLock<Option<Decimal>>,
    /// The latest first.
    comparisons: Mutex<VecDeque<Compared>>,
    grouped: Mutex<Option<Grouped>>,
}

impl Memo {
    /// Those of some columns that are kept.
    pub fn columns(&self, wanted: &[usize], missing: &MissingCodes) -> Columns {
        let kept = lock(&self.columns);
        wanted.iter().filter_map(|&column| Some((column, kept.column(column, missing)?))).collect()
    }

    /// Keeps some columns in place of those kept before.
    pub fn keep_columns(&self, columns: Columns, missing: &MissingCodes) {
        *lock(&self.columns) = Kept { columns, missing: missing.clone() };
    }

    pub fn passing(&self, comparison: &TextComparison) -> Option<Arc<Mask>> {
        let comparisons = lock(&self.comparisons);
        comparisons.iter().find(|known| known.comparison == *comparison).map(|known| known.passing.clone())
    }

    pub fn keep_passing(&self, comparison: TextComparison, passing: Arc<Mask>) {
        let mut comparisons = lock(&self.comparisons);
        comparisons.retain(|known| known.comparison != comparison);
        comparisons.push_front(Compared { comparison, passing });
        comparisons.truncate(MOST_COMPARISONS);
    }

    pub fn categories(&self, column: usize) -> Option<Arc<Categories>> {
        let grouped = lock(&self.grouped);
        grouped.as_ref().filter(|known| known.column == column).map(|known| known.categories.clone())
    }

    pub fn keep_categories(&self, column: usize, categories: Arc<Categories>) {
        *lock(&self.grouped) = Some(Grouped { column, categories });
    }
}

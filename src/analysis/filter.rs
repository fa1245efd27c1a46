//! Which rows meet a condition, such as `cyl > 4 and am == 1`.

use std::sync::Arc;

use super::refusal::{Mistake, Refusal, UnknownValue};
use super::value;
use crate::base::Mask;
use crate::data::{Accepts, Column, Comparison, Filter, Kind, MissingCodes, Table, Test, is_missing};
use crate::stats::sort_key;

fn accepts(comparison: Comparison) -> Accepts {
    use Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    Accepts {
        less: matches!(comparison, Unequal | AtMost | Less),
        equal: matches!(comparison, Equal | AtMost | AtLeast),
        greater: matches!(comparison, Unequal | AtLeast | Greater),
    }
}

/// The number that a test compares with, and the column that it is compared with.
pub struct Threshold {
    pub value: f64,
    pub column: Arc<Column>,
}

/// As in R, a missing number neither passes a comparison nor fails it, so `not` does not let it in.
pub(super) struct Outcome {
    pub passing: Mask,
    failing: Mask,
}

impl Outcome {
    fn not(self) -> Self {
        Self { passing: self.failing, failing: self.passing }
    }

    fn and(self, other: Self) -> Self {
        Self { passing: self.passing.and(&other.passing), failing: self.failing.or(&other.failing) }
    }

    fn or(self, other: Self) -> Self {
        self.not().and(other.not()).not()
    }
}

/// Puts conditions to the rows of a table.
pub(super) struct Examiner<'a> {
    pub table: &'a Table,
    pub missing: &'a MissingCodes,
    /// Each value that was tested for and that no row has.
    pub unknown_values: Vec<UnknownValue>,
}

impl Examiner<'_> {
    pub fn all(&mut self, filters: &[Filter]) -> Result<Outcome, Refusal> {
        filters.iter().try_fold(self.always(), |so_far, filter| Ok(so_far.and(self.outcome(filter)?)))
    }

    /// The rows that do not pass every filter.
    pub fn rows_failing(&mut self, filters: &[Filter]) -> Result<Mask, Refusal> {
        let rows = self.table.rows();
        Ok(if filters.is_empty() { Mask::none(rows) } else { Mask::all(rows).minus(&self.all(filters)?.passing) })
    }

    fn always(&self) -> Outcome {
        Outcome { passing: Mask::all(self.table.rows()), failing: Mask::none(self.table.rows()) }
    }

    fn outcome(&mut self, filter: &Filter) -> Result<Outcome, Refusal> {
        match filter {
            Filter::One(test) => self.test(test),
            Filter::Among(tests) => {
                tests.iter().try_fold(self.always().not(), |so_far, test| Ok(so_far.or(self.test(test)?)))
            }
            Filter::Not(inner) => Ok(self.outcome(inner)?.not()),
            Filter::All(parts) => self.all(parts),
            Filter::Any(parts) => {
                parts.iter().try_fold(self.always().not(), |so_far, part| Ok(so_far.or(self.outcome(part)?)))
            }
        }
    }

    fn test(&mut self, test: &Test) -> Result<Outcome, Refusal> {
        let accepts = accepts(test.comparison);
        let threshold = threshold(test, self.table, self.missing)?;
        let mut comparable = Mask::all(self.table.rows());
        let passing = match &threshold {
            Some(Threshold { value, column }) => {
                comparable = comparable.minus(&column.rows_without_value());
                compare_numbers(column, accepts, *value)
            }
            None => Mask::clone(&*self.table.compare_text(test.column, &test.value, accepts)?),
        };
        let outcome = Outcome { failing: comparable.minus(&passing), passing };
        let equal = if test.comparison == Comparison::Equal { &outcome.passing } else { &outcome.failing };
        // A table that is still being read may yet have the value.
        if test.comparison.is_about_equality() && self.table.is_complete() && equal.count() == 0 {
            self.note_unknown(test, threshold)?;
        }
        Ok(outcome)
    }

    fn note_unknown(&mut self, test: &Test, threshold: Option<Threshold>) -> Result<(), Refusal> {
        let table = self.table;
        let nearest = match threshold {
            Some(Threshold { value, column }) if column.has_code(value) => return Ok(()),
            Some(Threshold { value, column }) => {
                let row = nearest_row(&column, value);
                let written = table.records(row.as_slice())?.first().and_then(|cells| cells.get(test.column).cloned());
                written.or(row.map(|row| column.values.get(row).to_string()))
            }
            None => table.nearest_text(test.column, &test.value)?,
        };
        self.unknown_values.push(UnknownValue {
            column: table.name(test.column).to_owned(),
            value: test.value.clone(),
            nearest,
        });
        Ok(())
    }
}

/// `None` where a test compares text.
pub fn threshold(test: &Test, table: &Table, missing: &MissingCodes) -> Result<Option<Threshold>, Refusal> {
    if table.schema().columns[test.column].kind == Kind::Text {
        return Ok(None);
    }
    let has_text = table.schema().formula(test.column).is_none();
    let column = match table.column_without(test.column, missing) {
        Ok(column) => column,
        // A doubt that the user can settle must not turn the numbers into text.
        Err(error) if error.setting().is_some() || !has_text => return Err(error.into()),
        Err(_) => return Ok(None),
    };
    let could_be_a_cell = is_missing(&test.value) || column.unreadable > 0 || missing.texts.contains(&test.value);
    match value::parse(&test.value, &column) {
        Ok(value) => Ok(Some(Threshold { value, column })),
        Err(_) if test.comparison.is_about_equality() && could_be_a_cell && has_text => Ok(None),
        Err(value) => Err(Mistake::CannotCompare { column: table.name(test.column).to_owned(), value }.into()),
    }
}

fn compare_numbers(column: &Column, accepts: Accepts, threshold: f64) -> Mask {
    // With no branches, so that it runs on several rows at once. NaN passes none of the three.
    Mask::matching(&column.values, |value| {
        (accepts.less & (value < threshold))
            | (accepts.equal & (value == threshold))
            | (accepts.greater & (value > threshold))
    })
}

fn nearest_row(column: &Column, wanted: f64) -> Option<usize> {
    let with_values = (0..column.values.len()).filter(|&row| column.value(row).is_some());
    with_values.min_by_key(|&row| sort_key((column.values.get(row) - wanted).abs()))
}

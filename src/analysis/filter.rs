//! One comparison of a column with a number, a date or text, such as `cyl > 4`.

use std::sync::Arc;

use strum::VariantArray;

use super::refusal::{Mistake, Refusal, UnknownValue};
use super::value;
use crate::base::Mask;
use crate::data::{Accepts, Column, Kind, MissingCodes, ReadError, Schema, Table, is_missing};
use crate::stats::sort_key;

/// The longer signs come first, so that `<=` is not taken for `<`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, VariantArray)]
pub enum Comparison {
    #[strum(serialize = "==")]
    Equal,
    #[strum(serialize = "!=")]
    Unequal,
    #[strum(serialize = "<=")]
    AtMost,
    #[strum(serialize = ">=")]
    AtLeast,
    #[strum(serialize = "<")]
    Less,
    #[strum(serialize = ">")]
    Greater,
}

impl Comparison {
    pub fn sign(self) -> &'static str {
        self.into()
    }

    /// The comparison that some text starts with, and the text after it. A single `=` will do for `==`.
    fn split_off(text: &str) -> Option<(Self, &str)> {
        let signed = Self::VARIANTS.iter().find_map(|&known| Some((known, text.strip_prefix(known.sign())?)));
        signed.or_else(|| Some((Self::Equal, text.strip_prefix('=')?)))
    }

    pub fn is_about_equality(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal)
    }

    fn accepts(self) -> Accepts {
        Accepts {
            less: matches!(self, Self::Unequal | Self::AtMost | Self::Less),
            equal: matches!(self, Self::Equal | Self::AtMost | Self::AtLeast),
            greater: matches!(self, Self::Unequal | Self::AtLeast | Self::Greater),
        }
    }
}

/// The number that a filter compares with, and the column that it is compared with.
pub struct Threshold {
    pub value: f64,
    pub column: Arc<Column>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    pub column: usize,
    pub comparison: Comparison,
    /// Without its quotes.
    pub value: String,
}

const QUOTES: [char; 3] = ['"', '\'', '`'];
const SIGNS: [char; 4] = ['=', '!', '<', '>'];

/// What lies inside quotes, unless that is two quoted texts joined by an "and" or an "or".
fn unquote(text: &str) -> Option<&str> {
    QUOTES.into_iter().find_map(|quote| {
        let inner = text.strip_prefix(quote)?.strip_suffix(quote)?;
        let joins_two = [" &", " |", " and ", " or "].iter().any(|join| inner.contains(&format!("{quote}{join}")));
        (!joins_two).then_some(inner)
    })
}

/// In quotes that read back, unless it needs none.
fn quote(value: &str) -> String {
    let is_plain = !value.is_empty() && value.chars().all(|part| part.is_alphanumeric() || "._-:+".contains(part));
    let mut quoted = QUOTES.into_iter().map(|quote| format!("{quote}{value}{quote}"));
    quoted.find(|quoted| !is_plain && unquote(quoted).is_some()).unwrap_or_else(|| value.to_owned())
}

fn find_column(name: &str, schema: &Schema) -> Result<usize, ReadError> {
    match unquote(name).map(|inner| schema.find(inner)) {
        Some(Ok(column)) => Ok(column),
        _ => schema.find(name),
    }
}

impl Filter {
    pub fn parse(text: &str, schema: &Schema) -> Result<Self, Refusal> {
        let mut refusal = Refusal::from(Mistake::NotAComparison { text: text.to_owned() });
        // A name may hold a sign too, so each sign is tried until what stands before it is a column.
        for (attempt, (place, _)) in text.match_indices(SIGNS).enumerate() {
            let Some((comparison, value)) = Comparison::split_off(&text[place..]) else { continue };
            let column = match find_column(text[..place].trim(), schema) {
                Ok(column) => column,
                Err(error) => {
                    if attempt == 0 {
                        refusal = error.into();
                    }
                    continue;
                }
            };
            let value = match (unquote(value.trim()), value.trim()) {
                (Some(inner), _) => inner,
                (None, bare) if !bare.is_empty() && !bare.contains(['=', '<', '>']) => bare,
                (None, _) => return Err(Mistake::SeveralComparisons { text: text.to_owned() }.into()),
            };
            return Ok(Self { column, comparison, value: value.to_owned() });
        }
        Err(refusal)
    }

    /// As [`Filter::parse`] takes it.
    pub fn text(&self, schema: &Schema) -> String {
        let name = schema.name(self.column);
        let name = if name.contains(SIGNS) || name.contains(QUOTES) { format!("`{name}`") } else { name.to_owned() };
        format!("{name} {} {}", self.comparison.sign(), quote(&self.value))
    }

    /// `None` where it compares text.
    pub fn threshold(&self, table: &Table, missing: &MissingCodes) -> Result<Option<Threshold>, Refusal> {
        if table.schema().columns[self.column].kind == Kind::Text {
            return Ok(None);
        }
        let column = match table.column_without(self.column, missing) {
            Ok(column) => column,
            // A doubt that the user can settle must not turn the numbers into text.
            Err(error) if error.setting().is_some() => return Err(error.into()),
            Err(_) => return Ok(None),
        };
        let could_be_a_cell = is_missing(&self.value) || column.unreadable > 0 || missing.texts.contains(&self.value);
        match value::parse(&self.value, &column) {
            Ok(value) => Ok(Some(Threshold { value, column })),
            Err(_) if self.comparison.is_about_equality() && could_be_a_cell => Ok(None),
            Err(value) => Err(Mistake::CannotCompare { column: table.name(self.column).to_owned(), value }.into()),
        }
    }

    /// The rows that pass. As in R, a missing number passes no comparison.
    pub(super) fn passing(&self, table: &Table, missing: &MissingCodes) -> Result<Arc<Mask>, Refusal> {
        let accepts = self.comparison.accepts();
        let Some(Threshold { value: threshold, column }) = self.threshold(table, missing)? else {
            return Ok(table.compare_text(self.column, &self.value, accepts)?);
        };
        // With no branches, so that it runs on several rows at once.
        let passes = |value: f64| {
            let is_accepted = (accepts.less & (value < threshold))
                | (accepts.equal & (value == threshold))
                | (accepts.greater & (value > threshold));
            value.is_finite() & is_accepted
        };
        Ok(Arc::new(Mask::matching(&column.values, passes)))
    }

    /// `passing` is what [`Filter::passing`] gave. A table that is still being read may yet have the value.
    pub(super) fn unknown_value(
        &self,
        table: &Table,
        missing: &MissingCodes,
        passing: &Mask,
    ) -> Result<Option<UnknownValue>, Refusal> {
        if !self.comparison.is_about_equality() || !table.is_complete() {
            return Ok(None);
        }
        let threshold = self.threshold(table, missing)?;
        let gaps = threshold.as_ref().map_or(0, |Threshold { column, .. }| column.missing + column.unreadable);
        let comparable = table.rows() - gaps;
        let equal = if self.comparison == Comparison::Equal { passing.count() } else { comparable - passing.count() };
        if equal > 0 || threshold.as_ref().is_some_and(|threshold| threshold.column.has_code(threshold.value)) {
            return Ok(None);
        }
        let nearest = match threshold {
            Some(Threshold { value, column }) => {
                let records = table.records(nearest_row(&column, value).as_slice())?;
                records.first().map(|cells| cells[self.column].clone())
            }
            None => table.nearest_text(self.column, &self.value)?,
        };
        Ok(Some(UnknownValue { column: table.name(self.column).to_owned(), value: self.value.clone(), nearest }))
    }
}

fn nearest_row(column: &Column, wanted: f64) -> Option<usize> {
    let with_values = (0..column.values.len()).filter(|&row| column.value(row).is_some());
    with_values.min_by_key(|&row| sort_key((column.values.get(row) - wanted).abs()))
}

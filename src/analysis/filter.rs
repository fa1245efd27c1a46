//! One comparison of a column with a number, a date or text, such as `cyl > 4`.

use std::sync::Arc;

use super::{Refusal, value};
use crate::base::Mask;
use crate::data::{Accepts, Kind, Schema, Table, is_missing};
use crate::stats::sort_key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Less,
    Greater,
}

impl Comparison {
    /// The longer signs first, so that `<=` is not taken for `<`.
    pub const ALL: [Self; 6] = [Self::Equal, Self::Unequal, Self::AtMost, Self::AtLeast, Self::Less, Self::Greater];

    pub fn sign(self) -> &'static str {
        ["==", "!=", "<=", ">=", "<", ">"][self as usize]
    }

    fn accepts(self) -> Accepts {
        use Comparison::*;
        Accepts {
            less: matches!(self, Unequal | AtMost | Less),
            equal: matches!(self, Equal | AtMost | AtLeast),
            greater: matches!(self, Unequal | AtLeast | Greater),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    pub column: usize,
    pub comparison: Comparison,
    /// Without its quotes.
    pub value: String,
}

/// A filter asks whether cells equal a value that none of them holds, which is most likely a slip.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("no row has \"{value}\" in {column}{}", nearest.as_ref().map(|near| format!(" (the nearest value is \"{near}\")")).unwrap_or_default())]
pub struct UnknownValue {
    pub column: String,
    pub value: String,
    pub nearest: Option<String>,
}

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// What lies inside quotes, unless that is two quoted texts joined by an "and" or an "or".
fn unquote(text: &str) -> Option<&str> {
    let inside = |quote: char| {
        let inner = text.strip_prefix(quote)?.strip_suffix(quote)?;
        [" &", " |", " and ", " or "].iter().all(|join| !inner.contains(&format!("{quote}{join}"))).then_some(inner)
    };
    QUOTES.into_iter().find_map(inside)
}

impl Filter {
    pub fn parse(text: &str, schema: &Schema) -> Result<Self, Refusal> {
        let mut refusal =
            Refusal::Request(format!("\"{text}\" is not a comparison such as cyl > 4; use one of == != < <= > >="));
        // A name may hold a sign too, so each sign is tried until what stands before it is a column.
        for (tried, (place, _)) in text.match_indices(['=', '!', '<', '>']).enumerate() {
            let (name, rest) = (text[..place].trim(), &text[place..]);
            let signed = Comparison::ALL
                .into_iter()
                .find_map(|comparison| Some((comparison, rest.strip_prefix(comparison.sign())?)));
            let Some((comparison, value)) = signed.or(rest.strip_prefix('=').map(|value| (Comparison::Equal, value)))
            else {
                continue;
            };
            let column =
                match unquote(name).and_then(|inner| schema.find(inner).ok()).map_or_else(|| schema.find(name), Ok) {
                    Ok(column) => column,
                    Err(error) if tried == 0 => {
                        refusal = error.into();
                        continue;
                    }
                    Err(_) => continue,
                };
            let value = value.trim();
            let inner = unquote(value);
            if inner.is_none() && (value.is_empty() || value.contains(['=', '<', '>'])) {
                return Err(Refusal::Request(format!(
                    "\"{text}\" is not one comparison; give each a filter of its own, and put text in quotes"
                )));
            }
            return Ok(Self { column, comparison, value: inner.unwrap_or(value).to_owned() });
        }
        Err(refusal)
    }

    /// As [`Filter::parse`] takes it.
    pub fn text(&self, schema: &Schema) -> String {
        let (name, value) = (schema.name(self.column), &self.value);
        let plain =
            |text: &str| !text.is_empty() && text.chars().all(|part| part.is_alphanumeric() || "._-:+".contains(part));
        let name =
            if name.contains(['=', '!', '<', '>', '"', '\'', '`']) { format!("`{name}`") } else { name.to_owned() };
        let mut quoted = QUOTES.into_iter().filter(|_| !plain(value)).map(|quote| format!("{quote}{value}{quote}"));
        let value = quoted.find(|quoted| unquote(quoted).is_some()).unwrap_or_else(|| value.clone());
        format!("{name} {} {value}", self.comparison.sign())
    }

    /// The number that it compares with, or `None` where it compares text.
    pub fn threshold(&self, table: &Table) -> Result<Option<f64>, Refusal> {
        let by_equality = matches!(self.comparison, Comparison::Equal | Comparison::Unequal);
        let column = match table.schema().columns[self.column].kind {
            Kind::Text => return Ok(None),
            _ => table.column(self.column),
        };
        let column = match column {
            Err(error) if error.setting().is_some() => return Err(error.into()),
            Err(_) => return Ok(None),
            Ok(column) => column,
        };
        match value::parse(&self.value, &column) {
            Ok(threshold) => Ok(Some(threshold)),
            Err(_) if by_equality && (is_missing(&self.value) || column.unreadable > 0) => Ok(None),
            Err(reason) => Err(Refusal::Request(format!("cannot compare \"{}\": {reason}", table.name(self.column)))),
        }
    }

    /// `passing` is what [`Filter::passing`] gave. A table that is still being read may yet have the value.
    pub(super) fn unknown_value(&self, table: &Table, passing: &Mask) -> Result<Option<UnknownValue>, Refusal> {
        let threshold = self.threshold(table)?;
        let numbers = threshold.map(|_| table.column(self.column)).transpose()?;
        let comparable = table.rows() - numbers.as_ref().map_or(0, |column| column.missing + column.unreadable);
        let is_unknown = match self.comparison {
            Comparison::Equal => passing.count() == 0,
            Comparison::Unequal => passing.count() == comparable,
            _ => false,
        };
        if !is_unknown || !table.is_complete() {
            return Ok(None);
        }
        let nearest = match numbers.zip(threshold) {
            Some((column, threshold)) => {
                let distance = |row: usize| sort_key((column.values.get(row) - threshold).abs());
                let row = (0..table.rows())
                    .filter(|&row| column.values.get(row).is_finite())
                    .min_by_key(|&row| distance(row));
                table.records(row.as_slice())?.pop().and_then(|cells| cells.into_iter().nth(self.column))
            }
            None => table.nearest_text(self.column, &self.value)?,
        };
        Ok(Some(UnknownValue { column: table.name(self.column).to_owned(), value: self.value.clone(), nearest }))
    }

    /// The rows that pass. As in R, a missing number passes no comparison.
    pub(super) fn passing(&self, table: &Table) -> Result<Arc<Mask>, Refusal> {
        let accepts @ Accepts { less, equal, greater } = self.comparison.accepts();
        let Some(threshold) = self.threshold(table)? else {
            return Ok(table.compare_text(self.column, &self.value, accepts)?);
        };
        let passes = |value: f64| {
            value.is_finite()
                & (less & (value < threshold) | equal & (value == threshold) | greater & (value > threshold))
        };
        Ok(Arc::new(Mask::matching(&table.column(self.column)?.values, passes)))
    }
}

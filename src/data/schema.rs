//! The columns of a table, whatever it was read from, and how a user's name for one is looked up.

use std::ops::{Deref, Index};

use crate::data::cells::decimal::Decimal;
use crate::data::cells::text::{fold, single_spaced};
use crate::data::error::{ColumnHint, LayoutDoubt, ReadError};

use crate::data::expression::formula::Formula;

/// A text that is so like a name, by the share of its letters that are right, is taken for a slip.
const SLIP_LIKENESS: f64 = 0.75;
/// A name that is less like the one given, on a scale from 0 to 1, is not suggested.
const LEAST_LIKENESS: f64 = 0.6;
const MOST_NAMES_LISTED: usize = 12;

/// What a column mostly holds, judged from the first rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Number,
    Date,
    Text,
    /// The first rows are all missing.
    #[default]
    Unknown,
}

impl Kind {
    /// Whether a line can be fitted to it.
    pub(super) fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Date)
    }
}

/// What is known of a column before it is parsed.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    /// Never blank, and never the same as another's.
    pub name: String,
    /// Its cells in the other rows of the header, folded.
    pub(super) aliases: Vec<String>,
    pub kind: Kind,
    /// Its dates are written as numbers, such as 20240129, or with short years, such as Jan 23.
    pub compact_dates: bool,
    /// The decimal mark that its first cells show.
    pub(super) decimal: Option<Decimal>,
    /// It counts the rows.
    pub is_counter: bool,
    /// Its first cells repeat, so they do not tell one row from another.
    pub repeats: bool,
    /// From a row of units under the names.
    pub unit: Option<String>,
    /// One of its first cells.
    pub example: String,
    /// How it is made from other columns, if it is not the table's own.
    pub(super) formula: Option<Formula>,
}

impl Heading {
    pub fn is_numeric(&self) -> bool {
        self.kind.is_numeric()
    }
}

/// A table's own columns, as a slice. An index past them reaches those that formulas have made.
pub struct Headings {
    own: Vec<Heading>,
    /// It only grows, and a formula is added only once, so an index means the same to every thread and every spec.
    derived: boxcar::Vec<Heading>,
}

impl From<Vec<Heading>> for Headings {
    fn from(own: Vec<Heading>) -> Self {
        Self { own, derived: boxcar::Vec::new() }
    }
}

impl Deref for Headings {
    type Target = [Heading];

    fn deref(&self) -> &[Heading] {
        &self.own
    }
}

impl Index<usize> for Headings {
    type Output = Heading;

    fn index(&self, column: usize) -> &Heading {
        self.own.get(column).unwrap_or_else(|| &self.derived[column - self.own.len()])
    }
}

/// The columns of a table, in order. There is at least one.
pub struct Schema {
    pub columns: Headings,
    /// The names come from the data, and are not just "column 1" and so on.
    pub(super) is_named: bool,
    /// The decimal mark that the first cells of the columns show, if they agree.
    pub(super) decimal: Option<Decimal>,
    /// The lines of the file's own text above and below the table.
    pub remarks: Vec<String>,
}

impl Schema {
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn name(&self, column: usize) -> &str {
        &self.columns[column].name
    }

    pub fn formula(&self, column: usize) -> Option<&Formula> {
        self.columns[column].formula.as_ref()
    }

    /// The table's own columns that one is made from. For one of those, that is itself.
    pub fn inputs(&self, column: usize) -> Vec<usize> {
        self.formula(column).map_or_else(|| vec![column], Formula::columns)
    }

    /// The column of a formula, which is written so.
    pub(super) fn derived(&self, mut name: String, formula: Formula) -> usize {
        let derived = &self.columns.derived;
        let known =
            derived.iter().find_map(|(place, column)| (column.formula.as_ref() == Some(&formula)).then_some(place));
        // Its name must not be taken for that of one of the table's own.
        while self.find(&name).is_ok() {
            name = format!("({name})");
        }
        let heading = Heading { name, kind: Kind::Number, formula: Some(formula), ..Heading::default() };
        self.width() + known.unwrap_or_else(|| derived.push(heading))
    }

    pub(super) fn kinds(&self) -> Vec<Kind> {
        self.columns.iter().map(|column| column.kind).collect()
    }

    /// The column that has exactly this name.
    pub fn position_of(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// The column that a user means: by name, by name in any case or composition, by position from 1, or by a cell
    /// in another row of the header. They are tried in that order.
    pub fn find(&self, name: &str) -> Result<usize, ReadError> {
        let folded = fold(&single_spaced(name));
        self.only_column(|column| column.name == name)
            .or_else(|| self.only_column(|column| fold(&column.name) == folded))
            .or_else(|| self.column_numbered(name))
            .or_else(|| self.only_column(|column| !folded.is_empty() && column.aliases.contains(&folded)))
            .ok_or_else(|| ReadError::NoColumn { name: name.to_owned(), hint: self.hint(&folded), doubt: self.doubt() })
    }

    /// Whether two columns are numeric, or may yet prove to be.
    pub(super) fn has_pair(&self) -> bool {
        self.columns.iter().filter(|column| column.kind != Kind::Text).count() >= 2
    }

    /// Whether it has all these columns, and none of them is text.
    pub(super) fn suits(&self, asked: &[String]) -> bool {
        asked.iter().all(|name| self.find_or_derive(name).is_ok_and(|column| self.columns[column].kind != Kind::Text))
    }

    /// How many of these columns it does not have.
    pub(super) fn lacks(&self, asked: &[String]) -> usize {
        asked.iter().filter(|name| self.find_or_derive(name).is_err()).count()
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }

    /// The column that passes a test, unless several do.
    fn only_column(&self, test: impl Fn(&Heading) -> bool) -> Option<usize> {
        let mut passing = (0..self.width()).filter(|&column| test(&self.columns[column]));
        let first = passing.next()?;
        passing.next().is_none().then_some(first)
    }

    fn column_numbered(&self, position: &str) -> Option<usize> {
        let column = position.trim().parse::<usize>().ok()?.checked_sub(1)?;
        (column < self.width()).then_some(column)
    }

    pub(super) fn has_name_like(&self, text: &str) -> bool {
        self.columns.iter().any(|column| {
            strsim::normalized_damerau_levenshtein(&fold(&column.name), &fold(text)) >= SLIP_LIKENESS
                && column.name.contains(|sign: char| sign.is_ascii_punctuation() && sign != '_' && sign != '.')
        })
    }

    pub(super) fn nearest_name(&self, name: &str) -> Option<String> {
        let folded = fold(name);
        let mut nearest = None;
        let mut best = LEAST_LIKENESS;
        for column in self.columns.iter() {
            let likeness = likeness(&fold(&column.name), &folded);
            if likeness > best {
                best = likeness;
                nearest = Some(column);
            }
        }
        nearest.map(|column| column.name.clone())
    }

    fn hint(&self, name: &str) -> ColumnHint {
        if let Some(nearest) = self.nearest_name(name) {
            return ColumnHint::Nearest(nearest);
        }
        let first = self.columns.iter().take(MOST_NAMES_LISTED).map(|column| column.name.clone()).collect();
        ColumnHint::Names { first, width: self.width() }
    }

    fn doubt(&self) -> LayoutDoubt {
        if self.width() == 1 {
            LayoutDoubt::OnlyOneColumn
        } else if !self.is_named {
            LayoutDoubt::NoHeader
        } else {
            LayoutDoubt::None
        }
    }
}

/// From 0 to 1. One measure forgives a name that is cut short, and the other two letters that are swapped.
fn likeness(one: &str, other: &str) -> f64 {
    strsim::jaro_winkler(one, other).max(strsim::normalized_damerau_levenshtein(one, other))
}

//! The columns of a table, whatever it was read from, and how a user's name for one is looked up.

use crate::data::cells::decimal::Decimal;
use crate::data::cells::text::{fold, single_spaced};
use crate::data::error::{ColumnHint, LayoutDoubt, ReadError};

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
}

impl Heading {
    pub fn is_numeric(&self) -> bool {
        self.kind.is_numeric()
    }
}

/// The columns of a table, in order. There is at least one.
pub struct Schema {
    pub columns: Vec<Heading>,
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
        asked.iter().all(|name| self.find(name).is_ok_and(|column| self.columns[column].kind != Kind::Text))
    }

    /// How many of these columns it does not have.
    pub(super) fn lacks(&self, asked: &[String]) -> usize {
        asked.iter().filter(|name| self.find(name).is_err()).count()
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

    fn hint(&self, folded: &str) -> ColumnHint {
        let mut nearest = None;
        let mut best = LEAST_LIKENESS;
        for column in &self.columns {
            let likeness = likeness(&fold(&column.name), folded);
            if likeness > best {
                best = likeness;
                nearest = Some(column);
            }
        }
        if let Some(column) = nearest {
            return ColumnHint::Nearest(column.name.clone());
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

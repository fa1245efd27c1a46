//! Looks up what the user has typed where a column may be a formula, and completes its last name.

use crate::data::cells::text::fold;
use crate::data::error::ReadError;
use crate::data::expression::grammar::{ENDS_OF_NAMES, derive, name_in_formula};
use crate::data::schema::Schema;

impl Schema {
    /// A column or, where none has that name, the one that a formula makes.
    pub fn find_or_derive(&self, text: &str) -> Result<usize, ReadError> {
        self.find(text).or_else(|absent| {
            // A slip in a name that holds signs is no formula.
            let is_formula = text.contains(ENDS_OF_NAMES) && !self.has_name_like(text);
            derive(text, self).map_err(|fault| if is_formula { ReadError::Expression(fault) } else { absent })
        })
    }

    /// Where a column of another reading of the file is in this one.
    pub fn place_of(&self, column: usize, other: &Self) -> Option<usize> {
        match other.formula(column) {
            Some(_) => derive(other.name(column), self).ok(),
            None => self.position_of(other.name(column)),
        }
    }

    /// Some text with each of the names that its last word could be the start of.
    pub fn completions(&self, text: &str) -> impl Iterator<Item = String> {
        let word = text
            .rsplit(|letter: char| letter.is_whitespace() || ENDS_OF_NAMES.contains(&letter))
            .next()
            .unwrap_or_default();
        let before = &text[..text.len() - word.len()];
        let before = if before.matches('`').count() % 2 == 1 { before.trim_end_matches('`') } else { before };
        let start = fold(word);
        let names = self.columns.iter().filter(move |column| fold(&column.name).starts_with(&start));
        names.map(move |column| format!("{before}{}", name_in_formula(&column.name)))
    }
}

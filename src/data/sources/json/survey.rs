//! The fields that some records have. The last record of a file may bring a new one.

use foldhash::{HashMap, HashSet};

use crate::data::error::{JsonFault, ReadError};
use crate::data::find::record::Cell;
use crate::data::limits::{MAX_COLUMNS, MAX_LINE};
use crate::data::sources::json::value::Value;
use crate::data::sources::named::NamedColumn;

/// Enough of a value to tell a number or a date from text.
const EXAMPLE_CHARACTERS: usize = 80;

/// Fields in the order in which they were first seen, each with its first value other than null.
#[derive(Clone, Default)]
pub struct Survey {
    fields: Vec<NamedColumn>,
    numbers: HashMap<String, usize>,
    name_bytes: usize,
}

impl Survey {
    /// A field's place in the order. Past the limits no more are noted, and [`Self::check`] fails.
    pub fn number_of(&mut self, name: &str) -> usize {
        if let Some(&number) = self.numbers.get(name) {
            return number;
        }
        if self.check().is_ok() {
            self.numbers.insert(name.to_owned(), self.fields.len());
            self.fields.push(NamedColumn { name: name.to_owned(), example: None });
            self.name_bytes += name.len();
        }
        self.fields.len() - 1
    }

    pub fn check(&self) -> Result<(), ReadError> {
        let is_overfull = self.fields.len() > MAX_COLUMNS || self.name_bytes > MAX_LINE;
        if is_overfull { Err(JsonFault::TooManyFields.into()) } else { Ok(()) }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.name.as_str())
    }

    #[inline]
    pub fn note(&mut self, field: usize, value: Value) {
        let example = &mut self.fields[field].example;
        if example.is_none() && !value.is_null() {
            *example = Some(example_of(value));
        }
    }

    /// Adds what later records showed.
    pub fn append(&mut self, later: Self) -> Result<(), ReadError> {
        for NamedColumn { name, example } in later.fields {
            let number = self.number_of(&name);
            let known = &mut self.fields[number].example;
            *known = known.take().or(example);
        }
        self.check()
    }

    /// Whether it has a field, or a first value, that a survey of fewer records lacks.
    pub fn knows_more_than(&self, earlier: &Self) -> bool {
        self.fields.len() > earlier.fields.len() || self.examples() > earlier.examples()
    }

    fn examples(&self) -> usize {
        self.fields.iter().filter(|field| field.example.is_some()).count()
    }

    /// A null in place of a nested record makes no column of its own.
    pub fn columns(&self) -> Vec<NamedColumn> {
        let parents: HashSet<&str> = self.names().filter_map(|name| Some(name.rsplit_once('.')?.0)).collect();
        let is_column = |field: &&NamedColumn| field.example.is_some() || !parents.contains(field.name.as_str());
        self.fields.iter().filter(is_column).cloned().collect()
    }
}

#[cold]
fn example_of(value: Value) -> Cell {
    Cell::new(&value.text().chars().take(EXAMPLE_CHARACTERS).collect::<String>(), value.typed())
}

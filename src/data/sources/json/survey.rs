//! A pass over all the records for the names of their fields, since the last record may bring a new one.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::data::error::{JsonFault, ReadError};
use crate::data::find::record::Cell;
use crate::data::limits::{MAX_COLUMNS, MAX_LINE};
use crate::data::pipeline::in_order;
use crate::data::sources::json::records::{Block, Records};
use crate::data::sources::json::sniff::Shape;
use crate::data::sources::text::Text;

/// Enough of a value to tell a number or a date from text.
const EXAMPLE_CHARACTERS: usize = 80;

/// A field that some record has.
pub struct Field {
    pub name: String,
    /// Its first value other than null.
    pub example: Option<Cell>,
}

/// Fields in the order in which they were first seen.
#[derive(Default)]
struct FieldList {
    fields: Vec<Field>,
    positions: HashMap<String, usize>,
    name_bytes: usize,
    is_overfull: bool,
}

impl FieldList {
    fn note(&mut self, name: &str, example: impl FnOnce() -> Option<Cell>) {
        if self.is_overfull {
            return;
        }
        match self.positions.get(name).map(|&position| &mut self.fields[position]) {
            Some(field) if field.example.is_some() => {}
            Some(field) => field.example = example(),
            None => {
                self.positions.insert(name.to_owned(), self.fields.len());
                self.fields.push(Field { name: name.to_owned(), example: example() });
                self.name_bytes += name.len();
                self.is_overfull = self.fields.len() > MAX_COLUMNS || self.name_bytes > MAX_LINE;
            }
        }
    }

    fn check(&self) -> Result<(), ReadError> {
        if self.is_overfull { Err(JsonFault::TooManyFields.into()) } else { Ok(()) }
    }

    /// A null in place of a nested record makes no column of its own.
    fn into_columns(mut self) -> Vec<Field> {
        let names = self.positions.keys();
        let parents: HashSet<&str> = names.filter_map(|name| Some(name.rsplit_once('.')?.0)).collect();
        self.fields.retain(|field| field.example.is_some() || !parents.contains(field.name.as_str()));
        self.fields
    }
}

/// What all the records hold.
pub struct Survey {
    pub fields: Vec<Field>,
    /// None is without rows.
    pub blocks: Vec<Block>,
}

impl Survey {
    pub fn of(text: &Text, shape: Shape, ranges: &[Range<u64>]) -> Result<Self, ReadError> {
        let mut all = FieldList::default();
        let mut blocks = Vec::new();
        let work =
            |number: usize, path: &mut String| survey_block(&Records::read(text, shape, ranges[number].clone())?, path);
        in_order(ranges.len(), work, |_, outcome, _| {
            let (list, block) = outcome?;
            for Field { name, example } in list.fields {
                all.note(&name, || example);
            }
            blocks.extend((block.rows > 0).then_some(block));
            all.check()
        })?;
        Ok(Self { fields: all.into_columns(), blocks })
    }
}

fn survey_block(records: &Records, path: &mut String) -> Result<(FieldList, Block), ReadError> {
    let mut list = FieldList::default();
    let mut rows = 0;
    for span in records.spans() {
        records.fields(span, path, &mut |name, value| {
            let start = || value.text().chars().take(EXAMPLE_CHARACTERS).collect::<String>();
            list.note(name, || (!value.is_null()).then(|| Cell::new(&start(), value.typed())));
        })?;
        list.check()?;
        rows += 1;
    }
    Ok((list, records.whole(rows)))
}

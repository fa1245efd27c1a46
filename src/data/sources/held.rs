//! The reader of a draft, whose rows are all one block.

use std::sync::Arc;

use crate::data::cells::parser::{Parser, parse_all};
use crate::data::draft::Draft;
use crate::data::error::ReadError;
use crate::data::provenance::{Form, Provenance};
use crate::data::schema::Schema;
use crate::data::sources::named::{NamedColumn, schema_of};
use crate::data::sources::reader::{NewBlock, Reader, TakeBlock};
use crate::data::split::grid::{Grid, Scratch};

/// About what a cell takes in a file.
const BYTES_FOR_A_CELL: usize = 8;

pub struct Held {
    draft: Arc<Draft>,
    schema: Schema,
    form: Form,
}

fn grid<'a>(draft: &Draft, scratch: &'a mut Scratch) -> Grid<'a> {
    scratch.builder.start();
    for row in 0..draft.height() {
        (0..draft.width()).for_each(|column| scratch.builder.push_text(draft.cell(row, column).as_bytes()));
    }
    scratch.builder.grid(draft.width())
}

impl Held {
    pub fn new(draft: Arc<Draft>, form: Form) -> Self {
        let columns: Vec<NamedColumn> =
            (0..draft.width()).map(|column| NamedColumn { name: draft.name(column), example: None }).collect();
        let is_named = draft.names.iter().any(|name| !name.is_empty());
        let schema = Schema { is_named, ..schema_of(&columns, &grid(&draft, &mut Scratch::default())) };
        Self { draft, schema, form }
    }
}

impl Reader for Held {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn read_all(&self, parsers: &[Parser], take: &mut TakeBlock) -> Result<(), ReadError> {
        let columns = parse_all(parsers, &grid(&self.draft, &mut Scratch::default()));
        take(NewBlock { rows: self.draft.height(), columns, codes: None, bytes_read: self.size_in_bytes() })
    }

    fn read_block<'a>(&self, _: usize, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        self.first_rows(scratch)
    }

    fn first_rows<'a>(&self, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        Ok(grid(&self.draft, scratch))
    }

    fn size_in_bytes(&self) -> u64 {
        (BYTES_FOR_A_CELL * self.draft.height() * self.draft.width()) as u64
    }

    fn provenance(&self) -> Provenance {
        Provenance::of_named_columns(self.form.clone())
    }
}

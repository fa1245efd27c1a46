//! The reader of JSON records. Each block is a stretch of the text, which is parsed again whenever it is needed.

use foldhash::HashMap;

use crate::data::cells::parser::{Parser, parse_all};
use crate::data::error::{JsonFault, ReadError};
use crate::data::find::describe::describe;
use crate::data::find::names::headings;
use crate::data::find::record::{Cell, Record};
use crate::data::find::sample::MOST_SAMPLE_LINES;
use crate::data::pipeline::in_order;
use crate::data::provenance::{Form, Provenance, SkippedLines};
use crate::data::schema::{Kind, Schema};
use crate::data::sources::json::document::find_array;
use crate::data::sources::json::fields::Value;
use crate::data::sources::json::records::{Block, blocks_of_lines};
use crate::data::sources::json::sniff::{BYTE_ORDER_MARK, Shape};
use crate::data::sources::json::survey::{Field, Survey};
use crate::data::sources::reader::{NewBlock, Reader, TakeBlock};
use crate::data::sources::text::Text;
use crate::data::split::grid::{Grid, Scratch};

/// A missing field takes no room in the text but is a cell in a grid, so the size of a block does not bound its grid.
const MOST_CELLS_IN_BLOCK: usize = 1 << 18;

/// JSON text whose records and fields have been found.
pub struct Json {
    text: Text,
    shape: Shape,
    /// What the array of records stands under.
    key: Option<String>,
    /// There is at least one.
    blocks: Vec<Block>,
    /// By the field's name as it is written.
    columns: HashMap<String, usize>,
    schema: Schema,
}

impl Json {
    pub fn open(text: Text, shape: Shape) -> Result<Self, ReadError> {
        let mark = BYTE_ORDER_MARK.len() as u64;
        let start = if text.read(0..mark)? == BYTE_ORDER_MARK { mark } else { 0 };
        let array = if shape == Shape::Document { find_array(&text, start)? } else { None };
        let (shape, key, ranges) = match array {
            Some(array) => (Shape::Document, array.key, array.blocks),
            None => (Shape::Lines, None, blocks_of_lines(&text, start)?),
        };
        let Survey { fields, blocks } = Survey::of(&text, shape, &ranges)?;
        if fields.is_empty() {
            return Err(JsonFault::NoRecords.into());
        }
        let blocks = with_few_cells(blocks, fields.len(), &text, shape)?;
        let columns = fields.iter().enumerate().map(|(column, field)| (field.name.clone(), column)).collect();
        let names = record(fields.iter().map(|field| Cell::from_text(&field.name)).collect());
        let schema =
            Schema { columns: headings(&[names], fields.len()), is_named: true, decimal: None, remarks: Vec::new() };
        let mut json = Self { text, shape, key, blocks, columns, schema };
        json.describe_columns(fields)?;
        Ok(json)
    }

    /// By the first rows, or else by the first value that a field has.
    fn describe_columns(&mut self, fields: Vec<Field>) -> Result<(), ReadError> {
        let mut scratch = Scratch::default();
        let grid = self.first_rows(&mut scratch)?;
        let cells =
            |row| (0..fields.len()).map(move |column| Cell::new(&grid.text(row, column), grid.typed(row, column)));
        let rows: Vec<Record> =
            (0..grid.rows().min(MOST_SAMPLE_LINES)).map(|row| record(cells(row).collect())).collect();
        describe(&mut self.schema.columns, &rows.iter().collect::<Vec<_>>());
        for (column, field) in self.schema.columns.iter_mut().zip(fields) {
            if let (Kind::Unknown, Some(example)) = (column.kind, field.example) {
                describe(std::slice::from_mut(column), &[&record(vec![example])]);
                // One 0 or 1 is no count.
                column.is_counter = false;
            }
        }
        Ok(())
    }
}

fn record(cells: Vec<Cell>) -> Record {
    Record { span: 0..0, cells, after_gap: false, is_comment: false }
}

fn with_few_cells(blocks: Vec<Block>, width: usize, text: &Text, shape: Shape) -> Result<Vec<Block>, ReadError> {
    let most_rows = MOST_CELLS_IN_BLOCK.div_ceil(width);
    let mut small = Vec::new();
    for block in blocks {
        if block.rows > most_rows {
            small.extend(block.read(text, shape)?.parts(most_rows));
        } else {
            small.push(block);
        }
    }
    Ok(small)
}

impl Reader for Json {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn read_all(&self, parsers: &[Parser], take: &mut TakeBlock) -> Result<(), ReadError> {
        let parse = |block: usize, scratch: &mut Scratch| -> Result<NewBlock, ReadError> {
            let grid = self.read_block(block, scratch)?;
            Ok(NewBlock {
                rows: grid.rows(),
                columns: parse_all(parsers, &grid),
                bytes_read: self.blocks[block].bytes.end,
            })
        };
        in_order(self.blocks.len(), parse, |_, block, _| take(block?))
    }

    fn read_block<'a>(&self, block: usize, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        let records = self.blocks[block].read(&self.text, self.shape)?;
        let mut row = vec![Value::NULL; self.columns.len()];
        let mut path = String::new();
        scratch.builder.start();
        for span in records.spans() {
            row.fill(Value::NULL);
            records.fields(span, &mut path, &mut |name, value| {
                if let Some(&column) = self.columns.get(name) {
                    row[column] = value;
                }
            })?;
            for value in &row {
                scratch.builder.push_typed(&value.text(), value.typed());
            }
        }
        Ok(scratch.builder.grid(row.len()))
    }

    fn first_rows<'a>(&self, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        self.read_block(0, scratch)
    }

    fn size_in_bytes(&self) -> u64 {
        self.blocks.last().map_or(0, |block| block.bytes.end)
    }

    fn provenance(&self) -> Provenance {
        Provenance {
            packing: None,
            encoding: self.text.encoding,
            form: match self.shape {
                Shape::Lines => Form::JsonLines,
                Shape::Document => Form::JsonArray { key: self.key.clone() },
            },
            header_lines: None,
            has_row_names: false,
            skipped: SkippedLines { above: 0, among: 0, below: 0 },
        }
    }
}

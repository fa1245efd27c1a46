//! The reader of JSON records. Each block is a stretch of the text, which is parsed again whenever it is needed.
//!
//! The columns are at first those of the first stretch. A reading notes all the fields, and if there are more, another
//! reader takes over.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use crate::data::cells::parser::{CellFormat, ParsedCells, Parser};
use crate::data::error::{JsonFault, ReadError};
use crate::data::pipeline::{in_order, lock};
use crate::data::provenance::{Form, Provenance};
use crate::data::schema::Schema;
use crate::data::sources::json::document::{Array, find_array};
use crate::data::sources::json::records::{BLOCK_BYTES, Block, Records, Rows, Wanted, stretch_of_lines};
use crate::data::sources::json::sniff::{BYTE_ORDER_MARK, Shape};
use crate::data::sources::json::survey::Survey;
use crate::data::sources::json::value::Value;
use crate::data::sources::named::schema_of;
use crate::data::sources::reader::{ColumnCells, NewBlock, Reader, TakeBlock, TakeColumns};
use crate::data::sources::text::Text;
use crate::data::split::grid::{Grid, GridBuilder, Scratch};

/// A missing field takes no room in the text but is a cell in a grid, so the size of a block does not bound its grid.
const MOST_CELLS_IN_BLOCK: usize = 1 << 18;

/// JSON text whose records have been found.
struct Body {
    text: Text,
    /// After any byte-order mark.
    start: u64,
    /// `None` where each line is a record.
    array: Option<Array>,
}

pub struct Json {
    body: Arc<Body>,
    /// What the schema was made from.
    survey: Survey,
    /// Of all the records, once they have been read.
    whole_survey: OnceLock<Survey>,
    /// The name of each column's field, as it is written.
    fields: Vec<String>,
    /// Those that have been handed in.
    blocks: Mutex<Vec<Block>>,
    /// Held while added records are taken in.
    reading_on: Mutex<()>,
    schema: Schema,
}

/// One stretch after its first reading.
struct Stretch {
    blocks: Vec<Block>,
    /// One for each block.
    parsed: Vec<NewBlock>,
    survey: Survey,
}

impl Body {
    fn stretches(&self) -> usize {
        let of_lines = (self.text.len() - self.start).div_ceil(BLOCK_BYTES) as usize;
        self.array.as_ref().map_or(of_lines, |array| array.blocks.len())
    }

    fn stretch(&self, number: usize) -> Result<Range<u64>, ReadError> {
        match &self.array {
            Some(array) => Ok(array.blocks[number].clone()),
            None => stretch_of_lines(&self.text, self.start, number),
        }
    }

    fn records<'a>(
        &'a self,
        range: Range<u64>,
        wanted: &'a Wanted,
        buffer: &'a mut Vec<u8>,
    ) -> Result<Records<'a>, ReadError> {
        let shape = if self.array.is_some() { Shape::Document } else { Shape::Lines };
        Records::read(&self.text, shape, range, wanted, buffer)
    }

    fn first_rows<'a>(&self, fields: &[String], scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        let wanted = wanted(fields);
        let mut buffer = Vec::new();
        let mut records = self.records(self.stretch(0)?, &wanted, &mut buffer)?;
        let rows = records.next_rows(block_rows(fields))?.ok_or(JsonFault::NoRecords)?;
        Ok(grid_of(rows.values.iter(), fields.len(), &mut scratch.builder))
    }
}

impl Json {
    pub fn open(text: Text, shape: Shape) -> Result<Self, ReadError> {
        let mark = BYTE_ORDER_MARK.len() as u64;
        let start = if text.read(0..mark)? == BYTE_ORDER_MARK { mark } else { 0 };
        let array = if shape == Shape::Document { find_array(&text, start)? } else { None };
        let body = Arc::new(Body { text, start, array });
        let mut survey = Survey::default();
        let wanted = Wanted::default();
        let mut buffer = Vec::new();
        for number in 0..body.stretches() {
            let mut records = body.records(body.stretch(number)?, &wanted, &mut buffer)?;
            records.next_rows(usize::MAX)?;
            survey.append(records.survey)?;
            if survey.names().next().is_some() {
                return Self::new(body.clone(), survey);
            }
        }
        Err(JsonFault::NoRecords.into())
    }

    fn new(body: Arc<Body>, survey: Survey) -> Result<Self, ReadError> {
        let columns = survey.columns();
        let fields: Vec<String> = columns.iter().map(|column| column.name.clone()).collect();
        let schema = schema_of(&columns, &body.first_rows(&fields, &mut Scratch::default())?);
        Ok(Self {
            body,
            survey,
            whole_survey: OnceLock::new(),
            fields,
            blocks: Mutex::default(),
            reading_on: Mutex::default(),
            schema,
        })
    }

    fn wanted_by(&self, parsers: &[Parser]) -> Wanted<'_> {
        wanted(parsers.iter().map(|parser| &self.fields[parser.column]))
    }

    fn read_stretch(&self, range: Range<u64>, parsers: &[Parser], buffer: &mut Vec<u8>) -> Result<Stretch, ReadError> {
        let wanted = self.wanted_by(parsers);
        let mut records = self.body.records(range, &wanted, buffer)?;
        let mut blocks = Vec::new();
        let mut parsed = Vec::new();
        while let Some(rows) = records.next_rows(block_rows(&self.fields))? {
            parsed.push(NewBlock {
                rows: rows.block.rows,
                columns: parse(parsers, &rows),
                codes: None,
                bytes_read: rows.block.bytes.end,
            });
            blocks.push(rows.block);
        }
        Ok(Stretch { blocks, parsed, survey: records.survey })
    }

    /// Makes something of the rows of a block. They are as they first were, or this fails.
    fn with_rows<T>(&self, block: usize, wanted: &Wanted, make: impl FnOnce(Rows) -> T) -> Result<T, ReadError> {
        let block = lock(&self.blocks)[block].clone();
        let mut buffer = Vec::new();
        let mut records = self.body.records(block.bytes.clone(), wanted, &mut buffer)?;
        match records.next_rows(block_rows(&self.fields)) {
            Ok(Some(rows)) if rows.block == block => Ok(make(rows)),
            _ => Err(ReadError::Changed),
        }
    }

    fn grid<'a>(&self, block: usize, fields: &[String], scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        let builder = &mut scratch.builder;
        self.with_rows(block, &wanted(fields), move |rows| grid_of(rows.values.iter(), fields.len(), builder))
    }
}

fn block_rows(fields: &[String]) -> usize {
    MOST_CELLS_IN_BLOCK.div_ceil(fields.len())
}

fn wanted<'a>(fields: impl IntoIterator<Item = &'a String>) -> Wanted<'a> {
    fields.into_iter().map(String::as_str).zip(0..).collect()
}

fn grid_of<'a, 'v>(
    values: impl Iterator<Item = &'v Value<'v>>,
    width: usize,
    builder: &'a mut GridBuilder,
) -> Grid<'a> {
    builder.start();
    for value in values {
        builder.push_typed(&value.text(), value.typed());
    }
    builder.grid(width)
}

/// The rows hold one value for each parser.
fn parse(parsers: &[Parser], rows: &Rows) -> Vec<ParsedCells> {
    let column = |place: usize| rows.values[place..].iter().step_by(parsers.len());
    parsers.iter().enumerate().map(|(place, parser)| parse_column(parser, column(place))).collect()
}

fn parse_column<'v>(parser: &Parser, values: impl ExactSizeIterator<Item = &'v Value<'v>> + Clone) -> ParsedCells {
    if matches!(parser.format, CellFormat::Number(_)) {
        let mut numbers = Vec::with_capacity(values.len());
        numbers.extend(values.clone().map_while(|value| value.number()));
        if numbers.len() == values.len() {
            return ParsedCells::of_values(numbers);
        }
    }
    ColumnCells { grid: grid_of(values, 1, &mut GridBuilder::default()), column: 0 }.parse(parser)
}

impl Reader for Json {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn read_all(&self, parsers: &[Parser], take: &mut TakeBlock) -> Result<(), ReadError> {
        lock(&self.blocks).clear();
        let mut survey = Survey::default();
        let read = |number: usize, buffer: &mut Vec<u8>| self.read_stretch(self.body.stretch(number)?, parsers, buffer);
        in_order(self.body.stretches(), read, |_, stretch, _| {
            let stretch = stretch?;
            survey.append(stretch.survey)?;
            lock(&self.blocks).extend(stretch.blocks);
            stretch.parsed.into_iter().try_for_each(&mut *take)
        })?;
        self.whole_survey.get_or_init(|| survey);
        Ok(())
    }

    fn read_again(&self, blocks: &[usize], parsers: &[Parser], take: &mut TakeColumns) -> Result<(), ReadError> {
        let wanted = self.wanted_by(parsers);
        let read = |place: usize, _: &mut ()| self.with_rows(blocks[place], &wanted, |rows| parse(parsers, &rows));
        in_order(blocks.len(), read, |_, columns, _| columns.map(&mut *take))
    }

    fn read_block<'a>(&self, block: usize, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        self.grid(block, &self.fields, scratch)
    }

    fn read_column<'a>(
        &self,
        block: usize,
        column: usize,
        scratch: &'a mut Scratch,
    ) -> Result<ColumnCells<'a>, ReadError> {
        Ok(ColumnCells { grid: self.grid(block, &self.fields[column..=column], scratch)?, column: 0 })
    }

    fn first_rows<'a>(&self, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        self.body.first_rows(&self.fields, scratch)
    }

    fn with_late_columns(&self) -> Result<Option<Box<dyn Reader>>, ReadError> {
        if self.whole_survey.get().is_none() {
            self.read_all(&[], &mut |_| Ok(()))?;
        }
        match self.whole_survey.get().filter(|whole| whole.knows_more_than(&self.survey)) {
            Some(whole) => Ok(Some(Box::new(Self::new(self.body.clone(), whole.clone())?))),
            None => Ok(None),
        }
    }

    fn can_read_on(&self) -> bool {
        self.body.text.is_live() && self.body.array.is_none()
    }

    /// The columns stay those of the first reading.
    fn read_on(&self, first_block: usize) -> Result<Vec<usize>, ReadError> {
        let _alone = lock(&self.reading_on);
        let last_block = lock(&self.blocks).len().checked_sub(1).ok_or(ReadError::NoRows)?;
        let start = self.with_rows(last_block, &Wanted::default(), |rows| rows.block.bytes.end)?;
        let stretches = (self.body.text.take_in_whole_lines()? - start).div_ceil(BLOCK_BYTES) as usize;
        let read = |number: usize, buffer: &mut Vec<u8>| {
            self.read_stretch(stretch_of_lines(&self.body.text, start, number)?, &[], buffer)
        };
        in_order(stretches, read, |_, stretch, _| stretch.map(|stretch| lock(&self.blocks).extend(stretch.blocks)))?;
        Ok(lock(&self.blocks)[first_block..].iter().map(|block| block.rows).collect())
    }

    fn size_in_bytes(&self) -> u64 {
        self.body.array.as_ref().and_then(|array| array.blocks.last()).map_or(self.body.text.len(), |last| last.end)
    }

    fn provenance(&self) -> Provenance {
        let form = self.body.array.as_ref().map_or(Form::JsonLines, |array| Form::JsonArray { key: array.key.clone() });
        Provenance { encoding: self.body.text.encoding, ..Provenance::of_named_columns(form) }
    }
}

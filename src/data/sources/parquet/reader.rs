//! The reader of a Parquet file. Numbers and dates go straight to their columns, and text is made only to be shown.

use crate::data::cells::parser::{CellFormat, ParsedCells, Parser};
use crate::data::cells::typed::Typed;
use crate::data::error::{ParquetFault, ReadError};
use crate::data::limits::{MAX_COLUMNS, MAX_PARQUET_PAGE};
use crate::data::pipeline::in_order;
use crate::data::provenance::{Form, Provenance};
use crate::data::schema::Schema;
use crate::data::sources::input::Contents;
use crate::data::sources::named::{NamedColumn, schema_of};
use crate::data::sources::parquet::blocks::{Run, Stretch, block_at, stretches_of};
use crate::data::sources::parquet::cursor::{Cursor, Values};
use crate::data::sources::parquet::fields::{Field, Leaf, fields_of};
use crate::data::sources::parquet::file::File;
use crate::data::sources::parquet::meaning::Shown;
use crate::data::sources::reader::{ColumnCells, NewBlock, Reader, TakeBlock, TakeColumns};
use crate::data::sources::store::Watcher;
use crate::data::split::grid::{Grid, Scratch};

/// What each cell of a list or a map shows.
const LIST: &str = "(list)";
/// About what a cell takes once it is unpacked.
const CELL_BYTES: u64 = 8;

/// A Parquet file whose footer has been read.
pub struct Parquet {
    rows: Rows,
    schema: Schema,
}

struct Rows {
    file: File,
    fields: Vec<Field>,
    stretches: Vec<Stretch>,
}

impl Parquet {
    pub fn open(contents: Contents, watch: &mut Watcher) -> Result<Self, ReadError> {
        let file = File::open(contents, watch)?;
        let fields = fields_of(file.footer.file_metadata().schema_descr());
        match fields.len() {
            0 => return Err(ReadError::Empty),
            width if width > MAX_COLUMNS => return Err(ReadError::TooManyColumns(width)),
            _ => {}
        }
        let rows = Rows { stretches: stretches_of(&file.footer, fields.len())?, file, fields };
        let named: Vec<NamedColumn> = rows.fields.iter().map(Field::named).collect();
        let schema = schema_of(&named, &rows.grid(&rows.fields, 0, &mut Scratch::default())?);
        Ok(Self { rows, schema })
    }
}

impl Rows {
    /// Decodes some runs that follow each other, and makes something of the values of each.
    fn decode<T>(
        &self,
        leaf: &Leaf,
        runs: &[Run],
        mut convert: impl FnMut(&Cursor, Values) -> Result<T, ReadError>,
    ) -> Result<Vec<T>, ReadError> {
        self.file.check_unchanged()?;
        let Some(first) = runs.first() else { return Ok(Vec::new()) };
        let mut cursor = match leaf.cursors.take(first.group, first.rows.start) {
            Some(cursor) => cursor,
            None => Cursor::new(&self.file, first.group, leaf.position)?,
        };
        let mut converted = Vec::with_capacity(runs.len());
        for run in runs {
            let values = cursor.read(run.rows.clone())?;
            converted.push(convert(&cursor, values)?);
        }
        leaf.cursors.keep(cursor);
        Ok(converted)
    }

    fn cells(&self, field: &Field, block: usize, room: &mut u64) -> Result<Vec<Shown>, ReadError> {
        let run = block_at(&self.stretches, block);
        let Some(leaf) = &field.leaf else { return Ok(vec![Shown { text: LIST.into(), typed: None }; run.rows.len()]) };
        if let (0, Some(cells)) = (block, leaf.first_cells.get()) {
            return Ok(cells.clone());
        }
        let mut decoded = self.decode(leaf, &[run], |cursor, values| {
            // A dictionary can repeat one long text in every row at no cost to the file.
            *room = room.checked_sub(values.text_bytes()).ok_or(ParquetFault::TooMuchText)?;
            Ok(cursor.with_nulls(leaf.meaning.cells(&values), Shown::default()))
        })?;
        let cells = decoded.pop().unwrap_or_default();
        Ok(if block == 0 { leaf.first_cells.get_or_init(|| cells).clone() } else { cells })
    }

    fn grid<'a>(&self, fields: &[Field], block: usize, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        let run = block_at(&self.stretches, block);
        let mut room = MAX_PARQUET_PAGE;
        let columns: Vec<Vec<Shown>> =
            fields.iter().map(|field| self.cells(field, block, &mut room)).collect::<Result<_, _>>()?;
        scratch.builder.start();
        for row in 0..run.rows.len() {
            for cells in &columns {
                scratch.builder.push_typed(&cells[row].text, cells[row].typed);
            }
        }
        Ok(scratch.builder.grid(fields.len()))
    }

    fn column<'a>(&self, block: usize, column: usize, scratch: &'a mut Scratch) -> Result<ColumnCells<'a>, ReadError> {
        Ok(ColumnCells { grid: self.grid(&self.fields[column..=column], block, scratch)?, column: 0 })
    }

    /// One column of each block of a stretch.
    fn parse(&self, parser: &Parser, stretch: &Stretch, scratch: &mut Scratch) -> Result<Vec<ParsedCells>, ReadError> {
        let runs: Vec<Run> = stretch.blocks().collect();
        match &self.fields[parser.column].leaf {
            Some(leaf) if stretch.first_block > 0 && is_stored_as(leaf, parser.format) => {
                self.decode(leaf, &runs, |cursor, values| {
                    Ok(ParsedCells::of_values(cursor.with_nulls(leaf.meaning.numbers(values), f64::NAN)))
                })
            }
            _ => (stretch.first_block..stretch.first_block + runs.len())
                .map(|block| Ok(self.column(block, parser.column, scratch)?.parse(parser)))
                .collect(),
        }
    }

    fn parse_stretch(
        &self,
        parsers: &[Parser],
        stretch: &Stretch,
        scratch: &mut Scratch,
    ) -> Result<Vec<NewBlock>, ReadError> {
        let new_block = |run: Run| {
            let rows_read = stretch.rows_before + run.rows.end - stretch.run.rows.start;
            NewBlock { rows: run.rows.len(), columns: Vec::new(), codes: None, bytes_read: self.size_of(rows_read) }
        };
        let mut blocks: Vec<NewBlock> = stretch.blocks().map(new_block).collect();
        for parser in parsers {
            for (block, cells) in blocks.iter_mut().zip(self.parse(parser, stretch, scratch)?) {
                block.columns.push(cells);
            }
        }
        Ok(blocks)
    }

    /// Hands in the file's first blocks, so many at most.
    fn read(&self, blocks: usize, parsers: &[Parser], take: &mut TakeBlock) -> Result<(), ReadError> {
        let stretches = &self.stretches[..self.stretches.partition_point(|stretch| stretch.first_block < blocks)];
        let parse = |place: usize, scratch: &mut Scratch| self.parse_stretch(parsers, &stretches[place], scratch);
        in_order(stretches.len(), parse, |place, parsed, _| {
            parsed?.into_iter().take(blocks - stretches[place].first_block).try_for_each(&mut *take)
        })
    }

    fn size_of(&self, rows: usize) -> u64 {
        rows as u64 * self.fields.len() as u64 * CELL_BYTES
    }
}

/// Whether a column's values need not be read from their text, as the date 20240129 must.
fn is_stored_as(leaf: &Leaf, format: CellFormat) -> bool {
    matches!(
        (leaf.meaning.typed(0.0), format),
        (Some(Typed::Number(_)), CellFormat::Number(_)) | (Some(Typed::Date(_)), CellFormat::Date(_))
    )
}

impl Reader for Parquet {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn read_all(&self, parsers: &[Parser], take: &mut TakeBlock) -> Result<(), ReadError> {
        self.rows.read(usize::MAX, parsers, take)
    }

    /// No block is empty, so those asked for are the first ones.
    fn read_again(&self, blocks: &[usize], parsers: &[Parser], take: &mut TakeColumns) -> Result<(), ReadError> {
        self.rows.read(blocks.len(), parsers, &mut |block| {
            take(block.columns);
            Ok(())
        })
    }

    fn read_block<'a>(&self, block: usize, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        self.rows.grid(&self.rows.fields, block, scratch)
    }

    fn read_column<'a>(
        &self,
        block: usize,
        column: usize,
        scratch: &'a mut Scratch,
    ) -> Result<ColumnCells<'a>, ReadError> {
        self.rows.column(block, column, scratch)
    }

    fn first_rows<'a>(&self, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        self.read_block(0, scratch)
    }

    fn size_in_bytes(&self) -> u64 {
        self.rows.size_of(self.rows.file.footer.file_metadata().num_rows() as usize)
    }

    fn provenance(&self) -> Provenance {
        Provenance::of_named_columns(Form::Parquet)
    }
}

//! A document whose rows have been counted and indexed. Columns are parsed when asked for, and text is read again.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use super::chunk::{Chunk, Scratch};
use super::column::{Draft, Finding, Parser, Piece};
use super::number::Marks;
use super::pipeline::{in_order, lock};
use super::provenance::SkippedLines;
use super::text::Memo;
use super::{Column, Decimal, Grid, Kind, MAX_ROWS, Progress, ReadError, Separator, Source, totals};
use super::{Form, Origin, Provenance, Schema};

pub type Parsed = Result<Arc<Column>, ReadError>;

/// How many values [`Table::each_column`] holds at once, unless one column has more.
const BATCH_VALUES: usize = 32 << 20;

/// The sparse index: where each chunk lies, and its first row.
#[derive(Clone, Default)]
pub struct Index {
    chunks: Vec<(usize, Chunk)>,
    pub rows: usize,
    /// Lines among the rows that are neither rows nor empty.
    pub skipped: usize,
    /// Some quotes were not in strict form, or some row had more or fewer fields than usual.
    pub irregular: bool,
}

impl Index {
    fn add(&mut self, chunk: Chunk) -> Result<(), ReadError> {
        let first_row = self.rows;
        self.rows += chunk.rows;
        self.skipped += chunk.skipped;
        self.irregular |= chunk.irregular;
        self.chunks.extend((chunk.rows > 0).then_some((first_row, chunk)));
        if self.rows > MAX_ROWS { Err(ReadError::TooManyRows) } else { Ok(()) }
    }
}

pub struct Table {
    pub(super) document: Arc<Source>,
    pub(super) index: Index,
    /// False while the file is still being read, when this holds only its first rows.
    whole: bool,
    /// Rows, from 0, that sum up the others.
    pub totals: Vec<usize>,
    /// The columns last asked for. Older ones are dropped, so that memory follows what is in use.
    kept: Mutex<Vec<(usize, Parsed)>>,
    pub(super) memo: Mutex<Memo>,
}

/// A table part of the way through its first reading.
pub struct Loading<'a> {
    pub progress: Progress,
    document: &'a Arc<Source>,
    index: &'a Index,
    drafts: &'a [Draft],
}

impl Loading<'_> {
    /// The rows so far, with their numbers in the format that the first rows suggest.
    pub fn snapshot(&self) -> Table {
        let settled = self.drafts.iter().filter(|draft| matches!(draft.judge(self.document), Finding::Right));
        let kept = settled.map(|draft| (draft.parser.column, draft.snapshot(self.document).map(Arc::new)));
        Table::new(self.document, self.index.clone(), kept.collect())
    }
}

fn parse_all(parsers: &[Parser], grid: &Grid) -> Vec<Piece> {
    parsers.iter().map(|parser| parser.parse(grid)).collect()
}

fn add_all(drafts: &mut [Draft], pieces: Vec<Piece>) {
    drafts.iter_mut().zip(pieces).for_each(|(draft, piece)| draft.add(piece));
}

impl Table {
    fn new(document: &Arc<Source>, index: Index, kept: Vec<(usize, Parsed)>) -> Self {
        Self {
            document: document.clone(),
            index,
            whole: false,
            totals: Vec::new(),
            kept: Mutex::new(kept),
            memo: Mutex::default(),
        }
    }

    /// Reads the whole document once, parsing the wanted columns on the way.
    pub fn load(document: Source, wanted: &[usize], mut watch: impl FnMut(&Loading) + Send) -> Result<Self, ReadError> {
        let document = Arc::new(document);
        let (body, size) = (document.layout.body.clone(), document.chunk_size);
        let parsers: Vec<Parser> = distinct(wanted).into_iter().map(|column| Parser::new(&document, column)).collect();
        let mut drafts: Vec<Draft> = parsers.iter().copied().map(Draft::new).collect();
        let (mut index, mut reached) = (Index::default(), body.start);
        let range =
            |number: usize| body.start + number as u64 * size..body.end.min(body.start + (number as u64 + 1) * size);
        let read = |range, at_record, scratch: &mut Scratch| {
            document.read_chunk(range, at_record, scratch, |grid| parse_all(&parsers, grid))
        };
        in_order(
            (body.end - body.start).div_ceil(size) as usize,
            |number, scratch| read(range(number), number == 0, scratch).ok(),
            |number, guess, scratch| {
                let (chunk, pieces) = match guess {
                    _ if reached >= range(number).end => return Ok::<_, ReadError>(()),
                    Some(read) if read.0.bytes.start == reached => read,
                    // The guess began inside a quoted cell, or met damage that must now be confirmed.
                    _ => read(reached..range(number).end, true, scratch).map_err(|damage| damage.explain(&document))?,
                };
                reached = chunk.bytes.end;
                index.add(chunk)?;
                add_all(&mut drafts, pieces);
                let progress = Progress { bytes: reached, total: Some(body.end), rows: index.rows };
                watch(&Loading { progress, document: &document, index: &index, drafts: &drafts });
                Ok(())
            },
        )?;
        if index.rows == 0 {
            return Err(ReadError::NoRows);
        }
        let mut table = Self::new(&document, index, Vec::new());
        if document.source.was_touched() {
            // A log that has only grown passes this second reading; a file that was rewritten does not.
            table.scan(|_, _| (), |()| Ok::<_, ReadError>(()))?;
        }
        *lock(&table.kept) = table.settle(drafts)?;
        (table.totals, table.whole) = (totals::find(&table)?, true);
        Ok(table)
    }

    /// The start of an input that is still being copied, as a table that is not yet complete.
    pub fn first_rows(start: Source) -> Result<Self, ReadError> {
        Ok(Self { whole: false, ..Self::load(start, &[], |_| ())? })
    }

    /// False while the source is still being read, when this holds only its first rows.
    pub fn is_complete(&self) -> bool {
        self.whole
    }

    pub fn source(&self) -> &Source {
        &self.document
    }

    pub fn schema(&self) -> &Schema {
        self.document.schema()
    }

    pub fn origin(&self) -> &Origin {
        self.document.origin()
    }

    pub fn provenance(&self) -> Provenance {
        let container = self.document.container();
        let layout = &self.document.layout;
        Provenance {
            gzip: container.gzip,
            encoding: container.encoding,
            form: match &container.sheet {
                Some(name) => Form::Sheet { name: name.clone(), of: container.sheets.len() },
                None => Form::Delimited(layout.separator),
            },
            header_lines: layout.header_lines.map(|(first, last)| first..=last),
            skipped: SkippedLines { above: layout.lines_above, among: self.index.skipped, below: layout.lines_below },
        }
    }

    pub fn rows(&self) -> usize {
        self.index.rows
    }

    pub fn name(&self, column: usize) -> &str {
        self.document.layout.name(column)
    }

    fn reread<T>(
        &self,
        number: usize,
        scratch: &mut Scratch,
        work: impl FnOnce(usize, &Grid) -> T,
    ) -> Result<T, ReadError> {
        let (first_row, known) = &self.index.chunks[number];
        // Checked before the work too, so that it never sees more rows than the index promises.
        let work = |grid: &Grid| (grid.rows() == known.rows).then(|| work(*first_row, grid));
        match self.document.read_chunk(known.bytes.clone(), true, scratch, work) {
            Ok((chunk, Some(result))) if chunk.checksum == known.checksum => Ok(result),
            Ok(_) => Err(ReadError::Changed),
            Err(damage) => Err(damage.explain(&self.document)),
        }
    }

    /// Works on every chunk, given with its first row, on all threads, and hands the results in in order.
    pub fn scan<T: Send, E: From<ReadError> + Send>(
        &self,
        work: impl Fn(usize, &Grid) -> T + Sync,
        mut hand_in: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        in_order(
            self.index.chunks.len(),
            |number, scratch| self.reread(number, scratch, &work),
            |_, result, _| hand_in(result?),
        )
    }

    /// The cells of some rows, in the order asked for.
    pub fn records(&self, rows: &[usize]) -> Result<Vec<Vec<String>>, ReadError> {
        let chunk_of = |row: usize| self.index.chunks.partition_point(|chunk| chunk.0 <= row) - 1;
        let mut places: Vec<usize> = (0..rows.len()).filter(|&place| rows[place] < self.rows()).collect();
        places.sort_by_key(|&place| rows[place]);
        let (mut records, mut scratch) = (vec![Vec::new(); rows.len()], Scratch::default());
        for places in places.chunk_by(|&a, &b| chunk_of(rows[a]) == chunk_of(rows[b])) {
            self.reread(chunk_of(rows[places[0]]), &mut scratch, |first_row, grid| {
                for &place in places {
                    let cell = |column| grid.text(rows[place] - first_row, column).into_owned();
                    records[place] = (0..self.document.layout.width()).map(cell).collect();
                }
            })?;
        }
        Ok(records)
    }

    /// Parses columns and keeps them, in place of those kept before.
    pub fn keep(&self, wanted: &[usize]) -> Result<(), ReadError> {
        let set = distinct(wanted);
        lock(&self.kept).retain(|kept| set.contains(&kept.0));
        let columns = self.columns(wanted)?;
        *lock(&self.kept) = columns;
        Ok(())
    }

    /// A kept column, or else one parsed for the occasion.
    pub fn column(&self, column: usize) -> Parsed {
        self.columns(&[column])?.swap_remove(0).1
    }

    /// Visits many columns, a few at a time so that memory stays small, with one reading of the file for each batch.
    pub fn each_column(&self, wanted: &[usize], mut visit: impl FnMut(usize, &Column)) -> Result<(), ReadError> {
        for batch in wanted.chunks((BATCH_VALUES / self.rows().max(1)).max(2)) {
            let columns = self.columns(batch)?;
            columns.iter().for_each(|(index, column)| column.iter().for_each(|column| visit(*index, column)));
        }
        Ok(())
    }

    fn columns(&self, wanted: &[usize]) -> Result<Vec<(usize, Parsed)>, ReadError> {
        let mut absent = distinct(wanted);
        let mut columns: Vec<_> = lock(&self.kept).iter().filter(|kept| absent.remove(&kept.0)).cloned().collect();
        let parsers: Vec<Parser> = absent.into_iter().map(|column| Parser::new(&self.document, column)).collect();
        columns.extend(self.settle(self.draft(&parsers)?)?);
        Ok(columns)
    }

    fn draft(&self, parsers: &[Parser]) -> Result<Vec<Draft>, ReadError> {
        let mut drafts: Vec<Draft> = parsers.iter().copied().map(Draft::new).collect();
        if !parsers.is_empty() {
            let add = |pieces| {
                add_all(&mut drafts, pieces);
                Ok::<_, ReadError>(())
            };
            self.scan(|_, grid| parse_all(parsers, grid), add)?;
        }
        Ok(drafts)
    }

    /// Finishes each column, reading again those whose format turned out to be another.
    fn settle(&self, mut drafts: Vec<Draft>) -> Result<Vec<(usize, Parsed)>, ReadError> {
        let mut columns = Vec::new();
        // A column may change from numbers to dates, and then change its order, but no more.
        for last_try in [false, false, true] {
            let mut again = Vec::new();
            for draft in drafts {
                let finding = match draft.judge(&self.document) {
                    Finding::DecimalOpen => draft.settle_decimal(&self.document, self.decimal_shown()?, || {
                        self.dotted_cell(draft.parser.column)
                    }),
                    finding => finding,
                };
                match finding {
                    Finding::Instead(format) if !last_try => again.push(draft.parser.with(format)),
                    Finding::Refused(error) => columns.push((draft.parser.column, Err(error))),
                    _ => columns.push((draft.parser.column, draft.finish(&self.document).map(Arc::new))),
                }
            }
            drafts = self.draft(&again)?;
        }
        Ok(columns)
    }

    /// The decimal mark that the numeric columns show, in the first rows or else anywhere.
    fn decimal_shown(&self) -> Result<Option<Decimal>, ReadError> {
        let layout = &self.document.layout;
        if let Some(known) = layout.first_decimal.map(Some).or(lock(&self.memo).decimal) {
            return Ok(known);
        }
        let numeric = (0..layout.width())
            .filter(|&column| matches!(layout.schema.columns[column].kind, Kind::Number | Kind::Unknown));
        let parsers: Vec<Parser> = numeric.map(|column| Parser::new(&self.document, column)).collect();
        let mut columns = vec![(Marks::default(), 0); parsers.len()];
        // Between commas the point is the default, and only a quoted cell could overturn it.
        if layout.separator != Separator::COMMA || self.index.chunks.iter().any(|chunk| chunk.1.quoted) {
            let add = |pieces: Vec<Piece>| {
                for ((marks, gaps), piece) in columns.iter_mut().zip(pieces) {
                    marks.merge(piece.evidence.marks);
                    *gaps += piece.evidence.gaps();
                }
                Ok::<_, ReadError>(())
            };
            self.scan(|_, grid| parse_all(&parsers, grid), add)?;
        }
        // Between commas, a quoted "1,2" in a column that is mostly empty is more likely a list.
        let witnesses =
            columns.iter().filter(|column| layout.separator != Separator::COMMA || 2 * column.1 <= self.rows());
        Ok(*lock(&self.memo).decimal.insert(Marks::agreed(witnesses.map(|column| &column.0))))
    }

    /// The first cell of a column with a point or a comma in it, for a message.
    fn dotted_cell(&self, column: usize) -> (usize, String) {
        let mut found = None;
        let first = |first_row: usize, grid: &Grid| {
            let row = (0..grid.rows()).find(|&row| grid.text(row, column).contains(['.', ',']))?;
            Some((first_row + row, grid.text(row, column).into_owned()))
        };
        // A failure here only leaves the message without its example.
        let _ = self.scan(first, |cell| {
            found = found.take().or(cell);
            Ok::<_, ReadError>(())
        });
        found.unwrap_or_default()
    }
}

fn distinct(columns: &[usize]) -> BTreeSet<usize> {
    columns.iter().copied().collect()
}

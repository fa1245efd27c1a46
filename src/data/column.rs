//! Turns a column's cells into numbers, under the one format that the whole column shows.

use fearless_simd::{Level, dispatch};

use super::cell::is_missing;
use super::date;
use super::date_order::Orders;
use super::number::{self, Marks};
use super::plain::{BATCH, Batch, Counts};
use super::{DateOrder, Decimal, Grid, Kind, ReadError, Separator, Source, Unit};
use crate::base::{Mask, Series, SeriesBuilder};

const MISSING: f64 = f64::NAN;
const UNREADABLE: f64 = f64::INFINITY;
const EXAMPLES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellFormat {
    Number(Decimal),
    Date(DateOrder),
}

#[derive(Clone)]
pub struct Column {
    /// NaN where a cell is missing, and infinite where it is unreadable.
    pub values: Series,
    pub format: CellFormat,
    pub unit: Unit,
    pub missing: usize,
    pub unreadable: usize,
    /// The first unreadable cells, with their rows from 0.
    pub(super) examples: Vec<(usize, String)>,
    /// The format decided the value of some cell.
    pub format_mattered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    Value,
    Missing,
    Unreadable,
}

/// A cell that could not be read.
#[derive(Clone, Copy)]
pub struct Example<'a> {
    /// From 0.
    pub row: usize,
    pub text: &'a str,
}

impl Column {
    pub fn state(&self, row: usize) -> CellState {
        match self.values.get(row) {
            UNREADABLE => CellState::Unreadable,
            value if value.is_nan() => CellState::Missing,
            _ => CellState::Value,
        }
    }

    pub fn value(&self, row: usize) -> Option<f64> {
        Some(self.values.get(row)).filter(|value| value.is_finite())
    }

    /// A date or a time that the user has typed, read as this column's own are.
    pub fn read_date(&self, text: &str) -> Option<f64> {
        let CellFormat::Date(order) = self.format else { return None };
        match date::read(text, !text.contains('.'))? {
            date::Readings::Clock(_) if self.unit != Unit::Time => None,
            // The order is known only if the file's own dates showed it.
            date::Readings::ByOrder([dmy, mdy, _], _) if !self.format_mattered => {
                dmy.xor(mdy).or(dmy.filter(|_| dmy == mdy))
            }
            readings => readings.under(order),
        }
    }

    pub fn missing_rows(&self) -> Mask {
        if self.missing == 0 { Mask::none(self.values.len()) } else { Mask::matching(&self.values, f64::is_nan) }
    }

    pub fn unreadable_rows(&self) -> Mask {
        if self.unreadable == 0 {
            Mask::none(self.values.len())
        } else {
            Mask::matching(&self.values, f64::is_infinite)
        }
    }

    /// The first few cells that could not be read.
    pub fn unreadable_examples(&self) -> impl Iterator<Item = Example<'_>> {
        self.examples.iter().map(|(row, text)| Example { row: *row, text })
    }
}

/// What reading some cells showed.
#[derive(Clone, Default)]
pub(super) struct Evidence {
    pub marks: Marks,
    orders: Orders,
    missing: usize,
    unreadable: usize,
    examples: Vec<(usize, String)>,

    /// The first cell with more than one meaning.
    doubtful: Option<(usize, String)>,
}

impl Evidence {
    pub fn gaps(&self) -> usize {
        self.missing + self.unreadable
    }
}

/// One chunk of a column.
pub(super) struct Piece {
    values: Vec<f64>,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Parser {
    pub column: usize,
    format: CellFormat,
    compact_dates: bool,
    /// A workbook's own numbers have a point, whatever its text cells have.
    typed: bool,
}

impl Parser {
    /// With the format that the first rows suggest.
    pub fn new(document: &Source, column: usize) -> Self {
        let (layout, options) = (&document.layout, &document.options);
        let by_separator = (layout.separator == Separator::SEMICOLON).then_some(Decimal::Comma);
        let decimal = options.decimal.or(layout.marks[column].majority()).or(layout.first_decimal).or(by_separator);
        let format = match layout.schema.columns[column].kind {
            Kind::Date => CellFormat::Date(options.date_order.unwrap_or(DateOrder::Dmy)),
            _ => CellFormat::Number(decimal.unwrap_or(Decimal::Point)),
        };
        Self {
            column,
            format,
            compact_dates: layout.schema.columns[column].compact_dates,
            typed: document.container().sheet.is_some(),
        }
    }

    pub fn with(self, format: CellFormat) -> Self {
        Self { format, ..self }
    }

    pub fn parse(&self, grid: &Grid) -> Piece {
        let mut piece = Piece { values: vec![0.0; grid.rows()], evidence: Evidence::default() };
        // Compiled for each kind of processor, for its bit counts and fused multiplication.
        dispatch!(Level::new(), _ => self.fill(grid, &mut piece));
        piece
    }

    #[inline(always)]
    fn fill(&self, grid: &Grid, Piece { values, evidence }: &mut Piece) {
        let CellFormat::Number(decimal) = self.format else {
            for (row, (value, (start, end))) in values.iter_mut().zip(grid.column(self.column)).enumerate() {
                *value = date::read_iso(&grid.text[start..end]).unwrap_or_else(|| self.read(grid, row, evidence));
            }
            return;
        };
        let (decimal, mut batch, mut dressed) =
            (if self.typed { Decimal::Point } else { decimal }, Batch::new(), false);
        for (first_row, values) in (0..).step_by(BATCH).zip(values.chunks_mut(BATCH)) {
            let cells = || grid.column_from(self.column, first_row);
            let mut counts = if dressed { Counts::default() } else { batch.read::<false>(grid.text, cells(), decimal) };
            // Spaces and exponents take longer to look for, so that starts only where they turn out to help.
            if dressed || counts.left > BATCH / 4 {
                let left = std::mem::replace(&mut counts, batch.read::<true>(grid.text, cells(), decimal)).left;
                dressed |= counts.left < left;
            }
            values.copy_from_slice(&batch.values[..values.len()]);
            let mut left = if counts.left > 0 { batch.left() } else { 0 };
            for _ in 0..counts.left {
                let index = left.trailing_zeros() as usize;
                (values[index], left) = (self.read(grid, first_row + index, evidence), left & (left - 1));
            }
            if !self.typed {
                evidence.marks.certain[decimal as usize] += counts.marked - counts.doubtful;
                evidence.marks.doubtful[decimal as usize] += counts.doubtful;
            }
        }
    }

    #[inline(never)]
    fn read(&self, grid: &Grid, row: usize, evidence: &mut Evidence) -> f64 {
        if matches!(grid.bytes(row, self.column), b"" | b"NA") {
            evidence.missing += 1;
            return MISSING;
        }
        let cell = grid.text(row, self.column);
        let (value, doubtful) = match self.format {
            CellFormat::Number(decimal) => number::read(&cell).map(|all| match all.under(Decimal::Point) {
                own @ Some(_) if self.typed && !cell.contains(',') => (own, false),
                _ => (all.under(decimal), evidence.marks.note(&cell, all)),
            }),
            CellFormat::Date(order) => {
                date::read(&cell, self.compact_dates).map(|all| (all.under(order), evidence.orders.note(all)))
            }
        }
        .unwrap_or_default();
        if doubtful && evidence.doubtful.is_none() {
            evidence.doubtful = Some((row, cell.to_string()));
        }

        match value {
            Some(value) if value.is_finite() => value,
            None if !is_missing(&cell) => {
                evidence.unreadable += 1;
                evidence.examples.extend((evidence.examples.len() < EXAMPLES).then(|| (row, cell.to_string())));
                UNREADABLE
            }
            _ => {
                evidence.missing += 1;
                MISSING
            }
        }
    }
}

/// A column whose chunks are being handed in.
pub(super) struct Draft {
    pub parser: Parser,
    values: SeriesBuilder,
    rows: usize,
    evidence: Evidence,
}

/// What the whole of a column says about the format that it was read with.
pub(super) enum Finding {
    Right,
    Instead(CellFormat),
    /// It has a cell such as `1,400`, and nothing else to go by.
    DecimalOpen,
    Refused(ReadError),
}

impl Draft {
    pub fn new(parser: Parser) -> Self {
        Self { parser, values: SeriesBuilder::default(), rows: 0, evidence: Evidence::default() }
    }

    pub fn add(&mut self, Piece { values, evidence: more }: Piece) {
        let (all, placed) = (&mut self.evidence, |(row, cell): (usize, String)| (self.rows + row, cell));
        all.marks.merge(more.marks);
        all.orders.merge(more.orders);

        all.missing += more.missing;
        all.unreadable += more.unreadable;
        all.examples.extend(more.examples.into_iter().map(placed).take(EXAMPLES - all.examples.len()));
        all.doubtful = all.doubtful.take().or(more.doubtful.map(placed));
        self.values.extend(&values);
        self.rows += values.len();
    }

    fn is_mostly_unreadable(&self) -> bool {
        let values = self.rows - self.evidence.missing - self.evidence.unreadable;
        // However many results lie below a detection limit, the others are still numbers.
        let censored = self.evidence.examples.iter().all(|example| example.1.starts_with(['<', '>', '≤', '≥']));
        3 * values < self.evidence.unreadable && (values == 0 || !censored)
    }

    pub fn judge(&self, document: &Source) -> Finding {
        let evidence = &self.evidence;
        let first_is = |test: fn(&str) -> bool| evidence.examples.first().is_some_and(|example| test(&example.1));
        let format = match self.parser.format {
            CellFormat::Number(_)
                if self.is_mostly_unreadable() && first_is(|cell| date::read(cell, false).is_some()) =>
            {
                CellFormat::Date(document.options.date_order.unwrap_or(DateOrder::Dmy))
            }
            CellFormat::Number(tried) => match document.options.decimal.or(evidence.marks.majority()) {
                None if evidence.marks.doubtful != [0, 0] => return Finding::DecimalOpen,
                decimal => CellFormat::Number(decimal.unwrap_or(tried)),
            },
            CellFormat::Date(_) => match document.options.date_order.or(evidence.orders.settle()) {
                Some(order) => CellFormat::Date(order),
                None => {
                    let (row, example) =
                        evidence.doubtful.clone().or(evidence.examples.first().cloned()).unwrap_or_default();
                    return Finding::Refused(ReadError::AmbiguousDate {
                        column: self.name(document),
                        example,
                        row: row + 1,
                    });
                }
            },
        };
        self.against(format)
    }

    fn against(&self, format: CellFormat) -> Finding {
        if format == self.parser.format { Finding::Right } else { Finding::Instead(format) }
    }

    /// Settles `1,400` or `1.400` by the mark that the other columns show, and then by the separator.
    /// `example` finds a doubtful cell where the fast reader has only counted them.
    pub fn settle_decimal(
        &self,
        document: &Source,
        elsewhere: Option<Decimal>,
        example: impl FnOnce() -> (usize, String),
    ) -> Finding {
        let [dotted, with_comma] = self.evidence.marks.doubtful.map(|count| count > 0);
        let by_separator = match document.layout.separator {
            _ if self.parser.typed => (!with_comma).then_some(Decimal::Point),
            Separator::COMMA => Some(Decimal::Point),
            Separator::SEMICOLON => (!dotted).then_some(Decimal::Comma),
            _ => (!with_comma).then_some(Decimal::Point),
        };
        match elsewhere.or(by_separator) {
            Some(decimal) => self.against(CellFormat::Number(decimal)),
            None => {
                let (row, example) = self.evidence.doubtful.clone().unwrap_or_else(example);
                Finding::Refused(ReadError::AmbiguousDecimal { column: self.name(document), example, row: row + 1 })
            }
        }
    }

    fn name(&self, document: &Source) -> String {
        document.layout.name(self.parser.column).to_owned()
    }

    /// The rows so far.
    pub fn snapshot(&self, document: &Source) -> Result<Column, ReadError> {
        self.column(self.values.snapshot(), document)
    }

    pub fn finish(mut self, document: &Source) -> Result<Column, ReadError> {
        let values = std::mem::take(&mut self.values).finish();
        self.column(values, document)
    }

    fn column(&self, values: Series, document: &Source) -> Result<Column, ReadError> {
        let Evidence { marks, orders, missing, unreadable, ref examples, .. } = self.evidence;
        if missing == self.rows {
            return Err(ReadError::Blank(self.name(document)));
        } else if self.is_mostly_unreadable() {
            return Err(ReadError::Text {
                column: self.name(document),
                example: examples[0].1.chars().take(60).collect(),
            });
        }
        let (unit, format_mattered) = match self.parser.format {
            CellFormat::Number(_) => (Unit::Number, marks != Marks::default()),
            CellFormat::Date(_) if orders.clocks + missing + unreadable == self.rows => (Unit::Time, false),
            CellFormat::Date(_) => (Unit::Date, orders.cells > 0),
        };

        Ok(Column {
            values,
            format: self.parser.format,
            unit,
            missing,
            unreadable,
            examples: examples.clone(),
            format_mattered,
        })
    }
}

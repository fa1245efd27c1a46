//! Turns one column of a block of rows into numbers, under one format, and notes what speaks for or against it.

use fearless_simd::{Level, dispatch};

use crate::data::cells::batch::{BATCH, Batch, Counts, QUICK, WITH_SPACES_AND_EXPONENTS};
use crate::data::cells::date::{self, Compact};
use crate::data::cells::date_order::{DateOrder, DateReadings, OrderEvidence};
use crate::data::cells::decimal::{Decimal, DecimalEvidence};
use crate::data::cells::kept::{KeptCell, MOST_EXAMPLES};
use crate::data::cells::missing::is_missing;
use crate::data::cells::percentages::Percentages;
use crate::data::cells::suffixes::Suffixes;
use crate::data::cells::typed::Typed;
use crate::data::cells::{date_iso, number, quantity};
use crate::data::split::grid::Grid;

/// How the text cells of a column are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellFormat {
    Number(Decimal),
    Date(DateOrder),
}

/// What reading some cells of a column showed.
#[derive(Clone, Default)]
pub struct Evidence {
    pub decimal: DecimalEvidence,
    pub order: OrderEvidence,
    pub percentages: Percentages,
    pub missing: usize,
    pub unreadable: usize,
    pub first_unreadable: Vec<KeptCell>,
    /// The first cell with more than one meaning that the general reader met. The batch reader only counts them.
    pub first_doubtful: Option<KeptCell>,
}

impl Evidence {
    /// How many cells have no value.
    pub fn gaps(&self) -> usize {
        self.missing + self.unreadable
    }

    /// Adds the evidence of a later block, which starts at `first_row`.
    pub fn append(&mut self, later: Self, first_row: usize) {
        self.decimal.merge(later.decimal);
        self.order.merge(later.order);
        self.percentages.merge(later.percentages);
        self.missing += later.missing;
        self.unreadable += later.unreadable;
        for cell in later.first_unreadable {
            if self.first_unreadable.len() < MOST_EXAMPLES {
                self.first_unreadable.push(cell.moved_down(first_row));
            }
        }
        if self.first_doubtful.is_none() {
            self.first_doubtful = later.first_doubtful.map(|cell| cell.moved_down(first_row));
        }
    }

    fn note_doubtful(&mut self, row: usize, cell: &str) {
        if self.first_doubtful.is_none() {
            self.first_doubtful = Some(KeptCell { row, text: cell.to_owned() });
        }
    }
}

/// One column of one block. Its rows count from the start of the block.
pub struct ParsedCells {
    /// NaN wherever there is no value.
    pub values: Vec<f64>,
    pub unreadable_rows: Vec<u32>,
    pub evidence: Evidence,
    /// The values are as they are written, whatever their units.
    pub suffixes: Suffixes,
}

impl ParsedCells {
    /// From a source that stores numbers. Whatever is not finite is missing.
    pub fn of_values(mut values: Vec<f64>) -> Self {
        let missing = dispatch!(Level::new(), _ => values.iter().filter(|value| !value.is_finite()).count());
        if missing > 0 {
            values.iter_mut().filter(|value| value.is_infinite()).for_each(|value| *value = f64::NAN);
        }
        let evidence = Evidence { missing, ..Evidence::default() };
        Self { values, unreadable_rows: Vec::new(), evidence, suffixes: Suffixes::default() }
    }

    fn set_missing(&mut self, row: usize) {
        self.values[row] = f64::NAN;
        self.evidence.missing += 1;
    }

    /// Takes the cells that hold one of some texts for missing, whatever they were read as.
    pub fn leave_out(&mut self, texts: &[String], grid: &Grid, column: usize) {
        let is_code = |row: usize| texts.iter().any(|text| *text == grid.text(row, column));
        for row in 0..grid.rows() {
            if !self.values[row].is_nan() && is_code(row) {
                self.set_missing(row);
                self.suffixes.forget(row);
            }
        }
        self.evidence.unreadable = 0;
        self.evidence.first_unreadable.clear();
        for row in std::mem::take(&mut self.unreadable_rows).into_iter().map(|row| row as usize) {
            if is_code(row) {
                self.set_missing(row);
            } else {
                self.set_unreadable(row, &grid.text(row, column));
            }
        }
    }

    fn set_unreadable(&mut self, row: usize, cell: &str) {
        self.values[row] = f64::NAN;
        self.unreadable_rows.push(row as u32);
        self.evidence.unreadable += 1;
        if self.evidence.first_unreadable.len() < MOST_EXAMPLES {
            self.evidence.first_unreadable.push(KeptCell { row, text: cell.to_owned() });
        }
    }
}

/// A column, and the format to read it in.
#[derive(Clone, Copy, Debug)]
pub struct Parser {
    pub column: usize,
    pub format: CellFormat,
    pub compact: Compact,
}

impl Parser {
    pub fn parse(&self, grid: &Grid) -> ParsedCells {
        let values = vec![0.0; grid.rows()];
        let mut parsed = ParsedCells {
            values,
            unreadable_rows: Vec::new(),
            evidence: Evidence::default(),
            suffixes: Suffixes::default(),
        };
        if grid.has_types() {
            self.read_typed(grid, &mut parsed);
        } else {
            // Compiled for each kind of processor, for its bit counts and fused multiplication.
            dispatch!(Level::new(), _ => self.read_text(grid, &mut parsed));
        }
        parsed
    }

    /// Takes each cell that has the column's type as it is. The others are read from their text, so that the number
    /// 20240129 can be a date, and a date among numbers is unreadable.
    fn read_typed(&self, grid: &Grid, parsed: &mut ParsedCells) {
        let has_numbers = (0..grid.rows()).any(|row| matches!(grid.typed(row, self.column), Some(Typed::Number(_))));
        for row in 0..grid.rows() {
            match (grid.typed(row, self.column), self.format) {
                (Some(Typed::Number(value)), CellFormat::Number(_)) => parsed.values[row] = value,
                (Some(Typed::Date(days)), CellFormat::Date(_)) => parsed.values[row] = days,
                (Some(Typed::Time(days)), CellFormat::Date(_)) => {
                    parsed.values[row] = days;
                    parsed.evidence.order.note(DateReadings::Clock(days));
                }
                // The numbers beside it may hold 12% as 0.12 or as 12.
                (None, CellFormat::Number(_))
                    if has_numbers && grid.bytes(row, self.column).trim_ascii_end().ends_with(b"%") =>
                {
                    parsed.set_unreadable(row, &grid.text(row, self.column));
                }
                _ => self.read_cell(grid, row, parsed),
            }
        }
    }

    #[inline(always)]
    fn read_text(&self, grid: &Grid, parsed: &mut ParsedCells) {
        match self.format {
            CellFormat::Number(decimal) => self.read_numbers(grid, decimal, parsed),
            CellFormat::Date(_) => self.read_dates(grid, parsed),
        }
    }

    #[inline(always)]
    fn read_dates(&self, grid: &Grid, parsed: &mut ParsedCells) {
        for (row, cell) in grid.cells_from(0, self.column).enumerate() {
            match date_iso::read(&grid.text[cell]) {
                Some(days) => parsed.values[row] = days,
                None => self.read_cell(grid, row, parsed),
            }
        }
    }

    #[inline(always)]
    fn read_numbers(&self, grid: &Grid, decimal: Decimal, parsed: &mut ParsedCells) {
        let rows = grid.rows();
        let mut batch = Batch::new();
        // Spaces and exponents take longer to look for, so that starts only where they turn out to help.
        let mut is_thorough = false;
        for first_row in (0..rows).step_by(BATCH) {
            let mut counts = Counts::default();
            if !is_thorough {
                counts = batch.read::<QUICK>(grid.text, grid.cells_from(first_row, self.column), decimal);
            }
            if is_thorough || counts.left > BATCH / 4 {
                let left_before = counts.left;
                let cells = grid.cells_from(first_row, self.column);
                counts = batch.read::<WITH_SPACES_AND_EXPONENTS>(grid.text, cells, decimal);
                is_thorough |= counts.left < left_before;
            }
            let length = BATCH.min(rows - first_row);
            parsed.values[first_row..][..length].copy_from_slice(&batch.values[..length]);
            parsed.evidence.decimal.counts_of(decimal).add(counts.marks());

            let mut left = if counts.left > 0 { batch.left() } else { 0 };
            for _ in 0..counts.left {
                self.read_cell(grid, first_row + left.trailing_zeros() as usize, parsed);
                // Clears the lowest bit.
                left &= left - 1;
            }
        }
    }

    /// The general reader, for whatever the fast ones leave. It is kept out of line so that their loops stay small.
    #[inline(never)]
    fn read_cell(&self, grid: &Grid, row: usize, parsed: &mut ParsedCells) {
        if matches!(grid.bytes(row, self.column), b"" | b"NA") {
            parsed.set_missing(row);
            return;
        }
        let cell = grid.text(row, self.column);
        let quantity = if matches!(self.format, CellFormat::Number(_)) { quantity::read(&cell) } else { None };
        match self.value_of(quantity.map_or(&cell, |quantity| quantity.number), row, &mut parsed.evidence) {
            Some(value) if value.is_finite() => {
                parsed.values[row] = value;
                parsed.evidence.percentages.note(&cell, value);
                if let Some(quantity) = quantity {
                    parsed.suffixes.note(row, &cell, quantity);
                }
            }
            None if !is_missing(&cell) => parsed.set_unreadable(row, &cell),
            _ => parsed.set_missing(row),
        }
    }

    /// The value of some text in this format. What it shows of the right format goes into `evidence`.
    fn value_of(&self, cell: &str, row: usize, evidence: &mut Evidence) -> Option<f64> {
        match self.format {
            CellFormat::Number(decimal) => {
                let readings = number::read(cell)?;
                evidence.decimal.note(cell, readings);
                if readings.is_doubtful() {
                    evidence.note_doubtful(row, cell);
                }
                readings.under(decimal)
            }
            CellFormat::Date(order) => {
                let readings = date::read(cell, self.compact)?;
                evidence.order.note(readings);
                if readings.is_doubtful() {
                    evidence.note_doubtful(row, cell);
                }
                readings.under(order)
            }
        }
    }
}

/// Parses several columns of one block.
pub fn parse_all(parsers: &[Parser], grid: &Grid) -> Vec<ParsedCells> {
    parsers.iter().map(|parser| parser.parse(grid)).collect()
}

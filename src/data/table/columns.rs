//! A table's columns as numbers: parsed when asked for, and again if their format turns out to be another.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::data::cells::codes::MissingCodes;
use crate::data::cells::decimal::{self, Decimal, DecimalHabit};
use crate::data::cells::kept::KeptCell;
use crate::data::cells::parser::{Evidence, ParsedCells, Parser, parse_all};
use crate::data::error::ReadError;
use crate::data::schema::Kind;
use crate::data::split::grid::Grid;
use crate::data::table::column::{Column, Parsed, Unit};
use crate::data::table::column_builder::{ColumnBuilder, Verdict, add_block, first_parsers};
use crate::data::table::memo::Columns;
use crate::data::table::{Table, coded, derived};

/// How many values [`Table::each_column`] holds at once, unless two columns have more.
const MOST_VALUES_HELD: usize = 32 << 20;

/// A column may change from numbers to dates, and then change its order, but no more.
const MOST_READINGS: usize = 3;

impl Table {
    /// A column where the user has said nothing of codes.
    #[cfg(any(test, fuzzing))]
    pub fn column(&self, column: usize) -> Parsed {
        self.column_without(column, &MissingCodes::default())
    }

    /// A kept column, or else one parsed for the occasion, in which the user's codes are missing.
    pub fn column_without(&self, column: usize, missing: &MissingCodes) -> Parsed {
        let parsed = self.columns(&[column], missing)?[&column].clone()?;
        Ok(without_numbers(parsed, &missing.numbers))
    }

    /// Parses columns and keeps them, in place of those kept before.
    pub fn keep(&self, wanted: &[usize], missing: &MissingCodes) -> Result<(), ReadError> {
        // The others are dropped first, to make room.
        self.memo.keep_columns(self.memo.columns(&self.with_inputs(wanted), missing), missing);
        self.keep_only_builders_of(&self.with_inputs(wanted));
        self.memo.keep_columns(self.columns(wanted, missing)?, missing);
        Ok(())
    }

    /// Visits those of many columns that can be read as numbers. It takes a few at a time so that memory stays
    /// small, with one reading of the source for each batch.
    pub fn each_column(
        &self,
        wanted: &[usize],
        missing: &MissingCodes,
        mut visit: impl FnMut(usize, &Column),
    ) -> Result<(), ReadError> {
        let batch_size = (MOST_VALUES_HELD / self.rows().max(1)).max(2);
        for batch in wanted.chunks(batch_size) {
            for (index, parsed) in self.columns(batch, missing)? {
                if let Ok(column) = parsed {
                    visit(index, &without_numbers(column, &missing.numbers));
                }
            }
        }
        Ok(())
    }

    /// Every one of the wanted columns, and their inputs. The numbers that the user calls missing are still in them,
    /// since those can be left out without another reading.
    fn columns(&self, wanted: &[usize], missing: &MissingCodes) -> Result<Columns, ReadError> {
        let wanted = self.with_inputs(wanted);
        let mut columns = self.memo.columns(&wanted, missing);
        let absent = wanted.iter().copied().filter(|column| !columns.contains_key(column));
        let (own, derived): (Vec<usize>, Vec<usize>) = absent.partition(|&column| column < self.schema().width());
        let begin = |parser: Parser| {
            self.begun_column(parser.column, &missing.texts).unwrap_or_else(|| ColumnBuilder::new(parser))
        };
        let builders = first_parsers(&self.source, &own).into_iter().map(begin).collect();
        columns.extend(self.finish_columns(self.read_columns(builders, &missing.texts)?, missing)?);
        for column in derived {
            let Some(formula) = self.schema().formula(column) else { continue };
            let input = |input: usize| Ok((input, without_numbers(columns[&input].clone()?, &missing.numbers)));
            let inputs: Result<_, ReadError> = formula.columns().into_iter().map(input).collect();
            columns.insert(column, inputs.map(|inputs| Arc::new(derived::evaluate(formula, &inputs, self.rows()))));
        }
        Ok(columns)
    }

    fn with_inputs(&self, columns: &[usize]) -> Vec<usize> {
        let inputs = columns.iter().flat_map(|&column| self.schema().inputs(column));
        let distinct: BTreeSet<usize> = inputs.chain(columns.iter().copied()).collect();
        distinct.into_iter().collect()
    }

    /// Gives each builder the rows that it lacks. Those that lack the same rows share a reading.
    fn read_columns(
        &self,
        mut builders: Vec<ColumnBuilder>,
        missing_texts: &[String],
    ) -> Result<Vec<ColumnBuilder>, ReadError> {
        builders.sort_by_key(ColumnBuilder::rows);
        for alike in builders.chunk_by_mut(|one, other| one.rows() == other.rows()) {
            let first_row = alike[0].rows();
            let parsers: Vec<Parser> = alike.iter().map(ColumnBuilder::parser).collect();
            let mut add = |columns| add_block(alike, columns);
            if missing_texts.is_empty() {
                let blocks: Vec<usize> = self.index.blocks_from(first_row).iter().map(|block| block.number).collect();
                self.source.reader().read_again(&blocks, &parsers, &mut add)?;
            } else {
                let parse = |_, grid: &Grid| parse_without(&parsers, grid, missing_texts);
                self.scan_from(first_row, parse, |columns| -> Result<(), ReadError> {
                    add(columns);
                    Ok(())
                })?;
            }
        }
        Ok(builders)
    }

    /// Finishes each column, reading again those whose format turned out to be another.
    pub(super) fn finish_columns(
        &self,
        mut builders: Vec<ColumnBuilder>,
        missing: &MissingCodes,
    ) -> Result<Columns, ReadError> {
        let mut columns = Columns::new();
        for reading in 1..=MOST_READINGS {
            let mut again = Vec::new();
            for builder in builders {
                let column = builder.column();
                let parsed = match self.judge(&builder)? {
                    Verdict::ReadAgain(parser) if reading < MOST_READINGS => {
                        again.push(ColumnBuilder::new(parser));
                        continue;
                    }
                    Verdict::Right | Verdict::ReadAgain(_) => builder.snapshot(&self.source, missing),
                    Verdict::DecimalInDoubt => Err(self.ambiguous_decimal(column, builder.evidence())),
                    Verdict::DateOrderInDoubt => Err(self.ambiguous_date(column, builder.evidence())),
                };
                columns.insert(column, parsed);
                self.keep_builder(&builder, &missing.texts);
            }
            builders = self.read_columns(again, &missing.texts)?;
        }
        Ok(columns)
    }

    /// A column's own verdict, helped by the other columns where its decimal mark is in doubt.
    fn judge(&self, builder: &ColumnBuilder) -> Result<Verdict, ReadError> {
        Ok(match builder.judge(&self.source) {
            Verdict::DecimalInDoubt => builder.judge_decimal(&self.source, self.decimal_shown()?),
            verdict => verdict,
        })
    }

    /// The decimal mark that the numeric columns show, in the first rows or else anywhere.
    fn decimal_shown(&self) -> Result<Option<Decimal>, ReadError> {
        if let Some(decimal) = self.schema().decimal {
            return Ok(Some(decimal));
        }
        if let Some(&known) = self.memo.decimal.get() {
            return Ok(known);
        }
        // With no commas in any cell, nothing can overturn the point.
        let found = if self.source.reader().may_have_commas_in_cells() { self.search_for_decimal()? } else { None };
        Ok(*self.memo.decimal.get_or_init(|| found))
    }

    fn search_for_decimal(&self) -> Result<Option<Decimal>, ReadError> {
        let schema = self.schema();
        let numeric: Vec<usize> = (0..schema.width())
            .filter(|&column| matches!(schema.columns[column].kind, Kind::Number | Kind::Unknown))
            .collect();
        let parsers = first_parsers(&self.source, &numeric);
        let mut columns = vec![Evidence::default(); parsers.len()];
        let add = |(first_row, block): (usize, Vec<ParsedCells>)| {
            for (evidence, cells) in columns.iter_mut().zip(block) {
                evidence.append(cells.evidence, first_row);
            }
        };
        self.each_block(|first_row, grid| (first_row, parse_all(&parsers, grid)), add)?;
        if self.source.reader().decimal_habit() == DecimalHabit::AlwaysPoint {
            // There, a "1,2" in a column that is mostly empty is more likely a list.
            columns.retain(|evidence| 2 * evidence.gaps() <= self.rows());
        }
        Ok(decimal::agreed(columns.iter().filter_map(|evidence| evidence.decimal.majority())))
    }

    fn ambiguous_decimal(&self, column: usize, evidence: &Evidence) -> ReadError {
        let cell = evidence.first_doubtful.clone().or_else(|| self.first_marked_cell(column)).unwrap_or_default();
        ReadError::AmbiguousDecimal { column: self.name(column).to_owned(), example: cell.text, row: cell.row + 1 }
    }

    fn ambiguous_date(&self, column: usize, evidence: &Evidence) -> ReadError {
        let cell = evidence.first_doubtful.as_ref().or(evidence.first_unreadable.first()).cloned().unwrap_or_default();
        ReadError::AmbiguousDate { column: self.name(column).to_owned(), example: cell.text, row: cell.row + 1 }
    }

    /// The first cell of a column with a point or a comma in it. The batch reader only counts such cells.
    fn first_marked_cell(&self, column: usize) -> Option<KeptCell> {
        let first_in_block = |first_row: usize, grid: &Grid| {
            let row = (0..grid.rows()).find(|&row| grid.text(row, column).contains(['.', ',']))?;
            Some(KeptCell { row: first_row + row, text: grid.text(row, column).into_owned() })
        };
        let mut first = None;
        // A failure here only leaves the message without its example.
        let _ = self.each_block(first_in_block, |cell| first = first.take().or(cell));
        first
    }
}

fn parse_without(parsers: &[Parser], grid: &Grid, missing_texts: &[String]) -> Vec<ParsedCells> {
    let mut columns = parse_all(parsers, grid);
    for (cells, parser) in columns.iter_mut().zip(parsers) {
        cells.leave_out(missing_texts, grid, parser.column);
    }
    columns
}

fn without_numbers(column: Arc<Column>, numbers: &[f64]) -> Arc<Column> {
    if numbers.is_empty() || column.unit != Unit::Number || column.undefined_mask.is_some() {
        return column;
    }
    let codes = coded::given(&column.values, numbers);
    Arc::new(Column::clone(&column).without(codes))
}

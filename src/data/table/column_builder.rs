//! Puts a column together from its blocks, and judges from all of them whether it was read in the right format.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::memory::{self, Purpose};
use crate::base::{Mask, Series, SeriesBuilder};
use crate::data::cells::codes::MissingCodes;
use crate::data::cells::content::LIMIT_SIGNS;
use crate::data::cells::date::{self, Compact};
use crate::data::cells::date_order::DateOrder;
use crate::data::cells::decimal::{Decimal, DecimalHabit};
use crate::data::cells::kept::KeptCell;
use crate::data::cells::parser::{CellFormat, Evidence, ParsedCells, Parser};
use crate::data::cells::suffixes::{Clash, Suffixes};
use crate::data::cells::typed::UNCALCULATED;
use crate::data::cells::unix;
use crate::data::error::ReadError;
use crate::data::schema::{Heading, Kind};
use crate::data::sources::Source;
use crate::data::table::coded::Search;
use crate::data::table::column::{Column, Parsed, Unit};
use crate::data::table::measure::Measure;
use crate::data::table::one_unit::in_one_unit;

/// How many characters of a cell a message quotes.
const LONGEST_EXAMPLE: usize = 60;

/// A parser for each of some columns or of their inputs, once each and in the table's order,
/// with the format that the first rows suggest.
pub fn first_parsers(source: &Source, columns: &[usize]) -> Vec<Parser> {
    let distinct: BTreeSet<usize> = columns.iter().flat_map(|&column| source.schema().inputs(column)).collect();
    distinct.into_iter().map(|column| first_parser(source, column)).collect()
}

fn first_parser(source: &Source, column: usize) -> Parser {
    let heading = &source.schema().columns[column];
    let format = if heading.kind == Kind::Date {
        first_date_format(source)
    } else {
        let known = source.options().decimal.or(heading.decimal).or(source.schema().decimal);
        CellFormat::Number(known.unwrap_or(source.reader().decimal_habit().likeliest()))
    };
    let compact = match heading.compact_dates {
        true if heading.example.starts_with(char::is_alphabetic) => Compact::HaveShortYears,
        true => Compact::AreDates,
        false => Compact::AreNumbers,
    };
    Parser { column, format, compact }
}

fn first_date_format(source: &Source) -> CellFormat {
    CellFormat::Date(source.options().date_order.unwrap_or(DateOrder::Dmy))
}

/// Gives each builder its column of the next block.
pub fn add_block(builders: &mut [ColumnBuilder], columns: Vec<ParsedCells>) {
    for (builder, cells) in builders.iter_mut().zip(columns) {
        builder.add(cells);
    }
}

/// What the whole of a column says about the format that it was read with.
pub enum Verdict {
    Right,
    ReadAgain(Parser),
    /// It has a cell such as `1,400`, and nothing else to go by.
    DecimalInDoubt,
    /// It has dates such as `01/02/2024`, and no one order fits them best.
    DateOrderInDoubt,
}

/// A column whose blocks are being handed in.
#[derive(Clone)]
pub struct ColumnBuilder {
    parser: Parser,
    rows: usize,
    values: SeriesBuilder,
    unreadable_rows: Vec<u32>,
    evidence: Evidence,
    suffixes: Suffixes,
}

impl ColumnBuilder {
    pub fn new(parser: Parser) -> Self {
        let values = SeriesBuilder::default();
        Self {
            parser,
            rows: 0,
            values,
            unreadable_rows: Vec::new(),
            evidence: Evidence::default(),
            suffixes: Suffixes::default(),
        }
    }

    /// Its place in the schema.
    pub fn column(&self) -> usize {
        self.parser.column
    }

    pub fn parser(&self) -> Parser {
        self.parser
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    fn add(&mut self, cells: ParsedCells) {
        let first_row = self.rows;
        self.rows += cells.values.len();
        self.values.extend(&cells.values);
        memory::reserve(&mut self.unreadable_rows, cells.unreadable_rows.len(), Purpose::Column);
        self.unreadable_rows.extend(cells.unreadable_rows.iter().map(|&row| first_row as u32 + row));
        self.evidence.append(cells.evidence, first_row);
        self.suffixes.append(cells.suffixes, first_row);
    }

    pub fn judge(&self, source: &Source) -> Verdict {
        let options = source.options();
        match self.parser.format {
            CellFormat::Number(_) if self.holds_dates_instead() => self.verdict_if(first_date_format(source)),
            CellFormat::Number(_) => match options.decimal.or(self.evidence.decimal.majority()) {
                Some(decimal) => self.verdict_if(CellFormat::Number(decimal)),
                None if self.evidence.decimal.doubtful_cells() > 0 => Verdict::DecimalInDoubt,
                None => Verdict::Right,
            },
            CellFormat::Date(_) => match options.date_order.or(self.evidence.order.settle()) {
                Some(order) => self.verdict_if(CellFormat::Date(order)),
                None => Verdict::DateOrderInDoubt,
            },
        }
    }

    /// Settles `1,400` or `1.400` by the mark that the other columns show, and then by the source's habit.
    pub fn judge_decimal(&self, source: &Source, shown_elsewhere: Option<Decimal>) -> Verdict {
        let habit = source.reader().decimal_habit();
        let is_beyond_habit = habit != DecimalHabit::AlwaysPoint && self.may_run_into_thousands();
        match shown_elsewhere.or(habit.settle(&self.evidence.decimal).filter(|_| !is_beyond_habit)) {
            Some(decimal) => self.verdict_if(CellFormat::Number(decimal)),
            None => Verdict::DecimalInDoubt,
        }
    }

    /// Whether its doubtful cells stand among greater whole hundreds, as `1.100` does after `800` and `950`.
    fn may_run_into_thousands(&self) -> bool {
        let has_bare_cells = self.rows - self.evidence.gaps() > self.evidence.decimal.doubtful_cells();
        let greatest = self.values.snapshot().span().high;
        has_bare_cells && greatest.fract() == 0.0 && (100.0..1000.0).contains(&greatest)
    }

    /// The verdict, given the right format.
    fn verdict_if(&self, format: CellFormat) -> Verdict {
        if format == self.parser.format { Verdict::Right } else { Verdict::ReadAgain(Parser { format, ..self.parser }) }
    }

    /// Its first rows had no values to tell by, and the later ones are dates.
    fn holds_dates_instead(&self) -> bool {
        let first = self.evidence.first_unreadable.first();
        self.is_mostly_unreadable() && first.is_some_and(|cell| date::is_evident(&cell.text))
    }

    /// Whether more than three quarters of its filled cells are unreadable.
    fn is_mostly_unreadable(&self) -> bool {
        let values = self.rows - self.evidence.gaps();
        // However many results lie below a detection limit, the others are still numbers.
        let is_censored = self.evidence.first_unreadable.iter().all(|cell| cell.text.starts_with(LIMIT_SIGNS));
        3 * values < self.evidence.unreadable && (values == 0 || !is_censored)
    }

    /// The column of the rows so far.
    pub fn snapshot(&self, source: &Source, missing: &MissingCodes) -> Parsed {
        let heading = &source.schema().columns[self.column()];
        let mut column = self.as_written(self.values.snapshot(), heading)?;
        if self.suffixes.cells() > 0 {
            let mixed = |Clash { one, other }| ReadError::MixedUnits { column: heading.name.clone(), one, other };
            column = in_one_unit(column, &self.suffixes).map_err(mixed)?;
        }
        let span = column.values.span();
        if column.measure.symbol.is_none()
            && let Some(per_second) = unix::per_second(&heading.name, span.low, span.high)
        {
            column.shown_unit = Unit::Unix { per_second };
        }
        if column.unit == Unit::Number && !missing.are_all {
            let codes = Search { values: &column.values, heading, declared: source.declared_codes() }.codes();
            column = column.without(codes);
        }
        Ok(Arc::new(column))
    }

    /// With each number as its cell has it, whatever its unit and even if it is a code.
    fn as_written(&self, values: Series, heading: &Heading) -> Result<Column, ReadError> {
        let evidence = &self.evidence;
        let name = &heading.name;
        if evidence.missing == self.rows {
            return Err(ReadError::Blank(name.to_owned()));
        }
        if let Some(KeptCell { text, .. }) = evidence.first_unreadable.first()
            && self.is_mostly_unreadable()
        {
            if text == UNCALCULATED {
                return Err(ReadError::Uncalculated(name.to_owned()));
            }
            return Err(ReadError::Text {
                column: name.to_owned(),
                example: text.chars().take(LONGEST_EXAMPLE).collect(),
            });
        }
        if let Some(Clash { one, other }) = evidence.percentages.clash(&values) {
            return Err(ReadError::MixedUnits { column: name.to_owned(), one, other });
        }
        let unit = self.unit();
        if unit == Unit::Date && date::may_have_wrong_century(&heading.example, values.span()) {
            return Err(ReadError::UnknownCentury(name.to_owned()));
        }
        Ok(Column {
            measure: Measure::named(heading.unit.as_deref().filter(|_| unit == Unit::Number)),
            values,
            codes: Vec::new(),
            format: self.parser.format,
            unit,
            missing: evidence.missing,
            unreadable: evidence.unreadable,
            format_mattered: match unit {
                Unit::Number => evidence.decimal.has_marks(),
                Unit::Date => evidence.order.dependent > 0,
                Unit::Time | Unit::Unix { .. } => false,
            },
            unreadable_mask: self.unreadable_mask(),
            undefined_mask: None,
            shown_unit: unit,
            first_unreadable: evidence.first_unreadable.clone(),
        })
    }

    fn unit(&self) -> Unit {
        match self.parser.format {
            CellFormat::Number(_) => Unit::Number,
            CellFormat::Date(_) if self.evidence.order.clocks + self.evidence.gaps() == self.rows => Unit::Time,
            CellFormat::Date(_) => Unit::Date,
        }
    }

    fn unreadable_mask(&self) -> Option<Mask> {
        if self.unreadable_rows.is_empty() {
            return None;
        }
        let mut mask = Mask::none(self.rows);
        for &row in &self.unreadable_rows {
            mask.set(row as usize, true);
        }
        Some(mask)
    }
}

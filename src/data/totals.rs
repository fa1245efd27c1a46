//! Finds rows of totals or averages. One such row would decide a fit all alone.
//!
//! A row is taken for one only if its label says so and its figures are those of the other rows. They are looked for
//! at the two ends of a table, and in between only where one at an end speaks of a total.

use super::cell::Sort;
use super::{Column, Kind, ReadError, Table, fold};
use crate::stats::{Span, Tally};

const FIRST_ROWS: usize = 3;
const LAST_ROWS: usize = 8;
const MOST_SUBTOTALS: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
enum Statistic {
    Sum,
    Mean,
    Spread,
    Extreme,
    Count,
    /// One that is not worked out here, and that counts only after a row that has been borne out.
    Other,
}

/// The words of a label. Only those of sums and means count as part of a longer label, as in "Grand total".
const WORDS: [(Statistic, &str); 6] = [
    (
        Statistic::Sum,
        "total totals subtotal sum all overall totaal totale summe gesamt insgesamt somme suma σ ∑ 합계 총계 소계 총합 계 합 전체 전국 누계 총액 合計 合计",
    ),
    (Statistic::Mean, "mean means average averages avg mittelwert durchschnitt moyenne promedio 평균 平均"),
    (Statistic::Spread, "sd stdev std stddev standarddeviation 표준편차"),
    (Statistic::Extreme, "min max minimum maximum 최소 최대 최솟값 최댓값"),
    (Statistic::Count, "count n 개수"),
    (Statistic::Other, "median mode sem se stderr standarderror rsd cv var variance range change 중앙값 분산"),
];

fn statistic(label: &str) -> Option<Statistic> {
    let label = fold(label);
    // Korean tables space a short label out to fill its cell, and run a longer one together.
    let joined: String = label.chars().filter(|part| part.is_alphabetic() || *part == '∑').collect();
    let within = |known: &str| {
        label.split(|part: char| !part.is_alphabetic()).any(|word| word == known)
            || known.len() > 5 && !known.is_ascii() && joined.ends_with(known)
    };
    let says = |(statistic, words): &&(Statistic, &str)| {
        words
            .split(' ')
            .any(|known| joined == known || matches!(statistic, Statistic::Sum | Statistic::Mean) && within(known))
    };
    WORDS.iter().rev().find(says).map(|found| found.0)
}

pub fn is_summary_label(label: &str) -> bool {
    statistic(label).is_some()
}

/// The values of one column in some rows.
#[derive(Clone, Copy, Default)]
struct Values(Tally, Span);

impl Values {
    fn of(column: &Column, rows: impl IntoIterator<Item = usize>) -> Self {
        let mut values = Self::default();
        for value in rows.into_iter().map(|row| column.values.get(row)).filter(|value| value.is_finite()) {
            values.0.add(value, 1.0);
            values.1 = values.1.with(value);
        }
        values
    }

    fn and(self, other: Self) -> Self {
        Self(self.0.merge(other.0), self.1.join(other.1))
    }
}

/// How a row's figures compare with what some other rows would give.
#[derive(Clone, Copy, Default)]
struct Votes {
    agree: usize,
    /// Under a total: figures that are means, and others that lie among the data as a ratio's would.
    means: usize,
    ratios: usize,
    disagree: usize,
}

impl Votes {
    /// Counts a figure that is shown as `cell`.
    fn add(&mut self, statistic: Statistic, (figure, cell): (f64, &str), Values(others, span): Values) {
        // A constant column, such as a year, says nothing either way.
        if !figure.is_finite() || others.weight() < 2.0 || span.low.min(figure) == span.high.max(figure) {
            return;
        }
        let decimals =
            cell.rsplit_once(['.', ',']).map_or(0, |parts| parts.1.bytes().take_while(u8::is_ascii_digit).count());
        let rounding = 0.51 * 0.1f64.powi(if figure.fract() == 0.0 && decimals == 3 { 0 } else { decimals as i32 });
        let near = |exact: f64| (figure - exact).abs() <= rounding.max(0.002 * exact.abs());
        let agrees = match statistic {
            Statistic::Sum => near(others.mean() * others.weight()),
            Statistic::Mean => near(others.mean()),
            Statistic::Spread => near(others.sd()) || near((others.scatter() / others.weight()).sqrt()),
            Statistic::Extreme => figure == span.low || figure == span.high,
            Statistic::Count => figure == others.weight(),
            Statistic::Other => false,
        };
        match statistic {
            _ if agrees => self.agree += 1,
            Statistic::Sum if near(others.mean()) => self.means += 1,
            Statistic::Sum if span.contains(figure) => self.ratios += 1,
            _ => self.disagree += 1,
        }
    }

    fn carry(&self) -> bool {
        let figures = self.agree + self.means + self.ratios + self.disagree;
        let most = 2 * (self.agree + self.means) > figures;
        most || self.agree > self.disagree && (self.agree >= 2 || figures == 2)
    }
}

struct Candidate {
    row: usize,
    cells: Vec<String>,
    statistic: Statistic,
    /// One for each guess at which rows it sums up.
    votes: Vec<Votes>,
}

/// The labelled rows among some, and the column of a label that speaks of a total.
fn labelled(table: &Table, rows: &[usize], may_repeat: bool) -> Result<(Vec<Candidate>, Option<usize>), ReadError> {
    let (records, mut of_totals) = (table.records(rows)?, None);
    let candidate = |(&row, cells): (&usize, &Vec<String>)| {
        // A word that fills its column, such as a unit or "All ages", is a category.
        let is_rare = |column: usize| {
            may_repeat
                || 2 * records.iter().filter(|other| other[column] == cells[column]).count() <= records.len().max(2)
        };
        let mut words = (0..cells.len()).filter(|&column| Sort::of(&cells[column]) == Sort::Word).take(3);
        let (column, statistic) =
            words.find_map(|column| Some((column, statistic(&cells[column]).filter(|_| is_rare(column))?)))?;
        of_totals = of_totals.or((statistic == Statistic::Sum).then_some(column));
        Some(Candidate { row, cells: cells.clone(), statistic, votes: Vec::new() })
    };
    Ok((rows.iter().zip(&records).filter_map(candidate).collect(), of_totals))
}

/// The rows, from 0, that sum up others.
pub fn find(table: &Table) -> Result<Vec<usize>, ReadError> {
    let rows = table.rows();
    let (top, bottom) = (rows.min(FIRST_ROWS), rows.saturating_sub(LAST_ROWS).max(rows.min(FIRST_ROWS)));
    let (mut candidates, of_totals) = labelled(table, &(0..top).chain(bottom..rows).collect::<Vec<_>>(), false)?;
    if let Some(column) = of_totals {
        let between = table.rows_where(|grid, row| statistic(&grid.text(row, column)) == Some(Statistic::Sum))?;
        let between: Vec<usize> =
            between.iter().filter(|row| (top..bottom).contains(row)).take(MOST_SUBTOTALS).collect();
        candidates.extend(labelled(table, &between, true)?.0);
        candidates.sort_by_key(|candidate| candidate.row);
    }
    let sums: Vec<usize> = candidates
        .iter()
        .filter(|candidate| candidate.statistic == Statistic::Sum)
        .map(|candidate| candidate.row)
        .collect();
    let layout = &table.document.layout;
    let numeric = (0..layout.width())
        .filter(|&column| layout.schema.columns[column].kind == Kind::Number && !candidates.is_empty());
    table.each_column(&numeric.collect::<Vec<_>>(), |index, column| {
        let is_plain = |row: &usize| sums.binary_search(row).is_err();
        let (middle, subtotals) = (
            Values::of(column, (top..bottom).filter(is_plain)),
            sums.iter().copied().filter(|row| (top..bottom).contains(row)),
        );
        let with_labelled = middle.and(Values::of(column, subtotals));
        for candidate in &mut candidates {
            // It may sum the rows back to the last total, or on to the next.
            let (row, place) = (candidate.row, sums.partition_point(|&sum| sum < candidate.row));
            let (since, until) = (
                place.checked_sub(1).map_or(0, |last| sums[last] + 1),
                sums.iter().copied().find(|&sum| sum > row).unwrap_or(rows),
            );
            let mut guesses = vec![Values::of(column, since..row), Values::of(column, row + 1..until)];
            // At an end it may sum all the data, which starts and stops somewhere among the rows at the ends.
            for (start, stop) in (0..=top).flat_map(|start| (bottom..=rows).map(move |stop| (start, stop))) {
                let ends = (start..top).chain(bottom..stop);
                if !(start..stop).contains(&row)
                    && (start == 0 || row < start || sums.contains(&(start - 1)))
                    && (stop == rows || row >= stop || sums.contains(&stop))
                {
                    guesses.extend([
                        middle.and(Values::of(column, ends.clone().filter(is_plain))),
                        with_labelled.and(Values::of(column, ends)),
                    ]);
                }
            }
            candidate.votes.resize(guesses.len(), Votes::default());
            for (votes, others) in candidate.votes.iter_mut().zip(guesses) {
                votes.add(candidate.statistic, (column.values.get(row), &candidate.cells[index]), others);
            }
        }
    })?;
    let mut totals: Vec<usize> = Vec::new();
    for Candidate { row, statistic, votes, .. } in candidates {
        let follows_one = totals.last().is_some_and(|&last| last + 1 == row);
        if votes.iter().any(Votes::carry) || follows_one && statistic == Statistic::Other {
            totals.push(row);
        }
    }
    Ok(totals)
}

//! Finds rows of totals or averages at either end of a table. One such row would decide a fit all alone.

use super::cell::Sort;
use super::{Kind, ReadError, Table, fold};
use crate::stats::{Mask, Span, Tally};

const FIRST_ROWS: usize = 3;
const LAST_ROWS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Statistic {
    Sum,
    Mean,
    Spread,
    Extreme,
    Count,
}

fn statistic(label: &str) -> Option<Statistic> {
    const WORDS: [(Statistic, &str); 5] = [
        (
            Statistic::Sum,
            "total totals subtotal sum all overall totaal totale summe gesamt insgesamt somme suma 합계 총계 소계 총합 계 합 전체 전국 총합계 合計 合计",
        ),
        (Statistic::Mean, "mean means average averages avg mittelwert durchschnitt moyenne promedio 평균 平均"),
        (Statistic::Spread, "sd stdev std stddev deviation 표준편차"),
        (Statistic::Extreme, "min max minimum maximum 최소 최대 최솟값 최댓값"),
        (Statistic::Count, "count n 개수"),
    ];
    let label = fold(label);
    // Korean tables space a short label out to fill its cell: "합  계".
    let joined: String = label.split_whitespace().collect();
    let says =
        |known: &str| joined == known || label.split(|part: char| !part.is_alphanumeric()).any(|word| word == known);
    WORDS.iter().rev().find(|(_, words)| words.split(' ').any(says)).map(|found| found.0)
}

pub fn is_summary_label(label: &str) -> bool {
    statistic(label).is_some()
}

/// Whether a figure, shown as `cell`, is that statistic of the other rows.
fn bears_out(statistic: Statistic, (figure, cell): (f64, &str), others: &Tally, span: Span) -> bool {
    let decimals =
        cell.rsplit_once(['.', ',']).map_or(0, |parts| parts.1.bytes().take_while(u8::is_ascii_digit).count());
    let rounding = 0.51 * 0.1f64.powi(if figure.fract() == 0.0 && decimals == 3 { 0 } else { decimals as i32 });
    let near = |exact: f64| (figure - exact).abs() <= rounding.max(0.002 * exact.abs());
    match statistic {
        // A row of totals often averages the columns that have no sum.
        Statistic::Sum => near(others.mean() * others.weight()) || near(others.mean()),
        Statistic::Mean => near(others.mean()),
        Statistic::Spread => near(others.sd()) || near((others.scatter() / others.weight()).sqrt()),
        Statistic::Extreme => figure == span.low || figure == span.high,
        Statistic::Count => figure == others.weight(),
    }
}

/// The rows, from 0, whose label says that they sum up the rest and most of whose figures agree.
pub fn find(table: &Table) -> Result<Vec<usize>, ReadError> {
    let rows = table.rows();
    let ends: Vec<usize> =
        (0..rows.min(FIRST_ROWS)).chain(rows.saturating_sub(LAST_ROWS).max(FIRST_ROWS)..rows).collect();
    let records = table.records(&ends)?;
    let label = |cells: &[String]| {
        cells.iter().filter(|cell| Sort::of(cell) == Sort::Word).take(3).find_map(|cell| statistic(cell))
    };
    let labels: Vec<Option<Statistic>> = records.iter().map(|cells| label(cells)).collect();
    let from_top = labels.iter().take(FIRST_ROWS).take_while(|label| label.is_some()).count();
    let from_bottom = labels.iter().rev().take(LAST_ROWS).take_while(|label| label.is_some()).count();
    let candidates: Vec<usize> = (0..from_top).chain(ends.len() - from_bottom..ends.len()).collect();
    // Where every row at an end has such a label, it is a category, such as "All ages".
    if candidates.is_empty() || rows < candidates.len() + 2 || from_top == FIRST_ROWS || from_bottom == LAST_ROWS {
        return Ok(Vec::new());
    }
    let mut others = Mask::all(rows);
    candidates.iter().for_each(|&place| others.set(ends[place], false));
    let layout = &table.document.layout;
    let numeric: Vec<usize> =
        (0..layout.width()).filter(|&column| layout.columns[column].kind == Kind::Number).collect();
    let mut votes = vec![(0, 0); candidates.len()];
    table.each_column(&numeric, |index, column| {
        let (mut tally, mut span) = (Tally::default(), Span::EMPTY);
        for value in others.iter().map(|row| column.values.get(row)).filter(|value| value.is_finite()) {
            tally.add(value, 1.0);
            span = span.with(value);
        }
        for (&place, (agree, figures)) in candidates.iter().zip(&mut votes) {
            let figure = column.values.get(ends[place]);
            // A constant column, such as a year, says nothing either way.
            if let Some(statistic) =
                labels[place].filter(|_| figure.is_finite() && span.low.min(figure) < span.high.max(figure))
            {
                *figures += 1;
                *agree += usize::from(bears_out(statistic, (figure, &records[place][index]), &tally, span));
            }
        }
    })?;
    let agreed = candidates.iter().zip(votes).filter(|(_, (agree, figures))| *agree > 0 && 2 * agree >= *figures);
    Ok(agreed.map(|(&place, _)| ends[place]).collect())
}

//! The table of x, y, x², y² and xy that a calculation by hand starts from.

use super::{Page, shown};
use crate::present::document::{Element, TextColumn, TextTable};
use crate::present::names;
use crate::present::number::count;
use crate::stats::Observation;

/// Nobody copies out a longer table, so of one only the first few rows are shown.
const MOST_ROWS: usize = 30;
const FIRST_ROWS: usize = 5;

impl Page<'_> {
    pub(super) fn totals(&self) -> Vec<Element> {
        let Self { analysis, sums, n, .. } = *self;
        let sample = analysis.sample();
        let rows: Vec<usize> = sample.used.iter().take(if n <= MOST_ROWS { n } else { FIRST_ROWS }).collect();
        let gap = (rows.len() < n).then(|| "…".to_owned());
        let column = |heading: &str, term: fn(Observation) -> f64, total: f64| {
            let terms = rows.iter().map(|&row| shown(term(sample.observation(row))));
            TextColumn::figures(heading, terms.chain(gap.clone()).chain([shown(total)]))
        };
        let numbers = rows.iter().map(|row| (row + 1).to_string()).chain(gap.clone()).chain(["total".into()]);
        let columns = [
            column("x", |row| row.x, sums.sum_x),
            column("y", |row| row.y, sums.plain.sum_y),
            column("x²", |row| row.x * row.x, sums.sum_x_squared),
            column("y²", |row| row.y * row.y, sums.sum_y_squared),
            column("xy", |row| row.x * row.y, sums.sum_xy),
        ];
        vec![
            Element::text(format!(
                "x is {} and y is {}, in n = {} rows.",
                names::x(analysis),
                names::y(analysis),
                count(n)
            )),
            Element::Table(TextTable::new(TextColumn::names("row", numbers), columns)),
        ]
    }
}

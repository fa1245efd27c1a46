//! How well each column goes with y.

use std::sync::Arc;

use super::refusal::{Refusal, UnknownValue};
use super::selection::SetAside;
use super::spec::Spec;
use crate::base::{Mask, Series};
use crate::data::{Column, Kind, Table};
use crate::stats::{Fit, Sample, Shape};

#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    pub column: usize,
    /// The rows that it shares with y.
    pub n: usize,
    pub r: Option<f64>,
    pub p: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    /// By the size of r, largest first.
    pub columns: Vec<Ranked>,
    /// The rows that y has.
    pub rows: usize,
    pub unknown_values: Vec<UnknownValue>,
}

impl Ranked {
    fn new(column: usize, x: &Column, y: &Series, has_y: &Mask, level: f64) -> Self {
        let has_gaps = x.missing + x.unreadable > 0;
        let used = if has_gaps { Mask::matching(&x.values, f64::is_finite).and(has_y) } else { has_y.clone() };
        let sample = Sample { x: x.values.clone(), y: y.clone(), w: None, used: Arc::new(used), absorbed: None };
        let correlation = Fit::new(&sample, Shape::LINE).ok().map(|line| line.correlation(level));
        Self {
            column,
            n: sample.used.count(),
            r: correlation.and_then(|correlation| correlation.r),
            p: correlation.and_then(|correlation| correlation.p),
        }
    }

    /// |r|, or less than any |r| where there is none.
    fn strength(&self) -> f64 {
        self.r.map_or(-1.0, f64::abs)
    }
}

impl Ranking {
    /// The other numeric columns against the spec's y, on the rows that it leaves in.
    pub fn new(table: &Table, spec: &Spec) -> Result<Self, Refusal> {
        let y = spec.model.y_transform.of(&table.column_without(spec.model.y, &spec.rows.missing)?.values);
        let aside = SetAside::new(table, &spec.rows)?;
        let has_y =
            Mask::matching(&y, f64::is_finite).minus(&aside.excluded).minus(&aside.filtered).minus(&aside.controls);
        let schema = table.schema();
        let is_candidate = |&column: &usize| column != spec.model.y && schema.columns[column].kind != Kind::Text;
        let candidates: Vec<usize> = (0..schema.width()).filter(is_candidate).collect();
        let mut columns = Vec::new();
        table.each_column(&candidates, &spec.rows.missing, |column, x| {
            columns.push(Ranked::new(column, x, &y, &has_y, spec.questions.level))
        })?;
        columns.sort_by(|a, b| b.strength().total_cmp(&a.strength()).then(a.column.cmp(&b.column)));
        Ok(Self { columns, rows: has_y.count(), unknown_values: aside.unknown_values })
    }

    /// The columns that share at least half of y's rows, best first. A few rows can match by chance.
    pub fn contenders(&self) -> impl Iterator<Item = &Ranked> {
        self.columns.iter().filter(|ranked| 2 * ranked.n >= self.rows && ranked.r.is_some())
    }
}

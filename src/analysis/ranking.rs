//! How well each column goes with y.

use std::sync::Arc;

use super::pairs::SampledRows;
use super::refusal::{Refusal, UnknownValue};
use super::selection::SetAside;
use super::spec::Spec;
use crate::base::{Mask, Series};
use crate::data::{Column, Kind, Table};
use crate::stats::pairs::{Scaled, Strength};
use crate::stats::{Fit, Sample, Shape};

#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    pub column: usize,
    /// The rows that it shares with y.
    pub n: usize,
    pub r: Option<f64>,
    pub p: Option<f64>,
    /// `None` where r is.
    pub strength: Option<Strength>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    /// By the size of r, largest first.
    pub columns: Vec<Ranked>,
    /// The rows that y has.
    pub rows: usize,
    pub unknown_values: Vec<UnknownValue>,
}

/// y on some rows, with the sample of them that strength is judged on.
struct Response {
    values: Series,
    rows: Arc<Mask>,
    sampled: SampledRows,
    scaled: Scaled,
}

impl Response {
    fn new(values: Series, rows: Mask) -> Self {
        let sampled = SampledRows::of(&rows);
        Self { scaled: sampled.scaled(&values), sampled, values, rows: Arc::new(rows) }
    }
}

impl Ranked {
    fn new(column: usize, x: &Column, y: &Response, level: f64) -> Self {
        let has_gaps = x.missing + x.unreadable > 0;
        let shared =
            has_gaps.then(|| Response::new(y.values.clone(), Mask::matching(&x.values, f64::is_finite).and(&y.rows)));
        let y = shared.as_ref().unwrap_or(y);
        let sample = Sample { x: x.values.clone(), y: y.values.clone(), w: None, used: y.rows.clone(), absorbed: None };
        let correlation = Fit::new(&sample, Shape::LINE).ok().map(|line| line.correlation(level));
        let r = correlation.and_then(|correlation| correlation.r);
        Self {
            column,
            n: sample.used.count(),
            r,
            strength: r.map(|_| Strength::of(&y.sampled.scaled(&x.values), &y.scaled)),
            p: correlation.and_then(|correlation| correlation.p),
        }
    }

    pub fn is_curve(&self) -> bool {
        self.strength.is_some_and(Strength::is_curve)
    }

    /// Its strength, or less than any where it has none.
    fn share(&self) -> f64 {
        self.strength.map_or(-1.0, |strength| strength.share)
    }

    /// |r|, or less than any |r| where there is none.
    fn size_of_r(&self) -> f64 {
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
        let y = Response::new(y, has_y);
        let schema = table.schema();
        let is_candidate = |&column: &usize| column != spec.model.y && schema.columns[column].kind != Kind::Text;
        let candidates: Vec<usize> = (0..schema.width()).filter(is_candidate).collect();
        let mut columns = Vec::new();
        table.each_column(&candidates, &spec.rows.missing, |column, x| {
            columns.push(Ranked::new(column, x, &y, spec.questions.level))
        })?;
        columns.sort_by(|a, b| b.size_of_r().total_cmp(&a.size_of_r()).then(a.column.cmp(&b.column)));
        Ok(Self { columns, rows: y.rows.count(), unknown_values: aside.unknown_values })
    }

    /// The columns that share at least half of y's rows, best first. A few rows can match by chance.
    pub fn contenders(&self) -> impl Iterator<Item = &Ranked> {
        self.columns.iter().filter(|ranked| self.is_contender(ranked))
    }

    fn is_contender(&self, ranked: &Ranked) -> bool {
        2 * ranked.n >= self.rows && ranked.r.is_some()
    }

    /// Strongest first, where a curve counts as well as a line.
    pub fn by_strength(&self) -> Vec<&Ranked> {
        let mut columns: Vec<&Ranked> = self.columns.iter().collect();
        columns.sort_by(|a, b| b.share().total_cmp(&a.share()));
        columns
    }

    /// The best line, unless a curve does much better.
    pub fn likeliest(&self) -> Option<&Ranked> {
        let best_line = self.contenders().next()?;
        Some(self.curve_beating(best_line).unwrap_or(best_line))
    }

    /// The contender whose curve accounts for most, if that is much more than some column does.
    pub fn curve_beating(&self, taken: &Ranked) -> Option<&Ranked> {
        let curved = self.by_strength().into_iter().find(|ranked| ranked.is_curve() && self.is_contender(ranked))?;
        curved.strength?.is_well_above(taken.strength?).then_some(curved)
    }
}

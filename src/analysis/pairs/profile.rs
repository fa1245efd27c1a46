//! One column at a glance, and the sample of rows that strength is judged on.

use crate::base::{Mask, Series};
use crate::data::{Column, Unit};
use crate::stats::Span;
use crate::stats::pairs::{Centred, Scaled};

/// On so many rows, a share of variance has a standard error of about 0.02 at most.
const SAMPLED_ROWS: usize = 2000;

/// All of some rows if they are few, and otherwise a seeded sample that is spread evenly through them.
pub struct SampledRows(Vec<usize>);

impl SampledRows {
    pub fn of(rows: &Mask) -> Self {
        Self(rows.thinned(SAMPLED_ROWS).iter().collect())
    }

    fn values(&self, series: &Series) -> Vec<f64> {
        self.0.iter().map(|&row| series.get(row)).collect()
    }

    pub fn scaled(&self, series: &Series) -> Scaled {
        Scaled::new(&self.values(series))
    }
}

pub struct Profile {
    /// Its place in the schema.
    pub column: usize,
    pub unit: Unit,
    /// The rows in use that have no value, whether their cell is missing or unreadable.
    pub missing: usize,
    /// `None` where it has no values.
    pub span: Option<Span>,
    /// Its values in the sampled rows, which are the same for all columns. NaN where it has none.
    pub sample: Vec<f64>,
    pub scaled: Scaled,
}

impl Profile {
    pub(super) fn new(column: usize, parsed: &Column, used: &Mask, sampled: &SampledRows) -> Self {
        let values = &parsed.values;
        let mut span = Span::EMPTY;
        let mut missing = 0;
        if used.count() == values.len() {
            span = values.pages().map(Span::of).fold(span, Span::join);
            missing = parsed.missing + parsed.unreadable;
        } else {
            for value in used.iter().map(|row| values.get(row)) {
                missing += usize::from(value.is_nan());
                span = span.with(value);
            }
        }
        let sample = sampled.values(values);
        let span = (!span.is_empty()).then_some(span);
        Self { column, unit: parsed.unit, missing, span, scaled: Scaled::new(&sample), sample }
    }

    pub fn is_constant(&self) -> bool {
        self.span.is_none_or(|span| span.low == span.high)
    }

    fn sampled_values(&self) -> impl Iterator<Item = f64> {
        self.sample.iter().copied().filter(|value| !value.is_nan())
    }

    /// How many of the sampled values lie in each of some equal parts of its span.
    pub fn histogram(&self, bins: usize) -> Vec<usize> {
        let mut counts = vec![0; bins];
        let Some(span) = self.span.filter(|_| bins > 0) else { return counts };
        for value in self.sampled_values() {
            let share = if self.is_constant() { 0.5 } else { span.share(value) };
            counts[((share * bins as f64) as usize).min(bins - 1)] += 1;
        }
        counts
    }

    pub(super) fn centred(&self, values: Series) -> Centred {
        let mean = self.sampled_values().sum::<f64>() / self.sampled_values().count() as f64;
        let centre = if mean.is_finite() { mean } else { self.span.map_or(0.0, Span::middle) };
        Centred { values, centre, is_constant: self.is_constant() }
    }
}

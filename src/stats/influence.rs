//! One pass that finds the rows that stand out, and how far each diagnostic reaches.

use super::distributions::t_two_sided;
use super::{Block, Fit, Residuals, Sample, Span, defined};

/// How many rows each list keeps.
const KEPT: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct ScoredRow {
    pub row: usize,
    pub score: f64,
}

/// The rows with the highest scores, highest first. Of equals, the earlier row comes first.
#[derive(Clone, Debug, Default)]
pub struct TopRows(Vec<(usize, f64)>);

impl TopRows {
    /// What a score must beat to enter.
    fn bar(&self) -> f64 {
        self.0.get(KEPT - 1).map_or(f64::NEG_INFINITY, |last| last.1)
    }

    fn offer(&mut self, scores: impl Iterator<Item = f64>, row: impl Fn(usize) -> usize) {
        let (bar, before) = (self.bar(), self.0.len());
        self.0.extend(scores.enumerate().filter(|(_, score)| *score > bar).map(|(index, score)| (row(index), score)));
        if self.0.len() > before {
            self.0.sort_by(|a, b| b.1.total_cmp(&a.1));
            self.0.truncate(KEPT);
        }
    }

    fn merge(mut self, later: Self) -> Self {
        self.offer(later.0.iter().map(|entry| entry.1), |index| later.0[index].0);
        self
    }

    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|entry| entry.0)
    }

    pub fn above(&self, score: f64) -> impl Iterator<Item = usize> {
        self.0.iter().take_while(move |entry| entry.1 > score).map(|entry| entry.0)
    }

    pub fn first(&self) -> Option<ScoredRow> {
        self.0.first().map(|&(row, score)| ScoredRow { row, score })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Extremes {
    /// By Cook's distance, which is infinite here for a row of leverage 1.
    pub influential: TopRows,
    /// By the size of the studentized residual.
    pub outlying: TopRows,
    pub fitted: Span,
    pub residual: Span,
    pub studentized: Span,
    pub leverage: Span,
    pub cooks_d: Span,
}

impl Extremes {
    pub fn new(fit: &Fit, sample: &Sample) -> Self {
        let step = |extremes: &mut Self, block: &Block, rows: &Residuals| {
            let span = |values: &[f64]| Span::of(&values[..block.len()]);
            let spans = Self {
                fitted: span(&rows.fitted),
                residual: span(&rows.residual),
                studentized: span(&rows.studentized),
                leverage: span(&rows.leverage),
                cooks_d: span(&rows.cooks_d),
                ..Self::default()
            };
            if !fit.perfect && (spans.cooks_d.high > extremes.influential.bar() || spans.leverage.high > 0.5) {
                let score = |i: usize| if rows.slack[i] == 0.0 { f64::INFINITY } else { rows.cooks_d[i] };
                extremes.influential.offer((0..block.len()).map(score), |i| block.row(i));
            }
            if spans.studentized.magnitude() > extremes.outlying.bar() {
                extremes.outlying.offer(rows.studentized[..block.len()].iter().map(|t| t.abs()), |i| block.row(i));
            }
            *extremes = std::mem::take(extremes).merge(spans);
        };
        fit.fold_residuals(sample, Self::default, step, Self::merge)
    }

    fn merge(self, later: Self) -> Self {
        Self {
            influential: self.influential.merge(later.influential),
            outlying: self.outlying.merge(later.outlying),
            fitted: self.fitted.join(later.fitted),
            residual: self.residual.join(later.residual),
            studentized: self.studentized.join(later.studentized),
            leverage: self.leverage.join(later.leverage),
            cooks_d: self.cooks_d.join(later.cooks_d),
        }
    }
}

/// The chance that any of the fit's rows would have so large a studentized residual as this one, by Bonferroni's bound.
pub fn outlier_p(fit: &Fit, sample: &Sample, row: usize) -> Option<f64> {
    defined(t_two_sided(fit.residuals_at(sample.observation(row)).deleted(0), fit.df() as f64 - 1.0))
        .map(|p| (p * fit.n as f64).min(1.0))
}

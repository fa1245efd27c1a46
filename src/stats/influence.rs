//! One pass that finds the rows that stand out, and the range of each diagnostic.

use std::cmp::Ordering;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::distributions::t_two_sided;
use super::fit::Fit;
use super::numeric::defined::defined;
use super::points::Block;
use super::residuals::{Digits, Residuals};
use super::robust::GivenLine;
use super::sample::Sample;
use crate::base::Span;

/// How many rows each list keeps.
const KEPT: usize = 100;
/// A block with a leverage above this may hold a row of leverage 1, whose Cook's distance is NaN and so in no span.
const HIGH_LEVERAGE: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct ScoredRow {
    pub row: usize,
    pub score: f64,
}

impl ScoredRow {
    fn by_rank(&self, other: &Self) -> Ordering {
        other.score.total_cmp(&self.score).then(self.row.cmp(&other.row))
    }
}

/// The rows with the highest scores, highest first. Of equals, the earlier row comes first.
#[derive(Clone, Debug, Default)]
pub struct TopRows {
    entries: Vec<ScoredRow>,
}

impl TopRows {
    /// What a score must beat to enter.
    fn threshold(&self) -> f64 {
        self.entries.get(KEPT - 1).map_or(f64::NEG_INFINITY, |last| last.score)
    }

    /// The candidates must be later rows than those offered before.
    fn offer(&mut self, candidates: impl Iterator<Item = ScoredRow>) {
        let threshold = self.threshold();
        let count_before = self.entries.len();
        self.entries.extend(candidates.filter(|candidate| candidate.score > threshold));
        if self.entries.len() > count_before {
            // A task's first block offers all its rows, which are far quicker to choose from than to sort.
            if self.entries.len() > 2 * KEPT {
                self.entries.select_nth_unstable_by(KEPT, ScoredRow::by_rank);
                self.entries.truncate(KEPT);
            }
            self.entries.sort_by(ScoredRow::by_rank);
            self.entries.truncate(KEPT);
        }
    }

    fn offer_block(&mut self, block: &Block, score: impl Fn(usize) -> f64) {
        self.offer((0..block.len()).map(|point| ScoredRow { row: block.row(point), score: score(point) }));
    }

    fn merge(mut self, later: Self) -> Self {
        self.offer(later.entries.into_iter());
        self
    }

    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.entries.iter().map(|entry| entry.row)
    }

    /// The rows that score more than this.
    pub fn above(&self, score: f64) -> impl Iterator<Item = usize> {
        self.entries.iter().take_while(move |entry| entry.score > score).map(|entry| entry.row)
    }

    pub fn first(&self) -> Option<ScoredRow> {
        self.entries.first().copied()
    }
}

/// A score that enough rows are known to reach, which the threads share. No lower one can be kept in the end, so
/// passing over those changes no result, whichever thread is first.
#[derive(Default)]
struct Bar {
    /// No score is negative, so their bits are in their order.
    bits: AtomicU64,
}

impl Bar {
    fn raise_to(&self, top: &TopRows) {
        self.bits.fetch_max(top.threshold().max(0.0).to_bits(), Relaxed);
    }

    fn lets_in(&self, score: f64, top: &TopRows) -> bool {
        score > top.threshold() && score >= f64::from_bits(self.bits.load(Relaxed))
    }
}

#[derive(Default)]
struct Bars {
    influential: Bar,
    outlying: Bar,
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
        let bars = Bars::default();
        let add = |extremes: &mut Self, block: &Block, rows: &Residuals| extremes.add(fit, block, rows, &bars);
        let merge = |early: Self, late: Self| {
            let both = early.merge(late);
            bars.influential.raise_to(&both.influential);
            bars.outlying.raise_to(&both.outlying);
            both
        };
        fit.fold_residuals_with(sample, 0, Digits::Twelve, Self::default, add, merge)
    }

    /// Both lists are by the size of the residual. No row has a Cook's distance, whose span only makes an axis.
    pub fn about(line: &GivenLine, sample: &Sample) -> Self {
        let add = |extremes: &mut Self, block: &Block, rows: &mut Residuals| {
            line.diagnose(block, rows);
            let residual = Span::of(&rows.residual);
            if block.w.is_some() {
                extremes.outlying.offer_block(block, |point| rows.studentized[point].abs());
            } else if residual.magnitude() > extremes.outlying.threshold() {
                extremes.outlying.offer_block(block, |point| rows.residual[point].abs());
            }
            extremes.fitted = extremes.fitted.join(Span::of(&rows.fitted));
            extremes.residual = extremes.residual.join(residual);
            extremes.studentized = extremes.studentized.join(Span::of(&rows.studentized));
            extremes.leverage = extremes.leverage.join(Span::of(&rows.leverage));
        };
        let extremes = sample.fold_with_scratch(0, Self::default, add, Self::merge);
        Self { influential: extremes.outlying.clone(), cooks_d: Span::between(0.0, 1.0), ..extremes }
    }

    fn add(&mut self, fit: &Fit, block: &Block, rows: &Residuals, bars: &Bars) {
        let count = block.len();
        let studentized = Span::of(&rows.studentized[..count]);
        let leverage = Span::of(&rows.leverage[..count]);
        let cooks_d = Span::of(&rows.cooks_d[..count]);
        // The spans show that most blocks have no row to offer.
        if !fit.perfect && (bars.influential.lets_in(cooks_d.high, &self.influential) || leverage.high > HIGH_LEVERAGE)
        {
            self.influential.offer_block(block, |point| {
                if rows.one_minus_leverage[point] == 0.0 { f64::INFINITY } else { rows.cooks_d[point] }
            });
        }
        if bars.outlying.lets_in(studentized.magnitude(), &self.outlying) {
            self.outlying.offer_block(block, |point| rows.studentized[point].abs());
        }
        self.fitted = self.fitted.join(Span::of(&rows.fitted[..count]));
        self.residual = self.residual.join(Span::of(&rows.residual[..count]));
        self.studentized = self.studentized.join(studentized);
        self.leverage = self.leverage.join(leverage);
        self.cooks_d = self.cooks_d.join(cooks_d);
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

/// The chance that any of the fit's rows would have so large a studentized residual as this one, by Bonferroni's
/// bound: n times the two-sided p of its studentized deleted residual, which is t on df − 1 degrees of freedom.
pub fn outlier_p(fit: &Fit, sample: &Sample, row: usize) -> Option<f64> {
    let t = Residuals::of_point(fit, sample.observation(row)).studentized_deleted(0);
    let p = defined(t_two_sided(t, fit.df() as f64 - 1.0))?;
    Some((p * fit.n as f64).min(1.0))
}

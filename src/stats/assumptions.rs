//! Tests of the model's assumptions. Each also gives the size of the departure, since in a large file any is significant.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::HashMap;

use super::covariance::{Square, add_products, add_squares, dot};
use super::distributions::{chi_square_tail, f_two_sided, normal_tail};
use super::shapiro::shapiro_wilk;
use super::{Block, FDegrees, FTest, Fit, Residuals, Sample, Shape, Tally, defined, select, sort_key};
use crate::base::Mask;
use crate::base::memory::Purpose;

/// Above this many rows, normality is tested by Jarque–Bera.
pub const SHAPIRO_LIMIT: usize = 5000;
const LACK_OF_FIT_LIMIT: usize = 10_000;

#[derive(Clone, Copy, Debug)]
pub struct Test {
    /// `None` where it is infinite.
    pub statistic: Option<f64>,
    pub p: f64,
    pub size: f64,
}

impl Test {
    pub(super) fn new(statistic: f64, p: f64, size: f64) -> Option<Self> {
        Some(Self { statistic: defined(statistic), p: defined(p)?, size })
    }
}

/// The F test of adding two more powers of x, or one. The size is the share of SSE that they remove.
pub fn linearity(fit: &Fit, sample: &Sample) -> Option<Test> {
    let richer = |added: usize| Fit::auxiliary(sample, Shape { degree: fit.shape.degree + added, ..fit.shape }).ok();
    let richer = [2, 1].into_iter().filter(|&added| added < fit.df()).find_map(richer)?;
    let left = richer.sse_as(fit);
    let gained = (fit.sse - left).value().max(0.0);
    let test = FTest::new((gained, fit.df() - richer.df()), (left.value(), richer.df()));
    Test::new(test.f.unwrap_or(f64::INFINITY), test.p?, gained / fit.sse.value())
}

/// Koenker's form of the Breusch–Pagan test. The size is the sd of the fitted e² over the mean of e².
pub fn breusch_pagan(fit: &Fit, sample: &Sample) -> Option<Test> {
    let squares = Sample { y: fit.series(sample, |rows, i| rows.standard[i].powi(2)), ..sample.unweighted() };
    let trend = Fit::at_most(&squares, Shape { intercept: true, ..fit.shape }).filter(|_| fit.df() > 1)?;
    let n = fit.n as f64;
    // Where every residual has the same size, their squares differ only by rounding.
    let statistic = if trend.y_span.radius() < 1e-12 { 0.0 } else { n * trend.r_squared()? };
    let size = (trend.anova().ssr? / n).sqrt() / (fit.df() as f64 / n);
    Test::new(statistic, chi_square_tail(statistic, trend.shape.degree as f64), size)
}

/// The Goldfeld–Quandt test: the MSE of the upper half of x over that of the lower half, two-sided.
pub fn goldfeld_quandt(fit: &Fit, sample: &Sample) -> Option<FTest> {
    let median = select(&mut sample.collect(Purpose::Median, |x, _| x), fit.n / 2);
    let mut lower = Mask::matching(&sample.x, |x| x < median).and(&sample.used);
    let ties = Mask::matching(&sample.x, |x| x == median).and(&sample.used);
    ties.iter().take(fit.n / 2 - lower.count()).for_each(|row| lower.set(row, true));
    let upper = Mask::clone(&sample.used).minus(&lower);
    let half = |rows: Mask| Fit::at_most(&sample.only(rows), fit.shape).filter(|half| half.df() > 0);
    let (lower, upper) = (half(lower)?, half(upper)?);
    let mse = |half: &Fit| half.sse_as(fit).value() / half.df() as f64;
    let f = mse(&upper) / mse(&lower);
    let p = (!f.is_nan()).then(|| f_two_sided(f, upper.df() as f64, lower.df() as f64))?;
    Some(FTest { f: defined(f), p: Some(p), df: FDegrees { numerator: upper.df(), denominator: lower.df() } })
}

/// Whether a column ever rises, and ever falls, from one row to the next.
#[derive(Clone, Copy, Default)]
pub struct Order {
    rises: bool,
    falls: bool,
}

impl Order {
    fn of(values: &[f64]) -> Self {
        Self { rises: !values.is_sorted_by(|a, b| a >= b), falls: !values.is_sorted() }
    }

    fn merge(self, other: Self) -> Self {
        Self { rises: self.rises || other.rises, falls: self.falls || other.falls }
    }

    pub fn is_sorted(self) -> bool {
        !(self.rises && self.falls)
    }
}

/// Sums over the residuals in file order, from which independence and normality are tested.
#[derive(Default)]
pub struct ResidualSums {
    /// Of the first four powers of the residuals.
    moments: [f64; 4],
    /// Studentized residuals inside ±2, and all that are defined.
    inside: (usize, usize),
    /// Of the squared steps from one residual to the next.
    steps: f64,
    /// Products of the steps of the design's columns.
    design_steps: Box<Square>,
    /// Of the squared steps of those steps.
    design_bends: f64,
    pub x_order: Order,
    pub y_order: Order,
}

impl ResidualSums {
    pub fn new(fit: &Fit, sample: &Sample) -> Self {
        let last_row = sample.used.before(sample.x.len()).next();
        let step = |sums: &mut Self, block: &Block, rows: &Residuals| {
            let (own, last) = (block.lead..block.len(), Some(block.row(block.len() - 1)) == last_row);
            for (&e, &t) in rows.standard[own.clone()].iter().zip(&rows.studentized[own.clone()]) {
                let powers = [e, e * e, e * e * e, e * e * (e * e)];
                (0..4).for_each(|power| sums.moments[power] += powers[power]);
                sums.inside = (sums.inside.0 + usize::from(t.abs() < 2.0), sums.inside.1 + usize::from(!t.is_nan()));
            }
            // `steps[i]` leads into point i. No step leads into the first point or out of the last.
            let steps = |values: &[f64]| -> Vec<f64> {
                let inner = values[1..block.len()].iter().zip(values).map(|(next, value)| next - value);
                [0.0].into_iter().chain(inner).chain(last.then_some(0.0)).collect()
            };
            let own_steps = &steps(&rows.standard)[block.lead..];
            sums.steps += dot(own_steps, own_steps);
            let mut columns: Vec<_> = rows.design[..fit.shape.terms()].iter().map(|column| steps(column)).collect();
            for column in &mut columns {
                let from = &column[block.lead.max(1) - 1..];
                let bends: Vec<f64> = from[1..].iter().zip(from).map(|(next, step)| next - step).collect();
                sums.design_bends += dot(&bends, &bends);
                column.drain(..block.lead);
            }
            add_products(&mut sums.design_steps, &columns);
            sums.x_order = sums.x_order.merge(Order::of(block.x));
            sums.y_order = sums.y_order.merge(Order::of(block.y));
        };
        let merge = |a: Self, b: Self| Self {
            moments: std::array::from_fn(|power| a.moments[power] + b.moments[power]),
            inside: (a.inside.0 + b.inside.0, a.inside.1 + b.inside.1),
            steps: a.steps + b.steps,
            design_steps: add_squares(a.design_steps, b.design_steps),
            design_bends: a.design_bends + b.design_bends,
            x_order: a.x_order.merge(b.x_order),
            y_order: a.y_order.merge(b.y_order),
        };
        fit.fold_residuals_with_lead(sample, 2, Self::default, step, merge)
    }

    /// The Durbin–Watson test, two-sided, from the statistic's exact mean and variance on this design.
    pub fn durbin_watson(&self, fit: &Fit) -> Option<Test> {
        let (n, df, statistic) = (fit.n as f64, fit.df() as f64, self.steps / self.moments[1]);
        let products = self.design_steps.as_flattened();
        let trace = 2.0 * (n - 1.0) - (0..fit.shape.terms()).map(|k| self.design_steps[k][k]).sum::<f64>();
        let trace_of_square = 2.0 * (3.0 * n - 4.0) - 2.0 * self.design_bends + dot(products, products);
        let variance = 2.0 * (trace_of_square - trace * trace / df) / (df * (df + 2.0));
        let z = (variance > 1e-14).then(|| (statistic - trace / df) / variance.sqrt())?;
        Test::new(statistic, 2.0 * normal_tail(z.abs()), (1.0 - statistic / 2.0).abs())
    }

    pub fn skewness(&self, fit: &Fit) -> f64 {
        self.shape(fit).0
    }

    /// The skewness and the excess kurtosis of the residuals.
    fn shape(&self, fit: &Fit) -> (f64, f64) {
        let [mean, second, third, fourth] = self.moments.map(|sum| sum / fit.n as f64);
        let variance = second - mean * mean;
        let skew = third - 3.0 * mean * second + 2.0 * mean.powi(3);
        let tails = fourth - 4.0 * mean * third + 6.0 * mean * mean * second - 3.0 * mean.powi(4);
        (skew / variance.powf(1.5), tails / (variance * variance) - 3.0)
    }

    /// Shapiro–Wilk, or Jarque–Bera for many rows. The size is the larger of |skewness| and |excess kurtosis| / 3.
    pub fn normality(&self, fit: &Fit, sample: &Sample) -> Option<Test> {
        let (skewness, kurtosis) = self.shape(fit);
        let (statistic, p) = match fit.n {
            _ if fit.df() < 2 => return None,
            ..=SHAPIRO_LIMIT => {
                let keep =
                    |all: &mut Vec<f64>, block: &Block, rows: &Residuals| all.extend(&rows.standard[..block.len()]);
                shapiro_wilk(fit.fold_residuals(sample, Vec::new, keep, |a, b| [a, b].concat()))
            }
            n => {
                let statistic = n as f64 / 6.0 * (skewness * skewness + kurtosis * kurtosis / 4.0);
                (statistic, chi_square_tail(statistic, 2.0))
            }
        };
        Test::new(statistic, p, skewness.abs().max(kurtosis.abs() / 3.0))
    }

    pub fn within_two(&self) -> Option<f64> {
        defined(self.inside.0 as f64 / self.inside.1 as f64)
    }
}

/// The residual sum of squares, split by the rows that share an x.
#[derive(Clone, Copy, Debug)]
pub struct LackOfFit {
    pub test: FTest,
    /// The share of SSE that is pure error.
    pub pure_share: f64,
}

impl LackOfFit {
    /// As evidence of a bend, where the replicates are by design and not chance ties: pure error has at least n/2
    /// degrees of freedom. The size is the share of SSE that is lack of fit, beyond what chance gives.
    pub fn among_replicates(&self, n: usize) -> Option<Test> {
        let FDegrees { numerator: lack_df, denominator: pure_df } = self.test.df;
        let by_chance = self.pure_share * lack_df as f64 / pure_df as f64;
        let size = 1.0 - self.pure_share - by_chance;
        Test::new(self.test.f.unwrap_or(f64::INFINITY), self.test.p.filter(|_| 2 * pure_df >= n)?, size)
    }
}

/// `None` unless some x repeats, or above 10,000 different x values.
pub fn lack_of_fit(fit: &Fit, sample: &Sample) -> Option<LackOfFit> {
    type Groups = HashMap<u64, Tally>;
    let too_many = AtomicBool::new(false);
    let note = |groups: &Groups| too_many.fetch_or(groups.len() > LACK_OF_FIT_LIMIT, Relaxed);
    let step = |(groups, rows): &mut (Groups, Box<Residuals>), block: &Block| {
        if !note(groups) {
            rows.fill(fit, block);
            for (i, &x) in block.x.iter().enumerate() {
                let (residual, weight) = (rows.residual[i] * fit.y_scale.factor, block.weight(i) * fit.w_scale.factor);
                groups.entry(sort_key(x)).or_default().add(residual, weight);
            }
        }
    };
    let merge = |mut early: (Groups, _), late: (Groups, _)| {
        if !note(&early.0) {
            for (x, tally) in late.0 {
                let merged = early.0.entry(x).or_default();
                *merged = merged.merge(tally);
            }
        }
        early
    };
    let (groups, _) = sample.fold_with_lead(0, Default::default, step, merge);
    if too_many.into_inner() || groups.len() > LACK_OF_FIT_LIMIT || groups.len() == fit.n {
        return None;
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_unstable_by_key(|group| group.0);
    let pure: f64 = groups.iter().map(|(_, tally)| tally.scatter()).sum();
    let lack: f64 = groups.iter().map(|(_, tally)| tally.weight() * tally.mean().powi(2)).sum();
    let test = FTest::new((lack, groups.len().saturating_sub(fit.shape.terms())), (pure, fit.n - groups.len()));
    Some(LackOfFit { test, pure_share: pure / fit.sse.value() })
}

//! Whether the order of the rows is an order in time, and how much first-order autoregressive errors explain.

use super::curves::{Design, Row};
use super::least_squares::Products;
use super::points::Points;
use super::summaries::{Standardised, greatest, least, median};

/// Steps within this share of the usual one are even, as months of 28 to 31 days are.
const EVEN_WITHIN: f64 = 0.25;
/// Weekends and lost readings leave gaps, so only this share of the steps must be even.
const LEAST_SHARE_EVEN: f64 = 0.75;
/// The lag-1 correlations above which x and y drift.
const DRIFTING_X: f64 = 0.8;
const DRIFTING_Y: f64 = 0.7;
/// The most that is added to those correlations for the shortness of a series.
const GREATEST_BIAS: f64 = 0.1;
/// A series that drifts does not cross this share of its range in one step.
const LONGEST_DRIFT: f64 = 0.6;
/// In so many rows, a series that drifts keeps a lag-1 correlation above this about their own mean.
const FEWEST_ROWS_OF_A_KIND: usize = 10;
const DRIFTING_WITHIN_KINDS: f64 = 0.4;
/// The values of ρ that are tried are tanh of the multiples of this, up to 0.9998.
const RHO_STEP: f64 = 0.1;
const RHO_STEPS: u32 = 46;

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// The order of the rows tells nothing.
    None,
    /// x is time, or like it.
    InTime,
    /// x and y are both series that drift.
    Drifting,
}

impl Order {
    pub fn of(points: &Points) -> Self {
        let (Some(x), Some(y)) = (Standardised::of(points.x.clone()), Standardised::of(points.y.clone())) else {
            return Self::None;
        };
        let steps = points.steps(&x.values);
        if are_even(&steps) || points.evidence.x_is_time && move_on(&steps) {
            return Self::InTime;
        }
        // A small sample's lag-1 correlation is too low by about 4/n (Kendall 1954), which tells in a short series.
        let bias = (4.0 / points.len() as f64).min(GREATEST_BIAS);
        let both_drift = points.lag_correlation(&x.values) + bias > DRIFTING_X
            && points.lag_correlation(&y.values) + bias > DRIFTING_Y;
        let is_in_time = if is_sorted(&steps) { has_calendar(points) } else { !is_by_groups(&x.values, &steps) };
        if both_drift && is_in_time && !drifts_only_between_kinds(points, &x.values) {
            Self::Drifting
        } else {
            Self::None
        }
    }
}

fn is_sorted(steps: &[f64]) -> bool {
    steps.iter().all(|&step| step >= 0.0) || steps.iter().all(|&step| step <= 0.0)
}

/// Whether the rows follow one another at any intervals, and seldom share a moment as those of several hosts do.
fn move_on(steps: &[f64]) -> bool {
    let moving = steps.iter().filter(|&&step| step != 0.0).count();
    is_sorted(steps) && moving as f64 >= LEAST_SHARE_EVEN * steps.len() as f64
}

fn are_even(steps: &[f64]) -> bool {
    let usual = median(steps.to_vec());
    let even = steps.iter().filter(|&&step| (step - usual).abs() < EVEN_WITHIN * usual.abs()).count();
    is_sorted(steps) && even > 0 && even as f64 >= LEAST_SHARE_EVEN * steps.len() as f64
}

/// Whether another column counts the rows off in even steps, and is not merely their number from 0 or 1.
/// That tells a series that only rises from a file that was sorted by x.
fn has_calendar(points: &Points) -> bool {
    let columns = points.evidence.bystanders.iter().filter_map(|bystander| bystander.numbers.as_ref());
    columns.map(|numbers| points.cells(numbers)).any(|cells| least(&cells) > 1.0 && are_even(&points.steps(&cells)))
}

/// Whether x stays the same within each group of rows, or climbs through each and falls back like a saw's teeth.
fn is_by_groups(x: &[f64], steps: &[f64]) -> bool {
    let rises: Vec<f64> = steps.iter().copied().filter(|&step| step > 0.0).collect();
    let falls: Vec<f64> = steps.iter().filter(|&&step| step < 0.0).map(|step| -step).collect();
    let mostly_still = 2 * (rises.len() + falls.len()) < steps.len();
    let (many, few) = if rises.len() > falls.len() { (rises, falls) } else { (falls, rises) };
    let few_undo_many = 4 * few.len() < many.len() && 3.0 * few.iter().sum::<f64>() > many.iter().sum::<f64>();
    let longest_step = greatest(steps).max(-least(steps));
    mostly_still || few_undo_many || longest_step > LONGEST_DRIFT * (greatest(x) - least(x))
}

/// Whether the file lists one kind of thing after another, as a column of text shows, and x does not drift within them.
fn drifts_only_between_kinds(points: &Points, x: &[f64]) -> bool {
    points.evidence.bystanders.iter().filter(|bystander| bystander.numbers.is_none()).any(|bystander| {
        let levels = points.cells(&bystander.levels);
        let mut within = Vec::with_capacity(x.len());
        for stretch in levels.chunk_by(|a, b| a == b) {
            if stretch.len() < FEWEST_ROWS_OF_A_KIND {
                return false;
            }
            let values = &x[within.len()..][..stretch.len()];
            let mean = values.iter().sum::<f64>() / values.len() as f64;
            within.extend(values.iter().map(|value| value - mean));
        }
        points.lag_correlation(&within) < DRIFTING_WITHIN_KINDS
    })
}

/// The log-likelihood with AR(1) errors, at the best ρ ≥ 0 (Prais and Winsten 1954). Each row v that follows a row u
/// becomes v − ρu, whose products are (1 − ρ) vv′ − ρ(1 − ρ) uu′ + ρ (v − u)(v − u)′. The first of a run is
/// multiplied by √(1 − ρ²).
pub fn log_likelihood(points: &Points, design: &Design) -> f64 {
    let mut firsts = Products::ZERO;
    let mut lasts = Products::ZERO;
    let mut steps = Products::ZERO;
    let mut runs = 0.0;
    for (point, row) in design.rows().enumerate() {
        if points.follows[point] {
            let previous = design.row(point - 1);
            let step: Row = std::array::from_fn(|column| row[column] - previous[column]);
            steps.add_row(&step, 1.0);
        } else {
            firsts.add_row(&row, 1.0);
            runs += 1.0;
        }
        if points.follows.get(point + 1) != Some(&true) {
            lasts.add_row(&row, 1.0);
        }
    }
    let at = |rho: f64| {
        let mut whitened = Products::ZERO;
        whitened.add(&design.products, (1.0 - rho).powi(2));
        whitened.add(&firsts, rho * (1.0 - rho));
        whitened.add(&lasts, rho * (1.0 - rho));
        whitened.add(&steps, rho);
        whitened.solve().log_likelihood(design.n()) + runs / 2.0 * (1.0 - rho * rho).ln()
    };
    (0..=RHO_STEPS).map(|step| at((f64::from(step) * RHO_STEP).tanh())).fold(f64::NEG_INFINITY, f64::max)
}

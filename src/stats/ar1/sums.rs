//! The one pass over the rows, after which a fit at any ρ costs nothing.

use crate::stats::fit::Fit;
use crate::stats::points::Block;
use crate::stats::residuals::{Digits, Residuals};
use crate::stats::robust::Design;
use crate::stats::sample::Sample;

/// A row of the regression of e, the scaled least-squares residual, on a constant and z, the standardized x.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub one: f64,
    pub z: f64,
    pub e: f64,
}

impl Row {
    /// This row, less a share of another.
    pub fn less(self, share: f64, other: Self) -> Self {
        Self { one: self.one - share * other.one, z: self.z - share * other.z, e: self.e - share * other.e }
    }
}

/// The sums of squares and products of some rows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Products {
    pub one_one: f64,
    pub one_z: f64,
    pub one_e: f64,
    pub zz: f64,
    pub ze: f64,
    pub ee: f64,
}

impl Products {
    fn of(Row { one, z, e }: Row) -> Self {
        Self { one_one: one * one, one_z: one * z, one_e: one * e, zz: z * z, ze: z * e, ee: e * e }
    }

    /// These, and a multiple of others.
    fn plus(self, factor: f64, other: Self) -> Self {
        Self {
            one_one: self.one_one + factor * other.one_one,
            one_z: self.one_z + factor * other.one_z,
            one_e: self.one_e + factor * other.one_e,
            zz: self.zz + factor * other.zz,
            ze: self.ze + factor * other.ze,
            ee: self.ee + factor * other.ee,
        }
    }
}

/// What the pass has gathered from some consecutive rows.
#[derive(Default)]
struct Stretch {
    levels: Products,
    changes: Products,
    first: Option<Row>,
    last: Option<Row>,
    /// The median step of x in each block.
    steps: Vec<f64>,
}

impl Stretch {
    fn add(&mut self, block: &Block, row: impl Fn(usize) -> Row) {
        for point in block.lead..block.len() {
            let current = row(point);
            self.levels = self.levels.plus(1.0, Products::of(current));
            if point > 0 {
                self.changes = self.changes.plus(1.0, Products::of(current.less(1.0, row(point - 1))));
            }
        }
        self.first = self.first.or(Some(row(block.lead)));
        self.last = Some(row(block.len() - 1));
        self.steps.extend(median(block.x.windows(2).map(|pair| pair[1] - pair[0]).collect()));
    }

    fn merge(mut self, later: Self) -> Self {
        self.steps.extend(later.steps);
        Self {
            levels: self.levels.plus(1.0, later.levels),
            changes: self.changes.plus(1.0, later.changes),
            first: self.first.or(later.first),
            last: later.last.or(self.last),
            steps: self.steps,
        }
    }
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    let count = values.len();
    let lower_rank = count.checked_sub(1)? / 2;
    let mut at_rank = |rank: usize| *values.select_nth_unstable_by(rank, f64::total_cmp).1;
    Some(at_rank(lower_rank).midpoint(at_rank(count / 2)))
}

#[derive(Clone, Copy, Debug)]
pub struct LaggedSums {
    pub n: f64,
    /// Of the rows.
    pub levels: Products,
    /// Of the changes from row to row.
    changes: Products,
    pub first: Row,
    pub last: Row,
    /// The median step of z from row to row: over many blocks, the median of their medians.
    /// Where most rows repeat the last x, it is the mean step.
    pub step: f64,
}

impl LaggedSums {
    /// The residuals of `fit` are counted in `y_unit`s.
    pub fn new(fit: &Fit, sample: &Sample, design: Design, y_unit: f64) -> Option<Self> {
        let add = |stretch: &mut Stretch, block: &Block, rows: &Residuals| {
            let row = |point: usize| Row {
                one: 1.0,
                z: design.standardize(block.x[point]),
                e: rows.residual[point] / y_unit,
            };
            stretch.add(block, row);
        };
        let whole = fit.fold_residuals_with(sample, 1, Digits::All, Stretch::default, add, Stretch::merge);
        let n = fit.n as f64;
        let first = whole.first?;
        let last = whole.last?;
        let median_step = median(whole.steps)? / design.unit();
        let step = if median_step == 0.0 { (last.z - first.z) / (n - 1.0) } else { median_step };
        Some(Self { n, levels: whole.levels, changes: whole.changes, first, last, step })
    }

    /// The products of the Prais-Winsten rows √(1 − ρ²) v₁ and vₜ − ρ vₜ₋₁, in a form that keeps its digits near ρ = 1:
    /// (1 − ρ)² Σ v v′ + ρ Σ Δv Δv′ + ρ (1 − ρ) (v₁ v₁′ + vₙ vₙ′).
    pub fn whitened(&self, one_minus_rho: f64) -> Products {
        let rho = 1.0 - one_minus_rho;
        let ends = Products::of(self.first).plus(1.0, Products::of(self.last));
        Products::default()
            .plus(one_minus_rho.powi(2), self.levels)
            .plus(rho, self.changes)
            .plus(rho * one_minus_rho, ends)
    }
}

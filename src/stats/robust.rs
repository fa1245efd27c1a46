//! The covariance of the coefficients: classic, or a sandwich that allows for unequal or serial errors.

use super::basis::Terms;
use super::{Block, Fit, Residuals, Sample};

/// Of the coefficients of the orthonormal polynomials, in units of s².
#[derive(Clone, Debug)]
pub enum Covariance {
    /// The identity.
    Classic,
    Sandwich(Box<Square>),
}

pub(super) type Square = Terms<Terms<f64>>;

pub(super) fn add_squares(mut sum: Box<Square>, more: Box<Square>) -> Box<Square> {
    sum.as_flattened_mut().iter_mut().zip(more.as_flattened()).for_each(|(sum, more)| *sum += more);
    sum
}

/// The inner product, in four strands so that the additions overlap.
pub(super) fn dot(one: &[f64], other: &[f64]) -> f64 {
    let mut strands = [0.0; 4];
    let ((one, one_rest), (other, other_rest)) = (one.as_chunks::<4>(), other.as_chunks::<4>());
    for (one, other) in one.iter().zip(other) {
        (0..4).for_each(|strand| strands[strand] += one[strand] * other[strand]);
    }
    strands.iter().sum::<f64>() + one_rest.iter().zip(other_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// Adds the inner product of each pair of columns.
pub(super) fn add_products(sum: &mut Square, columns: &[Vec<f64>]) {
    for (j, one) in columns.iter().enumerate() {
        for (k, other) in columns[..=j].iter().enumerate() {
            sum[j][k] += dot(one, other);
            sum[k][j] = sum[j][k];
        }
    }
}

impl Covariance {
    /// MacKinnon and White's HC3. A row of leverage 1 makes it NaN.
    pub fn hc3(fit: &Fit, sample: &Sample) -> Self {
        let step = |sum: &mut Box<Square>, block: &Block, rows: &Residuals| {
            let pulls: Vec<f64> = (0..block.len()).map(|i| rows.standard[i] / rows.slack[i]).collect();
            let score = |column: &Vec<f64>| column.iter().zip(&pulls).map(|(unit, pull)| unit * pull).collect();
            add_products(sum, &rows.design[..fit.shape.terms()].iter().map(score).collect::<Vec<_>>());
        };
        Self::Sandwich(fit.fold_residuals((sample, 0), Box::default, step, add_squares))
    }

    pub fn newey_west_lag(n: usize) -> usize {
        (4.0 * (n as f64 / 100.0).powf(2.0 / 9.0)) as usize
    }

    /// Newey and West's estimate. Bartlett's weights are those of a moving sum squared, so the lag costs nothing.
    pub fn newey_west(fit: &Fit, sample: &Sample) -> Self {
        let lag = Self::newey_west_lag(fit.n);
        let last_row = sample.used.before(sample.x.len()).next();
        let step = |sum: &mut Box<Square>, block: &Block, rows: &Residuals| {
            // The windows that hang over the end of the data count too.
            let overhang = if Some(block.row(block.len() - 1)) == last_row { lag } else { 0 };
            let moving_sums = |column: &Vec<f64>| {
                let score = |i: usize| if i < block.len() { column[i] * rows.standard[i] } else { 0.0 };
                let mut window: f64 = (0..block.lead).map(score).sum();
                let slide = |i: usize| {
                    window += score(i) - if i > lag { score(i - lag - 1) } else { 0.0 };
                    window
                };
                (block.lead..block.len() + overhang).map(slide).collect()
            };
            add_products(sum, &rows.design[..fit.shape.terms()].iter().map(moving_sums).collect::<Vec<_>>());
        };
        let mut sum = fit.fold_residuals((sample, lag), Box::default, step, add_squares);
        let factor = fit.n as f64 / fit.df() as f64 / (lag + 1) as f64;
        sum.as_flattened_mut().iter_mut().for_each(|entry| *entry *= factor);
        Self::Sandwich(sum)
    }

    /// The standard deviation of a combination of the coefficients, in units of s.
    pub(super) fn spread(&self, combination: &[f64]) -> f64 {
        let size = combination.iter().fold(f64::MIN_POSITIVE, |size, part| part.abs().max(size));
        let image = |j: usize| match self {
            Self::Classic => combination[j],
            Self::Sandwich(matrix) => dot(&matrix[j][..combination.len()], combination),
        };
        size * (0..combination.len()).map(|j| (combination[j] / size) * (image(j) / size)).sum::<f64>().sqrt()
    }
}

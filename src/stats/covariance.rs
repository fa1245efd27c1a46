//! The covariance of the coefficients: classic, or a sandwich that allows for unequal or serial errors.

use super::basis::Terms;
use super::{Block, Fit, Residuals, Sample};

/// Of the coefficients of the orthonormal polynomials, in units of s².
#[derive(Clone, Debug)]
pub enum Covariance {
    /// The identity.
    Classic,
    Sandwich {
        matrix: Box<Square>,
        /// The fit without each row whose leverage is so near 1 that its term would drown the matrix.
        without_far_rows: Vec<Fit>,
    },
    /// A row of leverage 1 leaves HC3 with nothing to go by.
    Undefined,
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
    /// MacKinnon and White's HC3, which is the sum over the rows of (b − b without the row)².
    ///
    /// For most rows that change follows from e / (1 − h). Near leverage 1 this cancels, so the row is really left out.
    pub fn hc3(fit: &Fit, sample: &Sample) -> Self {
        const NEAR_FULL_LEVERAGE: f64 = 1e-4;
        #[derive(Default)]
        struct Sums {
            matrix: Box<Square>,
            far_rows: Vec<usize>,
        }
        let step = |sums: &mut Sums, block: &Block, rows: &Residuals| {
            let is_far = |i: usize| rows.slack[i] < NEAR_FULL_LEVERAGE;
            let pull = |i: usize| if is_far(i) { 0.0 } else { rows.standard[i] / rows.slack[i] };
            let pulls: Vec<f64> = (0..block.len()).map(pull).collect();
            let score = |column: &Vec<f64>| column.iter().zip(&pulls).map(|(unit, pull)| unit * pull).collect();
            add_products(&mut sums.matrix, &rows.design[..fit.shape.terms()].iter().map(score).collect::<Vec<_>>());
            sums.far_rows.extend((0..block.len()).filter(|&i| is_far(i)).map(|i| block.row(i)));
        };
        let merge = |early: Sums, late: Sums| Sums {
            matrix: add_squares(early.matrix, late.matrix),
            far_rows: [early.far_rows, late.far_rows].concat(),
        };
        let Sums { matrix, far_rows } = fit.fold_residuals(sample, Sums::default, step, merge);
        match far_rows.into_iter().map(|row| Fit::auxiliary(&sample.without(row), fit.shape)).collect() {
            Ok(without_far_rows) => Self::Sandwich { matrix, without_far_rows },
            Err(_) => Self::Undefined,
        }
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
        let mut sum = fit.fold_residuals_with_lead(sample, lag, Box::default, step, add_squares);
        let factor = fit.n as f64 / fit.df() as f64 / (lag + 1) as f64;
        sum.as_flattened_mut().iter_mut().for_each(|entry| *entry *= factor);
        Self::Sandwich { matrix: sum, without_far_rows: Vec::new() }
    }

    /// What the far rows add to the standard error of some figure of the fit, in that figure's own units.
    pub(super) fn spread_from_far_rows(&self, fit: &Fit, figure: impl Fn(&Fit) -> f64) -> f64 {
        let Self::Sandwich { without_far_rows, .. } = self else { return 0.0 };
        without_far_rows.iter().map(|without| figure(fit) - figure(without)).fold(0.0, f64::hypot)
    }

    /// The standard deviation of a combination of the coefficients, in units of s, but for any far rows.
    pub(super) fn spread(&self, combination: &[f64]) -> f64 {
        let size = combination.iter().fold(f64::MIN_POSITIVE, |size, part| part.abs().max(size));
        let image = |j: usize| match self {
            Self::Classic => combination[j],
            Self::Sandwich { matrix, .. } => dot(&matrix[j][..combination.len()], combination),
            Self::Undefined => f64::NAN,
        };
        size * (0..combination.len()).map(|j| (combination[j] / size) * (image(j) / size)).sum::<f64>().sqrt()
    }
}

//! The sums that a student would check by hand, added up from the rows and not assumed.

use serde::Serialize;

use super::Analysis;
use crate::stats::assumptions::{LackOfFit, lack_of_fit};
use crate::stats::{Block, Double, Residuals};

/// The sums that least squares makes equal, or zero.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Identities {
    pub sum_y: f64,
    pub sum_fitted: f64,
    pub sum_residuals: f64,
    pub sum_x_residuals: f64,
    pub sum_fitted_residuals: f64,
    /// The sums of the sizes of the last three's terms, against which they are zero or not.
    #[serde(skip)]
    pub sizes: [f64; 3],
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Working {
    /// Rows about the two means: upper right, upper left, lower left, lower right. A row on a mean is in none.
    pub quadrants: [usize; 4],
    #[serde(flatten)]
    pub plain: Identities,
    /// With each term times its weight, for a weighted fit.
    pub weighted: Option<Identities>,
    pub sum_x: f64,
    pub sum_x_squared: f64,
    pub sum_xy: f64,
    /// With c = (x − x̄) / Sxx: Σc, Σcx and Σcy.
    pub sum_c: f64,
    pub sum_c_x: f64,
    pub sum_c_y: f64,
    /// The size of Σc's terms, allowing for the rounding of x̄.
    #[serde(skip)]
    pub sum_c_size: f64,
    #[serde(skip)]
    pub lack_of_fit: Option<LackOfFit>,
}

const SUMS: usize = 22;

impl Working {
    pub(super) fn new(analysis: &Analysis) -> Self {
        let moments = analysis.correlation();
        let (mean_x, mean_y) = moments.map_or((f64::NAN, f64::NAN), |moments| (moments.mean_x, moments.mean_y));
        let per_sxx = moments.and_then(|moments| moments.sxx).map_or(f64::NAN, f64::recip);
        let step = |(sums, quadrants): &mut ([Double; SUMS], [usize; 4]), block: &Block, rows: &Residuals| {
            for (i, (&x, &y)) in block.x.iter().zip(block.y).enumerate() {
                let (fitted, e, w, c) = (rows.fitted[i], rows.residual[i], block.weight(i), (x - mean_x) * per_sxx);
                let identities = [y, fitted, e, x * e, fitted * e, e.abs(), (x * e).abs(), (fitted * e).abs()];
                let mut terms = [0.0; SUMS];
                terms[..8].copy_from_slice(&identities);
                terms[8..16].copy_from_slice(&identities.map(|term| w * term));
                terms[16..].copy_from_slice(&[x, x * x, x * y, c, c * x, c * y]);
                sums.iter_mut().zip(terms).for_each(|(sum, term)| sum.accumulate(Double::new(term)));
                let quadrant = [[2, 1], [3, 0]][usize::from(x > mean_x)][usize::from(y > mean_y)];
                quadrants[quadrant] += usize::from(x != mean_x && y != mean_y);
            }
        };
        let merge = |a: ([Double; SUMS], [usize; 4]), b: ([Double; SUMS], [usize; 4])| {
            (std::array::from_fn(|index| a.0[index] + b.0[index]), std::array::from_fn(|index| a.1[index] + b.1[index]))
        };
        let (sums, quadrants) = analysis.fit().fold_residuals(analysis.sample(), Default::default, step, merge);
        let sums = sums.map(Double::value);
        let identities = |sums: &[f64]| Identities {
            sum_y: sums[0],
            sum_fitted: sums[1],
            sum_residuals: sums[2],
            sum_x_residuals: sums[3],
            sum_fitted_residuals: sums[4],
            sizes: [sums[5], sums[6], sums[7]],
        };
        let [.., sum_x, sum_x_squared, sum_xy, sum_c, sum_c_x, sum_c_y] = sums;
        let weighted = analysis.sample().w.is_some().then(|| identities(&sums[8..]));
        let (fit, plain) = (analysis.fit(), identities(&sums));
        let sum_c_size = fit.n as f64 * fit.x_span.magnitude() * per_sxx;
        let lack_of_fit = (!fit.perfect).then(|| lack_of_fit(fit, analysis.sample())).flatten();
        Self {
            quadrants,
            plain,
            weighted,
            sum_x,
            sum_x_squared,
            sum_xy,
            sum_c,
            sum_c_x,
            sum_c_y,
            sum_c_size,
            lack_of_fit,
        }
    }
}

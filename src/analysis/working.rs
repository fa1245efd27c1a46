//! The sums that a student would check by hand, added up from the rows and not assumed.

use std::ops::Add;

use serde::{Serialize, Serializer};

use crate::stats::assumptions::{LackOfFit, lack_of_fit};
use crate::stats::distributions::t_critical;
use crate::stats::{Block, Correlation, Double, Fit, Residuals, Sample};

/// A sum of terms of both signs, which theory says is zero.
#[derive(Clone, Copy, Debug)]
pub struct SignedSum {
    pub sum: f64,
    /// The sum of the terms' sizes.
    size: f64,
}

impl SignedSum {
    /// Whether what is left is only the rounding of its terms.
    pub fn vanishes(self) -> bool {
        self.sum.abs() <= 1e-11 * self.size
    }
}

impl Serialize for SignedSum {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.sum.serialize(serializer)
    }
}

/// The sums that least squares makes equal, or zero.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Identities {
    pub sum_y: f64,
    pub sum_fitted: f64,
    pub sum_residuals: SignedSum,
    pub sum_x_residuals: SignedSum,
    pub sum_fitted_residuals: SignedSum,
}

/// Rows about the two means. A row on a mean is in none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(into = "[usize; 4]")]
pub struct Quadrants {
    pub upper_right: usize,
    pub upper_left: usize,
    pub lower_left: usize,
    pub lower_right: usize,
}

impl From<Quadrants> for [usize; 4] {
    fn from(rows: Quadrants) -> Self {
        [rows.upper_right, rows.upper_left, rows.lower_left, rows.lower_right]
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Working {
    pub quadrants: Quadrants,
    #[serde(flatten)]
    pub plain: Identities,
    /// With each term times its weight, for a weighted fit.
    pub weighted: Option<Identities>,
    pub sum_x: f64,
    pub sum_x_squared: f64,
    pub sum_y_squared: f64,
    pub sum_xy: f64,
    /// With c = (x − x̄) / Sxx: Σc, Σcx and Σcy.
    pub sum_c: SignedSum,
    pub sum_c_x: f64,
    pub sum_c_y: f64,
    #[serde(skip)]
    pub lack_of_fit: Option<LackOfFit>,
    /// The slope over its classic standard error.
    #[serde(skip)]
    pub classic_t: Option<f64>,
    /// The t quantile of the intervals.
    #[serde(skip)]
    pub critical_t: f64,
}

/// A running sum that keeps about 31 digits, with the sum of its terms' sizes.
#[derive(Clone, Copy, Default)]
struct Running {
    sum: Double,
    size: f64,
}

impl Running {
    fn push(&mut self, term: f64) {
        self.sum.accumulate(Double::new(term));
        self.size += term.abs();
    }

    fn total(self) -> f64 {
        self.sum.value()
    }

    fn signed(self) -> SignedSum {
        SignedSum { sum: self.total(), size: self.size }
    }
}

impl Add for Running {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { sum: self.sum + other.sum, size: self.size + other.size }
    }
}

/// One row, with e = y − ŷ.
#[derive(Clone, Copy)]
struct Row {
    x: f64,
    y: f64,
    fitted: f64,
    e: f64,
}

#[derive(Default)]
struct IdentitySums {
    y: Running,
    fitted: Running,
    e: Running,
    x_e: Running,
    fitted_e: Running,
}

impl IdentitySums {
    fn push(&mut self, Row { x, y, fitted, e }: Row, weight: f64) {
        self.y.push(weight * y);
        self.fitted.push(weight * fitted);
        self.e.push(weight * e);
        self.x_e.push(weight * (x * e));
        self.fitted_e.push(weight * (fitted * e));
    }

    fn merge(self, later: Self) -> Self {
        Self {
            y: self.y + later.y,
            fitted: self.fitted + later.fitted,
            e: self.e + later.e,
            x_e: self.x_e + later.x_e,
            fitted_e: self.fitted_e + later.fitted_e,
        }
    }

    fn finish(self) -> Identities {
        Identities {
            sum_y: self.y.total(),
            sum_fitted: self.fitted.total(),
            sum_residuals: self.e.signed(),
            sum_x_residuals: self.x_e.signed(),
            sum_fitted_residuals: self.fitted_e.signed(),
        }
    }
}

#[derive(Default)]
struct Sums {
    quadrants: Quadrants,
    plain: IdentitySums,
    weighted: IdentitySums,
    x: Running,
    x_squared: Running,
    y_squared: Running,
    xy: Running,
    c: Running,
    c_x: Running,
    c_y: Running,
}

/// x̄, ȳ and 1 / Sxx, which are NaN where there is no line of y on x.
#[derive(Clone, Copy)]
struct Centre {
    x: f64,
    y: f64,
    per_sxx: f64,
}

impl Sums {
    fn push(&mut self, row: Row, centre: Centre) {
        let Row { x, y, .. } = row;
        let c = (x - centre.x) * centre.per_sxx;
        self.plain.push(row, 1.0);
        self.x.push(x);
        self.x_squared.push(x * x);
        self.y_squared.push(y * y);
        self.xy.push(x * y);
        self.c.push(c);
        self.c_x.push(c * x);
        self.c_y.push(c * y);
        // With no branches, since which quadrant comes next cannot be foreseen.
        self.quadrants.upper_right += usize::from((x > centre.x) & (y > centre.y));
        self.quadrants.upper_left += usize::from((x < centre.x) & (y > centre.y));
        self.quadrants.lower_left += usize::from((x < centre.x) & (y < centre.y));
        self.quadrants.lower_right += usize::from((x > centre.x) & (y < centre.y));
    }

    fn merge(self, later: Self) -> Self {
        Self {
            quadrants: Quadrants {
                upper_right: self.quadrants.upper_right + later.quadrants.upper_right,
                upper_left: self.quadrants.upper_left + later.quadrants.upper_left,
                lower_left: self.quadrants.lower_left + later.quadrants.lower_left,
                lower_right: self.quadrants.lower_right + later.quadrants.lower_right,
            },
            plain: self.plain.merge(later.plain),
            weighted: self.weighted.merge(later.weighted),
            x: self.x + later.x,
            x_squared: self.x_squared + later.x_squared,
            y_squared: self.y_squared + later.y_squared,
            xy: self.xy + later.xy,
            c: self.c + later.c,
            c_x: self.c_x + later.c_x,
            c_y: self.c_y + later.c_y,
        }
    }
}

impl Working {
    pub(super) fn new(fit: &Fit, sample: &Sample, correlation: Option<Correlation>, level: f64) -> Self {
        let centre = Centre {
            x: correlation.map_or(f64::NAN, |sums| sums.mean_x),
            y: correlation.map_or(f64::NAN, |sums| sums.mean_y),
            per_sxx: correlation.and_then(|sums| sums.sxx).map_or(f64::NAN, f64::recip),
        };
        let add = |sums: &mut Sums, block: &Block, rows: &Residuals| {
            for i in 0..block.len() {
                let row = Row { x: block.x[i], y: block.y[i], fitted: rows.fitted[i], e: rows.residual[i] };
                sums.push(row, centre);
                if let Some(weights) = block.w {
                    sums.weighted.push(row, weights[i]);
                }
            }
        };
        let sums = fit.fold_residuals(sample, Sums::default, add, Sums::merge);
        // Each term of Σc carries the rounding of x̄, which is in proportion to x and not to x − x̄.
        let size_of_c = fit.n as f64 * fit.x_span.magnitude() * centre.per_sxx;
        Self {
            quadrants: sums.quadrants,
            plain: sums.plain.finish(),
            weighted: sample.w.is_some().then(|| sums.weighted.finish()),
            sum_x: sums.x.total(),
            sum_x_squared: sums.x_squared.total(),
            sum_y_squared: sums.y_squared.total(),
            sum_xy: sums.xy.total(),
            sum_c: SignedSum { sum: sums.c.total(), size: size_of_c },
            sum_c_x: sums.c_x.total(),
            sum_c_y: sums.c_y.total(),
            lack_of_fit: if fit.perfect { None } else { lack_of_fit(fit, sample) },
            classic_t: fit.slope_t(),
            critical_t: t_critical(level, fit.df() as f64),
        }
    }
}

//! The lines and simple curves that are tried, and the price of each.

use super::least_squares::{Products, Solution};
use super::points::Points;
use super::summaries::{Standardised, Ties};
use crate::analysis::Transform;
use crate::analysis::diagnosis::cause::Curve;

pub const STRAIGHT: Curve = Curve::Transformed { x: Transform::None, y: Transform::None };
pub const LOG_LOG: Curve = Curve::Transformed { x: Transform::Log, y: Transform::Log };
const TRANSFORMS: [Transform; 4] = [Transform::None, Transform::Log, Transform::Sqrt, Transform::Inverse];
/// A y with fewer values is a rating, for which a density, and so the likelihood of a transform, means little.
pub const FEWEST_VALUES_OF_A_MEASURE: usize = 8;
/// The price of a logarithm, in log-likelihood.
const UNIT_PRICE: f64 = 3.0;
/// In a large file a gain that nobody could see is significant, so the price grows by one for so many rows.
const ROWS_PER_UNIT_PRICE: f64 = 100.0;
/// The share of y's variance that an exact fit leaves.
const EXACT: f64 = 1e-10;

/// The most of SSE that a further bend may leave, if it is to explain the residuals.
const LEFT_BY_A_FURTHER_BEND: f64 = 0.25;

/// The columns of one point: 1, x² (or 0 for a straight line), x and y.
pub type Row = [f64; 4];

/// The points as one curve sees them: transformed, and then standardised.
pub struct Design {
    pub curve: Curve,
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    /// Σ ln |dv/dy|, where v is y as it is here. It turns a likelihood of v into one of y (Box and Cox 1964).
    pub log_jacobian: f64,
    pub products: Products<4>,
    pub fit: Solution<4>,
}

impl Design {
    /// `None` if a transform loses a point, or x or y is constant.
    pub fn of(points: &Points, curve: Curve) -> Option<Self> {
        let (of_x, of_y) = match curve {
            Curve::Transformed { x, y } => (x, y),
            Curve::Quadratic => (Transform::None, Transform::None),
        };
        Some(Self::new(curve, &transformed(&points.x, of_x)?, &Response::of(points, of_y)?))
    }

    /// Every curve that is worth trying, the straight line first.
    pub fn all(points: &Points) -> Vec<Self> {
        let distinct_x = Ties::of(&points.x).distinct;
        let distinct_y = Ties::of(&points.y).distinct;
        if distinct_x < 3 || distinct_y < 3 {
            return Self::of(points, STRAIGHT).into_iter().collect();
        }
        let tried = |may_transform: bool| if may_transform { &TRANSFORMS[..] } else { &TRANSFORMS[..1] };
        let for_x = tried(points.evidence.may_transform_x);
        let for_y = tried(points.evidence.may_transform_y && distinct_y >= FEWEST_VALUES_OF_A_MEASURE);
        let predictors: Vec<_> = for_x.iter().filter_map(|&x| Some((x, transformed(&points.x, x)?))).collect();
        let mut designs = Vec::new();
        for &y in for_y {
            let Some(response) = Response::of(points, y) else { continue };
            for (x, predictor) in &predictors {
                designs.push(Self::new(Curve::Transformed { x: *x, y }, predictor, &response));
            }
        }
        designs.extend(Self::of(points, Curve::Quadratic));
        designs
    }

    fn new(curve: Curve, x: &Standardised, y: &Response) -> Self {
        let products = Products::of(x.values.iter().zip(&y.values).map(|(&x, &y)| row(curve, x, y)));
        let fit = products.solve();
        Self { curve, x: x.values.clone(), y: y.values.clone(), log_jacobian: y.log_jacobian, products, fit }
    }

    pub fn has_plain_y(&self) -> bool {
        matches!(self.curve, Curve::Quadratic | Curve::Transformed { y: Transform::None, .. })
    }

    pub fn n(&self) -> f64 {
        self.x.len() as f64
    }

    pub fn row(&self, point: usize) -> Row {
        row(self.curve, self.x[point], self.y[point])
    }

    pub fn straight_row(&self, point: usize) -> [f64; 3] {
        [1.0, self.x[point], self.y[point]]
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.x.iter().zip(&self.y).map(|(&x, &y)| row(self.curve, x, y))
    }

    pub fn residuals(&self) -> Vec<f64> {
        self.rows().map(|row| self.fit.residual(&row)).collect()
    }

    /// The log-likelihood of these standardised values, with independent normal errors of one variance.
    pub fn log_likelihood(&self) -> f64 {
        self.fit.log_likelihood(self.n())
    }

    /// A transform that is not quite exact leaves the rows at its ends off the line, as if they were strays or noisier.
    /// This tells whether a further bend explains most of the residuals, and more than some account of the errors does.
    pub fn is_better_bent_further(&self, log_likelihood: f64) -> bool {
        if self.curve == STRAIGHT {
            return false;
        }
        let rows = self.x.iter().zip(&self.y).map(|(&x, &y)| row(Curve::Quadratic, x, y));
        let bent = Products::of(rows).solve();
        let explains_most = bent.sse < LEFT_BY_A_FURTHER_BEND * self.fit.sse;
        explains_most && bent.log_likelihood(self.n()) > log_likelihood
    }

    /// Whether only rounding is left, so that there are no errors to account for.
    pub fn is_exact(&self) -> bool {
        self.fit.sse < EXACT * self.n()
    }

    /// The log-likelihood that the curve must gain over the straight line.
    pub fn price(&self) -> f64 {
        let units = match self.curve {
            STRAIGHT => 0.0,
            Curve::Transformed { x, y } => 0.5 + x.complexity() + y.complexity(),
            Curve::Quadratic => 2.0,
        };
        units * UNIT_PRICE.max(self.n() / ROWS_PER_UNIT_PRICE)
    }
}

fn row(curve: Curve, x: f64, y: f64) -> Row {
    [1.0, if matches!(curve, Curve::Quadratic) { x * x } else { 0.0 }, x, y]
}

fn transformed(values: &[f64], transform: Transform) -> Option<Standardised> {
    // An inverse tears apart values that lie on both sides of zero.
    if transform == Transform::Inverse && values.iter().any(|&value| value <= 0.0) {
        return None;
    }
    Standardised::of(values.iter().map(|&value| transform.apply(value)))
}

struct Response {
    values: Vec<f64>,
    log_jacobian: f64,
}

impl Response {
    fn of(points: &Points, transform: Transform) -> Option<Self> {
        let Standardised { values, ln_spread } = transformed(&points.y, transform)?;
        let n = points.len() as f64;
        let log_derivatives = match transform {
            Transform::None => 0.0,
            Transform::Log => -sum_of_logs(&points.y),
            Transform::Sqrt => -sum_of_logs(&points.y) / 2.0 - n * std::f64::consts::LN_2,
            Transform::Inverse => -2.0 * sum_of_logs(&points.y),
            Transform::Log10 | Transform::Square => return None,
        };
        Some(Self { values, log_jacobian: log_derivatives - n * ln_spread })
    }
}

/// Σ ln y. A zero stands for the values too small to record, so it counts as a quarter of the least other value.
fn sum_of_logs(y: &[f64]) -> f64 {
    let least = y.iter().copied().filter(|&y| y > 0.0).fold(f64::INFINITY, f64::min);
    y.iter().map(|y| y.max(least / 4.0).ln()).sum()
}

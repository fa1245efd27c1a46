//! Tests of whether groups share a slope and an intercept, from their separate fits alone.
//!
//! This is the analysis of covariance. Three models are nested: one curve, parallel curves, and separate curves.

use super::f_test::{FTest, SumOfSquares};
use super::fit::{DEPENDENT_SHARE, Fit};
use super::numeric::double::Double;
use super::residuals::ROUNDING_SHARE;
use super::shape::Terms;

pub struct Comparison {
    /// Separate curves against parallel ones.
    pub equal_slopes: FTest,
    /// Parallel curves against a single one.
    pub equal_intercepts: FTest,
}

/// What a model leaves unexplained, in the scaled units of the pooled fit.
#[derive(Clone, Copy)]
struct Unexplained {
    sse: Double,
    df: usize,
}

/// `pooled` is fitted to all the rows of `groups`. A group may have a lower degree than it.
pub fn compare(pooled: &Fit, groups: &[&Fit]) -> Comparison {
    let single = Unexplained { sse: pooled.sse, df: pooled.df() };
    let separate = Unexplained {
        sse: groups.iter().map(|group| group.sse_in_units_of(pooled)).sum(),
        df: groups.iter().map(|group| group.df()).sum(),
    };
    // Parallel curves through the origin are one curve.
    let mut parallel = single;
    if pooled.shape.intercept {
        let cost = cost_of_parallel(pooled, groups);
        parallel = Unexplained { sse: separate.sse + cost.sse, df: separate.df + cost.df };
    }
    // Lines that are exactly parallel differ only by the data's rounding.
    if parallel.sse.value() < ROUNDING_SHARE * pooled.ssr().value() {
        parallel.sse = Double::ZERO;
    }
    Comparison {
        equal_slopes: nested_test(pooled, parallel, separate),
        equal_intercepts: nested_test(pooled, single, parallel),
    }
}

/// F = ((SSE reduced − SSE full) / (df reduced − df full)) / (SSE full / df full)
fn nested_test(pooled: &Fit, reduced: Unexplained, full: Unexplained) -> FTest {
    let extra = if pooled.perfect { f64::NAN } else { (reduced.sse - full.sse).value().max(0.0) };
    FTest::new(
        SumOfSquares { sum: extra, df: reduced.df.saturating_sub(full.df) },
        SumOfSquares { sum: full.sse.value(), df: full.df },
    )
}

/// How much SSE grows when the groups must share every coefficient but the intercept, and by how many degrees of
/// freedom. In the groups' own orthonormal coordinates this is a least-squares problem with a few rows for each.
fn cost_of_parallel(pooled: &Fit, groups: &[&Fit]) -> Unexplained {
    // The response is each group's own curve, and the columns are the shared powers of x.
    let mut response = Vec::new();
    let mut columns = vec![Vec::new(); pooled.shape.degree];
    for group in groups {
        let weight_unit = libm::scalbn(1.0, (group.w_scale.exponent - pooled.w_scale.exponent) / 2);
        let y_unit = pooled.y_scale.factor / group.y_scale.factor;
        response.extend(orthonormal_coordinates(&group.coefficients, group, y_unit * weight_unit));
        let mut power = Terms::default();
        power[0] = Double::ONE;
        for column in &mut columns {
            power = times_pooled_x(&power, group, pooled);
            column.extend(orthonormal_coordinates(&power, group, weight_unit));
        }
    }
    regress(response, columns)
}

/// A polynomial in a group's orthonormal basis, times `unit`. The constant is left out, since each group has its own.
fn orthonormal_coordinates(polynomial: &Terms<Double>, group: &Fit, unit: f64) -> impl Iterator<Item = Double> {
    (1..group.shape.terms()).map(move |k| (polynomial[k] * group.squared_norms[k].sqrt()).times(unit))
}

/// Least squares by modified Gram–Schmidt. A column that depends on those before it is dropped.
fn regress(mut response: Vec<Double>, columns: Vec<Vec<Double>>) -> Unexplained {
    let mut independent: Vec<Vec<Double>> = Vec::new();
    for mut column in columns {
        let squared_norm = dot(&column, &column).value();
        for direction in &independent {
            subtract_projection(&mut column, direction);
        }
        if dot(&column, &column).value() > DEPENDENT_SHARE * squared_norm {
            subtract_projection(&mut response, &column);
            independent.push(column);
        }
    }
    Unexplained { sse: dot(&response, &response), df: response.len() - independent.len() }
}

fn dot(one: &[Double], other: &[Double]) -> Double {
    one.iter().zip(other).map(|(&a, &b)| a * b).sum()
}

/// v ← v − (v·d / d·d) d
fn subtract_projection(vector: &mut [Double], direction: &[Double]) {
    let share = dot(vector, direction) / dot(direction, direction);
    for (entry, &along) in vector.iter_mut().zip(direction) {
        *entry = *entry - share * along;
    }
}

/// Multiplies a polynomial, given in a group's basis, by the pooled fit's centred x.
///
/// That x is `stretch t + shift` in the group's `t`, and `t p[k] = p[k+1] + alpha[k] p[k] + beta[k] p[k−1]`.
fn times_pooled_x(polynomial: &Terms<Double>, group: &Fit, pooled: &Fit) -> Terms<Double> {
    let basis = &group.basis;
    let terms = group.shape.terms();
    let stretch = pooled.basis.scale.factor / basis.scale.factor;
    let shift = Double::sum(basis.centre * stretch, -pooled.basis.centre);
    let mut product = Terms::default();
    for k in 0..terms {
        let mut times_t = basis.alpha[k] * polynomial[k];
        if k > 0 {
            times_t = times_t + polynomial[k - 1];
        }
        if k + 1 < terms {
            let next_beta = group.squared_norms[k + 1] / group.squared_norms[k];
            times_t = times_t + next_beta * polynomial[k + 1];
        }
        product[k] = times_t.times(stretch) + shift * polynomial[k];
    }
    product
}

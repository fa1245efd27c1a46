//! Tests of whether groups share a slope and an intercept, from their separate fits alone.

use super::basis::Terms;
use super::{Double, FTest, Fit};

pub struct Comparison {
    /// Separate curves against parallel ones.
    pub equal_slopes: FTest,
    /// Parallel curves against a single one.
    pub equal_intercepts: FTest,
}

/// `pooled` is fitted to all the rows of `groups`. A group may have a lower degree than it.
pub fn compare(pooled: &Fit, groups: &[&Fit]) -> Comparison {
    let separate: Double = groups.iter().map(|group| group.sse_as(pooled)).sum();
    let separate_df: usize = groups.iter().map(|group| group.df()).sum();
    let (parallel, parallel_df) = if pooled.shape.intercept {
        let (cost, constraints) = cost_of_parallel(pooled, groups);
        (separate + cost, separate_df + constraints)
    } else {
        (pooled.sse, pooled.df())
    };
    // Lines that are exactly parallel differ only by the data's rounding.
    let parallel = if parallel.value() < 1e-28 * pooled.ssr().value() { Double::ZERO } else { parallel };
    let test = |(simple, simple_df): (Double, usize), (rich, rich_df): (Double, usize)| {
        let gained = if pooled.perfect { f64::NAN } else { (simple - rich).value().max(0.0) };
        FTest::new((gained, simple_df.saturating_sub(rich_df)), (rich.value(), rich_df))
    };
    Comparison {
        equal_slopes: test((parallel, parallel_df), (separate, separate_df)),
        equal_intercepts: test((pooled.sse, pooled.df()), (parallel, parallel_df)),
    }
}

/// How much SSE grows when the groups must share every coefficient but the intercept, and by how many degrees of
/// freedom. In the groups' own orthonormal coordinates this is a least-squares problem with a few rows for each.
fn cost_of_parallel(pooled: &Fit, groups: &[&Fit]) -> (Double, usize) {
    let mut columns = vec![Vec::new(); pooled.shape.degree];
    let mut target = Vec::new();
    for group in groups {
        let weight_unit = libm::scalbn(1.0, (group.w_scale.exponent - pooled.w_scale.exponent) / 2);
        let coordinates = |terms: Terms, unit: f64| {
            (1..group.shape.terms()).map(move |k| (terms[k] * group.norms[k].sqrt()).times(unit * weight_unit))
        };
        target.extend(coordinates(group.coefficients, pooled.y_scale.factor / group.y_scale.factor));
        let mut power = Terms::default();
        power[0] = Double::ONE;
        for column in &mut columns {
            power = times_pooled_x(&power, group, pooled);
            column.extend(coordinates(power, 1.0));
        }
    }
    let dot = |one: &[Double], other: &[Double]| one.iter().zip(other).map(|(&a, &b)| a * b).sum::<Double>();
    let remove = |vector: &mut [Double], direction: &[Double]| {
        let share = dot(vector, direction) / dot(direction, direction);
        vector.iter_mut().zip(direction).for_each(|(entry, &along)| *entry = *entry - share * along);
    };
    let mut kept: Vec<Vec<Double>> = Vec::new();
    for mut column in columns {
        let length = dot(&column, &column).value();
        kept.iter().for_each(|direction| remove(&mut column, direction));
        if dot(&column, &column).value() > 1e-48 * length {
            remove(&mut target, &column);
            kept.push(column);
        }
    }
    (dot(&target, &target), target.len() - kept.len())
}

/// Multiplies a polynomial, given in a group's basis, by the pooled fit's centred x.
fn times_pooled_x(polynomial: &Terms, group: &Fit, pooled: &Fit) -> Terms {
    let (basis, terms) = (&group.basis, group.shape.terms());
    let stretch = pooled.basis.scale.factor / basis.scale.factor;
    let shift = Double::sum(basis.centre * stretch, -pooled.basis.centre);
    let mut product = Terms::default();
    for k in 0..terms {
        let mut by_t = basis.alpha[k] * polynomial[k];
        if k > 0 {
            by_t = by_t + polynomial[k - 1];
        }
        if k + 1 < terms {
            by_t = by_t + group.norms[k + 1] / group.norms[k] * polynomial[k + 1];
        }
        product[k] = by_t.times(stretch) + shift * polynomial[k];
    }
    product
}

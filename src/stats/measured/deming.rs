//! Deming's (1943) line, for a known ratio of the error variances, with jackknife errors (Linnet 1990).

use super::line::UncertainLine;
use crate::stats::fit::Fit;
use crate::stats::numeric::defined::defined;
use crate::stats::robust::{Point, Rows};

/// (Syy − δ Sxx + √((Syy − δ Sxx)² + 4 δ Sxy²)) / (2 Sxy), where δ is y's error variance over x's.
pub fn deming_slope(sxx: f64, syy: f64, sxy: f64, ratio: f64) -> f64 {
    let excess = syy - ratio * sxx;
    let root = excess.hypot(2.0 * ratio.sqrt() * sxy);
    // Two forms of one root: each adds where the other would cancel.
    if excess >= 0.0 { (excess + root) / (2.0 * sxy) } else { 2.0 * ratio * sxy / (root - excess) }
}

/// `start` is the rows' least-squares line. `None` where the line would be upright.
pub fn deming_line(start: &Fit, rows: &impl Rows, ratio: f64) -> Option<UncertainLine> {
    let n = start.n as f64;
    let mean = Point { x: start.basis.mean_x(), y: start.mean_y() };
    let x_unit = start.x_span.radius();
    let y_unit = Some(start.y_span.radius()).filter(|&radius| radius > 0.0).unwrap_or(x_unit);
    let standardize = |point: Point| Point { x: (point.x - mean.x) / x_unit, y: (point.y - mean.y) / y_unit };
    let ratio = ratio * (x_unit / y_unit).powi(2);

    let [sxx, syy, sxy] = rows.sum(|point| {
        let Point { x, y } = standardize(point);
        [x * x, y * y, x * y]
    });
    let slope = defined(deming_slope(sxx, syy, sxy, ratio))?;

    // What leaving out each row does to the height at x̄, h, and to the slope, b, follows from the sums.
    let [h, b, hh, bb, hb] = rows.sum(|point| {
        let Point { x, y } = standardize(point);
        let share = n / (n - 1.0);
        // Without the only row at another x, what is left of Sxx is rounding, and there is no slope.
        let sxx_without = Some(sxx - share * x * x).filter(|&left| left > 1e-14 * sxx).unwrap_or(f64::NAN);
        let slope_without = deming_slope(sxx_without, syy - share * y * y, sxy - share * x * y, ratio);
        let h = (slope_without * x - y) / (n - 1.0);
        let b = slope_without - slope;
        [h, b, h * h, b * b, h * b]
    });
    let jackknife = |products: f64, one: f64, other: f64| (n - 1.0) / n * (products - one * other / n);
    let slope_variance = jackknife(bb, b, b);
    let covariance = jackknife(hb, h, b);
    let pivot = defined(-covariance / slope_variance).unwrap_or(0.0);
    let height_variance = jackknife(hh, h, h) + pivot * covariance;
    Some(UncertainLine {
        pivot: mean.x + x_unit * pivot,
        height: mean.y + y_unit * slope * pivot,
        slope: defined(slope * (y_unit / x_unit))?,
        height_std_error: y_unit * height_variance.abs().sqrt(),
        slope_std_error: slope_variance.sqrt() * (y_unit / x_unit),
    })
}

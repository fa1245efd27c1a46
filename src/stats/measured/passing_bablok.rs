//! The line of Passing and Bablok (1983): a shifted median of the slopes between all pairs of points.

use super::decimals::Decimals;
use super::pair_slopes::PairSlopes;
use super::sweep::{Slope, WholePoint};
use crate::base::Span;
use crate::base::memory::{self, Purpose};
use crate::stats::distributions::normal_critical;
use crate::stats::numeric::defined::defined;
use crate::stats::numeric::order::{median, order_statistic};
use crate::stats::other_lines::StraightLine;

/// The median size of a normal error, in standard deviations.
const NORMAL_MEDIAN_SIZE: f64 = 0.674_489_750_196_081_7;

#[derive(Clone, Copy, Debug)]
pub struct PassingBablok {
    pub line: StraightLine,
    /// The residuals' median size, scaled to estimate σ.
    pub scale: f64,
    /// `None` for too few rows.
    pub intervals: Option<Intervals>,
}

#[derive(Clone, Copy, Debug)]
pub struct Intervals {
    pub slope: Span,
    pub intercept: Span,
    /// The x about which the line turns as its slope is varied.
    pivot: f64,
    /// The sign test's interval for the median residual.
    height: Span,
}

/// The pairs' slopes in the paper's order: those of −1 are dropped, and those below it count as the steepest.
struct ShiftedSlopes {
    /// Its sweep has passed the slopes of −1 or less.
    pairs: PairSlopes,
    /// The paper's N.
    count: u64,
    /// The power of ten that takes a slope to the data's units.
    exponent: i32,
    /// The paper is about points that rise. Those that fall are mirrored, and this is then −1.
    sign: f64,
}

impl ShiftedSlopes {
    fn new(x: &[f64], y: &[f64]) -> Option<Self> {
        let x = Decimals::of(x)?;
        let y = Decimals::of(y)?;
        let pairs_with = |sign: i64| {
            let points = x.multiples.iter().zip(&y.multiples).map(|(&x, &y)| WholePoint { x, y: sign * y });
            PairSlopes::new(memory::collect(points, Purpose::Line))
        };
        let exponent = y.exponent - x.exponent;
        // No pair's slope is as far from 1 as the largest number here.
        let power = |exponent: i32| 10_i64.saturating_pow(exponent.max(0) as u32);
        let minus_one = Slope { rise: -power(-exponent), run: power(exponent) };

        let mut pairs = pairs_with(1);
        let mut dropped = pairs.sweep_past(minus_one);
        let level = pairs.clone().sweep_past(Slope::LEVEL);
        let falls = level.start > pairs.finite - level.end;
        if falls {
            pairs = pairs_with(-1);
            dropped = pairs.sweep_past(minus_one);
        }
        let count = pairs.finite + pairs.upright - (dropped.end - dropped.start);
        Some(Self { pairs, count, exponent, sign: if falls { -1.0 } else { 1.0 } })
    }

    /// Ranks count from 1. `None` beyond the finite slopes.
    fn of_ranks<const N: usize>(self, ranks: [u64; N]) -> [Option<f64>; N] {
        let shifted = ranks.map(|rank| Some(self.pairs.sweep.passed + rank.checked_sub(1)?));
        let found = self.pairs.of_ranks(shifted.into_iter().flatten());
        shifted.map(|rank| {
            let Slope { rise, run } = *found.get(&rank?)?;
            defined(self.sign * scaled(rise, self.exponent) / scaled(run, -self.exponent))
        })
    }
}

/// Times 10 to a power, if that is positive. It is in whole numbers where they fit, so that a slope of 1 is exactly 1.
fn scaled(value: i64, exponent: i32) -> f64 {
    let whole = 10_i128.checked_pow(exponent.max(0) as u32).and_then(|power| power.checked_mul(value.into()));
    whole.map_or(value as f64 * 10_f64.powi(exponent), |whole| whole as f64)
}

fn heights(x: &[f64], y: &[f64], slope: f64) -> Vec<f64> {
    memory::collect(x.iter().zip(y).map(|(x, y)| y - slope * x), Purpose::Line)
}

impl Intervals {
    fn new(x: &[f64], y: &[f64], line: StraightLine, slope: Span, critical: f64) -> Option<Self> {
        let shallow = median(heights(x, y, slope.low))?;
        let steep = median(heights(x, y, slope.high))?;
        let n = x.len() as f64;
        let outside = ((n - critical * n.sqrt()) / 2.0 - 0.5).round().max(0.0) as usize;
        let mut heights = heights(x, y, line.slope);
        let mut intervals = Self {
            slope,
            intercept: Span::between(steep, shallow).with(line.intercept),
            pivot: defined((shallow - steep) / (slope.high - slope.low)).unwrap_or(0.0),
            height: Span::between(
                order_statistic(&mut heights, outside) - line.intercept,
                order_statistic(&mut heights, x.len() - 1 - outside) - line.intercept,
            ),
        };
        // The paper's interval only turns the line, which says nothing where x = 0 is among the points.
        if x.iter().any(|&x| x < 0.0) && x.iter().any(|&x| x > 0.0) {
            intervals.intercept = intervals.band(line, 0.0);
        }
        Some(intervals)
    }

    /// The paper has no band. This one adds the margins of the height and of the slope in quadrature, on each side.
    pub fn band(&self, line: StraightLine, x: f64) -> Span {
        let turn = |slope: f64| (slope - line.slope) * (x - self.pivot);
        let turned = Span::between(turn(self.slope.low), turn(self.slope.high));
        Span {
            low: line.at(x) - self.height.low.hypot(turned.low),
            high: line.at(x) + self.height.high.hypot(turned.high),
        }
    }
}

impl PassingBablok {
    /// `None` where the median slope is not finite, or one value dwarfs the rest.
    pub fn new(x: &[f64], y: &[f64], level: f64) -> Option<Self> {
        let slopes = ShiftedSlopes::new(x, y)?;
        let n = x.len() as f64;
        let critical = normal_critical(level);
        // C = z* √(n (n − 1) (2n + 5) / 18), from Kendall's τ, and M₁ = (N − C) / 2.
        let width = critical * (n * (n - 1.0) * (2.0 * n + 5.0) / 18.0).sqrt();
        let first = ((slopes.count as f64 - width) / 2.0).round() as u64;
        let ranks = [slopes.count.div_ceil(2), slopes.count / 2 + 1, first, slopes.count + 1 - first];
        let [lower_middle, upper_middle, low, high] = slopes.of_ranks(ranks);

        let slope = lower_middle?.midpoint(upper_middle?);
        let line = StraightLine { intercept: median(heights(x, y, slope))?, slope };
        let mut sizes = heights(x, y, slope);
        sizes.iter_mut().for_each(|height| *height = (*height - line.intercept).abs());
        let slope_interval = low.zip(high).map(|(low, high)| Span::between(low, high));
        Some(Self {
            line,
            scale: median(sizes)? / NORMAL_MEDIAN_SIZE,
            intervals: slope_interval.and_then(|slope| Intervals::new(x, y, line, slope, critical)),
        })
    }
}

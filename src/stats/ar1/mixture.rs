//! Tails and quantiles of a mixture of t distributions that share their degrees of freedom.

use super::gls::ScaledT;
use crate::base::Span;
use crate::stats::distributions::{root_between, t_two_sided};

/// With this many, cubic interpolation is right to about 10⁻⁹.
const INTERVALS: usize = 512;
/// A bracket grows by this factor until it holds its quantile,
const BRACKET_GROWTH: f64 = 2.0;
/// but no more often than this.
const MOST_GROWTHS: usize = 200;

/// The upper tail of t, tabulated at even steps of t / (1 + t), because one band needs it thousands of times.
pub struct TTable {
    df: f64,
    tails: Vec<f64>,
}

impl TTable {
    pub fn new(df: f64) -> Self {
        let finite = (0..INTERVALS).map(|node| t_two_sided(node as f64 / (INTERVALS - node) as f64, df) / 2.0);
        Self { df, tails: finite.chain([0.0]).collect() }
    }

    /// P(T > t), by Newton's forward differences through the four nearest nodes.
    fn upper_tail(&self, t: f64) -> f64 {
        let position = INTERVALS as f64 * (1.0 - (1.0 + t.abs()).recip());
        let first = (position as usize).saturating_sub(1).min(INTERVALS - 3);
        let tails = &self.tails[first..first + 4];
        let s = position - first as f64;
        let slope = tails[1] - tails[0];
        let bend = tails[2] - 2.0 * tails[1] + tails[0];
        let twist = tails[3] - 3.0 * (tails[2] - tails[1]) - tails[0];
        let tail = tails[0] + s * (slope + (s - 1.0) * 0.5 * (bend + (s - 2.0) * (1.0 / 3.0) * twist));
        if t < 0.0 { 1.0 - tail } else { tail }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Component {
    pub weight: f64,
    pub t: ScaledT,
}

pub struct Mixture<'a> {
    pub table: &'a TTable,
    /// Their weights add up to 1, or very nearly.
    pub components: Vec<Component>,
}

impl Mixture<'_> {
    /// The weighted mean of some figure of the components.
    fn mean_of(&self, figure: impl Fn(ScaledT) -> f64) -> f64 {
        self.components.iter().map(|component| component.weight * figure(component.t)).sum()
    }

    /// The value that has probability `tail` beyond it, above for a `side` of 1 and below for −1.
    fn cut(&self, tail: f64, side: f64) -> f64 {
        let centre = self.mean_of(|t| t.centre);
        let scale = self.mean_of(|t| t.scale);
        let value = |distance: f64| centre + side * scale * distance;
        let excess = |distance: f64| {
            self.mean_of(|t| self.table.upper_tail(side * (value(distance) - t.centre) / t.scale)) - tail
        };
        let is_beyond_centre = excess(0.0) > 0.0;
        let mut near = 0.0;
        let mut far = if is_beyond_centre { 1.0 } else { -1.0 };
        for _ in 0..MOST_GROWTHS {
            if (excess(far) > 0.0) != is_beyond_centre {
                return value(root_between(near, far, excess));
            }
            near = far;
            far *= BRACKET_GROWTH;
        }
        f64::NAN
    }

    pub fn median(&self) -> f64 {
        self.cut(0.5, 1.0)
    }

    /// The quantiles that leave `level` between them and equal tails outside.
    pub fn interval(&self, level: f64) -> Span {
        let tail = (1.0 - level) / 2.0;
        Span { low: self.cut(tail, -1.0), high: self.cut(tail, 1.0) }
    }

    /// Twice the smaller tail at a value. It may be far smaller than the table's error, so it does without the table.
    pub fn two_sided_p(&self, value: f64) -> f64 {
        let mut above = 0.0;
        let mut below = 0.0;
        for Component { weight, t } in &self.components {
            let tail = t_two_sided((value - t.centre) / t.scale, self.table.df) / 2.0;
            above += weight * if value > t.centre { tail } else { 1.0 - tail };
            below += weight * if value > t.centre { 1.0 - tail } else { tail };
        }
        2.0 * f64::min(above, below)
    }
}

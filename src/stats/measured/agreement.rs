//! How far two measurements of the same things lie apart (Bland and Altman 1986).

use serde::Serialize;

use crate::stats::distributions::{normal_critical, t_critical};
use crate::stats::numeric::defined::defined;
use crate::stats::robust::Rows;

/// Of the differences y − x.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Agreement {
    /// Their mean, with its t interval.
    pub bias: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub sd: Option<f64>,
    /// bias ± z* sd, between which the level's share of normal differences lie.
    pub lower_limit: Option<f64>,
    pub upper_limit: Option<f64>,
}

impl Agreement {
    pub fn new(rows: &impl Rows, level: f64) -> Self {
        let n = rows.count() as f64;
        let [sum, sizes] = rows.sum(|point| [point.y - point.x, (point.y - point.x).abs()]);
        let bias = sum / n;
        // Squares stay in range in units of the mean size.
        let unit = (sizes / n).max(f64::MIN_POSITIVE);
        let [squares] = rows.sum(|point| [((point.y - point.x - bias) / unit).powi(2)]);
        let sd = unit * (squares / (n - 1.0)).sqrt();
        let margin = t_critical(level, n - 1.0) * sd / n.sqrt();
        let reach = normal_critical(level) * sd;
        Self {
            bias,
            low: defined(bias - margin),
            high: defined(bias + margin),
            sd: defined(sd),
            lower_limit: defined(bias - reach),
            upper_limit: defined(bias + reach),
        }
    }
}

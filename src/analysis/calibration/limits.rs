//! How little a straight line can detect, and how little it can measure.

use serde::Serialize;

use super::Sheet;
use crate::stats::defined;
use crate::stats::distributions::t_critical;

/// In the units of x. s is the standard deviation of a reading, and b the slope.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Limits {
    /// 3.3 s / b (ICH Q2).
    pub lod: f64,
    /// 10 s / b (ICH Q2).
    pub loq: f64,
    /// Where the one-sided band for one reading of a blank ends (DIN 32645).
    pub decision: f64,
    /// Twice that.
    pub detection: f64,
    /// With weights, s is that of a reading at the lowest standard.
    pub at_lowest_standard: bool,
}

impl Sheet<'_> {
    pub(super) fn limits(&self, sigma: f64) -> Option<Limits> {
        let spec = &self.analysis.spec;
        if !spec.model.is_straight()
            || spec.model.is_transformed()
            || self.model.is_perfect()
            || spec.questions.level <= 0.5
        {
            return None;
        }
        let weight = if spec.model.is_weighted() {
            let lowest = self.analysis.sample().observation(self.lowest_standard()?);
            self.model.weight_at(lowest.x).unwrap_or(lowest.weight)
        } else {
            1.0
        };
        let slope = self.model.estimate(1).abs();
        let noise = defined(sigma / weight.sqrt() / slope)?;
        let level = spec.questions.level;
        let df = self.model.df() as f64;
        let to_one_sided = t_critical(2.0 * level - 1.0, df) / t_critical(level, df);
        let decision = defined(self.model.band(0.0, Some(weight)).single?.radius() * to_one_sided / slope)?;
        Some(Limits {
            lod: 3.3 * noise,
            loq: 10.0 * noise,
            decision,
            detection: 2.0 * decision,
            at_lowest_standard: spec.model.is_weighted(),
        })
    }
}

//! The rows that stand out from a line that least squares did not choose. A part of `influence`.

use super::Extremes;
use crate::stats::numeric::span::Span;
use crate::stats::points::Block;
use crate::stats::residuals::Residuals;
use crate::stats::robust::GivenLine;
use crate::stats::sample::Sample;

impl Extremes {
    /// Both lists are by the size of the residual. No row has a Cook's distance, whose span only makes an axis.
    pub fn about(line: &GivenLine, sample: &Sample) -> Self {
        let add = |extremes: &mut Self, block: &Block, rows: &mut Residuals| {
            line.diagnose(block, rows);
            let residual = Span::of(&rows.residual);
            if residual.magnitude() > extremes.outlying.threshold() {
                extremes.outlying.offer_block(block, |point| rows.residual[point].abs());
            }
            extremes.fitted = extremes.fitted.join(Span::of(&rows.fitted));
            extremes.residual = extremes.residual.join(residual);
            extremes.studentized = extremes.studentized.join(Span::of(&rows.studentized));
            extremes.leverage = extremes.leverage.join(Span::of(&rows.leverage));
        };
        let extremes = sample.fold_with_scratch(0, Self::default, add, Self::merge);
        Self { influential: extremes.outlying.clone(), cooks_d: Span::between(0.0, 1.0), ..extremes }
    }
}

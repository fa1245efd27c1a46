//! The F test of lack of fit: whether the means of the rows that share an x miss the curve.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::HashMap;

use super::test::Test;
use crate::stats::f_test::{FDegrees, FTest, SumOfSquares};
use crate::stats::fit::Fit;
use crate::stats::numeric::order::sort_key;
use crate::stats::numeric::tally::Tally;
use crate::stats::points::Block;
use crate::stats::residuals::Residuals;
use crate::stats::sample::Sample;

/// With more different x values than this there is no test, so that its memory stays small.
const MOST_LEVELS: usize = 10_000;

/// The residual sum of squares, split by the rows that share an x.
#[derive(Clone, Copy, Debug)]
pub struct LackOfFit {
    pub test: FTest,
    /// The share of SSE that is pure error.
    pub pure_share: f64,
}

impl LackOfFit {
    /// As evidence of a bend, where the replicates are by design and not chance ties: pure error has at least n/2
    /// degrees of freedom. The size is the share of SSE that is lack of fit, beyond what chance gives.
    pub fn among_replicates(&self, n: usize) -> Option<Test> {
        let FDegrees { numerator: lack_df, denominator: pure_df } = self.test.df;
        if 2 * pure_df < n {
            return None;
        }
        let by_chance = self.pure_share * lack_df as f64 / pure_df as f64;
        Test::from_f(self.test, 1.0 - self.pure_share - by_chance)
    }
}

/// With m different x values, SSE is pure error, Σ w (e − ē)² on n − m degrees of freedom, and lack of fit, Σ w ē²
/// on m − p. Here ē is the mean residual at a row's x.
///
/// `None` unless some x repeats, or above 10,000 different x values.
pub fn lack_of_fit(fit: &Fit, sample: &Sample) -> Option<LackOfFit> {
    let levels = tally_levels(fit, sample)?;
    if levels.len() == fit.n {
        return None;
    }
    let pure_error = SumOfSquares { sum: levels.iter().map(Tally::scatter).sum(), df: fit.n - levels.len() };
    let lack = SumOfSquares {
        sum: levels.iter().map(|level| level.weight() * level.mean().powi(2)).sum(),
        df: levels.len().saturating_sub(fit.shape.terms()),
    };
    Some(LackOfFit { test: FTest::new(lack, pure_error), pure_share: pure_error.sum / fit.sse.value() })
}

/// The scaled residuals at each x, by its sort key.
type Levels = HashMap<u64, Tally>;

/// The scaled residuals at each x, from the least x to the greatest. `None` where there are too many.
fn tally_levels(fit: &Fit, sample: &Sample) -> Option<Vec<Tally>> {
    let limit = Limit::default();
    let step = |levels: &mut Levels, block: &Block, rows: &mut Box<Residuals>| {
        if !limit.is_passed(levels) {
            rows.fill(fit, block);
            add_block(levels, fit, block, rows);
        }
    };
    let merge = |early: Levels, late: Levels| if limit.is_passed(&early) { early } else { merge_levels(early, late) };
    let levels = sample.fold_with_scratch(0, Levels::default, step, merge);
    if limit.is_passed(&levels) {
        return None;
    }
    // A map's order differs from run to run, and the order of a sum shows in its last bits.
    let mut levels: Vec<_> = levels.into_iter().collect();
    levels.sort_unstable_by_key(|&(x, _)| x);
    Some(levels.into_iter().map(|(_, tally)| tally).collect())
}

/// Shared by the threads, so that all stop once one has seen too many different x values.
#[derive(Default)]
struct Limit {
    passed: AtomicBool,
}

impl Limit {
    fn is_passed(&self, levels: &Levels) -> bool {
        if levels.len() > MOST_LEVELS {
            self.passed.store(true, Relaxed);
        }
        self.passed.load(Relaxed)
    }
}

fn add_block(levels: &mut Levels, fit: &Fit, block: &Block, rows: &Residuals) {
    for (point, &x) in block.x.iter().enumerate() {
        let residual = rows.residual[point] * fit.y_scale.factor;
        let weight = block.weight(point) * fit.w_scale.factor;
        levels.entry(sort_key(x)).or_default().add(residual, weight);
    }
}

fn merge_levels(mut early: Levels, late: Levels) -> Levels {
    for (x, tally) in late {
        let merged = early.entry(x).or_default();
        *merged = merged.merge(tally);
    }
    early
}

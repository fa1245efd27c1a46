//! What a test of an assumption finds.

use crate::stats::f_test::FTest;
use crate::stats::numeric::defined::defined;

#[derive(Clone, Copy, Debug)]
pub struct Test {
    /// `None` where it is infinite.
    pub statistic: Option<f64>,
    pub p: f64,
    /// How large the departure is, in a measure that does not grow with the rows. Each test says which.
    pub size: f64,
}

impl Test {
    /// `None` where p is undefined.
    pub(super) fn new(statistic: f64, p: f64, size: f64) -> Option<Self> {
        Some(Self { statistic: defined(statistic), p: defined(p)?, size })
    }

    pub(super) fn from_f(test: FTest, size: f64) -> Option<Self> {
        Some(Self { statistic: test.f, p: test.p?, size })
    }
}

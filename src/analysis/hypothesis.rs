//! A hypothesis about a coefficient, and its t test on one side or on both.

use serde::Serialize;

use crate::stats::Coefficient;
use crate::stats::distributions::t_critical;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Alternative {
    #[default]
    TwoSided,
    Greater,
    Less,
}

impl Alternative {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The t beyond which the null is rejected. On two sides it is the positive one.
    pub fn critical_t(self, level: f64, df: f64) -> f64 {
        // The t that has `level` below it has this share between itself and its mirror image.
        let between = 2.0 * level - 1.0;
        let upper = if between == 0.0 { 0.0 } else { t_critical(between.abs(), df).copysign(between) };
        match self {
            Self::TwoSided => t_critical(level, df),
            Self::Greater => upper,
            Self::Less => -upper,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Hypothesis {
    pub null: f64,
    pub alternative: Alternative,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Test {
    #[serde(flatten)]
    pub hypothesis: Hypothesis,
    pub t: Option<f64>,
    pub p: Option<f64>,
}

impl Hypothesis {
    /// The p on this hypothesis's sides, from that on both.
    pub fn p(self, estimate: f64, two_sided: f64) -> f64 {
        let lies_that_way = match self.alternative {
            Alternative::TwoSided => return two_sided,
            Alternative::Greater => estimate > self.null,
            Alternative::Less => estimate < self.null,
        };
        if lies_that_way { two_sided / 2.0 } else { 1.0 - two_sided / 2.0 }
    }

    /// The coefficient has been tested against this null, on both sides.
    pub fn test(self, coefficient: Coefficient) -> Test {
        Test { hypothesis: self, t: coefficient.t, p: coefficient.p.map(|p| self.p(coefficient.estimate, p)) }
    }
}

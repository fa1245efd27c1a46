//! The five checks, and what can be found of each.

use std::ops::{Index, IndexMut};

use crate::analysis::spec::StdErrors;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Check {
    Linearity,
    EqualVariance,
    Independence,
    Normality,
    Influence,
}

impl Check {
    pub const ALL: [Self; 5] =
        [Self::Linearity, Self::EqualVariance, Self::Independence, Self::Normality, Self::Influence];

    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        self.into()
    }
}

impl StdErrors {
    /// Whether these errors are meant for a failure of this check.
    pub fn allow_for(self, check: Check) -> bool {
        matches!(
            (self, check),
            (Self::Hc3 | Self::Hc4 | Self::Hac, Check::EqualVariance) | (Self::Hac, Check::Independence)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Verdict {
    Ok,
    Doubtful,
    Violated,
    Unknown,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// In doubt, or violated.
    pub fn is_adverse(self) -> bool {
        matches!(self, Self::Doubtful | Self::Violated)
    }

    pub(super) fn is_worse_than(self, other: Self) -> bool {
        match self {
            Self::Violated => other != Self::Violated,
            Self::Doubtful => !other.is_adverse(),
            Self::Ok | Self::Unknown => false,
        }
    }
}

/// Why a verdict is what it is, where the check's own figures do not say it all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Plain,
    /// Significant, but too small to matter much.
    Small,
    /// Significant, and negligible.
    Negligible,
    FewRows,
    /// The residuals are only rounding error.
    PerfectFit,
    SortedByY,
    /// The means of the replicates miss the line, though no simple bend shows.
    LackOfFit,
    /// The scatter differs between stretches of x, though it has no trend.
    UnevenStretches,
    /// Weights of 1/x² mend it.
    GrowingNoise,
    /// It would not be violated under weights of 1/x².
    EchoOfNoise,
    /// It would not be violated without the influential row.
    EchoOfRow,
    /// Linearity and independence both fail, and either can cause the other.
    Entangled,
    FullLeverage,
    /// A row has a large Cook's distance, and is no outlier.
    CooksAlone,
    /// A row is an outlier, and has a small Cook's distance.
    OutlierAlone,
    /// The check's own tests pass, and the diagnosis finds its fault all the same.
    Diagnosed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    pub verdict: Verdict,
    pub reason: Reason,
}

impl Finding {
    pub(super) const TOO_FEW_ROWS: Self = Self::new(Verdict::Unknown, Reason::FewRows);

    pub(super) const fn new(verdict: Verdict, reason: Reason) -> Self {
        Self { verdict, reason }
    }
}

/// A finding for each check.
#[derive(Clone, Copy, Debug)]
pub(super) struct Findings {
    pub linearity: Finding,
    pub equal_variance: Finding,
    pub independence: Finding,
    pub normality: Finding,
    pub influence: Finding,
}

impl Findings {
    pub fn all(finding: Finding) -> Self {
        Self {
            linearity: finding,
            equal_variance: finding,
            independence: finding,
            normality: finding,
            influence: finding,
        }
    }

    pub fn violates(&self, check: Check) -> bool {
        self[check].verdict == Verdict::Violated
    }
}

impl Index<Check> for Findings {
    type Output = Finding;

    fn index(&self, check: Check) -> &Finding {
        match check {
            Check::Linearity => &self.linearity,
            Check::EqualVariance => &self.equal_variance,
            Check::Independence => &self.independence,
            Check::Normality => &self.normality,
            Check::Influence => &self.influence,
        }
    }
}

impl IndexMut<Check> for Findings {
    fn index_mut(&mut self, check: Check) -> &mut Finding {
        match check {
            Check::Linearity => &mut self.linearity,
            Check::EqualVariance => &mut self.equal_variance,
            Check::Independence => &mut self.independence,
            Check::Normality => &mut self.normality,
            Check::Influence => &mut self.influence,
        }
    }
}

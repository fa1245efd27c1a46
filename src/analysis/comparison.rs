//! Where x and y are two methods' measurements of the same things: do they agree?

use super::results::Analysis;
use crate::stats::measured::Agreement;

/// Which departures from y = x the line's intervals show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bias {
    /// The intercept is not 0.
    pub is_constant: bool,
    /// The slope is not 1.
    pub is_proportional: bool,
}

impl Analysis {
    /// On the model's scale.
    pub fn agreement(&self) -> &Agreement {
        self.agreement.get_or_init(|| Agreement::new(self.sample(), self.spec.questions.level))
    }

    /// The agreement, if it can be had without waiting.
    pub fn known_agreement(&self) -> Option<&Agreement> {
        self.agreement.get()
    }

    /// `None` unless the model compares methods in their own units, rises, and has intervals.
    pub fn bias(&self) -> Option<Bias> {
        let spec = &self.spec.model;
        if !spec.compares_methods() || spec.is_transformed() || self.model.estimate(1) <= 0.0 {
            return None;
        }
        Some(Bias {
            is_constant: self.model.coefficient(0, 0.0).excludes(0.0)?,
            is_proportional: self.model.slope().excludes(1.0)?,
        })
    }
}

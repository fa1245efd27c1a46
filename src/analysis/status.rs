//! Whether a row is in the fit, and if not, why.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    Used,
    Missing,
    Unreadable,
    /// Outside a transform's domain, or with a weight that is not positive.
    Domain,
    Excluded,
    Filtered,
    /// Not one of the standards that make the line.
    Control,
    /// It counts in the mean that the first row of its stretch of time stands for.
    Averaged,
    /// It comes before the last rows, which alone are used.
    Earlier,
}

impl Status {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How many rows are left out for each reason.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct LeftOut {
    pub missing: usize,
    pub unreadable: usize,
    pub domain: usize,
    pub excluded: usize,
    pub filtered: usize,
    pub control: usize,
    pub averaged: usize,
    pub earlier: usize,
}

impl LeftOut {
    pub fn count(&self, status: Status) -> usize {
        match status {
            Status::Used => 0,
            Status::Missing => self.missing,
            Status::Unreadable => self.unreadable,
            Status::Domain => self.domain,
            Status::Excluded => self.excluded,
            Status::Filtered => self.filtered,
            Status::Control => self.control,
            Status::Averaged => self.averaged,
            Status::Earlier => self.earlier,
        }
    }

    /// The reasons for which some row is left out.
    pub fn reasons(&self) -> impl Iterator<Item = Status> {
        use Status::*;
        [Earlier, Missing, Unreadable, Domain, Excluded, Filtered, Control, Averaged]
            .into_iter()
            .filter(|&status| self.count(status) > 0)
    }

    pub fn total(&self) -> usize {
        self.reasons().map(|status| self.count(status)).sum()
    }
}

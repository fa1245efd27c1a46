//! The least and the greatest of some values.

/// How many values are compared at once, so that the loop becomes vector code.
const LANES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub least: f64,
    pub greatest: f64,
}

/// Of no values.
impl Default for Extent {
    fn default() -> Self {
        Self { least: f64::INFINITY, greatest: f64::NEG_INFINITY }
    }
}

impl Extent {
    /// NaN is passed over.
    #[inline(always)]
    pub fn of(values: &[f64]) -> Self {
        // One loop for both is compiled to far slower code.
        Self {
            least: extreme(values, f64::INFINITY, |kept, value| if value < kept { value } else { kept }),
            greatest: extreme(values, f64::NEG_INFINITY, |kept, value| if value > kept { value } else { kept }),
        }
    }

    pub fn with(self, value: f64) -> Self {
        self.join(Self { least: value, greatest: value })
    }

    pub fn join(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), greatest: self.greatest.max(other.greatest) }
    }

    pub fn is_empty(self) -> bool {
        self.least > self.greatest
    }

    pub fn contains(self, value: f64) -> bool {
        (self.least..=self.greatest).contains(&value)
    }

    pub fn range(self) -> f64 {
        self.greatest - self.least
    }

    /// The value within it that is nearest to another.
    pub fn nearest(self, value: f64) -> f64 {
        value.max(self.least).min(self.greatest)
    }
}

#[inline(always)]
fn extreme(values: &[f64], start: f64, pick: impl Fn(f64, f64) -> f64) -> f64 {
    let mut lanes = [start; LANES];
    let (chunks, rest) = values.as_chunks::<LANES>();
    for chunk in chunks {
        for (kept, &value) in lanes.iter_mut().zip(chunk) {
            *kept = pick(*kept, value);
        }
    }
    lanes.iter().chain(rest).copied().fold(start, pick)
}

//! The least and the greatest of some values.

/// How many values are compared at once, so that the loop becomes vector code.
const LANES: usize = 16;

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
        let mut least = [f64::INFINITY; LANES];
        let mut greatest = [f64::NEG_INFINITY; LANES];
        let (chunks, rest) = values.as_chunks::<LANES>();
        for chunk in chunks {
            for (lane, &value) in chunk.iter().enumerate() {
                least[lane] = if value < least[lane] { value } else { least[lane] };
                greatest[lane] = if value > greatest[lane] { value } else { greatest[lane] };
            }
        }
        let lanes = least.into_iter().zip(greatest).map(|(least, greatest)| Self { least, greatest });
        rest.iter().copied().fold(lanes.fold(Self::default(), Self::join), Self::with)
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

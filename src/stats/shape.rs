//! Which powers of x a model has.

/// An intercept, ten powers, and the two more that the test of linearity adds.
pub const MAX_TERMS: usize = 13;

/// One value for each term of a model. Its length is fixed so that a fit of a few rows need not allocate.
pub type Terms<T> = [T; MAX_TERMS];

/// Which powers of x a model has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The highest power of x, at most 12.
    pub degree: usize,
    /// False for a curve through the origin.
    pub intercept: bool,
}

impl Shape {
    /// `y = a + b x`
    pub const LINE: Self = Self { degree: 1, intercept: true };

    /// The number of coefficients.
    pub fn terms(self) -> usize {
        self.degree + usize::from(self.intercept)
    }

    /// The power of x in the first term.
    pub(super) fn lowest_power(self) -> usize {
        if self.intercept { 0 } else { 1 }
    }
}

//! Why there is no result.

/// Why some points have no fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// There are fewer rows than coefficients, or only one.
    #[error("there are too few rows for this model")]
    TooFewRows,
    /// Every x is the same.
    #[error("every x is the same")]
    ConstantX,
    /// x has too few different values for a curve of this degree.
    #[error("x has too few different values for a curve of this degree")]
    TooFewDistinctX,
    /// x is spread so unevenly that rounding would leave too few right digits at this degree.
    #[error("x is spread so unevenly that a curve of this degree would have too few right digits")]
    TooFewDigits,
    /// A coefficient lies outside the floating-point range. From [`Fit::of`](crate::stats::Fit::of), also: a value is
    /// not finite, or the degree is too high.
    #[error("a value, a coefficient or the degree is out of range")]
    OutOfRange,
    /// The lists that [`Fit::of`](crate::stats::Fit::of) was given are not of one length.
    #[error("x and y differ in length")]
    UnequalLengths,
}

/// Why the arguments of a public function were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// x, y and any weights are not all of one length.
    #[error("the lists differ in length")]
    UnequalLengths,
    /// An x or a y is NaN or infinite.
    #[error("every x and y must be finite")]
    NotFinite,
    /// A weight is zero, negative, NaN or infinite.
    #[error("every weight must be positive and finite")]
    InvalidWeight,
    /// The model has no terms, or more than 13.
    #[error("a model must have from 1 to 13 coefficients")]
    InvalidShape,
    /// The level of an interval is not strictly between 0 and 1.
    #[error("the level must lie between 0 and 1")]
    InvalidLevel,
    /// The arguments are sound, but these points have no fit.
    #[error(transparent)]
    Fit(#[from] FitError),
}

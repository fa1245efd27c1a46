//! Clustered errors: Bell and McCaffrey's (2002) CR2, with Satterthwaite's degrees of freedom.
//!
//! The definitions are those of Pustejovsky and Tipton (2018) and of R's clubSandwich, whose working model is that
//! errors are independent and of equal variance, whatever the weights. With F a cluster's rows of the [`design`], and
//! H = F K F′ what fitting takes from the covariance of its errors:
//!
//! - B = I − H is the covariance of its residuals e;
//! - g = B^(−1/2) V c corrects its score for a combination c of the coefficients, whose variance is then Σ (g′e)²;
//! - t = F′g ties it to the others: the covariance of two clusters' scores is −t′K u.
//!
//! A direction in which B is 0 is fitted by one cluster alone, and is left out, as by a pseudo-inverse.

mod correction;
mod design;
mod membership;
mod sums;

use super::adjust::{Factor, OtherTerms};
pub(super) use sums::ClusterSums;

/// An eigenvalue of B that is no more than this is 0, as in clubSandwich.
const NULL_EIGENVALUE: f64 = 1e-12;

/// Which rows are alike, and what CR2 must know of the model besides its line.
pub struct Clusters {
    /// Each used row has a level.
    pub factor: Factor,
    /// Of an adjusted line.
    pub other_terms: Option<OtherTerms>,
}

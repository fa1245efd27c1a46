//! Which options of a model do not go together.

use super::refusal::Clash;
use super::spec::{FitMethod, ModelSpec, StdErrors};

impl ModelSpec {
    /// The first two options that cannot be had together.
    pub(super) fn clash(&self) -> Option<(Clash, Clash)> {
        use Clash::*;
        let has = |option: Clash| match option {
            Method => self.method != FitMethod::Ols,
            Adjust => self.is_adjusted(),
            Cluster => self.cluster.is_some(),
            Differences => self.differences,
            Bucket => self.bucket.is_some(),
            Curve => !self.is_straight(),
            Origin => !self.shape.intercept,
            Weights => self.weights != super::weights::Weights::None,
            ErrorsInY => self.has_error_bars(),
            ErrorsInX => self.errors.x.is_some(),
            Errors => self.std_errors != StdErrors::Classic,
            Groups => self.group.is_some(),
        };
        let rules: [(Clash, &[Clash]); 7] = [
            (ErrorsInY, &[Method, Weights, Errors, Cluster, Adjust, Differences, Bucket, Groups]),
            (ErrorsInX, &[Curve, Origin]),
            (Bucket, &[Weights, Adjust, Cluster]),
            (Method, &[Errors, Cluster, Curve, Origin, Weights, Adjust, Groups]),
            (Cluster, &[Errors, Groups]),
            (Adjust, &[Curve, Origin, Groups]),
            // A change from one cluster's last row to the next one's first would mean nothing.
            (Differences, &[Weights, Groups, Cluster]),
        ];
        let mut pairs = rules.into_iter().flat_map(|(one, others)| others.iter().map(move |&other| (one, other)));
        pairs.find(|&(one, other)| has(one) && has(other))
    }
}

//! Crosses each curve with each account of the errors, and takes the pair with the best penalised likelihood.
//! That stops unequal or serial errors from passing for a bend, and a bend from passing for them.

use super::clusters::Clusters;
use super::curves::{Design, LOG_LOG, STRAIGHT};
use super::noise::{PowerVariance, SmoothVariance};
use super::points::Points;
use super::series::{self, Order};
use super::strays::Strays;
use crate::analysis::Weights;
use crate::analysis::diagnosis::cause::Curve;
use crate::base::Cancel;

/// A random walk often looks curved (Nelson and Kang 1981), so with serial errors a curve costs this much more.
const MARKUP_IN_A_SERIES: f64 = 1.5;
/// The log-likelihood that shows curvature, in all and for each row. The first is Akaike's price of one term.
const LEAST_CURVATURE: f64 = 1.0;
const LEAST_CURVATURE_PER_ROW: f64 = 0.005;

/// An account of the errors about a curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errors {
    Normal,
    SmoothVariance,
    Weighted(Weights),
    Autoregressive,
    Clustered,
    WithStrays,
}

impl Errors {
    /// The log-likelihood that the account must gain over normal errors.
    fn price(self) -> f64 {
        match self {
            Self::Normal => 0.0,
            Self::Autoregressive => 2.0,
            Self::Clustered | Self::Weighted(_) => 3.0,
            Self::SmoothVariance | Self::WithStrays => 4.0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Account {
    pub errors: Errors,
    /// Of y as the design has it.
    pub log_likelihood: f64,
}

impl Account {
    pub fn merit(&self) -> f64 {
        self.log_likelihood - self.errors.price()
    }
}

/// What the rows and the other columns allow the errors to be.
pub struct Structure {
    pub order: Order,
    pub clusters: Option<Clusters>,
    smooth_variance: SmoothVariance,
    power_variances: Vec<PowerVariance>,
}

impl Structure {
    /// Clusters are sought about a curve that fits well, so that a bend does not choose the column.
    pub fn of(points: &Points, well_fitting: &Design) -> Self {
        Self {
            order: Order::of(points),
            clusters: Clusters::best(points, well_fitting),
            smooth_variance: SmoothVariance::of(points),
            power_variances: PowerVariance::all(points),
        }
    }
}

/// One curve, with every account of the errors about it.
pub struct Explanation {
    pub design: Design,
    pub strays: Option<Strays>,
    /// Those other than normal errors.
    accounts: Vec<Account>,
}

impl Explanation {
    /// With every account but strays, which take longest to find.
    pub fn of(points: &Points, structure: &Structure, design: Design) -> Self {
        Cancel::current().check();
        let mut accounts = Vec::new();
        if design.is_exact() {
            return Self { design, strays: None, accounts };
        }
        let mut add = |errors, log_likelihood| accounts.push(Account { errors, log_likelihood });
        add(Errors::SmoothVariance, structure.smooth_variance.log_likelihood(&design));
        for variance in &structure.power_variances {
            add(Errors::Weighted(variance.weights), variance.log_likelihood(&design));
        }
        if structure.order != Order::None {
            add(Errors::Autoregressive, series::log_likelihood(points, &design));
        }
        if let Some(clusters) = &structure.clusters {
            // The best of k unrelated columns gains about ln k by chance.
            add(Errors::Clustered, clusters.log_likelihood(&design) - (clusters.candidates as f64).ln());
        }
        accounts.retain(|account| account.log_likelihood.is_finite());
        Self { design, strays: None, accounts }
    }

    fn seek_strays(&mut self) {
        Cancel::current().check();
        let Some(strays) = Strays::of(&self.design) else { return };
        let log_likelihood = strays.log_likelihood(&self.design);
        if self.design.is_better_bent_further(log_likelihood) {
            return;
        }
        self.strays = Some(strays);
        if log_likelihood.is_finite() {
            self.accounts.push(Account { errors: Errors::WithStrays, log_likelihood });
        }
    }

    /// The best account of those that are wanted, or normal errors where none of them is worth its price.
    pub fn best_of(&self, is_wanted: impl Fn(Errors) -> bool) -> Account {
        let normal = Account { errors: Errors::Normal, log_likelihood: self.design.log_likelihood() };
        let wanted = self.accounts.iter().copied().filter(|account| is_wanted(account.errors));
        wanted.fold(normal, |best, account| if account.merit() > best.merit() { account } else { best })
    }

    pub fn best(&self) -> Account {
        self.best_of(|_| true)
    }

    /// The log-likelihood of the untransformed y, less the prices of the curve and of the best account.
    pub fn merit(&self) -> f64 {
        let best = self.best();
        let markup = if best.errors == Errors::Autoregressive { MARKUP_IN_A_SERIES } else { 1.0 };
        best.merit() + self.design.log_jacobian - markup * self.design.price()
    }
}

/// A transform of y also gains by making skewed errors normal, which is no bend. So one is tried only where some
/// curve gains a little on the straight line, which comes first, with y as it is.
fn show_curvature(of_plain_y: &[Explanation]) -> bool {
    let Some((straight, curves)) = of_plain_y.split_first() else { return false };
    let least_gain = LEAST_CURVATURE.max(LEAST_CURVATURE_PER_ROW * straight.design.n());
    curves.iter().any(|curve| {
        curve.design.log_likelihood() - straight.design.log_likelihood() > least_gain
            || curve.best().merit() - straight.best().merit() > least_gain
    })
}

/// The explanations of some points, best first.
pub struct Comparison {
    pub structure: Structure,
    /// Never empty.
    explanations: Vec<Explanation>,
}

impl Comparison {
    /// `None` if x or y is constant.
    pub fn of(points: &Points) -> Option<Self> {
        let designs = Design::all(points);
        let merit = |design: &Design| design.log_likelihood() + design.log_jacobian - design.price();
        let structure = Structure::of(points, designs.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))?);
        let explain = |design| Explanation::of(points, &structure, design);
        let (of_plain_y, of_transformed_y): (Vec<_>, Vec<_>) = designs.into_iter().partition(Design::has_plain_y);
        let mut explanations: Vec<_> = of_plain_y.into_iter().map(explain).collect();
        if show_curvature(&explanations) {
            explanations.extend(of_transformed_y.into_iter().map(explain));
        }
        let mut comparison = Self { structure, explanations };
        comparison.sort();
        Some(comparison)
    }

    /// Adds strays as an account on the plain scale, the best so far, and the logarithms of both where those are
    /// better than the plain scale.
    pub fn with_strays(mut self) -> Self {
        let mut is_better_than_plain = true;
        for (place, explanation) in self.explanations.iter_mut().enumerate() {
            let curve = explanation.design.curve;
            if place == 0 || curve == STRAIGHT || (curve == LOG_LOG && is_better_than_plain) {
                explanation.seek_strays();
            }
            is_better_than_plain &= curve != STRAIGHT;
        }
        self.sort();
        self
    }

    fn sort(&mut self) {
        self.explanations.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
    }

    pub fn best(&self) -> &Explanation {
        &self.explanations[0]
    }

    pub fn with_curve(&self, curve: Curve) -> Option<&Explanation> {
        self.explanations.iter().find(|explanation| explanation.design.curve == curve)
    }
}

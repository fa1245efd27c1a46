//! The tests of one fit's assumptions, and the verdict that each gives by itself. A verdict weighs the size of a
//! departure as well as its significance, since in a large file any departure is significant.

use super::verdict::{Check, Finding, Findings, Reason, Verdict};
use crate::stats::assumptions::{self, LackOfFit, Place, ResidualSums, SHAPIRO_LIMIT, Test};
use crate::stats::influence::{Extremes, outlier_p};
use crate::stats::{FTest, Fit, Sample, defined, stretches};

const STRONG_P: f64 = 0.01;
const WEAK_P: f64 = 0.05;
/// Below this many rows, no sign of a fault means little.
const ENOUGH_ROWS: usize = 10;

/// The sizes of a departure that part the verdicts.
#[derive(Clone, Copy)]
struct Sizes {
    negligible_below: f64,
    matters_from: f64,
}

const BEND: Sizes = Sizes { negligible_below: 0.01, matters_from: 0.05 };
const VARIANCE: Sizes = Sizes { negligible_below: 0.1, matters_from: 0.3 };
const AUTOCORRELATION: Sizes = Sizes { negligible_below: 0.05, matters_from: 0.2 };
const SKEW_OR_TAILS: Sizes = Sizes { negligible_below: 0.5, matters_from: 1.0 };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum NormalityTest {
    #[default]
    ShapiroWilk,
    JarqueBera,
}

#[derive(Clone, Copy, Debug)]
pub struct InfluentialRow {
    pub row: usize,
    /// `None` at leverage 1.
    pub cooks_d: Option<f64>,
}

/// The figures of the checks. A test is `None` where there are too few rows for it.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub added_powers: Option<Test>,
    pub lack_of_fit: Option<LackOfFit>,
    pub breusch_pagan: Option<Test>,
    pub goldfeld_quandt: Option<FTest>,
    pub brown_forsythe: Option<Test>,
    pub durbin_watson: Option<Test>,
    pub normality: Option<Test>,
    pub normality_test: NormalityTest,
    /// The share of the studentized residuals that lie inside ±2.
    pub within_two: Option<f64>,
    pub skewness: f64,
    /// By Cook's distance.
    pub most_influential: Option<InfluentialRow>,
    /// Bonferroni's p for the largest studentized residual.
    pub outlier_p: Option<f64>,
}

/// Each check judged by itself.
pub(super) struct FaceValue {
    pub evidence: Evidence,
    pub findings: Findings,
    /// The row that the verdict on influence is about.
    pub culprit: Option<usize>,
}

/// Whether the order of the rows is known to mean something.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowOrder {
    InTime,
    Unknown,
}

fn weigh(test: Option<Test>, sizes: Sizes, ok_from: f64) -> Finding {
    match test {
        None => Finding::TOO_FEW_ROWS,
        Some(test) if test.p >= ok_from => Finding::new(Verdict::Ok, Reason::Plain),
        Some(test) if test.size < sizes.negligible_below => Finding::new(Verdict::Ok, Reason::Negligible),
        Some(test) if test.size < sizes.matters_from => Finding::new(Verdict::Doubtful, Reason::Small),
        Some(test) if test.p < STRONG_P => Finding::new(Verdict::Violated, Reason::Plain),
        Some(_) => Finding::new(Verdict::Doubtful, Reason::Plain),
    }
}

/// The first finding, unless a second test finds worse. Then that one, for the reason given unless it is small.
fn worse_of(first: Finding, second: Finding, reason: Reason) -> Finding {
    if !second.verdict.is_worse_than(first.verdict) {
        first
    } else if second.reason == Reason::Small {
        second
    } else {
        Finding { reason, ..second }
    }
}

impl Evidence {
    /// The main test of a check. Influence has none.
    pub fn test(&self, check: Check) -> Option<Test> {
        match check {
            Check::Linearity => self.added_powers,
            Check::EqualVariance => self.breusch_pagan,
            Check::Independence => self.durbin_watson,
            Check::Normality => self.normality,
            Check::Influence => None,
        }
    }

    /// Whether neighbouring residuals tend to have opposite signs, which takes Durbin–Watson's d above 2.
    pub fn residuals_alternate(&self) -> bool {
        self.durbin_watson.and_then(|test| test.statistic) > Some(2.0)
    }

    pub fn is_skewed(&self) -> bool {
        self.skewness.abs() >= SKEW_OR_TAILS.negligible_below
    }

    fn weigh_linearity(&self, n: usize) -> Finding {
        let among_replicates = self.lack_of_fit.and_then(|lack| lack.among_replicates(n));
        worse_of(weigh(self.added_powers, BEND, WEAK_P), weigh(among_replicates, BEND, WEAK_P), Reason::LackOfFit)
    }

    fn weigh_variance(&self, linearity: Finding) -> Finding {
        // The second and third tests of one assumption need five times the evidence.
        const STRICTNESS: f64 = 5.0;
        const HALVES_APART: f64 = 9.0;
        let halves = self.goldfeld_quandt.filter(|test| test.p < Some(STRONG_P / STRICTNESS));
        let by_trend = match weigh(self.breusch_pagan, VARIANCE, WEAK_P) {
            _ if halves.is_some_and(|test| test.f.is_none_or(|f| f.max(1.0 / f) >= HALVES_APART)) => {
                Finding::new(Verdict::Violated, Reason::Plain)
            }
            Finding { verdict: Verdict::Ok, .. } if halves.is_some() => Finding::new(Verdict::Ok, Reason::Negligible),
            finding => finding,
        };
        let mut by_stretches =
            weigh(self.brown_forsythe.map(|test| Test { p: STRICTNESS * test.p, ..test }), VARIANCE, WEAK_P);
        // A bend spreads the residuals of a stretch too, so beside one this raises no more than a doubt.
        if by_stretches.verdict == Verdict::Violated && linearity.verdict == Verdict::Violated {
            by_stretches.verdict = Verdict::Doubtful;
        }
        worse_of(by_trend, by_stretches, Reason::UnevenStretches)
    }

    fn weigh_independence(&self, sums: &ResidualSums, order: RowOrder) -> Finding {
        let in_x_order = sums.x_order.is_sorted();
        if sums.y_order.is_sorted() && !in_x_order {
            return Finding::new(Verdict::Unknown, Reason::SortedByY);
        }
        // Where the order of the rows may mean nothing, it takes more evidence to raise a doubt.
        let ok_from = if order == RowOrder::InTime || in_x_order { WEAK_P } else { STRONG_P };
        weigh(self.durbin_watson, AUTOCORRELATION, ok_from)
    }
}

/// The verdict on influence, and the row that it is about.
fn weigh_influence(fit: &Fit, sample: &Sample, extremes: &Extremes) -> Option<(Finding, usize)> {
    let is_outlier = |&row: &usize| outlier_p(fit, sample, row).is_some_and(|p| p < STRONG_P);
    let top = extremes.influential.first()?;
    Some(if top.score.is_infinite() {
        (Finding::new(Verdict::Violated, Reason::FullLeverage), top.row)
    } else if fit.df() <= 1 {
        return None;
    } else if let Some(row) = extremes.influential.above(1.0).find(is_outlier) {
        (Finding::new(Verdict::Violated, Reason::Plain), row)
    } else if top.score > 1.0 {
        (Finding::new(Verdict::Doubtful, Reason::CooksAlone), top.row)
    } else if let Some(row) = extremes.outlying.rows().next().filter(is_outlier) {
        (Finding::new(Verdict::Doubtful, Reason::OutlierAlone), row)
    } else {
        (Finding::new(Verdict::Ok, Reason::Plain), top.row)
    })
}

impl FaceValue {
    pub fn new(fit: &Fit, sample: &Sample, extremes: &Extremes, order: RowOrder) -> Self {
        let top = extremes.influential.first();
        let of_any_fit = Evidence {
            most_influential: top.map(|top| InfluentialRow { row: top.row, cooks_d: defined(top.score) }),
            outlier_p: extremes.outlying.first().and_then(|top| outlier_p(fit, sample, top.row)),
            normality_test: if fit.n <= SHAPIRO_LIMIT { NormalityTest::ShapiroWilk } else { NormalityTest::JarqueBera },
            ..Evidence::default()
        };
        if fit.perfect {
            let reason = if fit.df() == 0 { Reason::FewRows } else { Reason::PerfectFit };
            return Self {
                evidence: of_any_fit,
                findings: Findings::all(Finding::new(Verdict::Unknown, reason)),
                culprit: None,
            };
        }

        let median = Place::of_median(sample, fit.n);
        let sums = ResidualSums::new(fit, sample, median);
        let trends = sums.trends.as_ref();
        let evidence = Evidence {
            added_powers: assumptions::linearity(fit, sample, trends),
            lack_of_fit: assumptions::lack_of_fit(fit, sample),
            breusch_pagan: assumptions::breusch_pagan(fit, sample, trends),
            goldfeld_quandt: median.and_then(|median| assumptions::goldfeld_quandt(fit, sample, median, trends)),
            brown_forsythe: stretches::brown_forsythe(fit, sample),
            durbin_watson: sums.durbin_watson(fit),
            normality: sums.normality(fit, sample),
            within_two: sums.within_two(),
            skewness: sums.skewness(fit),
            ..of_any_fit
        };
        let (influence, culprit) = weigh_influence(fit, sample, extremes).unzip();
        let linearity = evidence.weigh_linearity(fit.n);
        let mut findings = Findings {
            linearity,
            equal_variance: evidence.weigh_variance(linearity),
            independence: evidence.weigh_independence(&sums, order),
            normality: weigh(evidence.normality, SKEW_OR_TAILS, WEAK_P),
            influence: influence.unwrap_or(Finding::TOO_FEW_ROWS),
        };
        for check in Check::ALL {
            if fit.n < ENOUGH_ROWS && findings[check].verdict == Verdict::Ok {
                findings[check] = Finding::TOO_FEW_ROWS;
            }
        }
        Self { evidence, findings, culprit }
    }
}

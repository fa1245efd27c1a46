//! Turns the tests of the assumptions into verdicts, which weigh size as well as significance and name a cause
//! before its echoes.

use super::{Analysis, Weights};
use crate::base::Mask;
use crate::data::Unit;
use crate::stats::assumptions::{self, LackOfFit, ResidualSums, Test};
use crate::stats::influence::{Extremes, ScoredRow, outlier_p};
use crate::stats::{FTest, Fit, Sample, defined, stretches};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Linearity,
    EqualVariance,
    Independence,
    Normality,
    Influence,
}

impl Check {
    pub const ALL: [Self; 5] =
        [Self::Linearity, Self::EqualVariance, Self::Independence, Self::Normality, Self::Influence];

    pub fn key(self) -> &'static str {
        ["linearity", "equal_variance", "independence", "normality", "influence"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Ok,
    Doubtful,
    Violated,
    Unknown,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["ok", "doubtful", "violated", "unknown"][self as usize]
    }
}

/// Why a verdict is what it is, where the check's own figures do not say it all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Plain,
    /// Significant, but too small to matter much.
    Small,
    /// Significant, and negligible.
    Negligible,
    FewRows,
    /// The residuals are only rounding error.
    PerfectFit,
    SortedByY,
    /// The means of the replicates miss the line, though no simple bend shows.
    LackOfFit,
    /// The scatter differs between stretches of x, though it has no trend.
    UnevenStretches,
    /// Weights of 1/x² mend it.
    GrowingNoise,
    EchoOfNoise,
    /// It would not be violated without the influential row.
    EchoOfRow,
    /// Linearity and independence both fail, and either can cause the other.
    Entangled,
    FullLeverage,
    CooksAlone,
    OutlierAlone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    pub verdict: Verdict,
    pub reason: Reason,
}

const fn finding(verdict: Verdict, reason: Reason) -> Finding {
    Finding { verdict, reason }
}

impl Finding {
    /// This finding, unless a second test finds worse. Then that one, for the reason given unless it is small.
    fn or_worse(self, second: Self, reason: Reason) -> Self {
        let gravity = |finding: Self| match finding.verdict {
            Verdict::Ok | Verdict::Unknown => 0,
            Verdict::Doubtful => 1,
            Verdict::Violated => 2,
        };
        match second.reason {
            _ if gravity(second) <= gravity(self) => self,
            Reason::Small => second,
            _ => Self { reason, ..second },
        }
    }
}

/// The size below which a departure is negligible, and that from which it matters.
const BEND_SIZES: (f64, f64) = (0.01, 0.05);
const VARIANCE_SIZES: (f64, f64) = (0.1, 0.3);
const UNKNOWN: Finding = finding(Verdict::Unknown, Reason::FewRows);
const STRONG: f64 = 0.01;
const WEAK: f64 = 0.05;
/// Below this many rows, no sign of a fault means little.
const ENOUGH_ROWS: usize = 10;

/// The figures and verdicts of one fit.
#[derive(Clone, Debug)]
pub struct Checks {
    /// Of the first four checks, in the order of [`Check::ALL`].
    tests: [Option<Test>; 4],
    findings: [Finding; 5],
    pub halves: Option<FTest>,
    pub stretches: Option<Test>,
    pub within_two: Option<f64>,
    pub skewness: f64,
    /// The row with the largest Cook's distance, which is `None` at leverage 1.
    pub most_influential: Option<(usize, Option<f64>)>,
    pub outlier_p: Option<f64>,
    /// The row that the verdict on influence is about, and its label.
    pub culprit: Option<usize>,
    pub culprit_label: String,
    /// Without that row, some violation would go, and no bend would be left.
    rests_on_row: bool,
    pub lack_of_fit: Option<LackOfFit>,
}

fn weigh(test: Option<Test>, (negligible, matters): (f64, f64), ok_from: f64) -> Finding {
    match test {
        None => UNKNOWN,
        Some(test) if test.p >= ok_from => finding(Verdict::Ok, Reason::Plain),
        Some(test) if test.size < negligible => finding(Verdict::Ok, Reason::Negligible),
        Some(test) if test.size < matters => finding(Verdict::Doubtful, Reason::Small),
        Some(test) => finding(if test.p < STRONG { Verdict::Violated } else { Verdict::Doubtful }, Reason::Plain),
    }
}

/// As the third test of one assumption, this needs five times the evidence. A bend spreads the residuals of a stretch
/// too, so beside one it raises no more than a doubt.
fn weigh_stretches(test: Option<Test>, bend: Finding) -> Finding {
    let found = weigh(test.map(|test| Test { p: 5.0 * test.p, ..test }), VARIANCE_SIZES, WEAK);
    if found.verdict == Verdict::Violated && bend.verdict == Verdict::Violated {
        return Finding { verdict: Verdict::Doubtful, ..found };
    }
    found
}

/// The verdict on influence, and the row that it is about.
fn weigh_influence(fit: &Fit, sample: &Sample, extremes: &Extremes) -> (Finding, Option<usize>) {
    let is_outlier = |row: usize| outlier_p(fit, sample, row).is_some_and(|p| p < STRONG);
    let mut weighty = extremes.influential.above(1.0);
    let (ScoredRow { row: top, score: cooks_d }, outlier) = match extremes.influential.first() {
        Some(top) if fit.df() > 1 || top.score.is_infinite() => (top, extremes.outlying.first()),
        _ => return (UNKNOWN, None),
    };
    let (verdict, reason, row) = if cooks_d.is_infinite() {
        (Verdict::Violated, Reason::FullLeverage, top)
    } else if let Some(row) = weighty.find(|&row| is_outlier(row)) {
        (Verdict::Violated, Reason::Plain, row)
    } else if cooks_d > 1.0 {
        (Verdict::Doubtful, Reason::CooksAlone, top)
    } else if let Some(ScoredRow { row, .. }) = outlier.filter(|outlier| is_outlier(outlier.row)) {
        (Verdict::Doubtful, Reason::OutlierAlone, row)
    } else {
        (Verdict::Ok, Reason::Plain, top)
    };
    (finding(verdict, reason), Some(row))
}

impl Checks {
    pub(super) fn new(analysis: &Analysis) -> Self {
        let (fit, sample) = (analysis.fit(), analysis.sample());
        let is_time = analysis.selection.x.unit != Unit::Number;
        let mut checks = Self::face_value(fit, sample, analysis.extremes(), is_time);
        if fit.perfect {
            return checks;
        }
        let refit = |sample: Sample| {
            let fit = Fit::new(&sample, fit.shape).ok()?;
            Some(Self::face_value(&fit, &sample, &Extremes::new(&fit, &sample), is_time))
        };
        let could_weight = analysis.model.range.x.low >= 0.0 && analysis.model.range.x.high < 1e150 && !is_time;
        let weighted = (checks.violates(Check::EqualVariance)
            && could_weight
            && analysis.spec.weights != Weights::InverseXSquared)
            .then(|| {
                let w = analysis.selection.x.values.map(|x| 1.0 / (x * x));
                let used = Mask::matching(&w, f64::is_finite).and(&sample.used);
                refit(Sample { w: Some(w), ..sample.only(used) })
            })
            .flatten()
            .filter(|weighted| !weighted.violates(Check::EqualVariance) && !weighted.violates(Check::Influence));
        // Blanks at x = 0 cannot be weighted, so with them the weights are offered but explain no other check away.
        if let Some(weighted) = weighted.as_ref().filter(|_| analysis.model.range.x.low > 0.0) {
            checks.demote_echoes(Check::EqualVariance, Some(weighted), Reason::EchoOfNoise);
        } else if let Some(row) = checks.culprit.filter(|_| checks.finding(Check::Influence).verdict != Verdict::Ok)
            && Check::ALL[..4].iter().any(|&check| checks.violates(check))
        {
            let without = refit(sample.without(row));
            let goes =
                |without: &Self| Check::ALL.iter().any(|&check| checks.violates(check) && !without.violates(check));
            checks.rests_on_row =
                without.as_ref().is_some_and(|without| goes(without) && !without.violates(Check::Linearity));
            if checks.violates(Check::Influence) {
                checks.demote_echoes(Check::Influence, without.as_ref(), Reason::EchoOfRow);
            }
        }
        if weighted.is_some() && checks.violates(Check::EqualVariance) {
            checks.findings[Check::EqualVariance as usize].reason = Reason::GrowingNoise;
        }
        if checks.violates(Check::Linearity) && checks.violates(Check::Independence) {
            let bend = &mut checks.findings[Check::Linearity as usize];
            bend.reason = if bend.reason == Reason::LackOfFit { bend.reason } else { Reason::Entangled };
            checks.findings[Check::Independence as usize].reason = Reason::Entangled;
        }

        checks.culprit_label = analysis.labels(checks.culprit.as_slice()).pop().unwrap_or_default();
        checks
    }

    /// Each check judged by itself.
    fn face_value(fit: &Fit, sample: &Sample, extremes: &Extremes, is_time: bool) -> Self {
        let undefined = finding(Verdict::Unknown, if fit.df() == 0 { Reason::FewRows } else { Reason::PerfectFit });
        let mut checks = Self {
            tests: [None; 4],
            findings: [undefined; 5],
            halves: None,
            stretches: None,
            within_two: None,
            skewness: 0.0,
            most_influential: extremes.influential.first().map(|top| (top.row, defined(top.score))),
            outlier_p: extremes.outlying.first().and_then(|top| outlier_p(fit, sample, top.row)),
            culprit: None,
            culprit_label: String::new(),
            rests_on_row: false,
            lack_of_fit: None,
        };
        if fit.perfect {
            return checks;
        }
        let sequence = ResidualSums::new(fit, sample);
        let [linearity, variance, independence, normality] = [
            assumptions::linearity(fit, sample),
            assumptions::breusch_pagan(fit, sample),
            sequence.durbin_watson(fit),
            sequence.normality(fit, sample),
        ];
        checks.tests = [linearity, variance, independence, normality];
        (checks.halves, checks.within_two, checks.skewness) =
            (assumptions::goldfeld_quandt(fit, sample), sequence.within_two(), sequence.skewness(fit));
        let halves_detect = checks.halves.is_some_and(|test| test.p < Some(0.002));
        let halves_differ =
            halves_detect && checks.halves.and_then(|test| test.f).is_none_or(|f| f.max(1.0 / f) >= 9.0);
        let (influence, culprit) = weigh_influence(fit, sample, extremes);
        let in_x_order = sequence.x_order.is_sorted();
        checks.culprit = culprit;
        checks.lack_of_fit = assumptions::lack_of_fit(fit, sample);
        checks.stretches = stretches::brown_forsythe(fit, sample);
        let replicates = checks.lack_of_fit.and_then(|lack| lack.among_replicates(fit.n));
        let bend = weigh(linearity, BEND_SIZES, WEAK).or_worse(weigh(replicates, BEND_SIZES, WEAK), Reason::LackOfFit);
        let trend = match weigh(variance, VARIANCE_SIZES, WEAK) {
            _ if halves_differ => finding(Verdict::Violated, Reason::Plain),
            Finding { verdict: Verdict::Ok, .. } if halves_detect => finding(Verdict::Ok, Reason::Negligible),
            by_trend => by_trend,
        };
        checks.findings = [
            bend,
            trend.or_worse(weigh_stretches(checks.stretches, bend), Reason::UnevenStretches),
            match sequence.y_order.is_sorted() && !in_x_order {
                true => finding(Verdict::Unknown, Reason::SortedByY),
                // Where the order of the rows may mean nothing, it takes more evidence to raise a doubt.
                false => weigh(independence, (0.05, 0.2), if is_time || in_x_order { WEAK } else { STRONG }),
            },
            weigh(normality, (0.5, 1.0), WEAK),
            influence,
        ];
        checks
            .findings
            .iter_mut()
            .filter(|found| fit.n < ENOUGH_ROWS && found.verdict == Verdict::Ok)
            .for_each(|found| *found = UNKNOWN);
        checks
    }

    /// Lowers to doubtful each other violation that goes once the cause is mended.
    fn demote_echoes(&mut self, cause: Check, mended: Option<&Self>, reason: Reason) {
        for check in Check::ALL {
            if check != cause && self.violates(check) && !mended.is_some_and(|mended| mended.violates(check)) {
                self.findings[check as usize] = finding(Verdict::Doubtful, reason);
            }
        }
    }

    pub fn finding(&self, check: Check) -> Finding {
        self.findings[check as usize]
    }

    /// `None` for influence, and where there are too few rows.
    pub fn test(&self, check: Check) -> Option<Test> {
        *self.tests.get(check as usize)?
    }

    pub fn violates(&self, check: Check) -> bool {
        self.finding(check).verdict == Verdict::Violated
    }

    /// The check to look at first: a violation before a doubt, and a likely cause before what it can cause.
    pub fn worst(&self) -> Option<Check> {
        let by_cause =
            [Check::Influence, Check::Independence, Check::Linearity, Check::EqualVariance, Check::Normality];
        let first = |verdict: Verdict| by_cause.into_iter().find(|&check| self.finding(check).verdict == verdict);
        let noise = (self.finding(Check::EqualVariance).reason == Reason::GrowingNoise).then_some(Check::EqualVariance);
        noise
            .or(self.rests_on_row.then_some(Check::Influence))
            .or(first(Verdict::Violated))
            .or(first(Verdict::Doubtful))
    }
}

//! The checks in words: what each found, what that does to the results, and what to try.

use super::document::Element;
use super::ink::{Ink, Line, Run};
use super::names;
use super::number::{brief, figure, p_equals, percent, statistic};
use super::sentences::capitalised;
use super::tables::f_test;
use crate::analysis::{Analysis, Check, Evidence, Finding, NormalityTest, Reason, Remedy, StdErrors, Verdict};
use crate::stats::assumptions::Test;

pub fn name(check: Check) -> &'static str {
    match check {
        Check::Linearity => "Linearity",
        Check::EqualVariance => "Equal variance",
        Check::Independence => "Independence",
        Check::Normality => "Normality",
        Check::Influence => "Influence",
    }
}

pub fn short_name(check: Check) -> &'static str {
    match check {
        Check::Linearity => "linear",
        Check::EqualVariance => "equal variance",
        Check::Independence => "independent",
        Check::Normality => "normal",
        Check::Influence => "influence",
    }
}

pub fn mark(verdict: Verdict) -> Run {
    match verdict {
        Verdict::Ok => Run { text: "✓".into(), ink: Ink::Good },
        Verdict::Doubtful => Run { text: "?".into(), ink: Ink::Doubt },
        Verdict::Violated => Run { text: "✗".into(), ink: Ink::Bad },
        Verdict::Unknown => Run { text: "·".into(), ink: Ink::Faint },
    }
}

/// A verdict in a word or two.
pub fn badge(check: Check, verdict: Verdict) -> Line {
    let ink = if verdict == Verdict::Unknown { Ink::Faint } else { Ink::Plain };
    Line { runs: vec![mark(verdict)] }.with(format!(" {}", short_name(check)), ink)
}

/// The things that the sentences about one analysis name.
struct Subject<'a> {
    analysis: &'a Analysis,
    x: String,
    /// "line" or "curve".
    line: &'static str,
    /// "row 17 (Chrysler Imperial)"
    row: String,
}

impl<'a> Subject<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        const LONGEST_LABEL: usize = 40;
        let checks = analysis.checks();
        let number = checks.culprit.map_or(0, |row| row + 1);
        let label: String = checks.culprit_label.chars().take(LONGEST_LABEL).collect();
        Self {
            analysis,
            x: names::x(analysis),
            line: if analysis.spec.model.is_straight() { "line" } else { "curve" },
            row: if label.is_empty() { format!("row {number}") } else { format!("row {number} ({label})") },
        }
    }

    /// What is wrong where a check fails.
    fn fault(&self, check: Check) -> String {
        let Self { x, line, row, .. } = self;
        let evidence = &self.analysis.checks().evidence;
        match check {
            Check::Linearity => format!("the points bend away from the {line}"),
            Check::EqualVariance => format!("the scatter changes with {x}"),
            Check::Independence if evidence.residuals_alternate() => "residuals alternate from row to row".into(),
            Check::Independence => "each residual resembles the one before".into(),
            Check::Normality if evidence.is_skewed() => {
                format!("the residuals are skewed to the {}", if evidence.skewness > 0.0 { "right" } else { "left" })
            }
            Check::Normality => "the residuals' tails are not those of a normal curve".into(),
            Check::Influence => format!("{row} pulls the {line} towards itself"),
        }
    }

    fn all_clear(&self, check: Check) -> String {
        match check {
            Check::Linearity | Check::EqualVariance => format!("no sign that {}", self.fault(check)),
            Check::Independence => "no sign that one row's residual depends on the one before".into(),
            Check::Normality => "no sign that the residuals are other than normal".into(),
            Check::Influence => format!("no sign that any one row decides the {}", self.line),
        }
    }

    fn outlier(&self) -> String {
        let analysis = self.analysis;
        let culprit = analysis.checks().culprit.filter(|_| analysis.spec.model.is_straight());
        match culprit.and_then(|row| analysis.model.slope_without(analysis.sample().observation(row))) {
            Some(slope) => format!("{} is an outlier; without it the slope is {}", self.row, figure(slope)),
            None => format!("{} is an outlier", self.row),
        }
    }

    fn finding(&self, check: Check, Finding { verdict, reason }: Finding) -> String {
        let Self { analysis, x, line, row } = self;
        let fault = self.fault(check);
        match reason {
            Reason::PerfectFit => "the fit is perfect, so there are no residuals to check".into(),
            Reason::FewRows => format!("there are too few rows, or too few different values of {x}, to tell"),
            Reason::SortedByY => format!("the rows are sorted by {}, so their order says nothing", names::y(analysis)),
            Reason::Negligible => "no sign of a departure large enough to matter, though a test detects one".into(),
            Reason::Small => format!("{fault}, but the departure is small"),
            Reason::LackOfFit => {
                format!("the means of the replicates miss the {line} by more than their scatter explains")
            }
            Reason::UnevenStretches => format!("the scatter is wider at some values of {x} than at others"),
            Reason::GrowingNoise => {
                format!("the noise grows with {}, and weights of 1/x² even it out", analysis.x_name())
            }
            Reason::EchoOfNoise => {
                format!("{fault}, but that may only echo the growing noise, as it eases under weights of 1/x²")
            }
            Reason::EchoOfRow => format!("{fault}, but the evidence rests on {row}"),
            Reason::Entangled => format!("{fault}; a bend and a run of like residuals can each cause the other"),
            Reason::FullLeverage => {
                format!("{row} alone decides the {line}, since no other row is near enough in {x} to check it")
            }
            Reason::CooksAlone => format!("{row} has much say in the {line}, though it is not an outlier"),
            Reason::OutlierAlone => self.outlier(),
            Reason::Plain => match verdict {
                Verdict::Ok | Verdict::Unknown => self.all_clear(check),
                Verdict::Doubtful => format!("there is a weak sign that {fault}"),
                Verdict::Violated if check == Check::Influence => {
                    format!("{row} is an outlier, and pulls the {line} towards itself")
                }
                Verdict::Violated => fault,
            },
        }
    }
}

/// One plain sentence on what a check found.
pub fn message(analysis: &Analysis, check: Check) -> String {
    let subject = Subject::new(analysis);
    let finding = analysis.checks().finding(check);
    let errors = analysis.spec.model.std_errors;
    let mut sentence = subject.finding(check, finding);
    if finding.verdict.is_adverse() && errors.allow_for(check) {
        sentence += &format!(
            "; the coefficients' {} errors are meant for this, but the intervals for a new observation or a solved {} ignore it",
            names::errors(&analysis.spec.model),
            subject.x
        );
    }
    capitalised(&sentence)
}

fn test_figures(name: &str, test: Option<Test>) -> Option<String> {
    test.map(|test| format!("{name} = {}, {}", test.statistic.map_or("infinite".into(), figure), p_equals(test.p)))
}

fn most_influential(evidence: &Evidence) -> Option<String> {
    let top = evidence.most_influential?;
    let pull = match top.cooks_d {
        None => "Leverage 1".into(),
        Some(distance @ ..0.1) => format!("Cook's distance {}", brief(distance, 2)),
        Some(distance) => format!("Cook's distance {}", statistic(distance)),
    };
    Some(format!("{pull} (row {})", top.row + 1))
}

/// Each test's name and figures.
pub fn figures(analysis: &Analysis, check: Check) -> Vec<String> {
    let evidence = &analysis.checks().evidence;
    let rests_on_stretches = analysis.checks().finding(check).reason == Reason::UnevenStretches;
    let normality_test = match evidence.normality_test {
        NormalityTest::ShapiroWilk => "Shapiro-Wilk W",
        NormalityTest::JarqueBera => "Jarque-Bera χ²",
    };
    let figures = match check {
        Check::Linearity => vec![
            test_figures("Added powers F", evidence.added_powers),
            evidence
                .lack_of_fit
                .filter(|lack| lack.test.p.is_some())
                .map(|lack| format!("lack of fit {}", f_test(lack.test))),
        ],
        Check::EqualVariance => vec![
            test_figures("Breusch-Pagan χ²", evidence.breusch_pagan),
            evidence.goldfeld_quandt.map(|test| format!("Goldfeld-Quandt halves {}", f_test(test))),
            test_figures("Brown-Forsythe F", evidence.brown_forsythe.filter(|_| rests_on_stretches)),
        ],
        Check::Independence => vec![test_figures("Durbin-Watson d", evidence.durbin_watson)],
        Check::Normality => vec![
            test_figures(normality_test, evidence.normality),
            evidence.within_two.map(|share| format!("{} inside ±2 (95% expected)", percent(share, 3))),
        ],
        Check::Influence => vec![
            most_influential(evidence),
            evidence.outlier_p.map(|p| format!("largest outlier: Bonferroni {}", p_equals(p))),
        ],
    };
    figures.into_iter().flatten().collect()
}

/// What a fault does to the results.
pub fn effect(check: Check) -> &'static str {
    match check {
        Check::Linearity => "Where the points bend, predictions are off and one slope misleads.",
        Check::EqualVariance => {
            "Unequal scatter leaves the slope unbiased, but makes its intervals and p-values wrong."
        }
        Check::Independence => {
            "Residuals that depend on their neighbours make intervals and p-values wrong: too sure, where they run alike."
        }
        Check::Normality => "Other shapes upset prediction intervals and, with few rows, p-values.",
        Check::Influence => "A result that rests on one row is only as good as that row.",
    }
}

/// A remedy, as what follows "Try".
pub fn remedy(remedy: Remedy) -> String {
    match remedy {
        Remedy::Transform => "a transform".into(),
        Remedy::Weights => "weights of 1/x²".into(),
        Remedy::Errors(kind) => format!("{} errors", kind.name()),
        Remedy::Exclude(row) => format!("the fit without row {}", row + 1),
    }
}

/// The explorer names keys, and the commands name flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Means {
    Keys,
    Flags,
}

impl Means {
    fn pick(self, key: &str, flags: impl Into<String>) -> String {
        if self == Self::Keys { key.to_owned() } else { flags.into() }
    }
}

/// What to try, with the way to do it and any second choice.
pub fn advice(analysis: &Analysis, check: Check, means: Means) -> Option<String> {
    if analysis.checks().finding(check).reason == Reason::FullLeverage {
        return Some(format!("Only more rows, at other values of {}, can mend this.", names::x(analysis)));
    }
    let first = Remedy::of(analysis, check)?;
    let flags = match first {
        Remedy::Transform => "--x-transform, --y-transform".into(),
        Remedy::Weights => "--weights 1/x^2".into(),
        Remedy::Errors(kind) => format!("--se {}", kind.name()),
        Remedy::Exclude(row) => format!("--exclude {}", row + 1),
    };
    let more = match (check, first) {
        (Check::Linearity, Remedy::Transform) => format!(", or a curve ({})", means.pick("m", "--degree 2")),
        (Check::EqualVariance, Remedy::Transform) if analysis.spec.model.std_errors == StdErrors::Classic => {
            format!(", or HC3 errors ({})", means.pick("m", "--se hc3"))
        }
        (_, Remedy::Weights) if analysis.model.range.x.low == 0.0 => ", which leaves out the rows where x is 0".into(),
        (_, Remedy::Exclude(_)) => ", and report both".into(),
        _ => String::new(),
    };
    Some(format!("Try {} ({}){more}.", remedy(first), means.pick("f", flags)))
}

/// One check, for a report.
pub fn elements(analysis: &Analysis, check: Check) -> Vec<Element> {
    let verdict = analysis.checks().finding(check).verdict;
    let mut words = format!("{}: {}. {}", name(check), verdict.name(), message(analysis, check));
    if let Some(advice) = advice(analysis, check, Means::Flags) {
        words += &format!(" {} {advice}", effect(check));
    }
    let mut elements = vec![Element::Item(Line { runs: vec![mark(verdict)] }, words)];
    let figures = figures(analysis, check);
    if !figures.is_empty() {
        elements.push(Element::Detail(figures.join("; ")));
    }
    elements
}

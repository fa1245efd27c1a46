//! The checks in words: what each found, what that does to the results, and what to try.

use super::diagnosis;
use super::document::Element;
use super::ink::{Ink, Line, Run};
use super::names;
use super::number::{brief, figure, p_equals, percent, statistic};
use super::sentences::capitalised;
use super::tables::f_test;
use crate::analysis::diagnosis::Remedy;
use crate::analysis::{Analysis, Check, Evidence, Finding, NormalityTest, Reason, Verdict};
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

/// All the verdicts, on one line.
pub fn in_brief(analysis: &Analysis) -> String {
    Check::ALL.map(|check| badge(check, analysis.finding(check).verdict).text()).join(", ")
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
            Some(slope) => format!(
                "{} is an outlier; without it the slope is {}",
                self.row,
                figure(super::period::slope(analysis, slope))
            ),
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
            Reason::Diagnosed => "these tests pass, but the diagnosis finds a fault of this kind that they miss".into(),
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
    let finding = analysis.finding(check);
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
    let rests_on_stretches = analysis.finding(check).reason == Reason::UnevenStretches;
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

/// The explorer names keys, and the commands name flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Means {
    Keys,
    Flags,
}

/// The cause that accounts for a check that fails, and the way to mend it. A mere symptom gets no advice of its own.
pub fn advice(analysis: &Analysis, check: Check, means: Means) -> Option<String> {
    let finding = analysis.finding(check);
    if !finding.verdict.is_adverse() || finding.reason == Reason::Diagnosed {
        return None;
    }
    // The explorer does not wait for the diagnosis.
    let found = if means == Means::Keys { analysis.known_diagnosis()? } else { analysis.diagnosis() };
    let named = found.cause_of(check)?;
    if found.is_applied {
        // The checks are of least squares, so they go on failing under a remedy that only changes the inference.
        let leaves_residuals = matches!(named.remedy?, Remedy::Method(_) | Remedy::Cluster(_) | Remedy::Hc4);
        return leaves_residuals.then(|| "The mended model allows for this.".into());
    }
    let way = if means == Means::Keys { "F" } else { "--mend" };
    let remedy = named.remedy.map(|_| format!("; {way} {}", diagnosis::actions(analysis, found))).unwrap_or_default();
    Some(format!("The diagnosis accounts for this{remedy}."))
}

/// Whether no check can tell anything, for want of rows.
pub fn have_too_few_rows(analysis: &Analysis) -> bool {
    Check::ALL.into_iter().all(|check| analysis.finding(check).reason == Reason::FewRows)
}

/// One check, for a report.
pub fn elements(analysis: &Analysis, check: Check) -> Vec<Element> {
    let verdict = analysis.finding(check).verdict;
    let mut words = format!("{}: {}. {}", name(check), verdict.name(), message(analysis, check));
    if let Some(advice) = advice(analysis, check, Means::Flags) {
        words += &format!(" {advice}");
    }
    let mut elements = vec![Element::Item(Line { runs: vec![mark(verdict)] }, words)];
    let figures = figures(analysis, check);
    if !figures.is_empty() {
        elements.push(Element::Detail(figures.join("; ")));
    }
    elements
}

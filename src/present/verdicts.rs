//! The checks in words: what each found, what that does to the results, and what to try.

use super::number::{brief, figure, p_equals, percent, statistic};
use super::tables::f_test;
use super::{Block, Ink, Line, names};
use crate::analysis::{Analysis, Check, Finding, Reason, Spec, StdErrors, Verdict, Weights};
use crate::data::Unit;
use crate::plot::View;
use crate::stats::assumptions::SHAPIRO_LIMIT;

pub fn name(check: Check) -> &'static str {
    ["Linearity", "Equal variance", "Independence", "Normality", "Influence"][check as usize]
}

pub fn mark(verdict: Verdict) -> Line {
    let (mark, ink) = [("✓", Ink::Good), ("?", Ink::Doubt), ("✗", Ink::Bad), ("·", Ink::Faint)][verdict as usize];
    Line::new(mark, ink)
}

pub fn short_name(check: Check) -> &'static str {
    ["linear", "equal variance", "independent", "normal", "influence"][check as usize]
}

/// A verdict in a word or two.
pub fn badge(check: Check, verdict: Verdict) -> Line {
    let name = short_name(check);
    mark(verdict).with(format!(" {name}"), if verdict == Verdict::Unknown { Ink::Faint } else { Ink::Plain })
}

/// The residual view that shows a check best.
pub fn evidence(check: Check) -> View {
    [View::Residuals, View::Scale, View::Order, View::Qq, View::Leverage][check as usize]
}

/// "row 17 (Chrysler Imperial)"
fn culprit(analysis: &Analysis) -> String {
    let checks = analysis.checks();
    let row = checks.culprit.map_or(0, |row| row + 1);
    let label: String = checks.culprit_label.chars().take(40).collect();
    if label.is_empty() { format!("row {row}") } else { format!("row {row} ({label})") }
}

/// One plain sentence on what a check found.
pub fn message(analysis: &Analysis, check: Check) -> String {
    let (checks, x) = (analysis.checks(), names::x(analysis));
    let Finding { verdict, reason } = checks.finding(check);
    let (line, row) = (if analysis.spec.shape.degree == 1 { "line" } else { "curve" }, culprit(analysis));
    let fault = match check {
        Check::Linearity => format!("the points bend away from the {line}"),
        Check::EqualVariance => format!("the scatter changes with {x}"),
        Check::Independence if checks.test(check).and_then(|test| test.statistic) > Some(2.0) => {
            "residuals alternate from row to row".into()
        }
        Check::Independence => "each residual resembles the one before".into(),
        Check::Normality if checks.skewness.abs() >= 0.5 => {
            format!("the residuals are skewed to the {}", if checks.skewness > 0.0 { "right" } else { "left" })
        }
        Check::Normality => "the residuals' tails are not those of a normal curve".into(),
        Check::Influence => format!("{row} pulls the {line} towards itself"),
    };
    let sentence = match (verdict, reason) {
        (_, Reason::PerfectFit) => "the fit is perfect, so there are no residuals to check".into(),
        (_, Reason::FewRows) => format!("there are too few rows, or too few different values of {x}, to tell"),
        (_, Reason::SortedByY) => format!("the rows are sorted by {}, so their order says nothing", names::y(analysis)),
        (Verdict::Ok, Reason::Negligible) => {
            "no sign of a departure large enough to matter, though a test detects one".into()
        }
        (Verdict::Ok, _) => match check {
            Check::Linearity => format!("no sign that the points bend away from the {line}"),
            Check::EqualVariance => format!("no sign that {fault}"),
            Check::Independence => "no sign that one row's residual depends on the one before".into(),
            Check::Normality => "no sign that the residuals are other than normal".into(),
            Check::Influence => format!("no sign that any one row decides the {line}"),
        },
        (_, Reason::Small) => format!("{fault}, but the departure is small"),
        (_, Reason::LackOfFit) => {
            format!("the means of the replicates miss the {line} by more than their scatter explains")
        }
        (_, Reason::UnevenStretches) => format!("the scatter is wider at some values of {x} than at others"),
        (_, Reason::GrowingNoise) => {
            format!("the noise grows with {}, and weights of 1/x² even it out", analysis.schema().name(analysis.spec.x))
        }
        (_, Reason::EchoOfNoise) => {
            format!("{fault}, but that may only echo the growing noise, as it eases under weights of 1/x²")
        }
        (_, Reason::EchoOfRow) => format!("{fault}, but the evidence rests on {row}"),
        (_, Reason::Entangled) => format!("{fault}; a bend and a run of like residuals can each cause the other"),
        (_, Reason::FullLeverage) => {
            format!("{row} alone decides the {line}, since no other row is near enough in {x} to check it")
        }
        (_, Reason::CooksAlone) => format!("{row} has much say in the {line}, though it is not an outlier"),
        (_, Reason::OutlierAlone) => {
            match checks
                .culprit
                .and_then(|row| analysis.fit().estimate_without(1, analysis.sample().observation(row)))
                .filter(|_| line == "line")
            {
                Some(slope) => format!("{row} is an outlier; without it the slope is {}", figure(slope)),
                None => format!("{row} is an outlier"),
            }
        }
        (Verdict::Violated, _) if check == Check::Influence => {
            format!("{row} is an outlier, and pulls the {line} towards itself")
        }
        (Verdict::Violated, _) => fault,
        _ => format!("there is a weak sign that {fault}"),
    };
    let allowed = matches!(
        (analysis.spec.std_errors, check),
        (StdErrors::Hc3 | StdErrors::Hac, Check::EqualVariance) | (StdErrors::Hac, Check::Independence)
    ) && matches!(verdict, Verdict::Doubtful | Verdict::Violated);
    let allowance = if allowed {
        format!(
            "; the coefficients' {} errors are meant for this, but the intervals for a new observation or a solved {x} ignore it",
            names::std_errors(analysis.spec.std_errors)
        )
    } else {
        String::new()
    };
    super::sentences::capitalised(&(sentence + &allowance))
}

/// Each test's name and figures.
pub fn figures(analysis: &Analysis, check: Check) -> Vec<String> {
    let checks = analysis.checks();
    let own = checks.test(check).map(|test| {
        let name = match check {
            Check::Linearity => "Added powers F",
            Check::EqualVariance => "Breusch-Pagan χ²",
            Check::Independence => "Durbin-Watson d",
            _ if analysis.fit().n <= SHAPIRO_LIMIT => "Shapiro-Wilk W",
            _ => "Jarque-Bera χ²",
        };
        format!("{name} = {}, {}", test.statistic.map_or("infinite".into(), figure), p_equals(test.p))
    });
    let second = match check {
        Check::Linearity => checks
            .lack_of_fit
            .filter(|lack| lack.test.p.is_some())
            .map(|lack| format!("lack of fit {}", f_test(lack.test))),
        Check::EqualVariance => checks.halves.map(|test| format!("Goldfeld-Quandt halves {}", f_test(test))),
        Check::Independence => None,
        Check::Normality => checks.within_two.map(|share| format!("{} inside ±2 (95% expected)", percent(share, 3))),
        Check::Influence => checks.most_influential.map(|(row, cooks_d)| {
            let pull = cooks_d.map_or("Leverage 1".into(), |distance| {
                format!("Cook's distance {}", if distance < 0.1 { brief(distance, 2) } else { statistic(distance) })
            });
            format!("{pull} (row {})", row + 1)
        }),
    };
    let outlier = checks
        .outlier_p
        .filter(|_| check == Check::Influence)
        .map(|p| format!("largest outlier: Bonferroni {}", p_equals(p)));
    let stretches = checks
        .stretches
        .filter(|_| checks.finding(check).reason == Reason::UnevenStretches)
        .map(|test| format!("Brown-Forsythe F = {}, {}", figure(test.statistic), p_equals(test.p)));
    own.into_iter().chain(second).chain(stretches).chain(outlier).collect()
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

/// What to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    Transform,
    Weights,
    Errors(StdErrors),
    Exclude(usize),
}

impl Remedy {
    /// For a check that is in doubt or violated, unless the remedy is in use already.
    pub fn of(analysis: &Analysis, check: Check) -> Option<Self> {
        let (checks, spec, reach) = (analysis.checks(), &analysis.spec, analysis.model.range);
        let Finding { verdict, reason } = checks.finding(check);
        // Where x spans orders of magnitude, the largest rows are no mistakes: the scale is.
        let spans_orders =
            reach.x.low > 0.0 && reach.x.high > 100.0 * reach.x.low && reach.y.low > 0.0 && !spec.is_transformed();
        let can_transform_y = reach.y.low > 0.0 && !spec.is_transformed() && analysis.selection.y.unit == Unit::Number;
        let remedy = match (check, reason) {
            (_, Reason::GrowingNoise | Reason::EchoOfNoise) if spans_orders && checks.violates(Check::Normality) => {
                Self::Transform
            }
            (_, Reason::GrowingNoise | Reason::EchoOfNoise) => Self::Weights,
            // Without that row there would be no fit at all.
            (Check::Influence, _) | (_, Reason::EchoOfRow)
                if checks.finding(Check::Influence).reason == Reason::FullLeverage =>
            {
                return None;
            }
            (Check::Influence, _) | (_, Reason::EchoOfRow) if !spans_orders || reason == Reason::OutlierAlone => {
                Self::Exclude(checks.culprit?)
            }
            (Check::Independence, _) => Self::Errors(StdErrors::Hac),
            (Check::EqualVariance, _) if !can_transform_y => Self::Errors(StdErrors::Hc3),
            _ => Self::Transform,
        };
        let in_use =
            matches!(remedy, Self::Errors(kind) if spec.std_errors == kind || spec.std_errors == StdErrors::Hac);
        (matches!(verdict, Verdict::Doubtful | Verdict::Violated) && !in_use).then_some(remedy)
    }

    /// The spec with the remedy applied. A transform has first to be chosen.
    pub fn apply(self, spec: &Spec) -> Option<Spec> {
        match self {
            Self::Transform => None,
            Self::Weights => Some(Spec { weights: Weights::InverseXSquared, ..spec.clone() }),
            Self::Errors(std_errors) => Some(Spec { std_errors, ..spec.clone() }),
            Self::Exclude(row) => Some(spec.excluding(&crate::analysis::RowSet::of([row]))),
        }
    }

    pub fn words(self) -> String {
        match self {
            Self::Transform => "a transform".into(),
            Self::Weights => "weights of 1/x²".into(),
            Self::Errors(kind) => format!("{} errors", names::std_errors(kind)),
            Self::Exclude(row) => format!("the fit without row {}", row + 1),
        }
    }

    fn flags(self) -> String {
        match self {
            Self::Transform => "--x-transform, --y-transform".into(),
            Self::Weights => "--weights 1/x^2".into(),
            Self::Errors(kind) => format!("--se {}", kind.name()),
            Self::Exclude(row) => format!("--exclude {}", row + 1),
        }
    }
}

/// What to try, with the way to do it and any second choice. `how` gives the keys; without it the flags are named.
pub fn advice(analysis: &Analysis, check: Check, how: Option<&str>) -> Option<String> {
    if analysis.checks().finding(check).reason == Reason::FullLeverage {
        return Some(format!("Only more rows, at other values of {}, can mend this.", names::x(analysis)));
    }
    let remedy = Remedy::of(analysis, check)?;
    let other = match (check, remedy, how.is_some()) {
        (Check::Linearity, Remedy::Transform, true) => ", or a curve (m)",
        (Check::Linearity, Remedy::Transform, false) => ", or a curve (--degree 2)",
        (Check::EqualVariance, Remedy::Transform, true) if analysis.spec.std_errors == StdErrors::Classic => {
            ", or HC3 errors (m)"
        }
        (Check::EqualVariance, Remedy::Transform, false) if analysis.spec.std_errors == StdErrors::Classic => {
            ", or HC3 errors (--se hc3)"
        }
        (_, Remedy::Weights, _) if analysis.model.range.x.low == 0.0 => ", which leaves out the rows where x is 0",
        (_, Remedy::Exclude(_), _) => ", and report both",
        _ => "",
    };
    Some(format!("Try {} ({}){other}.", remedy.words(), how.map_or_else(|| remedy.flags(), str::to_owned)))
}

/// One check, for a report.
pub fn blocks(analysis: &Analysis, check: Check) -> Vec<Block> {
    let verdict = analysis.checks().finding(check).verdict;
    let mut words = vec![format!("{}: {}.", name(check), verdict.name()), message(analysis, check)];
    words.extend(advice(analysis, check, None).into_iter().flat_map(|advice| [effect(check).to_owned(), advice]));
    let figures = figures(analysis, check);
    let detail = (!figures.is_empty()).then(|| Block::Detail(figures.join("; ")));
    [Block::Item(mark(verdict), words.join(" "))].into_iter().chain(detail).collect()
}

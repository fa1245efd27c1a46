//! The diagnosis in words: each cause, its remedy, and what the slope becomes.

use super::document::Element;
use super::number::{Interval, count, counted, exact, rounded};
use super::period;
use super::{names, sentences};
use crate::analysis::diagnosis::{Cause, Curve, Diagnosis, Remedy, Scope};
use crate::analysis::{Analysis, FitMethod, RowSet, Transform};
use crate::data::{Kind, Unit};
use crate::stats::Coefficient;

const MOST_RUNS_NAMED: usize = 5;

fn slope(analysis: &Analysis, coefficient: Coefficient) -> String {
    rounded(period::slope(analysis, coefficient.estimate), 3)
}

fn interval_of(analysis: &Analysis, slope: Coefficient) -> Interval {
    let slope = period::coefficient(analysis, slope);
    Interval::new(Some(slope.estimate), slope.low, slope.high, Unit::Number)
}

fn slope_with_interval(analysis: &Analysis, slope: Coefficient) -> String {
    let interval = interval_of(analysis, slope);
    format!("{}{} ({} CI {})", interval.estimate, period::per(analysis), names::level(analysis), interval.range())
}

fn rows(rows: &[usize]) -> String {
    sentences::row_list(&RowSet::of(rows.iter().copied()), rows.len(), MOST_RUNS_NAMED)
}

fn curve(curve: Curve) -> &'static str {
    match curve {
        Curve::Quadratic => "a parabola",
        Curve::Transformed { x: Transform::Log, y: Transform::Log } => "a power law",
        Curve::Transformed { x: Transform::None, y: Transform::Log } => "an exponential curve",
        Curve::Transformed { x: Transform::Log, y: Transform::None } => "a logarithmic curve",
        Curve::Transformed { .. } => "a curve",
    }
}

/// "within each Species", or "at the same weight".
fn held_fixed(analysis: &Analysis, column: usize) -> String {
    let name = analysis.table.name(column);
    if analysis.schema().columns[column].kind == Kind::Text {
        format!("within each {name}")
    } else {
        format!("at the same {name}")
    }
}

/// One sentence, about the model that was diagnosed.
pub fn message(analysis: &Analysis, diagnosis: &Diagnosis, cause: &Cause) -> String {
    let x = analysis.x_name();
    let y = analysis.y_name();
    let clause = match cause {
        Cause::MissingCode { code, is_in_x, .. } => {
            format!("the value {} in {} looks like a code for \"missing\"", exact(*code), if *is_in_x { x } else { y })
        }
        Cause::BinaryY => format!("with two values of {y}, the line is only a rough probability"),
        Cause::ThirdColumn { column } => {
            match diagnosis.mended.as_ref().filter(|_| diagnosis.adjusting_column() == Some(*column)) {
                Some(mended) => format!(
                    "{} the slope is {}, not {}",
                    held_fixed(analysis, *column),
                    slope(analysis, mended.slope),
                    slope(analysis, diagnosis.plain_slope)
                ),
                None => format!("{} the slope has the other sign", held_fixed(analysis, *column)),
            }
        }
        Cause::Bend(shape) => format!("the points follow {}, not a line", curve(*shape)),
        Cause::Shape { x_may_be_categories: false } => "no line or simple curve describes these points".into(),
        Cause::Shape { x_may_be_categories: true } => {
            format!("no line or simple curve describes these points; the values of {x} may be categories")
        }
        Cause::Outlier { row, has_full_leverage: true } => {
            format!("row {} alone decides the slope, and only more values of {x} can mend that", row + 1)
        }
        Cause::Outlier { row, .. } => format!("row {} lies apart and pulls the line", row + 1),
        Cause::Outliers { rows: strays } if diagnosis.scope != Scope::AllRows => {
            format!("stray rows pull the line together ({})", rows(strays))
        }
        Cause::Outliers { rows: strays } => format!("{} lie apart and pull the line together", rows(strays)),
        Cause::Clusters { column } => {
            format!("rows with the same {} are alike, so they do not count one each", analysis.table.name(*column))
        }
        Cause::Wandering => format!("both {x} and {y} drift, so they would look related even if they were not"),
        Cause::Serial => "each residual resembles the last, so the line is less sure than it looks".into(),
        Cause::UnequalNoise { .. } => format!("the scatter changes with {x}, so the intervals are off"),
    };
    sentences::capitalised(&clause)
}

/// As what follows "F" or "--mend".
fn action(analysis: &Analysis, remedy: Remedy) -> String {
    match remedy {
        Remedy::Missing(code) => format!("treats {} as missing", exact(code)),
        Remedy::Exclude(row) => format!("leaves out row {}", row + 1),
        Remedy::Adjust(column) => format!("allows for {}", analysis.table.name(column)),
        Remedy::Curve(Curve::Quadratic) => "fits a parabola".into(),
        Remedy::Curve(Curve::Transformed { x, y }) => {
            format!("fits {} on {}", names::transformed(analysis.y_name(), y), names::transformed(analysis.x_name(), x))
        }
        Remedy::Method(FitMethod::Robust) => "fits a robust line".into(),
        Remedy::Method(FitMethod::Ar1) => "allows for AR(1) errors".into(),
        Remedy::Method(FitMethod::Ols) => "fits least squares".into(),
        Remedy::Method(FitMethod::Deming) => "fits Deming's line".into(),
        Remedy::Method(FitMethod::PassingBablok) => "fits the Passing-Bablok line".into(),
        Remedy::Differences => "fits the changes from row to row".into(),
        Remedy::Cluster(column) => format!("clusters the errors by {}", analysis.table.name(column)),
        Remedy::Weights(weights) => {
            let has_blanks = analysis.model.range.x.low == 0.0 || analysis.selection.left_out.domain > 0;
            let blanks =
                if has_blanks { format!(", without the rows where {} is 0", analysis.x_name()) } else { String::new() };
            format!("weights by {}{blanks}", weights.name(analysis.schema()).unwrap_or_default())
        }
        Remedy::Hc4 => "uses HC4 errors".into(),
    }
}

/// All of them, as what follows "F" or "--mend".
pub fn actions(analysis: &Analysis, diagnosis: &Diagnosis) -> String {
    diagnosis.remedies().map(|remedy| action(analysis, remedy)).collect::<Vec<_>>().join(" and ")
}

fn messages(analysis: &Analysis, diagnosis: &Diagnosis) -> Vec<String> {
    diagnosis.causes.iter().map(|named| message(analysis, diagnosis, &named.cause)).collect()
}

/// What the key does, and in a few words what comes of it.
pub fn offer(analysis: &Analysis, diagnosis: &Diagnosis) -> Option<String> {
    let mended = diagnosis.mended.as_ref()?;
    let keeps_estimate = diagnosis.remedies().all(|remedy| matches!(remedy, Remedy::Hc4 | Remedy::Cluster(_)));
    let is_in_message = diagnosis.adjusting_column().is_some();
    let interval = interval_of(analysis, mended.slope);
    let outcome = if is_in_message || !mended.spec.model.is_straight() {
        String::new()
    } else if keeps_estimate {
        format!(": slope {}", interval.range())
    } else {
        format!(": slope {}", slope(analysis, mended.slope))
    };
    Some(format!("F {}{outcome}.", actions(analysis, diagnosis)))
}

/// The mended estimate beside the plain one.
fn comparison(analysis: &Analysis, diagnosis: &Diagnosis) -> String {
    let plain = slope_with_interval(analysis, diagnosis.plain_slope);
    let Some(mended) = &diagnosis.mended else { return format!("The slope, {plain}, does not allow for that.") };
    let mended_slope = slope_with_interval(analysis, mended.slope);

    let x = analysis.x_name();
    let y = analysis.y_name();
    match diagnosis.adjusting_column() {
        Some(column) => format!(
            "Neither is wrong: {plain} is how {y} goes with {x} over all the rows, and {mended_slope} is how it does {}. \
             Do not allow for {} if it is itself a result of {x} or of {y}.",
            held_fixed(analysis, column),
            analysis.table.name(column)
        ),
        None if !mended.spec.model.is_straight() => format!("A curve has no one slope; the line's is {plain}."),
        None => format!(
            "A model that {} has a slope of {mended_slope}; without that, it is {plain}.",
            actions(analysis, diagnosis)
        ),
    }
}

/// What a report must say before any figure, where the model as it stands has a cause.
pub fn warning(analysis: &Analysis, diagnosis: &Diagnosis) -> Option<String> {
    if diagnosis.is_applied {
        let left: Vec<String> = diagnosis.unmended().map(|cause| message(analysis, diagnosis, cause)).collect();
        return (!left.is_empty()).then(|| format!("{} The mended model does not allow for that.", left.join(" ")));
    } else if !diagnosis.is_open() {
        return None;
    }
    let outcome =
        if diagnosis.finds_no_line() { "So no slope is cited.".into() } else { comparison(analysis, diagnosis) };
    Some(format!("{} {outcome}", messages(analysis, diagnosis).join(" ")))
}

/// A results sentence that is ready to cite, and that does not hide a cause.
pub fn citation(analysis: &Analysis) -> String {
    warning(analysis, analysis.diagnosis()).unwrap_or_else(|| sentences::citation(analysis))
}

/// What there is to say where no cause is open.
pub fn all_clear(analysis: &Analysis, diagnosis: &Diagnosis) -> Option<String> {
    Some(match diagnosis.scope {
        _ if diagnosis.is_open() => return None,
        _ if diagnosis.is_applied => format!("Mended: this model {}.", actions(analysis, diagnosis)),
        Scope::OwnModel | Scope::OwnMethod => return None,
        Scope::TooFewRows => "Too few rows to tell if a line suits.".into(),
        _ if diagnosis.unseen_columns > 0 => format!(
            "No cause was found to doubt the slope, with the last {} not searched.",
            counted(diagnosis.unseen_columns, "column")
        ),
        Scope::AllRows | Scope::SomeRows(_) => "No cause was found to doubt the slope.".into(),
    })
}

/// The section of a report. `flags` gives those of a remedy, as a command takes them.
pub fn elements(analysis: &Analysis, flags: impl Fn(Remedy) -> String) -> Vec<Element> {
    let diagnosis = analysis.diagnosis();
    let mut elements = vec![Element::heading("Diagnosis")];
    for named in &diagnosis.causes {
        let remedy = match named.remedy {
            Some(remedy) => format!(" Remedy: {}", flags(remedy)),
            None if named.cause.remedies().is_empty() => String::new(),
            None => " Its remedy does not go with the other options, or with the other remedies.".into(),
        };
        elements.push(Element::Bullet(message(analysis, diagnosis, &named.cause) + &remedy));
    }
    elements.extend(all_clear(analysis, diagnosis).map(Element::text));
    if diagnosis.is_applied {
        let plain = slope_with_interval(analysis, diagnosis.plain_slope);
        elements.push(Element::text(if diagnosis.adjusting_column().is_some() {
            comparison(analysis, diagnosis)
        } else {
            format!("Before that, the slope was {plain}.")
        }));
    } else if diagnosis.mending().is_some() {
        elements.push(Element::text("What follows is not mended; --mend reports the mended model."));
    }
    match diagnosis.scope {
        Scope::SomeRows(rows) => elements.push(Element::aside(format!(
            "The search looked at {} rows. Every figure is of all the rows.",
            count(rows)
        ))),
        Scope::OwnModel => elements
            .push(Element::aside("Only one straight line, not adjusted or differenced, is searched for causes.")),
        Scope::OwnMethod => {
            elements.push(Element::aside("The search for causes is for plain least squares, so it was not made."))
        }
        Scope::AllRows | Scope::TooFewRows => {}
    }
    elements
}

//! The words for a comparison of methods, and for a fit to error bars.

use super::document::{Element, TextColumn, TextTable};
use super::names;
use super::number::{self, Interval, brief, count, figure, p_equals, together};
use crate::analysis::{Analysis, Bias, FitMethod, Scatter};
use crate::data::Unit;
use crate::stats::measured::{Agreement, ChiSquared};

/// The method, and what it was told about the errors.
pub fn fitting_option(analysis: &Analysis) -> Option<String> {
    let spec = &analysis.spec.model;
    let columns: Vec<&str> = spec.errors.columns().map(|column| analysis.table.name(column)).collect();
    Some(match (spec.method, spec.ratio) {
        (FitMethod::Deming, Some(ratio)) => format!("Deming, variance ratio {}", brief(ratio, 4)),
        (FitMethod::Deming, None) => "Deming".into(),
        (FitMethod::PassingBablok, _) => "Passing-Bablok".into(),
        _ if spec.errors.x.is_some() => format!("York, errors {}", columns.join(" and ")),
        _ => format!("errors {}", columns.first()?),
    })
}

/// What the intervals rest on.
pub fn note(analysis: &Analysis) -> String {
    let spec = &analysis.spec.model;
    let basis = match spec.method {
        FitMethod::Deming => format!(
            "Deming's line takes the error variance of {} to be {} that of {}, at every level. Its errors are the jackknife's.",
            names::y(analysis),
            spec.ratio.map_or("equal to".into(), |ratio| format!("{} times", brief(ratio, 4))),
            names::x(analysis)
        ),
        FitMethod::PassingBablok => "The Passing-Bablok line has intervals from ranks, and no standard errors.".into(),
        _ if spec.is_transformed() => {
            "The error bars, carried through the transform to first order, give the errors; the scatter does not."
                .into()
        }
        _ => "The errors come from the error bars alone, and are not rescaled by the scatter.".into(),
    };
    format!("{basis} The band is of the line, and a new observation has no interval.")
}

/// Whether one method reads higher than the other by an amount, by a share, or by both.
pub fn bias(analysis: &Analysis) -> Option<String> {
    let Bias { is_constant, is_proportional } = analysis.bias()?;
    let slope = analysis.model.estimate(1);
    let y = analysis.y_name();
    let x = analysis.x_name();
    let constant = format!("constant bias of {}", brief(analysis.model.estimate(0), 3));
    let sign = if slope > 1.0 { "+" } else { "" };
    let proportional = format!("proportional bias of {sign}{}", number::percent(slope - 1.0, 2));
    Some(match (is_constant, is_proportional) {
        (true, true) => format!("Against {x}, {y} has a {constant} and a {proportional}."),
        (true, false) => format!("Against {x}, {y} has a {constant}; no proportional bias is shown."),
        (false, true) => format!("Against {x}, {y} has a {proportional}; no constant bias is shown."),
        (false, false) => {
            format!("No constant or proportional bias of {y} against {x} is shown: the intervals hold 0 and 1.")
        }
    })
}

/// "y - x"
pub fn difference(analysis: &Analysis) -> String {
    format!("{} - {}", names::as_factor(&names::y(analysis)), names::as_factor(&names::x(analysis)))
}

fn limits(agreement: &Agreement) -> String {
    Interval::new(None, agreement.lower_limit, agreement.upper_limit, Unit::Number).range()
}

/// "bias 0.31, limits -1.2 to 1.8"
pub fn agreement_in_brief(agreement: &Agreement) -> String {
    format!("bias {}, limits {}", brief(agreement.bias, 3), limits(agreement))
}

pub fn agreement(analysis: &Analysis) -> Vec<Element> {
    let agreement = analysis.agreement();
    let level = names::level(analysis);
    let headings = ["bias".to_owned(), format!("{level} low"), format!("{level} high"), "s.d.".to_owned()];
    let figures = together([Some(agreement.bias), agreement.low, agreement.high, agreement.sd]);
    let columns = headings.into_iter().zip(figures).map(|(heading, figure)| TextColumn::figures(heading, [figure]));
    vec![
        Element::Heading(names::pooled("Agreement (Bland-Altman)", analysis)),
        Element::Table(TextTable::new(TextColumn::names("", [difference(analysis)]), columns)),
        Element::text(format!(
            "The limits of agreement are {}. They hold {level} of the differences, if those are normal and alike at every level.",
            limits(agreement)
        )),
    ]
}

/// "χ²(8) = 11.87, p = 0.16"
pub fn chi_squared_test(test: ChiSquared) -> String {
    format!("χ²({}) = {}, {}", count(test.df), figure(test.statistic), p_equals(test.p))
}

/// Whether the scatter agrees with the error bars, and what follows if it does not.
pub fn scatter(analysis: &Analysis) -> Option<String> {
    let times = brief(analysis.model.chi_squared()?.scatter(), 2);
    Some(match analysis.scatter()? {
        Scatter::Agrees => "The scatter agrees with the error bars.".into(),
        Scatter::TooWide => format!(
            "The scatter is {times} times the error bars: they are too small or the model is wrong, so the intervals are too narrow."
        ),
        Scatter::TooNarrow => {
            format!("The scatter is only {times} times the error bars: they may be too large, or not independent.")
        }
    })
}

pub fn chi_squared(analysis: &Analysis) -> Vec<Element> {
    let Some(test) = analysis.model.chi_squared() else { return Vec::new() };
    let words = scatter(analysis).unwrap_or_else(|| "No rows are left over to test the error bars with.".into());
    vec![Element::heading("Error bars"), Element::text(chi_squared_test(test)), Element::text(words)]
}

//! What the variables, terms, views and curves of an analysis are called.

use super::number::{self, ToDigits, together};
use super::period::{self, Period};
pub use super::plot_names::{AxisNames, axes, brief_title, left_off, rows_aside, title};
use crate::analysis::order::SortKey;
use crate::analysis::{Analysis, FitMethod, ModelSpec, StdErrors, Term, TermOf, Transform};
use crate::data::{Column, Schema, is_known_unit};
use crate::plot::{Plot, Role, View};

/// In brackets if it is a formula that would not hold together beside a factor.
pub(super) fn as_factor(name: &str) -> String {
    let mut depth = 0;
    let mut is_outside_brackets = |letter: &char| {
        depth += i32::from(*letter == '(') - i32::from(*letter == ')');
        depth == 0
    };
    let outside: String = name.chars().filter(&mut is_outside_brackets).collect();
    let has_operator =
        outside.starts_with('-') || [" + ", " - ", " * ", " / "].iter().any(|sign| outside.contains(sign));
    if has_operator { format!("({name})") } else { name.to_owned() }
}

/// The two parts of a name such as "T (K)".
pub struct NamedUnit<'a> {
    pub name: &'a str,
    pub unit: &'a str,
}

/// The brackets of a function hold no unit, and follow its name with no space.
pub fn unit_in_name(name: &str) -> Option<NamedUnit<'_>> {
    let (rest, unit) = name.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    Some(NamedUnit { name: rest.strip_suffix(' ').filter(|_| is_known_unit(unit))?, unit })
}

pub fn transformed(name: &str, transform: Transform) -> String {
    match transform {
        Transform::None => name.to_owned(),
        Transform::Inverse => match unit_in_name(name) {
            Some(NamedUnit { name, unit }) => format!(
                "1/{} (1/{})",
                as_factor(name),
                if unit.contains('/') { format!("({unit})") } else { unit.to_owned() }
            ),
            None => format!("1/{}", as_factor(name)),
        },
        Transform::Square => format!("{}²", as_factor(name)),
        _ => format!("{}({name})", transform.name()),
    }
}

fn fitted_variable(name: &str, transform: Transform, analysis: &Analysis) -> String {
    let name = transformed(name, transform);
    if analysis.spec.model.differences { format!("change in {name}") } else { name }
}

/// On the model's scale.
pub fn x(analysis: &Analysis) -> String {
    fitted_variable(analysis.x_name(), analysis.spec.model.x_transform, analysis)
}

pub fn y(analysis: &Analysis) -> String {
    fitted_variable(analysis.y_name(), analysis.spec.model.y_transform, analysis)
}

/// What predictions and solutions are of: the column in its own units, or else its change.
pub fn asked_x(analysis: &Analysis) -> String {
    if analysis.spec.model.differences { x(analysis) } else { analysis.x_name().to_owned() }
}

pub fn asked_y(analysis: &Analysis) -> String {
    if analysis.spec.model.differences { y(analysis) } else { analysis.y_name().to_owned() }
}

/// The unit of a column on some scale. A transformed value has none to speak of.
pub fn unit(column: &Column, transform: Transform) -> Option<&str> {
    column.measure.symbol.as_deref().filter(|_| transform == Transform::None)
}

/// "mass (kg)", unless the name says so already.
pub fn with_unit(name: String, unit: Option<&str>) -> String {
    let is_said = |unit: &str| name.ends_with(&format!("({unit})")) || name.ends_with(&format!("[{unit}]"));
    match unit {
        Some(unit) if !is_said(unit) => format!("{name} ({unit})"),
        _ => name,
    }
}

pub fn of_term(analysis: &Analysis, of: TermOf) -> String {
    match of {
        TermOf::Power(power) => term(analysis, power),
        TermOf::Column(column) => fitted_variable(analysis.table.name(column), Transform::None, analysis),
    }
}

pub fn term(analysis: &Analysis, power: usize) -> String {
    match (power, analysis.spec.model.x_transform) {
        (0, _) => "intercept".into(),
        (1, _) => x(analysis),
        (_, Transform::Inverse | Transform::Square) => format!("({})^{power}", x(analysis)),
        _ => format!("{}^{power}", as_factor(&x(analysis))),
    }
}

/// The terms of the model, with those of time said per a period that suits the data.
pub fn shown_terms(analysis: &Analysis) -> Vec<Term> {
    let mut terms = analysis.terms();
    for term in terms.iter_mut().filter(|term| matches!(term.of, TermOf::Power(_))) {
        term.coefficient = period::coefficient(analysis, term.coefficient);
    }
    terms
}

/// What one of those is called in a table.
pub fn of_shown_term(analysis: &Analysis, of: TermOf) -> String {
    match (of, Period::of(analysis)) {
        (TermOf::Power(1), Some(period)) => format!("per {}", period.name),
        (TermOf::Power(power @ 2..), Some(period)) => format!("per {}^{power}", period.name),
        _ => of_term(analysis, of),
    }
}

/// The level of the intervals, as "95%".
pub fn level(analysis: &Analysis) -> String {
    number::level(analysis.spec.questions.level)
}

/// Far from zero the terms cancel, and the equation needs more digits to give the right y.
fn digits_lost_to_cancelling(analysis: &Analysis) -> usize {
    let span = analysis.model.extent.x;
    let for_each_power = (span.magnitude() / span.radius() / 10.0).log10().max(0.0) as usize;
    (for_each_power * analysis.spec.model.shape.degree).min(11)
}

/// "sales = -6.944 + 17.713 advertisement"
pub fn equation(analysis: &Analysis) -> String {
    let terms = shown_terms(analysis);
    let least_digits = number::DIGITS + digits_lost_to_cancelling(analysis);
    let figures = together(terms.iter().map(|term| ToDigits {
        value: Some(term.coefficient.estimate),
        digits: number::digits_for(term.coefficient.estimate, term.coefficient.std_error).max(least_digits),
    }));
    let times = if analysis.spec.model.x_transform == Transform::Inverse { " × " } else { " " };
    let mut equation = format!("{} =", y(analysis));
    for (index, (term, figure)) in terms.iter().zip(&figures).enumerate() {
        equation += &match figure.strip_prefix('-') {
            _ if index == 0 => format!(" {figure}"),
            Some(size) => format!(" - {size}"),
            None => format!(" + {figure}"),
        };
        if term.of != TermOf::Power(0) {
            equation += times;
            equation += &match (term.of, Period::of(analysis)) {
                (TermOf::Power(1), Some(period)) => period.counted(),
                (TermOf::Power(power), Some(period)) => format!("({})^{power}", period.counted()),
                _ => as_factor(&of_term(analysis, term.of)),
            };
        }
    }
    for text in &analysis.selection.covariates.texts {
        equation += &format!(" + [{}]", analysis.table.name(text.column));
    }
    pooled(&equation, analysis)
}

/// The name of something that is of all the used rows, marked as such where they are in groups.
pub fn pooled(name: &str, analysis: &Analysis) -> String {
    if analysis.spec.model.group.is_some() { format!("{name} (pooled)") } else { name.to_owned() }
}

/// The name of a figure that takes no weights, marked as such where the fit beside it does.
pub fn unweighted(name: &str, analysis: &Analysis) -> String {
    if analysis.spec.model.is_weighted() { format!("unweighted {name}") } else { name.to_owned() }
}

pub fn r_squared(analysis: &Analysis) -> &'static str {
    if analysis.spec.model.shape.intercept { "R²" } else { "uncentred R²" }
}

/// What a prediction is the centre of. Taken back from a transform of y, it is no longer the mean.
pub fn centre(analysis: &Analysis) -> &'static str {
    if analysis.spec.model.for_answers().y_transform == Transform::None { "the mean" } else { "the median" }
}

/// The kind of a least-squares model's standard errors.
pub fn errors(spec: &ModelSpec) -> &'static str {
    match spec.std_errors {
        StdErrors::Classic if spec.cluster.is_some() => "CR2",
        StdErrors::Hc4 => "HC4",
        StdErrors::Classic => "classic",
        StdErrors::Hc3 => "HC3",
        StdErrors::Hac => "Newey-West",
    }
}

/// "hp and qsec"
pub fn adjusting_columns(analysis: &Analysis) -> String {
    let names: Vec<&str> = analysis.spec.model.adjust.iter().map(|&column| analysis.table.name(column)).collect();
    names.join(" and ")
}

/// What sets the way of fitting apart from the plain one, where the equation does not show it.
pub fn fitting_options(analysis: &Analysis) -> Vec<String> {
    let spec = &analysis.spec.model;
    let mut options = Vec::new();
    match spec.method {
        FitMethod::Ols | FitMethod::Deming | FitMethod::PassingBablok => {
            options.extend(super::measured::fitting_option(analysis))
        }
        FitMethod::Robust => options.push("robust line".into()),
        FitMethod::Ar1 => options.push("AR(1) errors".into()),
    }
    options.extend(spec.bucket.map(|bucket| format!("means of each {}", bucket.name())));
    if spec.is_adjusted() {
        options.push(format!("allowing for {}", adjusting_columns(analysis)));
    }
    if let Some(weights) = spec.weights.name(analysis.schema()) {
        options.push(format!("weights {weights}"));
    }
    if let Some(column) = spec.cluster {
        options.push(format!("errors clustered by {}", analysis.table.name(column)));
    } else if spec.std_errors != StdErrors::Classic {
        options.push(format!("{} errors", errors(spec)));
    }
    options
}

/// The same, and the column of groups.
pub fn model_options(analysis: &Analysis) -> Vec<String> {
    let mut options = fitting_options(analysis);
    options.extend(analysis.group_name().map(|group| format!("by {group}")));
    options
}

/// What to look for in a plot, worded so that it cannot be taken for a verdict, or why this one is empty.
pub fn reading_tip(analysis: &Analysis, view: View) -> String {
    if view == View::Difference {
        return analysis.known_agreement().map(super::measured::agreement_in_brief).unwrap_or_default();
    }
    if analysis.model.is_perfect() {
        return "a perfect fit has no residuals".into();
    }
    if matches!(view, View::Cooks | View::Leverage) && !analysis.spec.model.is_least_squares() {
        return "Cook's is for least squares".into();
    }
    let faults = match view {
        View::Fit => "a bend, or stray points",
        View::Residuals | View::Difference => "a bend, a fan or strays",
        View::Fitted => "a curve or a funnel",
        View::Qq => "points off the line",
        View::Histogram => "skew, or two humps",
        View::Scale => "a rise or a fall",
        View::Order => "runs, waves or drift",
        View::Leverage => "points far right and off 0",
        View::Cooks => "one near 1, or towering",
    };
    format!("look for {faults}")
}

pub struct LegendEntry {
    pub role: Role,
    pub name: String,
}

impl LegendEntry {
    pub fn new(role: Role, name: impl Into<String>) -> Self {
        Self { role, name: name.into() }
    }
}

/// `None` for a curve that needs no key.
fn curve_name(role: Role, plot: &Plot) -> Option<String> {
    let analysis = &*plot.analysis;
    Some(match role {
        Role::Fit if analysis.categories.is_some() => "pooled".into(),
        Role::Fit => "fit".into(),
        Role::Earlier => "least squares".into(),
        Role::MeanBand if analysis.spec.model.has_measurement_model() => format!("{} line", level(analysis)),
        Role::MeanBand => format!("{} mean", level(analysis)),
        Role::SingleBand => format!("{} new", level(analysis)),
        Role::AllRows => "all rows".into(),
        Role::Identity => "y = x".into(),
        Role::ErrorBar => "1 s.d.".into(),
        Role::Loess => unweighted("loess", analysis),
        Role::TheilSen => unweighted("Theil-Sen", analysis),
        Role::Deming => unweighted("Deming", analysis),
        Role::Group(mark) => plot.group_marked(mark)?.name.clone(),
        _ => return None,
    })
}

/// The curves of the scatter that need a key. Those that anyone could guess come last, in case room runs out.
pub fn legend(plot: &Plot) -> Vec<LegendEntry> {
    const LAST: [Role; 3] = [Role::Fit, Role::MeanBand, Role::SingleBand];
    if plot.options.view != View::Fit {
        return Vec::new();
    }
    let mut roles: Vec<Role> = plot.figure.curves.iter().map(|curve| curve.role).collect();
    roles.sort_by_key(|role| LAST.iter().position(|last| last == role));
    roles.dedup();
    roles.into_iter().filter_map(|role| Some(LegendEntry { role, name: curve_name(role, plot)? })).collect()
}

pub fn sort_key(key: SortKey, schema: &Schema) -> &str {
    match key {
        SortKey::Column(column) => schema.name(column),
        SortKey::Fitted => "fitted",
        SortKey::Residual => "residual",
        SortKey::Studentized => "studentized",
        SortKey::Leverage => "leverage",
        SortKey::CooksDistance => "Cook's distance",
    }
}

/// "mpg against wt, for each cyl"
pub fn subject(analysis: &Analysis) -> String {
    let groups = analysis.group_name().map(|group| format!(", for each {group}")).unwrap_or_default();
    format!("{} against {}{groups}", y(analysis), x(analysis))
}

//! What the variables, terms, views and curves of an analysis are called.

use super::number::{self, together};
use crate::analysis::order::SortKey;
use crate::analysis::{Analysis, Spec, StdErrors, Transform, Weights};
use crate::data::Schema;
use crate::plot::{Plot, Role, View};

pub fn transformed(name: &str, transform: Transform) -> String {
    match transform {
        Transform::None => name.to_owned(),
        Transform::Inverse => format!("1/{name}"),
        Transform::Square => format!("{name}²"),
        _ => format!("{}({name})", transform.name()),
    }
}

/// On the model's scale.
pub fn x(analysis: &Analysis) -> String {
    transformed(analysis.schema().name(analysis.spec.x), analysis.spec.x_transform)
}

pub fn y(analysis: &Analysis) -> String {
    transformed(analysis.schema().name(analysis.spec.y), analysis.spec.y_transform)
}

pub fn term(analysis: &Analysis, power: usize) -> String {
    match (power, analysis.spec.x_transform) {
        (0, _) => "intercept".into(),
        (1, _) => x(analysis),
        (_, Transform::Inverse | Transform::Square) => format!("({})^{power}", x(analysis)),
        _ => format!("{}^{power}", x(analysis)),
    }
}

/// "sales = -6.944 + 17.713 advertisement"
pub fn equation(analysis: &Analysis) -> String {
    let (coefficients, span) = (analysis.model.inference.coefficients(), analysis.fit().x_span);
    // Far from zero the terms cancel, and the equation needs more digits to give the right y.
    let extra =
        ((span.magnitude() / span.radius() / 10.0).log10().max(0.0) as usize * analysis.spec.shape.degree).min(11);
    let digits = |estimate: f64, error: Option<f64>| number::digits_for(estimate, error).max(number::DIGITS + extra);
    let figures =
        together(&coefficients.iter().map(|c| (Some(c.estimate), digits(c.estimate, c.std_error))).collect::<Vec<_>>());
    let mut equation = format!("{} =", y(analysis));
    for (index, (coefficient, figure)) in coefficients.iter().zip(&figures).enumerate() {
        equation += &match (index, figure.strip_prefix('-')) {
            (0, _) => format!(" {figure}"),
            (_, Some(size)) => format!(" - {size}"),
            (_, None) => format!(" + {figure}"),
        };
        if coefficient.power > 0 {
            equation += &format!(
                "{}{}",
                if analysis.spec.x_transform == Transform::Inverse { " × " } else { " " },
                term(analysis, coefficient.power)
            );
        }
    }
    pooled(&equation, analysis)
}

/// The name of something that is of all the used rows, marked as such where they are in groups.
pub fn pooled(name: &str, analysis: &Analysis) -> String {
    if analysis.spec.group.is_some() { format!("{name} (pooled)") } else { name.to_owned() }
}

/// The name of a figure that takes no weights, marked as such where the fit beside it does.
pub fn unweighted(name: &str, analysis: &Analysis) -> String {
    if analysis.spec.weights == Weights::None { name.to_owned() } else { format!("unweighted {name}") }
}

pub fn std_errors(kind: StdErrors) -> &'static str {
    ["classic", "HC3", "Newey-West"][kind as usize]
}

/// What sets a model apart from the plain line, besides its equation.
pub fn model_options(spec: &Spec, schema: &Schema) -> Vec<String> {
    let weights =
        spec.weights.name(schema).filter(|_| spec.weights != Weights::None).map(|name| format!("weights {name}"));
    let errors = (spec.std_errors != StdErrors::Classic).then(|| format!("{} errors", std_errors(spec.std_errors)));
    [weights, errors, spec.group.map(|column| format!("by {}", schema.name(column)))].into_iter().flatten().collect()
}

/// The names of a plot's x and y axes.
pub fn axes(plot: &Plot) -> (String, String) {
    let (analysis, schema) = (&*plot.analysis, plot.analysis.schema());
    let own = |x: &str, y: &str| (x.to_owned(), y.to_owned());
    match plot.request.view {
        View::Fit if plot.request.original_scale => own(schema.name(analysis.spec.x), schema.name(analysis.spec.y)),
        View::Fit => (x(analysis), y(analysis)),
        View::Residuals => own(&x(analysis), "studentized"),
        View::Fitted => own("fitted", "residuals"),
        View::Qq => own("normal scores", "studentized"),
        View::Histogram => own("studentized", "rows"),
        View::Scale => own("fitted", "√|studentized|"),
        View::Order => own("row", "studentized"),
        View::Leverage => own("leverage", "studentized"),
        View::Cooks => own("row", "Cook's distance"),
    }
}

pub fn title(plot: &Plot) -> String {
    let title = match (plot.request.view, axes(plot)) {
        (View::Qq, _) => "normal Q-Q of studentized".into(),
        (View::Histogram, _) => "histogram of studentized".into(),
        (_, (x, y)) => format!("{y} vs {x}"),
    };
    if plot.request.view == View::Fit { title } else { pooled(&title, &plot.analysis) }
}

/// What to look for in a plot, worded so that it cannot be taken for a verdict, or why this one is empty.
pub fn reading_tip(analysis: &Analysis, view: View) -> String {
    if analysis.fit().perfect {
        return "a perfect fit has no residuals".into();
    }
    let faults = match view {
        View::Fit => "a bend, or stray points",
        View::Residuals => "a bend, a fan or strays",
        View::Fitted => "a curve or a funnel",
        View::Qq => "points off the line",
        View::Histogram => "skew, or two humps",
        View::Scale => "a rise or a fall",
        View::Order => "runs, waves or drift",
        View::Leverage => "points past the contours",
        View::Cooks => "one near 1, or towering",
    };
    format!("look for {faults}")
}

/// The curves of the fit that need a key, most telling first.
pub fn legend(plot: &Plot) -> Vec<(Role, String)> {
    let (analysis, level) = (&plot.analysis, number::level(plot.analysis.spec.level));
    let mut entries: Vec<(Role, String)> = Vec::new();
    for role in plot.figure.curves.iter().map(|curve| curve.role).filter(|_| plot.request.view == View::Fit) {
        let name = match (role, &analysis.categories) {
            (Role::Fit, Some(_)) => "pooled".into(),
            (Role::Fit, None) => "fit".into(),
            (Role::MeanBand, _) => format!("{level} mean"),
            (Role::SingleBand, _) => format!("{level} new"),
            (Role::Ghost, _) => "all rows".into(),
            (Role::Loess, _) => unweighted("loess", analysis),
            (Role::TheilSen, _) => unweighted("Theil-Sen", analysis),
            (Role::Deming, _) => unweighted("Deming", analysis),
            (Role::Group(code), Some(categories)) => categories.names[code].clone(),
            _ => continue,
        };
        entries.extend(entries.iter().all(|entry| entry.0 != role).then_some((role, name)));
    }
    entries.sort_by_key(|entry| match entry.0 {
        Role::Fit => 1,
        Role::MeanBand => 2,
        Role::SingleBand => 3,
        _ => 0,
    });
    entries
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

//! What a plot and its axes are called.

use super::names::{asked_x, asked_y, with_unit, x, y};
use super::number::counted;
use crate::analysis::Transform;
use crate::data::Column;
use crate::plot::{Plot, Scale, View};

pub struct AxisNames {
    pub x: String,
    pub y: String,
}

impl AxisNames {
    pub fn new(x: impl Into<String>, y: impl Into<String>) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

/// What runs along one axis.
struct Quantity<'a> {
    name: String,
    unit: Option<&'a str>,
    /// Such as "log", where the ticks are in the file's own units and are not evenly spaced.
    spacing: Option<&'static str>,
}

fn spacing(scale: Scale) -> Option<&'static str> {
    match scale.transform {
        _ if !scale.is_uneven() => None,
        Transform::Log | Transform::Log10 => Some("log"),
        other => Some(other.name()),
    }
}

impl<'a> Quantity<'a> {
    fn plain(name: impl Into<String>) -> Self {
        Self { name: name.into(), unit: None, spacing: None }
    }

    /// A variable is named as it is ticked: by its own values or else, as fitted, by their transform.
    fn variable(own: String, fitted: String, column: &'a Column, scale: Scale) -> Self {
        if scale.transform != Transform::None && !scale.is_uneven() {
            return Self::plain(fitted);
        }
        Self { name: own, unit: column.measure.symbol.as_deref(), spacing: spacing(scale) }
    }

    /// "dose (mg), log scale"
    fn in_full(self) -> String {
        let name = with_unit(self.name, self.unit);
        self.spacing.map_or(name.clone(), |spacing| format!("{name}, {spacing} scale"))
    }

    /// "dose (log scale)"
    fn in_brief(&self) -> String {
        self.spacing.map_or(self.name.clone(), |spacing| format!("{} ({spacing} scale)", self.name))
    }
}

fn across(plot: &Plot) -> Quantity<'_> {
    let analysis = &*plot.analysis;
    let scale = plot.figure.x_scale;
    match plot.options.view {
        View::Fit | View::Residuals => {
            let mut quantity = Quantity::variable(asked_x(analysis), x(analysis), &analysis.selection.x, scale);
            quantity.unit = quantity.unit.filter(|_| !is_change_of_transform(plot, analysis.spec.model.x_transform));
            quantity
        }
        View::Fitted | View::Scale if scale.transform != Transform::None => {
            let variable = Quantity::variable(asked_y(analysis), y(analysis), &analysis.selection.y, scale);
            Quantity { name: format!("fitted {}", variable.name), ..variable }
        }
        View::Fitted | View::Scale => Quantity::plain("fitted"),
        View::Qq => Quantity::plain("normal scores"),
        View::Difference => Quantity::plain("their mean"),
        View::Histogram => Quantity::plain("studentized"),
        View::Order | View::Cooks => Quantity::plain("row"),
        View::Leverage => Quantity::plain("leverage"),
    }
}

fn upwards(plot: &Plot) -> Quantity<'_> {
    let analysis = &*plot.analysis;
    let transform = analysis.spec.model.y_transform;
    match plot.options.view {
        View::Fit => {
            let scale = plot.figure.y_scale;
            let mut quantity = Quantity::variable(asked_y(analysis), y(analysis), &analysis.selection.y, scale);
            quantity.unit = quantity.unit.filter(|_| !is_change_of_transform(plot, transform));
            quantity
        }
        View::Fitted if transform != Transform::None => Quantity::plain(format!("residuals of {}", y(analysis))),
        View::Fitted => Quantity::plain("residuals"),
        View::Histogram => Quantity::plain("rows"),
        View::Difference => Quantity::plain(super::measured::difference(analysis)),
        View::Scale => Quantity::plain("√|studentized|"),
        View::Cooks => Quantity::plain("Cook's distance"),
        View::Residuals | View::Qq | View::Order | View::Leverage => Quantity::plain("studentized"),
    }
}

/// Such a change is no longer in its column's unit.
fn is_change_of_transform(plot: &Plot, transform: Transform) -> bool {
    plot.analysis.spec.model.differences && transform != Transform::None
}

/// The quantities of a plot, each with its unit and its scale.
pub fn axes(plot: &Plot) -> AxisNames {
    AxisNames::new(across(plot).in_full(), upwards(plot).in_full())
}

/// It names the scales too, since a small plot has no room to name its axes.
pub fn title(plot: &Plot) -> String {
    let x = across(plot);
    let y = upwards(plot);
    let pair = match x.spacing {
        Some(spacing) if x.spacing == y.spacing => format!("{} vs {} ({spacing} scales)", y.name, x.name),
        _ => format!("{} vs {}", y.in_brief(), x.in_brief()),
    };
    let subject = match plot.options.view {
        View::Fit if plot.analysis.spec.model.is_adjusted() => return format!("adjusted {pair}"),
        View::Fit => return pair,
        View::Qq => "normal Q-Q of studentized".to_owned(),
        View::Histogram => "histogram of studentized".to_owned(),
        _ => pair,
    };
    // A narrow pane cuts off the end of its title, so this is said first.
    if plot.analysis.spec.model.group.is_some() { format!("pooled {subject}") } else { subject }
}

/// What the rows that are drawn as rings are, if there are any.
pub fn rows_aside(plot: &Plot) -> Option<&'static str> {
    let name = if plot.analysis.has_only_controls_aside() { "controls" } else { "left out" };
    (!plot.figure.aside.is_empty()).then_some(name)
}

/// For a pane too narrow for the title, which would lose just what tells this view from the others.
pub fn brief_title(plot: &Plot) -> String {
    let pooled = if plot.analysis.spec.model.group.is_some() { "pooled " } else { "" };
    match plot.options.view {
        View::Residuals | View::Fitted | View::Order | View::Leverage => {
            format!("{pooled}vs {}", across(plot).in_brief())
        }
        View::Scale => format!("{pooled}size vs {}", across(plot).in_brief()),
        View::Qq => format!("{pooled}normal Q-Q"),
        View::Histogram => format!("{pooled}histogram"),
        View::Fit | View::Cooks | View::Difference => title(plot),
    }
}

/// What a log axis has no place for.
pub fn left_off(plot: &Plot) -> Option<String> {
    (plot.left_off > 0).then(|| format!("{} <= 0 not drawn", counted(plot.left_off, "row")))
}

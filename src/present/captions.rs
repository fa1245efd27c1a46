//! The words around a figure that leaves the program.

use super::names::{self, AxisNames};
use super::sentences;
use crate::plot::{Plot, View};

/// The user's own words for a figure. One that is empty leaves its place out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Titles {
    pub title: Option<String>,
    pub x: Option<String>,
    pub y: Option<String>,
}

pub struct Captions {
    pub title: String,
    /// Of the fit. It goes where the title goes, since a paper gives both in its own caption.
    pub equation: Option<String>,
    /// What no title may hide: the rows that are not in the fit or not in the picture, and that points are adjusted.
    pub caveats: Vec<String>,
    pub axes: AxisNames,
}

impl Captions {
    pub fn new(plot: &Plot, titles: &Titles) -> Self {
        let title = titles.title.clone().unwrap_or_else(|| names::title(plot));
        let AxisNames { x, y } = names::axes(plot);
        let left_off = names::left_off(plot).map(|rows| format!("{rows} on the log axis, but in the fit"));
        let mut caveats: Vec<String> =
            sentences::left_out_in_brief(&plot.analysis).into_iter().chain(left_off).collect();
        // The automatic title says so itself.
        if titles.title.is_some() && plot.options.view == View::Fit && plot.analysis.spec.model.is_adjusted() {
            caveats.push(format!("adjusted for {}", names::adjusting_columns(&plot.analysis)));
        }
        let equation = match plot.options.view {
            View::Fit => {
                let weights = plot.analysis.spec.model.weights.name(plot.analysis.schema());
                let weighted = weights.map(|weights| format!(", weighted by {weights}")).unwrap_or_default();
                Some(names::equation(&plot.analysis) + &weighted)
            }
            View::Difference => Some(super::measured::agreement_in_brief(plot.analysis.agreement())),
            _ => None,
        };
        Self {
            equation: equation.filter(|_| !title.is_empty()),
            title,
            caveats,
            axes: AxisNames::new(titles.x.clone().unwrap_or(x), titles.y.clone().unwrap_or(y)),
        }
    }
}

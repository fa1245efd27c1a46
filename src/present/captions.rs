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
    /// The rows that are not in the fit or not in the picture, which no title hides.
    pub absent_rows: Vec<String>,
    pub axes: AxisNames,
}

impl Captions {
    pub fn new(plot: &Plot, titles: &Titles) -> Self {
        let title = titles.title.clone().unwrap_or_else(|| names::title(plot));
        let AxisNames { x, y } = names::axes(plot);
        let left_off = names::left_off(plot).map(|rows| format!("{rows} on the log axis, but in the fit"));
        Self {
            equation: (plot.options.view == View::Fit && !title.is_empty()).then(|| names::equation(&plot.analysis)),
            title,
            absent_rows: sentences::left_out_in_brief(&plot.analysis).into_iter().chain(left_off).collect(),
            axes: AxisNames::new(titles.x.clone().unwrap_or(x), titles.y.clone().unwrap_or(y)),
        }
    }
}

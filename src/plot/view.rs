//! The views of an analysis, and how one is to be shown.

use strum::VariantArray;

use crate::analysis::{Check, ModelSpec, Region};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum View {
    Fit,
    Residuals,
    Fitted,
    Qq,
    Histogram,
    Scale,
    Order,
    Leverage,
    Cooks,
    /// Bland and Altman's: y − x against the mean of the two.
    Difference,
}

impl View {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether the variable x runs along its horizontal axis.
    pub fn shows_x(self) -> bool {
        matches!(self, Self::Fit | Self::Residuals)
    }

    /// Whether the variable y runs along its vertical axis.
    pub fn shows_y(self) -> bool {
        self == Self::Fit
    }

    /// The residual view so many steps on, going round. The differences are among them only where they mean something.
    pub fn step(self, steps: isize, model: &ModelSpec) -> Self {
        let has_differences = self == Self::Difference || model.compares_methods();
        let is_offered = |&view: &Self| view != Self::Fit && (view != Self::Difference || has_differences);
        let views: Vec<Self> = Self::VARIANTS.iter().copied().filter(is_offered).collect();
        let place = views.iter().position(|&view| view == self).unwrap_or(0);
        views[(place as isize + steps).rem_euclid(views.len() as isize) as usize]
    }

    /// The residual view that shows a check best.
    pub fn showing(check: Check) -> Self {
        match check {
            Check::Linearity => Self::Residuals,
            Check::EqualVariance => Self::Scale,
            Check::Independence => Self::Order,
            Check::Normality => Self::Qq,
            Check::Influence => Self::Leverage,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewOptions {
    pub view: View,
    /// In place of the frame that holds every row.
    pub zoom: Option<Region>,
    // These three apply to the fit alone.
    pub bands: bool,
    pub other_lines: bool,
    pub original_scale: bool,
    /// What the diagnosis has found is drawn too.
    pub shows_cause: bool,
    /// The variable is drawn on a log axis, in any view that shows it. The fit stays as it is.
    pub log_x: bool,
    pub log_y: bool,
    /// The most extreme rows carry their names.
    pub labels_rows: bool,
    /// The code of a group that is to stand out against all the other rows.
    pub lit_group: Option<usize>,
}

impl ViewOptions {
    pub fn new(view: View) -> Self {
        Self {
            view,
            zoom: None,
            bands: view == View::Fit,
            other_lines: false,
            original_scale: false,
            shows_cause: false,
            log_x: false,
            log_y: false,
            labels_rows: true,
            lit_group: None,
        }
    }
}

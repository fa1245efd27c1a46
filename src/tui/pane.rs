//! The four panes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Pane {
    Data,
    Fit,
    Coefficients,
    Residuals,
}

/// A pane that holds a plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlotPane {
    Fit,
    Residuals,
}

impl Pane {
    pub const ALL: [Self; 4] = [Self::Data, Self::Fit, Self::Coefficients, Self::Residuals];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn as_plot(self) -> Option<PlotPane> {
        match self {
            Self::Fit => Some(PlotPane::Fit),
            Self::Residuals => Some(PlotPane::Residuals),
            Self::Data | Self::Coefficients => None,
        }
    }
}

impl PlotPane {
    pub const BOTH: [Self; 2] = [Self::Fit, Self::Residuals];
}

impl From<PlotPane> for Pane {
    fn from(pane: PlotPane) -> Self {
        match pane {
            PlotPane::Fit => Self::Fit,
            PlotPane::Residuals => Self::Residuals,
        }
    }
}

//! The flags that shape a figure and leave the fit alone.

use clap::Args;

use super::flags::Words;
use super::job;
use crate::plot::ViewOptions;
use crate::present::captions::Titles;

#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct FigureRequest {
    /// Draw x on a log axis; the fit stays as it is
    #[arg(long, help_heading = job::PLOTS)]
    pub log_x: bool,
    /// Draw y on a log axis
    #[arg(long, help_heading = job::PLOTS)]
    pub log_y: bool,
    /// The picture's title; an empty one leaves out the title and the equation
    #[arg(long, help_heading = job::PLOTS, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
    /// The name of the picture's horizontal axis
    #[arg(long, help_heading = job::PLOTS, value_name = "TEXT", allow_hyphen_values = true)]
    pub x_label: Option<String>,
    /// The name of the picture's vertical axis
    #[arg(long, help_heading = job::PLOTS, value_name = "TEXT", allow_hyphen_values = true)]
    pub y_label: Option<String>,
    /// Leave out the names of the most extreme rows
    #[arg(long, help_heading = job::PLOTS)]
    pub no_labels: bool,
}

impl FigureRequest {
    pub fn applied_to(&self, options: ViewOptions) -> ViewOptions {
        ViewOptions { log_x: self.log_x, log_y: self.log_y, labels_rows: !self.no_labels, ..options }
    }

    pub fn titles(&self) -> Titles {
        Titles { title: self.title.clone(), x: self.x_label.clone(), y: self.y_label.clone() }
    }

    /// The arguments that parse to this request.
    pub fn flags(&self) -> Vec<String> {
        let mut words = Words::default();
        words.switch("--log-x", self.log_x);
        words.switch("--log-y", self.log_y);
        words.flag("--title", &self.title);
        words.flag("--x-label", &self.x_label);
        words.flag("--y-label", &self.y_label);
        words.switch("--no-labels", self.no_labels);
        words.finish()
    }
}

//! From raw arguments and the environment to the settings that the rest of the program takes.

use std::env;
use std::io::{self, IsTerminal};

use clap::ColorChoice;
use strum::VariantArray;

use super::args::{ExtraColumns, FitArgs, OutputArgs, RowsArgs, Shown, ViewArgs};
use super::stop::Stop;
use crate::analysis::Analysis;
use crate::data::{Origin, Unit};
use crate::plot::ViewOptions;
use crate::present::{Charset, Colours, Style};
use crate::report::rows::Extras;
use crate::report::{Format, Section};
use crate::request::{FigureRequest, InputRequest};

/// In lower case, unless it is unset or empty.
fn variable(name: &str) -> Option<String> {
    env::var_os(name).map(|value| value.to_string_lossy().to_lowercase()).filter(|value| !value.is_empty())
}

/// Whether the output is a terminal that can move its cursor.
pub fn has_screen() -> bool {
    io::stdout().is_terminal() && variable("TERM").as_deref() != Some("dumb")
}

/// With no locale at all, as in most containers, the terminal is far more likely UTF-8 than not.
fn has_legacy_locale() -> bool {
    ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).is_some_and(|locale| !locale.contains("utf"))
}

fn has_many_colours() -> bool {
    let terminal = variable("TERM").unwrap_or_default();
    variable("COLORTERM").is_some()
        || ["256", "direct", "kitty", "alacritty"].iter().any(|sign| terminal.contains(sign))
}

/// What is named, or else what is piped in.
pub fn origin(input: &InputRequest) -> Option<Origin> {
    input.origin().or((!io::stdin().is_terminal()).then_some(Origin::Stdin))
}

impl FitArgs {
    pub fn sections(&self) -> Vec<Section> {
        if self.show.is_empty() {
            return Section::USUAL.to_vec();
        }
        let is_shown = |&section: &Section| self.show.contains(&Shown::One(section)) || self.show.contains(&Shown::All);
        Section::VARIANTS.iter().copied().filter(is_shown).collect()
    }

    /// Whether any flag has a meaning only for printed results.
    pub fn asks_for_a_report(&self) -> bool {
        self.format.is_some() || !self.show.is_empty() || self.output.output.is_some()
    }
}

impl RowsArgs {
    pub fn extras(&self) -> Extras {
        let shows = |columns: ExtraColumns| self.show.contains(&columns) || self.show.contains(&ExtraColumns::All);
        Extras { loess: shows(ExtraColumns::Loess), values: shows(ExtraColumns::Values) }
    }
}

impl ViewArgs {
    pub fn options(&self) -> ViewOptions {
        self.figure.applied_to(ViewOptions {
            bands: !self.no_bands,
            other_lines: self.other_lines,
            original_scale: self.original_scale,
            ..ViewOptions::new(self.view)
        })
    }

    /// Refuses a log axis that the view cannot have.
    pub fn check_log_axes(&self, analysis: &Analysis) -> Result<(), Stop> {
        let refuse = |reason: String| Err(Stop::Usage(reason));
        let view = self.view.name();
        let FigureRequest { log_x, log_y, .. } = self.figure;
        if log_x && !self.view.shows_x() {
            refuse(format!("--log-x is for the views fit and residuals; {view} does not show x"))
        } else if log_y && !self.view.shows_y() {
            refuse(format!("--log-y is for the view fit; {view} does not show y"))
        } else if log_x && analysis.x_unit() != Unit::Number {
            refuse(format!("--log-x needs numbers, and {} holds dates or times", analysis.x_name()))
        } else if log_y && analysis.y_unit() != Unit::Number {
            refuse(format!("--log-y needs numbers, and {} holds dates or times", analysis.y_name()))
        } else {
            Ok(())
        }
    }
}

impl OutputArgs {
    pub fn goes_to_terminal(&self) -> bool {
        self.output.is_none() && io::stdout().is_terminal()
    }

    pub fn style(&self) -> Style {
        let is_coloured = match self.color {
            ColorChoice::Auto => self.goes_to_terminal() && has_screen() && variable("NO_COLOR").is_none(),
            ColorChoice::Always => true,
            ColorChoice::Never => false,
        };
        // crossterm would otherwise apply NO_COLOR by itself, over --color always.
        crossterm::style::force_color_output(true);
        let palette = if has_many_colours() { Colours::Many } else { Colours::Sixteen };
        let is_ascii = self.ascii || (self.goes_to_terminal() && has_legacy_locale());
        Style {
            charset: if is_ascii { Charset::Ascii } else { Charset::Unicode },
            colours: if is_coloured { palette } else { Colours::None },
            background: None,
        }
    }

    /// The format that was given, or else that of the file's extension, or else the first that is allowed.
    pub fn format(&self, given: Option<Format>, allowed: &[Format]) -> Result<Format, Stop> {
        let named = match &self.output {
            Some(path) => Format::of_path(path).map_err(|unwritten| Stop::Usage(unwritten.to_string()))?,
            None => None,
        };
        match given.or(named) {
            Some(format) if allowed.contains(&format) => Ok(format),
            // Rows are text too.
            None | Some(Format::Text) => Ok(allowed[0]),
            Some(format) => {
                let endings: Vec<String> = allowed.iter().map(|format| format!(".{}", format.extension())).collect();
                let elsewhere = match format {
                    Format::Csv => "; linefit rows writes the rows as CSV, and with --unknowns a calibration's results",
                    Format::Svg | Format::Png => "; linefit plot draws pictures",
                    _ => "",
                };
                Err(Stop::Usage(format!(
                    "this command does not write {}; end the file's name in {}, or give --format{elsewhere}",
                    format.name(),
                    endings.join(", ")
                )))
            }
        }
    }
}

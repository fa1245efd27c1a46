//! From raw arguments and the environment to the settings that the rest of the program takes.

use std::env;
use std::io::{self, IsTerminal};

use clap::ColorChoice;

use super::Stop;
use super::args::{AnalysisArgs, InputArgs, OutputArgs, RowArgs, ViewArgs};
use crate::analysis::{RowSet, Spec, Transform, Wishes};
use crate::data::{Origin, ReadOptions};
use crate::plot::Request;
use crate::present::{Charset, Colours};
use crate::report::Format;
use crate::report::text::Style;
use crate::stats::Shape;

fn variable(name: &str) -> Option<String> {
    env::var_os(name).map(|value| value.to_string_lossy().to_lowercase()).filter(|value| !value.is_empty())
}

/// Whether the output is a terminal that can move its cursor.
pub fn has_screen() -> bool {
    io::stdout().is_terminal() && variable("TERM").as_deref() != Some("dumb")
}

impl InputArgs {
    /// `None` where nothing is named and nothing is piped in.
    pub fn origin(&self) -> Option<Origin> {
        match (self.sample, &self.file) {
            (Some(sample), _) => Some(Origin::BuiltIn(sample)),
            (_, Some(path)) if path.as_os_str() != "-" => Some(Origin::Path(path.clone())),
            (_, dash) => (dash.is_some() || !io::stdin().is_terminal()).then_some(Origin::Stdin),
        }
    }

    pub fn options(&self) -> ReadOptions {
        let Self { delimiter: separator, decimal, header, encoding, date_order, .. } = *self;
        ReadOptions { separator, decimal, header, encoding, sheet: self.sheet.clone(), date_order }
    }
}

impl RowArgs {
    pub fn wishes(&self) -> Wishes {
        let all = |sets: &[RowSet]| RowSet::of_runs(sets.iter().flat_map(|set| set.runs().iter().cloned()));
        let base = Spec { exclude: all(&self.exclude), include: all(&self.include), ..Spec::new(0, 0) };
        Wishes { base, filters: self.filters.clone(), standards: self.standards.clone(), ..Wishes::default() }
    }
}

impl AnalysisArgs {
    pub fn wishes(&self) -> Wishes {
        let (model, rows) = (&self.model, self.rows.wishes());
        let base = Spec {
            x_transform: model.x_transform.unwrap_or(Transform::None),
            y_transform: model.y_transform.unwrap_or(Transform::None),
            shape: Shape { degree: model.degree.into(), intercept: !model.no_intercept },
            std_errors: model.se,
            level: model.level,
            null_slope: model.null_slope,
            ..rows.base
        };
        Wishes {
            base,
            x: self.x.clone(),
            y: self.y.clone(),
            weights: model.weights.clone(),
            group: self.group.clone(),
            label: self.label.clone(),
            filters: rows.filters,
            standards: rows.standards,
            boxes: self.exclude_box.clone(),
            predict: model.predict.clone(),
            solve: model.solve.clone(),
        }
    }
}

impl ViewArgs {
    pub fn request(&self) -> Request {
        Request {
            view: self.view,
            zoom: None,
            bands: !self.no_bands,
            rivals: self.other_lines,
            original_scale: self.original_scale,
        }
    }
}

impl OutputArgs {
    pub fn style(&self) -> Style {
        let to_terminal = self.output.is_none() && io::stdout().is_terminal();
        // With no locale at all, as in most containers, the terminal is far more likely UTF-8 than not.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let legacy = to_terminal && locale.is_some_and(|locale| !locale.contains("utf"));
        let coloured = match self.color {
            ColorChoice::Auto => to_terminal && has_screen() && variable("NO_COLOR").is_none(),
            choice => choice == ColorChoice::Always,
        };
        // crossterm would otherwise apply NO_COLOR by itself, over --color always.
        crossterm::style::force_color_output(true);
        let many = variable("COLORTERM").is_some()
            || variable("TERM")
                .is_some_and(|term| ["256", "direct", "kitty", "alacritty"].iter().any(|sign| term.contains(sign)));
        Style {
            charset: if self.ascii || legacy { Charset::Ascii } else { Charset::Unicode },
            colours: match (coloured, many) {
                (false, _) => Colours::None,
                (true, false) => Colours::Sixteen,
                (true, true) => Colours::Many,
            },
        }
    }

    /// The format that was given, or else that of the file's extension, or else the first that is allowed.
    pub fn format(&self, given: Option<Format>, allowed: &[Format]) -> Result<Format, Stop> {
        let named = match &self.output {
            Some(path) => Format::of_path(path).map_err(|unwritten| Stop::Usage(unwritten.to_string()))?,
            None => None,
        };
        let format = given.or(named).unwrap_or(allowed[0]);
        // Rows are text too.
        let format = if format == Format::Text && !allowed.contains(&format) { allowed[0] } else { format };
        let endings: Vec<String> = allowed.iter().map(|format| format!(".{}", format.extension())).collect();
        let refusal = || {
            Stop::Usage(format!(
                "this command does not write {}; end the file's name in {}, or give --format",
                format.name(),
                endings.join(", ")
            ))
        };
        allowed.contains(&format).then_some(format).ok_or_else(refusal)
    }
}

//! A script in base R that repeats the fit, and ends by asserting that its coefficients are linefit's.

mod measured;
mod methods;
mod model;
mod predictions;
mod rows;
mod syntax;

use crate::analysis::{Analysis, FitMethod};
use crate::present::names;
use crate::request::command;
use syntax::comment;

pub fn render(analysis: &Analysis) -> String {
    let mut script = comment(&names::equation(analysis));
    let made_by = command::subcommand("fit", analysis, &["--format", "r"]);
    if made_by.len() <= command::LONG_COMMAND {
        script += &format!("# Made by: {made_by}\n");
    }
    let fit = match analysis.spec.model.method {
        FitMethod::Ols if !analysis.spec.model.has_error_bars() => model::code(analysis),
        FitMethod::Ols | FitMethod::Deming | FitMethod::PassingBablok => measured::code(analysis),
        FitMethod::Robust => methods::robust(analysis),
        FitMethod::Ar1 => methods::ar1(analysis),
    };
    [script, rows::code(analysis) + &model::differences(analysis), fit, model::assertion(analysis)].join("\n")
}

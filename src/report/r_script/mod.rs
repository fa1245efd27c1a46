//! A script in base R that repeats the fit, and ends by asserting that its coefficients are linefit's.

mod model;
mod rows;
mod syntax;

use crate::analysis::Analysis;
use crate::present::names;
use crate::request::command;
use syntax::comment;

pub fn render(analysis: &Analysis) -> String {
    let mut script = comment(&names::equation(analysis));
    let made_by = command::subcommand("fit", analysis, &["--format", "r"]);
    if made_by.len() <= command::LONG_COMMAND {
        script += &format!("# Made by: {made_by}\n");
    }
    [script, rows::code(analysis), model::code(analysis), model::assertion(analysis)].join("\n")
}

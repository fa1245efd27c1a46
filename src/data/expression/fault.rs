//! What is wrong with an expression, and where.

use std::fmt;

use crate::data::limits::{MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_PARTS};

/// So much of the text from a mistake on is quoted.
const QUOTED: usize = 16;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Cause {
    #[error("a column, a number or a bracket should stand there")]
    NoOperand,
    #[error("one of + - * / ^ should stand there; put a name that holds signs in backticks")]
    NoOperator,
    #[error("a bracket is not closed")]
    OpenBracket,
    #[error("a quote is not closed")]
    OpenQuote,
    #[error("there is no column \"{name}\"{}", suggestion(nearest.as_deref()))]
    NoColumn { name: String, nearest: Option<String> },
    #[error(
        "\"{0}\" is no function; those are log, log10, exp, sqrt and abs, and a name with brackets goes in backticks"
    )]
    NoFunction(String),
    #[error("column \"{0}\" holds text, not numbers")]
    Text(String),
    #[error("it names no column; put a name that is a number in backticks")]
    Constant,
    #[error("a comparison such as cyl > 4 or cyl in (4, 6) should stand there")]
    NoComparison,
    #[error("a comparison starts with its column, as in hp > 100 and hp < 200")]
    NumberFirst,
    #[error("a value should stand there")]
    NoValue,
    #[error("comparisons are joined by and and or; put text that holds signs in quotes")]
    NoJoin,
    #[error("it is nested more than {MAX_EXPRESSION_DEPTH} deep, or has more than {MAX_EXPRESSION_PARTS} parts")]
    TooComplex,
}

fn suggestion(nearest: Option<&str>) -> String {
    nearest.map(|nearest| format!("; did you mean \"{nearest}\"?")).unwrap_or_default()
}

/// A mistake in some text.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub text: String,
    /// How many characters come before it.
    pub place: usize,
    pub cause: Cause,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let rest: String = self.text.chars().skip(self.place).take(QUOTED).collect();
        match self.cause {
            Cause::TooComplex => write!(out, "the expression cannot be read: {}", self.cause),
            _ if rest.is_empty() => write!(out, "at the end of \"{}\": {}", self.text, self.cause),
            _ if self.place == 0 => write!(out, "in \"{}\": {}", self.text, self.cause),
            _ => write!(out, "in \"{}\", at \"{rest}\": {}", self.text, self.cause),
        }
    }
}

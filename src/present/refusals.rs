//! Refusals in words. Each is a clause, which starts in lower case and has no full stop.

use std::fmt::{self, Display, Formatter};

use crate::analysis::{BadValue, Clash, FitMethod, Mistake, ModelSpec, Obstacle, Refusal, UnknownValue};
use crate::data::Unit;
use crate::stats::FitError;
use crate::stats::adjust::{AdjustError, MOST_DUMMIES};

impl Display for Refusal {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Read(error) => error.fmt(out),
            Self::Memory(error) => error.fmt(out),
            Self::Request(mistake) => mistake.fmt(out),
            Self::Data(obstacle) => obstacle.fmt(out),
        }
    }
}

impl Display for Clash {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Method => "a method other than least squares (--method)",
            Self::ErrorsInY => "error bars (--y-error)",
            Self::ErrorsInX => "error bars in x (--x-error)",
            Self::Adjust => "adjusting for other columns (--adjust)",
            Self::Cluster => "clustered errors (--cluster)",
            Self::Differences => "changes from row to row (--differences)",
            Self::Bucket => "averaging over time (--bucket)",
            Self::Curve => "a curve (--degree)",
            Self::Origin => "a line through the origin (--no-intercept)",
            Self::Weights => "weights (--weights)",
            Self::Errors => "other standard errors (--se)",
            Self::Groups => "a line for each group (--group)",
        })
    }
}

impl Display for Mistake {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::SameColumn { column } => write!(out, "x and y are both \"{column}\"; choose two different columns"),
            Self::Clash(one, other) => write!(out, "{one} does not go with {other}; drop one of them"),
            Self::AdjustingForAxis { column } => {
                write!(out, "\"{column}\" is x or y, so the slope cannot allow for it")
            }
            Self::RatioWithoutDeming => write!(out, "--ratio is for Deming's line; add --method deming"),
            Self::ErrorsInXAlone => write!(out, "--x-error needs --y-error too; for errors in x alone, swap x and y"),
            Self::SlopeTestWithoutErrors => {
                write!(
                    out,
                    "the Passing-Bablok line has no test of its slope; see whether its interval holds the value"
                )
            }
            Self::TooManyAdjusting => {
                write!(out, "the slope can allow for at most {} numeric columns", ModelSpec::MAX_ADJUSTING_NUMBERS)
            }
            Self::BucketWithoutTime { column } => {
                write!(out, "--bucket needs dates or times as x, and \"{column}\" has none")
            }
            Self::DifferencesOfDates { column } => {
                write!(out, "\"{column}\" holds dates; for a trend in time, use --method ar1 and not --differences")
            }
            Self::SolvingOnCurve => {
                write!(out, "solving for x needs a straight line, or a quadratic that does not turn among the data")
            }
            Self::SlopeTestOnCurve => {
                write!(out, "a test of the slope needs a straight line, since a curve has no single slope")
            }
            Self::DatesAsX { column } => write!(
                out,
                "\"{column}\" holds dates, which have no true zero, so they cannot be transformed or give weights"
            ),
            Self::DatesAsY { column } => {
                write!(out, "\"{column}\" holds dates, which have no true zero, so they cannot be transformed")
            }
            Self::NoSuchRow { row, last } => write!(out, "there is no row {row}; the last is row {last}"),
            Self::CannotCompare { column, value } => write!(out, "cannot compare \"{column}\": {value}"),
            Self::Value(value) => value.fmt(out),
        }
    }
}

impl Display for BadValue {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let wanted = match self.wanted {
            Unit::Number => "a number",
            Unit::Date | Unit::Unix { .. } => "a date such as 2024-01-29",
            Unit::Time => "a time such as 14:30",
        };
        write!(out, "\"{}\" is not {wanted}", self.text)
    }
}

impl Display for UnknownValue {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "no row has \"{}\" in {}", self.value, self.column)?;
        match &self.nearest {
            Some(nearest) => write!(out, " (the nearest value is \"{nearest}\")"),
            None => Ok(()),
        }
    }
}

impl Display for Obstacle {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::OneColumn => write!(out, "a line needs two columns, and only one was found; check --delimiter"),
            Self::MethodFails(FitMethod::PassingBablok) => write!(
                out,
                "there is no Passing-Bablok line: x and y hardly go together, or one value is a trillion times the rest"
            ),
            Self::MethodFails(FitMethod::Deming | FitMethod::Ols) => {
                write!(out, "with errors in x no slope is best, since x and y do not go together")
            }
            Self::MethodFails(_) => {
                write!(out, "that method finds no line in these rows; it needs more of them, or more scatter")
            }
            Self::Adjusting(AdjustError::DeterminesX) => {
                write!(out, "the adjusting columns determine x, so no slope is left to find")
            }
            Self::Adjusting(AdjustError::TooFewRows) => {
                write!(out, "there are too few rows to allow for all of those columns")
            }
            Self::Adjusting(AdjustError::TooManyLevels) => {
                write!(out, "only one of the adjusting columns of text may have many different values")
            }
            Self::Adjusting(AdjustError::TooManyLevelsForClusters) => write!(
                out,
                "with --cluster, an adjusting column of text may have more than {} values only if \
                 each lies within one cluster and there are no weights",
                MOST_DUMMIES + 1
            ),
            Self::NoPredictor { y } => {
                write!(out, "no column varies with \"{y}\" on half of its rows; name one with -x")
            }
            Self::UnknownValue(unknown) => write!(out, "{unknown}, which leaves too few rows to fit"),
            Self::NoFit { error, x, shape, rows, left_out } => {
                let model = match shape.degree {
                    1 => "a line".to_owned(),
                    degree => format!("a curve of degree {degree}"),
                };
                let reasons: Vec<String> =
                    left_out.reasons().map(|status| format!("{} {}", left_out.count(status), status.name())).collect();
                let others =
                    if reasons.is_empty() { String::new() } else { format!(" (left out: {})", reasons.join(", ")) };
                match error {
                    FitError::TooFewRows => {
                        let verb = if *rows == 1 { "is" } else { "are" };
                        write!(
                            out,
                            "{model} needs at least {} rows, and there {verb} {rows}{others}",
                            shape.terms().max(2)
                        )
                    }
                    FitError::ConstantX => {
                        write!(out, "\"{x}\" is constant in the rows used{others}, so there is no slope to find")
                    }
                    FitError::TooFewDistinctX => {
                        write!(out, "\"{x}\" has too few different values for {model}{others}")
                    }
                    FitError::TooFewDigits => write!(
                        out,
                        "\"{x}\" is spread so unevenly that {model} would have too few right digits; \
                         lower the degree, transform x, or exclude its far rows"
                    ),
                    FitError::UnequalLengths => error.fmt(out),
                    FitError::OutOfRange => write!(
                        out,
                        "a coefficient is too large or too small for a floating-point number; change the units of x or y"
                    ),
                }
            }
        }
    }
}

//! Arithmetic on columns, and how it is worked out and written.

use std::ops::Range;

use crate::base::Series;

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    /// One of the table's own.
    Column(usize),
    Number(f64),
    Negative(Box<Self>),
    Call(Function, Box<Self>),
    Binary(Box<Self>, Operator, Box<Self>),
}

/// Each has the name and the meaning that it has in R.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Function {
    Log,
    Log10,
    Exp,
    Sqrt,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Power,
}

/// How tightly a part holds together, from the least.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Negative,
    Power,
    Whole,
}

impl Function {
    fn of(self, value: f64) -> f64 {
        match self {
            Self::Log => value.ln(),
            Self::Log10 => value.log10(),
            Self::Exp => value.exp(),
            Self::Sqrt => value.sqrt(),
            Self::Abs => value.abs(),
        }
    }
}

impl Operator {
    fn apply(self, left: &mut [f64], right: &[f64]) {
        let pairs = left.iter_mut().zip(right);
        // The choice is made outside the loops, so that they run on several rows at once.
        match self {
            Self::Plus => pairs.for_each(|(left, right)| *left += right),
            Self::Minus => pairs.for_each(|(left, right)| *left -= right),
            Self::Times => pairs.for_each(|(left, right)| *left *= right),
            Self::Over => pairs.for_each(|(left, right)| *left /= right),
            Self::Power => {
                pairs.for_each(|(left, &right)| *left = if right == 2.0 { *left * *left } else { left.powf(right) })
            }
        }
    }

    fn sign(self) -> &'static str {
        match self {
            Self::Plus => " + ",
            Self::Minus => " - ",
            Self::Times => " * ",
            Self::Over => " / ",
            Self::Power => "^",
        }
    }
}

impl Formula {
    /// The columns that it reads, in order of writing.
    pub fn columns(&self) -> Vec<usize> {
        match self {
            Self::Column(column) => vec![*column],
            Self::Number(_) => Vec::new(),
            Self::Negative(inner) | Self::Call(_, inner) => inner.columns(),
            Self::Binary(left, _, right) => [left.columns(), right.columns()].concat(),
        }
    }

    /// Works it out for some rows of one page.
    pub fn evaluate<'a>(&self, rows: Range<usize>, values_of: &impl Fn(usize) -> &'a Series, results: &mut [f64]) {
        match self {
            Self::Column(column) => results.copy_from_slice(values_of(*column).slice(rows)),
            Self::Number(number) => results.fill(*number),
            Self::Negative(inner) => {
                inner.evaluate(rows, values_of, results);
                results.iter_mut().for_each(|value| *value = -*value);
            }
            Self::Call(function, inner) => {
                inner.evaluate(rows, values_of, results);
                results.iter_mut().for_each(|value| *value = function.of(*value));
            }
            Self::Binary(left, operator, right) => {
                left.evaluate(rows.clone(), values_of, results);
                let mut others = vec![0.0; results.len()];
                right.evaluate(rows, values_of, &mut others);
                operator.apply(results, &others);
            }
        }
    }

    /// As both linefit and R read it, given how each column is to be written.
    pub fn text(&self, name_of: &impl Fn(usize) -> String) -> String {
        let part = |part: &Self, needs_brackets: bool| {
            if needs_brackets { format!("({})", part.text(name_of)) } else { part.text(name_of) }
        };
        let own = self.binding();
        match self {
            Self::Column(column) => name_of(*column),
            Self::Number(number) => zmij::Buffer::new().format_finite(*number).trim_end_matches(".0").to_owned(),
            Self::Negative(inner) => format!("-{}", part(inner, inner.binding() <= own)),
            Self::Call(function, inner) => format!("{}({})", <&str>::from(function), inner.text(name_of)),
            Self::Binary(left, operator, right) => {
                // Powers group from the right, and all else from the left.
                let is_power = *operator == Operator::Power;
                let left = part(left, if is_power { left.binding() <= own } else { left.binding() < own });
                let right =
                    part(right, if is_power { right.binding() < Binding::Negative } else { right.binding() <= own });
                format!("{left}{}{right}", operator.sign())
            }
        }
    }

    fn binding(&self) -> Binding {
        match self {
            Self::Binary(_, Operator::Plus | Operator::Minus, _) => Binding::Sum,
            Self::Binary(_, Operator::Times | Operator::Over, _) => Binding::Product,
            Self::Negative(_) => Binding::Negative,
            Self::Binary(_, Operator::Power, _) => Binding::Power,
            Self::Column(_) | Self::Number(_) | Self::Call(..) => Binding::Whole,
        }
    }
}

//! Which columns are x and y when the user has not said, and how well each column goes with y.

use std::sync::Arc;

use super::selection::set_aside;
use super::{Refusal, Spec, UnknownValue};
use crate::base::Mask;
use crate::data::{Column, Kind, Origin, Source, Table, fold};
use crate::stats::{Fit, Sample, Shape};

/// How x and y came to be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chosen {
    Clearly,
    /// Nothing in the file says which, so these are a guess.
    ByGuess,
    /// x is the best of so many columns.
    ByCorrelation(usize),
}

impl Chosen {
    pub fn needs_ranking(self) -> bool {
        matches!(self, Self::ByCorrelation(_))
    }
}

/// What can be decided from the first rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// Stands in until the columns have been ranked, where it is to be chosen by correlation.
    pub x: usize,
    pub y: usize,
    pub chosen: Chosen,
}

impl Choice {
    pub fn new(source: &Source, mut x: Option<usize>, mut y: Option<usize>) -> Result<Self, Refusal> {
        let schema = source.schema();
        let (own_x, own_y) = match source.origin() {
            Origin::BuiltIn(sample) => (sample.x, sample.y),
            _ => ("x", "y"),
        };
        let numeric: Vec<usize> = (0..schema.width()).filter(|&column| schema.columns[column].is_numeric()).collect();
        let called = |name: &str| numeric.iter().copied().find(|&column| fold(schema.name(column)) == fold(name));
        let own_y = called(own_y).filter(|&column| Some(column) != x);
        y = y.or(own_y);
        x = x.or(called(own_x).filter(|&column| Some(column) != y && (own_x == "x" || y == own_y)));
        let free: Vec<usize> =
            numeric.iter().copied().filter(|&column| Some(column) != x && Some(column) != y).collect();
        let telling: Vec<usize> = free.iter().copied().filter(|&column| !schema.columns[column].is_counter).collect();
        let is_time = |column: usize| {
            schema.columns[column].kind == Kind::Date
                || ["year", "time", "연도", "년도"].contains(&&*fold(schema.name(column)))
        };
        let choice = |x: usize, y: usize, chosen: Chosen| Ok(Self { x, y, chosen });
        match (x, y, &free[..], &telling[..]) {
            (Some(x), Some(y), ..) | (None, Some(y), &[x], _) | (Some(x), None, &[y], _) | (None, None, &[x, y], _) => {
                choice(x, y, Chosen::Clearly)
            }
            (None, Some(y), &[x, ..], _) => choice(x, y, Chosen::ByCorrelation(0)),
            (Some(x), None, _, &[y, ..]) | (Some(x), None, &[y, ..], _) | (None, None, _, &[x, y]) => {
                choice(x, y, Chosen::ByGuess)
            }
            (None, None, _, &[x, y, ..]) if is_time(x) => choice(x, y, Chosen::ByGuess),
            // In a wide table, what is to be explained tends to come first.
            (None, None, _, &[y, x, ..]) | (None, None, &[x, .., y], _) => choice(x, y, Chosen::ByGuess),
            _ if schema.width() < 2 => {
                Err(Refusal::Data("a line needs two columns, and only one was found; check --delimiter".into()))
            }
            _ => {
                // Fitting the likeliest columns gives a refusal that shows what they hold, or a fit if their numbers come late.
                let mut others =
                    (0..schema.width()).filter(|&column| Some(column) != x && Some(column) != y).collect::<Vec<_>>();
                others.sort_by_key(|&column| (schema.columns[column].kind == Kind::Text, std::cmp::Reverse(column)));
                let y = y.unwrap_or_else(|| others.remove(0));
                let x = x.unwrap_or_else(|| others[0]);
                choice(x, y, Chosen::Clearly)
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    pub column: usize,
    /// The rows that it shares with y.
    pub n: usize,
    pub r: Option<f64>,
    pub p: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    /// By the size of r, largest first.
    pub columns: Vec<Ranked>,
    /// The rows that y has.
    pub rows: usize,
    pub unknown_values: Vec<UnknownValue>,
}

impl Ranking {
    /// The other numeric columns against the spec's y, on the rows that it leaves in.
    pub fn new(table: &Table, spec: &Spec) -> Result<Self, Refusal> {
        let y = spec.y_transform.of(&table.column(spec.y)?.values);
        let aside = set_aside(table, spec)?;
        let has_y =
            Mask::matching(&y, f64::is_finite).minus(&aside.excluded).minus(&aside.filtered).minus(&aside.controls);
        let schema = table.schema();
        let others: Vec<usize> = (0..schema.width())
            .filter(|&column| column != spec.y && schema.columns[column].kind != Kind::Text)
            .collect();
        let mut columns = Vec::new();
        table.each_column(&others, |column, x: &Column| {
            let has_gaps = x.missing + x.unreadable > 0;
            let used =
                Arc::new(if has_gaps { Mask::matching(&x.values, f64::is_finite).and(&has_y) } else { has_y.clone() });
            let sample = Sample { x: x.values.clone(), y: y.clone(), w: None, used };
            let correlation = Fit::new(&sample, Shape::LINE).ok().map(|line| line.correlation(spec.level));
            columns.push(Ranked {
                column,
                n: sample.used.count(),
                r: correlation.and_then(|c| c.r),
                p: correlation.and_then(|c| c.p),
            });
        })?;
        let strength = |ranked: &Ranked| ranked.r.map_or(-1.0, f64::abs);
        columns.sort_by(|a, b| strength(b).total_cmp(&strength(a)).then(a.column.cmp(&b.column)));
        Ok(Self { columns, rows: has_y.count(), unknown_values: aside.unknown_values })
    }

    /// The columns that share at least half of y's rows, best first. A few rows can match by chance.
    pub fn contenders(&self) -> impl Iterator<Item = &Ranked> {
        self.columns.iter().filter(|ranked| 2 * ranked.n >= self.rows && ranked.r.is_some())
    }
}

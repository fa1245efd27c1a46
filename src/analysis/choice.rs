//! Which columns are x and y when the user has not said.

use std::cmp::Reverse;

use super::refusal::Obstacle;
use crate::data::{Kind, Origin, Schema, Source, fold};

/// How x and y came to be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chosen {
    Clearly,
    /// Nothing in the file says which, so these are a guess.
    ByGuess {
        keeps_x: bool,
    },
    /// x is the best of so many columns.
    ByCorrelation {
        compared: usize,
        /// Another of them, in which a curve does much better.
        curved: Option<usize>,
    },
}

impl Chosen {
    pub fn is_guess(self) -> bool {
        matches!(self, Self::ByGuess { .. })
    }

    pub fn needs_ranking(self) -> bool {
        matches!(self, Self::ByCorrelation { .. })
    }
}

/// What can be decided from the first rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChosenColumns {
    /// Stands in until the columns have been compared, where it is guessed or chosen by correlation.
    pub x: usize,
    pub y: usize,
    pub chosen: Chosen,
}

fn numeric_columns(schema: &Schema) -> impl Iterator<Item = usize> {
    (0..schema.width()).filter(|&column| schema.columns[column].is_numeric())
}

fn numeric_column_called(name: &str, schema: &Schema) -> Option<usize> {
    numeric_columns(schema).find(|&column| fold(schema.name(column)) == fold(name))
}

pub(super) fn is_time(column: usize, schema: &Schema) -> bool {
    schema.columns[column].kind == Kind::Date
        || ["year", "time", "timestamp", "ts", "연도", "년도"].contains(&&*fold(schema.name(column)))
}

impl ChosenColumns {
    /// Fills in whichever of x and y the user has not named.
    pub fn new(source: &Source, x: Option<usize>, y: Option<usize>) -> Result<Self, Obstacle> {
        let schema = source.schema();
        let sample = if let Origin::BuiltIn(sample) = source.origin() { Some(sample) } else { None };
        let own_x_name = sample.map_or("x", |sample| sample.x);
        let own_y = numeric_column_called(sample.map_or("y", |sample| sample.y), schema).filter(|&own| Some(own) != x);
        let y = y.or(own_y);
        // A column called x, like a sample's own, has no claim on a y that was chosen in place of its own.
        let own_x = numeric_column_called(own_x_name, schema).filter(|&own| Some(own) != y);
        let x = x.or(own_x.filter(|_| y == own_y));
        Self::among_numbers(schema, x, y).map_or_else(|| Self::among_any(schema, x, y), Ok)
    }

    fn among_numbers(schema: &Schema, x: Option<usize>, y: Option<usize>) -> Option<Self> {
        let free: Vec<usize> = numeric_columns(schema).filter(|&column| ![x, y].contains(&Some(column))).collect();
        let measured: Vec<usize> = free.iter().copied().filter(|&column| !schema.columns[column].is_counter).collect();
        let clearly = |x: usize, y: usize| Self { x, y, chosen: Chosen::Clearly };
        let keeps_x = x.is_some();
        let guess = |x: usize, y: usize| Self { x, y, chosen: Chosen::ByGuess { keeps_x } };
        Some(match (x, y, free.as_slice()) {
            (Some(x), Some(y), _) | (None, Some(y), &[x]) | (Some(x), None, &[y]) | (None, None, &[x, y]) => {
                clearly(x, y)
            }
            (None, Some(y), &[x, ..]) => Self { x, y, chosen: Chosen::ByCorrelation { compared: 0, curved: None } },
            (Some(x), None, &[first, ..]) => guess(x, measured.first().copied().unwrap_or(first)),
            (None, None, &[first, .., last]) => match *measured.as_slice() {
                [x, y] => guess(x, y),
                [x, y, ..] if is_time(x, schema) => guess(x, y),
                // In a wide table, what is to be explained tends to come first.
                [y, x, ..] => guess(x, y),
                _ => guess(first, last),
            },
            _ => return None,
        })
    }

    /// Fitting the likeliest columns gives a refusal that shows what they hold, or a fit if their numbers come late.
    fn among_any(schema: &Schema, x: Option<usize>, y: Option<usize>) -> Result<Self, Obstacle> {
        let mut others: Vec<usize> = (0..schema.width()).filter(|&column| ![x, y].contains(&Some(column))).collect();
        others.sort_by_key(|&column| (schema.columns[column].kind == Kind::Text, Reverse(column)));
        let mut likeliest = others.into_iter();
        let y = y.or_else(|| likeliest.next()).ok_or(Obstacle::OneColumn)?;
        let x = x.or_else(|| likeliest.next()).ok_or(Obstacle::OneColumn)?;
        Ok(Self { x, y, chosen: Chosen::Clearly })
    }
}

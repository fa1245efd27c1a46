//! Finds the numbers in a column that stand for a missing value.
//!
//! A code that nothing declares lies at an end of its column. So a column whose ends are not nines is never read here.

use rayon::prelude::*;

use crate::base::{Series, Span};
use crate::data::cells::codes::{Code, Ground, is_nines};
use crate::data::schema::Heading;

/// How many codes may lie beyond one another, as -9999 does beyond -999.
const MOST_LAYERS: usize = 4;
/// A few values say little of their range, so the gap must exceed it by this, divided by their number.
const MARGIN_OF_FEW: f64 = 10.0;
/// Below a column that is never negative, a gap of so many mean steps between its values is enough.
const STEPS_BELOW_ZERO: f64 = 3.0;
/// How many values are looked at to see whether they end in 9.
const MOST_ENDINGS: usize = 200;

/// A column's values, with what is known of them.
pub struct Search<'a> {
    pub values: &'a Series,
    pub heading: &'a Heading,
    /// The codes that the file's own text gives.
    pub declared: &'a [f64],
}

/// The values of a column, with some suspects told apart.
struct Tally {
    /// How many cells hold each suspect.
    suspects: Vec<usize>,
    rest: Rest,
}

/// The values that are not taken for codes.
#[derive(Clone, Copy, Default)]
struct Rest {
    span: Span,
    cells: usize,
}

impl Tally {
    fn of(values: &Series, suspects: &[f64]) -> Self {
        let none = || Self { suspects: vec![0; suspects.len()], rest: Rest::default() };
        let pages = values.pages().collect::<Vec<_>>().into_par_iter();
        pages.flat_map(|page| page.par_chunks(4096)).map(|part| Self::of_part(part, suspects)).reduce(none, Self::join)
    }

    /// Each step is a loop without branches, over values that stay in the cache.
    fn of_part(values: &[f64], suspects: &[f64]) -> Self {
        let mut others = values.to_vec();
        let mut counts = Vec::new();
        for &suspect in suspects {
            counts.push(others.iter().filter(|&&value| value == suspect).count());
            for value in &mut others {
                *value = if *value == suspect { f64::NAN } else { *value };
            }
        }
        let cells = others.iter().filter(|value| !value.is_nan()).count();
        Self { suspects: counts, rest: Rest { span: Span::of(&others), cells } }
    }

    fn join(mut self, other: Self) -> Self {
        for (count, more) in self.suspects.iter_mut().zip(other.suspects) {
            *count += more;
        }
        self.rest = Rest { span: self.rest.span.join(other.rest.span), cells: self.rest.cells + other.rest.cells };
        self
    }
}

/// Those of some numbers that the user gives as codes, and that a column holds.
pub fn given(values: &Series, numbers: &[f64]) -> Vec<Code> {
    let counted = numbers.iter().zip(Tally::of(values, numbers).suspects);
    counted.map(|(&value, cells)| Code { value, cells, ground: Ground::Given }).filter(|code| code.cells > 0).collect()
}

/// The values, with NaN for each code.
pub fn without(values: &Series, codes: &[Code]) -> Series {
    values.map(|value| if codes.iter().any(|code| code.value == value) { f64::NAN } else { value })
}

impl Search<'_> {
    pub fn codes(&self) -> Vec<Code> {
        let span = self.values.span();
        let mut suspects: Vec<f64> = self.declared.iter().copied().filter(|&code| span.contains(code)).collect();
        add_ends_of_nines(&mut suspects, span);
        if suspects.is_empty() || self.heading.is_counter && span.low >= 0.0 {
            return Vec::new();
        }
        let mut tally = Tally::of(self.values, &suspects);
        for _ in 1..MOST_LAYERS {
            add_ends_of_nines(&mut suspects, tally.rest.span);
            if suspects.len() > tally.suspects.len() {
                tally = Tally::of(self.values, &suspects);
            }
        }
        self.judge(&suspects, tally)
    }

    /// From the inside out, since a suspect that is cleared is one of the rest for those beyond it.
    fn judge(&self, suspects: &[f64], tally: Tally) -> Vec<Code> {
        let mut rest = tally.rest;
        let counted = suspects.iter().zip(tally.suspects).filter(|&(_, cells)| cells > 0);
        let mut candidates: Vec<Code> =
            counted.map(|(&value, cells)| Code { value, cells, ground: Ground::Apart }).collect();
        candidates.sort_by(|one, other| one.value.abs().total_cmp(&other.value.abs()));
        let mut codes = Vec::new();
        for code in candidates {
            // A file may declare -1 for one column, and have it as a plain value in another.
            if self.declared.contains(&code.value) && (is_nines(code.value) || !rest.span.contains(code.value)) {
                codes.push(Code { ground: Ground::Declared, ..code });
            } else if is_nines(code.value) && stands_apart(code, rest) && !self.could_be_a_price(code, rest) {
                codes.push(code);
            } else {
                rest = Rest { span: rest.span.with(code.value), cells: rest.cells + code.cells };
            }
        }
        codes
    }

    /// It is positive, and either lone, or among values that have a currency or mostly end in 9 too.
    fn could_be_a_price(&self, code: Code, rest: Rest) -> bool {
        let is_dressed = self.heading.example.chars().any(|part| !part.is_ascii_digit() && !"+-−.,eE".contains(part));
        code.value > 0.0 && (code.cells == 1 || is_dressed || self.mostly_end_in_nine(rest))
    }

    fn mostly_end_in_nine(&self, rest: Rest) -> bool {
        let values = self.values.pages().flatten().filter(|&&value| rest.span.contains(value));
        let nines = values.take(MOST_ENDINGS).filter(|value| value.to_string().ends_with('9')).count();
        2 * nines > rest.cells.min(MOST_ENDINGS)
    }
}

fn add_ends_of_nines(suspects: &mut Vec<f64>, span: Span) {
    for end in [span.low, span.high] {
        if is_nines(end) && !suspects.contains(&end) {
            suspects.push(end);
        }
    }
}

fn stands_apart(code: Code, rest: Rest) -> bool {
    if rest.span.is_empty() {
        return false;
    }
    let nearest = rest.span.nearest(code.value);
    let gap = (code.value - nearest).abs();
    let range = 2.0 * rest.span.radius();
    let others = rest.cells as f64;
    // One bad year's growth can be -9.9.
    let is_ordinary = code.cells == 1 && code.value > -9.95;
    if code.value < 0.0 && nearest >= 0.0 && !is_ordinary && gap * code.cells as f64 > STEPS_BELOW_ZERO * range / others
    {
        return true;
    }
    // 99.9 is no code among values from 95 to 97, and a column of 0 and 99 has two levels.
    let is_of_another_size = code.value.abs() > 2.0 * nearest.abs();
    is_of_another_size && range > 0.0 && gap > range * (1.0 + MARGIN_OF_FEW / others)
}

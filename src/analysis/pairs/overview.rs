//! The pairs that have been measured, in the orders that they are looked at in.

use std::sync::Arc;

use super::profile::Profile;
use crate::analysis::refusal::UnknownValue;
use crate::stats::pairs::Strength;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    /// Places in [`Overview::columns`]. Where there is a curve, it gives y from x.
    pub x: usize,
    pub y: usize,
    /// The rows that both have.
    pub n: usize,
    pub r: Option<f64>,
    /// `None` where r is.
    pub strength: Option<Strength>,
}

impl Pair {
    /// Its strength, or less than any where it has none.
    pub fn share(&self) -> f64 {
        self.strength.map_or(-1.0, |strength| strength.share)
    }

    pub fn is_curve(&self) -> bool {
        self.strength.is_some_and(Strength::is_curve)
    }

    /// With one of its columns as y, unless it is a curve, which holds one way round only.
    pub fn explaining(self, y: usize) -> Self {
        if self.x == y && !self.is_curve() { Self { x: self.y, y, ..self } } else { self }
    }
}

#[derive(Clone)]
pub struct Overview {
    /// In the table's order.
    pub columns: Vec<Arc<Profile>>,
    /// Strongest first.
    pub pairs: Vec<Pair>,
    /// Places in `columns`. Once it is complete, related columns stand together.
    pub order: Vec<usize>,
    /// The rows in use.
    pub rows: usize,
    pub unknown_values: Vec<UnknownValue>,
    pub is_complete: bool,
    /// Each pair's place in `pairs`, by its place in the lower triangle.
    ranks: Vec<Option<u32>>,
}

fn place_in_triangle(one: usize, other: usize) -> usize {
    let later = one.max(other);
    later * (later - 1) / 2 + one.min(other)
}

impl Overview {
    pub(super) fn new(columns: Vec<Arc<Profile>>, mut pairs: Vec<Pair>, rows: usize) -> Self {
        let size = |pair: &Pair| pair.r.map_or(0.0, f64::abs);
        pairs.sort_by(|a, b| b.share().total_cmp(&a.share()).then_with(|| size(b).total_cmp(&size(a))));
        let mut ranks = vec![None; columns.len() * columns.len().saturating_sub(1) / 2];
        for (rank, pair) in pairs.iter().enumerate() {
            ranks[place_in_triangle(pair.x, pair.y)] = Some(rank as u32);
        }
        let order = (0..columns.len()).collect();
        Self { columns, pairs, order, rows, unknown_values: Vec::new(), is_complete: false, ranks }
    }

    pub(super) fn completed(self, unknown_values: Vec<UnknownValue>) -> Self {
        Self { order: self.chained(), unknown_values, is_complete: true, ..self }
    }

    /// How many pairs its columns make, measured or not.
    pub fn pairs_in_all(&self) -> usize {
        self.ranks.len()
    }

    /// The place in `pairs` of two columns' pair, once it is measured.
    pub fn rank(&self, one: usize, other: usize) -> Option<usize> {
        if one == other {
            return None;
        }
        self.ranks.get(place_in_triangle(one, other)).copied()?.map(|rank| rank as usize)
    }

    pub fn pair(&self, one: usize, other: usize) -> Option<Pair> {
        self.rank(one, other).map(|rank| self.pairs[rank])
    }

    /// The place in `columns` of a column of the schema.
    pub fn place_of(&self, column: usize) -> Option<usize> {
        self.columns.iter().position(|profile| profile.column == column)
    }

    /// Whether strength is judged on fewer rows than there are.
    pub fn is_sampled(&self) -> bool {
        self.columns.first().is_some_and(|profile| profile.sample.len() < self.rows)
    }

    /// Starts from the strongest pair, and then always takes the column that goes best with the last few.
    fn chained(&self) -> Vec<usize> {
        /// How much a column's pull fades with each one that is placed after it.
        const FADING: f64 = 0.6;
        let mut pulls = vec![0.0; self.columns.len()];
        let mut waiting = self.order.clone();
        let mut chain = Vec::new();
        let mut next = self.pairs.first().map(|pair| pair.x).or(waiting.first().copied());
        while let Some(placed) = next {
            chain.push(placed);
            waiting.retain(|&column| column != placed);
            for &column in &waiting {
                let share = self.pair(placed, column).map_or(0.0, |pair| pair.share().max(0.0));
                pulls[column] = FADING * pulls[column] + share;
            }
            next = waiting.iter().copied().min_by(|&a, &b| f64::total_cmp(&pulls[b], &pulls[a]));
        }
        chain
    }
}

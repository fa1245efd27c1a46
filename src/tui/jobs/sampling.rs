//! The sampling lab's work: making an experiment from its knobs, and drawing samples.

use super::shared::Shared;
use crate::analysis::Analysis;
use crate::base::memory::{self, Purpose};
use crate::plot::{self, Figure};
use crate::stats::Span;
use crate::stats::other_lines::StraightLine;
use crate::stats::simulation::{Draw, EXAMPLE_LINE, EXAMPLE_X, Errors, Experiment, Tallies, Truth};

/// The latest samples are drawn again for the plots: at most so many, and of at most so many rows in all.
const MOST_REDRAWN: u64 = 64;
const MOST_REDRAWN_ROWS: u64 = 2_000_000;

/// How many times each has been doubled.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Doublings {
    pub rows: i32,
    pub sigma: i32,
    pub spread: i32,
}

#[derive(Clone, PartialEq)]
pub struct Design {
    /// The fit that is taken as the truth, in place of the textbook's example.
    pub source: Option<Shared<Analysis>>,
    pub errors: Errors,
    pub doublings: Doublings,
    pub level: f64,
    pub seed: u64,
}

/// So many values evenly through the sorted ones, so that a design keeps its shape and its ends.
fn quantiles(mut values: Vec<f64>, count: usize) -> Vec<f64> {
    values.sort_unstable_by(f64::total_cmp);
    let last = values.len() - 1;
    let quantile = |index: usize| {
        let place = index as f64 * last as f64 / (count - 1) as f64;
        let below = place as usize;
        Span::between(values[below], values[(below + 1).min(last)]).at(place.fract())
    };
    memory::collect((0..count).map(quantile), Purpose::Simulation)
}

impl Design {
    pub const FEWEST_ROWS: usize = 3;

    pub fn new(level: f64) -> Self {
        Self { source: None, errors: Errors::Normal, doublings: Doublings::default(), level, seed: 1 }
    }

    pub fn rows(&self) -> usize {
        let rows = self.source.as_ref().map_or(EXAMPLE_X.len(), |fit| fit.model.n);
        (libm::scalbn(rows as f64, self.doublings.rows).round() as usize).max(Self::FEWEST_ROWS)
    }

    fn x(&self) -> Vec<f64> {
        let mut x = match &self.source {
            Some(fit) => fit.sample().collect(Purpose::Simulation, |x, _| x),
            None => EXAMPLE_X.to_vec(),
        };
        if self.rows() != x.len() {
            x = quantiles(x, self.rows());
        }
        if self.doublings.spread != 0 {
            let middle = Span::of(&x).middle();
            for x in &mut x {
                *x = middle + libm::scalbn(*x - middle, self.doublings.spread);
            }
        }
        x
    }

    pub(super) fn experiment(&self) -> Option<Experiment> {
        let line_of = |fit: &Analysis| StraightLine { intercept: fit.model.estimate(0), slope: fit.model.estimate(1) };
        let sigma = self.source.as_ref().map_or(Some(1.0), |fit| fit.summary().sigma)?;
        let truth = Truth {
            line: self.source.as_deref().map_or(EXAMPLE_LINE, line_of),
            sigma: libm::scalbn(sigma, self.doublings.sigma),
            x: self.x(),
            errors: self.errors,
            level: self.level,
            seed: self.seed,
        };
        Experiment::new(truth).ok()
    }
}

/// One step from the samples that are drawn towards those that are wanted.
#[derive(Clone, PartialEq)]
pub struct Batch {
    pub experiment: Shared<Experiment>,
    pub drawn: u64,
    pub wanted: u64,
}

pub struct Sampled {
    pub tallies: Tallies,
    pub latest: Vec<Draw>,
    /// Of the very last sample.
    pub scatter: Figure,
}

impl Batch {
    pub(super) fn run(self) -> Sampled {
        let tallies = self.experiment.next_batch(self.drawn, self.wanted);
        let end = self.drawn + tallies.samples;
        // A sample follows from its number, so the latest are simply drawn again.
        let redrawn = (MOST_REDRAWN_ROWS / self.experiment.truth.x.len() as u64).clamp(1, MOST_REDRAWN);
        let mut y = Vec::new();
        let latest: Vec<Draw> =
            (end.saturating_sub(redrawn)..end).map(|number| self.experiment.draw(number, &mut y)).collect();
        Sampled { tallies, scatter: plot::lab::scatter(&self.experiment, &latest, &y), latest }
    }
}

//! The state of the sampling lab, and the experiment that its knobs describe.

use strum::VariantArray;

use super::jobs::Shared;
use crate::analysis::Analysis;
use crate::base::memory::{self, Purpose};
use crate::plot::Figure;

use crate::stats::Span;
use crate::stats::other_lines::StraightLine;
use crate::stats::simulation::{Draw, EXAMPLE_LINE, EXAMPLE_X, Errors, Experiment, Tallies, Truth};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knob {
    Errors,
    Size,
    Sigma,
    Spread,
    Source,
    Seed,
}

#[derive(Clone, PartialEq)]
pub struct Settings {
    /// The fit that is taken as the truth, in place of the textbook's example.
    pub source: Option<Shared<Analysis>>,
    errors: Errors,
    /// How many times n, σ and the spread of x have been doubled.
    doublings: [i32; 3],
    level: f64,
    seed: u64,
}

const MAX_ROWS: usize = 20_000_000;

impl Settings {
    pub fn new(level: f64) -> Self {
        Self { source: None, errors: Errors::Normal, doublings: [0; 3], level, seed: 1 }
    }

    pub fn turn(&mut self, knob: Knob, steps: isize, fit: Option<&Shared<Analysis>>) -> Result<(), &'static str> {
        let double = |doublings: &mut i32| *doublings = (*doublings + steps as i32).clamp(-20, 20);
        match knob {
            Knob::Errors => self.errors = Errors::VARIANTS[(self.errors as usize + 1) % Errors::VARIANTS.len()],
            Knob::Size if steps < 0 && self.rows() == 3 || steps > 0 && self.rows() > MAX_ROWS / 2 => {
                return Err("n goes no further.");
            }
            Knob::Size => double(&mut self.doublings[0]),
            Knob::Sigma => double(&mut self.doublings[1]),
            Knob::Spread => double(&mut self.doublings[2]),
            Knob::Seed => self.seed += 1,
            Knob::Source if self.source.is_some() => (self.source, self.doublings) = (None, [0; 3]),
            Knob::Source => {
                let usable = fit.filter(|fit| fit.spec.model.is_plain_line() && !fit.model.is_perfect());
                (self.source, self.doublings) = (
                    Some(usable.ok_or("The lab needs an unweighted straight line with some scatter.")?.clone()),
                    [0; 3],
                );
            }
        }
        Ok(())
    }

    fn rows(&self) -> usize {
        let rows = self.source.as_ref().map_or(EXAMPLE_X.len(), |fit| fit.model.n);
        (libm::scalbn(rows as f64, self.doublings[0]).round() as usize).max(3)
    }

    pub fn experiment(&self) -> Option<Experiment> {
        let (line, sigma, mut x) = match &self.source {
            Some(fit) => (
                StraightLine { intercept: fit.model.estimate(0), slope: fit.model.estimate(1) },
                fit.summary().sigma?,
                fit.sample().collect(Purpose::Simulation, |x, _| x),
            ),
            None => (EXAMPLE_LINE, 1.0, EXAMPLE_X.to_vec()),
        };
        if self.rows() != x.len() {
            // Evenly through the sorted values, so that the design keeps its shape and its ends.
            x.sort_unstable_by(f64::total_cmp);
            let quantile = |index: usize| {
                let place = index as f64 * (x.len() - 1) as f64 / (self.rows() - 1) as f64;
                Span::between(x[place as usize], x[(place as usize + 1).min(x.len() - 1)]).at(place.fract())
            };
            x = memory::collect((0..self.rows()).map(quantile), Purpose::Simulation);
        }
        if self.doublings[2] != 0 {
            let middle = Span::of(&x).middle();
            x.iter_mut().for_each(|x| *x = middle + libm::scalbn(*x - middle, self.doublings[2]));
        }
        let sigma = libm::scalbn(sigma, self.doublings[1]);
        Experiment::new(Truth { line, sigma, x, errors: self.errors, level: self.level, seed: self.seed }).ok()
    }
}

pub struct Lab {
    pub settings: Settings,
    pub experiment: Option<Shared<Experiment>>,
    pub outcome: Tallies,
    /// How many samples have been asked for.
    pub target: u64,
    /// The latest samples, and a picture of the very last.
    pub draws: Vec<Draw>,
    pub scatter: Option<Figure>,
    /// Where the plots do not all fit, the second three are up.
    pub second_page: bool,
}

impl Lab {
    /// So many samples are drawn at once, with no meter and nothing to stop.
    pub const AT_ONCE: u64 = 1000;

    pub fn is_drawing(&self) -> bool {
        self.target > self.outcome.samples + Self::AT_ONCE
    }

    pub fn new(settings: Settings, target: u64) -> Self {
        Self {
            settings,
            experiment: None,
            outcome: Tallies::default(),
            target,
            draws: Vec::new(),
            scatter: None,
            second_page: false,
        }
    }
}

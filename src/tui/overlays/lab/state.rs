//! The lab's knobs and keys, and the samples that it has drawn.

use strum::VariantArray;

use crate::analysis::Analysis;
use crate::plot::Figure;
use crate::stats::simulation::{Draw, Errors, Experiment, Tallies};
use crate::tui::jobs::{Design, Doublings, Shared};
use crate::tui::keys::Way::{self, Backward, Forward};
use crate::tui::keys::{KeyGroup, key};

const MOST_ROWS: usize = 20_000_000;
const MOST_DOUBLINGS: i32 = 20;
/// After a knob is turned, as many samples are drawn again, up to this many, so that its effect is seen at once.
const MOST_REDRAWN: u64 = 10_000;
/// So many samples are drawn with no meter and nothing to stop.
const AT_ONCE: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Knob {
    Errors,
    Rows(Way),
    Sigma(Way),
    Spread(Way),
    Source,
    Seed,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Draw(u64),
    Turn(Knob),
    OtherPlots,
}

#[rustfmt::skip]
pub const KEYS: KeyGroup<Key> = KeyGroup { heading: "In the sampling lab", bindings: &[
    key("Space", Key::Draw(1), "draw 1", "Draw one sample"),
    key("Enter", Key::Draw(1000), "1,000", "Draw a thousand"),
    key("M", Key::Draw(1_000_000), "a million", "Draw a million; Esc stops"),
    key("e", Key::Turn(Knob::Errors), "errors", "Errors: normal, skewed, heavy, fan, serial"),
    key("n", Key::Turn(Knob::Rows(Forward)), "rows", "Twice the rows"),
    key("N", Key::Turn(Knob::Rows(Backward)), "", "Half the rows"),
    key("s", Key::Turn(Knob::Sigma(Forward)), "σ", "Twice σ"),
    key("S", Key::Turn(Knob::Sigma(Backward)), "", "Half σ"),
    key("x", Key::Turn(Knob::Spread(Forward)), "spread", "Twice the spread of x"),
    key("X", Key::Turn(Knob::Spread(Backward)), "", "Half the spread of x"),
    key("f", Key::Turn(Knob::Source), "your fit as the truth, or not", "Take your fit as the truth, or the example"),
    key("r", Key::Turn(Knob::Seed), "restart", "Start again with other samples"),
    key("Tab", Key::OtherPlots, "more plots", "The other plots, where all do not fit"),
] };

/// What has come of one design.
#[derive(Default)]
pub struct Samples {
    pub experiment: Option<Shared<Experiment>>,
    pub tallies: Tallies,
    pub latest: Vec<Draw>,
    /// Of the very last sample.
    pub scatter: Option<Figure>,
}

pub struct Lab {
    pub(super) design: Design,
    pub(super) samples: Samples,
    /// How many samples have been asked for.
    pub(super) wanted: u64,
    /// Where the plots do not all fit, the second three are up.
    pub(super) is_on_second_page: bool,
}

fn double(doublings: &mut i32, way: Way) {
    *doublings = (*doublings + way.sign() as i32).clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS);
}

fn can_be_the_truth(fit: &Analysis) -> bool {
    fit.spec.model.is_plain_line() && fit.spec.model.is_simple_least_squares() && !fit.model.is_perfect()
}

impl Lab {
    pub fn new(level: f64) -> Self {
        Self { design: Design::new(level), samples: Samples::default(), wanted: 1, is_on_second_page: false }
    }

    pub(super) fn drawn(&self) -> u64 {
        self.samples.tallies.samples
    }

    pub(super) fn is_drawing(&self) -> bool {
        self.wanted > self.drawn() + AT_ONCE
    }

    /// Up to the next round number of them.
    pub(super) fn ask_for(&mut self, samples: u64) {
        self.wanted = (self.wanted.min(self.drawn() + AT_ONCE) / samples + 1) * samples;
    }

    pub(super) fn turn(&mut self, knob: Knob, fit: Option<&Shared<Analysis>>) -> Result<(), &'static str> {
        let design = &mut self.design;
        match knob {
            Knob::Errors => {
                design.errors = Errors::VARIANTS[Forward.around(design.errors as usize, Errors::VARIANTS.len())]
            }
            Knob::Rows(Backward) if design.rows() == Design::FEWEST_ROWS => return Err("n goes no further."),
            Knob::Rows(Forward) if design.rows() > MOST_ROWS / 2 => return Err("n goes no further."),
            Knob::Rows(way) => double(&mut design.doublings.rows, way),
            Knob::Sigma(way) => double(&mut design.doublings.sigma, way),
            Knob::Spread(way) => double(&mut design.doublings.spread, way),
            Knob::Seed => {
                design.seed += 1;
                self.wanted = 1;
            }
            Knob::Source => {
                if design.source.take().is_none() {
                    let usable = fit.filter(|fit| can_be_the_truth(fit));
                    let usable = usable.ok_or("The lab needs an unweighted straight line with some scatter.")?;
                    design.source = Some(usable.clone());
                }
                design.doublings = Doublings::default();
            }
        }
        self.samples = Samples::default();
        self.wanted = self.wanted.min(MOST_REDRAWN);
        Ok(())
    }
}

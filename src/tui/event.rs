//! What goes into an update, and what comes out of it.

use std::io;

use crossterm::event::{KeyEvent, MouseEvent};

use super::graphics::{Abilities, Parcel};
use super::jobs::{Jobs, Outcome};
use crate::present::Rgb;

pub enum Event {
    Key(KeyEvent),
    Mouse(MouseEvent),
    Paste(String),
    Resize {
        width: u16,
        height: u16,
    },
    /// The terminal has said what it is like.
    Terminal {
        background: Option<Rgb>,
        shows_pictures: bool,
    },
    /// From a job, which may have more to say.
    Outcome(Box<Outcome>),
}

/// What the loop is to do after an update.
#[derive(Default)]
pub struct Effects {
    /// Those that should be running. Any other is cancelled.
    pub jobs: Jobs,
    pub copy: Option<String>,
    pub suspend: bool,
    pub quit: bool,
}

/// Everything that can wake the loop.
pub enum Message {
    Input(Event),
    /// The terminal has answered all that it will.
    Answered(Abilities),
    /// For a frame that has gone out.
    Pictures(Vec<Parcel>),
    News {
        ticket: u64,
        outcome: Box<Outcome>,
    },
    Finished {
        ticket: u64,
    },
    /// A signal asks the process to stop for now.
    #[cfg(unix)]
    Stop,
    /// The process runs again after it was stopped.
    #[cfg(unix)]
    Resumed,
    /// No more keys will come.
    Closed(io::Error),
}

//! The explorer: a loop that blocks on one channel, a pure update, and views that only borrow.

mod hangul;
mod jobs;
mod keys;
mod lab;
mod layout;
mod menu;
mod plan;
mod session;
mod state;
mod terminal;
mod update;
mod view;
mod worker;

#[cfg(test)]
mod tests;

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::event::{KeyEvent, MouseEvent};

use crate::data::{Origin, ReadOptions};
use crate::plot::ViewOptions;
use crate::present::Style;
use crate::request::Request;
use jobs::{Job, LANES, Outcome};
use state::State;
pub use terminal::has_keyboard;
use worker::Workers;

pub struct Launch {
    /// Without one, the start screen.
    pub origin: Option<Origin>,
    pub options: ReadOptions,
    pub request: Request,
    pub view: ViewOptions,
    pub style: Style,
}

/// What to print once the screen is gone.
#[derive(Debug, PartialEq)]
pub enum Farewell {
    Nothing,
    Failed(String),
    /// The fit in a line, and the command that opens it again.
    Changed(String),
}

enum Event {
    Key(KeyEvent),
    Mouse(MouseEvent),
    Paste(String),
    Resize(u16, u16),
    /// From a job, which may have more to say.
    Outcome(Box<Outcome>),
}

/// What the loop is to do after an update.
#[derive(Default)]
struct Effects {
    /// The job that should be running in each lane. Any other is cancelled.
    jobs: [Option<Job>; LANES],
    copy: Option<String>,
    suspend: bool,
    quit: bool,
}

/// Everything that can wake the loop.
enum Message {
    Input(Event),
    /// From the job with this ticket.
    News(u64, Box<Outcome>),
    Finished(u64),
    /// A signal asks the process to stop for now.
    #[cfg(unix)]
    Stop,
    /// The process runs again after it was stopped.
    #[cfg(unix)]
    Resumed,
    /// No more keys will come.
    Closed(io::Error),
}

/// How long a frame may be put off: to take in a burst of events, or so that a small file's results appear at once.
const GATHER: Duration = Duration::from_millis(8);

fn next_message(messages: &Receiver<Message>, deadline: Instant, patient: bool) -> Option<Message> {
    let left = deadline.checked_duration_since(Instant::now())?;
    messages.recv_timeout(if patient { left } else { Duration::ZERO }).ok()
}

pub fn run(launch: Launch) -> io::Result<Farewell> {
    let (sender, messages) = mpsc::channel();
    let mut screen = terminal::Screen::open(&sender)?;
    let (mut state, mut workers) = (State::new(launch), Workers::new(sender));
    let (width, height) = crossterm::terminal::size()?;
    let mut first = Some(Message::Input(Event::Resize(width, height)));
    while let Some(waking) = first.take().or_else(|| messages.recv().ok()) {
        let (mut next, deadline) = (Some(waking), Instant::now() + GATHER);
        while let Some(message) = next {
            let event = match message {
                Message::Input(event) => Some(event),
                Message::News(ticket, outcome) => workers.is_current(ticket).then_some(Event::Outcome(outcome)),
                Message::Finished(ticket) => workers.finish(ticket).then(|| Event::Outcome(Box::new(Outcome::Nothing))),
                #[cfg(unix)]
                Message::Stop => Some(screen.stop()?),
                #[cfg(unix)]
                Message::Resumed => Some(screen.resume()?),
                Message::Closed(error) => return Err(error),
            };
            if let Some(effects) = event.map(|event| update::update(&mut state, event)) {
                effects.copy.map_or(Ok(()), |text| screen.copy(&text))?;
                if effects.quit {
                    return Ok(state.farewell());
                } else if effects.suspend {
                    screen.suspend()?;
                }
                workers.assign(effects.jobs);
            }
            next = next_message(&messages, deadline, workers.is_busy() && state.is_small());
        }
        screen.draw(|buffer| view::draw(&state, buffer))?;
    }
    Ok(Farewell::Nothing)
}

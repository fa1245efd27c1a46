//! The explorer: a loop that blocks on one channel, a pure update, and views that only borrow.

mod editing;
mod event;
mod graphics;
#[cfg(unix)]
pub mod input;
mod jobs;
mod keys;
mod launch;
mod layout;
mod overlays;
mod pane;
mod panes;
mod plan;
mod redrafting;
mod rescue;
mod session;
mod state;
mod surface;
mod terminal;
mod update;
mod view;
mod worker;
mod workspace;

#[cfg(test)]
mod tests;

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use event::{Event, Message};
pub use graphics::Graphics;
use jobs::Outcome;
pub use launch::{Farewell, Launch};
pub use rescue::kept;
use state::State;
use terminal::Screen;
pub use terminal::has_keyboard;
use worker::Workers;

/// How long a frame may be put off: to take in a burst of events, or so that a small file's results appear at once.
const GATHER: Duration = Duration::from_millis(8);

struct Explorer {
    screen: Screen,
    state: State,
    workers: Workers,
    messages: Receiver<Message>,
    /// The state has changed since the last frame.
    needs_frame: bool,
}

impl Explorer {
    fn event_of(&mut self, message: Message) -> io::Result<Option<Event>> {
        Ok(match message {
            Message::Input(event) => Some(event),
            Message::Answered(abilities) => Some(self.screen.learn(abilities)),
            Message::Pictures(parcels) => {
                self.screen.hang(parcels)?;
                None
            }
            Message::News { ticket, outcome } => self.workers.is_current(ticket).then_some(Event::Outcome(outcome)),
            Message::Finished { ticket } => {
                self.workers.finish(ticket).then(|| Event::Outcome(Box::new(Outcome::Nothing)))
            }
            #[cfg(unix)]
            Message::Stop => Some(self.screen.stop()?),
            #[cfg(unix)]
            Message::Resumed => Some(self.screen.resume()?),
            Message::Closed(error) => return Err(error),
        })
    }

    /// Gives the farewell once the user has quit.
    fn handle(&mut self, message: Message) -> io::Result<Option<Farewell>> {
        let Some(event) = self.event_of(message)? else { return Ok(None) };
        self.needs_frame = true;
        let effects = update::update(&mut self.state, event);
        let workspace = &self.state.workspace;
        rescue::prepare(rescue::Will { unsaved: workspace.unsaved().cloned(), taken_up: workspace.taken_up.clone() });
        if let Some(text) = effects.copy {
            self.screen.copy(&text)?;
        }
        if effects.quit {
            return Ok(Some(self.state.workspace.farewell()));
        }
        if effects.suspend {
            self.screen.suspend()?;
        }
        self.workers.assign(effects.jobs);
        Ok(None)
    }

    /// Another message to take in before the next frame, which is due at the deadline.
    fn message_before(&self, deadline: Instant) -> Option<Message> {
        let time_left = deadline.checked_duration_since(Instant::now())?;
        let results_are_near = self.workers.is_busy() && self.state.is_quick();
        self.messages.recv_timeout(if results_are_near { time_left } else { Duration::ZERO }).ok()
    }
}

pub fn run(launch: Launch) -> io::Result<Farewell> {
    let (sender, messages) = mpsc::channel();
    let screen = Screen::open(&sender, launch.graphics)?;
    let mut explorer =
        Explorer { screen, state: State::new(launch), workers: Workers::new(sender), messages, needs_frame: false };
    let mut next = Some(Message::Input(terminal::size()?));
    while next.is_some() {
        let deadline = Instant::now() + GATHER;
        while let Some(message) = next {
            if let Some(farewell) = explorer.handle(message)? {
                return Ok(farewell);
            }
            next = explorer.message_before(deadline);
        }
        if std::mem::take(&mut explorer.needs_frame) {
            explorer.screen.draw(|buffer| view::draw(&explorer.state, buffer))?;
        }
        next = explorer.messages.recv().ok();
    }
    Ok(Farewell::Nothing)
}

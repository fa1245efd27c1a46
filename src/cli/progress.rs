//! A line on standard error that says what long work is doing. Short work, and any that is not watched, shows nothing.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const QUIET_FOR: Duration = Duration::from_millis(400);
const EVERY: Duration = Duration::from_millis(100);

/// The line is wiped when this is dropped.
pub struct Ticker(Option<(Sender<String>, JoinHandle<()>)>);

impl Ticker {
    pub fn start() -> Self {
        Self(io::stderr().is_terminal().then(|| {
            let (sender, news) = mpsc::channel();
            let tick = move || {
                let (mut due, mut text, mut longest) = (Instant::now() + QUIET_FOR, String::new(), 0);
                loop {
                    match news.recv_timeout(due.saturating_duration_since(Instant::now())) {
                        Ok(newer) => text = newer,
                        Err(RecvTimeoutError::Timeout) => {}
                        Err(RecvTimeoutError::Disconnected) => break,
                    }
                    if Instant::now() >= due {
                        (due, longest) = (Instant::now() + EVERY, text.len().max(longest));
                        let _ = write!(io::stderr(), "\r{text:longest$}");
                    }
                }
                if longest > 0 {
                    let _ = write!(io::stderr(), "\r{:longest$}\r", "");
                }
            };
            (sender, thread::spawn(tick))
        }))
    }

    pub fn silent() -> Self {
        Self(None)
    }

    pub fn say(&self, text: impl FnOnce() -> String) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send(text());
        }
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

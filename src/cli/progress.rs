//! A line on standard error that says what long work is doing. Short work, and any that is not watched, shows nothing.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const QUIET_FOR: Duration = Duration::from_millis(400);

/// The line is wiped when this is dropped.
pub struct Ticker {
    line: ProgressBar,
    started: Instant,
}

impl Ticker {
    pub fn start() -> Self {
        let style = ProgressStyle::with_template("{msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
        Self {
            line: ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear),
            started: Instant::now(),
        }
    }

    pub fn silent() -> Self {
        Self { line: ProgressBar::hidden(), started: Instant::now() }
    }

    pub fn say(&self, text: impl FnOnce() -> String) {
        if self.started.elapsed() >= QUIET_FOR && !self.line.is_hidden() {
            self.line.set_message(text());
        }
    }
}

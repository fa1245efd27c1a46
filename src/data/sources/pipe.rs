//! A pipe, which is copied on a thread of its own, and need not have ended to be read.

use std::io::Read;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::base::Cancel;
use crate::data::error::ReadError;
use crate::data::limits::MAX_FOLLOWED_ROWS;
use crate::data::options::ReadOptions;
use crate::data::pipeline::lock;
use crate::data::sources::format;
use crate::data::sources::json::sniff::{self, SNIFF_BYTES, Shape};
use crate::data::sources::store::{Spool, Store, Watcher};

const LOOK_EVERY: Duration = Duration::from_millis(5);
/// A pipe that gives less than this in so long is a log: a file that is being unpacked or fetched comes faster.
const TRICKLE_BYTES: u64 = 256 << 10;
const TRICKLE_TIME: Duration = Duration::from_millis(100);
/// Even a fast one is shown after this long.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// What to do with a pipe that stays open.
#[derive(Clone, Copy, PartialEq)]
pub enum OpenPipe {
    WaitForItsEnd,
    ReadSoFar,
}

pub struct Pipe {
    pub spool: Arc<Spool>,
    first_lines: Mutex<Receiver<Vec<u8>>>,
}

impl Pipe {
    pub fn copy(stream: Box<dyn Read + Send>, options: ReadOptions) -> Result<Self, ReadError> {
        let spool = Arc::new(Spool::default());
        let (sender, first_lines) = mpsc::channel();
        let filled = spool.clone();
        let copy = move || {
            let watch: &mut Watcher = &mut |_, first_lines| {
                if let Some(lines) = first_lines {
                    // It fails only if the pipe has been dropped.
                    let _ = sender.send(lines.to_vec());
                }
            };
            // The spool keeps the outcome.
            let _ = filled.fill(stream, |start| format::is_ready_text(start, &options), watch);
        };
        std::thread::Builder::new().spawn(copy)?;
        Ok(Self { spool, first_lines: Mutex::new(first_lines) })
    }

    /// Whether what has come so far is lines of text, or may yet be, and no part of a whole such as an archive.
    fn has_lines(&self, options: &ReadOptions) -> Result<bool, ReadError> {
        let mut start = Vec::new();
        Store::Open(self.spool.clone()).stream_from(0).take(SNIFF_BYTES as u64).read_to_end(&mut start)?;
        Ok(format::is_ready_text(&start, options) && sniff::shape_of(&start) != Some(Shape::Document))
    }

    pub fn store(&self, if_open: OpenPipe, options: &ReadOptions, watch: &mut Watcher) -> Result<Store, ReadError> {
        if if_open == OpenPipe::ReadSoFar {
            self.spool.limit_lines(MAX_FOLLOWED_ROWS);
        }
        let cancel = Cancel::current();
        let started = Instant::now();
        let mut next_judgement = started + TRICKLE_TIME;
        let mut judged_length = self.spool.len();
        loop {
            match self.spool.outcome_within(LOOK_EVERY) {
                // The rows that came are still shown, and then the reason why there are no more.
                Some(Err(ReadError::EndlessPipe)) => return Ok(Store::Open(self.spool.clone())),
                Some(outcome) => return outcome,
                None => {}
            }
            cancel.check();
            let length = self.spool.len();
            watch(length, lock(&self.first_lines).try_recv().ok().as_deref());
            if if_open == OpenPipe::ReadSoFar && Instant::now() >= next_judgement {
                let is_worth_showing = length - judged_length < TRICKLE_BYTES || started.elapsed() > LONGEST_WAIT;
                if length == 0 {
                    return Err(ReadError::Empty);
                } else if is_worth_showing && self.has_lines(options)? {
                    return Ok(Store::Open(self.spool.clone()));
                }
                next_judgement = Instant::now() + TRICKLE_TIME;
                judged_length = length;
            }
        }
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        self.spool.give_up();
    }
}

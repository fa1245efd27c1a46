//! Keeps one job running in each lane. A newer job cancels the older, whose late results are dropped.

use std::sync::mpsc::Sender;
use std::thread;

use super::event::Message;
use super::jobs::{Job, Jobs, Outcome};
use crate::base::Cancel;

struct Running {
    job: Job,
    ticket: u64,
    cancel: Cancel,
}

impl Running {
    fn start(job: Job, ticket: u64, sender: Sender<Message>) -> Self {
        let cancel = Cancel::default();
        let running = Self { job: job.clone(), ticket, cancel: cancel.clone() };
        thread::spawn(move || {
            // Sending fails only once the explorer has closed.
            let tell = |outcome: Outcome| drop(sender.send(Message::News { ticket, outcome: Box::new(outcome) }));
            cancel.run(|| job.run(&tell));
            drop(sender.send(Message::Finished { ticket }));
        });
        running
    }
}

pub struct Workers {
    lanes: [Option<Running>; Jobs::LANES],
    tickets: u64,
    sender: Sender<Message>,
}

impl Workers {
    pub fn new(sender: Sender<Message>) -> Self {
        Self { lanes: Default::default(), tickets: 0, sender }
    }

    pub fn assign(&mut self, wanted: Jobs) {
        for (lane, job) in self.lanes.iter_mut().zip(wanted.by_lane()) {
            if lane.as_ref().map(|running| &running.job) == job.as_ref() {
                continue;
            }
            if let Some(unwanted) = lane.take() {
                unwanted.cancel.cancel();
            }
            self.tickets += 1;
            *lane = job.map(|job| Running::start(job, self.tickets, self.sender.clone()));
        }
    }

    pub fn is_current(&self, ticket: u64) -> bool {
        self.lanes.iter().flatten().any(|running| running.ticket == ticket)
    }

    /// Frees the lane of a job that has ended, and tells whether it still had one.
    pub fn finish(&mut self, ticket: u64) -> bool {
        self.lanes.iter_mut().any(|lane| lane.take_if(|running| running.ticket == ticket).is_some())
    }

    /// With work that the screen waits for.
    pub fn is_busy(&self) -> bool {
        self.lanes.iter().flatten().any(|running| !matches!(running.job, Job::Watch(_) | Job::Refit(_)))
    }
}

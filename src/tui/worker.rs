//! Keeps one job running in each lane. A newer job cancels the older, whose late results are dropped.

use std::sync::mpsc::Sender;
use std::thread;

use super::Message;
use super::jobs::{Job, LANES};
use crate::base::Cancel;

struct Running {
    job: Job,
    ticket: u64,
    cancel: Cancel,
}

pub struct Workers {
    lanes: [Option<Running>; LANES],
    tickets: u64,
    sender: Sender<Message>,
}

impl Workers {
    pub fn new(sender: Sender<Message>) -> Self {
        Self { lanes: Default::default(), tickets: 0, sender }
    }

    pub fn assign(&mut self, wanted: [Option<Job>; LANES]) {
        for (lane, job) in self.lanes.iter_mut().zip(wanted) {
            if lane.as_ref().map(|running| &running.job) == job.as_ref() {
                continue;
            }
            lane.take().inspect(|old| old.cancel.cancel());
            let Some(job) = job else { continue };
            self.tickets += 1;
            let (ticket, cancel, sender) = (self.tickets, Cancel::default(), self.sender.clone());
            *lane = Some(Running { job: job.clone(), ticket, cancel: cancel.clone() });
            thread::spawn(move || {
                // Sending fails only once the explorer has closed.
                cancel.run(|| job.run(&|outcome| drop(sender.send(Message::News(ticket, Box::new(outcome))))));
                drop(sender.send(Message::Finished(ticket)));
            });
        }
    }

    pub fn is_current(&self, ticket: u64) -> bool {
        self.lanes.iter().flatten().any(|running| running.ticket == ticket)
    }

    /// Frees the lane of a job that has ended, and tells whether it still had one.
    pub fn finish(&mut self, ticket: u64) -> bool {
        self.lanes.iter_mut().any(|lane| lane.take_if(|running| running.ticket == ticket).is_some())
    }

    pub fn is_busy(&self) -> bool {
        self.lanes.iter().any(Option::is_some)
    }
}

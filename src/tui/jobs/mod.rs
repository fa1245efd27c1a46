//! Work for the background. A job is plain data, so the loop can tell whether the one that runs is still the one wanted.

mod export;
mod open;
mod records;

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

pub use export::{Export, Exported, Product};
pub use open::{Carried, Complaint, Opened, Opening};
pub use records::{Records, Room};

use super::lab::Settings;
use crate::analysis::order::{Order, Sorting};
use crate::analysis::ranking::Ranking;
use crate::analysis::transform_ranking::{self, Candidate};
use crate::analysis::{Analysis, Part, Refusal, Region, RowSet, Spec};
use crate::base::Mask;
use crate::base::memory::{self, OutOfMemory};
use crate::data::{Input, Progress, ReadError, ReadOptions, Table};
use crate::draw::cells;
use crate::plot::{self, Figure, Plot, Size, ViewOptions};
use crate::present::Charset;
use crate::stats::simulation::{self, Draw, Experiment};

/// Something large and unchanging, equal only to itself.
pub struct Shared<T>(pub Arc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

/// Jobs in different lanes run side by side, so that the table's text never waits for a fit, nor a fit for an export.
pub const LANES: usize = 4;

#[derive(Clone, PartialEq)]
pub struct Drawing {
    pub slot: usize,
    pub analysis: Shared<Analysis>,
    pub request: ViewOptions,
    pub size: Size,
    pub charset: Charset,
}

pub struct Drawn {
    pub drawing: Drawing,
    pub plot: Shared<Plot>,
}

#[derive(Clone, PartialEq)]
pub struct SortTask {
    pub table: Shared<Table>,
    /// For a sort by a diagnostic.
    pub analysis: Option<Shared<Analysis>>,
    pub sorting: Sorting,
}

pub struct Sorted {
    pub task: SortTask,
    pub order: Shared<Order>,
}

#[derive(Clone, PartialEq)]
pub struct SearchTask {
    pub table: Shared<Table>,
    pub order: Option<Shared<Order>>,
    pub text: String,
}

pub struct Searched {
    pub task: SearchTask,
    /// Of the matches, as the table is sorted.
    pub places: Mask,
    pub count: usize,
}

#[derive(Clone, PartialEq)]
pub struct Boxed {
    pub plot: Shared<Plot>,
    pub region: Region,
    /// Keep only its rows, and not all the others.
    pub keep: bool,
}

#[derive(Clone, PartialEq)]
pub enum Job {
    ListFolder,
    Open(Box<Opening>),
    Preview(Input, ReadOptions),
    Records(Shared<Table>, Vec<usize>),
    /// With the analysis that it replaces.
    Analyse(Shared<Table>, Spec, Option<Shared<Analysis>>),
    Prepare(Shared<Analysis>, Part),
    Draw(Drawing),
    Rank(Shared<Table>, Spec),
    Suggest(Shared<Table>, Spec),
    Sort(SortTask),
    Search(SearchTask),
    FindBoxed(Boxed),
    Design(Settings),
    /// One batch of samples, from the first count towards the second.
    Sample(Shared<Experiment>, u64, u64),
    Export(Export),
}

pub enum Outcome {
    /// A job has ended, and anything that it made is where it belongs.
    Nothing,
    Folder(Vec<PathBuf>),
    Progress(Progress),
    Opened(Box<Opened>),
    NotOpened(Refusal),
    Preview(ReadOptions, Result<Vec<Vec<String>>, ReadError>),
    Records(Records),
    /// The file can no longer be read.
    Lost(ReadError),
    Analysed(Shared<Table>, Spec, Result<Shared<Analysis>, Refusal>),
    Drawn(Drawn),
    Ranked(Spec, Result<Ranking, Refusal>),
    Suggested(Spec, Result<Vec<Candidate>, Refusal>),
    Sorted(Sorted),
    Searched(Searched),
    Boxed(Boxed, RowSet),
    Designed(Option<Shared<Experiment>>),
    Sampled(Box<simulation::Tallies>, Vec<Draw>, Box<Figure>),
    Exported(Exported),
    /// The job did not fit in memory.
    Starved(Job, OutOfMemory),
}

impl Job {
    /// Does the work, and tells what comes of it: once, or as it goes.
    pub fn run(self, tell: &(dyn Fn(Outcome) + Sync)) {
        if let Err(error) = memory::catching(|| self.clone().work(tell)) {
            tell(Outcome::Starved(self, error));
        }
    }

    fn work(self, tell: &(dyn Fn(Outcome) + Sync)) {
        tell(match self {
            Self::ListFolder => Outcome::Folder(open::data_files()),
            Self::Open(opening) => {
                opening.run(tell).map_or_else(Outcome::NotOpened, |opened| Outcome::Opened(Box::new(opened)))
            }
            Self::Preview(input, options) => Outcome::Preview(options.clone(), open::preview(&input, &options)),
            Self::Records(table, rows) => Records::read(&table, &rows).map_or_else(Outcome::Lost, Outcome::Records),
            Self::Analyse(table, spec, earlier) => {
                let analysis = Analysis::new(table.0.clone(), spec.clone()).map(|mut analysis| {
                    earlier.into_iter().for_each(|earlier| analysis.inherit(&earlier));
                    analysis.prepare(Part::Tables);
                    Shared::new(analysis)
                });
                Outcome::Analysed(table, spec, analysis)
            }
            Self::Prepare(analysis, part) => return analysis.prepare(part),
            Self::Draw(drawing) => {
                let plot = Shared::new(cells::plot(
                    drawing.analysis.0.clone(),
                    drawing.request,
                    drawing.size,
                    drawing.charset,
                ));
                Outcome::Drawn(Drawn { drawing, plot })
            }
            Self::Rank(table, spec) => Outcome::Ranked(spec.clone(), Ranking::new(&table, &spec)),
            Self::Suggest(table, spec) => Outcome::Suggested(spec.clone(), transform_ranking::rank(&table, &spec)),
            Self::Sort(task) => match Order::new(&task.table, task.analysis.as_deref(), task.sorting) {
                Ok(order) => Outcome::Sorted(Sorted { task, order: Shared::new(order) }),
                Err(error) => Outcome::Lost(error),
            },
            Self::Search(task) => task.run().map_or_else(Outcome::Lost, Outcome::Searched),
            Self::FindBoxed(boxed) => Outcome::Boxed(boxed.clone(), boxed.plot.rows_in(boxed.region)),
            Self::Design(settings) => Outcome::Designed(settings.experiment().map(Shared::new)),
            Self::Sample(experiment, from, target) => sample(&experiment, from, target),
            Self::Export(export) => Outcome::Exported(export.run()),
        });
    }
}

impl SearchTask {
    fn run(self) -> Result<Searched, ReadError> {
        let mut places = self.table.search(&self.text)?;
        if let Some(order) = &self.order {
            let rows = std::mem::replace(&mut places, Mask::none(self.table.rows()));
            rows.iter().for_each(|row| places.set(order.place_of(row), true));
        }
        Ok(Searched { task: self, count: places.count(), places })
    }
}

fn sample(experiment: &Experiment, from: u64, target: u64) -> Outcome {
    let batch = experiment.next_batch(from, target);
    let (end, mut y) = (from + batch.samples, Vec::new());
    // A sample follows from its number, so the latest are simply drawn again, as many as is cheap.
    let recent = (2_000_000 / experiment.truth.x.len() as u64).clamp(1, 64);
    let draws: Vec<Draw> = (end.saturating_sub(recent)..end).map(|number| experiment.draw(number, &mut y)).collect();
    let scatter = plot::lab::scatter(experiment, &draws, &y);
    Outcome::Sampled(Box::new(batch), draws, Box::new(scatter))
}

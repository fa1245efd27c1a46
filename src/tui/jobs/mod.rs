//! Work for the background. A job is plain data, so the loop can tell whether the one that runs is still the one wanted.

mod export;
mod open;
mod pairs;
mod records;
mod results;
mod sampling;
mod shared;
mod watch;

use std::path::PathBuf;

pub use export::{Export, Exported, Product, Subject, with_home};
pub use open::{Carried, Complaint, Opened, Opening, OpeningNews, Preview, Reason, RowCheck};
pub use records::{Records, Room};
pub use results::{
    Boxed, Drawing, Drawn, Fate, GroupOrder, GroupsOrdered, Query, SearchTask, Searched, SortTask, Sorted,
};
pub use sampling::{Batch, Design, Doublings, Sampled};
pub use shared::Shared;
pub use watch::{Refitted, Sighting, Watch, Watched};

use crate::analysis::pairs::Overview;
use crate::analysis::ranking::Ranking;
use crate::analysis::transform_ranking::{self, Candidate};
use crate::analysis::{Analysis, Part, Refusal, RowSet};
use crate::base::memory::{self, OutOfMemory};
use crate::data::{Draft, Input, ReadError, ReadOptions, Table};
use crate::stats::simulation::Experiment;

/// A job for each lane. They run side by side, so that the table's text never waits for a fit, nor a fit for an export.
#[derive(Clone, Default)]
pub struct Jobs {
    pub reading: Option<Job>,
    pub records: Option<Job>,
    pub analysis: Option<Job>,
    pub overlay: Option<Job>,
    pub export: Option<Job>,
    /// It waits, perhaps for ever, and so comes last.
    pub watch: Option<Job>,
}

impl Jobs {
    pub const LANES: usize = 6;

    pub fn by_lane(self) -> [Option<Job>; Self::LANES] {
        [self.reading, self.records, self.analysis, self.overlay, self.export, self.watch]
    }

    pub fn will_change_the_screen(self) -> bool {
        Self { export: None, watch: None, ..self }.by_lane().iter().flatten().any(|job| !matches!(job, Job::Refit(_)))
    }
}

#[derive(Clone, PartialEq)]
pub enum Job {
    Open(Box<Opening>),
    Records { table: Shared<Table>, rows: Vec<usize> },
    Analyse { query: Query, earlier: Option<Shared<Analysis>> },
    Watch(Watch),
    Refit(Query),
    Prepare(Shared<Analysis>, Part),
    Draw(Drawing),
    RankColumns(Query),
    Survey(Query),
    RankTransforms(Query),
    Sort(SortTask),
    Search(SearchTask),
    OrderGroups(GroupOrder),
    FindBoxed(Boxed),
    Export(Export),
    ListFolder,
    CopyTable(Query),
    Preview(Input, ReadOptions),
    Design(Design),
    Sample(Batch),
}

pub enum Outcome {
    /// A job has ended, and anything that it made is where it belongs.
    Nothing,
    Opening(OpeningNews),
    NotOpened(Refusal),
    Analysed(Query, Result<Shared<Analysis>, Refusal>),
    Watched(Watched),
    Refitted(Refitted),
    Exported(Exported),
    ForSession(SessionNews),
    ForOverlay(OverlayNews),
    /// The job did not fit in memory.
    Starved(Job, OutOfMemory),
}

pub enum SessionNews {
    Records(Records),
    /// The file can no longer be read.
    Lost(ReadError),
    Drawn(Drawn),
    /// Some of the pairs, or at last all of them.
    Surveyed(Query, Result<Overview, Refusal>),
    ColumnsRanked(Query, Result<Ranking, Refusal>),
    TransformsRanked(Query, Result<Vec<Candidate>, Refusal>),
    Sorted(Sorted),
    Searched(Searched),
    Boxed(Boxed, RowSet),
}

pub enum OverlayNews {
    /// The session has ranked its columns or its transforms.
    Ranked,
    GroupsOrdered(GroupsOrdered),
    Folder(Vec<PathBuf>),
    Copied(Result<Draft, ReadError>),
    Preview(Preview),
    Designed(Option<Shared<Experiment>>),
    Sampled(Box<Sampled>),
}

impl From<Result<SessionNews, ReadError>> for Outcome {
    fn from(news: Result<SessionNews, ReadError>) -> Self {
        Self::ForSession(news.unwrap_or_else(SessionNews::Lost))
    }
}

impl Job {
    /// Does the work, and tells what comes of it: once, or as it goes.
    pub fn run(self, tell: &(dyn Fn(Outcome) + Sync)) {
        match memory::catching(|| self.clone().work(tell)) {
            Ok(outcome) => tell(outcome),
            Err(error) => tell(Outcome::Starved(self, error)),
        }
    }

    fn work(self, tell: &(dyn Fn(Outcome) + Sync)) -> Outcome {
        match self {
            Self::Open(opening) => match opening.run(&|news| tell(Outcome::Opening(news))) {
                Ok(opened) => Outcome::Opening(OpeningNews::Opened(Box::new(opened))),
                Err(refusal) => Outcome::NotOpened(refusal),
            },
            Self::Records { table, rows } => Records::read(&table, &rows).map(SessionNews::Records).into(),
            Self::Analyse { query, earlier } => {
                let analysis = query.analyse(earlier.as_deref());
                Outcome::Analysed(query, analysis)
            }
            Self::Watch(watch) => Outcome::Watched(watch.run()),
            Self::Refit(query) => Outcome::Refitted(watch::refit(query)),
            Self::Prepare(analysis, part) => {
                analysis.prepare(part);
                Outcome::Nothing
            }
            Self::Draw(drawing) => Outcome::ForSession(SessionNews::Drawn(drawing.run())),
            Self::RankColumns(query) => {
                let ranking = Ranking::new(&query.table, &query.spec);
                Outcome::ForSession(SessionNews::ColumnsRanked(query, ranking))
            }
            Self::Survey(query) => {
                let news = |overview| Outcome::ForSession(SessionNews::Surveyed(query.clone(), overview));
                news(pairs::run(&query, |so_far| tell(news(Ok(so_far)))))
            }
            Self::RankTransforms(query) => {
                let ranking = transform_ranking::rank(&query.table, &query.spec);
                Outcome::ForSession(SessionNews::TransformsRanked(query, ranking))
            }
            Self::Sort(task) => task.run().map(SessionNews::Sorted).into(),
            Self::Search(task) => task.run().map(SessionNews::Searched).into(),
            Self::OrderGroups(task) => Outcome::ForOverlay(OverlayNews::GroupsOrdered(task.run())),
            Self::FindBoxed(boxed) => {
                let rows = boxed.plot.rows_in(boxed.region);
                Outcome::ForSession(SessionNews::Boxed(boxed, rows))
            }
            Self::Export(export) => Outcome::Exported(export.run()),
            Self::ListFolder => Outcome::ForOverlay(OverlayNews::Folder(open::data_files())),
            Self::CopyTable(Query { table, spec }) => {
                Outcome::ForOverlay(OverlayNews::Copied(table.to_draft(&spec.rows.missing)))
            }
            Self::Preview(input, options) => Outcome::ForOverlay(OverlayNews::Preview(Preview::read(&input, options))),
            Self::Design(design) => Outcome::ForOverlay(OverlayNews::Designed(design.experiment().map(Shared::new))),
            Self::Sample(batch) => Outcome::ForOverlay(OverlayNews::Sampled(Box::new(batch.run()))),
        }
    }
}

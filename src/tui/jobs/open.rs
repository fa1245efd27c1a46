//! Opens a file for the explorer, handing over its first rows at once and more as they come.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::shared::Shared;
use crate::analysis::choice::Chosen;
use crate::analysis::{Analysis, Refusal, Rejected, RowSet, Spec};
use crate::base::Cancel;
use crate::data::{
    Change, Column, Input, Loading, Origin, Progress, ReadError, ReadOptions, Source, Table, is_named_like_data,
};
use crate::request::{Request, Resolved};
use crate::tui::launch::Launch;

/// How to tell whether a row that the spec names is still the same row after the file is read again.
#[derive(Clone, PartialEq)]
pub enum RowCheck {
    /// Only the meaning of cells changes, so no row can have moved.
    Needless,
    /// It must still have the x and y that it has here.
    Against(Shared<Analysis>),
    /// There was no fit to hold the old values, so no row can be trusted.
    Impossible,
}

/// What is taken along when a file is read again.
#[derive(Clone, PartialEq)]
pub struct Carried {
    pub spec: Spec,
    pub table: Shared<Table>,
    pub row_check: RowCheck,
}

#[derive(Clone, PartialEq)]
pub struct Opening {
    pub input: Input,
    pub options: ReadOptions,
    request: Request,
    pub carried: Option<Carried>,
    pub reason: Reason,
}

/// Why an input is read.
#[derive(Clone, PartialEq)]
pub enum Reason {
    /// The user asked for it.
    Asked,
    /// It has the rows that are on screen, and perhaps more, so all else stays as it is.
    GoesOn,
    /// It was being followed, and its earlier rows are gone.
    Replaced(Change),
}

pub struct Opened {
    pub table: Shared<Table>,
    pub spec: Spec,
    pub chosen: Chosen,
    /// Flags that were left out.
    pub rejected: Vec<Rejected>,
    /// What else could not be done as it was asked.
    pub complaint: Option<Complaint>,
}

pub enum Complaint {
    Refused(Refusal),
    /// The file was read again and lacks a column of the old spec.
    OtherColumns,
    /// The file was read again, and these rows of the old spec no longer hold what they did.
    MovedRows(RowSet),
}

pub enum OpeningNews {
    Progress(Progress),
    /// Too little has been written so far.
    Waiting,
    /// Some of the rows, or at last all of them.
    Opened(Box<Opened>),
}

impl Opened {
    fn new(table: Table, Resolved { spec, chosen, rejected }: Resolved, complaint: Option<Complaint>) -> Self {
        Self { table: Shared::new(table), spec, chosen, rejected, complaint }
    }
}

const PROGRESS_EVERY: Duration = Duration::from_millis(50);
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// What is wrong with a live input that has fewer bytes than this may be only that it is not all there.
const YOUNG: u64 = 1 << 10;
const FIRST_REFILL: Duration = Duration::from_millis(250);

impl Opening {
    pub fn new(input: Input, launch: &Launch) -> Self {
        Self {
            input,
            options: launch.options.clone(),
            request: launch.request.clone(),
            carried: None,
            reason: Reason::Asked,
        }
    }

    /// The carried spec, if the file still has its columns.
    fn carried_spec(&self, source: &Source) -> Option<Spec> {
        let carried = self.carried.as_ref()?;
        let before = carried.table.schema();
        // In the sheet a column may be given another name, but never another place.
        let keeps_place = |column: usize| {
            matches!(source.origin(), Origin::Typed(_)) && column < before.width().min(source.schema().width())
        };
        carried
            .spec
            .moved(|column| if keeps_place(column) { Some(column) } else { source.schema().place_of(column, before) })
    }

    fn outline(&self, source: &Source) -> Result<Resolved, Refusal> {
        match self.carried_spec(source) {
            Some(spec) => Ok(Resolved::settled(spec)),
            None if self.carried.is_some() => Request::default().outline(source),
            None => self.request.outline(source),
        }
    }

    fn complete(&self, table: Table, outline: Resolved) -> Opened {
        match &self.carried {
            None => match self.request.complete(&table, outline.clone()) {
                Ok(resolved) => Opened::new(table, resolved, None),
                Err(refusal) => Opened::new(table, outline, Some(Complaint::Refused(refusal))),
            },
            Some(_) if self.carried_spec(table.source()).is_none() => {
                let resolved = Request::default().complete(&table, outline.clone()).unwrap_or(outline);
                Opened::new(table, resolved, Some(Complaint::OtherColumns))
            }
            Some(carried) => {
                let mut spec = outline.spec;
                let moved = carried.row_check.moved_rows(&table, &spec);
                spec.rows.exclude = spec.rows.exclude.minus(&moved);
                spec.rows.include = spec.rows.include.minus(&moved);
                let complaint = (!moved.is_empty()).then_some(Complaint::MovedRows(moved));
                Opened::new(table, Resolved::settled(spec), complaint)
            }
        }
    }

    /// An input that is still being written is tried again as it grows, until it has a table.
    pub(super) fn run(&self, tell: &(dyn Fn(OpeningNews) + Sync)) -> Result<Opened, Refusal> {
        loop {
            let before = self.input.arrived(&self.options);
            let read = self.read(tell);
            let Some(arrived) =
                self.input.arrived(&self.options).filter(|_| before.is_none_or(|before| !before.has_ended))
            else {
                return read;
            };
            let is_too_early = match &read {
                Ok(opened) => opened.table.source().is_live() && opened.table.rows() < 2,
                Err(Refusal::Read(ReadError::Empty | ReadError::NoRows | ReadError::StrayQuote(_))) => true,
                Err(Refusal::Read(error)) if error.setting().is_some() => false,
                Err(_) => arrived.bytes < YOUNG,
            };
            if !is_too_early {
                return read;
            }
            tell(OpeningNews::Waiting);
            while self.input.arrived(&self.options) == before {
                std::thread::sleep(LOOK_EVERY);
                Cancel::current().check();
            }
        }
    }

    fn read(&self, tell: &(dyn Fn(OpeningNews) + Sync)) -> Result<Opened, Refusal> {
        // When a file is read again, the old table stays up until the new one is whole.
        let show = |table: Table, outline: Resolved| {
            if self.carried.is_none() && self.reason == Reason::Asked {
                tell(OpeningNews::Opened(Box::new(Opened::new(table, outline, None))));
            }
        };
        let started = Instant::now();
        let mut last_told = started;
        let mut report = |progress: Progress| {
            if last_told.elapsed() > PROGRESS_EVERY {
                last_told = Instant::now();
                tell(OpeningNews::Progress(progress));
            }
        };
        let source = Source::open(&self.input, &self.options, |bytes, first_rows| {
            report(Progress { bytes, ..Progress::default() });
            if let Some(source) = first_rows
                && let Ok(outline) = self.outline(&source)
                && let Ok(table) = Table::first_rows(source)
            {
                show(table, outline);
            }
        })?;
        let mut source = self.request.widened(source)?;
        let mut next_refill = Duration::ZERO;
        loop {
            let outline = self.outline(&source)?;
            let wanted = outline.columns_to_parse(&source);
            let table = Table::load(source, &wanted, |loading: &Loading| {
                let Progress { bytes, total, rows } = loading.progress;
                report(loading.progress);
                // Ever more seldom, so that partial fits take only a small share of the time.
                if rows > 0 && Some(bytes) < total && started.elapsed() >= next_refill {
                    next_refill = started.elapsed().mul_f32(1.6) + FIRST_REFILL;
                    tell(OpeningNews::Progress(loading.progress));
                    show(loading.snapshot(), outline.clone());
                }
            })?;
            match table.source().with_late_columns()? {
                Some(wider) => source = wider,
                None => return Ok(self.complete(table, outline)),
            }
            // The rows on screen stay until the wider table is whole.
            next_refill = Duration::MAX;
        }
    }
}

impl RowCheck {
    /// Of the rows that a spec names, those that no longer hold the same x and y.
    fn moved_rows(&self, table: &Table, spec: &Spec) -> RowSet {
        let named = spec.rows.exclude.union(&spec.rows.include);
        let old = match self {
            Self::Needless => return RowSet::default(),
            Self::Impossible => return named,
            Self::Against(old) => old,
        };
        let read = |column: usize| table.column_without(column, &spec.rows.missing);
        let (Ok(x), Ok(y)) = (read(spec.model.x), read(spec.model.y)) else { return named };
        let rows_in_both = old.table.rows().min(table.rows());
        let same =
            |old: &Column, new: &Column, row: usize| old.values.get(row).to_bits() == new.values.get(row).to_bits();
        let stayed =
            |row: usize| row < rows_in_both && same(&old.selection.x, &x, row) && same(&old.selection.y, &y, row);
        RowSet::of(named.iter().filter(|&row| !stayed(row)))
    }
}

/// The first rows as some options would read them, with the names of the columns first.
pub struct Preview {
    pub options: ReadOptions,
    pub rows: Result<Vec<Vec<String>>, Refusal>,
}

impl Preview {
    /// It does not wait for a long file to be decoded.
    pub(super) fn read(input: &Input, options: ReadOptions) -> Self {
        let enough = Cancel::default();
        let outer = Cancel::current();
        let mut early = None;
        let whole = enough.run(|| {
            Source::open(input, &options, |_, first_rows| {
                early = early.take().or(first_rows);
                if early.is_some() || outer.is_cancelled() {
                    enough.cancel();
                }
            })
        });
        let source = early.map(Ok).or(whole).unwrap_or(Err(ReadError::Empty));
        Self { options, rows: source.and_then(|source| source.preview()).map_err(Refusal::Read) }
    }
}

/// The files of this folder that look like data.
pub fn data_files() -> Vec<PathBuf> {
    let is_data = |path: &PathBuf| is_named_like_data(path) && path.is_file();
    let entries = std::fs::read_dir(".").into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.file_name().into()).filter(is_data).collect();
    files.sort();
    files
}

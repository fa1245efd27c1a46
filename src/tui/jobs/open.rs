//! Opens a file for the explorer, handing over its first rows at once and more as they come.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::{Outcome, Shared};
use crate::analysis::choice::Chosen;
use crate::analysis::{Analysis, Refusal, Rejected, RowSet, Spec};
use crate::base::Cancel;
use crate::data::{Input, Loading, Progress, ReadError, ReadOptions, Source, Table};

use crate::request::Request;
use crate::request::Resolved;
use crate::tui::Launch;

/// What is taken along when a file is read again.
#[derive(Clone, PartialEq)]
pub struct Carried {
    pub spec: Spec,
    pub table: Shared<Table>,
    /// Holds the old values, by which a row that has moved is told. Without it no row can have moved.
    pub witness: Option<Option<Shared<Analysis>>>,
}

#[derive(Clone, PartialEq)]
pub struct Opening {
    pub input: Input,
    pub options: ReadOptions,
    request: Request,
    pub carried: Option<Carried>,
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

const PROGRESS_EVERY: Duration = Duration::from_millis(50);
const FIRST_REFILL: Duration = Duration::from_millis(250);

impl Opening {
    pub fn new(input: Input, launch: &Launch) -> Self {
        Self { input, options: launch.options.clone(), request: launch.request.clone(), carried: None }
    }

    /// The carried spec if the file still has its columns, or else the request.
    fn outline(&self, source: &Source) -> Result<(Resolved, Option<Complaint>), Refusal> {
        let Some(carried) = &self.carried else { return Ok((self.request.outline(source)?, None)) };
        match carried.spec.moved(|column| source.schema().position_of(carried.table.name(column))) {
            Some(spec) => Ok((Resolved::settled(spec), None)),
            None => Ok((Request::default().outline(source)?, Some(Complaint::OtherColumns))),
        }
    }

    pub(super) fn run(&self, tell: &(dyn Fn(Outcome) + Sync)) -> Result<Opened, Refusal> {
        // When a file is read again, the old table stays up until the new one is whole.
        let show = |table: Table, Resolved { spec, chosen, rejected }: Resolved| {
            if self.carried.is_none() {
                tell(Outcome::Opened(Box::new(Opened {
                    table: Shared::new(table),
                    spec,
                    chosen,
                    rejected,
                    complaint: None,
                })));
            }
        };
        let (started, mut told) = (Instant::now(), Instant::now());
        let mut report = |progress: Progress| {
            if told.elapsed() > PROGRESS_EVERY {
                told = Instant::now();
                tell(Outcome::Progress(progress));
            }
        };
        let source = Source::open(&self.input, &self.options, |bytes, first_rows| {
            report(Progress { bytes, ..Progress::default() });
            let outlined =
                first_rows.and_then(|source| Some((self.outline(&source).ok()?.0, Table::first_rows(source).ok()?)));
            outlined.into_iter().for_each(|(outline, table)| show(table, outline));
        })?;
        let (outline, complaint) = self.outline(&source)?;
        let wanted = outline.columns_to_parse(&source);
        let mut due = Duration::ZERO;
        let table = Table::load(source, &wanted, |loading: &Loading| {
            let Progress { bytes, total, rows } = loading.progress;
            report(loading.progress);
            // Ever more seldom, so that partial fits take only a small share of the time.
            if rows > 0 && Some(bytes) < total && started.elapsed() >= due {
                due = started.elapsed().mul_f32(1.6) + FIRST_REFILL;
                tell(Outcome::Progress(loading.progress));
                show(loading.snapshot(), outline.clone());
            }
        })?;
        let (Resolved { spec, chosen, rejected }, complaint) = match &self.carried {
            Some(carried) if complaint.is_none() => {
                let (spec, complaint) = carried.without_moved_rows(&table, outline.spec.clone());
                (Resolved { spec, ..outline }, complaint)
            }
            None if complaint.is_none() => self
                .request
                .complete(&table, outline.clone())
                .map_or_else(|refusal| (outline, Some(Complaint::Refused(refusal))), |done| (done, None)),
            _ => (Request::default().complete(&table, outline.clone()).unwrap_or(outline), complaint),
        };
        Ok(Opened { table: Shared::new(table), spec, chosen, rejected, complaint })
    }
}

impl Carried {
    /// Drops from the spec each named row that no longer holds the same x and y.
    fn without_moved_rows(&self, table: &Table, mut spec: Spec) -> (Spec, Option<Complaint>) {
        let Some(witness) = &self.witness else { return (spec, None) };
        let columns = witness.as_ref().zip(table.column(spec.model.x).ok().zip(table.column(spec.model.y).ok()));
        let stayed = |row: usize| {
            columns.as_ref().is_some_and(|(old, (x, y))| {
                let same = |old: &crate::data::Column, new: &crate::data::Column| {
                    old.values.get(row).to_bits() == new.values.get(row).to_bits()
                };
                row < old.table.rows().min(table.rows()) && same(&old.selection.x, x) && same(&old.selection.y, y)
            })
        };
        let moved = RowSet::of(spec.rows.exclude.union(&spec.rows.include).iter().filter(|&row| !stayed(row)));
        (spec.rows.exclude, spec.rows.include) = (spec.rows.exclude.minus(&moved), spec.rows.include.minus(&moved));
        (spec, (!moved.is_empty()).then_some(Complaint::MovedRows(moved)))
    }
}

/// The first rows as some options would read them, without waiting for a long file to be decoded.
pub fn preview(input: &Input, options: &ReadOptions) -> Result<Vec<Vec<String>>, ReadError> {
    let (enough, outer, mut early) = (Cancel::default(), Cancel::current(), None);
    let whole = enough.run(|| {
        Source::open(input, options, |_, first_rows| {
            early = early.take().or(first_rows);
            if early.is_some() || outer.is_cancelled() {
                enough.cancel();
            }
        })
    });
    early.map(Ok).or(whole).unwrap_or(Err(ReadError::Empty))?.preview()
}

/// The files of this folder that look like data.
pub fn data_files() -> Vec<PathBuf> {
    const ENDINGS: [&str; 11] = ["csv", "tsv", "tab", "txt", "dat", "data", "gz", "xlsx", "xlsm", "xls", "ods"];
    let is_data = |path: &PathBuf| {
        path.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
            && path.is_file()
    };
    let entries = std::fs::read_dir(".").into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.file_name().into()).filter(is_data).collect();
    files.sort();
    files
}

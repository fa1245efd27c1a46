//! Finds a table by its first run of like rows. Its header is then found by looking up from there.

use std::ops::Range;

use crate::data::cells::content::Content;
use crate::data::find::record::{Cell, Record};

const LEAST_ROWS: usize = 2;
/// Two settings can be alike by chance, as "Range,0,100" and "Gain,1,5" are.
const LEAST_LABELLED_ROWS: usize = 3;

/// The records without those above the first run, if there is one.
pub fn from_first_run(records: &[Record]) -> &[Record] {
    &records[runs(records).next().map_or(0, |run| run.start)..]
}

/// The stretches of records that have one length and hold the same kinds of thing, two of them figures.
pub fn runs(records: &[Record]) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(run_from(records, 0), |run| run_from(records, run.end))
}

fn run_from(records: &[Record], mut start: usize) -> Option<Range<usize>> {
    loop {
        start += records[start..].iter().position(Record::has_pair)?;
        let model = &records[start];
        let length = records[start..].iter().take_while(|record| record.is_comment || is_like(record, model)).count();
        let run = start..start + length;
        let least = if model.is_labelled() { LEAST_LABELLED_ROWS } else { LEAST_ROWS };
        if records[run.clone()].iter().filter(|record| record.has_pair()).count() >= least {
            return Some(run);
        }
        start = run.end;
    }
}

fn is_like(record: &Record, model: &Record) -> bool {
    record.len() == model.len() && !record.cells.iter().zip(&model.cells).any(|(cell, other)| clash(cell, other))
}

/// A gap, or a cell such as `<LOD`, can stand in any column.
fn clash(one: &Cell, other: &Cell) -> bool {
    let is_telling = |cell: &Cell| cell.content.is_value() || cell.content == Content::Word;
    is_telling(one) && is_telling(other) && one.content != other.content
}

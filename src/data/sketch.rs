//! A few records from either end of a file, with each cell classed, from which its layout is judged.

use std::ops::Range;

use foldhash::HashMap;

use super::cell::Sort;
use super::quotes::Records;
use super::{Kind, Separator};

#[derive(Clone, Debug)]
pub struct Line {
    /// Offsets in the source.
    pub bytes: Range<u64>,
    /// Trimmed.
    pub cells: Vec<String>,
    pub sorts: Vec<Sort>,
    /// Blank lines or empty rows come just before it.
    pub after_gap: bool,
}

/// The records of some text, which starts at `offset`. Empty rows are left out.
pub fn sketch(text: &[u8], offset: u64, separator: Separator) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let Ok(records) = Records::new(text, text.len(), true, separator) else { return lines };
    let Ok(()) = records.each(|place, record| {
        let cells: Vec<String> = record.iter().map(|cell| String::from_utf8_lossy(cell).trim().to_owned()).collect();
        let bytes = offset + place.bytes.start as u64..offset + place.bytes.end as u64;
        if cells.iter().any(|cell| !cell.is_empty()) {
            let after_gap = lines.last().is_some_and(|before| before.bytes.end != bytes.start);
            lines.push(Line { bytes, sorts: cells.iter().map(|cell| Sort::of(cell)).collect(), cells, after_gap });
        }
        Ok::<_, std::convert::Infallible>(())
    });
    lines
}

impl Line {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn filled(&self) -> usize {
        self.sorts.iter().filter(|&&sort| sort != Sort::Blank).count()
    }

    /// The number of cells up to the last that holds something.
    pub fn reach(&self) -> usize {
        self.sorts.iter().rposition(|&sort| sort != Sort::Blank).map_or(0, |last| last + 1)
    }

    fn values(&self) -> usize {
        if self.is_comment() { 0 } else { self.sorts.iter().filter(|sort| sort.is_value()).count() }
    }

    pub fn has_value(&self) -> bool {
        self.values() > 0
    }

    pub fn is_comment(&self) -> bool {
        let first = &self.cells[0];
        ["# ", "##", "//", "% ", "! "].iter().any(|mark| first.starts_with(mark))
            || ["#", "!", "%"].contains(&first.as_str()) && self.len() > 1
    }

    /// Whether the first cell reads as a sentence or a `key: value`, and not as a name.
    pub fn is_prose(&self) -> bool {
        let first = self.cells.iter().find(|cell| !cell.is_empty()).map_or("", String::as_str);
        first.contains(": ")
            || first.ends_with(':')
            || first.split_whitespace().count() > 4
            || first.starts_with(['*', '※', '○'])
    }

    /// Among the numeric columns: the cells that hold what the column does, and those that hold words instead.
    pub fn values_and_words(&self, kinds: &[Kind]) -> (usize, usize) {
        let count = |test: fn(Sort, Kind) -> bool| {
            self.sorts.iter().zip(kinds).filter(|&(&sort, &kind)| test(sort, kind)).count()
        };
        (
            count(|sort, kind| matches!((sort, kind), (Sort::Number, Kind::Number) | (Sort::Date, Kind::Date))),
            count(|sort, kind| {
                matches!((sort, kind), (Sort::Word, Kind::Number | Kind::Date) | (Sort::Date, Kind::Number))
            }),
        )
    }
}

/// The lines with two values or more, since one may be a setting such as "Gain,10". Failing those, the next best.
pub fn likely_rows(lines: &[Line]) -> impl Iterator<Item = &Line> {
    let least = [2, 1]
        .into_iter()
        .find(|&least| lines.iter().filter(|line| line.values() >= least).count() >= least)
        .unwrap_or(0);
    lines.iter().filter(move |line| line.values() >= least)
}

/// The commonest number of fields in the lines that look like data, and the share of them that have it.
pub fn usual_length(lines: &[Line]) -> (usize, f64) {
    let mut counts = HashMap::<usize, usize>::default();
    likely_rows(lines).for_each(|line| *counts.entry(line.len()).or_default() += 1);
    // A tie goes to the length that comes first, so that the odd row out is the one named.
    let first_seen = |length: usize| std::cmp::Reverse(lines.iter().position(|line| line.len() == length));
    let best = counts.iter().max_by_key(|&(&length, &count)| (count * length.min(2), first_seen(length)));
    best.map_or((1, 0.0), |(&length, &count)| (length, count as f64 / counts.values().sum::<usize>() as f64))
}

/// What each of `width` columns mostly holds.
pub fn kinds<'a>(lines: impl Iterator<Item = &'a Line>, width: usize) -> Vec<Kind> {
    let mut counts = vec![[0usize; 6]; width];
    for line in lines {
        counts.iter_mut().zip(&line.sorts).for_each(|(counts, &sort)| counts[sort as usize] += 1);
    }
    let kind = |[_, _, numbers, dates, slips, words]: [usize; 6]| match numbers.max(dates) {
        0 if slips + words == 0 => Kind::Unknown,
        values if values < words || 3 * values < slips => Kind::Text,
        _ if dates > numbers => Kind::Date,
        _ => Kind::Number,
    };
    counts.into_iter().map(kind).collect()
}

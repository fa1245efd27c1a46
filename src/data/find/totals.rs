//! Finds rows of totals or averages. One such row would decide a fit all alone.
//!
//! A row is taken for one only if its label says so, or it is the last and alone has none, and its figures are those of
//! the other rows. They are looked for at the two ends of a table, and in between only where one at an end is a total.

use std::ops::Range;

use crate::base::Series;
use crate::data::cells::content::Content;
use crate::data::error::ReadError;
use crate::data::find::labels::Statistic;
use crate::data::find::votes::{Figure, Summary, Votes};
use crate::data::schema::Kind;
use crate::data::table::Table;

const FIRST_ROWS: usize = 3;
const LAST_ROWS: usize = 8;

/// A row's label is among the first so many of its cells that hold words.
const MOST_WORDS_TRIED: usize = 3;

/// A row whose label says that it sums up others.
struct Candidate {
    row: usize,
    cells: Vec<String>,
    label_column: usize,
    statistic: Statistic,
    /// One for each guess at which rows it sums up.
    votes: Vec<Votes>,
}

impl Candidate {
    /// `could_label` says whether the word in a column may be taken for a label at all.
    fn of_row(row: usize, cells: &[String], could_label: impl Fn(usize) -> bool) -> Option<Self> {
        let words = (0..cells.len()).filter(|&column| Content::of_text(&cells[column]) == Content::Word);
        for label_column in words.take(MOST_WORDS_TRIED) {
            if let Some(statistic) = Statistic::named_by(&cells[label_column])
                && could_label(label_column)
            {
                return Some(Self { row, cells: cells.to_vec(), label_column, statistic, votes: Vec::new() });
            }
        }
        None
    }

    /// A last row that alone has no name, as a spreadsheet's sum often has none.
    fn unlabelled(row: usize, records: &[Vec<String>]) -> Option<Self> {
        let (cells, others) = records.split_last()?;
        let has_name = |cells: &Vec<String>| Content::of_text(&cells[0]) == Content::Word;
        let is_alone = cells[0].trim().is_empty() && others.len() > 2 && others.iter().all(has_name);
        is_alone.then(|| Self {
            row,
            cells: cells.clone(),
            label_column: 0,
            statistic: Statistic::Sum,
            votes: Vec::new(),
        })
    }

    fn is_sum(&self) -> bool {
        self.statistic == Statistic::Sum
    }

    /// Counts one column's vote on each guess.
    fn add_votes(&mut self, figure: Figure, guesses: Vec<Summary>) {
        self.votes.resize(guesses.len(), Votes::default());
        for (votes, others) in self.votes.iter_mut().zip(guesses) {
            votes.add(self.statistic, figure, others);
        }
    }
}

/// The rows, from 0 and in order, that sum up others.
pub fn find(table: &Table) -> Result<Vec<usize>, ReadError> {
    let top = table.rows().min(FIRST_ROWS);
    let middle = top..table.rows().saturating_sub(LAST_ROWS).max(top);
    let mut candidates = candidates_at_ends(table, &middle)?;
    if candidates.is_empty() {
        return Ok(Vec::new());
    }
    if let Some(sum) = candidates.iter().find(|candidate| candidate.is_sum()) {
        let subtotals = subtotals(table, sum.label_column, &middle)?;
        candidates.extend(subtotals);
        candidates.sort_by_key(|candidate| candidate.row);
    }
    vote(table, middle, &mut candidates)?;
    Ok(confirmed_rows(&candidates))
}

fn candidates_at_ends(table: &Table, middle: &Range<usize>) -> Result<Vec<Candidate>, ReadError> {
    let rows: Vec<usize> = (0..middle.start).chain(middle.end..table.rows()).collect();
    let records = table.records(&rows)?;
    let mut candidates = Vec::new();
    for (&row, cells) in rows.iter().zip(&records) {
        if let Some(candidate) = Candidate::of_row(row, cells, |column| !is_category(&cells[column], column, &records))
        {
            candidates.push(candidate);
        }
    }
    if candidates.last().is_none_or(|labelled| labelled.row + 1 < table.rows()) {
        candidates.extend(Candidate::unlabelled(table.rows() - 1, &records));
    }
    Ok(candidates)
}

/// A word that fills most of its column, such as a unit or "All ages", is a category and no label.
fn is_category(word: &str, column: usize, records: &[Vec<String>]) -> bool {
    let uses = records.iter().filter(|cells| cells[column] == word).count();
    uses > 1 && 2 * uses > records.len()
}

/// The rows in the middle whose cell in one column speaks of a total.
fn subtotals(table: &Table, column: usize, middle: &Range<usize>) -> Result<Vec<Candidate>, ReadError> {
    let labelled =
        table.rows_where(|grid, row| Statistic::named_by(&grid.text(row, column)) == Some(Statistic::Sum))?;
    let rows: Vec<usize> = labelled.iter().filter(|row| middle.contains(row)).collect();
    let records = table.records(&rows)?;
    Ok(rows.iter().zip(&records).filter_map(|(&row, cells)| Candidate::of_row(row, cells, |_| true)).collect())
}

/// Has each column of numbers vote on each candidate.
fn vote(table: &Table, middle: Range<usize>, candidates: &mut [Candidate]) -> Result<(), ReadError> {
    let sums = candidates.iter().filter(|candidate| candidate.is_sum()).map(|candidate| candidate.row).collect();
    let sections = Sections { rows: table.rows(), middle, sums };
    let schema = table.schema();
    let columns: Vec<usize> =
        (0..schema.width()).filter(|&column| schema.columns[column].kind == Kind::Number).collect();
    table.each_column(&columns, &Default::default(), |index, column| {
        let guesses = Guesses::new(&sections, &column.values);
        for candidate in candidates.iter_mut() {
            let figure = Figure::new(column.values.get(candidate.row), &candidate.cells[index]);
            candidate.add_votes(figure, guesses.for_row(candidate.row));
        }
    })
}

fn confirmed_rows(candidates: &[Candidate]) -> Vec<usize> {
    let mut rows: Vec<usize> = Vec::new();
    for candidate in candidates {
        let follows_one = rows.last().is_some_and(|&last| last + 1 == candidate.row);
        let has_label = !candidate.cells[candidate.label_column].trim().is_empty();
        let is_enough = if has_label { Votes::confirm } else { Votes::are_unanimous };
        if candidate.votes.iter().any(is_enough) || follows_one && candidate.statistic == Statistic::Other {
            rows.push(candidate.row);
        }
    }
    rows
}

/// How the rows that are labelled as sums divide a table.
struct Sections {
    rows: usize,
    /// The rows between those at the two ends.
    middle: Range<usize>,
    /// In order.
    sums: Vec<usize>,
}

impl Sections {
    fn is_sum(&self, row: usize) -> bool {
        self.sums.binary_search(&row).is_ok()
    }

    /// The rows above one, back to the last sum.
    fn above(&self, row: usize) -> Range<usize> {
        let earlier = &self.sums[..self.sums.partition_point(|&sum| sum < row)];
        earlier.last().map_or(0, |sum| sum + 1)..row
    }

    /// The rows below one, on to the next sum.
    fn below(&self, row: usize) -> Range<usize> {
        let later = &self.sums[self.sums.partition_point(|&sum| sum <= row)..];
        row + 1..later.first().copied().unwrap_or(self.rows)
    }

    /// Whether some rows could be all the data that a row sums up. At each end they run to the edge of the table,
    /// to a sum, or to the side on which that row stands.
    fn could_be_all_data(&self, data: &Range<usize>, row: usize) -> bool {
        let starts_well = data.start == 0 || row < data.start || self.is_sum(data.start - 1);
        let ends_well = data.end == self.rows || row >= data.end || self.is_sum(data.end);
        !data.contains(&row) && starts_well && ends_well
    }
}

/// What a labelled row might sum up, in one column.
struct Guesses<'a> {
    sections: &'a Sections,
    values: &'a Series,
    /// The middle rows are many, so they are summed only once.
    middle_without_sums: Summary,
    middle_with_sums: Summary,
}

impl<'a> Guesses<'a> {
    fn new(sections: &'a Sections, values: &'a Series) -> Self {
        let middle_without_sums = Summary::of(values, sections.middle.clone().filter(|&row| !sections.is_sum(row)));
        let sums = Summary::of(values, sections.sums.iter().copied().filter(|row| sections.middle.contains(row)));
        Self { sections, values, middle_without_sums, middle_with_sums: middle_without_sums.and(sums) }
    }

    /// The guesses come in the same order for every column.
    fn for_row(&self, row: usize) -> Vec<Summary> {
        let Self { sections, values, .. } = *self;
        let mut guesses = vec![Summary::of(values, sections.above(row)), Summary::of(values, sections.below(row))];
        // At an end it may sum all the data, which starts and stops somewhere among the rows at the ends.
        for start in 0..=sections.middle.start {
            for stop in sections.middle.end..=sections.rows {
                if !sections.could_be_all_data(&(start..stop), row) {
                    continue;
                }
                let ends = (start..sections.middle.start).chain(sections.middle.end..stop);
                let ends_without_sums = ends.clone().filter(|&row| !sections.is_sum(row));
                guesses.push(self.middle_without_sums.and(Summary::of(values, ends_without_sums)));
                // Or the other labelled rows are data, as a firm called Total would be.
                guesses.push(self.middle_with_sums.and(Summary::of(values, ends)));
            }
        }
        guesses
    }
}

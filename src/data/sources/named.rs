//! The schema of a source that names its columns itself, so that there is no header to look for.

use crate::data::find::describe::describe;
use crate::data::find::names::headings;
use crate::data::find::record::{Cell, Record};
use crate::data::find::sample::MOST_SAMPLE_LINES;
use crate::data::schema::{Heading, Kind, Schema};
use crate::data::split::grid::Grid;

/// A column as its source tells of it.
#[derive(Clone)]
pub struct NamedColumn {
    pub name: String,
    /// A cell to judge it by, if the first rows have no value.
    pub example: Option<Cell>,
}

pub fn schema_of(named: &[NamedColumn], first_rows: &Grid) -> Schema {
    let names = record(named.iter().map(|column| Cell::from_text(&column.name)).collect());
    let mut columns = headings(&[names], named.len());
    let rows: Vec<Record> =
        (0..first_rows.rows().min(MOST_SAMPLE_LINES)).map(|row| row_of(first_rows, row, named.len())).collect();
    describe(&mut columns, &rows.iter().collect::<Vec<_>>());
    for (heading, column) in columns.iter_mut().zip(named) {
        if let (Kind::Unknown, Some(example)) = (heading.kind, &column.example) {
            describe_by_example(heading, example);
        }
    }
    Schema { columns: columns.into(), is_named: true, decimal: None, remarks: Vec::new() }
}

fn describe_by_example(heading: &mut Heading, example: &Cell) {
    describe(std::slice::from_mut(heading), &[&record(vec![example.clone()])]);
    // One 0 or 1 is no count.
    heading.is_counter = false;
}

fn row_of(grid: &Grid, row: usize, width: usize) -> Record {
    record((0..width).map(|column| Cell::new(&grid.text(row, column), grid.typed(row, column))).collect())
}

fn record(cells: Vec<Cell>) -> Record {
    Record { span: 0..0, cells, after_gap: false, is_comment: false }
}

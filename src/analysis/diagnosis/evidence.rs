//! The rows and columns that the search looks at. Both have a bound, so its cost does not grow with the table.

use foldhash::HashMap;

use super::cause::{Bystander, Evidence};
use crate::analysis::selection::Selection;
use crate::analysis::spec::Spec;
use crate::analysis::transform::Transform;
use crate::analysis::value::parse_number;
use crate::data::{CellFormat, Decimal, Kind, Table, Unit, is_missing_text};

/// Of the other columns: every one of 1,000 where there are 100 rows, and 41 where there are many.
const MOST_CELLS: usize = 100_000;
/// Of more rows than these runs hold, only the runs are looked at. They are runs so that a series still shows as one.
const RUNS: usize = 40;
const RUN_LENGTH: usize = 60;

/// In file order.
fn rows_to_search(selection: &Selection, n: usize, decisive: &[usize]) -> Vec<usize> {
    let used = &selection.sample.used;
    if n <= RUNS * RUN_LENGTH {
        return used.iter().collect();
    }
    let between_starts = n / RUNS;
    let starts = used.at_places((0..n).step_by(between_starts));
    let in_runs = starts.into_iter().flat_map(|start| [start].into_iter().chain(used.after(start)).take(RUN_LENGTH));
    let mut rows: Vec<usize> = in_runs.chain(decisive.iter().copied()).collect();
    rows.sort_unstable();
    rows.dedup();
    rows
}

fn bystander<'a>(
    column: usize,
    kind: Kind,
    decimal: Decimal,
    cells: impl Iterator<Item = &'a str> + Clone,
) -> Bystander {
    let mut codes = HashMap::default();
    let level = |cell: &'a str| {
        let next = codes.len() as u32;
        (!is_missing_text(cell)).then(|| *codes.entry(cell).or_insert(next))
    };
    let number = |cell: &str| parse_number(cell, decimal).unwrap_or(f64::NAN);
    Bystander {
        column,
        numbers: (kind == Kind::Number).then(|| cells.clone().map(number).collect()),
        levels: cells.map(level).collect(),
    }
}

/// If the file can no longer be read, there are none.
fn bystanders(table: &Table, selection: &Selection, rows: &[usize], columns: &[usize]) -> Vec<Bystander> {
    let Ok(records) = table.cells(rows, columns) else { return Vec::new() };
    let decimal = if let CellFormat::Number(decimal) = selection.y.format { decimal } else { Decimal::Point };
    let of_column = |(place, &column): (usize, &usize)| {
        bystander(
            column,
            table.schema().columns[column].kind,
            decimal,
            records.iter().map(|cells| cells[place].as_str()),
        )
    };
    columns.iter().enumerate().map(of_column).collect()
}

/// `decisive` are rows that must be among those looked at, however many there are.
pub fn gather(table: &Table, spec: &Spec, selection: &Selection, decisive: &[usize]) -> Evidence {
    let sample = &selection.sample;
    let n = sample.used.count();
    let rows = rows_to_search(selection, n, decisive);
    let starts_a_run = |&point: &usize| sample.used.after(rows[point - 1]).next() != Some(rows[point]);
    // A scale that the user has chosen stays, for both variables.
    let has_plain_scale = spec.model.x_transform == Transform::None && spec.model.y_transform == Transform::None;
    let in_use = [Some(spec.model.x), Some(spec.model.y), spec.model.weights.column()];
    let free: Vec<usize> = (0..table.schema().width()).filter(|&column| !in_use.contains(&Some(column))).collect();
    let (columns, unseen) = free.split_at(free.len().min(MOST_CELLS / rows.len().max(1)));
    Evidence {
        x: rows.iter().map(|&row| sample.x.get(row)).collect(),
        y: rows.iter().map(|&row| sample.y.get(row)).collect(),
        breaks: (1..rows.len()).filter(starts_a_run).collect(),
        n,
        bystanders: bystanders(table, selection, &rows, columns),
        unseen_columns: unseen.len(),
        x_is_time: selection.x.shown_unit != Unit::Number,
        may_transform_x: has_plain_scale && selection.x.shown_unit == Unit::Number,
        may_transform_y: has_plain_scale && selection.y.unit == Unit::Number,
        rows,
    }
}

//! Every row of the file with its diagnostics, as CSV. It streams, so memory does not grow with the file.

use std::io::Write;

use super::output::Failure;
use crate::analysis::{Analysis, Members, Status};

use crate::data::{Grid, Schema, number};
use crate::present::text::is_unsafe;
use crate::stats::Diagnostics;
use crate::stats::loess::Loess;

const LEADING: [&str; 2] = ["row", "status"];
const DIAGNOSTICS: [&str; 7] =
    ["fitted", "residual", "leverage", "studentized", "studentized_deleted", "cooks_d", "dffits"];
const PREDICTIONS: [&str; 7] =
    ["predicted", "predicted_low", "predicted_high", "solved", "solved_low", "solved_high", "extrapolated"];

/// The numbers that linefit read from the row's cells, whatever form they have in the file.
const VALUES: [&str; 4] = ["x_value", "y_value", "weight_value", "group_number"];

/// The columns that are written only on request.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    pub loess: bool,
    pub values: bool,
}

/// The columns that follow the file's own.
fn added_columns(extras: Extras) -> Vec<&'static str> {
    let values = VALUES.into_iter().filter(|_| extras.values);
    DIAGNOSTICS.into_iter().chain(extras.loess.then_some("loess")).chain(PREDICTIONS).chain(values).collect()
}

pub fn column_count(analysis: &Analysis, extras: Extras) -> usize {
    LEADING.len() + analysis.schema().width() + added_columns(extras).len()
}

fn write_values(analysis: &Analysis, row: usize, out: &mut Vec<u8>) {
    let selection = &analysis.selection;
    let weight = selection.sample.w.as_ref().map(|weights| weights.get(row));
    write_figures([Some(selection.x.values.get(row)), Some(selection.y.values.get(row)), weight], out);
    out.push(b',');
    if let Some(code) = analysis.group_code(row) {
        out.extend_from_slice(itoa::Buffer::new().format(code + 1).as_bytes());
    }
}

/// Writes a cell so that a spreadsheet will not run it and a terminal will not obey it. Numbers stay as they are.
pub fn write_cell(cell: &str, out: &mut Vec<u8>) {
    let unsigned = cell.strip_prefix('-').unwrap_or(cell);
    if unsigned.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        return out.extend_from_slice(cell.as_bytes());
    }
    let is_formula = cell.starts_with(['=', '@']) || (cell.starts_with(['+', '-']) && number::read(cell).is_none());
    let is_simple = |byte: u8| (b' '..=b'~').contains(&byte) && byte != b',' && byte != b'"';
    if !is_formula && cell.bytes().all(is_simple) {
        return out.extend_from_slice(cell.as_bytes());
    }
    let mut text = String::from(if is_formula { "'" } else { "" });
    text.extend(cell.chars().map(|part| if is_unsafe(part) && !"\n\r\t".contains(part) { '\u{fffd}' } else { part }));
    if text.contains([',', '"', '\n', '\r', '\t']) {
        text = format!("\"{}\"", text.replace('"', "\"\""));
    }
    out.extend_from_slice(text.as_bytes());
}

pub(super) fn write_figures<const N: usize>(figures: [Option<f64>; N], out: &mut Vec<u8>) {
    for figure in figures {
        out.push(b',');
        if let Some(figure) = figure.filter(|figure| figure.is_finite()) {
            out.extend_from_slice(zmij::Buffer::new().format_finite(figure).as_bytes());
        }
    }
}

/// The name of one of the file's own columns, with a suffix if one of ours has it.
fn free_name(name: &str, added: &[&str], schema: &Schema) -> String {
    let is_ours = |name: &str| LEADING.contains(&name) || added.contains(&name);
    let mut free = name.to_owned();
    while is_ours(&free) || (free != name && schema.position_of(&free).is_some()) {
        free += "_file";
    }
    free
}

/// In the order of [`DIAGNOSTICS`].
fn diagnostic_figures(row: Diagnostics) -> [Option<f64>; 7] {
    [
        Some(row.fitted),
        Some(row.residual),
        Some(row.leverage),
        row.studentized,
        row.studentized_deleted,
        row.cooks_d,
        row.dffits,
    ]
}

fn header(analysis: &Analysis, extras: Extras) -> Vec<u8> {
    let added = added_columns(extras);
    let schema = analysis.schema();
    let own_names = schema.columns.iter().map(|column| free_name(&column.name, &added, schema));
    let mut line = LEADING.join(",").into_bytes();
    for name in own_names.chain(added.iter().map(|&name| name.to_owned())) {
        line.push(b',');
        write_cell(&name, &mut line);
    }
    line.push(b'\n');
    line
}

/// The loess smooth of each group, by its code, or without groups that of all the rows.
fn smooths(analysis: &Analysis) -> Vec<Option<Loess>> {
    let Some(categories) = &analysis.categories else { return vec![Some(analysis.loess().clone())] };
    let members = Members::new(categories, &analysis.sample().used);
    let of_group = |code: usize| {
        let rows = members.of(code);
        (!rows.is_empty()).then(|| Loess::new(&analysis.sample().copy_of(rows)))
    };
    (0..categories.names.len()).map(of_group).collect()
}

fn smoothed(analysis: &Analysis, smooths: &[Option<Loess>], row: usize) -> Option<f64> {
    let place = if analysis.categories.is_some() { analysis.group_code(row)? } else { 0 };
    let smooth = smooths[place].as_ref().filter(|_| analysis.sample().used.contains(row))?;
    Some(smooth.at(analysis.sample().x.get(row)))
}

/// What is read off the line for a row that lacks y, or x, and whether that lies outside the data.
fn write_answers(analysis: &Analysis, row: usize, status: Status, out: &mut Vec<u8>) {
    let lacks_a_value = status == Status::Missing;
    let prediction = lacks_a_value.then(|| analysis.prediction_for(row)).flatten();
    let solution = lacks_a_value.then(|| analysis.solution_for(row)).flatten().filter(|at| at.x.is_some());
    write_figures(prediction.map(|at| [at.fit, at.low, at.high]).unwrap_or_default(), out);
    write_figures(solution.map(|at| [at.x, at.low, at.high]).unwrap_or_default(), out);
    out.extend_from_slice(match prediction.map(|at| at.extrapolated).or(solution.map(|at| at.extrapolated)) {
        Some(true) => b",true",
        Some(false) => b",false",
        None => b",",
    });
}

fn lines(analysis: &Analysis, extras: Extras, smooths: &[Option<Loess>], first_row: usize, grid: &Grid) -> Vec<u8> {
    const BLOCK: usize = 1024;
    let width = analysis.schema().width();
    let end = first_row + grid.rows();
    let mut out = Vec::with_capacity(grid.rows() * (180 + 12 * width));
    for start in (first_row..end).step_by(BLOCK) {
        let rows = start..end.min(start + BLOCK);
        for (row, diagnostics) in rows.clone().zip(analysis.diagnostics_of(rows)) {
            let status = analysis.selection.status(row);
            out.extend_from_slice(itoa::Buffer::new().format(row + 1).as_bytes());
            out.push(b',');
            out.extend_from_slice(status.name().as_bytes());
            for column in 0..width {
                out.push(b',');
                write_cell(&grid.text(row - first_row, column), &mut out);
            }
            write_figures(diagnostics.map(diagnostic_figures).unwrap_or_default(), &mut out);
            if extras.loess {
                write_figures([smoothed(analysis, smooths, row)], &mut out);
            }
            write_answers(analysis, row, status, &mut out);
            if extras.values {
                write_values(analysis, row, &mut out);
            }
            out.push(b'\n');
        }
    }
    out
}

/// `watch` hears how many rows have been written.
pub fn write(
    analysis: &Analysis,
    extras: Extras,
    out: &mut (dyn Write + Send),
    mut watch: impl FnMut(usize) + Send,
) -> Result<(), Failure> {
    // Made now, with all threads, so that none waits for them later.
    let smooths = if extras.loess { smooths(analysis) } else { Vec::new() };
    analysis.groups();
    out.write_all(&header(analysis, extras))?;
    let chunk =
        |first_row: usize, grid: &Grid| (first_row + grid.rows(), lines(analysis, extras, &smooths, first_row, grid));
    analysis.table.scan(chunk, |(done, lines)| {
        watch(done);
        Ok(out.write_all(&lines)?)
    })
}

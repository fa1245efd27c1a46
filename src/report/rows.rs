//! Every row of the file with its diagnostics, as CSV. It streams, so memory does not grow with the file.

use std::io::Write;

use super::output::Failure;
use crate::analysis::{Analysis, Status};

use crate::data::{Grid, number};
use crate::present::text::is_unsafe;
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
    let digits = cell.strip_prefix('-').unwrap_or(cell).as_bytes();
    if digits.iter().all(|byte| byte.is_ascii_digit() || *byte == b'.') {
        return out.extend_from_slice(cell.as_bytes());
    }
    let formula = cell.starts_with(['=', '@']) || cell.starts_with(['+', '-']) && number::read(cell).is_none();
    if !formula && cell.bytes().all(|byte| (b' '..0x7f).contains(&byte) && byte != b',' && byte != b'"') {
        return out.extend_from_slice(cell.as_bytes());
    }
    let shown =
        |character: char| if is_unsafe(character) && !"\n\r\t".contains(character) { '\u{fffd}' } else { character };
    let cell: String = formula.then_some('\'').into_iter().chain(cell.chars().map(shown)).collect();
    match cell.contains([',', '"', '\n', '\r', '\t']) {
        true => out.extend(format!("\"{}\"", cell.replace('"', "\"\"")).bytes()),
        false => out.extend(cell.bytes()),
    }
}

fn write_figures<const N: usize>(figures: [Option<f64>; N], out: &mut Vec<u8>) {
    for figure in figures {
        out.push(b',');
        if let Some(figure) = figure.filter(|figure| figure.is_finite()) {
            out.extend_from_slice(zmij::Buffer::new().format_finite(figure).as_bytes());
        }
    }
}

fn header(analysis: &Analysis, extras: Extras) -> Vec<u8> {
    let ours = added_columns(extras);
    let columns = &analysis.schema().columns;
    let own_name = |name: &String| {
        let mut free = name.clone();
        while LEADING.contains(&&*free)
            || ours.contains(&&*free)
            || free != *name && columns.iter().any(|column| column.name == free)
        {
            free += "_file";
        }
        free
    };
    let mut line = LEADING.join(",").into_bytes();
    for name in columns.iter().map(|column| own_name(&column.name)).chain(ours.iter().map(|&name| name.to_owned())) {
        line.push(b',');
        write_cell(&name, &mut line);
    }
    line.push(b'\n');
    line
}

/// The loess smooth of each group, by its code, or without groups that of all the rows.
fn smooths(analysis: &Analysis) -> Vec<Option<Loess>> {
    let Some(categories) = &analysis.categories else { return vec![Some(analysis.loess().clone())] };
    let of_group = |code: usize| {
        let rows = categories.rows_with(code).and(&analysis.sample().used);
        (rows.count() > 0).then(|| Loess::new(&analysis.sample().only(rows)))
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
            let figures = diagnostics.map(|f| {
                [
                    Some(f.fitted),
                    Some(f.residual),
                    Some(f.leverage),
                    f.studentized,
                    f.studentized_deleted,
                    f.cooks_d,
                    f.dffits,
                ]
            });
            write_figures(figures.unwrap_or_default(), &mut out);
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

//! Every row of the file with its diagnostics, as CSV. It streams, so memory does not grow with the file.

use std::io::Write;

use super::output::Failure;
use crate::analysis::{Analysis, Status};
use crate::data::{Grid, number};
use crate::present::text::is_unsafe;
use crate::stats::{Block, Residuals};

const LEADING: [&str; 2] = ["row", "status"];
const DIAGNOSTICS: [&str; 7] =
    ["fitted", "residual", "leverage", "studentized", "studentized_deleted", "cooks_d", "dffits"];
const PREDICTIONS: [&str; 6] = ["predicted", "predicted_low", "predicted_high", "solved", "solved_low", "solved_high"];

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

fn header(analysis: &Analysis, loess: bool) -> Vec<u8> {
    let ours: Vec<&str> = DIAGNOSTICS.into_iter().chain(loess.then_some("loess")).chain(PREDICTIONS).collect();
    let columns = &analysis.layout().columns;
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

fn lines(analysis: &Analysis, loess: bool, first_row: usize, grid: &Grid) -> Vec<u8> {
    let (sample, rows, width) = (analysis.sample(), first_row..first_row + grid.rows(), analysis.layout().width());
    let (mut out, mut residuals) = (Vec::with_capacity(grid.rows() * (180 + 12 * width)), Residuals::default());
    for start in rows.clone().step_by(1024) {
        let rows = start..rows.end.min(start + 1024);
        let (x, y, w): (Vec<_>, Vec<_>, Vec<_>) =
            rows.clone().filter(|&row| sample.used.contains(row)).map(|row| sample.point(row)).collect();
        residuals.fill(analysis.fit(), &Block::new(&x, &y, Some(&w)));
        let mut points = 0..x.len();
        for row in rows {
            let status = analysis.selection.status(row);
            out.extend_from_slice(itoa::Buffer::new().format(row + 1).as_bytes());
            out.push(b',');
            out.extend_from_slice(status.name().as_bytes());
            for column in 0..width {
                out.push(b',');
                write_cell(&grid.text(row - first_row, column), &mut out);
            }
            let point = (status == Status::Used).then(|| points.next()).flatten();
            let figures = point.map(|point| residuals.diagnostics(point));
            let figures = figures.map(|f| {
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
            if loess {
                write_figures([point.map(|point| analysis.loess().at(x[point]))], &mut out);
            }
            let unknown = (status != Status::Used).then_some(row);
            write_figures(
                unknown
                    .and_then(|row| analysis.prediction_for(row))
                    .map(|at| [at.fit, at.low, at.high])
                    .unwrap_or_default(),
                &mut out,
            );
            write_figures(
                unknown
                    .and_then(|row| analysis.solution_for(row))
                    .map(|at| [at.x, at.low, at.high])
                    .unwrap_or_default(),
                &mut out,
            );
            out.push(b'\n');
        }
    }
    out
}

/// `watch` hears how many rows have been written.
pub fn write(
    analysis: &Analysis,
    loess: bool,
    out: &mut (dyn Write + Send),
    mut watch: impl FnMut(usize) + Send,
) -> Result<(), Failure> {
    if loess {
        // Made now, with all threads, so that none waits for it later.
        analysis.loess();
    }
    out.write_all(&header(analysis, loess))?;
    let chunk = |first_row: usize, grid: &Grid| (first_row + grid.rows(), lines(analysis, loess, first_row, grid));
    analysis.table.scan(chunk, |(done, lines)| {
        watch(done);
        Ok(out.write_all(&lines)?)
    })
}

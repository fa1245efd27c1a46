//! The notes on an analysis, each as a sentence.

use super::number::{counted, exact, fixed, given};
use super::sentences::{capitalised, range, row_list};
use super::verdicts::Means;
use super::{catalog, names};
use crate::analysis::calibration::suggestions::Amplification;
use crate::analysis::{Analysis, Note, RowSet, Variable};
use crate::data::{Code, Ground, Unit};

fn unreadable_cells(analysis: &Analysis, variable: Variable) -> String {
    const LONGEST_EXAMPLE: usize = 24;
    let Some((name, column)) = analysis.column_of(variable) else { return String::new() };
    let examples: Vec<String> = column
        .unreadable_examples()
        .map(|cell| {
            format!("\"{}\" (row {})", cell.text.chars().take(LONGEST_EXAMPLE).collect::<String>(), cell.row + 1)
        })
        .collect();
    let more = if column.unreadable > examples.len() { ", …" } else { "" };
    format!("{} of {name} could not be read: {}{more}.", counted(column.unreadable, "cell"), examples.join(", "))
}

fn codes_of(analysis: &Analysis, column: usize) -> &[Code] {
    analysis.numeric_columns().remove(&column).map_or(&[], |cells| &cells.codes)
}

/// `way_back` is the key or the flag that undoes a guess.
fn missing_codes(analysis: &Analysis, column: usize, way_back: &str) -> String {
    let codes = codes_of(analysis, column);
    let values: Vec<String> = codes.iter().map(|code| exact(code.value)).collect();
    let cells = counted(codes.iter().map(|code| code.cells).sum(), "cell");
    let are_all = |ground: Ground| codes.iter().all(|code| code.ground == ground);
    let verb = if are_all(Ground::Declared) { "is declared" } else { "is read as" };
    let fact = format!("{} {verb} missing in {cells} of {}", values.join(" or "), analysis.table.name(column));
    if are_all(Ground::Given) { format!("{fact}.") } else { format!("{fact}; {way_back} overrules.") }
}

fn other_tables(analysis: &Analysis, way: &str) -> String {
    analysis.table.source().catalog().map(|tables| catalog::others(tables, way)).unwrap_or_default()
}

pub fn amplification(analysis: &Analysis, found: Amplification, means: Means) -> String {
    match found {
        Amplification::Efficiency(share) => format!("The efficiency of the PCR is {}%.", fixed(100.0 * share, 1)),
        Amplification::WantsLogarithm => format!(
            "A threshold cycle goes with log10({}). {} fits that, and gives the efficiency.",
            analysis.x_name(),
            if matches!(means, Means::Keys) { "t" } else { "--x-transform log10" }
        ),
    }
}

fn totals(analysis: &Analysis) -> String {
    const MOST_RUNS: usize = 4;
    let rows = RowSet::of(analysis.totals_left_out());
    let listed = row_list(&rows, rows.count(), MOST_RUNS);
    capitalised(&match rows.count() {
        1 => format!("{listed} sums up the others, so it is left out; --include {rows} restores it."),
        _ => format!("{listed} sum up other rows, so they are left out; --include restores any of them."),
    })
}

/// The same as [`sentence`], with keys in place of flags.
pub fn in_explorer(analysis: &Analysis, note: Note) -> String {
    match note {
        Note::MissingCode(column) => missing_codes(analysis, column, ":missing"),
        Note::OtherTables => other_tables(analysis, "O"),
        Note::Amplification(found) => amplification(analysis, found, Means::Keys),
        Note::WeightsLookLikeErrors => weights_like_errors(analysis, "error bars, under m"),
        Note::UnusedErrorBars(column) => unused_error_bars(analysis, column, "m"),
        _ => sentence(analysis, note),
    }
}

fn weights_like_errors(analysis: &Analysis, way: &str) -> String {
    let name = analysis.spec.model.weights.name(analysis.schema()).unwrap_or_default();
    format!("As weights, larger values of {name} count for more. If they are standard deviations, use {way}.")
}

fn unused_error_bars(analysis: &Analysis, column: usize, way: &str) -> String {
    format!("If {} holds error bars, {way} uses them.", analysis.table.name(column))
}

fn simpsons_paradox(analysis: &Analysis, group: &str) -> String {
    let (pooled, within) = if analysis.model.estimate(1) > 0.0 { ("rises", "falls") } else { ("falls", "rises") };
    let (x, y) = (names::x(analysis), names::y(analysis));
    format!("Simpson's paradox: pooled, {y} {pooled} with {x}, but within each {group} it {within}.")
}

fn small_groups(analysis: &Analysis) -> String {
    const MOST_NAMED: usize = 10;
    let Some(groups) = analysis.groups() else { return String::new() };
    let first: Vec<&str> =
        groups.unfitted.iter().take(MOST_NAMED).map(|&place| groups.lines[place].name.as_str()).collect();
    let mut list = first.join(", ");
    if groups.unfitted.len() > MOST_NAMED {
        list += &format!(" and {}", counted(groups.unfitted.len() - MOST_NAMED, "other"));
    }
    format!("Too few different values of {} for a line of their own: {list}.", names::x(analysis))
}

pub fn sentence(analysis: &Analysis, note: Note) -> String {
    let selection = &analysis.selection;
    let x = analysis.x_name();
    let y = analysis.y_name();
    let group = analysis.group_name().unwrap_or_default();
    let x_range = || range(analysis.model.range.x, analysis.x_unit());
    match note {
        Note::UnreadableCells(variable) => unreadable_cells(analysis, variable),
        Note::MissingCode(column) => missing_codes(analysis, column, "--missing none"),
        Note::TotalRow => totals(analysis),
        Note::Amplification(found) => amplification(analysis, found, Means::Flags),
        Note::OtherTables => other_tables(analysis, "--table"),
        Note::Turned => "The table lay on its side, so each of its lines is read as a column.".into(),
        Note::UnknownValue(place) => capitalised(&selection.unknown_values[place].to_string()),
        Note::Pooled => "Each group has its own line. Coefficients, checks and whatever is marked as pooled \
                         are of one line through all the groups."
            .into(),
        Note::NoInference => {
            "With as many rows as coefficients, the fit is exact and nothing is left to test it with.".into()
        }
        Note::ConstantY => format!("{y} is constant, so there is no correlation."),
        Note::PerfectFit => {
            "The fit is perfect: the residuals are rounding error, so tests and checks are undefined.".into()
        }
        Note::InterceptExtrapolated if matches!(analysis.x_unit(), Unit::Date | Unit::Unix { .. }) => {
            "The intercept is the value on 1970-01-01, outside the data, so it is an extrapolation.".into()
        }
        Note::InterceptExtrapolated => {
            format!("0 is outside the range of {}, so the intercept is an extrapolation.", names::x(analysis))
        }
        Note::PredictionExtrapolated(at) => format!(
            "{x} = {} is outside the data ({}), so the prediction is an extrapolation.",
            given(at, analysis.x_unit()),
            x_range()
        ),
        Note::SolutionExtrapolated(at) => format!(
            "{y} = {} is reached outside the data ({x} {}), so that is an extrapolation.",
            given(at, analysis.y_unit()),
            x_range()
        ),
        Note::Medians => {
            format!("Taken back from {}, a prediction is a median of {y} and not a mean.", names::y(analysis))
        }
        Note::NoWeightForNewPoint => "A new observation has no weight in the column, so it has no interval.".into(),
        Note::UncentredRSquared => {
            "Through the origin R² is uncentred, and cannot be compared with that of a fit with an intercept.".into()
        }
        Note::RobustErrors => format!(
            "The coefficients, the slope test and the mean's band use {} errors. \
             F, σ and the intervals for a new observation or a solved x are classic.",
            names::errors(&analysis.spec.model)
        ),
        Note::RobustUndefined if analysis.spec.model.cluster.is_some() => {
            "There are too few clusters to give standard errors.".into()
        }
        Note::RobustUndefined => {
            format!("A row has leverage 1, so {} errors are undefined.", names::errors(&analysis.spec.model))
        }
        Note::Adjusted => "The plot, the bands and the answers hold the other columns at their means. \
                           R² and each row's figures are of the whole model."
            .into(),
        Note::Differences => {
            "The line, its predictions and its solutions are about the changes from one used row to the next.".into()
        }
        Note::RobustLine(strays) => format!(
            "The robust line sets {} aside. s is its robust scale, and a prediction interval is for a row that is \
             no stray. The checks are of least squares.",
            counted(strays, "row")
        ),
        Note::SerialErrors(rho) => format!(
            "Each error carries over about {} of the one before. Beyond the rows, predictions are forecasts. \
             The checks are of least squares.",
            fixed(rho, 2)
        ),
        Note::MeasurementModel => super::measured::note(analysis),
        Note::WeightsLookLikeErrors => weights_like_errors(analysis, "--y-error"),
        Note::UnusedErrorBars(column) => unused_error_bars(analysis, column, "--y-error"),
        Note::ShortSeries => "Newey-West intervals run narrow in short series.".into(),
        Note::SimpsonsParadox => simpsons_paradox(analysis, group),
        Note::SmallGroup => small_groups(analysis),
        Note::OneGroup => {
            format!("{group} has fewer than two groups in the rows used, so there is nothing to compare.")
        }
        Note::MissingGroup(rows) => format!("No {group} in {}, which only the pooled line uses.", counted(rows, "row")),
    }
}

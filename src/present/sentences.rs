//! The results in plain words. They claim association, never cause.

pub use super::meaning::meaning;
use super::number::{self, Interval, count, counted, figure, p_equals};
use super::{catalog, names, period};
use crate::analysis::choice::Chosen;
use crate::analysis::{Alternative, Analysis, Bucket, Filter, ModelSpec, Rejected, RowSet, Status};
use crate::data::{CellFormat, DateOrder, Form, Measure, Origin, Progress, Provenance, Schema, Separator, Table, Unit};
use crate::stats::Span;

/// A clause as a sentence.
pub fn capitalised(clause: &str) -> String {
    let mut letters = clause.chars();
    let sentence: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    if sentence.ends_with(['.', '?']) { sentence } else { sentence + "." }
}

/// " (a, b)", or nothing where there are no remarks.
fn in_brackets(remarks: &[String]) -> String {
    if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) }
}

fn cited_slope(analysis: &Analysis) -> String {
    let slope = period::coefficient(analysis, analysis.model.slope());
    let interval = Interval::new(Some(slope.estimate), slope.low, slope.high, Unit::Number);
    let per = period::per(analysis);
    let estimate = format!("a slope of {}{per}", interval.estimate);
    let with_interval = format!("{estimate} ({} CI {})", names::level(analysis), interval.range());
    match (slope.low, slope.p) {
        (_, Some(_)) => format!("{with_interval}, {}", test_of_slope(analysis, slope.t, slope.p)),
        (Some(_), None) => with_interval,
        (None, None) => estimate,
    }
}

/// "t(18) = 4.20, p = 0.001". A method whose p is not from one t distribution has p alone.
pub fn test_of_slope(analysis: &Analysis, t: Option<f64>, p: Option<f64>) -> String {
    match analysis.model.slope_df() {
        Some(df) => {
            format!("t({}) = {}, {}", number::trimmed(&number::fixed(df, 1)), number::statistic(t), p_equals(p))
        }
        None => p_equals(p),
    }
}

/// The sign in an alternative hypothesis.
pub fn relation(alternative: Alternative) -> &'static str {
    match alternative {
        Alternative::TwoSided => "≠",
        Alternative::Greater => ">",
        Alternative::Less => "<",
    }
}

fn cited_curve(analysis: &Analysis) -> String {
    let curve = format!("a curve of degree {}", analysis.spec.model.shape.degree);
    let Some(test) = analysis.model.anova().map(|anova| anova.test) else { return curve };
    format!("{curve}, F({}, {}) = {}, {}", test.df.numerator, test.df.denominator, figure(test.f), p_equals(test.p))
}

/// A results sentence that is ready to cite.
pub fn citation(analysis: &Analysis) -> String {
    let spec = &analysis.spec.model;
    let mut options = names::fitting_options(analysis);
    options.extend(analysis.group_name().map(|group| format!("pooled over {group}")));
    if !spec.shape.intercept {
        options.push("through the origin".into());
    }
    let mut results = vec![if spec.is_straight() { cited_slope(analysis) } else { cited_curve(analysis) }];
    if let share @ Some(_) = analysis.model.r_squared() {
        results.push(format!("{} = {}", names::r_squared(analysis), number::share(share)));
    }
    results.extend(analysis.model.chi_squared().filter(|test| test.df > 0).map(super::measured::chi_squared_test));
    results.push(format!("n = {}", count(analysis.model.n)));
    let left_out = match analysis.selection.left_out.total() - analysis.selection.left_out.averaged {
        0 => String::new(),
        rows => format!(" ({} left out)", counted(rows, "row")),
    };
    let options = in_brackets(&options);
    format!(
        "Regressing {} on {}{options} gave {}{left_out}.",
        names::y(analysis),
        names::x(analysis),
        results.join(", ")
    )
}

/// Some rows, by their first few runs. `total` is how many there are in all.
pub fn row_list(rows: &RowSet, total: usize, most_runs: usize) -> String {
    let named = RowSet::of_runs(rows.runs().iter().take(most_runs).cloned());
    let more = if named.count() < total { ", …" } else { "" };
    format!("{} {}{more}", if total == 1 { "row" } else { "rows" }, named.to_string().replace(',', ", "))
}

pub fn filters(filters: &[Filter], schema: &Schema) -> String {
    match filters {
        [only] => only.text(schema),
        _ => Filter::All(filters.to_vec()).text(schema),
    }
}

fn why_left_out(analysis: &Analysis, status: Status) -> String {
    let rows = &analysis.spec.rows;
    match status {
        Status::Domain if analysis.spec.model.differences => "without a change".to_owned(),
        Status::Domain => "out of domain".to_owned(),
        Status::Averaged => format!("averaged by {}", analysis.spec.model.bucket.map_or("", Bucket::name)),
        Status::Earlier => {
            format!("before the last {}", count(analysis.table.rows() - analysis.selection.left_out.earlier))
        }
        Status::Filtered => format!("filtered, keeping {}", filters(&rows.filters, analysis.schema())),
        Status::Control => format!("not fitted, for failing {}", filters(&rows.standards, analysis.schema())),
        _ => status.name().to_owned(),
    }
}

/// For each reason, how many rows are left out and, up to so many runs, which.
pub fn left_out(analysis: &Analysis, most_runs: usize) -> Vec<String> {
    analysis.selection.left_out.reasons().map(|status| left_out_for(analysis, status, most_runs)).collect()
}

fn left_out_for(analysis: &Analysis, status: Status, most_runs: usize) -> String {
    let total = analysis.selection.left_out.count(status);
    let named = (analysis.selection.first_rows(status))
        .filter(|rows| most_runs > 0 && !rows.is_empty() && !matches!(status, Status::Averaged | Status::Earlier))
        .map(|rows| row_list(rows, total, most_runs));
    format!("{} {}{}", count(total), why_left_out(analysis, status), in_brackets(named.as_slice()))
}

/// The same in one clause, for a plot's title, if there are any. A calibration's unknowns and controls are not among them.
pub fn left_out_in_brief(analysis: &Analysis) -> Option<String> {
    let are_unknowns = !analysis.spec.rows.standards.is_empty() && analysis.selection.y.missing == 0;
    let is_lost = |&status: &Status| status != Status::Control && !(status == Status::Missing && are_unknowns);
    let lost = analysis.selection.left_out.reasons().filter(is_lost);
    let reasons: Vec<String> = lost.map(|status| left_out_for(analysis, status, 3)).collect();
    (!reasons.is_empty()).then(|| format!("left out: {}", reasons.join("; ")))
}

/// "16 to 41"
pub fn range(span: Span, unit: Unit) -> String {
    let Interval { low, high, .. } = Interval::new(None, Some(span.low), Some(span.high), unit);
    format!("{} to {}", number::trimmed(&low.unwrap_or_default()), number::trimmed(&high.unwrap_or_default()))
}

pub fn better_curve(column: &str) -> String {
    format!("A curve in {column} accounts for much more.")
}

/// What the user should know about how x and y were picked.
pub fn choice(chosen: Chosen, model: &ModelSpec, schema: &Schema) -> Option<String> {
    let [x, y] = [model.x, model.y].map(|column| schema.name(column));
    match chosen {
        Chosen::Clearly => None,
        Chosen::ByGuess { .. } => Some(format!("Guessed {y} against {x}.")),
        Chosen::ByCorrelation { compared, curved } => {
            let best = format!("{x} is the best correlated with {y} of {} compared.", counted(compared, "column"));
            Some(match curved {
                Some(curved) => format!("{best} {}", better_curve(schema.name(curved))),
                None => best,
            })
        }
    }
}

/// The same for one line of the screen, which has the columns' names already, with the key to press.
pub fn choice_in_explorer(chosen: Chosen, model: &ModelSpec, schema: &Schema) -> Option<String> {
    match chosen {
        Chosen::ByGuess { .. } => {
            Some("Guessed which columns to fit: A shows all pairs, and y or x picks another.".into())
        }
        Chosen::ByCorrelation { curved: Some(curved), .. } => {
            Some(format!("{} x picks it.", better_curve(schema.name(curved))))
        }
        _ => choice(chosen, model, schema),
    }
}

/// A flag that the explorer has left out, and why.
pub fn rejected(rejected: &[Rejected]) -> String {
    let mut flags: Vec<&str> = rejected.iter().map(|one| one.flag).collect();
    flags.dedup();
    let reasons: Vec<String> = rejected.iter().map(|one| one.refusal.to_string()).collect();
    capitalised(&format!("ignored {}: {}", flags.join(" and "), reasons.join("; ")))
}

pub fn date_order(order: DateOrder) -> &'static str {
    match order {
        DateOrder::Dmy => "day first",
        DateOrder::Mdy => "month first",
        DateOrder::Ymd => "year first",
    }
}

fn form(provenance: &Provenance) -> Vec<String> {
    let mut parts = Vec::new();
    parts.extend(provenance.packing.map(str::to_owned));
    parts.extend(provenance.encoding.map(|encoding| encoding.name().to_owned()));
    parts.push(match &provenance.form {
        Form::Sheet { name, of } => format!("sheet \"{name}\" of {of}"),
        Form::Sideways => "turned, so that each line is a column".into(),
        Form::Pairs => "pairs in brackets".into(),
        Form::Typed => "typed; I edits it".into(),
        Form::Parquet => "Parquet".into(),
        Form::JsonLines => "JSON lines".into(),
        Form::JsonArray { key: None } => "JSON records".into(),
        Form::JsonArray { key: Some(key) } => format!("JSON records under \"{key}\""),
        Form::Delimited(Separator::Spaces) => "space-separated".into(),
        Form::Delimited(separator) => format!("{}-separated", separator.name()),
    });
    if !matches!(provenance.form, Form::Delimited(_) | Form::Sheet { .. }) {
        // These name their columns without a header.
        return parts;
    }
    parts.push(match &provenance.header_lines {
        Some(lines) if lines.start() == lines.end() => format!("header on line {}", lines.start()),
        Some(lines) => format!("header on lines {}-{}", lines.start(), lines.end()),
        None => "no header".into(),
    });
    parts.extend(provenance.has_row_names.then(|| "row names in column 1".into()));
    parts
}

fn skipped_lines(provenance: &Provenance) -> Option<String> {
    let skipped = provenance.skipped;
    let places = [(skipped.above, "above"), (skipped.among, "among the rows"), (skipped.below, "below")];
    let with_any = places.into_iter().filter(|&(lines, _)| lines > 0);
    let counts: Vec<String> = with_any.map(|(lines, place)| format!("{} {place}", counted(lines, "line"))).collect();
    (!counts.is_empty()).then(|| format!("skipped {}", counts.join(" and ")))
}

/// "time in ms (from s)", where a column's cells were written in several units.
fn one_scale(name: &str, measure: &Measure) -> Option<String> {
    let unit = measure.symbol.as_deref().unwrap_or("plain numbers");
    let step = if measure.is_binary() { ", by 1,024s" } else { "" };
    (!measure.brought_from.is_empty())
        .then(|| format!("{name} in {unit} (from {}{step})", measure.brought_from.join(", ")))
}

/// How the file was read, in one line. The analysis adds the formats of the columns in use.
pub fn reading(table: &Table, analysis: Option<&Analysis>) -> String {
    if let Origin::BuiltIn(sample) = table.origin() {
        return format!("built-in sample; source: {}", sample.credit);
    }
    let provenance = table.provenance();
    let mut parts: Vec<String> =
        table.source().archive().map(|files| format!("zip, {}", catalog::read(files))).into_iter().collect();
    parts.extend(form(&provenance));
    parts.extend(table.source().tables_in_file().map(catalog::read));
    for column in analysis.iter().flat_map(|analysis| analysis.selection.columns()) {
        let format = match column.format {
            CellFormat::Number(decimal) => format!("decimal {}", decimal.name()),
            CellFormat::Date(order) => format!("dates {}", date_order(order)),
        };
        if column.format_mattered && !parts.contains(&format) {
            parts.push(format);
        }
    }
    let columns = analysis.into_iter().flat_map(Analysis::numeric_columns);
    parts.extend(columns.filter_map(|(column, cells)| one_scale(table.name(column), &cells.measure)));
    parts.extend(skipped_lines(&provenance));
    parts.join(", ")
}

/// "1,200,000 rows, 24 of 205 MB"
pub fn progress(progress: Progress) -> String {
    let megabytes = |bytes: u64| count((bytes / 1_000_000) as usize);
    match progress.total {
        Some(total) => {
            format!("{}, {} of {} MB", counted(progress.rows, "row"), megabytes(progress.bytes), megabytes(total))
        }
        None => format!("{} MB", megabytes(progress.bytes)),
    }
}

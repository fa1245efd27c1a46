//! The results in plain words. They claim association, never cause.

use super::names;
use super::number::{self, brief, count, counted, figure, given, p_equals, percent};
use crate::analysis::choice::Chosen;
use crate::analysis::{Analysis, Filter, Note, Rejected, RowSet, Status, Transform};
use crate::data::{CellFormat, DateOrder, Form, Origin, Progress, Schema, Separator, Table, Unit};
use crate::stats::Span;

/// How many units of the model's scale make one of natural logarithm, under a logarithm.
fn per_log(transform: Transform) -> Option<f64> {
    match transform {
        Transform::Log => Some(1.0),
        Transform::Log10 => Some(std::f64::consts::LOG10_E),
        _ => None,
    }
}

/// What the slope means.
pub fn meaning(analysis: &Analysis) -> String {
    let meaning = meaning_of_slope(analysis);
    match analysis.spec.group {
        Some(group) => format!("Pooled over {}: {meaning}", analysis.schema().name(group)),
        None => meaning,
    }
}

fn meaning_of_slope(analysis: &Analysis) -> String {
    let (spec, schema, slope) = (&analysis.spec, analysis.schema(), analysis.slope());
    let (x, y) = (schema.name(spec.x), schema.name(spec.y));
    if spec.shape.degree > 1 {
        let last = analysis.model.inference.coefficient(spec.shape.degree, 0.0);
        let term = names::term(analysis, last.power);
        return match last.p {
            Some(p) if p < 1.0 - spec.level => format!("The last power, {term}, earns its place ({}).", p_equals(p)),
            Some(p) => format!("The last power, {term}, adds little ({}): try a lower degree.", p_equals(p)),
            None => "The curve passes through every point.".into(),
        };
    } else if slope.estimate == 0.0 {
        return format!("The line is level: {y} does not move with {x}.");
    }
    let (step, subject) = match (per_log(spec.x_transform), analysis.selection.x.unit, analysis.model.range.x.radius())
    {
        (Some(per_log), ..) => (per_log * 1.01f64.ln(), format!("1% more {x}")),
        (_, Unit::Number, _) => (1.0, format!("One more {}", names::x(analysis))),
        (_, Unit::Time, _) | (_, _, ..0.5) => (1.0 / 24.0, "The slope is per day: each hour".into()),
        _ => (1.0, "Each day".into()),
    };
    let (change, more) = (step * slope.estimate, if slope.estimate > 0.0 { "more" } else { "less" });
    let object = match (per_log(spec.y_transform).map(|per_log| (change / per_log).exp_m1()), analysis.selection.y.unit)
    {
        (Some(growth @ -0.9..2.0), _) => {
            format!("{} {more} {y}", percent(growth.abs(), if growth.abs() < 0.01 { 2 } else { 3 }))
        }
        (Some(_), _) if change.abs() < 200.0 => {
            format!("{} times the {y}", brief((change / per_log(spec.y_transform).unwrap_or(1.0)).exp(), 3))
        }
        (_, Unit::Number) => format!("{} {more} {}", brief(change.abs(), 4), names::y(analysis)),
        _ => format!("a {y} {} days {}", brief(change.abs(), 4), if change > 0.0 { "later" } else { "earlier" }),
    };
    let unsure = slope.p.is_some_and(|p| p >= 1.0 - spec.level);
    format!("{subject} goes with {object}{}.", if unsure { ", but that could be chance" } else { "" })
}

/// A results sentence that is ready to cite.
pub fn citation(analysis: &Analysis) -> String {
    let (spec, fit, slope) = (&analysis.spec, analysis.fit(), analysis.slope());
    let mut options = names::model_options(spec, analysis.schema());
    options.retain(|option| !option.starts_with("by "));
    options.extend(spec.group.map(|group| format!("pooled over {}", analysis.schema().name(group))));
    options.extend((!spec.shape.intercept).then(|| "through the origin".into()));
    let options = if options.is_empty() { String::new() } else { format!(" ({})", options.join(", ")) };
    let [estimate, low, high] = number::interval(Some(slope.estimate), (slope.low, slope.high), Unit::Number);
    let per = if analysis.selection.x.unit == Unit::Number { "" } else { " per day" };
    let test = fit.anova().test;
    let result = match slope.t {
        _ if spec.shape.degree > 1 => {
            format!(
                "a curve of degree {}, F({}, {}) = {}, {}",
                spec.shape.degree,
                test.df.numerator,
                test.df.denominator,
                figure(test.f),
                p_equals(test.p)
            )
        }
        Some(t) => {
            let level = number::level(spec.level);
            format!(
                "a slope of {estimate}{per} ({level} CI {low} to {high}), t({}) = {}, {}",
                fit.df(),
                number::statistic(t),
                p_equals(slope.p)
            )
        }
        None => format!("a slope of {estimate}{per}"),
    };
    let r_squared =
        fit.r_squared().map(|share| format!(", {} = {}", r_squared_name(analysis), number::share(Some(share))));
    let left_out = match analysis.selection.left_out.total() {
        0 => String::new(),
        rows => format!(" ({} left out)", counted(rows, "row")),
    };
    let (x, y) = (names::x(analysis), names::y(analysis));
    format!(
        "Regressing {y} on {x}{options} gave {result}{}, n = {}{left_out}.",
        r_squared.unwrap_or_default(),
        count(fit.n)
    )
}

pub fn r_squared_name(analysis: &Analysis) -> &'static str {
    if analysis.spec.shape.intercept { "R²" } else { "uncentred R²" }
}

/// Some rows, by their first few runs. `total` is how many there are in all.
pub fn row_list(rows: &RowSet, total: usize, most_runs: usize) -> String {
    let named = RowSet::of_runs(rows.runs().iter().take(most_runs).cloned());
    let more = if named.count() < total { ", …" } else { "" };
    format!("{} {}{more}", if total == 1 { "row" } else { "rows" }, named.to_string().replace(',', ", "))
}

pub fn filters(filters: &[Filter], schema: &Schema) -> String {
    filters.iter().map(|filter| filter.text(schema)).collect::<Vec<_>>().join(" and ")
}

/// For each reason, how many rows are left out and which.
pub fn left_out(analysis: &Analysis, most_runs: usize) -> Vec<String> {
    let (spec, selection) = (&analysis.spec, &analysis.selection);
    let reason = |(status, total): (Status, usize)| {
        let why = match status {
            Status::Domain => "out of domain".to_owned(),
            Status::Filtered => format!("filtered, keeping {}", filters(&spec.filters, analysis.schema())),
            Status::Control => format!("not standards, which are {}", filters(&spec.standards, analysis.schema())),
            _ => status.name().to_owned(),
        };
        let rows = selection.first_rows.iter().find(|first| first.0 == status).filter(|_| most_runs > 0);
        format!(
            "{} {why}{}",
            count(total),
            rows.map(|first| format!(" ({})", row_list(&first.1, total, most_runs))).unwrap_or_default()
        )
    };
    selection.left_out.reasons().map(reason).collect()
}

/// "16 to 41"
pub fn range(span: Span, unit: Unit) -> String {
    let [_, low, high] = number::interval(None, (Some(span.low), Some(span.high)), unit);
    format!("{} to {}", number::trimmed(&low), number::trimmed(&high))
}

pub fn note(analysis: &Analysis, note: Note) -> String {
    let (spec, schema, selection) = (&analysis.spec, analysis.schema(), &analysis.selection);
    let (x, y) = (schema.name(spec.x), schema.name(spec.y));
    let range = || range(analysis.model.range.x, selection.x.unit);
    match note {
        Note::UnreadableCells(column) => {
            let place = [spec.x, spec.y].iter().position(|&known| known == column).unwrap_or(2);
            let cells = selection.columns().nth(place).unwrap_or(&selection.x);
            let examples: Vec<String> = cells
    .unreadable_examples()
    .map(|cell| format!("\"{}\" (row {})", cell.text.chars().take(24).collect::<String>(), cell.row + 1))
    .collect();
            let more = if cells.unreadable > examples.len() { ", …" } else { "" };
            format!(
                "{} of {} could not be read: {}{more}.",
                counted(cells.unreadable, "cell"),
                schema.name(column),
                examples.join(", ")
            )
        }
        Note::TotalRow(row) => {
            format!("Row {0} sums up the others, so it is left out; --include {0} restores it.", row + 1)
        }
        Note::UnknownValue(place) => capitalised(&selection.unknown_values[place].to_string()),
Note::Pooled => "Each group has its own line. Coefficients, checks and whatever is marked as pooled are of one line through all the groups.".into(),
Note::NoInference => {
            "With as many rows as coefficients, the fit is exact and nothing is left to test it with.".into()
        }
        Note::ConstantY => format!("{y} is constant, so there is no correlation."),
        Note::PerfectFit => {
            "The fit is perfect: the residuals are rounding error, so tests and checks are undefined.".into()
        }
        Note::InterceptExtrapolated if selection.x.unit == Unit::Date => {
            "The intercept is the value on 1970-01-01, outside the data, so it means nothing by itself.".into()
        }
        Note::InterceptExtrapolated => {
            format!("0 is outside the range of {}, so the intercept means nothing by itself.", names::x(analysis))
        }
        Note::PredictionExtrapolated(at) => {
            format!(
                "{x} = {} is outside the data ({}), so the prediction is an extrapolation.",
                given(at, selection.x.unit),
                range()
            )
        }
        Note::SolutionExtrapolated(at) => {
            format!(
                "{y} = {} is reached outside the data ({x} {}), so that is an extrapolation.",
                given(at, selection.y.unit),
                range()
            )
        }
        Note::Medians => {
            format!("Taken back from {}, a prediction is a median of {y} and not a mean.", names::y(analysis))
        }
        Note::NoWeightForNewPoint => "A new observation has no weight in the column, so it has no interval.".into(),
        Note::UncentredRSquared => {
            "Through the origin R² is uncentred, and cannot be compared with that of a fit with an intercept.".into()
        }
        Note::RobustErrors => {
            format!(
                "The coefficients, the slope test and the mean's band use {} errors. F, σ and the intervals for a new observation or a solved x are classic.",
                names::std_errors(spec.std_errors)
            )
        }
        Note::RobustUndefined => "A row has leverage 1, so HC3 errors are undefined.".into(),
        Note::ShortSeries => "Newey-West intervals run narrow in short series.".into(),
    }
}

/// What the user should know about how x and y were picked.
pub fn choice(chosen: Chosen, x: &str, y: &str) -> Option<String> {
    match chosen {
        Chosen::Clearly => None,
        Chosen::ByGuess => Some(format!("Guessed {y} against {x}: press y or x to choose other columns.")),
        Chosen::ByCorrelation(compared) => {
            Some(format!("{x} is the best correlated with {y} of {} compared.", counted(compared, "column")))
        }
    }
}

/// The flags that the explorer has left out, and why the first one is.
pub fn rejected(rejected: &[Rejected]) -> String {
    let flags: Vec<&str> = rejected.iter().map(|wish| wish.flag).collect();
    let reason = rejected.first().map(|wish| wish.refusal.to_string()).unwrap_or_default();
    capitalised(&format!("ignored {}: {reason}", flags.join(" and ")))
}

pub fn date_order(order: DateOrder) -> &'static str {
    ["day first", "month first", "year first"][order as usize]
}

/// How the file was read, in one line. The analysis adds the formats of the columns in use.
pub fn reading(table: &Table, analysis: Option<&Analysis>) -> String {
    if let Origin::BuiltIn(sample) = table.origin() {
        return format!("built-in sample; source: {}", sample.credit);
    }
    let provenance = table.provenance();
    let mut parts: Vec<String> = provenance.gzip.then(|| "gzip".to_owned()).into_iter().collect();
    parts.extend(provenance.encoding.map(|encoding| encoding.name().to_owned()));
    parts.push(match &provenance.form {
        Form::Sheet { name, of } => format!("sheet \"{name}\" of {of}"),
        Form::Delimited(Separator::Spaces) => "space-separated".into(),
        Form::Delimited(separator) => format!("{}-separated", separator.name()),
    });
    parts.push(match &provenance.header_lines {
        Some(lines) if lines.start() == lines.end() => format!("header on line {}", lines.start()),
        Some(lines) => format!("header on lines {}-{}", lines.start(), lines.end()),
        None => "no header".into(),
    });
    for column in
        analysis.iter().flat_map(|analysis| analysis.selection.columns()).filter(|column| column.format_mattered)
    {
        let format = match column.format {
            CellFormat::Number(decimal) => format!("decimal {}", decimal.name()),
            CellFormat::Date(order) => format!("dates {}", date_order(order)),
        };
        parts.extend((!parts.contains(&format)).then_some(format));
    }
    let skipped = [
        (provenance.skipped.above, "above"),
        (provenance.skipped.among, "among the rows"),
        (provenance.skipped.below, "below"),
    ];
    let skipped: Vec<String> = skipped
        .iter()
        .filter(|part| part.0 > 0)
        .map(|&(lines, place)| format!("{} {place}", counted(lines, "line")))
        .collect();
    parts.extend((!skipped.is_empty()).then(|| format!("skipped {}", skipped.join(" and "))));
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

/// A clause as a sentence.
pub fn capitalised(clause: &str) -> String {
    let mut letters = clause.chars();
    let sentence: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    if sentence.ends_with(['.', '?']) { sentence } else { sentence + "." }
}

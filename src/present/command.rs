//! A spec as the command line that makes it again.

use std::path::Path;

use super::number::{exact, given};
use super::text::is_unsafe;
use crate::analysis::{Analysis, RowSet, Spec, StdErrors, Transform, Weights};
use crate::data::{Header, Kind, Origin, Source, Unit};

/// A longer command may not survive a terminal's paste or Windows' limit, so a file of arguments is offered.
pub const LONG_COMMAND: usize = 4000;
/// Linux refuses a single argument of 128 KiB, so a long list of rows is given in several.
const RUNS_PER_FLAG: usize = 1000;

fn row_lists(rows: &RowSet) -> impl Iterator<Item = String> {
    rows.runs().chunks(RUNS_PER_FLAG).map(|runs| RowSet::of_runs(runs.iter().cloned()).to_string())
}

/// The arguments, without the program's name or a subcommand.
pub fn arguments(source: &Source, spec: &Spec) -> Vec<String> {
    let (schema, mut words) = (source.schema(), input(source));
    let mut flag =
        |name: &str, value: Option<String>| words.extend(value.into_iter().flat_map(|value| [name.to_owned(), value]));
    // A column goes by position where its name would not come through whole, or would mean something else.
    let column = |column: usize| match schema.name(column) {
        name if name.contains(is_unsafe) && schema.find(&(column + 1).to_string()) == Ok(column) => {
            (column + 1).to_string()
        }
        name => name.to_owned(),
    };
    let transform = |transform: Transform| (transform != Transform::None).then(|| transform.name().to_owned());
    let unit = |column: usize| if schema.columns[column].kind == Kind::Date { Unit::Date } else { Unit::Number };
    let (x, y) = (|value: f64| given(value, unit(spec.x)), |value: f64| given(value, unit(spec.y)));
    flag("-x", Some(column(spec.x)));
    flag("-y", Some(column(spec.y)));
    flag("--x-transform", transform(spec.x_transform));
    flag("--y-transform", transform(spec.y_transform));
    flag("--degree", (spec.shape.degree > 1).then(|| spec.shape.degree.to_string()));
    flag(
        "--weights",
        match spec.weights {
            Weights::Column(index) if schema.name(index).starts_with("1/x") => Some((index + 1).to_string()),
            Weights::Column(index) => Some(column(index)),
            rule => rule.name(source.schema()).map(str::to_owned),
        },
    );
    flag("--se", (spec.std_errors != StdErrors::Classic).then(|| spec.std_errors.name().to_owned()));
    flag("--level", (spec.level != Spec::DEFAULT_LEVEL).then(|| exact(spec.level)));
    flag("--null-slope", spec.null_slope.map(exact));
    flag("--group", spec.group.map(column));
    flag("--label", spec.label.map(column));
    row_lists(&spec.exclude).for_each(|rows| flag("--exclude", Some(rows)));
    spec.boxes
        .iter()
        .for_each(|b| flag("--exclude-box", Some([x(b.x.low), x(b.x.high), y(b.y.low), y(b.y.high)].join(","))));
    spec.filters.iter().for_each(|filter| flag("--where", Some(filter.text(schema))));
    spec.standards.iter().for_each(|filter| flag("--standards", Some(filter.text(schema))));
    row_lists(&spec.include).for_each(|rows| flag("--include", Some(rows)));
    spec.predict.iter().for_each(|&value| flag("--predict", Some(x(value))));
    spec.solve.iter().for_each(|&value| flag("--solve", Some(y(value))));
    words.extend((!spec.shape.intercept).then(|| "--no-intercept".to_owned()));
    words
}

/// The arguments that name the input and say how to read it.
fn input(source: &Source) -> Vec<String> {
    let options = source.options();
    let mut words = match source.origin() {
        Origin::BuiltIn(sample) => vec!["--sample".into(), sample.name.into()],
        Origin::Path(path) if !source.is_piped() => {
            let name = path.to_string_lossy();
            // A bare word could be taken for a flag, a file of arguments or a subcommand.
            let bare = name.starts_with(['-', '@']) || name.chars().all(|letter| letter.is_ascii_lowercase());
            vec![if bare { format!("./{name}") } else { name.into_owned() }]
        }
        _ => vec!["-".into()],
    };
    let header = |header: Header| if let Header::Line(line) = header { line.to_string() } else { "none".into() };
    let flags = [
        ("--delimiter", options.separator.map(|separator| separator.name())),
        ("--decimal", options.decimal.map(|decimal| decimal.name().into())),
        ("--header", options.header.map(header)),
        ("--encoding", options.encoding.map(|encoding| encoding.name().to_lowercase())),
        ("--sheet", options.sheet.clone()),
        ("--date-order", options.date_order.map(|order| order.name().into())),
    ];
    words.extend(flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten());
    words
}

/// Quoted for a POSIX shell. Control characters are spelled out, so that the command is safe to print and to paste.
fn quote(word: &str) -> String {
    if !word.contains(is_unsafe) {
        let plain =
            !word.is_empty() && word.chars().all(|part| part.is_ascii_alphanumeric() || "-_./,:@".contains(part));
        return if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) };
    }
    let escaped = word
        .bytes()
        .map(|byte| if byte.is_ascii_alphanumeric() { char::from(byte).to_string() } else { format!("\\{byte:03o}") });
    format!("$'{}'", escaped.collect::<String>())
}

fn line(subcommand: Option<&str>, arguments: &[String]) -> String {
    let words = ["linefit"].into_iter().chain(subcommand).chain(arguments.iter().map(String::as_str));
    words.map(quote).collect::<Vec<_>>().join(" ")
}

/// The command that opens the explorer on a spec.
pub fn explorer(source: &Source, spec: &Spec) -> String {
    line(None, &arguments(source, spec))
}

/// The arguments of a spec, one on a line.
pub fn argument_file(source: &Source, spec: &Spec) -> String {
    arguments(source, spec).into_iter().map(|argument| argument + "\n").collect()
}

/// The command that opens the explorer on a file of arguments.
pub fn from_argument_file(path: &Path) -> String {
    line(None, &[format!("@{}", path.display())])
}

/// A subcommand on an analysis, with some more arguments.
pub fn subcommand(name: &str, analysis: &Analysis, more: &[&str]) -> String {
    let mut arguments = arguments(analysis.table.source(), &analysis.spec);
    arguments.extend(more.iter().map(|&word| word.to_owned()));
    line(Some(name), &arguments)
}

//! Data as a textbook prints it: in a table that lies on its side, or as a list of pairs.

use std::sync::Arc;

use crate::data::cells::content::Content;
use crate::data::draft::Draft;
use crate::data::find::record::Record;
use crate::data::find::records::Records;
use crate::data::options::ReadOptions;
use crate::data::provenance::Form;
use crate::data::schema::Schema;
use crate::data::sources::held::Held;
use crate::data::sources::reader::Reader;
use crate::data::sources::text::Text;
use crate::data::sources::text_records::TextRecords;

const MOST_BYTES: u64 = 256 << 10;
/// Each line of a sideways table is a variable.
const MOST_LINES: usize = 12;
/// Up to so many lines are too few for a fit as they stand.
const TOO_FEW_LINES: usize = 2;
const FEWEST_NAMED_VALUES: usize = 3;
const FEWEST_BARE_VALUES: usize = 4;
/// What may stand between a name and its values.
const AFTER_A_NAME: [char; 2] = [':', '='];

/// One line of a sideways table.
struct Variable {
    name: String,
    has_labels: bool,
    values: Vec<String>,
}

fn is_entry(text: &str) -> bool {
    Content::of_text(text).is_entry()
}

impl Variable {
    fn of(record: &Record) -> Option<Self> {
        let mut parts: Vec<&str> = match record.cells.as_slice() {
            [only] => only.text.split_whitespace().collect(),
            cells => cells.iter().map(|cell| cell.text.as_str()).collect(),
        };
        // "x: 1, 2, 3" has its first value in the cell of its name.
        if let Some((name, value)) = parts.first()?.split_once(AFTER_A_NAME).filter(|_| !is_entry(parts[0])) {
            parts.splice(..1, [name, value.trim()]);
        }
        // A line of labels has a name of one cell, as a header would.
        let first = parts.iter().position(|part| Content::of_text(part).is_value()).unwrap_or(1);
        let last = parts.iter().rposition(|part| !part.is_empty())?;
        let name = parts[..first].join(" ").trim_end_matches(AFTER_A_NAME).trim().to_owned();
        let values = parts.get(first..=last)?;
        let has_labels = !values.iter().any(|value| is_entry(value));
        let is_of_one_kind = has_labels || values.iter().all(|value| is_entry(value));
        is_of_one_kind.then(|| Self { name, has_labels, values: values.iter().map(|&value| value.into()).collect() })
    }
}

/// A table that is too wide for its page goes on under itself, with the same names again.
fn unwrapped(lines: Vec<Variable>) -> Vec<Variable> {
    let mut variables: Vec<Variable> = Vec::new();
    for line in lines {
        match variables.iter_mut().find(|variable| variable.name == line.name && !line.name.is_empty()) {
            Some(variable) => variable.values.extend(line.values),
            None => variables.push(line),
        }
    }
    variables
}

fn sideways(text: &Text, content: &str, options: &ReadOptions) -> Option<Draft> {
    if content.trim().lines().nth(MOST_LINES).is_some() {
        return None;
    }
    let records = TextRecords::open(text, options).ok()?;
    let records = records.first(records.start()..records.end(), MOST_LINES).ok()?;
    let is_rule = |record: &&Record| !record.cells.iter().any(|cell| cell.text.contains(char::is_alphanumeric));
    let lines = records.iter().filter(|record| !is_rule(record)).map(Variable::of).collect::<Option<_>>()?;
    let variables = unwrapped(lines);
    // With labels and a single line of numbers, it is a header over one row.
    let numeric = variables.iter().filter(|variable| !variable.has_labels).count();
    if numeric < variables.len() && numeric < TOO_FEW_LINES {
        return None;
    }

    let length = variables.first()?.values.len();
    let named = variables.iter().filter(|variable| !variable.name.is_empty()).count();
    let is_long_enough = match named {
        0 => variables.len() <= TOO_FEW_LINES && length >= FEWEST_BARE_VALUES,
        _ => named == variables.len() && length >= FEWEST_NAMED_VALUES && length > variables.len(),
    };
    if !is_long_enough || variables.iter().any(|variable| variable.values.len() != length) {
        return None;
    }
    let rows = (0..length).map(|row| variables.iter().map(|variable| variable.values[row].clone()).collect()).collect();
    Some(Draft::new(variables.into_iter().map(|variable| variable.name).collect(), rows))
}

/// `(1, 2), (3, 4)`, perhaps after some words or after `(x, y)`.
fn pairs(content: &str) -> Option<Draft> {
    let (introduction, list) = content.split_once('(')?;
    if introduction.contains(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let mut rows: Vec<Vec<String>> = Vec::new();
    for piece in list.split('(') {
        let (inside, after) = piece.split_once(')')?;
        if !after.replace("and", "").chars().all(|letter| letter.is_whitespace() || ",;.:=}]{[".contains(letter)) {
            return None;
        }
        // Where commas are decimal marks, a semicolon parts the values.
        let separator = if inside.contains(';') { ';' } else { ',' };
        rows.push(inside.split(separator).map(|cell| cell.trim().to_owned()).collect());
    }
    let width = rows[0].len();
    let has_names = !rows[0].iter().any(|cell| is_entry(cell));
    let names = if has_names { rows.remove(0) } else { vec![String::new(); width] };
    let is_row = |cells: &Vec<String>| cells.len() == width && cells.iter().all(|cell| is_entry(cell));
    (width >= 2 && !rows.is_empty() && rows.iter().all(is_row)).then(|| Draft::new(names, rows))
}

/// Whether a text that can be read either way is better turned.
fn serves_better(turned: &Schema, upright: &Schema, options: &ReadOptions) -> bool {
    // Each column of the turned table is a line of the upright one.
    let lines_of_numbers = turned.columns.iter().filter(|column| column.is_numeric()).count();
    let upright_is_too_short = lines_of_numbers <= TOO_FEW_LINES;
    if options.asked.is_empty() {
        return upright_is_too_short || !upright.is_named;
    }
    let is_all_numbers = lines_of_numbers == turned.columns.len();
    !upright.suits(&options.asked) && ((upright_is_too_short && is_all_numbers) || turned.suits(&options.asked))
}

/// The text in one of these forms, where that serves better than the `upright` table that it would otherwise be.
pub fn read(text: &Text, options: &ReadOptions, upright: Option<&Schema>) -> Option<Held> {
    if text.len() > MOST_BYTES || options.header.is_some() || text.is_live() {
        return None;
    }
    let content = String::from_utf8(text.read(0..text.len()).ok()?).ok()?;
    if let Some(draft) = pairs(&content) {
        return Some(Held::new(Arc::new(draft), Form::Pairs));
    }
    let draft = sideways(text, &content, options)?;
    let turned = Held::new(Arc::new(draft), Form::Sideways);
    upright.is_none_or(|upright| serves_better(turned.schema(), upright, options)).then_some(turned)
}

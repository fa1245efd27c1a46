//! The flags that name the input and say how to read it.

use std::path::PathBuf;

use clap::Args;

use super::flags::{Request, Words};
use super::job;
use super::parsers::{self, choice};
use crate::data::samples::{BuiltIn, SAMPLES};
use crate::data::{Catalog, DateOrder, Decimal, Header, Origin, ReadOptions, Separator, Source, TableChoice};

#[derive(Debug, Args)]
pub struct InputRequest {
    /// CSV or other text, a workbook, Parquet or JSON, or - for standard input; @FILE holds more arguments
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// A built-in data set, in place of a file
    #[arg(long, help_heading = job::READING, value_name = "NAME", conflicts_with = "file")]
    #[arg(value_parser = choice(&SAMPLES, |sample| sample.name))]
    sample: Option<&'static BuiltIn>,
    /// comma, semicolon, tab, bar, space, or the character itself
    #[arg(long, help_heading = job::READING, value_name = "SEP", value_parser = parsers::separator)]
    delimiter: Option<Separator>,
    /// The decimal mark: point or comma
    #[arg(long, help_heading = job::READING, value_name = "MARK", value_parser = parsers::decimal)]
    decimal: Option<Decimal>,
    /// The line that names the columns
    #[arg(long, help_heading = job::READING, value_name = "LINE|none", value_parser = parsers::header)]
    header: Option<Header>,
    /// Of text that is not UTF-8, such as cp949 or windows-1252
    #[arg(long, help_heading = job::READING, value_name = "NAME", value_parser = parsers::encoding)]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// Of a workbook: a name, or a position from 1 [default: the first with data]
    #[arg(long, help_heading = job::READING, value_name = "NAME", allow_hyphen_values = true)]
    sheet: Option<String>,
    /// Of several in a file, a sheet or an archive; all joins those with one header [default: the first with the columns]
    #[arg(long, help_heading = job::READING, value_name = "N|all", value_parser = parsers::table)]
    table: Option<TableChoice>,
    /// What 01/02/03 means
    #[arg(long, help_heading = job::READING, value_name = "ORDER", value_parser = choice(DateOrder::ALL, DateOrder::name))]
    date_order: Option<DateOrder>,
}

impl InputRequest {
    /// `None` where nothing is named.
    pub fn origin(&self) -> Option<Origin> {
        match (self.sample, &self.file) {
            (Some(sample), _) => Some(Origin::BuiltIn(sample)),
            (None, Some(path)) if path.as_os_str() == "-" => Some(Origin::Stdin),
            (None, path) => path.clone().map(Origin::Path),
        }
    }

    pub fn options(&self, request: &Request) -> ReadOptions {
        ReadOptions {
            separator: self.delimiter,
            decimal: self.decimal,
            header: self.header,
            encoding: self.encoding,
            sheet: self.sheet.clone(),
            date_order: self.date_order,
            table: self.table,
            follow: false,
            asked: request.x.iter().chain(&request.y).cloned().collect(),
        }
    }
}

/// The arguments that open a source again.
pub(super) fn arguments(source: &Source) -> Vec<String> {
    let mut words = Words::default();
    match source.origin() {
        Origin::BuiltIn(sample) => words.flag("--sample", [sample.name]),
        Origin::Path(path) if !source.is_piped() => words.word(as_file_argument(&path.to_string_lossy())),
        Origin::Typed(draft) => {
            words.word(draft.saved_as.get().map_or("-".into(), |path| as_file_argument(&path.to_string_lossy())))
        }
        _ => words.word("-"),
    }
    let options = source.options();
    words.flag("--delimiter", options.separator.map(Separator::name));
    words.flag("--decimal", options.decimal.map(Decimal::name));
    words.flag("--header", options.header.map(header_name));
    words.flag("--encoding", options.encoding.map(|encoding| encoding.name().to_lowercase()));
    words.flag("--sheet", &options.sheet);
    // Other columns than those first asked for might choose another table.
    let chosen = source.catalog().and_then(Catalog::number_read).filter(|&number| number > 1);
    words.flag("--table", options.table.or(chosen.map(TableChoice::Number)).map(table_name));
    words.flag("--date-order", options.date_order.map(DateOrder::name));
    words.finish()
}

/// A bare name could be taken for a flag, a file of arguments or a subcommand.
fn as_file_argument(path: &str) -> String {
    let could_mislead = path.starts_with(['-', '@']) || path.chars().all(|letter| letter.is_ascii_lowercase());
    if could_mislead { format!("./{path}") } else { path.to_owned() }
}

fn table_name(choice: TableChoice) -> String {
    match choice {
        TableChoice::Number(number) => number.to_string(),
        TableChoice::All => "all".into(),
    }
}

fn header_name(header: Header) -> String {
    match header {
        Header::Line(line) => line.to_string(),
        Header::None => "none".into(),
    }
}

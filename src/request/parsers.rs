//! Parsers for the values of single flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use crate::analysis::value::parse_number;
use crate::data::{Decimal, Header, Separator, TableChoice};

/// One of some values, by its name. Help and completions list the names.
pub fn choice<T: Clone + Send + Sync + 'static>(
    values: impl IntoIterator<Item = T>,
    name_of: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let values: Vec<T> = values.into_iter().collect();
    let names = PossibleValuesParser::new(values.iter().cloned().map(name_of));
    names
        .try_map(move |name| values.iter().find(|&value| name_of(value.clone()) == name).cloned().ok_or("not a choice"))
}

/// Any variant of an enum, by its name.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantArray + Into<&'static str> + Copy + Send + Sync,
{
    choice(T::VARIANTS.iter().copied(), T::into)
}

pub fn finite(text: &str) -> Result<f64, &'static str> {
    parse_number(text, Decimal::Point).ok_or("not a number")
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    finite(text).ok().filter(|&number| number > 0.0).ok_or("give a number above 0")
}

pub fn separator(text: &str) -> Result<Separator, &'static str> {
    Separator::parse(text).ok_or("give comma, semicolon, tab, bar, space, or one punctuation mark")
}

pub fn decimal(text: &str) -> Result<Decimal, &'static str> {
    match text {
        "." | "point" | "dot" => Ok(Decimal::Point),
        "," | "comma" => Ok(Decimal::Comma),
        _ => Err("give point or comma"),
    }
}

pub fn header(text: &str) -> Result<Header, &'static str> {
    match text.parse() {
        Ok(line @ 1..) => Ok(Header::Line(line)),
        _ if text == "none" => Ok(Header::None),
        _ => Err("give a line number from 1, or none"),
    }
}

pub fn table(text: &str) -> Result<TableChoice, &'static str> {
    match text.parse() {
        Ok(number @ 1..) => Ok(TableChoice::Number(number)),
        _ if text == "all" => Ok(TableChoice::All),
        _ => Err("give a number from 1, or all"),
    }
}

pub fn encoding(text: &str) -> Result<&'static Encoding, &'static str> {
    // The web's labels lack these common names of Windows code pages.
    let label =
        text.to_lowercase().replace("cp949", "euc-kr").replace("cp932", "shift_jis").replace("latin-1", "latin1");
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("not a known encoding; try cp949, windows-1252, shift_jis, gbk or utf-16le")
}

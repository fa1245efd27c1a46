//! Parsers for the values of single flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use crate::analysis::value::parse_number;
use crate::data::{Decimal, Header, Separator};

/// One of some named values. Help and completions list the names.
pub fn choice<T: Clone + Send + Sync + 'static>(
    named: impl IntoIterator<Item = (T, &'static str)>,
) -> impl TypedValueParser<Value = T> {
    let named: Vec<_> = named.into_iter().collect();
    let names = PossibleValuesParser::new(named.iter().map(|one| one.1));
    names.try_map(move |name| {
        named.iter().find(|one| one.1 == name).map(|one| one.0.clone()).ok_or("not one of the choices")
    })
}

pub fn finite(text: &str) -> Result<f64, &'static str> {
    parse_number(text, Decimal::Point).ok_or("not a number")
}

/// Small enough that sums of its squares stay in range.
pub fn moderate(text: &str) -> Result<f64, &'static str> {
    Some(finite(text)?).filter(|value| value.abs() <= 1e50).ok_or("must be no larger than 1e50")
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    Some(moderate(text)?).filter(|&value| value >= 1e-50).ok_or("must be above 0")
}

pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?)));
    size.filter(|(width, height)| (20..=1000).contains(width) && (8..=500).contains(height))
        .ok_or("give columns and lines, from 20x8 to 1000x500")
}

pub fn corners(text: &str) -> Result<[String; 4], &'static str> {
    text.split(',').map(str::to_owned).collect::<Vec<_>>().try_into().map_err(|_| "give four values: X1,X2,Y1,Y2")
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

pub fn encoding(text: &str) -> Result<&'static Encoding, &'static str> {
    // The web's labels lack these common names of Windows code pages.
    let label =
        text.to_lowercase().replace("cp949", "euc-kr").replace("cp932", "shift_jis").replace("latin-1", "latin1");
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("not a known encoding; try cp949, windows-1252, shift_jis, gbk or utf-16le")
}

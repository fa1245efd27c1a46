//! The command line that makes a spec again.

use std::path::Path;

use super::figure::FigureRequest;
use super::flags::Request;
use super::input;
use crate::analysis::diagnosis::Remedy;
use crate::analysis::{Analysis, Spec};
use crate::data::Source;
use crate::present::text::is_unsafe;

/// A longer command may not survive a terminal's paste or Windows' limit, so a file of arguments is offered.
pub const LONG_COMMAND: usize = 4000;

/// The arguments, without the program's name or a subcommand.
pub fn arguments(source: &Source, spec: &Spec) -> Vec<String> {
    [input::arguments(source), Request::of(spec, source.schema()).flags()].concat()
}

/// Quoted for a POSIX shell. Control characters are spelled out, so that the command is safe to print and to paste.
fn quote(word: &str) -> String {
    let is_plain = |part: char| part.is_ascii_alphanumeric() || "-_./,:@".contains(part);
    if word.contains(is_unsafe) {
        format!("$'{}'", word.bytes().map(octal_unless_alphanumeric).collect::<String>())
    } else if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

fn octal_unless_alphanumeric(byte: u8) -> String {
    if byte.is_ascii_alphanumeric() { char::from(byte).to_string() } else { format!("\\{byte:03o}") }
}

fn line<'a>(arguments: impl IntoIterator<Item = &'a str>) -> String {
    ["linefit"].into_iter().chain(arguments).map(quote).collect::<Vec<_>>().join(" ")
}

/// The arguments that ask for some remedies.
pub fn remedy_flags(analysis: &Analysis, remedies: impl IntoIterator<Item = Remedy>) -> Vec<String> {
    remedies
        .into_iter()
        .flat_map(|remedy| Request::of_remedy(remedy, &analysis.spec, analysis.schema()).flags())
        .collect()
}

/// Some arguments, as a shell takes them.
pub fn quoted(arguments: &[String]) -> String {
    arguments.iter().map(|argument| quote(argument)).collect::<Vec<_>>().join(" ")
}

/// The command that opens the explorer on a spec.
pub fn explorer(source: &Source, spec: &Spec, figure: &FigureRequest) -> String {
    let follow = source.options().follow.then_some("--follow");
    line(arguments(source, spec).iter().chain(&figure.flags()).map(String::as_str).chain(follow))
}

/// A subcommand on an analysis, with some more arguments.
pub fn subcommand(name: &str, analysis: &Analysis, more: &[&str]) -> String {
    let own = arguments(analysis.table.source(), &analysis.spec);
    line([name].into_iter().chain(own.iter().map(String::as_str)).chain(more.iter().copied()))
}

/// The arguments of a spec, one on a line.
pub fn argument_file(source: &Source, spec: &Spec) -> String {
    arguments(source, spec).into_iter().map(|argument| argument + "\n").collect()
}

/// The command that opens the explorer on a file of arguments.
pub fn from_argument_file(path: &Path, figure: &FigureRequest) -> String {
    line([format!("@{}", path.display())].iter().chain(&figure.flags()).map(String::as_str))
}

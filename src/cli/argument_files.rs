//! `@FILE` stands for the arguments that a file holds, one on a line.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use clap::{Command, CommandFactory};

use super::args::Arguments;
use super::stop::Stop;

const MAX_BYTES: u64 = 256 << 20;

/// The arguments, with each `@FILE` replaced by its lines. A flag's value stays as it is, since a column may be
/// called `@timestamp`, and so does whatever follows `--`.
pub fn expand(arguments: impl IntoIterator<Item = OsString>) -> Result<Vec<OsString>, Stop> {
    let mut expanded: Vec<OsString> = Vec::new();
    for argument in arguments {
        match argument.to_str().and_then(|text| text.strip_prefix('@')) {
            Some(name) if !name.is_empty() && !takes_next_as_it_is(&expanded) => {
                let text = read(Path::new(name)).map_err(|error| {
                    Stop::Usage(format!("cannot read arguments from {name}: {error}; for data, write ./@{name}"))
                })?;
                expanded.extend(text.lines().filter(|line| !line.is_empty()).map(OsString::from));
            }
            _ => expanded.push(argument),
        }
    }
    Ok(expanded)
}

fn read(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    let decoded = encoding_rs_io::DecodeReaderBytes::new(File::open(path)?);
    if decoded.take(MAX_BYTES).read_to_string(&mut text)? as u64 == MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(text)
}

/// Whether these arguments end in a flag that still lacks its value, or have passed `--`.
fn takes_next_as_it_is(arguments: &[OsString]) -> bool {
    let flags = flags_with_values(&Arguments::command());
    let mut awaits_value = false;
    for argument in arguments {
        if argument == "--" && !awaits_value {
            return true;
        }
        awaits_value = !awaits_value && flags.iter().any(|flag| argument == flag.as_str());
    }
    awaits_value
}

fn flags_with_values(command: &Command) -> Vec<String> {
    let mut flags: Vec<String> = command.get_subcommands().flat_map(flags_with_values).collect();
    for flag in command.get_arguments().filter(|flag| flag.get_action().takes_values()) {
        flags.extend(flag.get_short().map(|letter| format!("-{letter}")));
        flags.extend(flag.get_long().map(|word| format!("--{word}")));
    }
    flags
}

//! Arguments become settings, and settings start the explorer or write a report.

mod args;
mod argument_files;
mod commands;
mod completions;
mod manual;
mod progress;
mod settings;
mod values;

#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::analysis::Refusal;
use crate::base::memory;
use crate::data::{Origin, ReadError};
use crate::present::text::safe;

/// Why a command stopped.
#[derive(Debug, PartialEq)]
enum Stop {
    /// The data or a file is at fault.
    Data(String),
    /// The command line is.
    Usage(String),
    /// Whoever read the output has gone, and needs no message.
    ClosedPipe,
}

impl Stop {
    fn refused(refusal: impl Into<Refusal>, origin: &Origin) -> Self {
        match refusal.into() {
            Refusal::Request(reason) => Self::Usage(reason),
            Refusal::Read(error @ (ReadError::NoColumn { .. } | ReadError::NotAWorkbook)) => {
                Self::Usage(error.to_string())
            }
            refusal => Self::Data(format!("{}: {refusal}", origin.name())),
        }
    }
}

fn run() -> Result<(), Stop> {
    let arguments = argument_files::expand(std::env::args_os())?;
    let arguments = args::Arguments::parse_from(arguments);
    memory::catching(|| commands::run(arguments)).map_err(|error| Stop::Data(error.to_string()))?
}

/// Runs the program on the arguments of this process.
pub fn main() -> ExitCode {
    let (status, message) = match run() {
        Ok(()) | Err(Stop::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Stop::Data(message)) => (1, message),
        Err(Stop::Usage(message)) => (2, message),
    };
    // If even this cannot be written, the status is all that is left to say.
    let _ = writeln!(io::stderr(), "linefit: {}", safe(&message));
    ExitCode::from(status)
}

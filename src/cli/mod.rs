//! Arguments become settings, and settings start the explorer or write a report.

mod args;
mod argument_files;
mod commands;
mod completions;
mod manual;
mod misplaced;
mod progress;
mod settings;
mod stop;

#[cfg(test)]
mod tests;

use std::process::ExitCode;

use clap::Parser;

use crate::base::memory;
use stop::Stop;

fn run() -> Result<(), Stop> {
    let arguments = args::Arguments::try_parse_from(argument_files::expand(std::env::args_os())?)
        .unwrap_or_else(|error| misplaced::explained(error).exit());
    memory::catching(|| commands::run(arguments)).map_err(|error| Stop::Data(error.to_string()))?
}

/// Runs the program on the arguments of this process.
pub fn main() -> ExitCode {
    crate::base::containment::hide_from_hook();
    memory::keep_freed_blocks();
    match run() {
        Ok(()) | Err(Stop::ClosedPipe) => ExitCode::SUCCESS,
        Err(Stop::Data(message)) => {
            commands::mention(&message);
            ExitCode::from(1)
        }
        Err(Stop::Usage(message)) => {
            commands::mention(&message);
            ExitCode::from(2)
        }
    }
}

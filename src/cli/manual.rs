//! The manual page. There is only one, so it holds the subcommands and their flags too.

use std::io::{self, Write};

use clap::{Arg, Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, italic, line_break, roman};

use super::args::Arguments;
use crate::request::job;

pub fn write(out: &mut dyn Write) -> io::Result<()> {
    let command = with_flags_of_subcommands(Arguments::command());
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    synopsis_and_commands(&command).to_writer(out)?;
    page.render_options_section(out)?;
    page.render_version_section(out)
}

/// Adds the flags that only some subcommand has, under a heading for it.
fn with_flags_of_subcommands(mut command: Command) -> Command {
    for (name, heading) in [("plot", job::PLOTS), ("simulate", "Simulating")] {
        let is_new = |flag: &&Arg| command.get_arguments().all(|known| known.get_long() != flag.get_long());
        let flags = command.find_subcommand(name).into_iter().flat_map(Command::get_arguments).filter(is_new);
        let flags: Vec<Arg> = flags.map(|flag| flag.clone().help_heading(heading)).collect();
        command = command.args(flags);
    }
    command
}

fn synopsis_and_commands(command: &Command) -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", ["SYNOPSIS"]);
    let rest = || italic(" [FILE] [OPTIONS]");
    roff.text([bold("linefit"), rest(), line_break(), bold("linefit"), italic(" COMMAND"), rest()]);
    roff.control("SH", ["COMMANDS"]);
    roff.text([roman("With no command, linefit opens the explorer.")]);
    for subcommand in command.get_subcommands() {
        roff.control("TP", []);
        roff.text([bold(subcommand.get_name())]);
        roff.text([roman(subcommand.get_about().map(ToString::to_string).unwrap_or_default())]);
    }
    roff
}

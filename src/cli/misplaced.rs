//! Says which commands take a flag that was given to another.

use clap::CommandFactory;
use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use super::args::Arguments;

fn commands_with(flag: &str) -> Vec<String> {
    let program = Arguments::command();
    let takes_it = |command: &&clap::Command| command.get_arguments().any(|known| known.get_long() == Some(flag));
    let named = program.get_subcommands().filter(takes_it).map(|command| format!("'linefit {}'", command.get_name()));
    named.chain(takes_it(&&program).then(|| "the explorer".to_owned())).collect()
}

/// The same error, with that in place of a flag that only looks alike.
pub fn explained(mut error: Error) -> Error {
    let Some(ContextValue::String(given)) = error.get(ContextKind::InvalidArg) else { return error };
    let commands = commands_with(given.trim_start_matches("--"));
    if error.kind() == ErrorKind::UnknownArgument && !commands.is_empty() {
        let tip = format!("'{given}' is a flag of {}", commands.join(" and of "));
        error.remove(ContextKind::SuggestedArg);
        error.remove(ContextKind::Usage);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

//! Completions for shells. clap's scripts need mending in fish and zsh, where a file may stand in a subcommand's place.

use clap::CommandFactory;
use clap_complete::Shell;

use super::args::Arguments;

pub fn script(shell: Shell) -> String {
    let mut command = Arguments::command();
    let subcommands: Vec<String> = command.get_subcommands().map(|own| own.get_name().to_owned()).collect();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "linefit", &mut script);
    let script = String::from_utf8_lossy(&script).into_owned();
    match shell {
        Shell::Fish => for_fish(script, &subcommands),
        Shell::Zsh => for_zsh(&script, &subcommands),
        _ => script,
    }
}

/// clap finds the subcommand with fish's `argparse`, which takes `--x-transform` for a second `-x` and gives up.
/// A subcommand can only be the first word, so this looks there.
fn for_fish(script: String, subcommands: &[String]) -> String {
    let subcommands = subcommands.join(" ");
    script
        + &format!(
            "
function __fish_linefit_needs_command
    set -l words (commandline -opc)
    contains -- \"$words[2]\" {subcommands} help; or return 0
    echo $words[2]
    return 1
end

complete -c linefit -n __fish_linefit_needs_command --force-files
"
        )
}

/// clap expects the file first and the subcommand second. Here the first word is either, and only a subcommand takes
/// the words after it for its own.
fn for_zsh(script: &str, subcommands: &[String]) -> String {
    let file = script.lines().find(|line| line.starts_with("'::file")).unwrap_or_default();
    let rest = "\"*::: :->linefit\"";
    script
        .replacen(&format!("{file}\n\":: :_linefit_commands\""), "\":: :{_files; _linefit_commands}\"", 1)
        .replacen(rest, &format!("${{${{(M)words[2]:#({}|help)}}:+{rest}}}", subcommands.join("|")), 1)
        .replace("$line[2]", "$line[1]")
}

//! Completions, in the real shells. These run with `cargo test -- --ignored`.
#![cfg(unix)]

mod common;

use common::{folder_with, printed, shell};

/// What has been typed, and something that Tab must offer.
const LINES: [(&str, &str); 8] = [
    ("linefit sim", "simulate"),
    ("linefit dat", "data.csv"),
    ("linefit --sample piz", "pizza"),
    ("linefit data.csv --x-transform sq", "sqrt"),
    ("linefit fit dat", "data.csv"),
    ("linefit fit data.csv -x a --format mark", "markdown"),
    ("linefit plot --si", "--size"),
    ("linefit simulate --errors ske", "skewed"),
];

#[test]
#[ignore = "needs fish"]
fn fish_completes_before_and_after_a_subcommand() {
    let folder = folder_with("");
    for (line, wanted) in LINES {
        let script = format!("linefit completions fish | source; complete --do-complete '{line}'");
        let offered = printed(&mut shell("fish", folder.path(), &script));
        assert!(offered.contains(wanted), "{line}: {offered}");
    }
}

#[test]
#[ignore = "needs zsh"]
fn zsh_completes_before_and_after_a_subcommand() {
    let folder = folder_with("");
    for (line, wanted) in LINES {
        // zsh completes only at a terminal, so it runs in one of its own. Ctrl-a then puts `echo` before the line.
        let script = format!(
            r#"zmodload zsh/zpty; zpty inner zsh -f
            zpty -w inner 'bindkey -e; autoload -U compinit; compinit -uD; source <(linefit completions zsh); echo RE""ADY'
            zpty -r inner seen '*READY*'
            zpty -w inner $'{line}\t\t\x01echo LI""NE \x05 E""ND'
            zpty -r inner seen '*LINE*END*'; print -r -- $seen"#
        );
        let seen = printed(&mut shell("zsh", folder.path(), &script));
        assert!(seen.contains(wanted), "{line}: {seen}");
    }
}

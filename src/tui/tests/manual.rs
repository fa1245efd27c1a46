//! The manual says what the program does.

use super::Explorer;
use crate::tui::keys::KeyHelp;
use crate::tui::overlays::key_groups;

/// Each step of the tutorial is a row of a table: keys in backticks, and what then shows in bold.
#[test]
fn the_tutorial_shows_what_it_says() {
    let (mut explorer, mut steps) = (Explorer::sample("pizza"), 0);
    for line in include_str!("../../../docs/tutorial.md").lines() {
        if let Some(name) = line.strip_prefix("linefit --sample ") {
            explorer = Explorer::sample(name);
        } else if let [_, keys, seen, _] = line.split('|').collect::<Vec<_>>()[..]
            && seen.contains("**")
        {
            keys.split('`').skip(1).step_by(2).for_each(|keys| _ = explorer.press(keys));
            explorer.shows(&seen.split("**").skip(1).step_by(2).collect::<Vec<_>>());
            steps += 1;
        }
    }
    assert!(steps >= 25, "only {steps} steps were found");
}

#[test]
fn the_page_of_keys_is_the_key_table() {
    let table = |KeyHelp { heading, bindings }| {
        let rows = bindings.iter().map(|binding| match binding.keys {
            "" => format!("| by name, after `:` | {} |\n", binding.about),
            keys => format!("| `{}` | {} |\n", keys.replace(' ', "` `"), binding.about),
        });
        format!("## {heading}\n\n| Keys | Action |\n|---|---|\n{}\n", rows.collect::<String>())
    };
    let tables: String = key_groups().map(table).collect();
    assert!(include_str!("../../../docs/keys.md").contains(&tables), "docs/keys.md should hold:\n{tables}");
}

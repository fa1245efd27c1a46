//! Typing, pasting and changing data. The lines are R's.

use super::Explorer;
use crate::request::Request;
use crate::tui::Event;

const LINE: &str = "score = 46.795 + 4.423 hours";

fn empty_sheet() -> Explorer {
    let mut explorer = Explorer::launch(None, Request::default());
    explorer.press("I Enter").shows(&["Sheet", "The line appears once"]);
    explorer
}

fn type_exercise(explorer: &mut Explorer) -> &mut Explorer {
    for entry in "hours score 2 55 3 60 5 72 7 74 9 88 10 91".split(' ') {
        explorer.press(entry).press("Enter");
    }
    explorer
}

#[test]
fn the_panes_follow_each_entry_and_each_change_can_be_undone() {
    let mut explorer = empty_sheet();
    explorer.press("1 Enter 2 Enter 3 Enter 8 Enter").shows(&["y = -1.000 + 3.000 x", "2 rows"]);
    explorer.press("↑ → 6 Enter").shows(&[" + 2.000 x"]);
    explorer.press("Ctrl-z").shows(&["y = -1.000 + 3.000 x"]).press("Ctrl-y").shows(&[" + 2.000 x"]);
    explorer.press("↑ Ctrl-n 2 Tab 7 Tab").shows(&["3 rows"]).press("↑ Ctrl-d").shows(&["2 rows", " + 2.000 x"]);
    explorer.press("↑ ↑ dose Esc").shows(&[" + 2.000 dose", "I edit"]).press("u").shows(&[" + 2.000 x"]);
}

#[test]
fn a_whole_row_in_one_cell_is_spread_however_the_cell_is_left() {
    let mut explorer = empty_sheet();
    explorer.press("1 Space 2 Enter 3 Space 8 Esc").shows(&["y = -1.000 + 3.000 x"]);
}

#[test]
fn entries_that_are_typed_far_ahead_all_arrive() {
    let mut explorer = empty_sheet();
    explorer.lazy = true;
    type_exercise(&mut explorer).settle().shows(&[LINE, "6 rows"]);
}

#[test]
fn every_way_of_pasting_gives_the_same_line() {
    for pastes in [
        &["hours\tscore\r2\t55\r3\t60\r5\t72\r7\t74\r9\t88\r10\t91\r"][..],
        &["hours 2 3 5 7 9 10\nscore 55 60 72 74 88 91"],
        &["(hours, score): (2, 55), (3, 60), (5, 72), (7, 74), (9, 88), (10, 91)"],
        &["hours\n2\n3\n5\n7\n9\n10\n", "score: 55, 60, 72, 74, 88, 91"],
        &["hours;score\n2,0;55\n3,0;60\n5,0;72\n", "7 74\n9 88\n10 91\n"],
    ] {
        let mut explorer = empty_sheet();
        pastes.iter().for_each(|text| _ = explorer.send(Event::Paste(text.to_string())));
        explorer.shows(&[LINE, "6 rows"]);
    }
    let mut explorer = Explorer::launch(None, Request::default());
    explorer.send(Event::Paste("(1, 2), (3, 8)".into())).shows(&["y = -1.000 + 3.000 x"]);
}

#[test]
fn a_gap_in_a_pasted_column_stays_and_commas_in_doubt_are_asked_about() {
    let mut explorer = empty_sheet();
    explorer.send(Event::Paste("1,5\n2,5\n3,5\n4,5\n".into())).shows(&["Two columns", "1 and 5"]).press("↓ Enter");
    explorer.send(Event::Paste("\n25\n\n45\n".into())).shows(&["10.00 x", "2 of 4 rows"]);
}

#[test]
fn a_file_is_edited_as_a_copy_that_cannot_be_saved_over_it() {
    let text = "x;y\n1;2,5\n2;4,5\n3;6,5\n4;99\n";
    let mut explorer = Explorer::file(text);
    explorer.press("↓ e G I 8.5 Esc").shows(&["copy of data.csv", "y = 0.5000 + 2.0000 x", "1 excluded"]);
    let path = explorer.path();
    explorer.press("I Ctrl-s Ctrl-u").send(Event::Paste(path.display().to_string())).press("Enter");
    explorer.shows(&["Cannot write"]);
    assert_eq!(std::fs::read_to_string(path).unwrap(), text);
}

#[test]
fn typed_data_is_not_left_without_a_question() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.csv");
    let mut explorer = empty_sheet();
    type_exercise(&mut explorer).press("Esc Ctrl-o").shows(&["not saved"]).press("Esc q").shows(&["not saved"]);
    assert!(!explorer.effects.quit);
    explorer.press("Enter Ctrl-u").send(Event::Paste(path.display().to_string())).press("Enter");
    assert!(explorer.effects.quit && explorer.state.workspace.unsaved().is_none());
    assert_eq!(std::fs::read_to_string(path).unwrap(), "hours,score\n2,55\n3,60\n5,72\n7,74\n9,88\n10,91\n");
}

#[test]
fn saved_data_keeps_its_row_numbers_and_holds_no_formula() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.csv");
    let mut explorer = empty_sheet();
    explorer.press("=A1 Enter y Enter 1 Enter 2 Enter").send(Event::Paste("1,200.5".into()));
    explorer.press("Enter -4 Ctrl-n Ctrl-s Ctrl-u").send(Event::Paste(path.display().to_string())).press("Enter");
    assert_eq!(std::fs::read_to_string(path).unwrap(), "'=A1,y\n1,2\nNA,NA\n\"1,200.5\",-4\n");
}

#[test]
fn another_file_opens_without_the_choices_of_the_first() {
    let mut explorer = Explorer::sample("mtcars");
    explorer.press("e Ctrl-o pizza Enter").shows(&["sales = -6.944 + 17.713 advertisement", "20 rows"]);
    assert!(explorer.spec().rows.exclude.is_empty());
}

#[test]
fn a_row_may_be_typed_whole_and_several_predictions_asked_for_with_commas() {
    let mut explorer = empty_sheet();
    explorer.press("1 Space 2 Enter 3 Space 8 Enter").shows(&["y = -1.000 + 3.000 x", "2 rows"]);
    explorer.press("Esc p5.5, Space 12 Enter");
    assert_eq!(explorer.spec().questions.predict, [5.5, 12.0]);
}

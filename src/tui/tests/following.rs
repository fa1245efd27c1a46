//! Files that grow, shrink and are replaced while they are open.

use std::io::Write;

use super::Explorer;

fn append(explorer: &Explorer, text: &str) {
    std::fs::OpenOptions::new().append(true).open(explorer.path()).unwrap().write_all(text.as_bytes()).unwrap();
}

#[test]
fn a_file_that_has_grown_says_so_and_is_then_followed_with_its_choices_kept() {
    let mut explorer = Explorer::file("x,y\n1,3\n2,50\n3,7\n4,9\n");
    explorer.press("↓ e 2 + 1 G");
    append(&explorer, "5,11\n6,1");
    explorer.notices().shows(&["The file has grown", "W follow"]);
    explorer.press("W").shows(&["following", "4 of 5 rows", "zoomed", "Row 5"]);
    append(&explorer, "3\n7,15\n8,");
    explorer.notices().shows(&["y = 1.000 + 2.000 x", "6 of 7 rows", "zoomed", "Row 7"]);
    explorer.press("↑");
    append(&explorer, "17\n");
    explorer.notices().shows(&["7 of 8 rows", "Row 6"]).press("u").shows(&["following  8 rows"]);
    assert!(explorer.state.workspace.reopening_command().unwrap().ends_with("--follow"));
}

#[test]
fn a_log_that_is_rotated_or_cut_short_is_read_afresh() {
    let mut explorer = Explorer::file("x,y\n1,2\n2,4\n3,6\n4,8\n");
    explorer.press("W");
    let path = explorer.path();
    std::fs::rename(&path, path.with_extension("old")).unwrap();
    std::fs::write(&path, "x,y\n1,3\n2,6\n3,9\n").unwrap();
    explorer.notices().shows(&["was rotated", "3.000 x", "following  3 rows"]);
    std::fs::write(&path, "x,y\n1,5\n2,10\n3,15\n4,20\n5,25\n").unwrap();
    explorer.notices().shows(&["was cut short", "5.000 x", "following  5 rows"]);
}

#[test]
fn json_lines_are_followed_in_a_moving_window() {
    let record = |x: u32, y: u32| format!("{{\"x\": {x}, \"y\": {y}}}\n");
    let mut explorer = Explorer::file((1..=5).map(|x| record(x, x)).collect::<String>());
    explorer.press("W : last Enter 3 Enter").shows(&["1.000 x"]);
    append(&explorer, &((6..=8).map(|x| record(x, 4 * x)).collect::<String>() + "{\"x\": 9"));
    explorer.notices().shows(&["4.000 x", "5 before the last 3"]);
}

#[test]
fn the_pairs_of_columns_follow_too() {
    let mut explorer = Explorer::file("a,b,c\n1,1,5\n2,3,3\n3,2,8\n4,4,1\n");
    explorer.press("W A").shows(&["1 to 4"]);
    append(&explorer, "9,7,2\n");
    explorer.notices().shows(&["1 to 7"]);
}

#[test]
fn a_damaged_row_stops_the_following_and_is_named() {
    let mut explorer = Explorer::file("x,y\n1,2\n2,4\n3,7\n");
    explorer.press("W");
    append(&explorer, "4,8\n5,1,0\n6,12\n");
    explorer.notices().shows(&["stopped", "line 6 has 3 fields"]);
}

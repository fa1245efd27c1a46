//! Snapshots of whole screens. `INSTA_UPDATE=always cargo test` renews them.

use super::Explorer;

#[test]
fn screens_at_80_by_24() {
    for (name, sample, keys) in [
        ("opening", "pizza", ""),
        ("ascii", "pizza", "a 2 z b"),
        ("excluded", "mtcars", "i e"),
        ("checks", "calibration", "c"),
        ("transforms", "mammals", "t"),
        ("full_table", "pizza", "3 z"),
        ("working", "pizza", "i w Tab"),
        ("lab", "pizza", "D Enter"),
    ] {
        insta::assert_snapshot!(name, Explorer::sample(sample).press(keys).screen());
    }
}

#[test]
fn wide_characters_line_up() {
    let screen = Explorer::file("지점,광고비,매출\n서울 강남,1.5,20\n부산,2,35.5\nJeju,3.25,50\n대전,4,61\n")
        .resize(120, 30)
        .screen();
    let (_, panes) = screen.split_once('\n').unwrap();
    assert!(panes.lines().take(27).all(|line| crate::present::text::width(line) == 120), "{screen}");
    assert!(
        screen.contains("서울 강남    20        1.5") && screen.contains("Jeju         50        3.25"),
        "{screen}"
    );
}

#[test]
fn a_small_window_shows_the_focused_pane_alone() {
    let mut explorer = Explorer::sample("pizza");
    assert!(!explorer.resize(60, 20).shows(&["1 Data"]).screen().contains("Residuals"));
    assert!(!explorer.press("4").shows(&["4 Residuals"]).screen().contains("Data"));
}

#[test]
fn a_legend_counts_the_groups_that_it_has_no_room_for() {
    let kinds = ["online", "retail", "wholesale", "yearly"];
    let rows: String = (0..24).map(|row| format!("{row},{},{}\n", row * 2 + row % 5, kinds[row % 4])).collect();
    let mut explorer = Explorer::file(format!("x,y,kind\n{rows}"));
    explorer.press(": group Enter kind Enter").shows(&["● online  ▲ retail  ■ wholesale  +1"]);
    explorer.resize(160, 48).shows(&["■ wholesale  ◆ yearly"]);
}

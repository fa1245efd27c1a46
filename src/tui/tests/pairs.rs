//! The overview of all pairs, by its keys.

use super::Explorer;

#[test]
fn the_matrix_of_pairs_at_80_by_24() {
    insta::assert_snapshot!("pairs", Explorer::sample("mtcars").shows(&["A all pairs"]).press("A").screen());
}

#[test]
fn the_top_of_the_list_of_pairs_opens_as_a_fit() {
    let rows: String = (0..41_i32).map(|row| format!("{},{},{row}\n", (row - 20).pow(2), row * row * 7 % 31)).collect();
    let mut explorer = Explorer::file(format!("power,wind,temp\n{rows}"));
    explorer.press("y wind Enter A Tab g").shows(&["power against temp: a curve accounts for"]).press("Enter");
    assert_eq!([explorer.spec().model.x, explorer.spec().model.y], [2, 0]);
    explorer.press("x").shows(&["curve", "strongest first"]);
}

#[test]
fn pairs_fit_any_window_and_any_table() {
    for text in ["a,b,c\n1,7,\n2,7,\n3,7,\n", "a,b\n1,p\n2,q\n3,r\n", "a,b,c\n1,2,3\n"] {
        let mut explorer = Explorer::file(text);
        explorer.press("Esc A");
        for (width, height) in [(200, 60), (40, 12), (3, 3), (80, 24)] {
            explorer.resize(width, height).press("j l G Tab").screen();
        }
        explorer.shows(&["All pairs"]);
    }
}

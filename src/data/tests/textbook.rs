//! Tables that lie on their sides, and lists of pairs.

use crate::data::{Form, Input, Origin, ReadOptions, Source, Table};

fn read(text: &str, asked: &[&str]) -> Table {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("data.txt");
    std::fs::write(&path, text).unwrap();
    let options = ReadOptions { asked: asked.iter().map(|&name| name.into()).collect(), ..ReadOptions::default() };
    Table::load(Source::open(&Input::new(Origin::Path(path)), &options, |_, _| ()).unwrap(), &[], |_| ()).unwrap()
}

fn values(table: &Table, column: usize) -> Vec<f64> {
    table.column(column).unwrap().values.pages().flatten().copied().collect()
}

#[test]
fn each_way_that_a_textbook_prints_pairs_gives_the_same_columns() {
    for (text, names) in [
        ("hours,2,3.5,5,7\nscore,55,60,72,74\n", ["hours", "score"]),
        ("hours\t2\t3.5\t5\t7\r\nscore\t55\t60\t72\t74", ["hours", "score"]),
        ("Hours studied  2 3.5 5 7\nScore 55 60 72 74\n", ["Hours studied", "Score"]),
        ("hours;2;3,5;5;7\nscore;55;60;72;74\n", ["hours", "score"]),
        ("x: 2, 3.5, 5, 7\ny: 55, 60, 72, 74\n", ["x", "y"]),
        ("t = 2 3.5 5 7\nv = 55 60 72 74\n", ["t", "v"]),
        ("| a | 2 | 3.5 | 5 | 7 |\n|---|---|---|---|---|\n| b | 55 | 60 | 72 | 74 |\n", ["a", "b"]),
        ("x 2 3.5\ny 55 60\n\nx 5 7\ny 72 74\n", ["x", "y"]),
        ("2 3.5 5 7\n55 60 72 74\n", ["x", "y"]),
        ("(2, 55), (3.5, 60), (5,72) and (7, 74).", ["x", "y"]),
        ("(t, v): {(2; 55)\n(3,5; 60)\n(5; 72)\n(7; 74)}\n", ["t", "v"]),
    ] {
        let table = read(text, &[]);
        assert_eq!(table.schema().names(), names, "{text}");
        assert_eq!([values(&table, 0), values(&table, 1)], [[2.0, 3.5, 5.0, 7.0], [55.0, 60.0, 72.0, 74.0]], "{text}");
    }
}

#[test]
fn a_short_wide_table_stays_upright_unless_its_lines_are_asked_for() {
    let text = "country,2019,2020,2021,2022,2023\nChad,1,2,3,4,5\nPeru,2,4,5,9,9\nFiji,3,5,8,9,7\n";
    assert_eq!(values(&read(text, &["2019", "2020"]), 1), [1.0, 2.0, 3.0]);
    assert!(read(text, &[]).provenance().form != Form::Sideways);
    assert_eq!(values(&read(text, &["Chad", "Peru"]), 2), [2.0, 4.0, 5.0, 9.0, 9.0]);
    let labelled = "Student\tA\tB\tC\tD\nHours\t1\t2\t3\t4\nScore\t5\t7\t8\t12\n";
    assert_eq!(values(&read(labelled, &[]), 2), [5.0, 7.0, 8.0, 12.0]);
    assert_eq!(values(&read(labelled, &["A", "B"]), 2), [2.0, 7.0]);
}

#[test]
fn a_copy_holds_plain_numbers() {
    let draft = read("name;dose;y\n\"a, b\";1,5 mg;1.200,5\nc;2000 µg;NA\nd;3 mg;7\n", &[])
        .to_draft(&Default::default())
        .unwrap();
    assert_eq!(draft.names, ["name", "dose (µg)", "y"]);
    let row = |row: usize| [0, 1, 2].map(|column| draft.cell(row, column));
    assert_eq!([row(0), row(1)], [["a, b", "1500", "1200.5"], ["c", "2000", "NA"]]);
}

#[test]
fn a_paste_can_be_saved() {
    for text in
        ["\u{feff}\n\n1,", "1\t2\n3\t5\n", "hours\n2\n\n5\n", "1,5\n2,5\n", "(1, 2), (3, 4)", "a 1 2 3\nb 4 5 9"]
    {
        crate::properties::pastes_can_be_saved(text);
    }
}

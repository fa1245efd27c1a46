//! Numbers that stand for a missing value, and those that only look as if they did.

use std::sync::Arc;

use crate::data::cells::declared;
use crate::data::{CellState, MissingCodes, Table, is_nines};
use crate::testing::table;

/// `cells` are parted by spaces, and make the second column.
fn file(remarks: &str, cells: &str) -> Arc<Table> {
    let rows = cells.split(' ').enumerate().map(|(row, cell)| format!("{},{cell}\n", row + 1));
    table(format!("{remarks}i,v\n{}", rows.collect::<String>()))
}

fn codes(remarks: &str, cells: &str) -> Vec<f64> {
    file(remarks, cells).column(1).unwrap().codes.iter().map(|code| code.value).collect()
}

#[test]
fn nines_are_nothing_but_nines() {
    for value in [99.0, -9.99, -9999.0, 99.99, 99_999_999.0, 9.99e33, f64::from(-999.9f32)] {
        assert!(is_nines(value), "{value}");
    }
    for value in [9.0, 0.99, 990.0, 199.0, 99.09, -999.25, f64::INFINITY, f64::NAN] {
        assert!(!is_nines(value), "{value}");
    }
}

#[test]
fn nines_far_from_the_rest_are_missing_if_negative_or_repeated() {
    assert_eq!(codes("", "8.3 9.1 -9999 10.2 -1.5 11"), [-9999.0]);
    assert_eq!(codes("", "34 51 999 27 999 68 45"), [999.0]);
    assert_eq!(codes("", "3 -9999.0 4 -99 999.9 5 999.9 6"), [-99.0, 999.9, -9999.0]);
    assert_eq!(codes("", "21000 34000 -99 52000 48000 27000 61000 30000"), [-99.0]);
    assert_eq!(codes("", "0 0 -999 0 -999 -999 -999"), [-999.0]);
    let late = format!("{}-999 2", "1 2 3 ".repeat(100_000));
    let column = file("", &late).column(1).unwrap();
    assert_eq!((column.missing, column.state(300_000)), (1, CellState::Missing));
}

#[test]
fn true_values_of_nines_stay() {
    for cells in [
        "12 25 999 31 18 22",
        "99 199 999 149 999 249 129 79",
        "1.49 2.99 9.99 1.99 9.99 2.49",
        "$12 $25 $999 $999 $18 $22",
        "95.2 95.5 99.9 95.1 99.9 95.4",
        "-61 -63 -99 -62 -65 -64",
        "-120 40 -99 85 -30 12",
        "0 0 99 99 0 99",
        "-99 1 101 201 301",
        "999 999 999",
        "2.1 3.4 1.4 -9.9 7.6 4.3 0.1",
    ] {
        assert_eq!(codes("", cells), [0.0; 0], "{cells}");
    }
}

#[test]
fn the_text_of_a_file_declares_codes() {
    for (text, expected) in [
        ("# Missing values are -99.99.", &[-99.99][..]),
        ("# Months that are missing are\n# denoted by 999.9", &[999.9]),
        ("NODATA_value -9999", &[-9999.0]),
        ("_FillValue=9999", &[9999.0]),
        ("Missing,999", &[999.0]),
        ("Fehlwert: -99,9", &[-99.9]),
        ("-1 = not measured; 2 = good", &[-1.0]),
        ("No data is coded as 888 or 999", &[888.0, 999.0]),
        ("99 values are missing", &[]),
        ("Missing values: 12\nElevation: 999", &[]),
        ("The series has no gaps. Its lowest value is -99", &[]),
        ("Coverage with gaps is 99.9%", &[]),
    ] {
        let lines: Vec<String> = text.lines().map(str::to_owned).collect();
        assert_eq!(declared::codes(&lines), expected, "{text}");
    }
}

#[test]
fn a_declared_code_need_not_stand_apart() {
    assert_eq!(codes("# 999 means missing\n", "820 999 1040 910"), [999.0]);
    assert_eq!(codes("# Missing: -1\n", "0 2 -1 3"), [-1.0]);
    assert_eq!(codes("# Missing: -1\n", "-4 2 -1 3"), [0.0; 0]);
    let counted = file("# 99 means missing\n", &["5"; 120].join(" "));
    assert_eq!(counted.column(0).unwrap().missing, 0);
}

#[test]
fn the_user_adds_codes_or_stops_the_guessing() {
    let table = file("", "1 -999 M 2 7 M 3 4o");
    let gaps = |words: &[&str]| {
        let missing: MissingCodes = words.iter().copied().collect();
        table.keep(&[1], &missing).unwrap();
        let column = table.column_without(1, &missing).unwrap();
        (column.missing, column.unreadable)
    };
    assert_eq!(gaps(&[]), (1, 3));
    assert_eq!(gaps(&["none"]), (0, 3));
    assert_eq!(gaps(&["7"]), (2, 3));
    assert_eq!(gaps(&["M", "7"]), (4, 1));
    assert_eq!(gaps(&["none", "M"]), (2, 1));
    assert_eq!(gaps(&[]), (1, 3));
}

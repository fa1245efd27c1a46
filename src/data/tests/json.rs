//! Records in JSON, and text that only starts like them.

use super::formats::{gzip, read};
use super::{column, names_of};
use crate::data::error::JsonFault;
use crate::data::{Kind, ReadError};

#[test]
fn records_are_read_in_every_layout() {
    let [one, two] = [r#"{"x": 1.400, "t": {"y": 2}}"#, r#"{"t": {"y": "4"}, "x": 3e0}"#];
    for text in [
        format!("{one}\n{two}"),
        format!("\u{feff}{one}\r\n\r\n{two}\r\n"),
        format!("[{one},{two}]"),
        format!("[\n{one},\n{two}\n]\n"),
        format!(r#"{{"n": 2, "tags": [1, 2, 3], "links": [{{"a": 1}}], "data": [{one}, {two}], "next": null}}"#),
    ] {
        for bytes in [text.as_bytes(), &gzip(text.as_bytes())] {
            let table = read(bytes).unwrap();
            assert_eq!(names_of(&table), ["x", "t.y"], "{text}");
            assert_eq!([column(&table, "x"), column(&table, "t.y")], [Ok(vec![1.4, 3.0]), Ok(vec![2.0, 4.0])]);
        }
    }
}

#[test]
fn a_field_may_be_missing_null_or_late() {
    const ROWS: usize = 30_000;
    let mut records = vec![r#"{"x": 1, "t": null}"#.to_owned(); ROWS];
    let late: Vec<String> = (0..40).map(|field| format!(r#""f{field}": 7"#)).collect();
    records.push(format!(r#"{{"t": {{{}}}}}"#, late.join(",")));
    for text in [records.join("\n"), format!("[{}]", records.join(","))] {
        let table = read(text.as_bytes()).unwrap();
        assert_eq!((table.schema().width(), table.schema().columns[1].kind), (41, Kind::Number));
        let values = column(&table, "t.f39").unwrap();
        assert!(values[0].is_nan() && values[ROWS] == 7.0 && values.len() == ROWS + 1);
    }
}

#[test]
fn a_number_is_one_whatever_the_text_beside_it() {
    let table = read(b"{\"x\": \"1.500,5\"}\n{\"x\": 1.200}\n{\"x\": \"2,5\"}\n").unwrap();
    assert_eq!(column(&table, "x").unwrap()[1], 1.2);
}

#[test]
fn a_bad_line_is_refused_by_its_number() {
    for (text, bad) in [
        ("{\"x\":1\n{\"x\":2}\n", 1),
        ("{\"x\":1}\n{\"x\":\n{\"x\":3}\n", 2),
        ("{\"x\":1}\n{\"x\":2}\n\n{\"x\":3", 4),
        ("{\"x\":1}\n{\"x\":2}\nerror\n", 3),
        ("[\n{\"x\":1},\n{\"x\":2,}\n]", 3),
        ("[\n{\"x\":1},\n5]", 3),
    ] {
        let Err(ReadError::Json(JsonFault::Syntax { line, .. } | JsonFault::NotARecord(line))) = read(text.as_bytes())
        else {
            panic!("{text}")
        };
        assert_eq!(line, bad, "{text}");
    }
}

#[test]
fn a_first_cell_may_start_with_a_bracket() {
    for first in ["[s]", "{x}", "[1]", "{}", "[Na+] mM", "{\"a\":1}"] {
        let table = read(format!("{first}\ty\n1\t2\n3\t4\n").as_bytes()).unwrap();
        assert_eq!(column(&table, "y"), Ok(vec![2.0, 4.0]), "{first}");
    }
}

#[test]
fn pythons_words_for_what_is_not_finite_are_missing() {
    let records =
        [r#"{"x": NaN, "s": "a \"NaN"}"#, r#"{"x": -Infinity, "l": [NaN]}"#, r#"{"x": Infinity}"#, r#"{"x": 2}"#];
    for text in [records.join("\n"), format!("[{}]", records.join(","))] {
        let table = read(text.as_bytes()).unwrap();
        assert_eq!((table.column(0).unwrap().missing, column(&table, "x").unwrap()[3]), (3, 2.0));
        assert_eq!(table.records(&[0, 1]).unwrap(), [["NaN", "a \"NaN", ""], ["-Infinity", "", "[NaN]"]]);
    }
}

#[test]
fn a_line_like_the_others_is_valid_just_where_the_parser_says_so() {
    let line = r#"{"a":-10.5e+3,"name":"é\n b","a long name":[0,{}],"t":{"u":null},"v":"12345678901","w":0}"#;
    for place in (0..line.len()).filter(|&place| line.is_char_boundary(place) && line.is_char_boundary(place + 1)) {
        for other in ["", "0", "-", ".", "e", "\"", "\\", ",", "}", "{", " ", "\t", "N", "é"] {
            let changed = format!("{}{other}{}", &line[..place], &line[place + 1..]);
            let outcome = read(format!("{line}\n{line}\n{changed}").as_bytes());
            assert_eq!(outcome.is_ok(), serde_json::from_str::<serde::de::IgnoredAny>(&changed).is_ok(), "{changed}");
        }
    }
}

#[test]
fn a_bad_line_far_down_is_refused_by_its_number() {
    let text = "{\"x\":1}\n".repeat(100_000) + "{\"x\":01}\n";
    assert!(matches!(read(text.as_bytes()), Err(ReadError::Json(JsonFault::Syntax { line: 100_001, .. }))));
}

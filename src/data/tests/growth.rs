//! A table that has grown is the table that one reading of the whole would give.

use std::io::{Seek, Write};

use crate::data::{Accepts, Input, Origin, ReadOptions, Source, Table};

const EQUAL: Accepts = Accepts { less: false, equal: true, greater: false };

fn followed(file: &tempfile::NamedTempFile) -> Table {
    let options = ReadOptions { follow: true, ..ReadOptions::default() };
    let source = Source::open(&Input::new(Origin::Path(file.path().into())), &options, |_, _| ()).unwrap();
    Table::load(source, &[0], |_| ()).unwrap()
}

/// The first column, the rows of group b, and each row's group.
fn contents(table: &Table) -> (Vec<f64>, Vec<usize>, Vec<String>) {
    table.keep(&[0], &Default::default()).unwrap();
    let groups = table.categories(1).unwrap();
    (
        table.column(0).unwrap().values.pages().flatten().copied().collect(),
        table.compare_text(1, "b", EQUAL).unwrap().iter().collect(),
        (0..table.rows()).map(|row| groups.names[groups.code(row).unwrap()].clone()).collect(),
    )
}

#[test]
fn only_whole_records_are_taken_in_wherever_the_writing_pauses() {
    let start = "n,g,note\r\n1,a,\r\n2,b,\r\n";
    let rest = "3,c,\"two\r\nlines\"\r\n4,b,é\r\n5,a,\r\n";
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(start.as_bytes()).unwrap();
    let mut table = followed(&file);
    for byte in rest.bytes() {
        file.write_all(&[byte]).unwrap();
        table = table.grown().unwrap();
        let (numbers, _, groups) = contents(&table);
        assert_eq!(numbers, [1.0, 2.0, 3.0, 4.0, 5.0][..table.rows()]);
        assert_eq!(groups, ["a", "b", "c", "b", "a"][..table.rows()]);
    }
    assert_eq!((table.rows(), contents(&table).1), (5, vec![1, 3]));
}

#[test]
fn earlier_bytes_are_not_read_again() {
    let rows =
        |numbers: std::ops::Range<usize>| numbers.map(|n| format!("{n},{}\n", ["a", "b"][n % 2])).collect::<String>();
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(format!("n,g\n{}", rows(0..262_000)).as_bytes()).unwrap();
    let shorter = followed(&file);
    contents(&shorter);
    // Across the end of a page of values.
    file.write_all(rows(262_000..263_000).as_bytes()).unwrap();
    file.rewind().unwrap();
    file.write_all(&[0; 1000]).unwrap();
    let (numbers, of_b, groups) = contents(&shorter.grown().unwrap());
    assert!(numbers.into_iter().eq((0..263_000).map(f64::from)));
    assert!(of_b.into_iter().eq((1..263_000).step_by(2)));
    assert_eq!((groups.len(), contents(&shorter).0.len()), (263_000, 262_000));
}

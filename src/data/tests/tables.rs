//! A second table is never merged into the first, in a small file or a large one.

use std::io::{Cursor, Write};

use super::{column, open};
use crate::data::{Place, ReadError, ReadOptions, Table, TableChoice};
use crate::properties;
use crate::testing::{read, table};

/// `count` rows in which y is always the same.
fn rows(count: usize, y: u32) -> String {
    (1..=count).map(|x| format!("{x},{y}\n")).collect()
}

fn options(table: Option<TableChoice>, asked: &[&str]) -> ReadOptions {
    ReadOptions { table, asked: asked.iter().map(|&name| name.into()).collect(), ..ReadOptions::default() }
}

fn with(text: &str, table: Option<TableChoice>, asked: &[&str]) -> Result<Table, ReadError> {
    read(text, &options(table, asked))
}

fn places(table: &Table) -> Vec<Place> {
    table.source().catalog().into_iter().flat_map(|catalog| &catalog.tables).map(|table| table.place.clone()).collect()
}

#[test]
fn a_title_a_header_or_settings_start_another_table() {
    for (above, between) in [
        ("", "\nAnnual figures\nx,y\n"),
        ("", "Annual,\nx,y\n"),
        ("", ",\nAnnual\n"),
        ("", "u,v\n"),
        ("", "\nx,z\n"),
        ("Run 1\n", "Run 2\n"),
        ("# ", "\n\n# a,b\n"),
        ("Gain,10\nRange,5\n", "Gain,20\nRange,5\nx,y\n"),
        ("# gain: 10\n# run: 1\n", "# gain: 10\n# run: 2\nx,y\n"),
    ] {
        for count in [4, 12_000] {
            let text = format!("{above}x,y\n{}{between}{}", rows(count, 7), rows(3, 9));
            let first = table(&text);
            assert_eq!(column(&first, "y"), Ok(vec![7.0; count]), "{between:?}");
            assert_eq!(places(&first).len(), 2, "{between:?}");
            let second = with(&text, Some(TableChoice::Number(2)), &[]).unwrap();
            assert_eq!(column(&second, "2"), Ok(vec![9.0; 3]), "{between:?}");
        }
    }
}

#[test]
fn the_end_of_a_table_is_found_wherever_the_chunks_are_cut() {
    let named: String = (0..9000).map(|row| format!("s{row},{row},{}\n", row % 7)).collect();
    let text = format!("Before\nid,x,y\n{named},,\nAfter,,\nb,1,2\nc,3,4\n");
    assert_eq!(table(&text).rows(), 9000);
    for chunk_size in [61, 1000] {
        properties::chunks_and_scanner_change_nothing(text.as_bytes(), chunk_size);
    }
}

#[test]
fn comments_gaps_and_the_header_again_part_nothing() {
    for (above, between) in [
        ("", "x,y\n"),
        ("", "\n\n"),
        ("", "\n# paused\n"),
        ("# by\n# lab\n", "# by\n# lab\nx,y\n"),
        ("# run 1\n", "# run 2\n"),
    ] {
        let joined = table(format!("{above}x,y\n{}{between}{}", rows(4, 7), rows(3, 9)));
        assert_eq!((joined.rows(), places(&joined)), (7, vec![]), "{between:?}");
    }
    for text in [
        "x,y\n1,2\n2,3\nsensor reset\n3,5\n4,6\n",
        "id,x,y\na,1,2\nb,2,3\nc,lost,spilled\nd,3,5\ne,4,6\n",
        "t,v\n1,2\n2,3\n3,7\nERR,OVER\n5,6\n",
        "t,v\n1,2\n2,3\n3,7\n\nConnection lost, retrying\n4,6\n",
        "id,x,y,note\na,1,2,ok\nb,2,3,ok\nc,3,3,ok\n\nd,3,5\ne,4,6\n",
        "id,x,y,z\na,1,2,1\nb,2,3,1\nc,3,3,1\n\nd,3,5\ne,4,6\n",
        "procs ---io---\nr bi bo\n1 2 3\n2 3 4\nprocs ---io---\nr bi bo\n3 5 1\n4 6 1\n5 6 1\n",
        "id,x,y\na,1,2\nb,2,3\n\nc,,\nd,3,5\ne,4,6\n",
        "Towns\nid,x,y\nNorth,,\na,1,2\n,,\nSouth,,\nd,3,5\ne,4,6\n",
    ] {
        assert_eq!(table(text).rows(), 5, "{text:?}");
    }
}

#[test]
fn the_first_table_with_the_columns_is_taken_and_the_others_are_listed() {
    let text = "[Curve]\nwell,cycle\n1,1\n1,2\n\n[Summary]\nwell,name,ct,copies\n1,a,21.5,100\n2,b,22.5,200\n\nEnd of report\n";
    let summary = with(text, None, &["ct", "copies"]).unwrap();
    assert_eq!(column(&summary, "ct"), Ok(vec![21.5, 22.5]));
    assert_eq!(places(&summary), [Place::Lines(2..=4), Place::Lines(7..=10)]);
    assert_eq!(with(text, Some(TableChoice::Number(3)), &[]).err(), Some(ReadError::NoTable { number: 3, tables: 2 }));
}

#[test]
fn all_joins_the_tables_that_share_a_header() {
    let text = "Run 1\nx,y\n1,2\n2,3\n\nPeaks\na,b,c\n7,8,9\n8,9,7\n\nRun 2\nx,y\n3,5\n\nRun 3\n4,6\n5,8\n";
    let all = with(text, Some(TableChoice::All), &[]).unwrap();
    assert_eq!(column(&all, "y"), Ok(vec![2.0, 3.0, 5.0, 6.0, 8.0]));
}

#[test]
fn settings_and_results_are_no_tables() {
    let text = "Min,0,0\nMax,5,9\nGain,1,2\nZero,0,1\n\nx,y\n1,2\n2,3\n3,5\n\nslope,intercept\n1.5,0.33\n";
    let table = table(text);
    assert_eq!((column(&table, "y"), places(&table)), (Ok(vec![2.0, 3.0, 5.0]), vec![]));
    assert_eq!(table.provenance().skipped.below, 2);
}

fn unzipped(files: &[(&str, &str)], table: Option<TableChoice>, asked: &[&str]) -> Result<Table, ReadError> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(zip.finish().unwrap().get_ref()).unwrap();
    open(file.path(), &options(table, asked))
}

#[test]
fn the_files_of_an_archive_are_its_tables() {
    let files = [
        ("README.txt", "1 2\n3 4\n"),
        ("__MACOSX/._a.csv", "\0\0"),
        ("codes.csv", "code,meaning\na,one\n"),
        ("data/a.csv", "x,y\n1,2\n2,3"),
        ("data/b.csv", "u,v\n7,8\n8,1\n"),
        ("data/c.csv", "Second run\nx,y\n3,5\n4,6\n"),
    ];
    let second_column = |table, asked: &[&str]| column(&unzipped(&files, table, asked)?, "2");
    assert_eq!(second_column(None, &[]), Ok(vec![2.0, 3.0]));
    assert_eq!(second_column(None, &["u", "v"]), Ok(vec![8.0, 1.0]));
    assert_eq!(second_column(Some(TableChoice::Number(4)), &[]), Ok(vec![5.0, 6.0]));
    assert_eq!(second_column(Some(TableChoice::All), &[]), Ok(vec![2.0, 3.0, 5.0, 6.0]));
    assert_eq!(second_column(Some(TableChoice::Number(5)), &[]), Err(ReadError::NoTable { number: 5, tables: 4 }));
}

#[test]
fn the_first_of_very_many_tables_opens_with_only_some_of_the_others_listed() {
    let runs: String = (0..1100).map(|run| format!("Run {run}\nx,y\n1,2\n2,3\n3,5\n\n")).collect();
    let table = crate::testing::table(runs);
    let catalog = table.source().catalog().unwrap();
    assert_eq!((table.rows(), catalog.tables.len(), catalog.is_partial), (3, 1000, true));
}

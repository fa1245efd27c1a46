//! The cells of a sheet keep their types, and its table is found as in text.

use rust_xlsxwriter::{Format, Formula, Workbook};

use super::{column, open};
use crate::data::{CellState, Decimal, Header, ReadError, ReadOptions, Table, Unit};

/// Excel's number for 2024-01-29, which is day 19,751 since 1970.
const JANUARY_29: f64 = 45_320.0;

#[derive(Clone, Copy, Debug)]
enum Cell {
    Empty,
    Text(&'static str),
    Number(f64),
    /// A number with a format, which can make it a date, a time or a percentage.
    Shown(f64, &'static str),
    /// A formula with its stored result.
    Calculated(&'static str),
}
use Cell::{Calculated, Empty, Number, Shown, Text};

fn sheet_with(rows: &[Vec<Cell>], options: &ReadOptions) -> Result<Table, ReadError> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    for (row, cells) in (0..).zip(rows) {
        for (column, &cell) in (0..).zip(cells) {
            match cell {
                Empty => continue,
                Text(text) => sheet.write(row, column, text),
                Calculated(result) => sheet.write(row, column, Formula::new("=A2").set_result(result)),
                Number(number) => sheet.write(row, column, number),
                Shown(number, code) => {
                    sheet.write_with_format(row, column, number, &Format::new().set_num_format(code))
                }
            }
            .unwrap();
        }
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    book.save(file.path()).unwrap();
    open(file.path(), options)
}

fn sheet(rows: &[Vec<Cell>]) -> Table {
    sheet_with(rows, &ReadOptions::default()).unwrap()
}

/// A column that counts the rows, and beside it some cells under a name.
fn one_column(name: &'static str, cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut rows = vec![vec![Text("i"), Text(name)]];
    for (row, &cell) in cells.iter().enumerate() {
        rows.push(vec![Number(row as f64), cell]);
    }
    rows
}

#[test]
fn only_text_cells_follow_the_decimal_mark() {
    for (cells, values) in [
        (vec![Text("1.200"), Text("1.500,5")], vec![1200.0, 1500.5]),
        (
            vec![Text("1.200"), Text("1.500,5"), Number(1.234), Number(2.5), Number(3.5)],
            vec![1200.0, 1500.5, 1.234, 2.5, 3.5],
        ),
        (vec![Text("1,200"), Text("1,500.5"), Number(1.234)], vec![1200.0, 1500.5, 1.234]),
        (vec![Text("1.200"), Number(7.0)], vec![1.2, 7.0]),
        (vec![Text("1,200"), Number(7.5)], vec![1200.0, 7.5]),
        (vec![Text("2,5"), Shown(0.012_34, "0.000%")], vec![2.5, 0.012_34]),
        (vec![Shown(0.1, "0%"), Shown(0.2, "0%"), Number(0.4)], vec![0.1, 0.2, 0.4]),
        (vec![Number(1e-300), Number(0.1 + 0.2), Number(-1e21)], vec![1e-300, 0.1 + 0.2, -1e21]),
    ] {
        assert_eq!(column(&sheet(&one_column("v", &cells)), "v"), Ok(values), "{cells:?}");
    }
}

#[test]
fn a_doubtful_text_cell_is_asked_about_and_the_answer_leaves_numbers_alone() {
    let doubtful = sheet(&one_column("v", &[Number(950.0), Text("1,400")]));
    let question = ReadError::AmbiguousDecimal { column: "v".into(), example: "1,400".into(), row: 2 };
    assert_eq!(column(&doubtful, "v"), Err(question));

    let comma = ReadOptions { decimal: Some(Decimal::Comma), ..ReadOptions::default() };
    let answered = sheet_with(&one_column("v", &[Number(1.234), Text("1,400"), Text("1.400")]), &comma).unwrap();
    assert_eq!(column(&answered, "v"), Ok(vec![1.234, 1.4, 1400.0]));
}

#[test]
fn dates_and_times_keep_their_values() {
    let day = Shown(JANUARY_29, "dd/mm/yy");
    for (name, cells, unit, values) in [
        ("v", [day, Shown(JANUARY_29 + 0.5625, "m/d/yy h:mm")], Unit::Date, [19_751.0, 19_751.562_5]),
        ("v", [day, Text("30 Jan 2024")], Unit::Date, [19_751.0, 19_752.0]),
        ("v", [Shown(0.25, "hh:mm"), Shown(1.5, "[h]:mm")], Unit::Time, [0.25, 1.5]),
        ("v", [Shown(-0.0625, "[h]:mm"), Shown(50.0, "[h]:mm")], Unit::Time, [-0.0625, 50.0]),
        ("v", [Shown(1.0, "yyyy-mm-dd"), Shown(61.0, "yyyy-mm-dd")], Unit::Date, [-25_567.0, -25_508.0]),
        ("v", [Shown(1.0, "yyyy-mm-dd"), Shown(8.0, "yyyy-mm-dd")], Unit::Date, [-25_567.0, -25_560.0]),
        ("v", [Shown(-18_260.0, "yyyy-mm-dd"), Shown(-1.0, "yyyy-mm-dd")], Unit::Date, [-43_829.0, -25_570.0]),
        ("v", [Shown(-0.0625, "h:mm"), Shown(1.5, "h:mm")], Unit::Time, [-0.0625, 1.5]),
        ("date", [Number(20_240_129.0), Number(20_240_201.0)], Unit::Date, [19_751.0, 19_754.0]),
    ] {
        let table = sheet(&one_column(name, &cells));
        assert_eq!(column(&table, name), Ok(values.to_vec()), "{cells:?}");
        assert_eq!(table.column(1).unwrap().unit, unit, "{cells:?}");
    }
}

#[test]
fn a_cell_of_another_type_is_unreadable_and_shows_its_text() {
    let cells = [Number(1.5), Shown(JANUARY_29, "dd/mm/yy"), Text("NA"), Empty, Number(2.0), Number(4.0)];
    let table = sheet(&one_column("v", &cells));
    let column = table.column(1).unwrap();
    let states: Vec<CellState> = (0..4).map(|row| column.state(row)).collect();
    assert_eq!(states, [CellState::Value, CellState::Unreadable, CellState::Missing, CellState::Missing]);
    assert_eq!(table.records(&[0, 1]).unwrap(), [["0", "1.5"], ["1", "2024-01-29"]]);
}

#[test]
fn titles_comments_totals_and_notes_are_passed_over_as_in_text() {
    let names = vec![Text("id"), Text("x"), Text("y")];
    let rows = [
        vec![Text("Run 4")],
        vec![],
        names.clone(),
        vec![Empty, Text("(s)"), Text("(kg)")],
        vec![Text("a, \"big\""), Number(1.5), Number(2.0)],
        vec![Text("# later")],
        vec![],
        names,
        vec![Text("b"), Number(3.0), Number(4.25)],
        vec![Text("c"), Number(5.0), Number(9.0)],
        vec![Text("Total"), Number(9.5), Number(15.25)],
        vec![Text("Source: own survey")],
    ];
    let table = sheet(&rows);
    assert_eq!(column(&table, "y"), Ok(vec![2.0, 4.25, 9.0]));
    assert_eq!(table.totals, [3]);
    assert_eq!(table.records(&[0]).unwrap(), [["a, \"big\"", "1.5", "2"]]);
    let provenance = table.provenance();
    assert_eq!(provenance.header_lines, Some(3..=4));
    assert_eq!([provenance.skipped.above, provenance.skipped.among, provenance.skipped.below], [2, 3, 1]);

    let past_the_end = ReadOptions { header: Some(Header::Line(13)), ..ReadOptions::default() };
    assert_eq!(sheet_with(&rows, &past_the_end).err(), Some(ReadError::NoHeaderLine(13)));
}

#[test]
fn the_header_in_another_order_is_refused_by_its_row() {
    let row = vec![Number(1.0), Number(2.0)];
    let rows = [vec![Text("x"), Text("y")], row.clone(), row.clone(), vec![Text("y"), Text("x")], row];
    assert_eq!(sheet_with(&rows, &ReadOptions::default()).err(), Some(ReadError::Reordered(4)));
}

#[test]
fn a_long_sheet_is_read_in_blocks() {
    let values: Vec<f64> = (0..15_000).map(|row| f64::from(row) / 7.0).collect();
    let cells: Vec<Cell> = values.iter().copied().map(Number).collect();
    let table = sheet(&one_column("v", &cells));
    assert_eq!(table.records(&[14_994, 7]).unwrap(), [["14994", "2142"], ["7", "1"]]);
    assert!(column(&table, "v") == Ok(values), "the values of 15,000 rows");
}

#[test]
fn a_declared_separator_that_came_along_from_csv_is_no_header() {
    let table = sheet(&[vec![Text("sep=")], vec![Number(1.5), Number(2.0)], vec![Number(3.0), Number(4.5)]]);
    assert_eq!(table.provenance().header_lines, None);
    assert_eq!(column(&table, "column 2"), Ok(vec![2.0, 4.5]));
}

#[test]
fn a_percentage_in_text_is_not_guessed_at_among_numbers() {
    let table = sheet(&one_column("v", &[Shown(0.1, "0%"), Text("20%"), Shown(0.3, "0%")]));
    assert_eq!(table.column(1).unwrap().state(1), CellState::Unreadable);
    assert_eq!(column(&sheet(&one_column("v", &[Text("10%"), Text("20%")])), "v"), Ok(vec![10.0, 20.0]));
}

#[test]
fn zeros_in_place_of_results_are_not_values() {
    let never = sheet(&one_column("v", &[Calculated("0"); 3]));
    assert_eq!(column(&never, "v"), Err(ReadError::Uncalculated("v".into())));
    assert_eq!(column(&never, "i"), Ok(vec![0.0, 1.0, 2.0]));
    assert_eq!(column(&sheet(&one_column("v", &[Calculated("0"), Calculated("2")])), "v"), Ok(vec![0.0, 2.0]));
}

#[test]
fn a_cell_merged_down_belongs_to_each_of_its_rows() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["site", "dose", "y"]).unwrap().write_column(1, 2, [1.5, 2.5, 3.5, 4.5]).unwrap();
    sheet.merge_range(1, 0, 4, 0, "north", &Format::new()).unwrap();
    for (top, dose) in [(1, 5), (3, 7)] {
        sheet.merge_range(top, 1, top + 1, 1, "", &Format::new()).unwrap().write(top, 1, dose).unwrap();
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    book.save(file.path()).unwrap();
    let table = open(file.path(), &ReadOptions::default()).unwrap();
    assert_eq!(column(&table, "dose"), Ok(vec![5.0, 5.0, 7.0, 7.0]));
    assert_eq!(table.records(&[3]).unwrap(), [["north", "7", "4.5"]]);
}

#[test]
fn a_damaged_sheet_is_not_passed_over_for_the_next() {
    let mut book = Workbook::new();
    for _ in 0..2 {
        book.add_worksheet().write_row_matrix(0, 0, [[1, 2], [3, 5], [4, 9]]).unwrap();
    }
    let mut bytes = book.save_to_buffer().unwrap();
    let name = b"xl/worksheets/sheet1.xml";
    let content = memchr::memmem::find(&bytes, name).unwrap() + name.len();
    bytes[content..][..40].fill(0xff);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let message = open(file.path(), &ReadOptions::default()).err().unwrap().to_string();
    assert!(message.contains("sheet \"Sheet1\" is damaged"), "{message}");
}

/// The files were written by xlwt and odfpy. The ods has a hidden sheet first, and a note in a far corner.
#[test]
fn xls_and_ods_hold_what_xlsx_would() {
    for name in ["cells.xls", "cells.ods"] {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name);
        let table = open(&path, &ReadOptions::default()).unwrap();
        for (heading, expected) in [
            ("dose", [5.0, 5.0, 7.0, 7.0]),
            ("share", [0.1, 0.2, 0.4, 0.125]),
            // R's numbers for 1900-01-01, 1900-02-28, 1900-03-01 and 2024-01-29.
            ("day", [-25_567.0, -25_509.0, -25_508.0, 19_751.0]),
            ("took", [0.0625, 1.5, -0.0625, 50.0]),
            ("price", [1500.5, 1200.0, 950.25, 2000.0]),
        ] {
            assert_eq!(column(&table, heading), Ok(expected.to_vec()), "{heading} in {name}");
        }
        assert_eq!(table.cells(&[3], &[1]).unwrap(), [["north & east"]], "{name}");
        assert_eq!(column(&table, "never"), Err(ReadError::Uncalculated("never".into())), "{name}");
    }
}

#[test]
fn shared_text_beyond_the_limit_is_refused_before_it_is_unpacked() {
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "x").unwrap();
    let mut bytes = book.save_to_buffer().unwrap();
    // In the archive's directory, an entry's unpacked size stands 22 bytes before its name.
    let size = memchr::memmem::rfind(&bytes, b"xl/sharedStrings.xml").unwrap() - 22;
    bytes[size..size + 4].copy_from_slice(&(3u32 << 30).to_le_bytes());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let refusal = open(file.path(), &ReadOptions::default()).err().unwrap().to_string();
    assert!(refusal.contains("limit of 2 GiB"), "{refusal}");
}

//! Numbers, dates and text, as people write them.

use super::column;
use crate::data::{CellState, ReadError};
use crate::testing::table;

/// The values of some cells, in a file with this separator.
fn cells(separator: &str, cells: &[&str]) -> Result<Vec<f64>, ReadError> {
    let rows = cells.iter().enumerate().map(|(row, cell)| format!("{row}{separator}\"{cell}\"\n"));
    column(&table(format!("i{separator}v\n{}", rows.collect::<String>())), "v")
}

#[test]
fn numbers_are_read_as_people_write_them() {
    let written = [
        "$1,400.50",
        "(3.5)",
        "−2.5e3",
        "12%",
        "1 234.5",
        "₩1,000",
        "-.31",
        "3504.",
        "1,23,456",
        "７.５",
        "950.-",
        "1.5D+02",
    ];
    assert_eq!(
        cells(",", &written),
        Ok(vec![1400.5, -3.5, -2500.0, 12.0, 1234.5, 1000.0, -0.31, 3504.0, 123_456.0, 7.5, 950.0, 150.0])
    );
    let table = table("i,v\n1,2\n2,NA\n3,#N/A\n4,***\n5,-inf\n6,\n7,4o\n8,<LOD\n9,\"3,0,12\"\n10,5\n");
    let column = table.column(1).unwrap();
    assert_eq!((column.missing, column.unreadable), (5, 3));
    let first = column.unreadable_examples().next().unwrap();
    assert_eq!((first.row, first.text), (6, "4o"));
}

#[test]
fn a_doubtful_mark_is_settled_by_the_column_the_file_or_the_separator() {
    assert_eq!(cells(",", &["1,400", "2,5"]), Ok(vec![1.4, 2.5]));
    assert_eq!(cells(";", &["1,400", "2.5"]), Ok(vec![1400.0, 2.5]));
    assert_eq!(cells(",", &["1,400", "950"]), Ok(vec![1400.0, 950.0]));
    assert_eq!(cells(";", &["1,400", "2"]), Ok(vec![1.4, 2.0]));
    assert_eq!(cells("\t", &["1.400", "2"]), Ok(vec![1.4, 2.0]));
    assert_eq!(cells("\t", &["1.400", "950.000"]), Ok(vec![1.4, 950.0]));
    for (separator, cell) in [("\t", "1,400"), (";", "1.400"), ("\t", "1.400"), (";", "1,400")] {
        assert_eq!(
            cells(separator, &["950", cell]),
            Err(ReadError::AmbiguousDecimal { column: "v".into(), example: cell.into(), row: 2 }),
            "{cell:?} between {separator:?}"
        );
    }
    // The one cell that shows it comes last, far past the rows that the layout is judged from.
    let late = |last: &str| table(format!("x\ty\n{}{last}\n", "1\t1.400\n".repeat(50_000)));
    assert_eq!(
        [late("1\t2,5"), late("2,5\t1"), late("2\t1")].map(|table| column(&table, "y").unwrap()[0]),
        [1400.0, 1400.0, 1.4]
    );
    assert_eq!(column(&table("x,y,see\n1,1.950,\n2,2.400,\"1,2\"\n3,2.500,\n"), "y"), Ok(vec![1.95, 2.4, 2.5]));
}

#[test]
fn dates_count_days_in_any_style() {
    // as.numeric(as.Date("2024-01-29")) is 19751.
    for (day, forms) in [
        (
            19_751.0,
            &[
                "2024-01-29",
                "2024/1/29",
                "29/01/2024",
                "1/29/24",
                "29.01.2024",
                "29 Jan 2024",
                "January 29th, 2024",
                "2024. 1. 29.",
                "2024년 1월 29일 (월)",
            ][..],
        ),
        (
            19_751.562_5,
            &[
                "2024-01-29T13:30:00Z",
                "2024-01-29 22:30:00+09:00",
                "1/29/2024 1:30 PM",
                "2024-01-29 오후 1:30",
                "29/Jan/2024:13:30:00 +0000",
            ],
        ),
        (19_723.0, &["2024-01", "Jan 2024", "2024년 1월", "01/2024", "2024Q1"]),
        (1.5, &["36:00:00"]),
    ] {
        for form in forms {
            assert_eq!(cells(",", &[form, form]), Ok(vec![day; 2]), "{form}");
        }
    }
    assert_eq!(cells(",", &["01/02/2024", "01/29/2024"]), Ok(vec![19_724.0, 19_751.0]));
    assert_eq!(column(&table("date,y\n20240129,1\n20240201,2\n"), "date"), Ok(vec![19_751.0, 19_754.0]));
    for doubtful in [["01/02/2024", "03/04/2024"], ["24.01.15", "24.02.28"], ["29/01/2024", "01/30/2024"]] {
        assert!(matches!(cells(",", &doubtful), Err(ReadError::AmbiguousDate { .. })), "{doubtful:?}");
    }
}

#[test]
fn text_sorts_past_its_first_bytes() {
    let table = table("name,x,y\ncustomer_000000012,1,2\nCustomer_000000003,2,3\ncustomer,3,5\nb,4,4\n");
    assert_eq!(table.text_order(0), Ok(vec![3, 2, 1, 0]));
}

#[test]
fn a_cell_with_no_value_is_nan_and_has_a_state() {
    // Enough rows for several blocks, so that the late cells are counted from the start of the table.
    let filler = 100_000;
    let table = table(format!("x,y\n1,4o\n2,NA\n{}4,<LOD\n5,\n6,1e999\n", "3,7\n".repeat(filler)));
    let column = table.column(1).unwrap();
    let late = 2 + filler;
    for (row, state) in [
        (0, CellState::Unreadable),
        (1, CellState::Missing),
        (2, CellState::Value),
        (late, CellState::Unreadable),
        (late + 1, CellState::Missing),
        (late + 2, CellState::Missing),
    ] {
        assert_eq!(column.state(row), state, "row {row}");
        assert_eq!(column.values.get(row).is_nan(), state != CellState::Value, "row {row}");
    }
    assert_eq!(column.unreadable_rows().iter().collect::<Vec<_>>(), [0, late]);
    assert_eq!(column.missing_rows().iter().collect::<Vec<_>>(), [1, late + 1, late + 2]);
}

#[test]
fn a_duration_keeps_its_sign_and_may_be_long() {
    let written = ["-01:30:00", "−0:45", "12:00", "1200:00:00", "1800:00", "24000:00"];
    assert_eq!(cells(",", &written), Ok(vec![-0.0625, -0.031_25, 0.5, 50.0, 75.0, 1000.0]));
    assert!(matches!(cells(",", &["1959:01", "1959:02", "1959:03"]), Err(ReadError::Text { .. })));
}

#[test]
fn a_range_of_hours_is_no_offset() {
    for range in ["08:00-09:00", "8:00-9", "2024-01-29 08:00-09:00"] {
        let table = table(format!("i,j,v\n1,1,{range}\n2,2,{range}\n"));
        assert!(matches!(column(&table, "v"), Err(ReadError::Text { .. })), "{range}");
    }
    for moment in ["2024-01-29T08:30-05:00", "2024-01-29 08:30:00-05:00", "29 Jan 2024 08:30 -0500", "20240129:1330"] {
        assert_eq!(cells(",", &[moment, moment]), Ok(vec![19_751.562_5; 2]), "{moment}");
    }
}

#[test]
fn two_digits_after_a_month_are_a_year_where_the_column_shows_it() {
    assert_eq!(cells(",", &["Nov 23", "Dec 23", "Jan 24"]), Ok(vec![19_662.0, 19_692.0, 19_723.0]));
    assert_eq!(cells(",", &["Jan 70", "Jan 71"]), Ok(vec![0.0, 365.0]));
    assert!(matches!(cells(",", &["Jan 23", "Jan 24", "Jan 25"]), Err(ReadError::Text { .. })));
}

#[test]
fn six_digits_are_months_only_where_they_run_through_the_end_of_a_year() {
    assert_eq!(cells(",", &["196911", "196912", "197001", "197002"]), Ok(vec![-61.0, -31.0, 0.0, 31.0]));
    assert_eq!(cells(",", &["197004", "197001", "196910", "196907"]), Ok(vec![90.0, 0.0, -92.0, -184.0]));
    for numbers in [
        ["200101", "200102", "200103", "200104", "200105"],
        ["200101", "200102", "200103", "200201", "200202"],
        ["200110", "200111", "200112", "200113", "200201"],
        ["185001", "199912", "200001", "172505", "210010"],
    ] {
        assert_eq!(cells(",", &numbers), Ok(numbers.map(|cell| cell.parse().unwrap()).to_vec()));
    }
}

#[test]
fn two_digit_years_that_wrap_round_are_refused() {
    let days = |text: &str| super::column(&crate::testing::table(text), "d");
    assert_eq!(days("d,y\n1/29/35,1\n1/29/38,2\n1/29/41,3\n"), Err(ReadError::UnknownCentury("d".into())));
    assert!(days("d,y\n1/29/1941,1\n1/29/2038,2\n").is_ok() && days("d,y\n1/29/41,1\n1/29/24,2\n").is_ok());
}

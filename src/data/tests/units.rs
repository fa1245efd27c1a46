//! Numbers with units, and labels that only look like them.

use std::sync::Arc;

use super::names_of;
use crate::analysis::value;
use crate::data::{CellState, Column, Kind, ReadError, Table};
use crate::testing::table;

/// `cells` are parted by bars, and make the second column.
fn file(cells: &str) -> Arc<Table> {
    let rows = cells.split('|').enumerate().map(|(row, cell)| format!("{row};{cell}\n"));
    table(format!("i;v\n{}", rows.collect::<String>()))
}

fn values(column: &Column) -> Vec<f64> {
    (0..column.values.len()).filter_map(|row| column.value(row)).collect()
}

#[test]
fn a_column_is_brought_to_one_unit() {
    for (cells, symbol, expected) in [
        ("42.5ms|7ms|-1ms", Some("ms"), &[42.5, 7.0, -1.0][..]),
        ("400G|16G|8G", Some("G"), &[400.0, 16.0, 8.0]),
        ("3 kg|0|4,5 kg", Some("kg"), &[3.0, 0.0, 4.5]),
        ("950ms|1.1s|2m", Some("ms"), &[950.0, 1100.0, 120_000.0]),
        ("2m|1.5km|30m", Some("m"), &[2.0, 1500.0, 30.0]),
        ("250 µg|1.2 mg|3 μg", Some("µg"), &[250.0, 1200.0, 3.0]),
        ("950|1.5K|608.96K|1.2M", None, &[950.0, 1500.0, 608_960.0, 1_200_000.0]),
        ("12|40|7|1.2k", None, &[12.0, 40.0, 7.0, 1200.0]),
        ("$800M|$1.2B|$2T", None, &[8e8, 1.2e9, 2e12]),
        ("512M|1.5G|20G", Some("M"), &[512.0, 1536.0, 20_480.0]),
        ("512B|4.0K|1.5M", Some("B"), &[512.0, 4096.0, 1_572_864.0]),
        ("0|4.0K|12K", Some("K"), &[0.0, 4.0, 12.0]),
        ("512|4.0K|12K", None, &[512.0, 4096.0, 12_288.0]),
        ("0|0|0|2.5 mm|0", Some("mm"), &[0.0, 0.0, 0.0, 2.5, 0.0]),
        ("900 kB/s|1.5 MB/s|2 MB/s", Some("kB/s"), &[900.0, 1500.0, 2000.0]),
        ("512Mi|2Gi|1Gi", Some("Mi"), &[512.0, 2048.0, 1024.0]),
    ] {
        let table = file(cells);
        let column = table.column(1).unwrap();
        assert_eq!(table.schema().columns[1].kind, Kind::Number, "{cells}");
        assert_eq!((column.measure.symbol.as_deref(), &values(&column)[..]), (symbol, expected), "{cells}");
    }
}

#[test]
fn a_unit_that_first_comes_late_counts() {
    let column = file(&format!("{}2s|3 kg", "5ms|".repeat(200_000))).column(1).unwrap();
    assert_eq!([0, 200_000].map(|row| column.value(row)), [Some(5.0), Some(2000.0)]);
    assert_eq!(column.state(200_001), CellState::Unreadable);
    assert_eq!(column.measure.brought_from, ["s"]);
}

#[test]
fn what_does_not_fit_the_unit_is_unreadable() {
    for (cells, stray) in [
        ("1 kg|2 kg|3 m|4 kg|5 kg", "3 m"),
        ("1|2|4m|5", "4m"),
        ("12|15|14M|11", "14M"),
        ("5ms|2s|7|9ms", "7"),
        ("1 MB/s|2 MB/s|3 MB|4 MB/s", "3 MB"),
    ] {
        let column = file(cells).column(1).unwrap();
        let examples: Vec<_> = column.unreadable_examples().map(|cell| (cell.row, cell.text)).collect();
        assert_eq!((column.unreadable, examples), (1, vec![(2, stray)]), "{cells}");
    }
    let refusal = ReadError::MixedUnits { column: "v".into(), one: "1 kg".into(), other: "2 m".into() };
    assert_eq!(file("1 kg|2 m|3 kg|4 m").column(1).err(), Some(refusal));
}

#[test]
fn percentages_beside_fractions_are_refused() {
    let refusal = ReadError::MixedUnits { column: "v".into(), one: "10%".into(), other: "0.2".into() };
    assert_eq!(file("10%|0.2|35%").column(1).err(), Some(refusal));
    for (cells, expected) in [
        ("10%|0.5%|0", [10.0, 0.5, 0.0]),
        ("10%|0.5|14", [10.0, 0.5, 14.0]),
        ("2%|(0.5%)|3%", [2.0, -0.5, 3.0]),
        ("0.5%|0.8|2%", [0.5, 0.8, 2.0]),
    ] {
        assert_eq!(values(&file(cells).column(1).unwrap()), expected);
    }
}

#[test]
fn labels_stay_text() {
    for cells in ["1A|2B|3A|1B", "12A|14C|30F|11B", "1st|2nd|3rd", "3G|4G|5G", "1980s|1990s|2000s"] {
        assert_eq!(file(cells).schema().columns[1].kind, Kind::Text, "{cells}");
    }
    for cells in ["1A|2B|3A|1B", "12A|14C|30F|11B", "1st|2nd|3rd"] {
        assert!(file(cells).column(1).is_err(), "{cells}");
    }
    assert_eq!(names_of(&table("name,10mg,24h\na,1,2\nb,3,4\nc,5,7\n")), ["name", "10mg", "24h"]);
    assert_eq!(table("1.5ms,3 kg\n2.5ms,4 kg\n4.5ms,6 kg\n").rows(), 3);
}

#[test]
fn a_units_row_gives_the_unit_and_typed_values_are_brought_to_it() {
    let column = table("x,y\n(s),(kg)\n1,2\n2,500 g\n3,4\n").column(1).unwrap();
    assert_eq!((column.measure.symbol.as_deref(), values(&column)), (Some("kg"), vec![2.0, 0.5, 4.0]));
    assert_eq!(value::parse("250g", &column).ok(), Some(0.25));
    assert!(value::parse("250ms", &column).is_err());
}

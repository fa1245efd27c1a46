//! Files that are packed, recoded or changed on disk.

use super::{column, open};
use crate::data::{Form, ReadError, ReadOptions};

#[test]
fn containers_give_the_table_inside() {
    use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
    let (text, file) = ("광고비,y\n1,12\n2,7\n", tempfile::NamedTempFile::new().unwrap());
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, text.as_bytes()).unwrap();
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let korean = encoding_rs::EUC_KR;
    let (in_korean, ..) = korean.encode(text);
    for (case, bytes, encoding) in [
        ("gzip", packed.finish().unwrap(), None),
        ("UTF-16", utf16, None),
        ("EUC-KR", in_korean.into_owned(), Some(korean)),
    ] {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(
            column(&open(file.path(), &ReadOptions { encoding, ..ReadOptions::default() }).unwrap(), "광고비"),
            Ok(vec![1.0, 2.0]),
            "{case}"
        );
    }
    assert_eq!(open(file.path(), &ReadOptions::default()).err(), Some(ReadError::NotUtf8(1)));

    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "About this book").unwrap();
    let sheet = book.add_worksheet().set_name("data").unwrap();
    sheet.write_row(2, 1, ["day", "share"]).unwrap().write(4, 5, "a remark").unwrap();
    for (row, day, share) in [(3, 29, 0.12), (4, 30, 0.07)] {
        sheet
            .write_with_format(
                row,
                1,
                ExcelDateTime::from_ymd(2024, 1, day).unwrap(),
                &Format::new().set_num_format_index(31),
            )
            .unwrap();
        sheet.write_with_format(row, 2, share, &Format::new().set_num_format("0%")).unwrap();
    }
    book.save(file.path()).unwrap();
    let table = open(file.path(), &ReadOptions::default()).unwrap();
    assert_eq!((column(&table, "day"), column(&table, "share")), (Ok(vec![19_751.0, 19_752.0]), Ok(vec![0.12, 0.07])));
    let provenance = table.provenance();
    assert!(matches!(provenance.form, Form::Sheet { name, .. } if name == "data"));
    assert_eq!(provenance.header_lines, Some(3..=3));
}

#[test]
fn a_file_that_changes_while_open_gives_no_rows_from_its_new_version() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "x,y\n1,2\n2,5\n").unwrap();
    let table = open(file.path(), &ReadOptions::default()).unwrap();
    std::fs::write(&file, "x,y\n1,2\n2,5\n3,9\n").unwrap();
    assert_eq!(column(&table, "y"), Ok(vec![2.0, 5.0]), "a log that only grows stays readable");
    for newer in ["x,y\n1,2\n2,6\n", "x,y\n1,"] {
        std::fs::write(&file, newer).unwrap();
        assert_eq!(column(&table, "y"), Err(ReadError::Changed), "{newer:?}");
        assert_eq!(table.records(&[1]), Err(ReadError::Changed), "{newer:?}");
    }
}

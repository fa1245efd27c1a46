//! Files as people save them give the values of a clean one, or a refusal that names the cause.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::*;
use crate::properties;
use crate::testing::{read, table};

/// A column's values in the rows that are not totals.
fn column(table: &Table, name: &str) -> Result<Vec<f64>, ReadError> {
    let column = table.column(table.document.layout.schema.find(name)?)?;
    Ok((0..table.rows()).filter(|row| !table.totals.contains(row)).map(|row| column.values.get(row)).collect())
}

/// The values of some cells, in a file with this separator.
fn cells(separator: &str, cells: &[&str]) -> Result<Vec<f64>, ReadError> {
    let rows = cells.iter().enumerate().map(|(row, cell)| format!("{row}{separator}\"{cell}\"\n"));
    column(&table(format!("i{separator}v\n{}", rows.collect::<String>())), "v")
}

fn refusal(text: impl AsRef<[u8]>) -> ReadError {
    read(text, &ReadOptions::default()).err().unwrap()
}

#[test]
fn every_layout_gives_the_clean_table() {
    for text in [
        "x,y\n1.5,2\n3,4.25\n5,9\n",
        "\u{feff}x,y\r\n1.5,2\r\n3,4.25\r\n5,9",
        "x,y\r1.5,2\r3,4.25\r5,9\r",
        "x,y\n1.5,2\n3,4.25\n5,9\u{1a}",
        "x;y\n1,5;2\n3;4,25\n5;9\n",
        "sep=|\nx|y\n1.5|2\n3|4.25\n5|9\n",
        "x\ty\n1,5\t2\n3\t4,25\n5\t9\n",
        "   x     y\n 1.5     2\n   3\t4.25  \n   5     9\n",
        "name\t\tx\ty\nAl\t\t1.5\t2\nMary Jane\t3\t4.25\nBo\t\t5\t9\n",
        "| x | y |\n|---|---|\n| 1.5 | 2 |\n| 3 | 4.25 |\n| 5 | 9 |\n",
        "Run 4\nExported: today, by lab\n\nx,y\n1.5,2\n3,4.25\n5,9\n\nSource: own survey, 2024, page 3\n",
        "Run 4,,\n,,\nid,x,y\na,1.5,2\n,,\nb,3,4.25\nc,5,9\n,,\nNote: provisional,,\n",
        "Operator,Kim\nGain,10\nRange,0,100\nid,x,y\na,1.5,2\nb,3,4.25\nc,5,9\n",
        "3,2\nx,y\n1.5,2\n3,4.25\n5,9\n",
        "# it's \"open\n# a, b\nx,y\n1.5,2\n# 7,7\n3,4.25\n% later\n5,9\n",
        "# x y\n1.5 2\n3 4.25\n5 9\n",
        "x,y\n(s),(kg)\n1.5,2\n3,4.25\n5,9\n",
        "x,y\n\ns,m/s\n1.5,2\n3,4.25\n5,9\n",
        ",Run A,\nid,x,y\na,1.5,2\nb,3,4.25\nc,5,9\n",
        "x,y\n1.5,2\n\u{feff}x,y\n3,4.25\nx,y\n5,9\n",
        " X , y\n1.5, 2\n3, 4.25\n5, 9\n",
        "\"x\" \"y\"\n\"1\" 1.5 2\n\"2\" 3 4.25\n\"4\" 5 9\n",
        "x,y\n1.5,2,\n3,4.25,\n5,9,\n",
        "x,y,address\n1.5,2,\"1 High St\nLeeds, 12, UK\"\n3,4.25,\n5,9,none\n",
        "x,y,note\n1.5,2\n3,4.25,ok\n5,9\n",
        "part, x, y\n \"a, b\", 1.5, 2\npipe 3\", 3, 4.25\n\"big\" one, 5, 9\n",
        "x,y,note\n1.5,2,\"open\n3,4.25,ok\n5,9,\"fine\"\n",
        "note,x,y\n\"see\n9,9,9\nabove\",1.5,2\n\"a \"\"b\"\"\",3,4.25\nc,5,9\n",
        "id,x,y\na,1.5,2\nb,3,4.25\nc,5,9\nTotal,9.5,15.25\nMean,3.17,5.08\nMedian,3,4.25\n",
        "id,sex,x,y,ratio\n합  계,All,9.5,15.25,1.6\na,All,1.5,2,1.3\nb,All,3,4.25,1.4\nc,All,5,9,1.8\n",
        "id,x,y\na,1.5,2\nb,3,4.25\nSubtotal,4.5,6.25\nc,5,9\nTotal,9.5,15.25\n",
    ] {
        let table = read(text, &ReadOptions::default()).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(
            (column(&table, "x"), column(&table, "y")),
            (Ok(vec![1.5, 3.0, 5.0]), Ok(vec![2.0, 4.25, 9.0])),
            "{text:?}"
        );
    }
}

#[test]
fn any_number_of_comments_may_come_first() {
    let table = table("# a, b\n".repeat(30_000) + "x,y\n1,2\n3,5\n");
    assert_eq!((column(&table, "y"), table.document.layout.header_lines), (Ok(vec![2.0, 5.0]), Some((30_001, 30_001))));
}

#[test]
fn columns_are_found_by_name_in_any_form_or_by_position() {
    let layout = |text: &str| table(text).document.clone();
    let names =
        |text: &str| layout(text).layout.schema.columns.iter().map(|column| column.name.clone()).collect::<Vec<_>>();
    assert_eq!(names("1.5,2\n3,4\n"), ["column 1", "column 2"]);
    assert_eq!(names("v,,v_2,v\n1,2,3,4\n2,3,4,6\n"), ["v", "column 2", "v_2", "v_3"]);
    assert_eq!(names("land,1960,2015\na,5,7\nb,6,9\n"), ["land", "1960", "2015"]);
    assert_eq!(
        names("id,2019,,2020,\n,m,f,m,f\na,1,2,3,4\nb,2,3,5,8\n"),
        ["id", "2019 m", "2019 f", "2020 m", "2020 f"]
    );
    let document = layout("Größe,2,광고비\n1.5,2,3\n4,5,6\n");
    let found =
        ["gro\u{308}ße ", "2", "3", "\u{1100}\u{116a}\u{11bc}고비"].map(|name| document.layout.schema.find(name));
    assert_eq!(found, [Ok(0), Ok(1), Ok(2), Ok(2)]);
    assert!(document.layout.schema.find("Grösse").unwrap_err().to_string().contains("did you mean \"Größe\""));
}

#[test]
fn a_row_is_a_total_only_if_its_label_and_its_figures_say_so() {
    for text in [
        "id,x,y\na,1,2\nb,2,5\nc,3,7\n",
        "firm,x,y\nBP,1,2\nEni,2,5\nShell,4,6\nTotal,20,3\n",
        "film,x,y\nUp,1,2\nHer,2,5\nJaws,6,6\nMean Girls,3,30\n",
    ] {
        assert_eq!(table(text).totals, [0usize; 0], "{text:?}");
    }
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
    assert_eq!((column.missing, column.unreadable, column.examples[0].clone()), (5, 3, (6, "4o".into())));
}

#[test]
fn a_doubtful_mark_is_settled_by_the_column_the_file_or_the_separator() {
    assert_eq!(cells(",", &["1,400", "2,5"]), Ok(vec![1.4, 2.5]));
    assert_eq!(cells(";", &["1,400", "2.5"]), Ok(vec![1400.0, 2.5]));
    assert_eq!(cells(",", &["1,400", "950"]), Ok(vec![1400.0, 950.0]));
    assert_eq!(cells(";", &["1,400", "950"]), Ok(vec![1.4, 950.0]));
    assert_eq!(cells("\t", &["1.400", "950"]), Ok(vec![1.4, 950.0]));
    for (separator, cell) in [("\t", "1,400"), (";", "1.400")] {
        assert_eq!(
            cells(separator, &["950", cell]),
            Err(ReadError::AmbiguousDecimal { column: "v".into(), example: cell.into(), row: 2 })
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
        forms.iter().for_each(|form| assert_eq!(cells(",", &[form, form]), Ok(vec![day; 2]), "{form}"));
    }
    assert_eq!(cells(",", &["01/02/2024", "01/29/2024"]), Ok(vec![19_724.0, 19_751.0]));
    assert_eq!(column(&table("date,y\n20240129,1\n20240201,2\n"), "date"), Ok(vec![19_751.0, 19_754.0]));
    for doubtful in [["01/02/2024", "03/04/2024"], ["24.01.15", "24.02.28"], ["29/01/2024", "01/30/2024"]] {
        assert!(matches!(cells(",", &doubtful), Err(ReadError::AmbiguousDate { .. })), "{doubtful:?}");
    }
}

#[test]
fn damage_is_refused_by_its_line() {
    assert_eq!(
        refusal("x,y\r\n\r\n1,2\r\n2,3\r\n3,1,500\r\n4,5\r\n"),
        ReadError::ExtraFields { line: 5, found: 3, width: 2 }
    );
    assert_eq!(refusal("n,x,y\n\"a\nb\",1,2\nc,2,3\n\"d, e,3,4\nf,4,5\n"), ReadError::StrayQuote(5));
    assert_eq!(refusal("x,y,size\n1,2,s\n2,3,\"big\n3,5,m\n4,6,12\"\n5,7,s\n"), ReadError::StrayQuote(3));
    assert_eq!(refusal("a b c\n1 2 3\n4   6\n7 8 9\n"), ReadError::Gap { line: 3, found: 2, width: 3 });
    assert_eq!(refusal("x,y\n1,2\n2,4\ny,x\n6,3\n"), ReadError::Reordered(4));
    assert_eq!(
        refusal([b"x,y\n".to_vec(), b"1,2\n".repeat(90_000), b"caf\xe9,3\n1,2\n".to_vec()].concat()),
        ReadError::NotUtf8(90_002)
    );
    assert_eq!(
        [refusal(b"\x7fELF\x02\x01\0\0"), refusal(" \n\n"), refusal("x,y,z\n,,\n")],
        [ReadError::Binary(1), ReadError::Empty, ReadError::NoRows]
    );
    assert_eq!(refusal(format!("x,y\n1,2\n{}", "9".repeat(MAX_LINE + 9))), ReadError::LongLine(3));
    assert!(matches!(refusal("1,".repeat(MAX_COLUMNS) + "1\n"), ReadError::TooManyColumns(_)));
}

#[test]
fn chunks_with_no_rows_are_passed_over() {
    assert_eq!(column(&table(format!("n,x,y\na,1,2\nb,2,5\n{}", ",,\n".repeat(200_000))), "y"), Ok(vec![2.0, 5.0]));
}

fn open(path: &std::path::Path, options: &ReadOptions) -> Result<Table, ReadError> {
    Table::load(Source::open(&Input::new(Origin::Path(path.into())), options, |_, _| ())?, &[], |_| ())
}

#[test]
fn containers_give_the_table_inside() {
    use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
    let (text, file) = ("광고비,y\n1,12\n2,7\n", tempfile::NamedTempFile::new().unwrap());
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, text.as_bytes()).unwrap();
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let korean = encoding_rs::EUC_KR;
    for (bytes, encoding) in
        [(packed.finish().unwrap(), None), (utf16, None), (korean.encode(text).0.into_owned(), Some(korean))]
    {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(
            column(&open(file.path(), &ReadOptions { encoding, ..ReadOptions::default() }).unwrap(), "광고비"),
            Ok(vec![1.0, 2.0])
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
    assert_eq!((column(&table, "day"), column(&table, "share")), (Ok(vec![19_751.0, 19_752.0]), Ok(vec![12.0, 7.0])));
    assert_eq!(
        (table.document.container().sheet.as_deref(), table.document.layout.header_lines),
        (Some("data"), Some((3, 3)))
    );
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
        assert_eq!((column(&table, "y"), table.records(&[1])), (Err(ReadError::Changed), Err(ReadError::Changed)));
    }
}

#[test]
fn text_sorts_past_its_first_bytes() {
    let table = table("name,x,y\ncustomer_000000012,1,2\nCustomer_000000003,2,3\ncustomer,3,5\nb,4,4\n");
    assert_eq!(table.text_order(0), Ok(vec![3, 2, 1, 0]));
}

#[test]
fn the_scanner_and_the_csv_crate_read_any_file_alike() {
    const PLAIN: [&str; 9] = ["1", "-2.5", "30.125", "", "NA", "\"7\"", "한글", "\"a,b;c\"", "\"say \"\"é\"\"\""];
    const ODD: [&str; 10] = ["\"two\nlines\"", "\"cr\r\nlf\"", "\"open", "5\"", " \"x\" ", "#", "x", "\n", "\r", ","];
    properties::chunks_and_scanner_change_nothing("a,y\n1,2\n\u{feff}3,4\n5,9\n".as_bytes(), 5);
    let mut random = Random::seed_from_u64(2);
    for round in 0..400 {
        let (separator, end) =
            (*[",", ";", "\t", " "].choose(&mut random).unwrap(), *["\n", "\r\n"].choose(&mut random).unwrap());
        let mut text = ["x", "y", "note"].join(separator) + end;
        for row in 0..random.random_range(1..40) {
            let note = if round % 2 == 0 && random.random_bool(0.2) {
                ODD.choose(&mut random)
            } else {
                PLAIN.choose(&mut random)
            };
            text +=
                &([&row.to_string(), *PLAIN[..6].choose(&mut random).unwrap(), *note.unwrap()].join(separator) + end);
        }
        properties::chunks_and_scanner_change_nothing(text.as_bytes(), random.random_range(1..150));
    }
}

#[test]
fn numbers_and_dates_are_read_alike_by_the_fast_and_the_general_readers() {
    let mut random = Random::seed_from_u64(3);
    for _ in 0..20_000 {
        let mut text: String =
            (0..random.random_range(1..23)).map(|_| char::from(random.random_range(b'0'..=b'9'))).collect();
        text.insert(
            random.random_range(0..=text.len()),
            *['.', '.', '.', ',', '-', 'e', '0'].choose(&mut random).unwrap(),
        );
        properties::number_readers_agree(&text);
        properties::number_readers_agree(&format!(" {text}e{} ", random.random_range(-30..30)));
        let mut part = |most: u32| random.random_range(0..=most);
        properties::date_readers_agree(&format!(
            "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{}",
            part(2100),
            part(13),
            part(32),
            part(25),
            part(60),
            part(60),
            part(999)
        ));
    }
    // Exactly half way between two doubles.
    ["9007199254740993", "4503599627370497.5", "9007199254740992.99999"]
        .into_iter()
        .for_each(properties::number_readers_agree);
}

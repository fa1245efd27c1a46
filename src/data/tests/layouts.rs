//! The table is found among what surrounds it, and damage is refused.

use super::{column, names_of};
use crate::data::limits::{MAX_COLUMNS, MAX_LINE};
use crate::data::{ReadError, ReadOptions};
use crate::testing::{read, table};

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
        "# Pendulum\n# x y\n1.5 2\n3 4.25\n5 9\n",
        " x y\n200001 1.5 2\n200002 3 4.25\n200003 5 9\n",
        "      x     y\n  <dbl> <dbl>\n1   1.5  2   \n2   3    4.25\n3   5    9   \n",
        "at half x y\n12:01 AM 1.5 2\n12:02 AM 3 4.25\n12:03 AM 5 9\nAverage: 3.17 5.08\n",
        "Title: pond,,\n#,x,y\n1,1.5,2\n2,3,4.25\n3,5,9\n",
        "Exported: today, by lab\n# x,y\n1.5,2\n3,4.25\n5,9\n",
        " x | y\n-----+------\n 1.5 | 2\n   3 | 4.25\n   5 | 9\n(3 rows)\n",
        "+-----+------+\n| x   | y    |\n+-----+------+\n| 1.5 | 2    |\n| 3   | 4.25 |\n| 5   | 9    |\n+-----+------+\n3 rows in set\n",
        "Price,y,v\nTicker,QQ,QQ\nx,,\n1.5,2,1\n3,4.25,1\n5,9,1\n",
        "      y  v\nx\n1.5   2  1\n3  4.25  1\n5     9  1\n",
        "id,x,y,220,221,222\na,1.5,2,1,1,1\nb,3,4.25,1,1,1\nc,5,9,1,1,1\n",
        "TOA5,Hill,CR300,101,Hourly\nx,y,RH\nVolts,Deg C,%\n,Avg,Smp\n1.5,2,70\n3,4.25,70\n5,9,70\n",
        "Device: AB12\0\0\0\0\r\nx;y\r\n1.5;2\r\n3;4.25\r\n5;9\r\n",
        "Samples\t3\t3\t\nUnit\tV\tV\t\nX0\t0\t0\t\nDelta\t1\t1\t\n***End***\t\t\t\nx\ty\tz\tComment\n1.5\t2\t0\n3\t4.25\t0\n5\t9\t0\n",
        "lat,lon,height\n41.2,99.1,800\n\nx,y\n1.5,2\n3,4.25\n5,9\n",
        "Site 4\n41.2,99.1,800\n,x,y\n1,1.5,2\n2,3,4.25\n3,5,9\n",
        "x,y\n(s),(kg)\n1.5,2\n3,4.25\n5,9\n",
        "x,y\n\ns,m/s\n1.5,2\n3,4.25\n5,9\n",
        ",Run A,\nid,x,y\na,1.5,2\nb,3,4.25\nc,5,9\n",
        "x,y\n1.5,2\n\u{feff}x,y\n3,4.25\nx,y\n5,9\n",
        " X , y\n1.5, 2\n3, 4.25\n5, 9\n",
        "\"x\" \"y\"\n\"1\" 1.5 2\n\"2\" 3 4.25\n\"4\" 5 9\n",
        "x,y\n1.5,2,\n3,4.25,\n5,9,\n",
        "x,y\nant,1.5,2\nbee,3,4.25\ncat,5,9\n",
        "\"x\" \"y\" \"size\" \"kind\"\n\"1\" 1.5 2 \"big\" \"a\"\n\"2\" 3 4.25 \"big\" \"b\"\n\"3\" 5 9 \"wee\" \"a\"\n",
        "x y COMMAND\n1.5 2 work -v\n3 4.25 work -v\n5 9 work -q\n",
        "    x    y\n1 1.5 2.00\n2 3.0 4.25\n3 5.0 9.00\n",
        "id,x,y\n# 1,1.5,2\n# see, also, below\nb,3,4.25\n# 3,5,9\n",
        "id,x,y\n# 1,1.5,2\n# 2,3,4.25\n# 3,5,9\n",
        "  x    y COMMAND\n1.5    2 sleep 10\n  3 4.25 work -v a,b\n  5    9 top\n",
        "  x    y Mounted on\n1.5    2 /\n  3 4.25 /My Disk\n  5    9 /var\n",
        "note,x,y\nok,1.5,2\n\"Paid 1,200,000\nin cash\",3,4.25\nok,5,9\n",
        "x,y,address\n1.5,2,\"1 High St\nLeeds, 12, UK\"\n3,4.25,\n5,9,none\n",
        "x,y,note\n1.5,2\n3,4.25,ok\n5,9\n",
        "part, x, y\n \"a, b\", 1.5, 2\npipe 3\", 3, 4.25\n\"big\" one, 5, 9\n",
        "x,y,note\n1.5,2,\"open\n3,4.25,ok\n5,9,\"fine\"\n",
        "note,x,y\n\"see\n9,9,9\nabove\",1.5,2\n\"a \"\"b\"\"\",3,4.25\nc,5,9\n",
        "id,x,y\na,1.5,2\nb,3,4.25\nc,5,9\nTotal,9.5,15.25\nMean,3.17,5.08\nMedian,3,4.25\n",
        "id,sex,x,y,ratio\n합  계,All,9.5,15.25,1.6\na,All,1.5,2,1.3\nb,All,3,4.25,1.4\nc,All,5,9,1.8\n",
        "id,x,y\na,1.5,2\nb,3,4.25\nc,5,9\n,9.5,15.25\n",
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
    assert_eq!(column(&table, "y"), Ok(vec![2.0, 5.0]));
    assert_eq!(table.provenance().header_lines, Some(30_001..=30_001));
}

#[test]
fn settings_may_outrun_the_first_lines() {
    let table = table("Detector gain = high\n".repeat(2000) + "x;y\n1;2\n3;5\n4;7\n");
    assert_eq!(column(&table, "y"), Ok(vec![2.0, 5.0, 7.0]));
    let late = crate::testing::table(format!("x,y\n{}1,2\n3,5\n", "1,\n".repeat(2000)));
    assert_eq!((late.rows(), names_of(&late)), (2002, vec!["x".into(), "y".into()]));
}

#[test]
fn columns_are_found_by_name_in_any_form_or_by_position() {
    let names = |text: &str| names_of(&table(text));
    assert_eq!(names("1.5,2\n3,4\n"), ["column 1", "column 2"]);
    assert_eq!(names("v,,v_2,v\n1,2,3,4\n2,3,4,6\n"), ["v", "column 2", "v_2", "v_3"]);
    assert_eq!(names("well,220,230,240\na,.1,.2,.4\nb,.3,.1,.2\nc,.2,.5,.3\n"), ["well", "220", "230", "240"]);
    assert_eq!(names("Price,a,b\nTicker,QQ,QQ\nDate,,\n2024-05-01,5,1\n2024-05-02,6,2\n"), ["Date", "a", "b"]);
    assert_eq!(names("land,1960,2015\na,5,7\nb,6,9\n"), ["land", "1960", "2015"]);
    assert_eq!(
        names("id,2019,,2020,\n,m,f,m,f\na,1,2,3,4\nb,2,3,5,8\n"),
        ["id", "2019 m", "2019 f", "2020 m", "2020 f"]
    );
    let table = table("Größe,2,광고비\n1.5,2,3\n4,5,6\n");
    let found = ["gro\u{308}ße ", "2", "3", "\u{1100}\u{116a}\u{11bc}고비"].map(|name| table.schema().find(name));
    assert_eq!(found, [Ok(0), Ok(1), Ok(2), Ok(2)]);
    assert!(table.schema().find("Grösse").unwrap_err().to_string().contains("did you mean \"Größe\""));
}

#[test]
fn a_row_is_a_total_only_if_its_label_and_its_figures_say_so() {
    for text in [
        "id,x,y\na,1,2\nb,2,5\nc,3,7\n",
        "id,x,y\na,1,2\nb,2,5\nc,3,7\n,4,9\n",
        "id,x,y\na,1,2\nb,2,5\nc,3,8\n,2,5\n",
        "id,x,y\na,1,2\nb,2,5\nc,3,8\n,6,9\n",
        "firm,x,y\nBP,1,2\nEni,2,5\nShell,4,6\nTotal,20,3\n",
        "film,x,y\nUp,1,2\nHer,2,5\nJaws,6,6\nMean Girls,3,30\n",
    ] {
        assert_eq!(table(text).totals, [0usize; 0], "{text:?}");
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
    assert_eq!(refusal("n,x,y\nz,0,1\n\"a,1,2\nb,2,3\n12\",3,4\nf,4,5\n"), ReadError::StrayQuote(3));
    assert_eq!(
        refusal("n,x,y\n1,1,3.5,1\n2,2,5.2,1\n3,3,6.7,0\n"),
        ReadError::ExtraFields { line: 2, found: 4, width: 3 }
    );
    assert_eq!(
        refusal("x y g\n1 2 a\n2 3 b\n1 000 4 c\n5 6 d\n"),
        ReadError::ExtraFields { line: 4, found: 4, width: 3 }
    );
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

#[test]
fn an_absent_column_is_refused_with_a_hint() {
    let many = "a,b,c,d,f,j,k,l,m,n,o,p,q\n".to_owned() + &"1,2,3,4,5,6,7,8,9,10,11,12,13\n".repeat(2);
    for (text, hint) in [
        ("mass,wieght\n1,2\n3,5\n", "did you mean \"wieght\"?"),
        ("x,y\n1,2\n3,5\n", "the columns are x, y"),
        ("x\n1\n3\n", "the columns are x (only one column was found; check --delimiter)"),
        ("1,2\n3,5\n", "the columns are column 1, column 2 (no header was found; --header names its line)"),
        (&many, "the columns are a, b, c, d, f, j, k, l, m, n, o, p, ..."),
    ] {
        let message = table(text).schema().find("weight").unwrap_err().to_string();
        assert_eq!(message, format!("there is no column \"weight\"; {hint}"), "{text:?}");
    }
}

#[test]
fn units_and_remarks_are_kept() {
    let table = table("Gaps are -999\nx,y,z\n(s),kg,-\n1,2,3\n2,5,4\n\nSource: own survey\n");
    let units: Vec<_> = table.schema().columns.iter().map(|column| column.unit.as_deref()).collect();
    assert_eq!(units, [Some("s"), Some("kg"), None]);
    assert_eq!(table.schema().remarks, ["Gaps are -999", "Source: own survey"]);
}

#[test]
fn without_a_header_only_rows_of_the_same_shape_are_data() {
    let site = table("Hilltop\n41.2 99.1 800 m\n2020 1 1 0 3.5\n2020 1 2 0 4\n2020 1 3 0 7\n");
    assert_eq!(column(&site, "5"), Ok(vec![3.5, 4.0, 7.0]));
    assert_eq!(column(&table("1,2\n3,4,ok\n5,7,ok\n6,9,ok\n"), "2"), Ok(vec![2.0, 4.0, 7.0, 9.0]));
    assert_eq!(refusal("1,2\n3,4,5\n6,7\n8,9\n"), ReadError::ExtraFields { line: 2, found: 3, width: 2 });
}

#[test]
fn free_text_is_one_cell_and_row_names_are_reported() {
    let jobs = table("JOB MEM COMMAND\n1 125 work -v\n2 152 sleep 10 && top\n");
    assert_eq!(jobs.cells(&[0, 1], &[2]).unwrap().concat(), ["work -v", "sleep 10 && top"]);
    assert!(!jobs.provenance().has_row_names);
    assert!(table("\"x\",\"y\"\n\"1\",1,2\n\"2\",3,5\n").provenance().has_row_names);
}

#[test]
fn any_number_of_subtotals_are_found() {
    let sections: String = (1..=2500).map(|day| format!("a,{day},1\nb,1,{day}\nSubtotal,{0},{0}\n", day + 1)).collect();
    assert_eq!(table(format!("id,x,y\n{sections}")).totals.len(), 2500);
}

#[test]
fn wavelengths_far_from_their_readings_are_a_header() {
    let readings = "0.11,0.21,0.35\n0.14,0.26,0.31\n0.19,0.22,0.39\n0.12,0.28,0.33\n";
    assert_eq!(names_of(&table(format!("400,450,500\n{readings}"))), ["400", "450", "500"]);
    for baseline in ["0,0,0", "5,20,25"] {
        assert_eq!(table(format!("{baseline}\n{readings}")).rows(), 5);
    }
}

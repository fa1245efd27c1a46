//! Files that are packed, or in a format that is only named.

use std::io::Write;

use super::{column, open};
use crate::data::{ReadError, ReadOptions, Table};

pub(super) fn read(bytes: &[u8]) -> Result<Table, ReadError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    open(file.path(), &ReadOptions::default())
}

pub(super) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

#[test]
fn well_known_files_are_refused_by_name() {
    let zip = [b"PK\x03\x04", &[0; 26][..], b"data.csv"].concat();
    for (bytes, name) in [
        (&gzip(b"RDX3\nX\n\0\0\0\x03")[..], "RData"),
        (b"X\n\0\0\0\x03\0\x04", "RDS"),
        (b"$FL2@(#) IBM SPSS\0", "SPSS"),
        (b"<stata_dta><header>\0", "Stata"),
        (b"SQLite format 3\0\x10", "SQLite"),
        (b"%PDF-1.7\n", "PDF"),
        (b"PAR1\x15\x04", "Parquet"),
        (&zip, "zip"),
    ] {
        let message = read(bytes).err().unwrap().to_string();
        assert!(message.contains(name) && message.to_lowercase().contains("csv"), "{message}");
    }
}

#[test]
fn a_column_may_be_named_like_a_signature() {
    for name in ["PAR1", "ARROW1", "FEA1", "RDX2", "BZh9"] {
        let table = read(format!("{name},y\n1,2\n3,4\n").as_bytes()).unwrap();
        assert_eq!(column(&table, name), Ok(vec![1.0, 3.0]));
    }
}

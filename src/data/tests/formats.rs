//! Files that are packed, or in a format that is only named.

use std::io::{Read, Write};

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

fn packed(packing: &str, bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    match packing {
        "gzip" => return gzip(bytes),
        "zstd" => return zstd::encode_all(bytes, 1).unwrap(),
        "bzip2" => bzip2::read::BzEncoder::new(bytes, bzip2::Compression::fast()).read_to_end(&mut packed),
        _ => liblzma::read::XzEncoder::new(bytes, 1).read_to_end(&mut packed),
    }
    .unwrap();
    packed
}

#[test]
fn every_packing_is_read_to_its_last_stream_and_refused_if_cut_off() {
    for packing in ["gzip", "zstd", "bzip2", "xz"] {
        let streams = ["", "x", ",y\n1,2\n", "3,4\n"].map(|part| packed(packing, part.as_bytes())).concat();
        let table = read(&streams).unwrap();
        assert_eq!(column(&table, "x"), Ok(vec![1.0, 3.0]), "{packing}");
        assert_eq!(table.provenance().packing, Some(packing));

        let whole = packed(packing, "1,2\n".repeat(1000).as_bytes());
        for length in [whole.len() / 2, whole.len() - 1] {
            let error = read(&whole[..length]).err();
            assert!(matches!(error, Some(ReadError::DamagedPacking { .. })), "{packing}: {error:?}");
        }
        assert!(matches!(read(&packed(packing, b"RDX3\nX\n\0")), Err(ReadError::Foreign { .. })));
    }
}

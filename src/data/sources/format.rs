//! Tells what an input holds from its first bytes, whatever its name says.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::data::options::ReadOptions;
use crate::data::sources::foreign::Foreign;
use crate::data::sources::json::sniff;
use crate::data::sources::packing::Packing;

/// xlsx and ods.
const ZIP_ARCHIVE: &[u8] = b"PK\x03\x04";
/// xls.
const COMPOUND_FILE: &[u8] = &[0xd0, 0xcf, 0x11, 0xe0];
/// Where a zip archive has the name of its first file.
const FIRST_NAME_IN_ZIP: usize = 30;
/// How the names of a workbook's files start.
const WORKBOOK_PARTS: [&str; 7] =
    ["[Content_Types]", "_rels/", "docProps/", "xl/", "mimetype", "META-INF/", "content.xml"];

/// Where there are several files to choose from, those with these endings are offered.
const DATA_ENDINGS: &str = "csv tsv tab txt dat data json jsonl ndjson parquet pq xlsx xlsm xls ods gz zst bz2 xz zip";

/// What an input holds, once it is unpacked.
#[derive(Clone, Copy)]
pub enum Format {
    Workbook,
    /// An archive, or a workbook that does not start with one of its usual parts.
    Zip,
    Parquet,
    Text,
    Foreign(Foreign),
}

impl Format {
    pub fn of(start: &[u8]) -> Self {
        if start.starts_with(ZIP_ARCHIVE) {
            let name = start.get(FIRST_NAME_IN_ZIP..).unwrap_or_default();
            if WORKBOOK_PARTS.iter().any(|part| name.starts_with(part.as_bytes())) { Self::Workbook } else { Self::Zip }
        } else if start.starts_with(COMPOUND_FILE) {
            Self::Workbook
        } else if is_parquet(start) {
            Self::Parquet
        } else {
            Foreign::of(start).map_or(Self::Text, Self::Foreign)
        }
    }
}

pub fn is_named_like_data(path: &Path) -> bool {
    path.extension().is_some_and(|ending| DATA_ENDINGS.split(' ').any(|known| ending.eq_ignore_ascii_case(known)))
}

/// `PAR1` alone could name a column. A page's header follows it, or the length of one that is encrypted.
fn is_parquet(start: &[u8]) -> bool {
    matches!(start, [b'P', b'A', b'R', b'1' | b'E', rest @ ..] if matches!(rest, [0x15, ..] | [_, _, _, 0, ..]))
}

/// The encoding to decode text from, or `None` for UTF-8. A byte-order mark overrules the user.
pub fn foreign_encoding(start: &[u8], options: &ReadOptions) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
    marked.or(options.encoding).filter(|&encoding| encoding != UTF_8)
}

/// Whether the limit on a line applies to what some bytes start. A JSON document is often all on one line.
pub fn has_lines(start: &[u8]) -> bool {
    Packing::of(start).is_none()
        && !start.starts_with(ZIP_ARCHIVE)
        && !is_parquet(start)
        && sniff::shape_of(start).is_none()
}

/// Whether some bytes start text that needs no unpacking or decoding.
pub fn is_ready_text(start: &[u8], options: &ReadOptions) -> bool {
    Packing::of(start).is_none()
        && matches!(Format::of(start), Format::Text)
        && foreign_encoding(start, options).is_none()
}

//! Tells what an input holds from its first bytes, whatever its name says.

use encoding_rs::{Encoding, UTF_8};

use crate::data::options::ReadOptions;

const GZIP: &[u8] = &[0x1f, 0x8b];
/// xlsx and ods.
const ZIP_ARCHIVE: &[u8] = b"PK\x03\x04";
/// xls.
const COMPOUND_FILE: &[u8] = &[0xd0, 0xcf, 0x11, 0xe0];

/// What an input holds, once it is unpacked. Each has a reader.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Workbook,
    Text,
}

impl Format {
    pub fn of(start: &[u8]) -> Self {
        if start.starts_with(ZIP_ARCHIVE) || start.starts_with(COMPOUND_FILE) { Self::Workbook } else { Self::Text }
    }
}

pub fn is_gzip(start: &[u8]) -> bool {
    start.starts_with(GZIP)
}

/// The encoding to decode text from, or `None` for UTF-8. A byte-order mark overrules the user.
pub fn foreign_encoding(start: &[u8], options: &ReadOptions) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
    marked.or(options.encoding).filter(|&encoding| encoding != UTF_8)
}

/// Whether some bytes start text that needs no unpacking or decoding.
pub fn is_ready_text(start: &[u8], options: &ReadOptions) -> bool {
    !is_gzip(start) && Format::of(start) == Format::Text && foreign_encoding(start, options).is_none()
}

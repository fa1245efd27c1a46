//! How a table was read, as facts to tell the user. Nothing is computed from them.

use std::ops::RangeInclusive;

use encoding_rs::Encoding;

use crate::data::split::separator::Separator;

/// What the reading summary says of a table.
pub struct Provenance {
    /// The name of its compression.
    pub packing: Option<&'static str>,
    /// Where it is not UTF-8.
    pub encoding: Option<&'static Encoding>,
    pub form: Form,
    /// Counted from 1.
    pub header_lines: Option<RangeInclusive<usize>>,
    /// The first column holds R's row names, and the header has no field for it.
    pub has_row_names: bool,
    pub skipped: SkippedLines,
}

/// The format that held the table.
pub enum Form {
    Delimited(Separator),
    Parquet,
    JsonLines,
    /// An array of records, and the key that it stands under.
    JsonArray {
        key: Option<String>,
    },
    /// One sheet of a workbook that has so many.
    Sheet {
        name: String,
        of: usize,
    },
}

/// Lines that are neither the header, nor rows, nor empty.
#[derive(Clone, Copy)]
pub struct SkippedLines {
    pub above: usize,
    pub among: usize,
    pub below: usize,
}

impl SkippedLines {
    pub fn total(self) -> usize {
        self.above + self.among + self.below
    }
}

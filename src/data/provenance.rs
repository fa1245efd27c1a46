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

impl Provenance {
    /// Of a format that has no header to find, and no lines to skip.
    pub(super) fn of_named_columns(form: Form) -> Self {
        let skipped = SkippedLines { above: 0, among: 0, below: 0 };
        Self { packing: None, encoding: None, form, header_lines: None, has_row_names: false, skipped }
    }
}

/// The format that held the table.
#[derive(Clone, PartialEq)]
pub enum Form {
    Delimited(Separator),
    /// Each line was a column.
    Sideways,
    /// As in `(1, 2), (3, 4)`.
    Pairs,
    Typed,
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

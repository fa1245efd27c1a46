//! Why a file or a column cannot be read, and which flag would settle it.

use std::fmt;

use crate::data::expression::fault::Fault;
use crate::data::limits::{
    MAX_COLUMNS, MAX_DRAFT_CELLS, MAX_FOLLOWED_ROWS, MAX_GROUPS, MAX_LINE, MAX_PARQUET_PAGE, MAX_ROWS, MAX_SHEET_TEXT,
    MAX_TABLES, MAX_UNPACKED, MAX_WORKBOOK,
};

/// Each variant holds facts, and is worded only when it is shown. Lines and rows count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReadError {
    /// With the system's own words for what went wrong.
    #[error("cannot read it: {0}")]
    Io(String),
    /// With the system's own words for what went wrong.
    #[error("cannot read it: no room for a temporary copy: {0}")]
    NoRoomForCopy(String),
    #[error("it is a folder, not a file")]
    Folder,
    #[error("it is {name}, which linefit does not read; {way_out}")]
    Foreign { name: &'static str, way_out: &'static str },
    /// With the decoder's own words for the damage.
    #[error("its {packing} data is damaged or cut off ({reason}); fetch or pack the file again")]
    DamagedPacking { packing: &'static str, reason: String },
    /// With the zip library's own words for what is wrong.
    #[error(
        "it is a zip archive that cannot be unpacked ({0}); fetch it again, or unpack it and open the CSV file inside"
    )]
    Unzippable(String),
    #[error("--table all joins only text files, and {0} is not one")]
    CannotJoin(String),
    #[error("the file is empty")]
    Empty,
    #[error("it has column names but no rows of data")]
    NoRows,
    #[error("line {0} holds binary data, not text; if this is UTF-16 with no mark, give --encoding utf-16le")]
    Binary(usize),
    #[error(
        "line {0} is not UTF-8; name the encoding, such as --encoding cp949 (Korean) or --encoding windows-1252 (Western)"
    )]
    NotUtf8(usize),
    #[error("line {line} is not valid {encoding}; try another --encoding")]
    NotEncoding { line: usize, encoding: &'static str },
    #[error("line {0} is longer than the limit of {limit} MiB", limit = MAX_LINE >> 20)]
    LongLine(usize),
    #[error("it has {0} columns, and the limit is {MAX_COLUMNS}")]
    TooManyColumns(usize),
    #[error("it has more tables than the limit of {MAX_TABLES}")]
    TooManyTables,
    #[error("there is no table {number}; it has {}", if *tables == 1 { "only one".into() } else { tables.to_string() })]
    NoTable { number: usize, tables: usize },
    #[error("an open pipe is read up to the limit of {} million rows; save more in a file", MAX_FOLLOWED_ROWS / 1_000_000)]
    EndlessPipe,
    #[error("the sheet holds at most {MAX_DRAFT_CELLS} cells")]
    TooLargeToEdit,
    #[error("it has more rows than the limit of {MAX_ROWS}")]
    TooManyRows,
    #[error("it unpacks to more than the limit of {} GiB", MAX_UNPACKED >> 30)]
    TooLarge,
    #[error(
        "line {line} has {found} fields, but the table has {width} columns; put quotes around a cell that holds the separator, or give --delimiter or --header"
    )]
    ExtraFields { line: usize, found: usize, width: usize },
    #[error(
        "line {line} has {found} of {width} fields, and with spaces between fields there is no telling which is missing; write NA in the gap, or give --delimiter or --header"
    )]
    Gap { line: usize, found: usize, width: usize },
    #[error(
        "line {0} has a stray or unclosed quote, so there is no telling where its cells end; close the quote or remove it"
    )]
    StrayQuote(usize),
    #[error("line {0} has the column names again in another order, so the rows after it do not match those before")]
    Reordered(usize),
    #[error("there is no line {0} to take the column names from; check --header")]
    NoHeaderLine(usize),
    #[error("the file changed on disk while it was open; read it again")]
    Changed,
    #[error("cannot read the workbook: {0}")]
    Workbook(#[from] WorkbookFault),
    #[error(transparent)]
    Json(#[from] JsonFault),
    #[error(transparent)]
    Parquet(#[from] ParquetFault),
    #[error("there is no sheet \"{name}\"; --sheet can be {}", sheets.join(", "))]
    NoSheet { name: String, sheets: Vec<String> },
    #[error("--sheet is for workbooks, and this file is not one")]
    NotAWorkbook,
    #[error("there is no column \"{name}\"; {hint}{doubt}")]
    NoColumn { name: String, hint: ColumnHint, doubt: LayoutDoubt },
    #[error("{0}")]
    Expression(Fault),
    #[error("column \"{column}\" holds text such as \"{example}\", not numbers")]
    Text { column: String, example: String },
    #[error(
        "column \"{0}\" holds formulas that were never calculated; open the workbook in a spreadsheet, recalculate it and save it"
    )]
    Uncalculated(String),
    #[error("column \"{column}\" cannot be brought to one unit, since it has both \"{one}\" and \"{other}\"")]
    MixedUnits { column: String, one: String, other: String },
    #[error("column \"{0}\" has no values")]
    Blank(String),
    #[error(
        "in column \"{column}\", \"{example}\" (row {row}) could have decimals or thousands; give --decimal point or --decimal comma"
    )]
    AmbiguousDecimal { column: String, example: String, row: usize },
    #[error(
        "in column \"{column}\", the date \"{example}\" (row {row}) can be read in more than one order; give --date-order dmy, mdy or ymd"
    )]
    AmbiguousDate { column: String, example: String, row: usize },
    #[error(
        "the two-digit years of column \"{0}\" lie on both sides of 40, so their century is unknown; write them with four digits"
    )]
    UnknownCentury(String),
    #[error("column \"{0}\" has more than {MAX_GROUPS} different values, too many for a line each")]
    TooManyGroups(String),
}

/// Why a workbook cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum WorkbookFault {
    #[error("it is larger than the limit of {} GiB; save it as CSV", MAX_WORKBOOK >> 30)]
    TooLarge,
    #[error("the sheet unpacks to more than the limit of {} GiB; save it as CSV", MAX_SHEET_TEXT >> 30)]
    SheetTooLarge,
    #[error("it is damaged, locked by a password, or an archive of another kind")]
    Unopenable,
    /// With the workbook library's own words for the damage.
    #[error("sheet \"{name}\" is damaged ({cause}); --sheet chooses another")]
    DamagedSheet { name: String, cause: String },
}

/// Why a Parquet file cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ParquetFault {
    #[error("it is a Parquet file that is cut off or still being written; fetch or write it again")]
    CutOff,
    #[error("it is an encrypted Parquet file, which linefit does not read; write it again without encryption")]
    Encrypted,
    /// With the decoder's own words for the damage.
    #[error("its Parquet data is damaged, or a column is encrypted ({0}); fetch or write the file again")]
    Damaged(String),
    /// With the decoder's own words for the feature.
    #[error("it uses a part of Parquet that linefit does not read ({0}); write it again with the usual settings")]
    Unsupported(String),
    #[error("a few of its rows hold more than the limit of {} GiB of text; write it without that column", MAX_PARQUET_PAGE >> 30)]
    TooMuchText,
}

/// Why JSON text cannot be read as records.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum JsonFault {
    /// With the parser's own words for what is wrong.
    #[error("line {line} is not valid JSON: {reason}; mend it or remove it")]
    Syntax { line: usize, reason: String },
    #[error("line {0} holds something other than a JSON record such as {{\"x\": 1}}; mend it or remove it")]
    NotARecord(usize),
    #[error("line {0} has more after the end of the JSON; give one array of records, or one record on each line")]
    SecondDocument(usize),
    #[error("it is JSON, but has neither an array of records nor one record on each line")]
    NoRecords,
    #[error("the record on line {0} is longer than the limit of {limit} MiB", limit = MAX_LINE >> 20)]
    LongRecord(usize),
    #[error("its records have more than the limit of {MAX_COLUMNS} different fields, or of {} MiB for their names", MAX_LINE >> 20)]
    TooManyFields,
}

/// What helps a user who has named a column that is not there.
#[derive(Clone, Debug, PartialEq)]
pub enum ColumnHint {
    /// The name that is most like the one given.
    Nearest(String),
    /// No name is like it. These are the first names, of `width` in all.
    Names { first: Vec<String>, width: usize },
}

impl fmt::Display for ColumnHint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nearest(name) => write!(out, "did you mean \"{name}\"?"),
            Self::Names { first, width } => {
                let more = if *width > first.len() { ", ..." } else { "" };
                write!(out, "the columns are {}{more}", first.join(", "))
            }
        }
    }
}

/// A sign that a column is absent because the file was misread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutDoubt {
    None,
    OnlyOneColumn,
    NoHeader,
}

impl fmt::Display for LayoutDoubt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::None => "",
            Self::OnlyOneColumn => " (only one column was found; check --delimiter)",
            Self::NoHeader => " (no header was found; --header names its line)",
        })
    }
}

/// A way of reading that the user can overrule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Encoding,
    Layout,
    Decimal,
    DateOrder,
    Sheet,
    Table,
}

impl ReadError {
    /// The setting that could make the file readable, if there is one.
    pub fn setting(&self) -> Option<Setting> {
        match self {
            Self::Binary(_) | Self::NotUtf8(_) | Self::NotEncoding { .. } => Some(Setting::Encoding),
            Self::ExtraFields { .. } | Self::Gap { .. } | Self::NoHeaderLine(_) | Self::NoRows => Some(Setting::Layout),
            Self::AmbiguousDecimal { .. } => Some(Setting::Decimal),
            Self::AmbiguousDate { .. } => Some(Setting::DateOrder),
            Self::NoSheet { .. } => Some(Setting::Sheet),
            Self::NoTable { .. } => Some(Setting::Table),
            _ => None,
        }
    }
}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        // A stream that unpacks has no other way to pass on one of these.
        error.downcast().unwrap_or_else(|error| Self::Io(error.to_string()))
    }
}

//! The limits that users are told of. Each has a message of its own.

pub const MAX_COLUMNS: usize = 100_000;

/// Rows are numbered in 32 bits wherever many numbers are kept.
pub const MAX_ROWS: usize = u32::MAX as usize;

/// The tables of one file, with the blocks of settings and notes between them.
pub const MAX_TABLES: usize = 100_000;

/// The brackets, signs and functions of an expression that stand inside one another.
pub const MAX_EXPRESSION_DEPTH: usize = 32;

/// The operators, brackets and listed values of one expression.
pub const MAX_EXPRESSION_PARTS: usize = 500;

/// The bytes of one line, or of one row whose quoted cells hold line breaks.
pub const MAX_LINE: usize = 16 << 20;

/// The bytes of piped, packed or recoded input, which is kept in a temporary file.
pub const MAX_UNPACKED: u64 = 64 << 30;

/// The bytes that unpacking may keep to look back on. It is the most that `zstd --long` asks for.
pub const MAX_WINDOW: u64 = 2 << 30;

/// The bytes of a workbook, which is held in memory while it is read.
pub const MAX_WORKBOOK: u64 = 1 << 30;

/// The bytes of text that the cells of one sheet show.
pub const MAX_SHEET_TEXT: usize = 2 << 30;

/// The bytes of one page of a Parquet file once it is unpacked, and of the text of one block of its rows.
pub const MAX_PARQUET_PAGE: u64 = 1 << 30;

/// The different values of a column that sorts rows into groups.
pub const MAX_GROUPS: usize = 1_000_000;

/// Of an ods sheet, in which a few bytes can repeat a cell any number of times.
pub const MAX_REPEATED_CELLS: usize = 100_000_000;

/// The cells of a table that is typed, pasted or edited.
pub const MAX_DRAFT_CELLS: usize = 100_000;

/// Of a pipe that is shown while it is open. Each takes memory, and the pipe may never end.
pub const MAX_FOLLOWED_ROWS: usize = 100_000_000;

//! What cells mean: numbers, dates and missing values.
//!
//! Some text has several meanings, such as `1,400` or `01/02/2024`. A cell's reader gives them all, and the evidence
//! of the whole column then settles which holds.

pub mod batch;
pub mod codes;
pub mod content;
pub mod date;
mod date_cursor;
pub mod date_iso;
pub mod date_order;
mod date_parts;
pub mod days;
pub mod decimal;
pub mod declared;
pub mod kept;
pub mod missing;
pub mod months;
pub mod number;
pub mod parser;
pub mod percentages;
pub mod quantity;
pub mod suffixes;
pub mod text;
pub mod typed;
pub mod units;
pub mod unix;

//! Finds the table among the titles, comments, notes and totals of a file that was written for people.
//!
//! The rules work on records, and so are the same for delimited text and for sheets. A file is a list of
//! `blocks`. `layout` finds the header and the columns of one, `parting` its end, and `choice` the one to read.

mod align;
mod blocks;
pub mod choice;
mod columns;
pub mod count;
pub mod describe;
mod free_text;
mod header;
mod labels;
pub mod layout;
pub mod names;
mod notes;
mod numeric_header;
pub mod odd_lines;
pub mod parting;
pub mod record;
pub mod records;
pub mod row_rules;
mod run;
pub mod sample;
pub mod separator;
mod shape;
pub mod table_rules;
pub mod totals;
mod votes;

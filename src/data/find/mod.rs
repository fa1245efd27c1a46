//! Finds the table among the titles, comments, notes and totals of a file that was written for people.
//!
//! The rules work on records, and so are the same for delimited text and for sheets. `layout` applies them in turn.

mod align;
mod columns;
pub mod describe;
mod free_text;
mod header;
mod labels;
pub mod layout;
pub mod names;
mod notes;
mod numeric_header;
pub mod record;
pub mod records;
pub mod row_rules;
mod run;
pub mod sample;
pub mod separator;
mod shape;
pub mod totals;
mod votes;

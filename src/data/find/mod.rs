//! Finds the table among the titles, comments, notes and totals of a file that was written for people.
//!
//! The rules work on records, and so are the same for delimited text and for sheets. `layout` applies them in turn.

mod align;
pub mod describe;
mod header;
mod labels;
pub mod layout;
pub mod names;
mod notes;
mod numeric_header;
pub mod record;
pub mod row_rules;
pub mod sample;
pub mod separator;
mod shape;
pub mod totals;
mod votes;

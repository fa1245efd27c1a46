//! Records in JSON: one on each line, or an array of them in a document.

mod document;
mod fields;
mod non_finite;
mod pattern;
pub mod reader;
mod records;
pub mod sniff;
mod survey;
mod value;

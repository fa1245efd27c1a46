//! Cuts delimited text into cells.
//!
//! The text is read in chunks. The scanner takes those that it can prove plain, and the rest go through `quotes` to
//! the `csv` crate. Both leave a `Grid`.

pub mod chunk;
pub mod coder;
pub mod damage;
pub mod gather;
pub mod grid;
pub mod lines;
pub mod quotes;
mod scanner;
pub mod separator;

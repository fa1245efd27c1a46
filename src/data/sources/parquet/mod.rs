//! Parquet files, of which only the columns in use are decoded.

mod blocks;
mod cursor;
mod fields;
mod file;
mod meaning;
mod pages;
pub mod reader;

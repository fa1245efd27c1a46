//! Every numeric column of a table, and how strongly each goes with each other.

mod overview;
mod profile;
mod survey;

#[cfg(test)]
mod tests;

pub use overview::{Overview, Pair};
pub use profile::{Profile, SampledRows};
pub use survey::{candidates, columns_to_parse, survey};

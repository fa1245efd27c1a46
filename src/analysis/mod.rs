//! A [`Spec`] and a table make an [`Analysis`]: figures, verdicts and notes, each worked out once and only when asked.

mod answers;
mod checks;
pub mod choice;
mod filter;
mod groups;
mod model;
mod notes;
pub mod order;
mod results;
mod rows;
mod selection;
mod spec;
pub mod suggest;
mod transform;
pub mod value;
mod wishes;
mod working;

#[cfg(test)]
mod tests;

pub use answers::AnsweringLine;
pub use checks::{Check, Checks, Finding, Reason, Verdict};
pub use filter::{Comparison, Filter, UnknownValue};
pub use groups::Groups;
pub use model::{Model, Prediction, Solution};
pub use notes::Note;
pub use results::{Analysis, Part};

pub use rows::RowSet;
pub use selection::Status;
pub use spec::{Region, Spec, StdErrors, Weights};
pub use transform::Transform;
pub use wishes::{Granted, Rejected, Wishes};
pub use working::{Identities, Working};

use crate::base::memory::OutOfMemory;
use crate::data::ReadError;

/// Why there is no analysis.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// The request is at fault, and not the data.
    #[error("{0}")]
    Request(String),
    #[error("{0}")]
    Data(String),
}

//! A [`Spec`] and a table make an [`Analysis`]: figures, verdicts and notes, each worked out once and only when asked.
//!
//! Everything here is a typed fact. The words are in `present`.

mod answers;
mod bucket;
pub mod calibration;
mod checks;
pub mod choice;
mod clash;
mod comparison;
mod covariates;
pub mod diagnosis;
mod differences;
mod error_bars;
mod filter;
mod group_fitter;
mod group_order;
mod groups;
pub mod guess;
mod hypothesis;
mod latest_pace;
mod members;
mod mending;
mod model;
mod notes;
pub mod order;
mod outlook;
pub mod pairs;
pub mod ranking;
mod readings;
mod refusal;
mod weights;

mod results;
mod row_set;
mod selection;
pub mod simulation;
mod spec;
mod status;
mod terms;
mod transform;
pub mod transform_ranking;
pub mod value;
mod working;

#[cfg(test)]
mod tests;

pub use crate::data::{Comparison, Filter};
pub use answers::AnsweringLine;
pub use bucket::Bucket;
pub use checks::{Check, Evidence, Finding, NormalityTest, Reason, Verdict};
pub use comparison::Bias;
pub use error_bars::{Scatter, looks_like_errors};
pub use filter::threshold;
pub use group_fitter::GroupLine;
pub use group_order::{GroupColumn, GroupSorting};
pub use groups::Groups;
pub use hypothesis::{Alternative, Hypothesis, Test};
pub use members::Members;
pub use model::{Model, Prediction, Solution};
pub use notes::{Note, Variable};
pub use outlook::{Outlook, Side};
pub use readings::Readings;
pub use refusal::{BadValue, Clash, Mistake, Obstacle, Refusal, Rejected, UnknownValue};
pub use weights::Weights;

pub use results::{Analysis, Part};
pub use row_set::RowSet;
pub use spec::{ErrorColumns, FitMethod, ModelSpec, Questions, Region, RowSpec, Spec, StdErrors};
pub use status::Status;
pub use terms::{Term, TermOf};
pub use transform::Transform;
pub use working::{SignedSum, Working};

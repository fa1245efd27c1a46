//! The exploration of one table: the spec and its history, the cursor, and the results that have come in.

mod following;
mod frames;
mod growth;
mod history;
mod model;
mod rows;
mod sheet;

pub use growth::{Attention, Growth};
pub use model::{Brush, Refused, Reply, Session};

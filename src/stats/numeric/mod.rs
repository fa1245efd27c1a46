//! The arithmetic that the statistics stand on. Nothing here knows of a model.

pub mod defined;
pub mod double;
pub mod order;
pub mod roots;
pub mod scale;
pub mod tally;

//! The small language of formulas (`price / carat`) and of conditions (`cyl > 4 and am in (0, 1)`).

pub mod condition;
pub mod fault;
pub mod formula;
mod grammar;
mod names;

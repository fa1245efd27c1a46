//! All rounding and wording, and figures as character cells. The explorer and the reports both show what is made here.

mod axes;
mod canvas;
pub mod command;
pub mod document;
mod ink;
pub mod lab;
pub mod names;
pub mod number;
mod paint;
mod pen;
pub mod sentences;
pub mod tables;
pub mod text;
pub mod verdicts;
pub mod working;

#[cfg(test)]
mod tests;

pub use axes::{Axes, Axis};
pub use document::Block;
pub use ink::{Colours, Ink, Line};
pub use paint::{Extras, paint};
pub use pen::legend;
pub use text::Charset;

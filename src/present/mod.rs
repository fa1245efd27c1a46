//! All rounding and wording. It words the facts that it is given, and decides nothing.

pub mod answers;
pub mod calibration;
pub mod captions;
pub mod catalog;
pub mod diagnosis;
pub mod document;
pub mod groups;
mod ink;
pub mod lab;
mod meaning;
pub mod measured;
pub mod names;
pub mod notes;
pub mod number;
pub mod pairs;
pub mod period;
mod plot_names;
mod refusals;
pub mod sentences;
pub mod tables;
pub mod text;
pub mod verdicts;
pub mod working;

#[cfg(test)]
mod tests;

pub use document::Element;
pub use ink::{Colours, Ink, Line, Look, Rgb, Run, SERIES_COLOURS, Style};
pub use text::Charset;

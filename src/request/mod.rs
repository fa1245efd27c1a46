//! What the user asks for, with columns still names and values still text.
//!
//! A [`Request`] is parsed from flags, printed as flags, and resolved to a `Spec` once there is a table.

pub mod command;
mod figure;
mod flags;
mod input;
pub mod job;
mod parsers;
mod resolve;

pub use figure::FigureRequest;
pub use flags::{Request, RowRequest};
pub use input::InputRequest;
pub use parsers::{choice, finite, one_of};
pub use resolve::Resolved;

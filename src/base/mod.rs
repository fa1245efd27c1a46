//! What every layer stands on: columns of numbers, spans, sets of rows, and the two ways in which work is given up.

// Cancelling a job and running out of memory both unwind to whoever started the work.
#[cfg(panic = "abort")]
compile_error!("linefit cancels work by unwinding, so it cannot be built with panic = \"abort\"");

mod cancel;
pub mod containment;
#[cfg(target_os = "linux")]
mod huge_pages;
pub mod lanes;
mod mask;
pub mod memory;
mod page;
mod series;
mod span;

pub use cancel::Cancel;
pub use mask::Mask;
pub use page::{BLOCK, PAGE};
pub use series::{Series, SeriesBuilder};
pub use span::Span;

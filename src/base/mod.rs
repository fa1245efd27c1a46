//! What every layer stands on: columns of numbers, sets of rows, and the two ways in which work is given up.

// Cancelling a job and running out of memory both unwind to whoever started the work.
#[cfg(panic = "abort")]
compile_error!("linefit cancels work by unwinding, so it cannot be built with panic = \"abort\"");

mod cancel;
pub mod containment;
#[cfg(target_os = "linux")]
mod huge_pages;
mod mask;
pub mod memory;
mod series;

pub use cancel::Cancel;
pub use mask::Mask;
pub use series::{PAGE, Series, SeriesBuilder};

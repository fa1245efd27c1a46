//! Figures in character cells: braille and blocks, or 7-bit ASCII.

mod axes;
mod canvas;
mod paint;
mod pen;

pub use axes::{Axes, YScale, plot};
pub use paint::paint;
pub use pen::legend;

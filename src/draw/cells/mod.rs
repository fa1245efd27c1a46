//! Figures in character cells: braille and blocks, or 7-bit ASCII.

mod axes;
mod bands;
mod canvas;
mod crowds;
mod frame;
mod paint;
mod painter;
mod palette;
mod pen;
mod points;
mod shading;
mod strokes;
mod thumbnail;

pub use axes::{Axes, YScale, plot};
pub use paint::paint;
pub use pen::{legend, legend_of_picture};
pub use thumbnail::thumbnail;

//! An analysis becomes a [`Figure`]: points or densities, curves and ticks. Nothing here knows a device.

mod cloud;
mod curves;
mod figure;
pub mod lab;
mod placer;
pub mod teaching;
pub mod ticks;
mod view;

pub use cloud::{Cloud, Density, Direction, Dot};
pub use figure::{Bar, Curve, Figure, Mark, MarkKind, Role};
pub use view::{Plot, Request, View};

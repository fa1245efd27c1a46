//! An analysis becomes a [`Figure`]: points or densities, curves and marks. Nothing here knows a device.

mod cloud;
mod difference_view;
mod figure;
mod fit_view;
mod geometry;
mod groups;
mod histogram;
pub mod lab;
mod of_analysis;
pub mod pairs;
mod projection;
mod residual_views;
mod scale;
pub mod teaching;
pub mod ticks;
pub mod uneven_ticks;
mod view;

#[cfg(test)]
mod tests;

pub use cloud::Cloud;
pub use figure::{Curve, Figure, Mark, MarkKind, PointStyle, Role};
pub use geometry::{Direction, Point, Segment, Size};
pub use groups::THE_REST;
pub use of_analysis::{Plot, row_name};
pub use scale::Scale;
pub use view::{View, ViewOptions};

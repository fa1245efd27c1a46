//! A figure becomes a [`scene::Scene`], in which shading, lone points and labels are decided once. A device only draws it.

mod axis;
pub mod cells;
mod labels;
mod patches;
pub mod png;
mod scene;
pub mod svg;

#[cfg(test)]
mod figure_tests;
#[cfg(test)]
mod tests;

pub use scene::Annotations;

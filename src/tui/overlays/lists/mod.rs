//! The overlays that are a list to choose from. [`Menu`] does what they have in common.

mod actions;
mod choice;
mod columns;
mod copy;
mod error_bars;
mod export;
mod formulas;
mod groups;
mod menu;
mod models;
mod picker;
mod reading;
mod sort;
mod spec;
mod start;
mod transforms;

pub use actions::Actions;
pub use copy::Clippings;
pub use export::{Products, offer_to_replace, offer_to_save_arguments, path_prompt};
pub use groups::GroupColumns;
pub use menu::{List, Listing, Menu};
pub use picker::item;
pub use reading::ways_to_read;
pub use sort::Sorts;
pub use spec::SpecList;
pub use start::{Leaving, abandon_file, start_screen};

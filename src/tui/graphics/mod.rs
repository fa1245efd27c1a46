//! Plots as real pictures, in a terminal that can show them.
//!
//! A frame's text goes out at once. Its pictures are drawn by a worker and cut into tiles, of which only those that
//! have changed are sent.

mod abilities;
mod gallery;
mod protocol;
mod sixel;
mod tiles;

pub use abilities::{Abilities, Answer, Graphics, Pixels, questions};
pub use gallery::Gallery;
pub use protocol::remove_all_pictures;
pub use tiles::{Parcel, Placed};

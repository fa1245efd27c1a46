//! A line of the screen has several ways to say its thing, from the fullest to the shortest.

use crate::present::{Charset, Line};

/// If none fits, the last is cut.
pub fn first_fitting(ways: &[Line], room: usize, charset: Charset) -> Line {
    let way = ways.iter().find(|way| way.width(charset) <= room).or(ways.last());
    way.map(|way| way.shortened(room, charset)).unwrap_or_default()
}

//! Colours that depend on the terminal's background, by their places among its 256.

use super::shading::{SHADES, Shade};
use crate::present::{Colours, Style};

/// The palette ends in 24 greys, whose brightness starts at 8 and rises by 10.
const FIRST_GREY: f64 = 232.0;
const LAST_GREY: f64 = 255.0;
/// The deepest tint is so many greys from the background.
const TINT_STEPS: f64 = 3.0;

/// Blues that are neither so dark nor so pale that they would be lost on some background.
const DENSITY: [u8; SHADES] = [24, 25, 26, 27, 33, 39];
const DENSITY_ON_LIGHT: [u8; SHADES] = [195, 189, 153, 117, 111, 75];
/// Where colours tell groups apart, they cannot tell density too.
const GREYS: [u8; SHADES] = [236, 237, 238, 239, 240, 241];
const MIDDLE_GREYS: [u8; SHADES] = [242, 243, 244, 245, 246, 247];
const GREYS_ON_LIGHT: [u8; SHADES] = [255, 254, 253, 252, 251, 250];

const DENSITY_OF_16: [u8; SHADES] = [6, 6, 6, 14, 14, 14];
const GREYS_OF_16: [u8; SHADES] = [8; SHADES];

const PALE_ORANGE: u8 = 214;

/// What colour is used for besides density.
#[derive(Clone, Copy, PartialEq)]
pub enum Hues {
    Free,
    TellGroups,
}

/// A grey near the background, for a depth from 0 to 1. `None` if it would not show, or the background is unknown.
pub fn tint(style: Style, depth: f64) -> Option<u8> {
    let background = style.background.filter(|_| style.colours == Colours::Many)?;
    let steps = (TINT_STEPS * depth).round();
    let own_place = FIRST_GREY + ((background.brightness() - 8.0) / 10.0).round();
    let place = if background.is_dark() { own_place + steps } else { own_place.min(LAST_GREY + 1.0) - steps };
    (steps > 0.0).then_some(place.clamp(FIRST_GREY, LAST_GREY) as u8)
}

/// The colour of a crowd of rows.
pub fn density(style: Style, hues: Hues, shade: Shade) -> u8 {
    let is_light = style.background.is_some_and(|background| !background.is_dark());
    let ramp = match (hues, is_light) {
        (Hues::Free, _) if style.colours == Colours::Sixteen => DENSITY_OF_16,
        (Hues::TellGroups, _) if style.colours == Colours::Sixteen => GREYS_OF_16,
        (Hues::Free, false) => DENSITY,
        (Hues::Free, true) => DENSITY_ON_LIGHT,
        // The dark ones would be a black slab on a background that turns out to be white.
        (Hues::TellGroups, false) if style.background.is_none() => MIDDLE_GREYS,
        (Hues::TellGroups, false) => GREYS,
        (Hues::TellGroups, true) => GREYS_ON_LIGHT,
    };
    ramp[shade]
}

/// The colour of the fit on some paper, where its own orange would be lost.
pub fn fit_on(paper: u8) -> Option<u8> {
    DENSITY.contains(&paper).then_some(PALE_ORANGE)
}

//! The colours of a pair: a hue for its course, and a depth for its strength.

use crate::present::pairs::FAINTEST;
use crate::present::{Colours, Ink, Line, Look, Style};
use crate::stats::pairs::{Course, Strength};

const DEPTHS: usize = 4;
const BLACK: u8 = 16;
const WHITE: u8 = 231;

/// Places in the palette of 256 colours, from the weak to the strong. The weakest pairs have only coloured figures.
struct Ramp {
    on_dark: [u8; DEPTHS - 1],
    on_light: [u8; DEPTHS - 1],
}

fn ramp(course: Course) -> Ramp {
    match course {
        Course::Rises => Ramp { on_dark: [24, 25, 32], on_light: [153, 117, 75] },
        Course::Falls => Ramp { on_dark: [95, 130, 166], on_light: [223, 216, 209] },
        Course::Curves => Ramp { on_dark: [60, 97, 134], on_light: [189, 183, 177] },
    }
}

fn hue(course: Course) -> Ink {
    match course {
        Course::Rises => Ink::Point,
        Course::Falls => Ink::Fit,
        Course::Curves => Ink::Series(2),
    }
}

/// For a pair's points.
pub fn points(strength: Option<Strength>) -> Ink {
    strength.filter(|strength| strength.share >= FAINTEST).map_or(Ink::Faint, |strength| hue(strength.course))
}

/// For a cell that holds a pair's strength.
pub fn paper(strength: Strength, style: Style) -> Ink {
    if strength.share < FAINTEST {
        return Ink::Faint;
    }
    let depth = ((strength.share * DEPTHS as f64) as usize).min(DEPTHS - 1);
    if style.colours != Colours::Many || depth == 0 {
        return Ink::Mixed(Look {
            bold: depth >= 2,
            dim: depth == 0 && style.colours == Colours::None,
            ..hue(strength.course).look(style.colours)
        });
    }
    let ramp = ramp(strength.course);
    Ink::Mixed(if style.background.is_none_or(|background| background.is_dark()) {
        Look { front: Some(WHITE), back: Some(ramp.on_dark[depth - 1]), ..Look::default() }
    } else {
        Look { front: Some(BLACK), back: Some(ramp.on_light[depth - 1]), ..Look::default() }
    })
}

pub fn legend() -> Vec<Line> {
    let entries = [(Course::Rises, "+ rises"), (Course::Falls, "- falls"), (Course::Curves, "~ curves")];
    entries.map(|(course, words)| Line::new(words, hue(course))).into()
}

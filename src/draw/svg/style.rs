//! The colours, dashes and shapes of a vector picture.

use std::f64::consts::TAU;

use maud::{Markup, html};

use crate::plot::{MarkKind, Point, Role, THE_REST};

pub const POINT: &str = "#2f7fd0";
const FIT: &str = "#e0561b";
pub const GREY: &str = "#8a939c";
const GREEN: &str = "#1f9d55";
const PURPLE: &str = "#b45fc9";
const OCHRE: &str = "#b8860b";
const RED: &str = "#d6455d";
const PINK: &str = "#ff1fa5";
/// Middle tones, which are legible on black and on white, and near those of a terminal's legend.
const GROUPS: [&str; 6] = [POINT, GREEN, PURPLE, OCHRE, RED, "#7a6ff0"];
/// About the width of a letter, and the height of a line, in pixels.
pub const LETTER: f64 = 7.0;
pub const LINE: f64 = 15.0;

/// A length to a tenth of a pixel, which keeps the file small.
pub fn px(length: f64) -> String {
    format!("{length:.1}")
}

pub fn group_colour(group: Option<usize>) -> &'static str {
    if group == Some(THE_REST) { GREY } else { GROUPS[group.unwrap_or(0) % GROUPS.len()] }
}

/// Bands take the colour of the line that they lie around.
pub fn band_colour(banded: Role) -> &'static str {
    if let Role::Group(group) = banded { group_colour(Some(group)) } else { FIT }
}

/// A curve along the path `d`.
pub fn stroke(role: Role, banded: Role, d: &str) -> Markup {
    let (colour, width, dashes) = match role {
        Role::Fit => (FIT, 2.0, "none"),
        Role::MeanBand => (band_colour(banded), 0.3, "none"),
        Role::SingleBand => (band_colour(banded), 0.8, "5 4"),
        Role::AllRows => (GREY, 1.6, "8 4"),
        Role::Loess => (GREEN, 1.6, "12 2"),
        Role::TheilSen | Role::EndPoints => (PURPLE, 1.6, "2 3"),
        Role::Deming => (OCHRE, 1.6, "8 3 2 3"),
        Role::Group(group) => (group_colour(Some(group)), 1.6, "none"),
        // Grey would be lost on a density.
        Role::Limit => ("currentColor", 0.6, "4 4"),
        Role::Identity => ("currentColor", 1.0, "2 3"),
        Role::ErrorBar => (POINT, 1.0, "none"),
        Role::Guide => (GREEN, 1.4, "none"),
        Role::Hand | Role::Explained => (GREEN, 2.0, "none"),
        Role::Unexplained => (PURPLE, 1.4, "3 2"),
        Role::Truth => (GREEN, 1.8, "7 3"),
        Role::Earlier => (GREY, 0.4, "none"),
        Role::Miss => (RED, 2.0, "none"),
        Role::Reference => ("currentColor", 0.7, "none"),
    };
    html! { path d=(d) fill="none" stroke=(colour) stroke-width=(width) stroke-dasharray=(dashes) {} }
}

/// A regular polygon, whose first corner lies so far round a full turn from the right.
#[derive(Clone, Copy)]
struct Polygon {
    corners: u32,
    turn: f64,
    /// Each side leads so many corners on: more than one makes a star.
    stride: u32,
}

const TRIANGLE: Polygon = Polygon { corners: 3, turn: 0.75, stride: 1 };
const SQUARE: Polygon = Polygon { corners: 4, turn: 0.125, stride: 1 };
const DIAMOND: Polygon = Polygon { corners: 4, turn: 0.0, stride: 1 };
const WEDGE: Polygon = Polygon { corners: 3, turn: 0.25, stride: 1 };
const STAR: Polygon = Polygon { corners: 5, turn: 0.75, stride: 2 };
/// `None` is a circle.
const GROUP_SHAPES: [Option<Polygon>; 6] = [None, Some(TRIANGLE), Some(SQUARE), Some(DIAMOND), Some(WEDGE), Some(STAR)];

fn shape_of(group: usize) -> usize {
    if group == THE_REST { 0 } else { group % GROUP_SHAPES.len() }
}

fn polygon(shape: Polygon, centre: Point, radius: f64, colour: &str) -> Markup {
    // A polygon looks smaller than the circle through its corners.
    let radius = 1.3 * radius;
    let corner = |index: u32| {
        let angle = TAU * (shape.turn + f64::from(index * shape.stride) / f64::from(shape.corners));
        format!("{},{} ", px(centre.x + radius * angle.cos()), px(centre.y + radius * angle.sin()))
    };
    html! { polygon points=((0..shape.corners).map(corner).collect::<String>()) fill=(colour) {} }
}

/// A used row, whose shape as well as its colour tells its group.
pub fn symbol(at: Point, group: Option<usize>, radius: f64) -> Markup {
    match GROUP_SHAPES[shape_of(group.unwrap_or(0))] {
        Some(shape) => polygon(shape, at, radius, group_colour(group)),
        None => html! { circle cx=(px(at.x)) cy=(px(at.y)) r=(radius) fill=(group_colour(group)) {} },
    }
}

/// A row that is left out.
pub fn ring(at: Point, radius: f64) -> Markup {
    html! { circle cx=(px(at.x)) cy=(px(at.y)) r=(radius) fill="none" stroke="currentColor" {} }
}

/// The characters that look most like a curve or a group as it is drawn here.
pub fn likeness(role: Role) -> &'static str {
    match role {
        Role::Group(group) => ["●", "▲", "■", "◆", "▼", "★"][shape_of(group)],
        Role::MeanBand => "░░",
        Role::SingleBand | Role::AllRows | Role::Limit | Role::Truth | Role::Deming => "╌╌",
        Role::TheilSen | Role::EndPoints | Role::Identity => "┄┄",
        Role::ErrorBar => "│",
        Role::Explained => "┃",
        Role::Unexplained => "┆",
        Role::Reference | Role::Earlier | Role::Guide => "──",
        Role::Fit | Role::Loess | Role::Hand | Role::Miss => "━━",
    }
}

/// What stands at a mark's place. The cursor is a ring about its row, which stays in sight.
pub fn mark(kind: MarkKind, at: Point) -> Markup {
    html! {
        @if kind.is_cursor() {
            circle cx=(px(at.x)) cy=(px(at.y)) r="6.5" fill="none" stroke=(PINK) stroke-width="1.8" {}
        }
        @match kind {
            MarkKind::Cursor => circle cx=(px(at.x)) cy=(px(at.y)) r="2" fill=(PINK) {},
            MarkKind::Asked => (polygon(DIAMOND, at, 4.5, GREEN)),
            MarkKind::HollowCursor | MarkKind::Label | MarkKind::Text => {},
        }
    }
}

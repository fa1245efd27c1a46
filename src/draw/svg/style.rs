//! The colours, dashes and shapes of a vector picture.

use std::f64::consts::TAU;

use maud::{Markup, html};

use crate::plot::{Point, Role};

pub const POINT: &str = "#2f7fd0";
pub const FIT: &str = "#e0561b";
pub const GREY: &str = "#8a939c";
const GREEN: &str = "#1f9d55";
const PURPLE: &str = "#b45fc9";
const OCHRE: &str = "#b8860b";
const GROUPS: [&str; 6] = [POINT, GREEN, PURPLE, OCHRE, "#d6455d", "#7a6ff0"];
/// About the width of a letter, and the height of a line, in pixels.
pub const LETTER: f64 = 7.0;
pub const LINE: f64 = 15.0;

/// A length to a tenth of a pixel, which keeps the file small.
pub fn px(length: f64) -> String {
    format!("{length:.1}")
}

pub fn group_colour(group: Option<usize>) -> &'static str {
    GROUPS[group.unwrap_or(0) % GROUPS.len()]
}

/// A curve along the path `d`.
pub fn stroke(role: Role, d: &str) -> Markup {
    let (colour, width, dashes) = match role {
        Role::Fit => (FIT, 2.0, "none"),
        Role::MeanBand => (FIT, 0.6, "none"),
        Role::SingleBand => (FIT, 1.0, "5 4"),
        Role::AllRows => (GREY, 1.6, "8 4"),
        Role::Loess => (GREEN, 1.6, "12 2"),
        Role::TheilSen => (PURPLE, 1.6, "2 3"),
        Role::Deming => (OCHRE, 1.6, "8 3 2 3"),
        Role::Group(group) => (group_colour(Some(group)), 1.6, "none"),
        Role::Limit => (GREY, 1.0, "4 4"),
        Role::Guide => (GREEN, 2.0, "none"),
        _ => (GREY, 1.0, "none"),
    };
    html! { path d=(d) fill="none" stroke=(colour) stroke-width=(width) stroke-dasharray=(dashes) {} }
}

/// A regular polygon, whose first corner lies so far round a full turn from the right.
#[derive(Clone, Copy)]
struct Polygon {
    corners: u32,
    turn: f64,
}

const TRIANGLE: Polygon = Polygon { corners: 3, turn: 0.75 };
const SQUARE: Polygon = Polygon { corners: 4, turn: 0.125 };
const DIAMOND: Polygon = Polygon { corners: 4, turn: 0.0 };
const WEDGE: Polygon = Polygon { corners: 3, turn: 0.25 };
/// `None` is a circle.
const GROUP_SHAPES: [Option<Polygon>; 5] = [None, Some(TRIANGLE), Some(SQUARE), Some(DIAMOND), Some(WEDGE)];

fn polygon(shape: Polygon, centre: Point, radius: f64, colour: &str) -> Markup {
    // A polygon looks smaller than the circle through its corners.
    let radius = 1.3 * radius;
    let corner = |index: u32| {
        let angle = TAU * (shape.turn + f64::from(index) / f64::from(shape.corners));
        format!("{},{} ", px(centre.x + radius * angle.cos()), px(centre.y + radius * angle.sin()))
    };
    html! { polygon points=((0..shape.corners).map(corner).collect::<String>()) fill=(colour) {} }
}

/// A used row, whose shape as well as its colour tells its group.
pub fn symbol(at: Point, group: Option<usize>, radius: f64) -> Markup {
    match GROUP_SHAPES[group.unwrap_or(0) % GROUP_SHAPES.len()] {
        Some(shape) => polygon(shape, at, radius, group_colour(group)),
        None => html! { circle cx=(px(at.x)) cy=(px(at.y)) r=(radius) fill=(group_colour(group)) {} },
    }
}

/// A row that is left out.
pub fn ring(at: Point, radius: f64) -> Markup {
    html! { circle cx=(px(at.x)) cy=(px(at.y)) r=(radius) fill="none" stroke="currentColor" {} }
}

/// A prediction or a solution.
pub fn answer(at: Point) -> Markup {
    polygon(DIAMOND, at, 4.0, GREEN)
}

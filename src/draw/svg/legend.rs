//! The key to a picture's curves.

use maud::{Markup, html};

use super::style::{self, px};
use super::text::{Anchor, Font, Paragraph};
use crate::plot::{Plot, Point, Role};
use crate::present::names;

/// From the start of a swatch to its name, and from the name to the next swatch.
const SWATCH: f64 = 27.0;
const GAP: f64 = 15.0;

/// In rows from the origin.
pub struct Legend {
    pub markup: Markup,
    pub size: Point,
}

/// A sample of a curve, or with no role that of a left-out row.
fn swatch(role: Option<Role>, banded: Role, at: Point) -> Markup {
    let line = format!("M{} {}h22", px(at.x), px(at.y + 8.0));
    html! {
        @match role {
            Some(Role::MeanBand) => {
                @let rectangle = format!("M{} {}h22v10h-22z", px(at.x), px(at.y + 3.0));
                path d=(rectangle) fill=(style::band_colour(banded)) opacity="0.25" {}
            },
            Some(role) => (style::stroke(role, banded, &line)),
            None => (style::ring(Point { x: at.x + 16.0, y: at.y + 8.0 }, 3.2)),
        }
        @if let Some(Role::Group(group)) = role {
            (style::symbol(Point { x: at.x + 11.0, y: at.y + 8.0 }, Some(group), 3.5))
        }
    }
}

impl Legend {
    /// No wider than `room`, in pixels.
    pub fn new(plot: &Plot, room: f64) -> Self {
        let curves = names::legend(plot).into_iter().map(|entry| (Some(entry.role), entry.name));
        let left_out = names::rows_aside(plot).map(|name| (None, name.to_owned()));
        let banded = Role::banded(plot.figure.curves.iter().map(|curve| curve.role));
        let mut items = Vec::new();
        let mut at = Point { x: 0.0, y: 0.0 };
        let mut size = at;
        for (role, name) in curves.chain(left_out) {
            let name = Paragraph::new(&name, Font::NOTE, room - SWATCH);
            let length = SWATCH + name.width();
            if at.x > 0.0 && at.x + length > room {
                at = Point { x: 0.0, y: size.y };
            }
            items.push(
                html! { (swatch(role, banded, at)) (name.draw(Point { x: at.x + SWATCH, ..at }, Anchor::Start)) },
            );
            size.x = size.x.max(at.x + length);
            size.y = size.y.max(at.y + name.height().max(Font::NOTE.line_height()) + 1.0);
            at.x += length + GAP;
        }
        Self { markup: html! { @for item in items { (item) } }, size }
    }
}

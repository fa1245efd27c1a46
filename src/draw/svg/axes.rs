//! The axes of a vector picture, and the plotting area that they leave.

use maud::{Markup, html};

use super::picture::Picture;
use super::style::px;
use super::text::{Anchor, Font, Paragraph};
use crate::draw::axis::{Axis, Tick};
use crate::plot::{Figure, Point};
use crate::present::names::AxisNames;

/// Between any words and the edge of the page.
pub const MARGIN: f64 = 8.0;
/// Under the plotting area, for the ticks and their labels.
const UNDER_THE_AXIS: f64 = 26.0;
/// From the y axis to the ends of its labels.
const BESIDE_THE_AXIS: f64 = 8.0;
/// What a tick would like to have: along y in all, and along x besides its label.
const ROOM_FOR_TICK: Point = Point { x: 24.0, y: 34.0 };
/// The page grows where its words would leave the plotting area less than this share of it, or than so many pixels.
const LEAST_SHARE: f64 = 0.4;
const LEAST_LENGTH: f64 = 70.0;

pub struct Axes {
    /// The size that was asked for, or more.
    pub page: Point,
    pub picture: Picture,
    x: Axis,
    y: Axis,
    x_name: Paragraph,
    y_name: Paragraph,
}

fn label_width(tick: &Tick) -> f64 {
    Font::AXIS.width(&tick.label)
}

fn widest_label(axis: &Axis) -> f64 {
    axis.ticks.iter().map(label_width).fold(0.0, f64::max)
}

fn at_least_its_share(length: f64, of_page: f64) -> f64 {
    length.max(LEAST_SHARE * of_page).max(LEAST_LENGTH)
}

/// Drops each tick whose label would touch the one before it. `extent` is a label's along the axis.
fn thinned(mut axis: Axis, length: f64, extent: impl Fn(&Tick) -> f64) -> Axis {
    axis.ticks.dedup_by(|next, kept| (next.share - kept.share) * length < (extent(next) + extent(kept)) / 2.0 + 2.0);
    axis
}

fn x_axis(figure: &Figure, width: f64) -> Axis {
    let axis = Axis::new(figure.frame.x, figure.x_scale, width, |label| Font::AXIS.width(label) + ROOM_FOR_TICK.x);
    thinned(axis, width, label_width)
}

/// How far the labels of an x axis reach past its two ends, the most of either.
fn overhang(axis: &Axis, width: f64) -> f64 {
    let past_an_end = |tick: &Tick| label_width(tick) / 2.0 - tick.share.min(1.0 - tick.share) * width;
    axis.ticks.iter().map(past_an_end).fold(0.0, f64::max)
}

impl Axes {
    /// Lays a figure out on a page of about the size asked for, from `top` down.
    pub fn new(figure: &Figure, names: &AxisNames, asked: Point, top: f64) -> Self {
        let x_name = Paragraph::new(&names.x, Font::AXIS, asked.x - 2.0 * MARGIN);
        let below = UNDER_THE_AXIS + x_name.height() + MARGIN / 2.0;
        let height = at_least_its_share(asked.y - top - below, asked.y);
        let y = Axis::new(figure.frame.y, figure.y_scale, height, |_| ROOM_FOR_TICK.y);
        let y = thinned(y, height, |_| Font::AXIS.line_height());
        let y_name = Paragraph::new(&names.y, Font::AXIS, height);

        let mut left = MARGIN + y_name.height() + widest_label(&y) + BESIDE_THE_AXIS + 2.0;
        let mut right = 2.0 * MARGIN;
        // Wider margins leave a shorter axis, whose ticks may be others. The margins only grow, so this ends.
        loop {
            let width = at_least_its_share(asked.x - left - right, asked.x);
            let x = x_axis(figure, width);
            let needed = (overhang(&x, width) + 2.0).ceil();
            if needed <= left.min(right) {
                let page = Point { x: (left + width + right).round(), y: (top + height + below).round() };
                return Self { page, picture: Picture { left, top, width, height }, x, y, x_name, y_name };
            }
            left = left.max(needed);
            right = right.max(needed);
        }
    }

    pub fn draw(&self) -> Markup {
        let picture = &self.picture;
        let on_x = |share: f64| Point { x: share, y: 0.0 };
        let on_y = |share: f64| Point { x: 0.0, y: share };
        let mut rules = [picture.to('M', on_y(1.0)), picture.to('L', on_y(0.0)), picture.to('L', on_x(1.0))].concat();
        rules.extend(self.x.ticks.iter().map(|tick| picture.to('M', on_x(tick.share)) + "v5"));
        rules.extend(self.y.ticks.iter().map(|tick| picture.to('M', on_y(tick.share)) + "h-5"));
        let middle = picture.pixel(Point::MIDDLE);
        let x_name_at = Point {
            x: middle.x.min(self.page.x - MARGIN - self.x_name.width() / 2.0),
            y: picture.floor() + UNDER_THE_AXIS,
        };
        html! {
            path d=(rules) fill="none" stroke="currentColor" {}
            @for tick in &self.x.ticks {
                @let x = picture.pixel(on_x(tick.share)).x;
                text x=(px(x)) y=(px(picture.floor() + 20.0)) text-anchor="middle" { (tick.label) }
            }
            @for tick in &self.y.ticks {
                @let y = picture.pixel(on_y(tick.share)).y;
                text x=(px(picture.left - BESIDE_THE_AXIS)) y=(px(y + 4.0)) text-anchor="end" { (tick.label) }
            }
            (self.x_name.draw(x_name_at, Anchor::Middle))
            g transform="rotate(-90)" { (self.y_name.draw(Point { x: -middle.y, y: MARGIN / 2.0 }, Anchor::Middle)) }
        }
    }
}

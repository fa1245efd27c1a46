//! The axes of a vector picture.

use maud::{Markup, html};

use super::picture::Picture;
use super::style::px;
use crate::draw::axis::Axis;
use crate::plot::Point;
use crate::present::names::AxisNames;

impl Picture {
    pub fn axes(&self, x: &Axis, y: &Axis, names: &AxisNames) -> Markup {
        let on_x = |share: f64| Point { x: share, y: 0.0 };
        let on_y = |share: f64| Point { x: 0.0, y: share };
        let mut rules = [self.to('M', on_y(1.0)), self.to('L', on_y(0.0)), self.to('L', on_x(1.0))].concat();
        rules.extend(x.ticks.iter().map(|tick| self.to('M', on_x(tick.share)) + "v5"));
        rules.extend(y.ticks.iter().map(|tick| self.to('M', on_y(tick.share)) + "h-5"));
        let middle = self.pixel(Point::MIDDLE);
        html! {
            path d=(rules) fill="none" stroke="currentColor" {}
            @for tick in &x.ticks {
                text x=(px(self.pixel(on_x(tick.share)).x)) y=(px(self.floor() + 19.0)) text-anchor="middle" { (tick.label) }
            }
            @for tick in &y.ticks {
                text x=(px(self.left - 8.0)) y=(px(self.pixel(on_y(tick.share)).y + 4.0)) text-anchor="end" { (tick.label) }
            }
            text x=(px(middle.x)) y=(px(self.floor() + 38.0)) text-anchor="middle" { (names.x) }
            text x=(px(-middle.y)) y="14" text-anchor="middle" transform="rotate(-90)" { (names.y) }
        }
    }
}

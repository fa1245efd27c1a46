//! Any view as a vector picture. Many rows are drawn as shades, so its size has a bound.

mod axes;
mod picture;
mod style;

use std::sync::Arc;

use maud::{Markup, html};

use super::axis::Axis;
use super::scene::{Annotations, Device, Scene};
use crate::analysis::Analysis;
use crate::plot::{Plot, Point, Role, Size, View, ViewOptions};
use crate::present::text::{safe, width};
use crate::present::{Charset, names, sentences};
use picture::Picture;
use style::{FIT, LETTER, LINE, px};

/// Rows are counted in cells of about this many pixels, up to a limit.
const CELL: f64 = 3.5;
const MOST_CELLS: Size = Size { width: 200, height: 130 };
/// The pixels that a label's letter takes.
const LABEL_LETTER: Point = Point { x: 6.0, y: 12.0 };

/// The text of a finished page or picture. maud has escaped its markup, and this is the gate for the characters that
/// XML forbids or a terminal would obey.
pub fn finish(markup: Markup) -> String {
    let is_own_layout = |character: char| character == '\n';
    let lines: Vec<_> = markup.0.split(is_own_layout).map(safe).collect();
    lines.join("\n").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}") + "\n"
}

/// The key to the curves, in rows from the top left.
struct Legend {
    markup: Markup,
    height: f64,
}

/// A sample of a curve, or with no role that of a left-out row.
fn swatch(role: Option<Role>, at: Point) -> Markup {
    let line = format!("M{} {}h22", px(at.x), px(at.y + 8.0));
    html! {
        @match role {
            Some(Role::MeanBand) => path d={ "M" (px(at.x)) " " (px(at.y + 3.0)) "h22v10h-22z" } fill=(FIT) opacity="0.25" {},
            Some(role) => (style::stroke(role, &line)),
            None => (style::ring(Point { x: at.x + 16.0, y: at.y + 8.0 }, 3.2)),
        }
        @if let Some(Role::Group(group)) = role {
            (style::symbol(Point { x: at.x + 11.0, y: at.y + 8.0 }, Some(group), 3.5))
        }
    }
}

fn legend(plot: &Plot, corner: Point, room: f64) -> Legend {
    let curves = names::legend(plot).into_iter().map(|entry| (Some(entry.role), entry.name));
    let left_out = (!plot.figure.aside.is_empty()).then(|| (None, "left out".to_owned()));
    let mut items = Vec::new();
    let mut at = corner;
    for (role, name) in curves.chain(left_out) {
        let length = 42.0 + LETTER * width(&name) as f64;
        if at.x > corner.x && at.x + length > corner.x + room {
            at = Point { x: corner.x, y: at.y + 17.0 };
        }
        items.push(html! { (swatch(role, at)) text x=(px(at.x + 27.0)) y=(px(at.y + 12.0)) font-size="12" { (name) } });
        at.x += length;
    }
    let height = if items.is_empty() { 0.0 } else { at.y - corner.y + 22.0 };
    Legend { markup: html! { @for item in items { (item) } }, height }
}

/// A view, and the size of its picture in pixels.
struct Page {
    plot: Plot,
    size: Point,
    grid: Size,
    y_axis: Axis,
}

impl Page {
    fn new(analysis: &Arc<Analysis>, options: ViewOptions, size: Point) -> Self {
        let cells = |pixels: f64, most: usize| ((pixels / CELL) as usize).clamp(8, most);
        let grid =
            Size { width: cells(size.x - 70.0, MOST_CELLS.width), height: cells(size.y - 90.0, MOST_CELLS.height) };
        let plot = Plot::new(analysis.clone(), options, |_| grid);
        let y_axis = Axis::new(plot.figure.frame.y, plot.figure.y_scale, size.y - 80.0, |_| 34.0);
        Self { plot, size, grid, y_axis }
    }

    /// The pixels to the left of the plotting area.
    fn left(&self) -> f64 {
        32.0 + LETTER * self.y_axis.longest_label().unwrap_or(1) as f64
    }

    fn view_box(&self) -> String {
        format!("0 0 {} {}", self.size.x, self.size.y)
    }

    /// The legend from `top` down, and the plot under it.
    fn body(&self, top: f64) -> Markup {
        let figure = &self.plot.figure;
        let left = self.left();
        let width = (self.size.x - left - 14.0).max(10.0);
        let legend = legend(&self.plot, Point { x: left, y: top }, width);
        let top = top + legend.height + 6.0;
        let picture = Picture { left, top, width, height: (self.size.y - top - 46.0).max(10.0) };
        let x_axis = Axis::new(figure.frame.x, figure.x_scale, width, |label| LETTER * label.len() as f64 + 28.0);
        let text = Size {
            width: (picture.width / LABEL_LETTER.x).ceil() as usize,
            height: (picture.height / LABEL_LETTER.y).ceil() as usize,
        };
        let device = Device { symbols: self.grid, text, charset: Charset::Unicode };
        html! {
            (legend.markup)
            (picture.scene(&Scene::new(figure, &Annotations::default(), device), device))
            (picture.axes(&x_axis, &self.y_axis, &names::axes(&self.plot)))
        }
    }
}

/// A picture of so many pixels for a page, which gives it its caption and the colour of its text.
pub fn inline(analysis: &Arc<Analysis>, options: ViewOptions, size: Point) -> Markup {
    let page = Page::new(analysis, options, size);
    html! {
        svg viewBox=(page.view_box()) role="img" font-size="13" fill="currentColor" {
            title { (names::title(&page.plot)) }
            (page.body(4.0))
        }
    }
}

/// A file of its own, as large as so many character cells.
pub fn standalone(analysis: &Arc<Analysis>, options: ViewOptions, size: Size) -> String {
    let page = Page::new(analysis, options, Point { x: LETTER * size.width as f64, y: LINE * size.height as f64 });
    let title = names::title(&page.plot);
    let equation = (options.view == View::Fit).then(|| names::equation(analysis));
    let subtitle: Vec<String> = equation.into_iter().chain(sentences::left_out_in_brief(analysis)).collect();
    finish(html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(page.size.x) height=(page.size.y) viewBox=(page.view_box()) role="img"
            color="#1d232a" fill="currentColor" font-family="Helvetica, Arial, sans-serif" font-size="13" {
            title { (title) }
            rect width="100%" height="100%" fill="#fff" {}
            text x=(px(page.left())) y="20" font-size="15" font-weight="bold" { (title) }
            text x=(px(page.left())) y="37" font-size="12" { (subtitle.join("; ")) }
            (page.body(44.0))
        }
    })
}

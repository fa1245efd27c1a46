//! Draws a scene in a rectangle of pixels.

use maud::{Markup, html};

use super::style::{self, GREY, POINT, px};
use crate::draw::labels::{Cell, Label};
use crate::draw::scene::{Device, Scene, Stroke};
use crate::plot::{Point, Role, Size};
use crate::present::text;

/// Above this many, symbols would hide each other and swell the file.
pub const MOST_SYMBOLS: usize = 2000;

/// The plotting area, in pixels from the top left of the picture.
pub struct Picture {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

/// As a path in the units of its grid.
fn square(cell: Cell) -> String {
    format!("M{} {}h1v1h-1z", cell.column, cell.row)
}

impl Picture {
    /// From shares of the frame to pixels.
    pub(super) fn pixel(&self, shares: Point) -> Point {
        Point { x: self.left + shares.x * self.width, y: self.top + (1.0 - shares.y) * self.height }
    }

    pub(super) fn floor(&self) -> f64 {
        self.top + self.height
    }

    /// A command of a path, such as `M` to move or `L` to draw, to some shares of the frame.
    pub(super) fn to(&self, command: char, shares: Point) -> String {
        let at = self.pixel(shares);
        format!("{command}{} {}", px(at.x), px(at.y))
    }

    /// All but its labels.
    pub fn scene(&self, scene: &Scene, device: Device) -> Markup {
        html! {
            // A tint under a density would change its shades.
            @if !scene.is_dense { (self.band(&scene.outer_band, scene.banded, 0.07)) }
            (self.band(&scene.band, scene.banded, 0.18))
            (self.bars(scene))
            (self.left_out(scene, device.symbols))
            (self.used_rows(scene, device.symbols))
            @for stroke in &scene.strokes { (self.stroke(stroke, scene.banded)) }
            @for mark in scene.marks.iter().rev() { (style::mark(mark.kind, self.pixel(mark.at))) }
        }
    }

    /// Each on a halo in the colour of the paper, so that no line strikes it through.
    pub fn labels(&self, scene: &Scene, device: Device, paper: &str) -> Markup {
        html! {
            @for label in &scene.labels {
                @let words = self.label(label, device.text);
                // The halo is a copy, since a program that ignores `paint-order` would paint it over the letters.
                g stroke=(paper) stroke-width="4" stroke-linejoin="round" aria-hidden="true" { (words) }
                (words)
            }
        }
    }

    fn stroke(&self, stroke: &Stroke, banded: Role) -> Markup {
        let mut path = String::new();
        let mut pen_is_at = None;
        for piece in &stroke.pieces {
            // Pieces that join are drawn without lifting the pen, so that dashes run on.
            if pen_is_at != Some(self.to('M', piece.from)) {
                path += &self.to('M', piece.from);
            }
            path += &self.to('L', piece.to);
            pen_is_at = Some(self.to('M', piece.to));
        }
        style::stroke(stroke.role, banded, &path)
    }

    fn band(&self, corners: &[Point], banded: Role, opacity: f64) -> Markup {
        let Some((&first, rest)) = corners.split_first() else { return html! {} };
        let outline: String = rest.iter().map(|&corner| self.to('L', corner)).collect();
        html! { path d={ (self.to('M', first)) (outline) "Z" } fill=(style::band_colour(banded)) fill-opacity=(opacity) {} }
    }

    fn bars(&self, scene: &Scene) -> Markup {
        let floor = self.floor();
        let mut path = String::new();
        for bar in &scene.bars {
            let top_left = self.pixel(Point { x: bar.x.low, y: bar.top }.clamped_to_frame());
            let right = self.pixel(Point { x: bar.x.high, y: 0.0 }.clamped_to_frame()).x;
            // A pixel parts it from the next, and it is seen however few its rows.
            let right = (right - 1.0).max(top_left.x + 1.0);
            let top = top_left.y.min(floor - 1.5);
            path += &format!("M{} {}V{}H{}V{}z", px(top_left.x), px(floor), px(top), px(right), px(floor));
        }
        html! { @if !path.is_empty() { path d=(path) fill=(POINT) fill-opacity="0.7" {} } }
    }

    /// Paths that are given in the cells of a grid.
    fn on_grid(&self, grid: Size, paths: Markup) -> Markup {
        let across = self.width / grid.width as f64;
        let down = self.height / grid.height as f64;
        let matrix = format!("matrix({across:.5} 0 0 {down:.5} {} {})", self.left, self.top);
        html! { g transform=(matrix) shape-rendering="crispEdges" { (paths) } }
    }

    /// Rings, or among many a grey wash, and a cross on the edge for a row that lies beyond it.
    fn left_out(&self, scene: &Scene, grid: Size) -> Markup {
        let inside = scene.left_out.iter().filter(|row| row.beyond.is_none());
        let radius = self.radius(scene.left_out.len() + scene.patches.len());
        html! {
            @if scene.left_out.len() > MOST_SYMBOLS {
                @let wash: String = inside.map(|row| square(Cell::holding(row.at, grid))).collect();
                (self.on_grid(grid, html! { path d=(wash) fill=(GREY) opacity="0.4" {} }))
            } @else {
                g stroke-opacity="0.8" { @for row in inside { (style::ring(self.pixel(row.at), radius)) } }
            }
            @for row in scene.left_out.iter().filter(|row| row.beyond.is_some()) {
                path d={ (self.to('M', row.at)) "m-3-3l6 6m0-6l-6 6" } stroke="currentColor" {}
            }
        }
    }

    fn label(&self, label: &Label, grid: Size) -> Markup {
        // Its letters are narrower or wider than the cells kept for it, so it is held by the end that faces its point.
        let start = label.start.column;
        let end = start + text::width(&label.text);
        let (anchor, column) = match label.point.column {
            point if point < start => ("start", start as f64),
            point if point >= end => ("end", end as f64),
            _ => ("middle", (start + end) as f64 / 2.0),
        };
        let x = self.left + column * self.width / grid.width as f64;
        let baseline = self.top + (label.start.row as f64 + 0.8) * self.height / grid.height as f64;
        html! { text x=(px(x)) y=(px(baseline)) font-size="11" text-anchor=(anchor) { (label.text) } }
    }
}

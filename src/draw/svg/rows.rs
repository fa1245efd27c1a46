//! Draws the used rows: each as a symbol or, where they are many, as a density with specks in its outskirts.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::density::{Density, Layer};
use super::picture::{MOST_SYMBOLS, Picture};
use super::style::{self, POINT, px};
use crate::draw::labels::Cell;
use crate::draw::patches::Weight;
use crate::draw::scene::{Scene, Symbol};
use crate::plot::{Point, Size, THE_REST};

/// In pixels.
const SPECK_WIDTH: f64 = 2.6;
const LONE_RADIUS: f64 = 2.2;
/// What a lone cell's radius gains if no cell has more rows, as where x and y take few values.
const HEAP_RADIUS: f64 = 4.0;
/// A corner of an outline is dropped if the outline passes within so many pixels without it.
const TOLERANCE: f64 = 0.15;

/// The scene's symbols, and one in the middle of each cell that has rows and none.
fn symbols(scene: &Scene, grid: Size) -> Vec<Symbol> {
    let mut has_symbol = vec![false; grid.area()];
    for symbol in &scene.symbols {
        has_symbol[Cell::holding(symbol.at, grid).index(grid)] = true;
    }
    let mut symbols = scene.symbols.clone();
    for patch in scene.patches.iter().filter(|patch| !has_symbol[patch.cell.index(grid)]) {
        symbols.push(Symbol { at: patch.cell.middle(grid), group: patch.group, weight: patch.weight });
    }
    symbols
}

/// How far a corner lies from the straight line between its neighbours.
fn bulge(before: Point, corner: Point, after: Point) -> f64 {
    let run = after.x - before.x;
    let rise = after.y - before.y;
    (run * (corner.y - before.y) - rise * (corner.x - before.x)).abs() / run.hypot(rise).max(f64::MIN_POSITIVE)
}

impl Picture {
    /// The more room each of so many symbols has, the larger it is.
    pub(super) fn radius(&self, symbols: usize) -> f64 {
        let room = self.width * self.height / symbols.max(1) as f64;
        (7.5 * room.powf(0.2)).clamp(14.0, 36.0).round() / 10.0
    }

    pub(super) fn used_rows(&self, scene: &Scene, grid: Size) -> Markup {
        let symbols = symbols(scene, grid);
        let rows: usize = scene.patches.iter().map(|patch| patch.rows as usize).sum();
        if symbols.len() > MOST_SYMBOLS || (rows > MOST_SYMBOLS && !scene.is_trace) {
            return self.many_rows(scene, &symbols, grid);
        }
        let radius = self.radius(symbols.len());
        let (unlit, symbols): (Vec<Symbol>, Vec<Symbol>) =
            symbols.into_iter().partition(|symbol| scene.has_lit_group && symbol.group == Some(THE_REST));
        html! {
            @if let Some(y) = scene.foot_of_stems {
                @let foot = px(self.pixel(Point { x: 0.0, y }).y);
                @let bold = symbols.iter().filter(|symbol| symbol.weight == Weight::Bold);
                @let stems: String = bold.map(|symbol| self.to('M', symbol.at) + "V" + &foot).collect();
                path d=(stems) stroke=(POINT) opacity="0.7" {}
            }
            @if !unlit.is_empty() {
                g opacity="0.4" {
                    @for symbol in &unlit { (style::symbol(self.pixel(symbol.at), symbol.group, radius)) }
                }
            }
            // Where symbols overlap, the colour deepens.
            g fill-opacity=(if radius > 2.4 { "0.85" } else { "0.65" }) {
                @for symbol in &symbols {
                    @let radius = if symbol.weight == Weight::Fine { radius } else { radius.max(LONE_RADIUS) };
                    (style::symbol(self.pixel(symbol.at), symbol.group, radius))
                }
            }
        }
    }

    fn many_rows(&self, scene: &Scene, symbols: &[Symbol], grid: Size) -> Markup {
        let density = Density::new(&scene.patches, grid);
        let (lone, others): (Vec<&Symbol>, _) = symbols.iter().partition(|symbol| symbol.weight == Weight::Bold);
        let mut radii = vec![LONE_RADIUS; grid.area()];
        for patch in scene.patches.iter().filter(|patch| patch.rows > 1 && scene.is_dense) {
            radii[patch.cell.index(grid)] += HEAP_RADIUS * patch.depth;
        }
        let mut specks = BTreeMap::<&str, String>::new();
        for symbol in others.into_iter().filter(|symbol| density.is_thin_at(Cell::holding(symbol.at, grid))) {
            *specks.entry(style::group_colour(symbol.group)).or_default() += &(self.to('M', symbol.at) + "h0");
        }
        html! {
            @for layer in density.layers() { (self.layer(&layer)) }
            @for (colour, path) in specks {
                path d=(path) stroke=(colour) stroke-width=(SPECK_WIDTH) stroke-linecap="round" stroke-opacity="0.7" {}
            }
            @for symbol in lone {
                @let radius = radii[Cell::holding(symbol.at, grid).index(grid)];
                (style::symbol(self.pixel(symbol.at), symbol.group, (10.0 * radius).round() / 10.0))
            }
        }
    }

    fn layer(&self, layer: &Layer) -> Markup {
        let path: String = layer.rings.iter().map(|ring| self.outline(ring)).collect();
        let opacity = format!("{:.3}", layer.opacity);
        html! { path d=(path) fill=(style::group_colour(layer.group)) fill-opacity=(opacity) fill-rule="evenodd" {} }
    }

    /// A closed path with no more corners than can be seen.
    fn outline(&self, ring: &[Point]) -> String {
        let Some(&(mut last)) = ring.first() else { return String::new() };
        let mut path = self.to('M', last);
        for pair in ring[1..].windows(2) {
            if bulge(self.pixel(last), self.pixel(pair[0]), self.pixel(pair[1])) > TOLERANCE {
                last = pair[0];
                path += &self.to('L', last);
            }
        }
        path + "z"
    }
}

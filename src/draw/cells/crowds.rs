//! Rows that are too many to draw one by one: specks where they are thin, and a graded colour where they fill a cell.

use super::canvas::{Halves, Layer, braille_bit};
use super::painter::Painter;
use super::palette::{self, Hues};
use super::pen::{group_ink, group_mark, has_own_colour};
use crate::draw::labels::Cell;
use crate::draw::scene::{Patch, Weight};
use crate::plot::THE_REST;
use crate::present::{Colours, Ink};

/// The braille dots of the upper and the lower half of a cell.
const HALF_DOTS: [u8; 2] = [0x1b, 0xe4];

/// At less depth than this, chance would make the edge of the colour ragged.
const FILLED_FROM: f64 = 0.3;

/// The crowded rows of one cell.
#[derive(Clone, Copy, Default)]
struct Crowd<'a> {
    /// The upper half, and the lower one.
    halves: [Option<&'a Patch>; 2],
    dots: u8,
}

impl Crowd<'_> {
    fn patches(&self) -> impl Iterator<Item = &Patch> {
        self.halves.iter().flatten().copied()
    }

    fn depth(&self) -> f64 {
        self.patches().map(|patch| patch.depth).sum::<f64>() / 2.0
    }

    /// Of the half that has more rows.
    fn group(&self) -> Option<usize> {
        self.patches().max_by_key(|patch| patch.rows)?.group
    }

    fn shaded_halves(&self) -> usize {
        self.patches().filter(|patch| patch.weight == Weight::Shaded).count()
    }
}

fn graded(glyphs: [char; 4], depth: f64) -> char {
    glyphs[((4.0 * depth) as usize).min(3)]
}

impl Painter<'_> {
    pub fn crowds(&mut self) {
        let area = self.axes.area;
        let mut crowds = vec![Crowd::default(); area.area()];
        for patch in self.scene.patches.iter().filter(|patch| patch.weight != Weight::Bold) {
            let half = patch.cell.row % 2;
            let crowd = &mut crowds[Cell { row: patch.cell.row / 2, ..patch.cell }.index(area)];
            crowd.halves[half] = Some(patch);
            if patch.weight == Weight::Shaded {
                crowd.dots |= HALF_DOTS[half];
            }
        }
        // While there is room for that, a speck is made as wide as its cell, which is easier to see.
        let has_room = !self.scene.is_dense && self.scene.symbols.len() <= area.area() / 2;
        for speck in self.scene.symbols.iter().filter(|symbol| symbol.weight == Weight::Fine) {
            let dot = Cell::holding(speck.at, self.axes.braille_dots());
            let beside = if has_room { braille_bit(Cell { column: dot.column + 1, ..dot }) } else { 0 };
            crowds[Cell::holding(speck.at, area).index(area)].dots |= braille_bit(dot) | beside;
        }
        for (cell, crowd) in self.cells().zip(crowds).filter(|(_, crowd)| crowd.dots != 0) {
            self.crowd(self.axes.in_whole(cell), &crowd);
        }
    }

    fn crowd(&mut self, cell: Cell, crowd: &Crowd) {
        let ink = group_ink(crowd.group(), Ink::Muted);
        let needs_mark = crowd.group().filter(|&group| self.is_ascii() || !has_own_colour(group, self.style));
        let is_full = crowd.shaded_halves() == 2;
        if let [Some(upper), Some(lower)] = crowd.halves
            && is_full
            && crowd.depth() >= FILLED_FROM
            && self.style.colours == Colours::Many
            && !self.is_ascii()
        {
            let hues = if crowd.group().is_some() { Hues::TellGroups } else { Hues::Free };
            let colour = |depth: f64| palette::density(self.style, hues, (depth - FILLED_FROM) / (1.0 - FILLED_FROM));
            self.canvas.fill(
                cell,
                Halves { upper: colour(upper.depth), lower: colour(lower.depth), both: colour(crowd.depth()) },
            );
        } else if let Some(group) = needs_mark {
            // A group's mark keeps its colour, unless the marks are so dense that a line could show in no other way.
            let layer = if self.scene.is_dense || group == THE_REST { Layer::Crowd } else { Layer::Point };
            self.canvas.put(cell, group_mark(group, self.style), ink, layer);
        } else if self.is_ascii() {
            let rows: u32 = crowd.patches().map(|patch| patch.rows).sum();
            let glyph = match rows {
                _ if self.scene.is_dense && crowd.shaded_halves() > 0 => graded(['o', '8', '%', '#'], crowd.depth()),
                2.. if !self.scene.is_dense => '8',
                _ => 'o',
            };
            self.canvas.put(cell, glyph, ink, Layer::Crowd);
        } else if is_full {
            self.canvas.put(cell, graded(['░', '▒', '▓', '█'], crowd.depth()), ink, Layer::Crowd);
        } else {
            self.canvas.add_dots(cell, crowd.dots, ink, Layer::Crowd);
        }
    }
}

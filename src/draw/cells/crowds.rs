//! Rows that are too many to draw one by one: specks where they are thin, and a graded fill where they are thick.

use super::canvas::{Fill, Layer, braille_bit};
use super::painter::Painter;
use super::palette::{self, Hues};
use super::pen::{group_ink, group_mark, has_own_colour};
use super::shading::{QUARTERS, SHADES, Shade, Shading};
use crate::draw::labels::Cell;
use crate::draw::patches::Weight;
use crate::plot::{Figure, Size, THE_REST};
use crate::present::{Colours, Ink};

/// In ASCII, where a cell shows one thing, the fit may lie on one that has so many rows.
const COVERABLE_FROM: u32 = 16;

/// The crowded rows of one cell.
#[derive(Clone, Copy, Default)]
pub struct Crowd {
    rows: u32,
    dots: u8,
    group: Option<usize>,
    /// From the top of the cell.
    shades: [Option<Shade>; QUARTERS],
}

impl Crowd {
    fn filled_quarters(&self) -> usize {
        self.shades.iter().flatten().count()
    }

    /// One of some glyphs, which go from the palest to the deepest.
    fn graded(&self, glyphs: [char; SHADES]) -> char {
        glyphs[self.shades.iter().flatten().sum::<Shade>().div_ceil(self.filled_quarters())]
    }
}

impl Painter<'_> {
    /// One for each cell of the plotting area.
    pub fn crowds(&self, figure: &Figure) -> Vec<Crowd> {
        let area = self.axes.area;
        let halves = Size { height: 2 * area.height, ..area };
        let mut is_crowded = vec![false; halves.area()];
        for patch in self.scene.patches.iter().filter(|patch| patch.weight != Weight::Bold) {
            is_crowded[patch.cell.index(halves)] = true;
        }
        // While there is room for that, a speck is made as wide as its cell, which is easier to see.
        let has_room = !self.scene.is_dense && self.scene.symbols.len() <= area.area() / 2;
        let mut crowds = vec![Crowd::default(); area.area()];
        figure.cloud.each(figure.frame, |speck, rows| {
            if speck.at.is_in_frame() && is_crowded[Cell::holding(speck.at, halves).index(halves)] {
                let dot = Cell::holding(speck.at, self.axes.braille_dots());
                let beside = if has_room { braille_bit(Cell { column: dot.column + 1, ..dot }) } else { 0 };
                let crowd = &mut crowds[Cell::holding(speck.at, area).index(area)];
                crowd.dots |= braille_bit(dot) | beside;
                crowd.rows += rows;
                crowd.group = crowd.group.or(speck.group);
            }
        });
        let may_be_filled = self.scene.is_dense && self.scene.is_crowded();
        if let Some(shading) = may_be_filled.then(|| Shading::new(figure, area)).flatten() {
            self.cells().zip(&mut crowds).for_each(|(cell, crowd)| crowd.shades = shading.of(cell));
        }
        crowds
    }

    /// What lines are drawn over.
    pub fn bodies_of(&mut self, crowds: &[Crowd]) {
        let any_is_filled = crowds.iter().any(|crowd| crowd.filled_quarters() > 0);
        for (cell, crowd) in self.cells().zip(crowds).filter(|(_, crowd)| crowd.rows > 0) {
            let cell = self.axes.in_whole(cell);
            let ink = group_ink(crowd.group, Ink::Muted);
            let needs_mark = crowd.group.filter(|&group| self.is_ascii() || !has_own_colour(group, self.style));
            let is_full = crowd.filled_quarters() == QUARTERS;
            let may_be_covered = is_full || (self.is_ascii() && crowd.rows >= COVERABLE_FROM);
            let layer = if may_be_covered { Layer::Core } else { Layer::Crowd };
            if let Some(fill) = self.fill(crowd).filter(|_| is_full) {
                self.canvas.fill(cell, fill);
            } else if let Some(group) = needs_mark {
                // A group's mark keeps its colour, unless the marks are so dense that a line could show in no other way.
                let layer = if self.scene.is_dense || group == THE_REST { layer } else { Layer::Point };
                self.canvas.put(cell, group_mark(group, self.style), ink, layer);
            } else if self.is_ascii() && 2 * crowd.filled_quarters() >= QUARTERS {
                self.canvas.put(cell, crowd.graded(['o', 'o', '8', '%', '#', '#']), ink, layer);
            } else if self.is_ascii() {
                self.canvas.put(cell, if crowd.rows > 1 && !any_is_filled { '8' } else { 'o' }, ink, layer);
            } else if is_full {
                self.canvas.put(cell, crowd.graded(['░', '░', '▒', '▓', '█', '█']), ink, layer);
            } else {
                self.canvas.add_dots(cell, crowd.dots, ink, layer);
            }
        }
    }

    /// A fill ends within a cell, in place of the specks there, unless a curve needs that cell.
    pub fn edges_of(&mut self, crowds: &[Crowd]) {
        for (cell, crowd) in self.cells().zip(crowds) {
            let cell = self.axes.in_whole(cell);
            // A sliver would hide more specks than it stands for.
            let hides_specks = crowd.filled_quarters() == 1 && crowd.dots.count_ones() > 4;
            if let Some(fill) = self.fill(crowd).filter(|_| self.canvas.layer(cell) == Layer::Crowd && !hides_specks) {
                self.canvas.fill(cell, fill);
            }
        }
    }

    /// The two colours that come nearest to a cell's four, where the terminal has them.
    fn fill(&self, crowd: &Crowd) -> Option<Fill> {
        if self.style.colours == Colours::None || self.is_ascii() {
            return None;
        }
        let hues = if crowd.group.is_some() { Hues::TellGroups } else { Hues::Free };
        let colours = crowd.shades.map(|shade| shade.map(|shade| palette::density(self.style, hues, shade)));
        let [upper, .., lower] = colours;
        let upper_quarters = match lower {
            None => crowd.filled_quarters(),
            Some(_) => colours.iter().filter(|&&colour| colour == upper).count(),
        };
        upper.or(lower).map(|_| Fill { upper, lower, upper_quarters })
    }
}

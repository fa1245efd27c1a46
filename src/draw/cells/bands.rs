//! The bands around the fit, as a quiet region behind the points.

use super::canvas::Layer;
use super::painter::Painter;
use super::palette;
use super::pen::curve_ink;
use crate::plot::{Point, Role, Segment};
use crate::present::Ink;
use crate::stats::Span;

/// How the bands are shown.
#[derive(Clone, Copy, PartialEq)]
pub enum BandLook {
    /// A tint of the background, which must be known for that.
    Tint,
    /// A light shade in the cells that hold nothing else.
    Shade,
    /// Only their edges, since a shade would be taken for a crowd of rows.
    Edges,
}

/// The heights that an outline encloses at some x, all as shares of the frame.
fn enclosed(outline: &[Point], x: f64) -> Span {
    let sides = outline.windows(2).map(|ends| Segment { from: ends[0], to: ends[1] });
    sides.filter_map(|side| side.height_at(x)).fold(Span::default(), Span::with)
}

impl Painter<'_> {
    pub fn band_look(&self) -> BandLook {
        if palette::tint(self.style, 1.0).is_some() {
            BandLook::Tint
        } else if self.scene.is_crowded() || self.is_ascii() {
            BandLook::Edges
        } else {
            BandLook::Shade
        }
    }

    pub fn bands(&mut self) {
        let look = self.band_look();
        let columns = 0..self.axes.area.width;
        let inner: Vec<Span> =
            columns.clone().map(|column| enclosed(&self.scene.band, self.middle_of(column))).collect();
        let outer: Vec<Span> = columns.map(|column| enclosed(&self.scene.outer_band, self.middle_of(column))).collect();
        for cell in self.cells() {
            let in_inner = self.covered(inner[cell.column], cell.row);
            let in_outer = self.covered(outer[cell.column], cell.row);
            let cell = self.axes.in_whole(cell);
            // Tinting a cell by the share of it that is covered smooths the steps along an edge.
            if let Some(tint) = palette::tint(self.style, (in_inner + in_outer) / 2.0) {
                self.canvas.tint(cell, tint);
            } else if look == BandLook::Shade && in_inner >= 0.5 {
                self.canvas.put(cell, '░', curve_ink(Role::MeanBand, self.scene.banded), Layer::Backdrop);
            } else if look == BandLook::Shade && in_outer >= 0.5 {
                self.canvas.put(cell, '░', Ink::Faint, Layer::Backdrop);
            }
        }
    }

    /// The share of a row that lies within some heights.
    fn covered(&self, heights: Span, row: usize) -> f64 {
        let top = self.rows_down(heights.high).max(row as f64);
        let foot = self.rows_down(heights.low).min(row as f64 + 1.0);
        (foot - top).max(0.0)
    }
}

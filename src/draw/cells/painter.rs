//! What all the parts of a figure are drawn with.

use super::axes::Axes;
use super::canvas::Canvas;
use crate::draw::labels::Cell;
use crate::draw::scene::Scene;
use crate::present::{Charset, Style};

pub struct Painter<'a> {
    pub canvas: Canvas,
    pub scene: &'a Scene,
    pub axes: &'a Axes,
    pub style: Style,
}

impl Painter<'_> {
    pub fn is_ascii(&self) -> bool {
        self.style.charset == Charset::Ascii
    }

    /// How many rows below the top of the plotting area a share of its height lies.
    pub fn rows_down(&self, share: f64) -> f64 {
        (1.0 - share) * self.axes.area.height as f64
    }

    /// The share of the width at the middle of a column of the plotting area.
    pub fn middle_of(&self, column: usize) -> f64 {
        (column as f64 + 0.5) / self.axes.area.width as f64
    }

    /// The cells of the plotting area, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let area = self.axes.area;
        (0..area.area()).map(move |index| Cell { column: index % area.width, row: index / area.width })
    }
}

//! Lines and curves: in braille dots, or in the ASCII characters that follow their slope.

use super::bands::BandLook;
use super::canvas::{Layer, braille_bit};
use super::painter::Painter;
use super::pen::{Pen, Thickness, curve_ink};
use crate::draw::labels::Cell;
use crate::draw::scene::Stroke;
use crate::plot::{Point, Role, Segment};

const DOTS_IN_A_ROW: f64 = 4.0;
/// A level line this near the middle of its row is drawn there, as a solid rule.
const NEAR_MIDDLE: f64 = 0.13;

/// One place that a line passes, with the way that it runs there, in braille dots.
struct Step {
    at: Point,
    run: f64,
    rise: f64,
    is_steep: bool,
}

impl Painter<'_> {
    pub fn stroke(&mut self, stroke: &Stroke) {
        let is_band = matches!(stroke.role, Role::MeanBand | Role::SingleBand);
        // A fill would hide a tint.
        if is_band && self.band_look() != BandLook::Edges && !self.scene.is_dense {
            return;
        }
        let pen = Pen { ink: curve_ink(stroke.role, self.scene.banded), ..Pen::of(stroke.role) };
        for (index, step) in self.steps(&stroke.pieces).iter().enumerate() {
            let cell = self.axes.cell(step.at);
            if self.is_ascii() {
                // A cell is two dots wide. Only backdrops are dashed, since other lines have letters of their own.
                let is_gap = pen.layer <= Layer::Rule && !(index + 1).is_multiple_of(pen.dashes.period.div_ceil(2));
                let letter = pen.letter.filter(|_| !(stroke.is_rule && step.is_steep));
                if !is_gap {
                    self.canvas.put(cell, letter.unwrap_or(self.sloped_glyph(step)), pen.ink, pen.layer);
                }
            } else if stroke.is_rule && step.is_steep {
                self.canvas.put(cell, '╎', pen.ink, pen.layer);
            } else if self.is_solid_rule(stroke, step.at.y) {
                self.canvas.put(cell, pen.swatch.chars().next().unwrap_or('─'), pen.ink, pen.layer);
            } else if index % pen.dashes.period < pen.dashes.on {
                self.dots(step, &pen);
            }
        }
    }

    /// How many rows down a line is drawn in a column, if it passes there.
    pub fn drawn_height(&self, stroke: &Stroke, column: usize) -> Option<f64> {
        let share = stroke.height_at(self.middle_of(column))?;
        let down = self.rows_down(share);
        Some(if self.is_ascii() || self.is_solid_rule(stroke, share) {
            down.floor() + 0.5
        } else if Pen::of(stroke.role).thickness == Thickness::Double {
            (down * DOTS_IN_A_ROW).round() / DOTS_IN_A_ROW
        } else {
            ((down * DOTS_IN_A_ROW).floor() + 0.5) / DOTS_IN_A_ROW
        })
    }

    fn is_solid_rule(&self, stroke: &Stroke, share: f64) -> bool {
        stroke.is_rule && stroke.role != Role::Limit && (self.rows_down(share).fract() - 0.5).abs() <= NEAR_MIDDLE
    }

    /// A double line has a dot on each side of its true course.
    fn dots(&mut self, step: &Step, pen: &Pen) {
        let grid = self.axes.braille_dots();
        let aside = match pen.thickness {
            Thickness::Single => Point { x: 0.0, y: 0.0 },
            Thickness::Double if step.is_steep => Point { x: 0.5 / grid.width as f64, y: 0.0 },
            Thickness::Double => Point { x: 0.0, y: 0.5 / grid.height as f64 },
        };
        for side in [-1.0, 1.0] {
            let at = Point { x: step.at.x + side * aside.x, y: step.at.y + side * aside.y };
            self.canvas.add_dots(self.axes.cell(at), braille_bit(Cell::holding(at, grid)), pen.ink, pen.layer);
        }
    }

    /// The ASCII character that follows a line.
    fn sloped_glyph(&self, step: &Step) -> char {
        match step.rise.abs() / step.run.abs() {
            6.0.. => '|',
            1.3.. if step.rise * step.run > 0.0 => '/',
            1.3.. => '\\',
            _ => match self.rows_down(step.at.y).fract() {
                ..0.3 => '`',
                0.7.. => '_',
                _ => '-',
            },
        }
    }

    /// One step for each dot, or in ASCII each cell, along the longer direction, which keeps the line even.
    fn steps(&self, pieces: &[Segment]) -> Vec<Step> {
        let dots = self.axes.braille_dots();
        let grid = self.style.charset.pick(dots, self.axes.area);
        let mut steps = Vec::new();
        for piece in pieces {
            let run = piece.run() * dots.width as f64;
            let rise = piece.rise() * dots.height as f64;
            let is_steep = rise.abs() > run.abs() * self.style.charset.pick(1.0, 2.0);
            let shares = if is_steep {
                middles_between(piece.from.y, piece.to.y, grid.height)
            } else {
                middles_between(piece.from.x, piece.to.x, grid.width)
            };
            steps.extend(shares.into_iter().map(|share| Step { at: piece.at(share), run, rise, is_steep }));
        }
        // A line that is shorter than a dot is still seen.
        if let Some(piece) = pieces.first().filter(|_| steps.is_empty()) {
            steps.push(Step { at: piece.from, run: 1.0, rise: 0.0, is_steep: false });
        }
        steps
    }
}

/// How far along the way from one share to another each middle of `count` equal parts is passed.
fn middles_between(from: f64, to: f64, count: usize) -> Vec<f64> {
    let first_after = |share: f64| (share * count as f64 - 0.5).ceil() as usize;
    let parts = first_after(from.min(to))..first_after(from.max(to));
    parts.map(|part| ((part as f64 + 0.5) / count as f64 - from) / (to - from)).collect()
}

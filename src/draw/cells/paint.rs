//! Draws a scene and its axes in character cells: the order of its parts, and those that need no file of their own.

use super::axes::Axes;
use super::canvas::{Canvas, Fill, Layer};
use super::painter::Painter;
use super::points::Squares;
use crate::draw::labels::{Cell, Label};
use crate::draw::scene::{Annotations, Device, Scene};
use crate::plot::{Direction, Figure, Mark, MarkKind, Size};
use crate::present::names::AxisNames;
use crate::present::{Colours, Ink, Line, Style, text};

pub fn paint(figure: &Figure, annotations: &Annotations, axes: &Axes, names: &AxisNames, style: Style) -> Vec<Line> {
    // Half a cell is about square.
    let symbols = Size { height: 2 * axes.area.height, ..axes.area };
    let scene = Scene::new(figure, annotations, Device { symbols, text: axes.area, charset: style.charset });
    let mut painter = Painter { canvas: Canvas::new(axes.whole), scene: &scene, axes, style };
    painter.bands();
    painter.bars();
    let crowds = painter.crowds(figure);
    painter.bodies_of(&crowds);
    scene.strokes.iter().for_each(|stroke| painter.stroke(stroke));
    painter.edges_of(&crowds);
    let squares = painter.points();
    painter.left_out();
    scene.labels.iter().for_each(|label| painter.label(label));
    scene.marks.iter().for_each(|mark| painter.mark(mark, &squares));
    painter.frame(names);
    painter.canvas.lines(style.colours)
}

impl Painter<'_> {
    /// The height of the tallest bar over each column, in eighths of a cell.
    fn bar_heights(&self) -> Vec<usize> {
        let area = self.axes.area;
        let column_at = |share: f64| (share * area.width as f64).round() as usize;
        let mut heights = vec![0; area.width];
        for bar in &self.scene.bars {
            let first = column_at(bar.x.low);
            let width = column_at(bar.x.high) - first;
            // A wide bar leaves a gap beside it, and a bar is seen however thin it is and however few its rows.
            let width = if width >= 4 { width - 1 } else { width.max(1) };
            let eighths = ((bar.top * (8 * area.height) as f64).round() as usize).max(1);
            heights.iter_mut().skip(first).take(width).for_each(|height| *height = eighths.max(*height));
        }
        heights
    }

    fn bars(&mut self) {
        let glyphs: Vec<char> = self.style.charset.pick("▁▂▃▄▅▆▇█", "__==####").chars().collect();
        let paper = Ink::Point
            .look(self.style.colours)
            .front
            .filter(|_| self.style.colours == Colours::Many && !self.is_ascii());
        for (column, eighths) in self.bar_heights().into_iter().enumerate() {
            for (level, row) in (0..self.axes.area.height).rev().enumerate().take(eighths.div_ceil(8)) {
                let cell = self.axes.in_whole(Cell { column, row });
                let filled = (eighths - 8 * level).min(8);
                // A curve crosses a bar only where the bar's colour can stay behind it.
                match paper.filter(|_| filled == 8) {
                    Some(paper) => self.canvas.fill(cell, Fill::whole(paper)),
                    None => self.canvas.put(cell, glyphs[filled - 1], Ink::Point, Layer::Aside),
                }
            }
        }
    }

    /// Hollow marks, and an arrow at the edge for a row that lies beyond it.
    fn left_out(&mut self) {
        let charset = self.style.charset;
        for row in &self.scene.left_out {
            let is_backdrop = self.scene.left_out_are_many && row.beyond.is_none();
            let glyph = match row.beyond {
                None if is_backdrop => charset.pick('·', 'x'),
                None => charset.pick('○', 'x'),
                Some(Direction::Up) => charset.pick('↑', '^'),
                Some(Direction::Down) => charset.pick('↓', 'v'),
                Some(Direction::Right) => charset.pick('→', '>'),
                Some(Direction::Left) => charset.pick('←', '<'),
            };
            let layer = if is_backdrop { Layer::Backdrop } else { Layer::Aside };
            self.canvas.put(self.axes.cell(row.at), glyph, Ink::Faint, layer);
        }
    }

    fn label(&mut self, label: &Label) {
        let start = self.axes.in_whole(label.start);
        let end = start.column + text::width(&label.text);
        // A point may have moved a row, to keep to its side of a line.
        if (start.column..end).any(|column| self.canvas.layer(Cell { column, ..start }) == Layer::Point) {
            return;
        }
        self.canvas.write(start, &label.text, if label.kind.is_cursor() { Ink::Cursor } else { Ink::Plain });
        for column in [start.column.saturating_sub(1), end] {
            self.canvas.put(Cell { column, ..start }, ' ', Ink::Plain, Layer::Rule);
        }
    }

    fn mark(&mut self, mark: &Mark, squares: &[Squares]) {
        let charset = self.style.charset;
        let cell = self.axes.cell(mark.at);
        match mark.kind {
            MarkKind::Cursor => {
                let seat = self.cell_of_row(mark.at);
                // With colour to set it apart, the cursor's square can keep its exact place.
                let keeps_square = self.style.colours != Colours::None && !self.is_ascii();
                let square = seat.filter(|_| keeps_square).and_then(|seat| squares[seat.index(self.axes.area)].glyph());
                let cell = seat.map_or(cell, |seat| self.axes.in_whole(seat));
                self.canvas.put(cell, square.unwrap_or(charset.pick('◉', '@')), Ink::Cursor, Layer::Cursor);
            }
            MarkKind::HollowCursor => self.canvas.put(cell, charset.pick('○', 'X'), Ink::Cursor, Layer::Cursor),
            MarkKind::Asked => self.canvas.put(cell, charset.pick('◆', '+'), Ink::Series(1), Layer::Text),
            MarkKind::Label | MarkKind::Text => {}
        }
    }
}

//! The two axes, with their ticks and names.

use super::axes::Axes;
use super::canvas::Layer;
use super::painter::Painter;
use crate::draw::axis::Tick;
use crate::draw::labels::Cell;
use crate::plot::Point;
use crate::present::Ink;
use crate::present::names::AxisNames;
use crate::present::text;

impl Painter<'_> {
    pub fn frame(&mut self, names: &AxisNames) {
        let axes = self.axes;
        for row in axes.corner.row..self.floor() {
            self.rule(Cell { column: self.spine(), row }, '│', '|');
        }
        for column in axes.corner.column..axes.corner.column + axes.area.width {
            self.rule(Cell { column, row: self.floor() }, '─', '-');
        }
        self.rule(Cell { column: self.spine(), row: self.floor() }, '└', '+');
        axes.y.ticks.iter().for_each(|tick| self.y_tick(tick));
        self.x_ticks();
        if axes.is_named {
            self.axis_names(names);
        }
    }

    /// The row of the x axis.
    pub fn floor(&self) -> usize {
        self.axes.corner.row + self.axes.area.height
    }

    /// The column of the y axis.
    fn spine(&self) -> usize {
        self.axes.corner.column.saturating_sub(1)
    }

    fn rule(&mut self, cell: Cell, unicode: char, ascii: char) {
        self.canvas.put(cell, self.style.charset.pick(unicode, ascii), Ink::Faint, Layer::Text);
    }

    fn y_tick(&mut self, tick: &Tick) {
        let row = self.axes.cell(Point { x: 0.0, y: tick.share }).row;
        if text::width(&tick.label) < self.spine() {
            self.canvas.write(Cell { column: 0, row }, &text::pad_left(&tick.label, self.spine() - 1), Ink::Plain);
        }
        // A tick that is not in the middle of its row stands at the top or the foot of the cell beside the axis.
        let beside = Cell { column: self.spine().saturating_sub(1), row };
        match self.rows_down(tick.share) - (row - self.axes.corner.row) as f64 {
            ..0.25 if !self.is_ascii() => self.rule(beside, '▔', ' '),
            0.75.. if !self.is_ascii() => self.rule(beside, '▁', ' '),
            _ => self.rule(Cell { column: self.spine(), row }, '┤', '+'),
        }
    }

    fn x_ticks(&mut self) {
        let axes = self.axes;
        let floor = self.floor();
        let mut free_from = 0;
        for Tick { share, label } in &axes.x.ticks {
            let column = axes.cell(Point { x: *share, y: 0.0 }).column;
            let length = text::width(label);
            if !axes.is_compact {
                self.rule(Cell { column, row: floor }, '┬', '+');
            }
            let leftmost = if axes.is_compact { axes.corner.column } else { 0 };
            let centred = column.saturating_sub(length / 2).max(leftmost).min(axes.whole.width.saturating_sub(length));
            let start = Cell { column: centred, row: floor + usize::from(!axes.is_compact) };
            if start.column >= free_from && start.column + length <= axes.whole.width {
                // In the axis itself a label takes the place of its tick, and a dash beside it could pass for a sign.
                let beside = [start.column.saturating_sub(1), start.column + length];
                for column in beside.into_iter().filter(|&column| column >= leftmost) {
                    self.canvas.put(Cell { column, ..start }, ' ', Ink::Plain, Layer::Text);
                }
                self.canvas.write(start, label, Ink::Plain);
                free_from = start.column + length + 1;
            }
        }
    }

    fn axis_names(&mut self, names: &AxisNames) {
        let Axes { corner, area, whole, .. } = *self.axes;
        let charset = self.style.charset;
        let x_name = charset.shorten(&names.x, area.width);
        let column = corner.column + area.width.saturating_sub(text::width(&x_name)) / 2;
        self.canvas.write(Cell { column, row: self.floor() + 2 }, &x_name, Ink::Faint);
        self.canvas.write(Cell { column: 0, row: 0 }, &charset.shorten(&names.y, whole.width), Ink::Faint);
    }
}

//! Draws a scene and its axes in character cells.

use super::axes::Axes;
use super::canvas::{Canvas, Layer, braille_bit};
use super::pen::{Pen, group_mark};
use crate::draw::axis::Tick;
use crate::draw::labels::Cell;
use crate::draw::scene::{Annotations, Device, Patch, Scene, Stroke, Weight};
use crate::plot::{Direction, Figure, MarkKind, Point, Segment};
use crate::present::names::AxisNames;
use crate::present::text::{self, Charset};
use crate::present::{Ink, Line};

struct Painter<'a> {
    canvas: Canvas,
    scene: &'a Scene,
    axes: &'a Axes,
    charset: Charset,
}

pub fn paint(
    figure: &Figure,
    annotations: &Annotations,
    axes: &Axes,
    names: &AxisNames,
    charset: Charset,
) -> Vec<Line> {
    let scene = Scene::new(figure, annotations, Device { symbols: axes.area, text: axes.area, charset });
    let mut painter = Painter { canvas: Canvas::new(axes.whole), scene: &scene, axes, charset };
    painter.bars();
    scene.patches.iter().for_each(|patch| painter.patch(patch));
    painter.specks();
    scene.strokes.iter().for_each(|stroke| painter.stroke(stroke));
    painter.left_out();
    painter.marks();
    painter.frame();
    axes.y.ticks.iter().for_each(|tick| painter.y_tick(tick));
    painter.x_ticks();
    if axes.is_named {
        painter.axis_names(names);
    }
    painter.canvas.lines()
}

/// One place that a line passes, with the way that it runs there, in braille dots.
struct Step {
    cell: Cell,
    dot: Cell,
    run: f64,
    rise: f64,
    is_steep: bool,
}

impl Step {
    /// The ASCII character that follows the line here.
    fn sloped_glyph(&self) -> char {
        match self.rise.abs() / self.run.abs() {
            6.0.. => '|',
            1.3.. if self.rise * self.run > 0.0 => '/',
            1.3.. => '\\',
            _ => ['`', '-', '.', '_'][self.dot.row % 4],
        }
    }
}

impl Painter<'_> {
    /// The row of the x axis.
    fn floor(&self) -> usize {
        self.axes.corner.row + self.axes.area.height
    }

    /// The column of the y axis.
    fn spine(&self) -> usize {
        self.axes.corner.column.saturating_sub(1)
    }

    fn rule(&mut self, cell: Cell, unicode: char, ascii: char) {
        self.canvas.put(cell, self.charset.pick(unicode, ascii), Ink::Faint, Layer::Text);
    }

    fn frame(&mut self) {
        let Axes { corner, area, .. } = *self.axes;
        for row in corner.row..self.floor() {
            self.rule(Cell { column: self.spine(), row }, '│', '|');
        }
        for column in corner.column..corner.column + area.width {
            self.rule(Cell { column, row: self.floor() }, '─', '-');
        }
        self.rule(Cell { column: self.spine(), row: self.floor() }, '└', '+');
    }

    fn y_tick(&mut self, tick: &Tick) {
        let row = self.axes.cell(Point { x: 0.0, y: tick.share }).row;
        self.rule(Cell { column: self.spine(), row }, '┤', '+');
        if tick.label.len() < self.spine() {
            self.canvas.write(Cell { column: 0, row }, &text::pad_left(&tick.label, self.spine() - 1), Ink::Plain);
        }
    }

    fn x_ticks(&mut self) {
        let axes = self.axes;
        let floor = self.floor();
        let mut free_from = 0;
        for Tick { share, label } in &axes.x.ticks {
            let column = axes.cell(Point { x: *share, y: 0.0 }).column;
            if column >= free_from || !axes.is_compact {
                self.rule(Cell { column, row: floor }, '┬', '+');
            }
            let start = if !axes.is_compact {
                let centred = column.saturating_sub(label.len() / 2);
                Cell { column: centred.min(axes.whole.width.saturating_sub(label.len())), row: floor + 1 }
            } else if column + label.len() < axes.whole.width {
                Cell { column: column + 1, row: floor }
            } else {
                Cell { column: column.saturating_sub(label.len()), row: floor }
            };
            if start.column >= free_from && start.column + label.len() <= axes.whole.width {
                self.canvas.write(start, label, Ink::Plain);
                free_from = start.column + label.len() + 1;
            }
        }
    }

    fn axis_names(&mut self, names: &AxisNames) {
        let Axes { corner, area, whole, .. } = *self.axes;
        let x_name = self.charset.shorten(&names.x, area.width);
        let column = corner.column + area.width.saturating_sub(text::width(&x_name)) / 2;
        self.canvas.write(Cell { column, row: self.floor() + 2 }, &x_name, Ink::Faint);
        self.canvas.write(Cell { column: 0, row: 0 }, &self.charset.shorten(&names.y, whole.width), Ink::Faint);
    }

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
        let glyphs: Vec<char> = self.charset.pick("▁▂▃▄▅▆▇█", "__==####").chars().collect();
        for (column, eighths) in self.bar_heights().into_iter().enumerate() {
            for (level, row) in (0..self.axes.area.height).rev().enumerate().take(eighths.div_ceil(8)) {
                let filled = (eighths - 8 * level).min(8);
                // A curve may cross a bar, but not hide its top.
                let layer = if filled == 8 { Layer::Shade } else { Layer::Aside };
                self.canvas.put(self.axes.in_whole(Cell { column, row }), glyphs[filled - 1], Ink::Point, layer);
            }
        }
    }

    fn patch(&mut self, patch: &Patch) {
        let charset = self.charset;
        let cell = self.axes.in_whole(patch.cell);
        if self.scene.has_stems && patch.weight == Weight::Bold {
            for row in cell.row + 1..self.floor() {
                self.canvas.put(Cell { row, ..cell }, charset.pick('│', '|'), Ink::Point, Layer::Band);
            }
        }
        if let Some(group) = patch.group {
            let layer = if self.scene.is_dense { Layer::Specks } else { Layer::Point };
            return self.canvas.put(cell, group_mark(group, charset), Ink::Series(group), layer);
        }
        match patch.weight {
            Weight::Bold => {
                let in_ascii = if patch.rows > 1 { '8' } else { 'o' };
                self.canvas.put(cell, charset.pick('●', in_ascii), Ink::Point, Layer::Point);
            }
            Weight::Shaded => {
                let shades = charset.pick(['░', '▒', '▓', '█'], ['+', '*', '%', '#']);
                self.canvas.put(cell, shades[(4.0 * patch.depth).min(3.0) as usize], Ink::Point, Layer::Shade);
            }
            Weight::Fine if charset == Charset::Ascii => {
                let glyph = if patch.rows > 2 && !self.scene.is_dense { '8' } else { 'o' };
                self.canvas.put(cell, glyph, Ink::Point, Layer::Specks);
            }
            // In braille each row has a dot of its own.
            Weight::Fine => {}
        }
    }

    fn specks(&mut self) {
        let area = self.axes.area;
        let mut has_group = vec![false; area.area()];
        for patch in &self.scene.patches {
            has_group[patch.cell.index(area)] = patch.group.is_some();
        }
        for symbol in self.scene.symbols.iter().filter(|symbol| symbol.weight == Weight::Fine) {
            if self.charset == Charset::Unicode && !has_group[Cell::holding(symbol.at, area).index(area)] {
                let dot = Cell::holding(symbol.at, self.axes.braille_dots());
                self.canvas.add_dots(self.axes.cell(symbol.at), braille_bit(dot), Ink::Point, Layer::Specks);
            }
        }
    }

    /// Hollow marks, and an arrow at the edge for a row that lies beyond it.
    fn left_out(&mut self) {
        for row in &self.scene.left_out {
            let glyph = match row.beyond {
                None => self.charset.pick('○', 'x'),
                Some(Direction::Up) => self.charset.pick('↑', '^'),
                Some(Direction::Down) => self.charset.pick('↓', 'v'),
                Some(Direction::Right) => self.charset.pick('→', '>'),
                Some(Direction::Left) => self.charset.pick('←', '<'),
            };
            let layer = if self.scene.left_out_are_many && row.beyond.is_none() { Layer::Empty } else { Layer::Aside };
            self.canvas.put(self.axes.cell(row.at), glyph, Ink::Faint, layer);
        }
    }

    /// One step for each dot, or in ASCII each cell, along the longer direction, which keeps the line thin.
    fn steps(&self, pieces: &[Segment]) -> Vec<Step> {
        let dots = self.axes.braille_dots();
        let mut steps: Vec<Step> = Vec::new();
        for piece in pieces {
            let run = piece.run() * dots.width as f64;
            let rise = piece.rise() * dots.height as f64;
            let is_steep = rise.abs() > run.abs() * self.charset.pick(1.0, 2.0);
            let count = (2.0 * run.abs().max(rise.abs())).ceil().max(1.0);
            steps.extend((0..=count as usize).map(|index| {
                let at = piece.at(index as f64 / count);
                Step { cell: self.axes.cell(at), dot: Cell::holding(at, dots), run, rise, is_steep }
            }));
        }
        steps.dedup_by_key(|step| {
            let place = self.charset.pick(step.dot, step.cell);
            (step.is_steep, if step.is_steep { place.row } else { place.column })
        });
        steps
    }

    fn stroke(&mut self, stroke: &Stroke) {
        let pen = Pen::of(stroke.role);
        for (index, step) in self.steps(&stroke.pieces).into_iter().enumerate() {
            if self.charset == Charset::Ascii {
                // A cell is two dots wide. Only backdrops are dashed, since other lines have letters of their own.
                let is_gap = pen.layer <= Layer::Band && !(index + 1).is_multiple_of(pen.dashes.period.div_ceil(2));
                let letter = pen.letter.filter(|_| !(stroke.is_rule && step.is_steep));
                if !is_gap {
                    self.canvas.put(step.cell, letter.unwrap_or(step.sloped_glyph()), pen.ink, pen.layer);
                }
            } else if stroke.is_rule {
                let glyph = if step.is_steep { '╎' } else { pen.swatch.chars().next().unwrap_or('─') };
                self.canvas.put(step.cell, glyph, pen.ink, pen.layer);
            } else if index % pen.dashes.period < pen.dashes.on {
                self.canvas.add_dots(step.cell, braille_bit(step.dot), pen.ink, pen.layer);
            }
        }
    }

    fn marks(&mut self) {
        for mark in &self.scene.marks {
            let cell = self.axes.cell(mark.at);
            match mark.kind {
                MarkKind::Cursor => self.canvas.put(cell, self.charset.pick('◉', '@'), Ink::Cursor, Layer::Cursor),
                MarkKind::HollowCursor => {
                    self.canvas.put(cell, self.charset.pick('○', 'X'), Ink::Cursor, Layer::Cursor)
                }
                MarkKind::Asked => self.canvas.put(cell, self.charset.pick('◆', '*'), Ink::Series(1), Layer::Text),
                MarkKind::Label | MarkKind::Text => {}
            }
        }
        for label in &self.scene.labels {
            let ink = if label.kind.is_cursor() { Ink::Cursor } else { Ink::Plain };
            self.canvas.write(self.axes.in_whole(label.start), &label.text, ink);
        }
    }
}

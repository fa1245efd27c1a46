//! Draws a figure in character cells: braille and blocks, or 7-bit ASCII.

use super::canvas::{Canvas, Layer, braille_dot};
use super::pen::{group_mark, pen};
use super::text::{self, Charset};
use super::{Axes, Ink, Line};
use crate::plot::{Cloud, Curve, Dot, Figure, Mark, MarkKind, Role};

/// What changes from frame to frame over a figure that stays.
#[derive(Default)]
pub struct Extras {
    pub curves: Vec<Curve>,
    pub marks: Vec<Mark>,
    /// The figure's own curves are kept from view.
    pub hides_curves: bool,
    /// The cursor's row is left out.
    pub hollow_cursor: bool,
    /// The names of the x and y axes.
    pub names: (String, String),
}

struct Painter<'a> {
    canvas: Canvas,
    figure: &'a Figure,
    axes: &'a Axes,
    charset: Charset,
    hollow_cursor: bool,
}

/// The rows in one cell.
#[derive(Clone, Copy, Default)]
struct Crowd {
    rows: u32,
    dots: u8,
    group: Option<usize>,
}

pub fn paint(figure: &Figure, extras: &Extras, axes: &Axes, charset: Charset) -> Vec<Line> {
    let mut painter =
        Painter { canvas: Canvas::new(axes.size), figure, axes, charset, hollow_cursor: extras.hollow_cursor };
    painter.bars();
    if figure.bars.is_empty() {
        painter.cloud();
    }
    figure.curves.iter().filter(|_| !extras.hides_curves).chain(&extras.curves).for_each(|curve| painter.curve(curve));
    painter.aside();
    let mut marks: Vec<&Mark> = figure.marks.iter().chain(&extras.marks).collect();
    let cursor = marks.iter().find(|mark| mark.kind == MarkKind::Cursor).map(|mark| mark.at);
    marks.retain(|mark| mark.kind != MarkKind::Label || Some(mark.at) != cursor);
    marks.sort_by_key(|mark| std::cmp::Reverse(mark.kind as usize));
    marks.iter().for_each(|mark| painter.mark(mark));
    marks.iter().for_each(|mark| painter.label(mark));
    painter.axes(&extras.names);
    painter.canvas.lines()
}

fn is_inside((x, y): (f64, f64)) -> bool {
    (0.0..=1.0).contains(&x) && (0.0..=1.0).contains(&y)
}

impl Painter<'_> {
    /// The canvas cell for shares of the frame.
    fn cell(&self, shares: (f64, f64)) -> (usize, usize) {
        let (column, row) = self.axes.cell(shares);
        (self.axes.left + column, self.axes.top + row)
    }

    /// The braille dot for shares of the frame, from the top left of the plotting area.
    fn dot(&self, (x, y): (f64, f64)) -> (usize, usize) {
        let (across, up) = (2 * self.axes.width, 4 * self.axes.height);
        (((x * across as f64) as usize).min(across - 1), up - 1 - ((y * up as f64) as usize).min(up - 1))
    }

    fn shares(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (self.figure.frame.x.share(x), self.figure.frame.y.share(y))
    }

    fn axes(&mut self, (x_name, y_name): &(String, String)) {
        let (axes, charset) = (self.axes, self.charset);
        let (spine, floor) = (axes.left.saturating_sub(1), axes.top + axes.height);
        let mut rule =
            |place, unicode, ascii| self.canvas.put(place, charset.pick(unicode, ascii), Ink::Faint, Layer::Text);
        (axes.top..floor).for_each(|row| rule((spine, row), '│', '|'));
        (axes.left..axes.left + axes.width).for_each(|column| rule((column, floor), '─', '-'));
        rule((spine, floor), '└', '+');
        for (share, label) in &axes.y.0 {
            let row = self.cell((0.0, *share)).1;
            self.canvas.put((spine, row), charset.pick('┤', '+'), Ink::Faint, Layer::Text);
            if label.len() < spine {
                self.canvas.write((0, row), &text::pad_left(label, spine - 1), Ink::Plain);
            }
        }
        let mut free_from = 0;
        for (share, label) in &axes.x.0 {
            let column = self.cell((*share, 0.0)).0;
            if column >= free_from || !axes.compact {
                self.canvas.put((column, floor), charset.pick('┬', '+'), Ink::Faint, Layer::Text);
            }
            let (start, row) = match (axes.compact, column + label.len() < axes.size.0) {
                (true, true) => (column + 1, floor),
                (true, false) => (column.saturating_sub(label.len()), floor),
                (false, _) => {
                    (column.saturating_sub(label.len() / 2).min(axes.size.0.saturating_sub(label.len())), floor + 1)
                }
            };
            if start >= free_from && start + label.len() <= axes.size.0 {
                self.canvas.write((start, row), label, Ink::Plain);
                free_from = start + label.len() + 1;
            }
        }
        if axes.named {
            let name = charset.shorten(x_name, axes.width);
            self.canvas.write(
                (axes.left + axes.width.saturating_sub(text::width(&name)) / 2, floor + 2),
                &name,
                Ink::Faint,
            );
            self.canvas.write((0, 0), &charset.shorten(y_name, axes.size.0), Ink::Faint);
        }
    }

    fn bars(&mut self) {
        let (axes, frame) = (self.axes, self.figure.frame);
        let mut tallest = vec![0; axes.width];
        for bar in self.figure.bars.iter().filter(|bar| bar.height > 0.0 && bar.x.high > frame.x.low) {
            let [first, last] =
                [bar.x.low, bar.x.high].map(|x| (frame.x.share(x) * axes.width as f64).round() as usize);
            // However few its rows, a bar is seen.
            let eighths = ((frame.y.share(bar.height) * (8 * axes.height) as f64).round() as usize).max(1);
            let columns = (last - first - usize::from(last - first >= 4)).max(1);
            tallest.iter_mut().skip(first).take(columns).for_each(|height| *height = eighths.max(*height));
        }
        for (column, eighths) in (axes.left..).zip(tallest) {
            for (level, row) in (axes.top..axes.top + axes.height).rev().enumerate().take(eighths.div_ceil(8)) {
                let part = (eighths - 8 * level).min(8);
                let glyph = self.charset.pick("▁▂▃▄▅▆▇█", "__==####").chars().nth(part - 1).unwrap_or(' ');
                // A curve may cross a bar, but not hide its top.
                self.canvas.put((column, row), glyph, Ink::Point, if part == 8 { Layer::Shade } else { Layer::Aside });
            }
        }
    }

    fn crowds(&self, cloud: &Cloud) -> Vec<Crowd> {
        let mut crowds = vec![Crowd::default(); self.axes.width * self.axes.height];
        cloud.each(self.figure.frame, |dot, rows| {
            if is_inside((dot.x, dot.y)) {
                let (across, down) = self.dot((dot.x, dot.y));
                let crowd = &mut crowds[down / 4 * self.axes.width + across / 2];
                *crowd = Crowd {
                    rows: crowd.rows + rows,
                    dots: crowd.dots | braille_dot(across, down),
                    group: crowd.group.or(dot.group),
                };
            }
        });
        crowds
    }

    /// Bold marks for few rows, fine dots for more, and shades where they pile up. A row alone is always bold.
    fn cloud(&mut self) {
        let (axes, charset, crowds) = (self.axes, self.charset, self.crowds(&self.figure.cloud));
        let (total, most) =
            crowds.iter().fold((0, 0), |(total, most), crowd| (total + crowd.rows as usize, crowd.rows.max(most)));
        let (few, piled) = match self.figure.traces {
            true => (total <= 40, false),
            false => (total <= (crowds.len() / 5).max(70), most > 24),
        };
        let rows_at = |column: usize, row: usize| {
            crowds.get(row * axes.width + column).filter(|_| column < axes.width).map_or(0, |crowd| crowd.rows)
        };
        for (index, crowd) in crowds.iter().enumerate().filter(|crowd| crowd.1.rows > 0) {
            let (column, row) = (index % axes.width, index / axes.width);
            let place = (axes.left + column, axes.top + row);
            let near = |centre: usize, reach: usize| centre.saturating_sub(reach)..=centre + reach;
            let alone = || {
                near(row, 1).flat_map(|row| near(column, 2).map(move |column| rows_at(column, row))).sum::<u32>()
                    == crowd.rows
            };
            // The root of the share of the densest cell shows the core, and still keeps the outskirts apart from it.
            let depth = (4.0 * (f64::from(crowd.rows) / f64::from(most)).sqrt()).min(3.0) as usize;
            if self.figure.stems && (few || alone()) {
                (place.1 + 1..axes.top + axes.height)
                    .for_each(|row| self.canvas.put((place.0, row), charset.pick('│', '|'), Ink::Point, Layer::Band));
            }
            match crowd.group {
                Some(group) => self.canvas.put(
                    place,
                    group_mark(group, charset),
                    Ink::Series(group),
                    if piled { Layer::Mass } else { Layer::Point },
                ),
                None if few || alone() => self.canvas.put(
                    place,
                    charset.pick('●', if crowd.rows > 1 { '8' } else { 'o' }),
                    Ink::Point,
                    Layer::Point,
                ),
                None if piled && crowd.rows > 4 => self.canvas.put(
                    place,
                    charset.pick(['░', '▒', '▓', '█'], ['+', '*', '%', '#'])[depth],
                    Ink::Point,
                    Layer::Shade,
                ),
                None if charset == Charset::Ascii => {
                    self.canvas.put(place, if crowd.rows > 2 && !piled { '8' } else { 'o' }, Ink::Point, Layer::Mass)
                }
                None => self.canvas.add_dots(place, crowd.dots, Ink::Point, Layer::Mass),
            }
        }
    }

    /// Hollow marks, and an arrow at the edge for a row that lies beyond it.
    fn aside(&mut self) {
        let mut marks = Vec::new();
        let mut mark = |dot: Dot, _| {
            let glyph = match (dot.x, dot.y) {
                place if is_inside(place) => self.charset.pick('○', 'x'),
                (_, 1.0..) => self.charset.pick('↑', '^'),
                (_, ..0.0) => self.charset.pick('↓', 'v'),
                (1.0.., _) => self.charset.pick('→', '>'),
                _ => self.charset.pick('←', '<'),
            };
            marks.push((self.cell((dot.x, dot.y)), glyph, is_inside((dot.x, dot.y))));
        };
        self.figure.aside.each(self.figure.frame, &mut mark);
        self.figure.beyond.each(self.figure.frame, &mut mark);
        let many = marks.len() > 40;
        for (place, glyph, inside) in marks {
            self.canvas.put(place, glyph, Ink::Faint, if many && inside { Layer::Empty } else { Layer::Aside });
        }
    }

    fn curve(&mut self, curve: &Curve) {
        let pen = pen(curve.role);
        let is_rule = curve.points.len() == 2 && matches!(curve.role, Role::Reference | Role::Limit | Role::Miss);
        let (mut last, mut count) = (None, 0);
        for [from, to] in curve.pieces(self.figure.frame) {
            let (run, rise) =
                ((to.0 - from.0) * (2 * self.axes.width) as f64, (to.1 - from.1) * (4 * self.axes.height) as f64);
            let steep = rise.abs() > run.abs() * self.charset.pick(1.0, 2.0);
            let steps = (2.0 * run.abs().max(rise.abs())).ceil().max(1.0);
            for share in (0..=steps as usize).map(|step| step as f64 / steps) {
                let place = (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
                let (dot, cell) = (self.dot(place), self.cell(place));
                // One dot, or in ASCII one cell, for each step along the longer direction keeps the line thin.
                let along = self.charset.pick(if steep { dot.1 } else { dot.0 }, if steep { cell.1 } else { cell.0 });
                if last.replace((steep, along)) == Some((steep, along)) {
                    continue;
                }
                count += 1;
                if self.charset == Charset::Ascii {
                    let sloped = match (rise.abs() / run.abs(), rise * run > 0.0) {
                        (6.0.., _) => '|',
                        (1.3.., rises) => {
                            if rises {
                                '/'
                            } else {
                                '\\'
                            }
                        }
                        _ => ['`', '-', '.', '_'][dot.1 % 4],
                    };
                    if count % pen.dashes.1.div_ceil(2) == 0 || pen.layer > Layer::Band {
                        self.canvas.put(
                            cell,
                            pen.letter.filter(|_| !(is_rule && steep)).unwrap_or(sloped),
                            pen.ink,
                            pen.layer,
                        );
                    }
                } else if is_rule {
                    let glyph = if steep { '╎' } else { pen.swatch.chars().next().unwrap_or('─') };
                    self.canvas.put(cell, glyph, pen.ink, pen.layer);
                } else if (count - 1) % pen.dashes.1 < pen.dashes.0 {
                    self.canvas.add_dots(cell, braille_dot(dot.0, dot.1), pen.ink, pen.layer);
                }
            }
        }
    }

    fn mark(&mut self, mark: &Mark) {
        let shares = self.shares(mark.at);
        let (glyph, ink) = match mark.kind {
            MarkKind::Cursor if self.hollow_cursor => (self.charset.pick('○', 'X'), Ink::Cursor),
            MarkKind::Cursor => (self.charset.pick('◉', '@'), Ink::Cursor),
            MarkKind::Asked => (self.charset.pick('◆', '*'), Ink::Series(1)),
            MarkKind::Label | MarkKind::Text => return,
        };
        if is_inside(shares) {
            self.canvas.put(
                self.cell(shares),
                glyph,
                ink,
                if mark.kind == MarkKind::Cursor { Layer::Cursor } else { Layer::Text },
            );
        }
    }

    /// Puts a mark's text in the first place beside it that hides no point.
    fn label(&mut self, mark: &Mark) {
        let (shares, axes) = (self.shares(mark.at), self.axes);
        let words =
            self.charset.shorten(&mark.text, (axes.width / 3).max(if mark.kind == MarkKind::Text { 20 } else { 10 }));
        let ((column, row), length) = (self.cell(shares), text::width(&words));
        let (right, left, above) = (column + 2, column.wrapping_sub(length + 1), column.saturating_sub(length / 2));
        let on_it = column.min((axes.left + axes.width).saturating_sub(length));
        let beside = [(right, row), (left, row), (above.min(on_it), row.wrapping_sub(1)), (above.min(on_it), row + 1)];
        // Words that stand alone must be seen, so they may move a few rows.
        let nearby = [0, 1, -1, 2, -2, 3, -3].map(|down| (on_it, row.wrapping_add_signed(down)));
        let places = nearby.into_iter().filter(|_| mark.kind == MarkKind::Text).chain(beside);
        let is_free = |(start, row): (usize, usize), under: Layer| {
            let inside = (axes.left..axes.size.0).contains(&start) && (axes.top..axes.top + axes.height).contains(&row);
            inside && (start..start + length).all(|column| self.canvas.is_free((column, row), under))
        };
        // A row's label is not worth hiding part of a line for, unless the cursor is on it.
        let layers = if mark.kind != MarkKind::Label { &[Layer::Curve, Layer::Aside][..] } else { &[Layer::Curve] };
        let place = layers.iter().find_map(|&under| places.clone().find(|&place| is_free(place, under)));
        if let Some(place) = place.filter(|_| is_inside(shares)) {
            self.canvas.write(place, &words, if mark.kind == MarkKind::Cursor { Ink::Cursor } else { Ink::Plain });
        }
    }
}

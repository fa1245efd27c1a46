//! What any device is to draw, and where. Every place in a scene is given as shares of the frame.

use std::cmp::Reverse;

use super::labels::{Cell, Label, Occupancy};
use super::patches::{Counts, Patch, Weight};
use crate::analysis::Region;
use crate::plot::{Cloud, Curve, Direction, Figure, Mark, MarkKind, Point, PointStyle, Role, Segment, Size};
use crate::present::Charset;
use crate::stats::Span;

/// More left-out rows than this are a backdrop, which anything may cover.
const MANY_LEFT_OUT: usize = 40;

/// How finely a device draws.
#[derive(Clone, Copy)]
pub struct Device {
    /// The cells in which rows are counted. One is about as large as a symbol.
    pub symbols: Size,
    /// The cells in which words are set.
    pub text: Size,
    pub charset: Charset,
}

/// What changes from frame to frame over a figure that stays. Like the figure, it is in the data's units.
#[derive(Default)]
pub struct Annotations {
    pub curves: Vec<Curve>,
    pub marks: Vec<Mark>,
    /// The figure's own curves are kept from view.
    pub hides_curves: bool,
}

/// One used row or, among many, the rows of one fine bin.
#[derive(Clone, Copy, Debug)]
pub struct Symbol {
    pub at: Point,
    pub group: Option<usize>,
    pub weight: Weight,
}

/// A row that the user has left out.
#[derive(Clone, Copy, Debug)]
pub struct LeftOut {
    /// On the edge of the frame, for a row that lies beyond it.
    pub at: Point,
    pub beyond: Option<Direction>,
}

pub struct Stroke {
    pub role: Role,
    pub pieces: Vec<Segment>,
    /// It is one straight line that other things are measured against.
    pub is_rule: bool,
}

impl Stroke {
    /// Its height at some x, both as shares of the frame.
    pub fn height_at(&self, x: f64) -> Option<f64> {
        self.pieces.iter().find_map(|piece| piece.height_at(x))
    }
}

/// A bar from the foot of the frame, which may reach beyond it.
pub struct Column {
    pub x: Span,
    pub top: f64,
}

impl Column {
    /// Takes each cell whose foot it covers in the middle.
    fn occupy(&self, occupancy: &mut Occupancy, grid: Size) {
        // On the very foot of a cell, rounding could give the cell below.
        const HAIR: f64 = 1e-9;
        let feet = (0..grid.height).map(|level| level as f64 / grid.height as f64);
        for foot in feet.take_while(|&foot| foot < self.top) {
            let middles = (0..grid.width).map(|column| Cell { column, row: 0 }.middle(grid).x);
            for x in middles.filter(|&x| self.x.contains(x)) {
                occupancy.take(Point { x, y: foot + HAIR });
            }
        }
    }
}

pub struct Scene {
    pub bars: Vec<Column>,
    /// The outline of the band for the mean.
    pub band: Vec<Point>,
    /// The same for a new observation.
    pub outer_band: Vec<Point>,
    /// The line that the bands lie around.
    pub banded: Role,
    /// One group stands out against the rest.
    pub has_lit_group: bool,
    /// Row by row from the top left.
    pub patches: Vec<Patch>,
    /// The rows of the patches that are not shaded.
    pub symbols: Vec<Symbol>,
    /// Some cells hold many rows.
    pub is_dense: bool,
    /// The height of 0, where bold symbols stand on stems from there.
    pub foot_of_stems: Option<f64>,
    /// The rows lie along a curve, which a density would blur.
    pub is_trace: bool,
    pub strokes: Vec<Stroke>,
    pub left_out: Vec<LeftOut>,
    pub left_out_are_many: bool,
    /// Those in the frame, the most pressing first.
    pub marks: Vec<Mark>,
    pub labels: Vec<Label>,
}

fn symbols(figure: &Figure, patches: &[Patch], grid: Size) -> Vec<Symbol> {
    let mut weights = vec![Weight::Shaded; grid.area()];
    for patch in patches {
        weights[patch.cell.index(grid)] = patch.weight;
    }
    let mut symbols = Vec::new();
    figure.cloud.each(figure.frame, |dot, _| {
        let weight = weights[Cell::holding(dot.at, grid).index(grid)];
        if dot.at.is_in_frame() && weight != Weight::Shaded {
            symbols.push(Symbol { at: dot.at, group: dot.group, weight });
        }
    });
    // A lit group stands out, and comes last so that it lies on top.
    figure.lit.each(figure.frame, |dot, _| {
        if dot.at.is_in_frame() {
            symbols.push(Symbol { at: dot.at, group: dot.group, weight: Weight::Bold });
        }
    });
    symbols
}

fn left_out(figure: &Figure) -> Vec<LeftOut> {
    let mut rows = Vec::new();
    for cloud in [&figure.aside, &figure.beyond] {
        cloud.each(figure.frame, |dot, _| {
            let beyond = match dot.at {
                inside if inside.is_in_frame() => None,
                Point { y: 1.0.., .. } => Some(Direction::Up),
                Point { y: ..0.0, .. } => Some(Direction::Down),
                Point { x: 1.0.., .. } => Some(Direction::Right),
                _ => Some(Direction::Left),
            };
            rows.push(LeftOut { at: dot.at.clamped_to_frame(), beyond });
        });
    }
    rows
}

fn bars(figure: &Figure) -> Vec<Column> {
    let frame = figure.frame;
    let shown =
        figure.bars.iter().filter(|bar| bar.height > 0.0 && bar.x.high > frame.x.low && bar.x.low < frame.x.high);
    let shares = |x: Span| Span { low: frame.x.share(x.low), high: frame.x.share(x.high) };
    shown.map(|bar| Column { x: shares(bar.x), top: frame.y.share(bar.height) }).collect()
}

/// Along the lower edge of a band, and back along the upper one.
fn band(curves: &[&Curve], role: Role, frame: Region) -> Vec<Point> {
    let mut edges = curves.iter().filter(|curve| curve.role == role);
    let Some((low, high)) = edges.next().zip(edges.next()) else { return Vec::new() };
    let outline = low.points.iter().chain(high.points.iter().rev()).map(|point| point.shares_of(frame));
    outline.filter(|point| point.is_finite()).map(Point::clamped_to_frame).collect()
}

fn stroke(curve: &Curve, frame: Region) -> Stroke {
    let is_rule = curve.points.len() == 2 && matches!(curve.role, Role::Reference | Role::Limit | Role::Miss);
    Stroke { role: curve.role, pieces: curve.pieces(frame).collect(), is_rule }
}

/// The cursor's own words take the place of a label on its row.
fn marks(figure: &Figure, annotations: &Annotations) -> Vec<Mark> {
    let all = || figure.marks.iter().chain(&annotations.marks);
    let cursor = all().find(|mark| mark.kind.is_cursor()).map(|mark| mark.at);
    let wanted = all().filter(|mark| mark.kind != MarkKind::Label || Some(mark.at) != cursor);
    let mut marks: Vec<Mark> =
        wanted.map(|mark| Mark { at: mark.at.shares_of(figure.frame), ..mark.clone() }).collect();
    marks.retain(|mark| mark.at.is_in_frame());
    marks.sort_by_key(|mark| Reverse(mark.kind));
    marks
}

impl Scene {
    pub fn new(figure: &Figure, annotations: &Annotations, device: Device) -> Self {
        // Bars stand for their rows.
        let no_rows = Cloud::default();
        let cloud = if figure.bars.is_empty() { &figure.cloud } else { &no_rows };
        let counts = Counts::new(cloud, figure.frame, device.symbols);
        let patches = counts.patches(figure.style);
        let own_curves = figure.curves.iter().filter(|_| !annotations.hides_curves);
        let curves: Vec<&Curve> = own_curves.chain(&annotations.curves).collect();
        let left_out = left_out(figure);
        let mut scene = Self {
            bars: bars(figure),
            band: band(&curves, Role::MeanBand, figure.frame),
            outer_band: band(&curves, Role::SingleBand, figure.frame),
            banded: Role::banded(curves.iter().map(|curve| curve.role)),
            has_lit_group: !figure.lit.is_empty(),
            symbols: symbols(figure, &patches, device.symbols),
            patches,
            is_dense: counts.is_dense(figure.style),
            foot_of_stems: (figure.style == PointStyle::Stems).then(|| figure.frame.y.share(0.0).clamp(0.0, 1.0)),
            is_trace: figure.style == PointStyle::Trace,
            strokes: curves.iter().map(|curve| stroke(curve, figure.frame)).collect(),
            left_out_are_many: left_out.len() > MANY_LEFT_OUT,
            left_out,
            marks: marks(figure, annotations),
            labels: Vec::new(),
        };
        let mut occupancy = scene.occupancy(device);
        scene.labels = scene.marks.iter().filter_map(|mark| occupancy.place(mark, device.charset)).collect();
        scene
    }

    /// Whether some rows are too close together to be drawn one by one.
    pub fn is_crowded(&self) -> bool {
        self.patches.iter().any(|patch| patch.weight != Weight::Bold)
    }

    /// What labels must keep clear of.
    fn occupancy(&self, device: Device) -> Occupancy {
        let mut occupancy = Occupancy::new(device.text);
        for stroke in self.strokes.iter().filter(|stroke| !stroke.role.is_backdrop()) {
            stroke.pieces.iter().for_each(|&piece| occupancy.cross(piece));
        }
        for patch in &self.patches {
            occupancy.take(patch.cell.middle(device.symbols));
        }
        for row in self.left_out.iter().filter(|row| !self.left_out_are_many || row.beyond.is_some()) {
            occupancy.take(row.at);
        }
        for mark in self.marks.iter().filter(|mark| mark.kind >= MarkKind::Asked) {
            occupancy.take(mark.at);
        }
        for bar in &self.bars {
            bar.occupy(&mut occupancy, device.text);
        }
        occupancy
    }
}

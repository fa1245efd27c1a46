//! The views of an analysis, each built as a figure that can also say where a row lies.

use std::sync::Arc;

use super::curves::{self, Scale};
use super::figure::padded;
use super::placer::{Placer, normal_score};
use super::{Bar, Cloud, Direction, Dot, Figure, Mark, MarkKind, ticks};
use crate::analysis::{Analysis, Region, RowSet};
use crate::data::Unit;
use crate::stats::{Block, Points, Sample, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Fit,
    Residuals,
    Fitted,
    Qq,
    Histogram,
    Scale,
    Order,
    Leverage,
    Cooks,
}

impl View {
    pub const ALL: [Self; 9] = [
        Self::Fit,
        Self::Residuals,
        Self::Fitted,
        Self::Qq,
        Self::Histogram,
        Self::Scale,
        Self::Order,
        Self::Leverage,
        Self::Cooks,
    ];

    pub fn name(self) -> &'static str {
        ["fit", "residuals", "fitted", "qq", "histogram", "scale", "order", "leverage", "cooks"][self as usize]
    }

    /// The residual view so many steps on, going round.
    pub fn step(self, steps: isize) -> Self {
        Self::ALL[1 + (self as isize - 1 + steps).rem_euclid(Self::ALL.len() as isize - 1) as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    pub view: View,
    /// In place of the frame that holds every row.
    pub zoom: Option<Region>,
    // These three apply to the fit alone.
    pub bands: bool,
    pub rivals: bool,
    pub original_scale: bool,
}

impl Request {
    pub fn new(view: View) -> Self {
        Self { view, zoom: None, bands: view == View::Fit, rivals: false, original_scale: false }
    }
}

pub struct Plot {
    pub analysis: Arc<Analysis>,
    pub request: Request,
    pub figure: Figure,
    placer: Placer,
}

/// How many of the most extreme rows carry their labels.
const LABELLED: usize = 3;

impl Plot {
    /// `resolution` gets the figure while it has only its frame, which it may widen to suit the device, and gives
    /// the device's points across and up.
    pub fn new(
        analysis: Arc<Analysis>,
        request: Request,
        resolution: impl FnOnce(&mut Figure) -> (usize, usize),
    ) -> Self {
        let (view, scale) = (
            request.view,
            Scale { analysis: &analysis, original: request.original_scale && request.view == View::Fit },
        );
        let placer = Placer::new(&analysis, view, scale.original);
        let aside = Sample { used: analysis.selection.aside.clone(), ..placer.sample.clone() };
        let (bars, bar_rows) = if view == View::Histogram { histogram(&analysis, &placer) } else { Default::default() };
        let home =
            || if view == View::Fit { fit_frame(&scale, &aside) } else { residual_frame(&analysis, view, &bars) };
        let frame = request.zoom.unwrap_or_else(home);
        let (x_unit, y_unit) = (analysis.selection.x.unit, analysis.selection.y.unit);
        let units = match view {
            View::Fit => (x_unit, y_unit),
            View::Residuals => (x_unit, Unit::Number),
            View::Fitted | View::Scale => (y_unit, Unit::Number),
            _ => (Unit::Number, Unit::Number),
        };
        let mut figure =
            Figure { units, stems: view == View::Cooks, traces: view == View::Qq, bars, ..Figure::blank(frame) };
        let size = resolution(&mut figure);
        let frame = figure.frame;
        figure.cloud =
            if view == View::Histogram { bar_rows } else { placer.cloud(&analysis, &placer.sample, frame, size) };
        if view == View::Fit {
            figure.aside = placer.cloud(&analysis, &aside, frame, size);
            if matches!(figure.aside, Cloud::Density(_)) && request.zoom.is_none() {
                figure.beyond = beyond(&aside, frame);
            }
            (figure.curves, figure.marks) = curves::of_fit(&scale, &request, frame);
        } else {
            (figure.curves, figure.marks) = curves::of_residuals(view, analysis.fit(), frame, &figure.bars);
        }
        let mut plot = Self { analysis, request, figure, placer };
        plot.label_extremes();
        plot
    }

    fn label_extremes(&mut self) {
        let extremes = self.analysis.extremes();
        let rows: Vec<usize> = match self.request.view {
            View::Histogram => Vec::new(),
            View::Fit | View::Leverage | View::Cooks => extremes.influential.rows().take(LABELLED).collect(),
            _ => extremes.outlying.rows().take(LABELLED).collect(),
        };
        for (&row, label) in rows.iter().zip(self.analysis.labels(&rows)) {
            let text = self.analysis.spec.row_name(self.analysis.schema(), row, &label);
            self.figure.marks.extend(self.locate(row).map(|at| Mark { kind: MarkKind::Label, at, text }));
        }
    }

    pub fn locate(&self, row: usize) -> Option<(f64, f64)> {
        self.placer.locate(&self.analysis, row)
    }

    /// The row with the least cost, among those in the frame for which there is one. Places are shares of the frame.
    fn cheapest(&self, cost: impl Fn(Dot, (f64, f64)) -> Option<f64>) -> Option<usize> {
        let mut best: Option<(f64, usize)> = None;
        for cloud in [&self.figure.cloud, &self.figure.aside] {
            cloud.each(self.figure.frame, |dot, _| {
                let inside = (0.0..=1.0).contains(&dot.x) && (0.0..=1.0).contains(&dot.y);
                if let Some(cost) =
                    cost(dot, cloud.grain()).filter(|&cost| inside && best.is_none_or(|best| cost < best.0))
                {
                    best = Some((cost, dot.row));
                }
            });
        }
        best.map(|best| best.1)
    }

    /// The row nearest to a place, where the frame is `aspect` times as wide as it is tall.
    pub fn nearest(&self, (x, y): (f64, f64), aspect: f64) -> Option<usize> {
        self.cheapest(|dot, _| Some(((dot.x - x) * aspect).powi(2) + (dot.y - y).powi(2)))
    }

    /// The next row in some direction. Among single points that is the next in order, so that each can be reached.
    pub fn next(&self, row: usize, direction: Direction) -> Option<usize> {
        let frame = self.figure.frame;
        let Some((x, y)) = self.locate(row).map(|(x, y)| (frame.x.share(x), frame.y.share(y))) else {
            return self.nearest((0.5, 0.5), 1.0);
        };
        let bar = self.figure.bars.first().map_or(0.0, |bar| bar.x.radius() / frame.x.radius());
        self.cheapest(|dot, grain| {
            let (along, beside, grain) = match direction {
                Direction::Left | Direction::Right => (dot.x - x, dot.y - y, grain.0.max(bar)),
                Direction::Up | Direction::Down => (dot.y - y, dot.x - x, grain.1.max(bar)),
            };
            let sign = if matches!(direction, Direction::Right | Direction::Up) { 1.0 } else { -1.0 };
            let (along, later) = (sign * along, sign * (dot.row as f64 - row as f64));
            if grain > 0.0 {
                (along > grain / 2.0 && dot.row != row).then(|| along + 2.0 * beside.abs())
            } else if along == 0.0 {
                // Rows at one place along the way come in the order of their numbers.
                (later > 0.0).then(|| -1.0 / later)
            } else {
                (along > 0.0).then_some(along + sign * dot.row as f64 * 1e-15)
            }
        })
    }

    /// The drawn rows inside a box. In the histogram only its width counts.
    pub fn rows_in(&self, region: Region) -> RowSet {
        let region =
            if self.request.view == View::Histogram { Region { y: region.y.with(0.0), ..region } } else { region };
        let keep = |rows: &mut RowSet, block: &Block, (x, y): (&[f64], &[f64])| {
            rows.append(RowSet::of((0..block.len()).filter(|&i| region.contains(x[i], y[i])).map(|i| block.row(i))));
        };
        let join = |mut early: RowSet, late: RowSet| {
            early.append(late);
            early
        };
        self.placer.fold((&self.analysis, &self.placer.sample), RowSet::default, keep, join)
    }
}

fn beyond(aside: &Sample, frame: Region) -> Cloud {
    const MOST: usize = 200;
    let keep = |dots: &mut Vec<Dot>, block: &Block| {
        let outside = (0..block.len()).filter(|&i| !frame.contains(block.x[i], block.y[i])).take(MOST - dots.len());
        dots.extend(outside.map(|i| Dot { x: block.x[i], y: block.y[i], row: block.row(i), group: None }));
    };
    Cloud::Dots(aside.fold(Vec::new, keep, |early, late| early.into_iter().chain(late).take(MOST).collect()))
}

fn fit_frame(scale: &Scale, aside: &Sample) -> Region {
    let (analysis, fit) = (scale.analysis, scale.analysis.fit());
    let mut frame = match scale.original {
        true => analysis.model.range,
        false => Region { x: fit.x_span, y: fit.y_span.join(analysis.extremes().fitted) },
    };
    // Rows that are left out stay in view, unless they are so far off that the rest would shrink to a speck.
    let far = aside.extent();
    let widen = |span: Span, other: Span| {
        Some(span.join(other)).filter(|wide| wide.radius() <= 4.0 * span.radius()).unwrap_or(span)
    };
    frame = Region { x: widen(frame.x, far.x), y: widen(frame.y, far.y) };
    if !analysis.spec.shape.intercept && !scale.original {
        frame = Region { x: widen(frame.x, Span::between(0.0, 0.0)), y: widen(frame.y, Span::between(0.0, 0.0)) };
    }
    for [(x, y), ..] in scale.asked() {
        frame = Region { x: frame.x.with(x), y: frame.y.with(y) };
    }
    Region { x: padded(frame.x), y: padded(frame.y) }
}

fn residual_frame(analysis: &Analysis, view: View, bars: &[Bar]) -> Region {
    let (extremes, fit) = (analysis.extremes(), analysis.fit());
    let studentized = extremes.studentized.join(Span::between(-2.2, 2.2));
    let rows = Span::between(1.0, analysis.table.rows() as f64);
    let from_zero = |high: f64| Span { low: 0.0, high: if high > 0.0 && high.is_finite() { high * 1.08 } else { 1.0 } };
    let (x, y) = match view {
        View::Fit | View::Residuals => (padded(fit.x_span), padded(studentized)),
        View::Fitted => (padded(extremes.fitted), padded(extremes.residual.with(0.0))),
        View::Qq => {
            (padded(Span::between(normal_score(1.0, fit.n), normal_score(fit.n as f64, fit.n))), padded(studentized))
        }
        View::Histogram => {
            let peak = bars.first().map_or(0.0, |bar| (0.8 * bar.x.radius()).min(1.0) * fit.n as f64);
            (
                padded(bars.iter().fold(studentized, |span, bar| span.join(bar.x))),
                from_zero(bars.iter().fold(peak, |top, bar| top.max(bar.height))),
            )
        }
        View::Scale => (padded(extremes.fitted), from_zero(studentized.magnitude().sqrt())),
        View::Order => (padded(rows), padded(studentized)),
        View::Leverage => (from_zero(extremes.leverage.high), padded(studentized)),
        View::Cooks => (padded(rows), from_zero(extremes.cooks_d.high)),
    };
    Region { x, y }
}

/// The bars of the studentized residuals, and one row from each for the cursor to land on.
fn histogram(analysis: &Analysis, placer: &Placer) -> (Vec<Bar>, Cloud) {
    let span = analysis.extremes().studentized;
    if span.is_empty() {
        return Default::default();
    }
    let wanted = (2.5 * (analysis.fit().n as f64).cbrt()).clamp(6.0, 48.0);
    let width = ticks::round_step((2.0 * span.radius()).max(2.0) / wanted / 1.4);
    let first = (span.low / width).floor();
    let count = ((span.high / width).floor() - first) as usize + 1;
    let step = |bins: &mut Vec<(usize, usize)>, block: &Block, (x, _): (&[f64], &[f64])| {
        for (i, t) in x.iter().enumerate().filter(|point| !point.1.is_nan()) {
            let bin = &mut bins[((t / width - first) as usize).min(count - 1)];
            *bin = (bin.0 + 1, if bin.0 == 0 { block.row(i) } else { bin.1 });
        }
    };
    let merge = |a: Vec<(usize, usize)>, b: Vec<_>| {
        a.into_iter().zip(b).map(|(a, b): (_, (usize, usize))| (a.0 + b.0, a.1.min(b.1))).collect()
    };
    let bins = placer.fold((analysis, &placer.sample), || vec![(0, usize::MAX); count], step, merge);
    let edges = |bin: usize| Span { low: (first + bin as f64) * width, high: (first + bin as f64 + 1.0) * width };
    let bars = bins.iter().enumerate().map(|(bin, &(rows, _))| Bar { x: edges(bin), height: rows as f64 }).collect();
    let dots = bins.iter().enumerate().filter(|bin| bin.1.0 > 0).map(|(bin, &(_, row))| Dot {
        x: edges(bin).middle(),
        y: 0.0,
        row,
        group: None,
    });
    (bars, Cloud::Dots(dots.collect()))
}

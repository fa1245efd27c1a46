//! One view of an analysis, as a figure that can also say where a row lies and which row lies somewhere.

use std::sync::Arc;

use super::cloud::{Cloud, Dot};
use super::difference_view;
use super::figure::{Figure, Mark, MarkKind, PointStyle};
use super::fit_view::FitView;
use super::geometry::{Direction, Point, Size, padded};
use super::groups::{mark_of, told_apart};
use super::histogram::Histogram;
use super::projection::{Coordinates, Projection};
use super::residual_views;
use super::scale::{Scale, Scales};
use super::view::{View, ViewOptions};
use crate::analysis::{Analysis, GroupLine, Region, RowSet, RowSpec};
use crate::data::Schema;
use crate::stats::{Block, Points};

/// How many of the most extreme rows carry their labels.
const LABELLED: usize = 3;
const MOST_STRAYS_LABELLED: usize = 12;
/// How many left-out rows beyond the frame are marked on its edge, where there are too many to draw one by one.
const MARKED_BEYOND: usize = 200;

pub struct Plot {
    pub analysis: Arc<Analysis>,
    pub options: ViewOptions,
    pub figure: Figure,
    /// How many rows a log axis has no place for, since they are at or below zero.
    pub left_off: usize,
    projection: Projection,
}

/// How a row is marked in a plot: by its label, and by its number where the label alone would not tell which it is.
pub fn row_name(spec: &RowSpec, schema: &Schema, row: usize, label: &str) -> String {
    match spec.label_column(schema).filter(|_| !label.is_empty()) {
        Some(column) if !schema.columns[column].repeats => label.to_owned(),
        Some(_) if spec.label.is_some() => format!("{} {label}", row + 1),
        _ => (row + 1).to_string(),
    }
}

fn empty_figure(analysis: &Analysis, options: &ViewOptions, frame: Region) -> Figure {
    let view = options.view;
    let scales = Scales::drawn(analysis, options);
    Figure {
        x_scale: match view {
            View::Fit | View::Residuals => scales.x,
            View::Fitted | View::Scale => scales.y,
            _ => Scale::PLAIN,
        },
        y_scale: if view.shows_y() { scales.y } else { Scale::PLAIN },
        style: match view {
            View::Cooks => PointStyle::Stems,
            View::Qq => PointStyle::Trace,
            _ => PointStyle::Scatter,
        },
        ..Figure::blank(frame)
    }
}

fn scatter(
    analysis: &Analysis,
    options: ViewOptions,
    used: &Projection,
    fit_to: impl FnOnce(&mut Figure) -> Size,
) -> Figure {
    let view = FitView::new(analysis, options);
    let aside = used.of_rows_aside(analysis);
    let frame = options.zoom.unwrap_or_else(|| view.frame(&used.sample, &aside.sample));
    let mut figure = empty_figure(analysis, &options, frame);
    let grid = fit_to(&mut figure);
    let frame = figure.frame;
    used.fill(&mut figure, analysis, grid);
    figure.aside = aside.cloud(analysis, frame, grid);
    if matches!(figure.aside, Cloud::Density(_)) && options.zoom.is_none() {
        figure.beyond = Cloud::Dots(
            aside.dots(analysis, MARKED_BEYOND, |point| point.is_finite() && !frame.contains(point.x, point.y)),
        );
    }
    view.draw_on(&mut figure);
    figure
}

fn residuals(
    analysis: &Analysis,
    options: ViewOptions,
    used: &Projection,
    fit_to: impl FnOnce(&mut Figure) -> Size,
) -> Figure {
    let view = options.view;
    let histogram = if view == View::Histogram { Histogram::new(analysis, used) } else { Histogram::default() };
    let mut frame = residual_views::frame(analysis, view, used, &histogram.bars);
    if options.log_x && view.shows_x() {
        frame.x = padded(used.with_drawn_x().extent().x);
    }
    let frame = options.zoom.unwrap_or(frame);
    let mut figure = Figure { bars: histogram.bars, ..empty_figure(analysis, &options, frame) };
    let grid = fit_to(&mut figure);
    if view == View::Histogram {
        figure.cloud = histogram.rows;
    } else {
        used.fill(&mut figure, analysis, grid);
    }
    residual_views::draw_on(&mut figure, analysis, view);
    figure
}

impl Plot {
    /// `fit_to_device` gets the figure while it has only its frame, which it may widen. It gives the grid on which
    /// rows are counted if they are many.
    pub fn new(analysis: Arc<Analysis>, options: ViewOptions, fit_to_device: impl FnOnce(&mut Figure) -> Size) -> Self {
        let in_groups = options.shows_cause.then(|| analysis.in_groups_that_reverse_it()).flatten();
        let analysis = in_groups.map_or(analysis, Arc::new);
        // The threads that place the rows ask for the groups, and must not wait for each other to make them.
        analysis.groups();
        let projection = Projection::new(&analysis, &options);
        let figure = match options.view {
            View::Fit => scatter(&analysis, options, &projection, fit_to_device),
            _ => residuals(&analysis, options, &projection, fit_to_device),
        };
        let mut plot = Self { analysis, options, figure, left_off: 0, projection };
        if (options.log_x && options.view.shows_x()) || (options.log_y && options.view.shows_y()) {
            plot.left_off = plot.projection.count_unplaced();
        }
        if options.labels_rows {
            plot.label_extremes();
        }
        plot
    }

    /// The first of the rows that the diagnosis names, or that the robust line sets aside.
    fn strays(&self) -> Vec<usize> {
        let analysis = &self.analysis;
        let causes =
            analysis.known_diagnosis().filter(|_| self.options.shows_cause).into_iter().flat_map(|found| &found.causes);
        let named = causes.flat_map(|named| named.cause.rows()).copied();
        let is_stray = |&row: &usize| analysis.model.is_stray(analysis.sample().observation(row));
        named.chain(analysis.extremes().influential.rows().filter(is_stray)).take(MOST_STRAYS_LABELLED).collect()
    }

    fn label_extremes(&mut self) {
        let extremes = self.analysis.extremes();
        let rows: Vec<usize> = match self.options.view {
            View::Histogram => Vec::new(),
            View::Difference => difference_view::farthest_rows(&self.analysis, &self.figure, LABELLED),
            View::Fit if !self.strays().is_empty() => self.strays(),
            View::Fit | View::Leverage | View::Cooks => extremes.influential.rows().take(LABELLED).collect(),
            _ => extremes.outlying.rows().take(LABELLED).collect(),
        };
        for (&row, label) in rows.iter().zip(self.analysis.labels(&rows)) {
            let text = row_name(&self.analysis.spec.rows, self.analysis.schema(), row, &label);
            self.figure.marks.extend(self.locate(row).map(|at| Mark { kind: MarkKind::Label, at, text }));
        }
    }

    /// The group that is drawn with a mark.
    pub fn group_marked(&self, mark: usize) -> Option<&GroupLine> {
        let groups = self.analysis.groups()?;
        let lit = self.options.lit_group;
        told_apart(groups, lit).iter().find(|line| mark_of(groups, lit, Some(line.code)) == mark)
    }

    /// Where a row is drawn, in the units of the figure.
    pub fn locate(&self, row: usize) -> Option<Point> {
        self.projection.locate(&self.analysis, row)
    }

    /// The row with the least cost, among those in the frame that have one. `cost` also gets the grain of the dot's cloud.
    fn cheapest(&self, cost: impl Fn(Dot, Point) -> Option<f64>) -> Option<usize> {
        let mut least = f64::INFINITY;
        let mut cheapest = None;
        for cloud in [&self.figure.cloud, &self.figure.lit, &self.figure.aside] {
            cloud.each(self.figure.frame, |dot, _| {
                if let Some(cost) = cost(dot, cloud.grain()).filter(|&cost| cost < least && dot.at.is_in_frame()) {
                    least = cost;
                    cheapest = Some(dot.row);
                }
            });
        }
        cheapest
    }

    /// The row nearest to some shares of the frame, which is `aspect` times as wide as it is tall.
    pub fn nearest(&self, place: Point, aspect: f64) -> Option<usize> {
        self.cheapest(|dot, _| Some(((dot.at.x - place.x) * aspect).powi(2) + (dot.at.y - place.y).powi(2)))
    }

    /// The next row in some direction. Among single points that is the next in order, so that each can be reached.
    pub fn next(&self, row: usize, direction: Direction) -> Option<usize> {
        let frame = self.figure.frame;
        let Some(here) = self.locate(row).map(|point| point.shares_of(frame)) else {
            return self.nearest(Point::MIDDLE, 1.0);
        };
        let bar_width = self.figure.bars.first().map_or(0.0, |bar| bar.x.radius() / frame.x.radius());
        let unit = direction.unit();
        let sign = unit.x + unit.y;
        self.cheapest(|dot, grain| {
            let ahead = (dot.at.x - here.x) * unit.x + (dot.at.y - here.y) * unit.y;
            let beside = ((dot.at.x - here.x) * unit.y + (dot.at.y - here.y) * unit.x).abs();
            let least_step = (grain.x * unit.x + grain.y * unit.y).abs().max(bar_width);
            let rows_ahead = sign * (dot.row as f64 - row as f64);
            if least_step > 0.0 {
                (ahead > least_step / 2.0 && dot.row != row).then_some(ahead + 2.0 * beside)
            } else if ahead == 0.0 {
                // Rows that are level with this one come first, in the order of their numbers.
                (rows_ahead > 0.0).then(|| -1.0 / rows_ahead)
            } else {
                (ahead > 0.0).then_some(ahead + sign * dot.row as f64 * 1e-15)
            }
        })
    }

    /// The used rows inside a box. In the histogram only its width counts.
    pub fn rows_in(&self, mut region: Region) -> RowSet {
        if self.options.view == View::Histogram {
            region.y = region.y.with(0.0);
        }
        let keep = |rows: &mut RowSet, block: &Block, Coordinates { x, y }: Coordinates| {
            rows.append(RowSet::of((0..block.len()).filter(|&i| region.contains(x[i], y[i])).map(|i| block.row(i))));
        };
        let join = |mut early: RowSet, late: RowSet| {
            early.append(late);
            early
        };
        self.projection.fold(&self.analysis, RowSet::default, keep, join)
    }
}

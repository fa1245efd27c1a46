//! Labelled ticks, and where the plotting area lies among a figure's character cells.

use std::sync::Arc;

use super::number::{self, fixed};
use super::text::{Charset, width};
use crate::analysis::{Analysis, Region};
use crate::data::Unit;
use crate::plot::ticks::{Ticks, ticks};
use crate::plot::{Figure, Plot, Request};
use crate::stats::Span;

/// Each tick as a share of the axis, with its label.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis(pub Vec<(f64, String)>);

fn labels(ticks: &Ticks, span: Span, unit: Unit, narrow: bool) -> Vec<String> {
    let all = |write: &dyn Fn(f64) -> Option<String>| {
        ticks.places.iter().map(|&place| write(place)).collect::<Option<Vec<_>>>()
    };
    let pattern = match ticks.step {
        360.0.. if unit == Unit::Date => "%Y",
        28.0.. if unit == Unit::Date => "%Y-%m",
        1.0.. if unit == Unit::Date && narrow => "%b %-d",
        1.0.. if unit == Unit::Date => "%Y-%m-%d",
        _ if unit == Unit::Date && span.radius() > 0.5 => "%m-%d %H:%M",
        0.000_69.. => "%H:%M",
        _ => "%H:%M:%S%.f",
    };
    let is_clock = unit == Unit::Time && span.low > -0.1 && span.high < 1.1;
    let elapsed = (unit == Unit::Time && !is_clock)
        .then(|| all(&|place| Some(number::value(place, unit, 3, ticks.step))))
        .flatten();
    let dated = (unit == Unit::Date || is_clock)
        .then(|| all(&|place| Some(number::date_time(place)?.strftime(pattern).to_string())))
        .flatten();
    let last_digit = (ticks.step.log10() + 1e-9).floor();
    let plain = all(&|place| Some(fixed(place, (-last_digit).max(0.0) as usize))).unwrap_or_default();
    let compact = |place: f64| match place {
        0.0 => Some("0".to_owned()),
        _ => {
            Some(format!("{place:.*e}", ((place.abs().log10() + 1e-9).floor() - last_digit).clamp(0.0, 16.0) as usize))
        }
    };
    let (compact, longest) =
        (all(&compact).unwrap_or_default(), |labels: &[String]| labels.iter().map(String::len).max());
    dated.or(elapsed).unwrap_or(if longest(&plain) > Some(7) && longest(&compact) < longest(&plain) {
        compact
    } else {
        plain
    })
}

impl Axis {
    /// The most ticks that stay apart along `length`, where a label takes up what `needs` says.
    pub fn new(span: Span, unit: Unit, length: f64, needs: impl Fn(&str) -> f64) -> Self {
        let most = (length / needs("0")).clamp(2.0, 10.0) as usize;
        let axis = |room: usize| {
            let ticks = ticks(span, unit, room);
            Self(
                ticks
                    .places
                    .iter()
                    .map(|&place| span.share(place))
                    .zip(labels(&ticks, span, unit, length < 50.0))
                    .collect(),
            )
        };
        let is_clear = |axis: &Self| {
            axis.0
                .windows(2)
                .all(|pair| (pair[1].0 - pair[0].0) * length >= (needs(&pair[0].1) + needs(&pair[1].1)) / 2.0)
        };
        let is_even = |axis: &Self| {
            let gap = (axis.0[1].0 - axis.0[0].0) * length;
            (gap - gap.round()).abs() < 1e-3
        };
        let clear = || (1..=most + 2).rev().map(axis).filter(|axis| axis.0.len() >= 2 && is_clear(axis));
        let clear = clear().find(|axis| is_even(axis) && axis.0.len() >= 3).or_else(|| clear().next());
        // A scale needs two ticks, even if they are crowded.
        clear.or_else(|| (2..12).map(axis).find(|axis| axis.0.len() >= 2)).unwrap_or_default()
    }
}

/// The span widened a little, so that round values fall in the middles of rows. Ticks are then evenly spaced, and a
/// level line such as 2 is drawn where it is.
fn on_whole_rows(span: Span, height: usize) -> Span {
    let framed = |(step, rows): (f64, usize)| {
        let row = step / rows as f64;
        // The frame's own margin may be eaten into.
        let (first, last) = ((span.at(0.03) / row + 0.5).floor(), (span.at(0.97) / row + 0.5).floor());
        let spare = height as f64 - (last - first + 1.0);
        let low = first - (spare / 2.0).floor() - 0.5;
        let framed = Span { low: low * row, high: (low + height as f64) * row };
        (spare >= 0.0 && first.abs() < 1e12 && framed.radius() < 1.45 * span.radius()).then_some(framed)
    };
    let steps = (2..=10).map(|room| ticks(span, Unit::Number, room).step);
    let spacings =
        steps.flat_map(|step| (least_rows_apart(height)..=(height / 2).clamp(2, 7)).map(move |rows| (step, rows)));
    spacings.filter_map(framed).min_by(|a, b| a.radius().total_cmp(&b.radius())).unwrap_or(span)
}

fn least_rows_apart(height: usize) -> usize {
    if height < 14 { 2 } else { 3 }
}

/// A figure's axes in a rectangle of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Axes {
    pub size: (usize, usize),
    /// The plotting area: its first column and row, and its size.
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
    pub(super) x: Axis,
    pub(super) y: Axis,
    /// There are lines for the axes' names.
    pub(super) named: bool,
    /// The x labels stand in the axis itself, which leaves one more row for the points.
    pub(super) compact: bool,
}

impl Axes {
    /// Without a `y_scale`, as in a stack of intervals, the heights have no ticks.
    pub fn new(figure: &Figure, size: (usize, usize), y_scale: bool) -> Self {
        let named = y_scale && size.1 >= 14;
        let compact = size.1 < 11;
        let height = size.1.saturating_sub(2 + 2 * usize::from(named) - usize::from(compact)).max(1);
        let apart = least_rows_apart(height) as f64 - 0.01;
        let y =
            if y_scale { Axis::new(figure.frame.y, figure.units.1, height as f64, |_| apart) } else { Axis::default() };
        let left = y.0.iter().map(|tick| width(&tick.1) + 2).max().unwrap_or(1).min(size.0 / 2);
        let across = size.0.saturating_sub(left).max(1);
        let x = Axis::new(figure.frame.x, figure.units.0, across as f64, |label| {
            (width(label) + if across < 50 { 3 } else { 4 }).max(5) as f64
        });
        Self { size, left, top: usize::from(named), width: across, height, x, y, named, compact }
    }

    /// A view of an analysis, framed and binned for so many cells.
    pub fn plot(analysis: Arc<Analysis>, request: Request, size: (usize, usize), charset: Charset) -> Plot {
        Plot::new(analysis, request, |figure| {
            if request.zoom.is_none() && figure.bars.is_empty() && figure.units.1 == Unit::Number {
                figure.frame.y = on_whole_rows(figure.frame.y, Self::new(figure, size, true).height);
            }
            let axes = Self::new(figure, size, true);
            charset.pick((2 * axes.width, 4 * axes.height), (axes.width, axes.height))
        })
    }

    /// The cell of the plotting area, from its top left, that holds a place given as shares of the frame.
    pub(super) fn cell(&self, (x, y): (f64, f64)) -> (usize, usize) {
        let index = |share: f64, count: usize| ((share * count as f64) as usize).min(count - 1);
        (index(x, self.width), self.height - 1 - index(y, self.height))
    }

    /// The middle of the cell that holds a place, both as shares of the frame.
    pub fn snapped(&self, shares: (f64, f64)) -> (f64, f64) {
        let (column, row) = self.cell(shares);
        self.shares(self.left + column, self.top + row)
    }

    /// All of the cells from one corner to another, in the data's units.
    pub fn region(&self, frame: Region, corners: [(f64, f64); 2]) -> Region {
        let [one, other] = corners.map(|corner| self.snapped(corner));
        let whole_cells = |axis: Span, shares: Span, cells: usize| Span {
            low: axis.at(shares.low - 0.5 / cells as f64),
            high: axis.at(shares.high + 0.5 / cells as f64),
        };
        Region {
            x: whole_cells(frame.x, Span::between(one.0, other.0), self.width),
            y: whole_cells(frame.y, Span::between(one.1, other.1), self.height),
        }
    }

    /// The middle of one of the rectangle's cells, as shares of the frame.
    pub fn shares(&self, column: usize, row: usize) -> (f64, f64) {
        let (across, down) = (column as f64 - self.left as f64 + 0.5, row as f64 - self.top as f64 + 0.5);
        (across / self.width as f64, 1.0 - down / self.height as f64)
    }
}

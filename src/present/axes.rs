//! Labelled ticks, and where the plotting area lies among a figure's character cells.

use super::number::{self, fixed};
use super::text::{Charset, width};
use crate::analysis::Region;
use crate::data::Unit;
use crate::plot::Figure;
use crate::plot::ticks::{Ticks, ticks};
use crate::stats::Span;

/// Each tick as a share of the axis, with its label.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis(pub Vec<(f64, String)>);

fn labels(ticks: &Ticks, span: Span, unit: Unit) -> Vec<String> {
    let all = |write: &dyn Fn(f64) -> Option<String>| {
        ticks.places.iter().map(|&place| write(place)).collect::<Option<Vec<_>>>()
    };
    let pattern = match ticks.step {
        360.0.. if unit == Unit::Date => "%Y",
        28.0.. if unit == Unit::Date => "%Y-%m",
        1.0.. if unit == Unit::Date => "%Y-%m-%d",
        _ if unit == Unit::Date && span.radius() > 0.5 => "%m-%d %H:%M",
        0.000_69.. => "%H:%M",
        _ => "%H:%M:%S%.f",
    };
    let dated = (unit != Unit::Number)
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
    dated.unwrap_or(if longest(&plain) > Some(7) && longest(&compact) < longest(&plain) { compact } else { plain })
}

impl Axis {
    /// The most ticks that stay apart along `length`, where a label takes up what `needs` says.
    pub fn new(span: Span, unit: Unit, length: f64, needs: impl Fn(&str) -> f64) -> Self {
        let most = (length / needs("0")).clamp(2.0, 10.0) as usize;
        let axis = |room: usize| {
            let ticks = ticks(span, unit, room);
            Self(ticks.places.iter().map(|&place| span.share(place)).zip(labels(&ticks, span, unit)).collect())
        };
        let is_clear = |axis: &Self| {
            axis.0
                .windows(2)
                .all(|pair| (pair[1].0 - pair[0].0) * length >= (needs(&pair[0].1) + needs(&pair[1].1)) / 2.0)
        };
        let clear = (1..=most + 2).rev().map(axis).find(is_clear).filter(|axis| axis.0.len() >= 2);
        // A scale needs two ticks, even if they are crowded.
        clear.or_else(|| (2..12).map(axis).find(|axis| axis.0.len() >= 2)).unwrap_or_default()
    }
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
}

impl Axes {
    /// Without a `y_scale`, as in a stack of intervals, the heights have no ticks.
    pub fn new(figure: &Figure, size: (usize, usize), y_scale: bool) -> Self {
        let named = y_scale && size.1 >= 14;
        let height = size.1.saturating_sub(2 + 2 * usize::from(named)).max(1);
        let apart = if height < 12 { 1.7 } else { 2.6 };
        let y =
            if y_scale { Axis::new(figure.frame.y, figure.units.1, height as f64, |_| apart) } else { Axis::default() };
        let left = y.0.iter().map(|tick| width(&tick.1) + 2).max().unwrap_or(1).min(size.0 / 2);
        let across = size.0.saturating_sub(left).max(1);
        let x = Axis::new(figure.frame.x, figure.units.0, across as f64, |label| {
            (width(label) + if across < 50 { 2 } else { 4 }).max(5) as f64
        });
        Self { size, left, top: usize::from(named), width: across, height, x, y, named }
    }

    /// How many points across and up the plotting area can show.
    pub fn resolution(&self, charset: Charset) -> (usize, usize) {
        charset.pick((2 * self.width, 4 * self.height), (self.width, self.height))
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

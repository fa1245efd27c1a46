//! Columns that give the standard deviation of each x or y, and the weights that follow from them.

use std::sync::Arc;

use super::refusal::Refusal;
use super::results::Analysis;
use super::spec::Spec;
use super::transform::Transform;
use crate::base::memory::{self, Purpose};
use crate::base::{Mask, Series};
use crate::data::{Column, Schema, Table};
use crate::stats::Sample;
use crate::stats::measured::{Measured, York};

/// Whether a column is named as standard deviations of another usually are.
pub fn looks_like_errors(schema: &Schema, column: usize, of: usize) -> bool {
    const WORDS: &str = "s sd se sem std stdev stddev stderr sigma σ err error errors u unc uncertainty deviation";
    let name = schema.name(column).to_lowercase();
    let measured = schema.name(of).to_lowercase();
    // A unit, as in "time (s)", is no part of the name.
    let bare = name.split(['(', '[']).next().unwrap_or_default().trim();
    let is_word = |word: &str| WORDS.split(' ').any(|known| known == word);
    let affix = bare.strip_suffix(&measured).or(bare.strip_prefix(&measured)).map(|affix| affix.trim_matches('_'));
    let is_named_so = bare.split(|letter: char| !letter.is_alphabetic()).any(is_word)
        || affix.is_some_and(|affix| is_word(affix) || ["d", "δ", "e"].contains(&affix))
        || bare == "dy"
        || name.contains('±');
    // A formula such as 1/sd^2 has made weights of them already.
    is_named_so && schema.formula(column).is_none() && !name.contains(['/', '^'])
}

/// The errors of one variable.
pub struct Errors {
    pub cells: Arc<Column>,
    /// On the model's scale: σ times the transform's derivative. NaN where σ is negative.
    sd: Series,
}

impl Errors {
    fn new(cells: Arc<Column>, values: &Series, transform: Transform) -> Self {
        let sd = Series::build(values.len(), |rows, into| {
            for ((into, &sd), &value) in into.iter_mut().zip(cells.values.slice(rows.clone())).zip(values.slice(rows)) {
                *into = if sd >= 0.0 { sd * transform.derivative(value).abs() } else { f64::NAN };
            }
        });
        Self { cells, sd }
    }
}

pub struct ErrorBars {
    pub x: Option<Errors>,
    pub y: Option<Errors>,
    /// It takes some hundred passes, and both the weights and the model need it.
    fitted: Option<FittedYork>,
}

struct FittedYork {
    rows: Arc<Mask>,
    york: York,
}

impl ErrorBars {
    pub(super) fn read(table: &Table, spec: &Spec, x: &Column, y: &Column) -> Result<Self, Refusal> {
        let model = &spec.model;
        let read = |column: Option<usize>| column.map(|at| table.column_without(at, &spec.rows.missing)).transpose();
        Ok(Self {
            x: read(model.errors.x)?.map(|cells| Errors::new(cells, &x.values, model.x_transform)),
            y: read(model.errors.y)?.map(|cells| Errors::new(cells, &y.values, model.y_transform)),
            fitted: None,
        })
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = &Arc<Column>> {
        self.x.iter().chain(&self.y).map(|errors| &errors.cells)
    }

    /// 1/σ² of y. A σ that is not positive gives no usable weight.
    pub(super) fn weights(&self) -> Option<Series> {
        self.y.as_ref().map(|errors| errors.sd.map(|sd| sd.powi(-2)))
    }

    /// An x may be exact, but its σ may not be negative.
    pub(super) fn unusable_in_x(&self) -> Option<Mask> {
        self.x.as_ref().map(|errors| Mask::matching(&errors.sd, |sd| !sd.is_finite()))
    }

    fn point(&self, sample: &Sample, row: usize) -> Measured {
        let sd = |errors: &Option<Errors>| errors.as_ref().map_or(0.0, |errors| errors.sd.get(row));
        Measured { x: sample.x.get(row), y: sample.y.get(row), x_sd: sd(&self.x), y_sd: sd(&self.y) }
    }

    pub(super) fn york(&self, sample: &Sample) -> Option<York> {
        if let Some(fitted) = self.fitted.as_ref().filter(|fitted| fitted.rows == sample.used) {
            return Some(fitted.york);
        }
        let mut points = memory::with_capacity(sample.used.count(), Purpose::Line);
        points.extend(sample.used.iter().map(|row| self.point(sample, row)));
        York::new(&points)
    }

    /// With errors in x too, what a residual weighs depends on the slope of York's line.
    pub(super) fn weights_with_x(&mut self, sample: &Sample) -> Option<Series> {
        self.x.as_ref()?;
        let york = self.york(sample)?;
        self.fitted = Some(FittedYork { rows: sample.used.clone(), york });
        let slope = york.line.slope;
        Some(Series::build(sample.x.len(), |rows, into| {
            into.iter_mut().zip(rows).for_each(|(into, row)| *into = self.point(sample, row).weight(slope));
        }))
    }
}

/// How the scatter about the fit compares with the error bars.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scatter {
    Agrees,
    TooWide,
    TooNarrow,
}

impl Analysis {
    /// By χ², two-sided at the level of the intervals.
    pub fn scatter(&self) -> Option<Scatter> {
        let tail = (1.0 - self.spec.questions.level) / 2.0;
        Some(match self.model.chi_squared()?.p? {
            p if p < tail => Scatter::TooWide,
            p if p > 1.0 - tail => Scatter::TooNarrow,
            _ => Scatter::Agrees,
        })
    }
}

//! Columns that give the standard deviation of each x or y, and the weights that follow from them.

use std::sync::Arc;

use super::refusal::Refusal;
use super::results::Analysis;
use super::spec::Spec;
use super::transform::Transform;
use crate::base::{Mask, Series};
use crate::data::{Column, Kind, Schema, Table};
use crate::stats::Sample;
use crate::stats::measured::{Measured, York, york_weight};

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

/// The first column that is named as the errors of another and has that one's name in it, as `sy` or `mass_sd` has.
pub(super) fn errors_named_for(schema: &Schema, of: usize) -> Option<usize> {
    let measured = schema.name(of).to_lowercase();
    let is_named_for = |column: usize| schema.name(column).to_lowercase().contains(&measured);
    (0..schema.width())
        .filter(|&column| column != of && schema.columns[column].kind == Kind::Number)
        .find(|&column| is_named_for(column) && looks_like_errors(schema, column, of))
}

/// The errors of one variable.
pub struct Errors {
    pub cells: Arc<Column>,
    /// On the model's scale: σ times the transform's derivative. NaN where σ is negative.
    sd: Series,
}

impl Errors {
    fn new(cells: Arc<Column>, values: &Series, transform: Transform) -> Self {
        if transform == Transform::None && cells.values.span().low >= 0.0 {
            return Self { sd: cells.values.clone(), cells };
        }
        let on_scale = |sd: f64, value: f64| if sd >= 0.0 { sd * transform.derivative(value).abs() } else { f64::NAN };
        Self { sd: cells.values.zip_with(values, on_scale), cells }
    }
}

pub struct ErrorBars {
    pub x: Option<Errors>,
    pub y: Option<Errors>,
    /// It takes a dozen passes, and both the weights and the model need it.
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

    /// `None` unless both x and y have errors.
    fn of_both<'a>(&'a self, sample: &'a Sample) -> Option<Measured<'a>> {
        Some(Measured { sample, x_sd: &self.x.as_ref()?.sd, y_sd: &self.y.as_ref()?.sd })
    }

    pub(super) fn york(&self, sample: &Sample) -> Option<York> {
        if let Some(fitted) = self.fitted.as_ref().filter(|fitted| fitted.rows == sample.used) {
            return Some(fitted.york);
        }
        York::new(&self.of_both(sample)?)
    }

    /// With errors in x too, what a residual weighs depends on the slope of York's line.
    pub(super) fn weights_with_x(&mut self, sample: &Sample) -> Option<Series> {
        let points = self.of_both(sample)?;
        let york = York::new(&points)?;
        let weights = points.x_sd.zip_with(points.y_sd, |x_sd, y_sd| york_weight(x_sd, y_sd, york.line.slope));
        self.fitted = Some(FittedYork { rows: sample.used.clone(), york });
        Some(weights)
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

//! How the places along an axis stand for values in the file's own units.

use super::view::{View, ViewOptions};
use crate::analysis::{Analysis, Transform};
use crate::base::Series;
use crate::data::Unit;
use crate::stats::{Sample, Span};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub unit: Unit,
    /// What takes a value to its place.
    pub transform: Transform,
    /// The span of the values, which says which way back from a place is meant.
    pub data: Span,
}

impl Scale {
    pub const PLAIN: Self = Self::even(Unit::Number);

    /// Each place is the value itself.
    pub const fn even(unit: Unit) -> Self {
        Self { unit, transform: Transform::None, data: Span::EMPTY }
    }

    /// Whether its ticks are evenly spaced numbers.
    pub fn is_plain(self) -> bool {
        self.unit == Unit::Number && !self.is_uneven()
    }

    /// Whether it is transformed and yet ticked in values. A square or an inverse of values of both signs cannot be.
    pub fn is_uneven(self) -> bool {
        let has_both_signs = self.data.low < 0.0 && self.data.high > 0.0;
        self.transform != Transform::None && !(has_both_signs && self.transform.folds(self.data))
    }

    pub fn is_logarithmic(self) -> bool {
        matches!(self.transform, Transform::Log | Transform::Log10)
    }

    /// On a log axis, what is at or below zero lies infinitely far down.
    pub fn place(self, value: f64) -> f64 {
        if self.is_logarithmic() && value <= 0.0 { f64::NEG_INFINITY } else { self.transform.apply(value) }
    }

    pub fn value(self, place: f64) -> Option<f64> {
        self.transform.undo(place, self.data)
    }

    /// Whether the two put each value in the same place.
    pub fn is_like(self, other: Self) -> bool {
        self.transform == other.transform
    }

    /// The place here of what has some place on another scale.
    pub fn place_from(self, other: Self, place: f64) -> Option<f64> {
        if self.is_like(other) { Some(place) } else { Some(self.place(other.value(place)?)) }
    }

    /// A value that has no place becomes NaN.
    fn places(self, values: &Series) -> Series {
        if self.transform == Transform::None {
            return values.clone();
        }
        values.map(|value| Some(self.place(value)).filter(|place| place.is_finite()).unwrap_or(f64::NAN))
    }

    /// Dates and times have no log, and stay as they are.
    fn logarithmic(self) -> Self {
        if self.is_logarithmic() || self.unit != Unit::Number {
            return self;
        }
        Self { transform: Transform::Log10, ..self }
    }
}

/// Those of the variables x and y.
#[derive(Clone, Copy, Debug)]
pub struct Scales {
    pub x: Scale,
    pub y: Scale,
}

impl Scales {
    /// The scales on which the line is fitted.
    pub fn of_model(analysis: &Analysis) -> Self {
        let spec = analysis.spec.model.for_answers();
        let range = analysis.model.range;
        Self {
            x: Scale { unit: analysis.x_unit(), transform: spec.x_transform, data: range.x },
            y: Scale { unit: analysis.y_unit(), transform: spec.y_transform, data: range.y },
        }
    }

    /// The scales on which a view draws the variables.
    pub fn drawn(analysis: &Analysis, options: &ViewOptions) -> Self {
        let mut scales = Self::of_model(analysis);
        if options.original_scale && options.view == View::Fit {
            scales.x.transform = Transform::None;
            scales.y.transform = Transform::None;
        }
        if options.log_x && options.view.shows_x() {
            scales.x = scales.x.logarithmic();
        }
        if options.log_y && options.view.shows_y() {
            scales.y = scales.y.logarithmic();
        }
        scales
    }

    pub fn are_like(self, other: Self) -> bool {
        self.x.is_like(other.x) && self.y.is_like(other.y)
    }

    /// The rows of an analysis at their places on these scales.
    pub(super) fn sample(self, analysis: &Analysis) -> Sample {
        let model = Self::of_model(analysis);
        let mut sample = analysis.sample().clone();
        if self.are_like(model) {
            return sample;
        }
        let own = analysis.selection.original(&analysis.spec.model);
        if !self.x.is_like(model.x) {
            sample.x = self.x.places(&own.x);
        }
        if !self.y.is_like(model.y) {
            sample.y = self.y.places(&own.y);
        }
        Sample { absorbed: None, ..sample }
    }
}

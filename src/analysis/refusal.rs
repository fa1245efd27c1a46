//! Why there is no analysis.

use super::spec::FitMethod;
use super::status::LeftOut;
use crate::base::memory::OutOfMemory;
use crate::data::{Fault, ReadError, Unit};
use crate::stats::adjust::AdjustError;
use crate::stats::{FitError, Shape};

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Read(ReadError),
    Memory(OutOfMemory),
    Request(Mistake),
    Data(Obstacle),
}

/// The request is at fault, and not the data.
#[derive(Clone, Debug, PartialEq)]
pub enum Mistake {
    SameColumn {
        column: String,
    },
    Clash(Clash, Clash),
    AdjustingForAxis {
        column: String,
    },
    TooManyAdjusting,
    RatioWithoutDeming,
    ErrorsInXAlone,
    SlopeTestWithoutErrors,
    DifferencesOfDates {
        column: String,
    },
    BucketWithoutTime {
        column: String,
    },
    SolvingOnCurve,
    SlopeTestOnCurve,
    /// Dates have no true zero, which a transform or a weight of 1/x needs.
    DatesAsX {
        column: String,
    },
    DatesAsY {
        column: String,
    },
    /// Both count from 1.
    NoSuchRow {
        row: usize,
        last: usize,
    },
    CannotCompare {
        column: String,
        value: BadValue,
    },
    Value(BadValue),
}

/// An option of the model that does not go with every other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clash {
    Method,
    Adjust,
    Cluster,
    Differences,
    Bucket,
    Curve,
    Origin,
    Weights,
    Errors,
    Groups,
    ErrorsInY,
    ErrorsInX,
}

/// Text that is not a value of the kind that a column holds.
#[derive(Clone, Debug, PartialEq)]
pub struct BadValue {
    pub text: String,
    pub wanted: Unit,
}

/// The data allow no fit.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    OneColumn,
    Adjusting(AdjustError),
    /// A method other than least squares finds no line.
    MethodFails(FitMethod),
    /// No column shares enough rows with y to be chosen as x.
    NoPredictor {
        y: String,
    },
    NoFit {
        error: FitError,
        x: String,
        shape: Shape,
        rows: usize,
        left_out: LeftOut,
    },
    /// Too few rows pass a filter on this value.
    UnknownValue(UnknownValue),
}

/// A filter asks whether cells equal a value that none of them holds, which is most likely a slip.
#[derive(Clone, Debug, PartialEq)]
pub struct UnknownValue {
    pub column: String,
    pub value: String,
    pub nearest: Option<String>,
}

/// A flag that names something the table lacks.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejected {
    pub flag: &'static str,
    pub refusal: Refusal,
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        Self::Read(error)
    }
}

impl From<Mistake> for Refusal {
    fn from(mistake: Mistake) -> Self {
        Self::Request(mistake)
    }
}

impl From<BadValue> for Refusal {
    fn from(value: BadValue) -> Self {
        Self::Request(Mistake::Value(value))
    }
}

impl From<Obstacle> for Refusal {
    fn from(obstacle: Obstacle) -> Self {
        Self::Data(obstacle)
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::Read(ReadError::Expression(fault))
    }
}

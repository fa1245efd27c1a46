//! Everything that the user has asked of a table. Keys and flags both produce one, and undo is a stack of them.

use std::num::NonZeroUsize;

use super::bucket::Bucket;
use super::hypothesis::Hypothesis;
use super::readings::Readings;
use super::row_set::RowSet;
use super::transform::Transform;
use super::weights::Weights;
use crate::data::{Filter, Kind, MissingCodes, Schema, Test};
use crate::stats::{Shape, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub model: ModelSpec,
    pub rows: RowSpec,
    pub questions: Questions,
}

/// What is fitted. Columns go by their places in the schema.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelSpec {
    pub x: usize,
    pub y: usize,
    pub x_transform: Transform,
    pub y_transform: Transform,
    pub shape: Shape,
    pub weights: Weights,
    pub std_errors: StdErrors,
    pub group: Option<usize>,
    pub method: FitMethod,
    /// For Deming's line, y's error variance over x's, where the user has given it.
    pub ratio: Option<f64>,
    /// The columns of the standard deviations of x and y.
    pub errors: ErrorColumns,
    /// Other columns, which the slope allows for.
    pub adjust: Vec<usize>,
    /// The column whose equal values mark rows that are alike.
    pub cluster: Option<usize>,
    /// The changes from row to row are fitted, after any transforms.
    pub differences: bool,
    /// The means over each such stretch of time are fitted, before any transforms.
    pub bucket: Option<Bucket>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum FitMethod {
    #[default]
    Ols,
    /// The MM line, which stray rows do not move.
    Robust,
    /// Each error carries over a share of the one before.
    Ar1,
    /// x has normal errors too, whose variance is in a known ratio to y's.
    Deming,
    /// x has errors too, and neither's need be normal.
    #[strum(serialize = "passing-bablok")]
    PassingBablok,
}

impl FitMethod {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// By their places in the schema.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ErrorColumns {
    pub x: Option<usize>,
    pub y: Option<usize>,
}

impl ErrorColumns {
    pub fn columns(self) -> impl Iterator<Item = usize> {
        self.x.into_iter().chain(self.y)
    }

    /// For x and y changing places. Errors in x alone give no fit, so they are dropped.
    fn swapped(self) -> Self {
        Self { x: self.x.and(self.y), y: self.x }
    }
}

/// Which rows it is fitted to, and what they are called.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowSpec {
    pub exclude: RowSet,
    pub boxes: Vec<Region>,
    pub filters: Vec<Filter>,
    /// Which of the rows that pass the filters make the line. The others are controls, or unknowns.
    pub standards: Vec<Filter>,
    pub missing: MissingCodes,
    /// Only so many rows at the end of the table are used.
    pub last: Option<NonZeroUsize>,
    /// Rows that are used whatever would exclude or filter them.
    pub include: RowSet,
    /// The column that names rows, where the user has chosen one.
    pub label: Option<usize>,
    /// The column that an unknown's x is multiplied by.
    pub dilution: Option<usize>,
}

/// What is asked of the fit. None of it changes the line.
#[derive(Clone, Debug, PartialEq)]
pub struct Questions {
    pub level: f64,
    /// About the slope.
    pub hypothesis: Option<Hypothesis>,
    /// Values of x, in the file's own units.
    pub predict: Vec<f64>,
    /// Values of y, in the file's own units.
    pub solve: Vec<f64>,
    /// What each of those values is.
    pub readings: Readings,
    /// By how many percent a standard may be off when it is read back.
    pub tolerance: f64,
}

/// A box of x and y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub x: Span,
    pub y: Span,
}

impl Region {
    pub fn contains(&self, x: f64, y: f64) -> bool {
        self.x.contains(x) && self.y.contains(y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum StdErrors {
    #[default]
    Classic,
    Hc3,
    Hc4,
    /// Newey and West's, which allow for heteroskedasticity and autocorrelation.
    Hac,
}

impl StdErrors {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl ModelSpec {
    pub const MAX_DEGREE: usize = 10;
    pub const MAX_ADJUSTING_NUMBERS: usize = 8;

    /// The textbook's line of y on x.
    pub fn new(x: usize, y: usize) -> Self {
        Self {
            x,
            y,
            x_transform: Transform::None,
            y_transform: Transform::None,
            shape: Shape::LINE,
            weights: Weights::None,
            std_errors: StdErrors::Classic,
            group: None,
            method: FitMethod::Ols,
            ratio: None,
            errors: ErrorColumns::default(),
            adjust: Vec::new(),
            cluster: None,
            differences: false,
            bucket: None,
        }
    }

    /// The model as its predictions and solutions see it. A change has no way back through a transform.
    pub fn for_answers(&self) -> Self {
        let unless_differenced = |transform: Transform| if self.differences { Transform::None } else { transform };
        Self {
            x_transform: unless_differenced(self.x_transform),
            y_transform: unless_differenced(self.y_transform),
            ..self.clone()
        }
    }

    pub fn is_adjusted(&self) -> bool {
        !self.adjust.is_empty()
    }

    /// Whether each point is its own row's x and y, and takes nothing from other rows or columns.
    pub fn has_own_points(&self) -> bool {
        !self.differences && !self.is_adjusted()
    }

    /// Whether it is least squares on x alone with rows that count one each, as the working and the lab need.
    pub fn is_simple_least_squares(&self) -> bool {
        self.method == FitMethod::Ols && !self.is_adjusted() && self.cluster.is_none() && !self.has_error_bars()
    }

    /// Whether the line is that of least squares, with or without weights.
    pub fn is_least_squares(&self) -> bool {
        self.method == FitMethod::Ols && self.errors.x.is_none()
    }

    pub fn has_error_bars(&self) -> bool {
        self.errors.y.is_some()
    }

    /// Whether the user has said how x and y are measured, so that the errors are not least squares' to estimate.
    pub fn has_measurement_model(&self) -> bool {
        matches!(self.method, FitMethod::Deming | FitMethod::PassingBablok) || self.has_error_bars()
    }

    /// Whether x and y are taken for two measurements of one thing, on one scale, so that y = x means agreement.
    pub fn compares_methods(&self) -> bool {
        self.has_measurement_model()
            && !self.has_error_bars()
            && self.x_transform == self.y_transform
            && !self.differences
    }

    pub fn has_classic_errors(&self) -> bool {
        self.std_errors == StdErrors::Classic && self.cluster.is_none()
    }

    /// Whether it has another scale to be taken back to.
    pub fn is_transformed(&self) -> bool {
        !self.differences && (self.x_transform != Transform::None || self.y_transform != Transform::None)
    }

    pub fn is_straight(&self) -> bool {
        self.shape.degree == 1
    }

    /// A quadratic can be, unless it turns among the data.
    pub fn may_be_solved(&self) -> bool {
        self.shape.degree <= 2
    }

    pub fn is_weighted(&self) -> bool {
        self.weights != Weights::None || self.has_error_bars()
    }

    /// An unweighted straight line with an intercept, for which the textbook's formulas hold as they stand.
    pub fn is_plain_line(&self) -> bool {
        self.shape == Shape::LINE && !self.is_weighted()
    }

    /// The powers of x that have a coefficient, where 0 is the intercept.
    pub fn powers(&self) -> std::ops::RangeInclusive<usize> {
        usize::from(!self.shape.intercept)..=self.shape.degree
    }
}

impl RowSpec {
    /// The first of the last rows, in a table that has so many.
    pub fn start_of_window(&self, rows: usize) -> usize {
        self.last.map_or(0, |last| rows.saturating_sub(last.get()))
    }

    /// The column that names rows: the chosen one, or the first of text.
    pub fn label_column(&self, schema: &Schema) -> Option<usize> {
        self.label.or_else(|| schema.columns.iter().position(|column| column.kind == Kind::Text))
    }

    /// The filters and the conditions for standards, all of which a used row meets.
    pub fn conditions(&self) -> impl Iterator<Item = &Filter> {
        self.filters.iter().chain(&self.standards)
    }

    /// The comparisons that those are made of.
    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.conditions().flat_map(Filter::tests)
    }
}

impl Questions {
    pub const DEFAULT_LEVEL: f64 = 0.95;
    /// That of ICH M10.
    pub const DEFAULT_TOLERANCE: f64 = 15.0;
}

impl Default for Questions {
    fn default() -> Self {
        Self {
            level: Self::DEFAULT_LEVEL,
            hypothesis: None,
            predict: Vec::new(),
            solve: Vec::new(),
            readings: Readings::ONE,
            tolerance: Self::DEFAULT_TOLERANCE,
        }
    }
}

impl Spec {
    pub fn new(x: usize, y: usize) -> Self {
        Self { model: ModelSpec::new(x, y), rows: RowSpec::default(), questions: Questions::default() }
    }

    /// A copy with some change made to it.
    pub fn changed(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut next = self.clone();
        change(&mut next);
        next
    }

    /// With other columns, and without what was said in the units of those that go.
    pub fn with_columns(&self, x: usize, y: usize) -> Self {
        let before = &self.model;
        let keeps_x = x == before.x;
        let keeps_y = y == before.y;
        let mut next = self.clone();
        next.model.x = x;
        next.model.y = y;
        next.model.adjust.retain(|&column| column != x && column != y);
        if x == before.y && y == before.x {
            next.model.errors = before.errors.swapped();
            next.model.ratio = before.ratio.map(f64::recip);
            next.model.x_transform = before.y_transform;
            next.model.y_transform = before.x_transform;
            next.rows.boxes = self.rows.boxes.iter().map(|region| Region { x: region.y, y: region.x }).collect();
        } else if !(keeps_x && keeps_y) {
            next.model.x_transform = if keeps_x { before.x_transform } else { Transform::None };
            next.model.y_transform = if keeps_y { before.y_transform } else { Transform::None };
            next.rows.boxes.clear();
            next.model.errors.y = before.errors.y.filter(|_| keeps_y);
            next.model.errors.x = None;
            next.model.ratio = None;
        }
        if !keeps_x {
            next.questions.predict.clear();
            next.model.bucket = None;
        }
        if !keeps_y {
            next.questions.solve.clear();
        }
        if !(keeps_x && keeps_y) {
            next.questions.hypothesis = None;
        }
        next
    }

    /// With another shape, and without the questions that only a straight line can answer.
    pub fn with_shape(&self, shape: Shape) -> Self {
        self.changed(|next| {
            next.model.shape = shape;
            if shape.degree > 1 {
                next.questions.hypothesis = None;
            }
            if !next.model.may_be_solved() {
                next.questions.solve.clear();
            }
        })
    }

    /// Of changes or of levels, and without the questions that were about the other.
    pub fn with_differences(&self, differences: bool) -> Self {
        self.changed(|next| {
            next.model.differences = differences;
            next.questions.predict.clear();
            next.questions.solve.clear();
        })
    }

    /// By least squares with classic errors. A model has one account of its errors, so any other starts from here.
    pub fn with_classic_errors(&self) -> Self {
        self.changed(|next| {
            next.model.ratio = None;
            next.model.errors = ErrorColumns::default();
            next.model.std_errors = StdErrors::Classic;
            next.model.method = FitMethod::Ols;
            next.model.cluster = None;
        })
    }

    pub fn excluding(&self, rows: &RowSet) -> Self {
        self.changed(|next| {
            next.rows.exclude = self.rows.exclude.union(rows);
            next.rows.include = self.rows.include.minus(rows);
        })
    }

    /// The same request of a table whose columns have moved, if it still has them all.
    pub fn moved(&self, new_place: impl Fn(usize) -> Option<usize>) -> Option<Self> {
        let mut next = self.clone();
        let mut columns = vec![&mut next.model.x, &mut next.model.y];
        if let Weights::Column(column) = &mut next.model.weights {
            columns.push(column);
        }
        columns.extend(&mut next.model.group);
        columns.extend(&mut next.model.errors.x);
        columns.extend(&mut next.model.errors.y);
        columns.extend(&mut next.model.cluster);
        columns.extend(&mut next.model.adjust);
        columns.extend(&mut next.rows.label);
        columns.extend(&mut next.rows.dilution);
        columns.extend(next.rows.filters.iter_mut().chain(&mut next.rows.standards).flat_map(Filter::columns_mut));
        for column in columns {
            *column = new_place(*column)?;
        }
        Some(next)
    }

    /// The columns that are read as numbers.
    pub fn numeric_columns(&self, schema: &Schema) -> Vec<usize> {
        let tested = self.rows.tests().map(|filter| filter.column);
        let tested =
            tested.chain(self.model.adjust.iter().copied()).filter(|&column| schema.columns[column].kind != Kind::Text);
        [self.model.x, self.model.y]
            .into_iter()
            .chain(self.model.weights.column())
            .chain(self.rows.dilution)
            .chain(self.model.errors.columns())
            .chain(tested)
            .collect()
    }

    /// Whether another spec has the same line through the same rows, whatever its standard errors and questions.
    pub(super) fn has_same_line(&self, other: &Self) -> bool {
        self.rows == other.rows && self.model == ModelSpec { std_errors: self.model.std_errors, ..other.model.clone() }
    }
}

//! Everything that the user has asked of a table. Keys and flags both produce one, and undo is a stack of them.

use super::{Filter, Refusal, RowSet, Transform};
use crate::data::{Kind, Schema};
use crate::stats::{Shape, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub x: usize,
    pub y: usize,
    pub x_transform: Transform,
    pub y_transform: Transform,
    pub shape: Shape,
    pub weights: Weights,
    pub std_errors: StdErrors,
    pub level: f64,
    pub null_slope: Option<f64>,
    pub group: Option<usize>,
    /// The column that names rows, where the user has chosen one.
    pub label: Option<usize>,
    pub exclude: RowSet,
    pub boxes: Vec<Region>,
    pub filters: Vec<Filter>,
    /// Which of the rows that pass the filters make the line. The others are controls, or unknowns.
    pub standards: Vec<Filter>,
    /// Rows that are used whatever would exclude or filter them.
    pub include: RowSet,
    /// Values of x, and of y, in the file's own units.
    pub predict: Vec<f64>,
    pub solve: Vec<f64>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weights {
    None,
    InverseX,
    InverseXSquared,
    Column(usize),
}

impl Weights {
    /// The weight of a new point, from its x before any transform. A column cannot tell it.
    pub fn at(self, x: f64) -> Option<f64> {
        match self {
            Self::None => Some(1.0),
            Self::InverseX => Some(1.0 / x),
            Self::InverseXSquared => Some(1.0 / (x * x)),
            Self::Column(_) => None,
        }
    }

    pub fn column(self) -> Option<usize> {
        if let Self::Column(column) = self { Some(column) } else { None }
    }

    /// As `--weights` takes it.
    pub fn name(self, schema: &Schema) -> Option<&str> {
        match self {
            Self::None => None,
            Self::InverseX => Some("1/x"),
            Self::InverseXSquared => Some("1/x^2"),
            Self::Column(column) => Some(schema.name(column)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StdErrors {
    Classic,
    Hc3,
    Hac,
}

impl StdErrors {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Hc3, Self::Hac];

    pub fn name(self) -> &'static str {
        ["classic", "hc3", "hac"][self as usize]
    }
}

impl Spec {
    pub const MAX_DEGREE: usize = 10;
    pub const DEFAULT_LEVEL: f64 = 0.95;

    pub fn new(x: usize, y: usize) -> Self {
        Self {
            x,
            y,
            x_transform: Transform::None,
            y_transform: Transform::None,
            shape: Shape::LINE,
            weights: Weights::None,
            std_errors: StdErrors::Classic,
            level: Self::DEFAULT_LEVEL,
            null_slope: None,
            group: None,
            label: None,
            exclude: RowSet::default(),
            boxes: Vec::new(),
            filters: Vec::new(),
            standards: Vec::new(),
            include: RowSet::default(),
            predict: Vec::new(),
            solve: Vec::new(),
        }
    }

    /// With other columns, and without what was said in the units of those that go.
    pub fn with_columns(&self, x: usize, y: usize) -> Self {
        let mut next = Self { x, y, ..self.clone() };
        if (x, y) == (self.y, self.x) {
            (next.x_transform, next.y_transform) = (self.y_transform, self.x_transform);
            next.boxes = self.boxes.iter().map(|region| Region { x: region.y, y: region.x }).collect();
        } else if (x, y) != (self.x, self.y) {
            next.x_transform = if x == self.x { self.x_transform } else { Transform::None };
            next.y_transform = if y == self.y { self.y_transform } else { Transform::None };
            next.boxes.clear();
        }
        next.predict.retain(|_| x == self.x);
        next.solve.retain(|_| y == self.y);
        next.null_slope = self.null_slope.filter(|_| (x, y) == (self.x, self.y));
        next
    }

    pub fn excluding(&self, rows: &RowSet) -> Self {
        Self { exclude: self.exclude.union(rows), include: self.include.minus(rows), ..self.clone() }
    }

    /// The same request of a table whose columns have moved, if it still has them all.
    pub fn moved(&self, place: impl Fn(usize) -> Option<usize>) -> Option<Self> {
        let mut next = self.clone();
        let weights = if let Weights::Column(column) = &mut next.weights { Some(column) } else { None };
        let filters = next.filters.iter_mut().chain(&mut next.standards).map(|filter| &mut filter.column);
        for column in [&mut next.x, &mut next.y]
            .into_iter()
            .chain(weights)
            .chain(&mut next.group)
            .chain(&mut next.label)
            .chain(filters)
        {
            *column = place(*column)?;
        }
        Some(next)
    }

    /// The columns that are read as numbers.
    pub fn numeric_columns(&self, schema: &Schema) -> Vec<usize> {
        let filtered = self
            .filters
            .iter()
            .chain(&self.standards)
            .map(|filter| filter.column)
            .filter(|&column| schema.columns[column].kind != Kind::Text);
        [self.x, self.y].into_iter().chain(self.weights.column()).chain(filtered).collect()
    }

    /// The column that names rows: the chosen one, or the first of text.
    pub fn label_column(&self, schema: &Schema) -> Option<usize> {
        self.label.or_else(|| schema.columns.iter().position(|column| column.kind == Kind::Text))
    }

    /// How a row is marked in a plot: by its label, and by its number where that alone would not tell which it is.
    pub fn row_name(&self, schema: &Schema, row: usize, label: &str) -> String {
        match self.label_column(schema).filter(|_| !label.is_empty()) {
            Some(column) if !schema.columns[column].repeats => label.to_owned(),
            Some(_) if self.label.is_some() => format!("{} {label}", row + 1),
            _ => (row + 1).to_string(),
        }
    }

    pub fn is_transformed(&self) -> bool {
        self.x_transform != Transform::None || self.y_transform != Transform::None
    }

    /// An unweighted straight line with an intercept, for which the textbook's formulas hold as they stand.
    pub fn is_plain_line(&self) -> bool {
        self.shape == Shape::LINE && self.weights == Weights::None
    }

    /// Refuses a combination that has no meaning.
    pub(super) fn check(&self, schema: &Schema) -> Result<(), Refusal> {
        let is_date = |column: usize| schema.columns[column].kind == Kind::Date;
        let reason = if self.x == self.y {
            format!("x and y are both \"{}\"; choose two different columns", schema.name(self.x))
        } else if self.shape.degree > 1 && !self.solve.is_empty() {
            "solving for x needs a straight line, since a curve can reach one y more than once".into()
        } else if self.shape.degree > 1 && self.null_slope.is_some() {
            "a test of the slope needs a straight line, since a curve has no single slope".into()
        } else if is_date(self.x)
            && (self.x_transform != Transform::None
                || matches!(self.weights, Weights::InverseX | Weights::InverseXSquared))
        {
            format!(
                "\"{}\" holds dates, which have no true zero, so they cannot be transformed or give weights",
                schema.name(self.x)
            )
        } else if is_date(self.y) && self.y_transform != Transform::None {
            format!("\"{}\" holds dates, which have no true zero, so they cannot be transformed", schema.name(self.y))
        } else {
            return Ok(());
        };
        Err(Refusal::Request(reason))
    }
}

//! What the search is given, and what it can find.

use crate::analysis::{Transform, Weights};

/// Another column of the table, on the same rows as x and y.
pub struct Bystander {
    /// Its place in the schema.
    pub column: usize,
    /// NaN where a cell holds no number. `None` for a column of text or dates.
    pub numbers: Option<Vec<f64>>,
    /// Equal cells have equal codes, which count from 0 with no gaps. `None` where a cell is empty.
    pub levels: Vec<Option<u32>>,
}

/// The used rows in file order, or some runs of them where there are many.
pub struct Evidence {
    /// Finite, and on the scale that the user has chosen.
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    /// The row of the table that each point is, from 0.
    pub rows: Vec<usize>,
    /// The points at which a new run starts, whose step from the point before means nothing.
    /// Empty if all the rows are here.
    pub breaks: Vec<usize>,
    /// How many rows the fit uses, which may be far more than are here.
    pub n: usize,
    pub bystanders: Vec<Bystander>,
    /// How many columns at the end of a wide table are not among those.
    pub unseen_columns: usize,
    /// x holds dates or times.
    pub x_is_time: bool,
    /// False where the user has chosen the scale, or where it is one of dates.
    pub may_transform_x: bool,
    pub may_transform_y: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Curve {
    Transformed { x: Transform, y: Transform },
    Quadratic,
}

#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Cause {
    /// A value of x or y, such as 999, that looks like a code for "missing".
    MissingCode {
        code: f64,
        is_in_x: bool,
        rows: Vec<usize>,
    },
    BinaryY,
    ThirdColumn {
        column: usize,
    },
    Bend(Curve),
    /// No line or simple curve describes the rows.
    Shape {
        x_may_be_categories: bool,
    },
    /// At leverage 1 the row is all that there is to fit a slope to, so there is no remedy.
    Outlier {
        row: usize,
        has_full_leverage: bool,
    },
    Outliers {
        rows: Vec<usize>,
    },
    Clusters {
        column: usize,
    },
    Wandering,
    Serial,
    /// With the weights that even it out, or `Weights::None` where none do.
    UnequalNoise {
        weights: Weights,
    },
}

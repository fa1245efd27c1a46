//! Where the weights of a fit come from.

use crate::data::Schema;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weights {
    None,
    InverseX,
    InverseXSquared,
    InverseY,
    InverseYSquared,
    Column(usize),
}

impl Weights {
    /// The weight of a point, from its x and y before any transforms. A column cannot tell it.
    pub fn at(self, x: f64, y: f64) -> Option<f64> {
        match self {
            Self::None => Some(1.0),
            Self::InverseX => Some(1.0 / x),
            Self::InverseXSquared => Some(1.0 / (x * x)),
            Self::InverseY => Some(1.0 / y),
            Self::InverseYSquared => Some(1.0 / (y * y)),
            Self::Column(_) => None,
        }
    }

    pub fn follows_x(self) -> bool {
        matches!(self, Self::InverseX | Self::InverseXSquared)
    }

    pub fn follows_y(self) -> bool {
        matches!(self, Self::InverseY | Self::InverseYSquared)
    }

    pub fn column(self) -> Option<usize> {
        if let Self::Column(column) = self { Some(column) } else { None }
    }

    /// The rule that some text is, however it is spaced.
    pub fn of_rule(text: &str) -> Option<Self> {
        match text.replace(' ', "").as_str() {
            "1/x" => Some(Self::InverseX),
            "1/x^2" | "1/x²" | "1/x2" | "1/x**2" => Some(Self::InverseXSquared),
            "1/y" => Some(Self::InverseY),
            "1/y^2" | "1/y²" | "1/y2" | "1/y**2" => Some(Self::InverseYSquared),
            _ => None,
        }
    }

    /// The formula, for weights that follow from x or y.
    pub fn rule(self) -> Option<&'static str> {
        match self {
            Self::InverseX => Some("1/x"),
            Self::InverseXSquared => Some("1/x^2"),
            Self::InverseY => Some("1/y"),
            Self::InverseYSquared => Some("1/y^2"),
            Self::None | Self::Column(_) => None,
        }
    }

    /// The formula, or the column's name.
    pub fn name(self, schema: &Schema) -> Option<&str> {
        self.rule().or(self.column().map(|column| schema.name(column)))
    }
}

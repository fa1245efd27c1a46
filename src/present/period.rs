//! The stretch of time that a slope is said per. It is only for the reader: JSON and flags stay in the units of x.

use crate::analysis::Analysis;
use crate::data::Unit;
use crate::stats::Coefficient;

/// A unit of time, and the least span of the data that it suits. Both are in days.
struct Candidate {
    name: &'static str,
    days: f64,
    least_span: f64,
}

const CANDIDATES: [Candidate; 6] = [
    Candidate { name: "year", days: 365.25, least_span: 730.0 },
    Candidate { name: "month", days: 365.25 / 12.0, least_span: 180.0 },
    Candidate { name: "day", days: 1.0, least_span: 2.0 },
    Candidate { name: "hour", days: 1.0 / 24.0, least_span: 2.0 / 24.0 },
    Candidate { name: "minute", days: 1.0 / 1440.0, least_span: 3.0 / 1440.0 },
    Candidate { name: "second", days: 1.0 / 86_400.0, least_span: 0.0 },
];

#[derive(Clone, Copy)]
pub struct Period {
    pub name: &'static str,
    /// In the units of x.
    pub length: f64,
    unit: Unit,
}

impl Period {
    /// `None` unless x is time.
    pub fn of(analysis: &Analysis) -> Option<Self> {
        let unit = analysis.x_unit();
        let per_day = unit.per_day()?;
        let span = 2.0 * analysis.model.range.x.radius() / per_day;
        let suited = CANDIDATES.iter().find(|candidate| span >= candidate.least_span)?;
        Some(Self { name: suited.name, length: suited.days * per_day, unit })
    }

    /// What x counts, once its coefficient is said per this period.
    pub fn counted(self) -> String {
        if self.unit == Unit::Time { format!("{}s", self.name) } else { format!("{}s since 1970", self.name) }
    }
}

/// A slope as it is shown.
pub fn slope(analysis: &Analysis, slope: f64) -> f64 {
    slope * Period::of(analysis).map_or(1.0, |period| period.length)
}

/// The coefficient of some power of x, as it is shown.
pub fn coefficient(analysis: &Analysis, coefficient: Coefficient) -> Coefficient {
    let factor = slope(analysis, 1.0).powi(coefficient.power as i32);
    let scaled = |figure: Option<f64>| figure.map(|figure| figure * factor);
    Coefficient {
        estimate: coefficient.estimate * factor,
        std_error: scaled(coefficient.std_error),
        low: scaled(coefficient.low),
        high: scaled(coefficient.high),
        ..coefficient
    }
}

/// " per year", or nothing unless x is time.
pub fn per(analysis: &Analysis) -> String {
    Period::of(analysis).map(|period| format!(" per {}", period.name)).unwrap_or_default()
}

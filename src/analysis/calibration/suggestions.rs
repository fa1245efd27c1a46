//! What the names and cells of a sheet say of it, that the user has not said yet.

use crate::analysis::diagnosis::Remedy;
use crate::analysis::results::Analysis;
use crate::analysis::transform::Transform;
use crate::data::{Comparison, Filter, Kind, fold};

const STANDARD_WORDS: [&str; 8] =
    ["standard", "standards", "std", "cal", "calibrator", "calibrant", "calibration", "표준"];
const DILUTION_WORDS: [&str; 7] = ["dilution", "dil", "df", "verdünnung", "dilución", "diluizione", "희석"];
const ANALYTE_WORDS: [&str; 6] = ["analyte", "compound", "component", "element", "target", "gene"];
const CYCLE_WORDS: [&str; 4] = ["ct", "cq", "cp", "cт"];

pub struct Suggestions {
    /// The condition for standards, where other rows with a known x are in the line too.
    pub standards: Option<Filter>,
    pub dilution: Option<usize>,
    /// A column that tells several analytes apart, where they share one line.
    pub analyte: Option<usize>,
    /// The diagnosis would fit a curve, which no weights can stand in for.
    pub is_curved: bool,
}

fn has_word(name: &str, words: &[&str]) -> bool {
    fold(name).split(|letter: char| !letter.is_alphabetic()).any(|word| words.contains(&word))
}

fn varies(cells: &[String]) -> bool {
    cells.windows(2).any(|pair| pair[0] != pair[1])
}

/// The condition for standards, if some of a column's cells name them and others do not.
fn standards_among(column: usize, cells: &[String]) -> Option<Filter> {
    let word = cells.iter().find(|cell| STANDARD_WORDS.contains(&&*fold(cell))).filter(|_| varies(cells))?;
    Some(Filter::comparing(column, Comparison::Equal, word))
}

impl Suggestions {
    pub(super) fn new(analysis: &Analysis) -> Self {
        let schema = analysis.schema();
        let spec = &analysis.spec;
        let diagnosis = analysis.diagnosis();
        let used: Vec<usize> = analysis.sample().used.iter().collect();
        let cells_of = |column: usize| analysis.table.cells(&used, &[column]).unwrap_or_default().concat();
        let is_text = |column: usize| schema.columns[column].kind == Kind::Text;
        let columns = || (0..schema.width()).filter(|&column| column != spec.model.x && column != spec.model.y);
        let named = |column: usize, words: &[&str]| has_word(schema.name(column), words);
        Self {
            standards: columns()
                .filter(|&column| is_text(column))
                .find_map(|column| standards_among(column, &cells_of(column))),
            dilution: columns()
                .find(|&column| !is_text(column) && named(column, &DILUTION_WORDS))
                .filter(|_| spec.rows.dilution.is_none()),
            analyte: columns()
                .find(|&column| named(column, &ANALYTE_WORDS) && varies(&cells_of(column)))
                .filter(|_| spec.model.group.is_none()),
            is_curved: diagnosis.is_open() && diagnosis.remedies().any(|remedy| matches!(remedy, Remedy::Curve(_))),
        }
    }
}

/// What a standard curve of real-time PCR says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amplification {
    /// The share by which the product grows in each cycle: 10^(−1/slope) − 1.
    Efficiency(f64),
    /// x is copies, and the cycle goes with their logarithm.
    WantsLogarithm,
}

impl Amplification {
    pub fn efficiency(self) -> Option<f64> {
        if let Self::Efficiency(share) = self { Some(share) } else { None }
    }
}

impl Analysis {
    /// `None` unless y is a threshold cycle that falls as x rises. `slope` is that of the line, or of one group's.
    pub fn amplification(&self, slope: f64) -> Option<Amplification> {
        let spec = &self.spec.model;
        if !has_word(self.y_name(), &CYCLE_WORDS)
            || spec.y_transform != Transform::None
            || !spec.is_straight()
            || slope >= 0.0
        {
            return None;
        }
        let copies = self.model.range.x;
        let spans_two_decades = copies.low > 0.0 && copies.high >= 100.0 * copies.low;
        let base = match spec.x_transform {
            Transform::Log10 => 10.0,
            Transform::Log => std::f64::consts::E,
            Transform::None if fold(self.x_name()).contains("log2") => 2.0,
            Transform::None if self.schema().formula(spec.x).is_some() && self.x_name().starts_with("log(") => {
                std::f64::consts::E
            }
            Transform::None if has_word(self.x_name(), &["log"]) => 10.0,
            Transform::None if spans_two_decades => return Some(Amplification::WantsLogarithm),
            _ => return None,
        };
        Some(Amplification::Efficiency(f64::powf(base, -1.0 / slope) - 1.0))
    }
}

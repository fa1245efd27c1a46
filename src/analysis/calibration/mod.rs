//! A laboratory's sheet: standards that make the line, controls that test it, and unknowns that are read off it.

pub mod limits;
pub mod readback;
pub mod suggestions;
pub mod unknowns;
pub mod weightings;

use super::model::Model;
use super::results::Analysis;
use super::status::Status;
use crate::data::Unit;
use limits::Limits;
use readback::Readbacks;
use suggestions::Suggestions;
use unknowns::Unknown;
use weightings::{Refits, Weighting};

/// A file with more rows than this is no laboratory's sheet, and its tables could not be read.
pub const MOST_ROWS: usize = 50_000;

/// Why there is no calibration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoCalibration {
    TooManyRows,
    /// The points are changes, means or adjusted values, or x is time.
    NotReadings,
    /// The curve turns among the standards, or is of a degree above 2.
    CannotBeSolved,
}

/// All that follows from one analyte's line.
pub struct Analyte {
    /// Its group, where there are groups.
    pub name: Option<String>,
    pub slope: f64,
    pub standards: Readbacks,
    pub controls: Readbacks,
    /// The standards and controls that the user has excluded, read off the line that is left.
    pub excluded: Readbacks,
    pub unknowns: Vec<Unknown>,
    pub weightings: Vec<Weighting>,
    pub limits: Option<Limits>,
}

pub struct Calibration {
    pub analytes: Vec<Analyte>,
    pub suggestions: Suggestions,
}

/// One analyte's line, and its rows of the sheet.
pub(super) struct Sheet<'a> {
    analysis: &'a Analysis,
    model: &'a Model,
    /// In the order of the file.
    rows: Vec<usize>,
}

impl Sheet<'_> {
    fn rows_with(&self, status: Status) -> impl Iterator<Item = usize> {
        self.rows.iter().copied().filter(move |&row| self.analysis.selection.status(row) == status)
    }

    fn analyte(&self, name: Option<&str>, sigma: Option<f64>, refits: &Refits) -> Analyte {
        Analyte {
            name: name.map(str::to_owned),
            slope: self.model.estimate(1),
            standards: self.read_back(Status::Used),
            controls: self.read_back(Status::Control),
            excluded: self.read_back(Status::Excluded),
            unknowns: self.unknowns(),
            weightings: self.weightings(refits),
            limits: sigma.and_then(|sigma| self.limits(sigma)),
        }
    }
}

impl Analysis {
    /// Some rows have y and no x, in a file that is short enough for a calibration.
    pub fn has_unknowns_to_list(&self) -> bool {
        self.selection.has_unknowns && self.table.rows() <= MOST_ROWS
    }

    /// On a looser line, a row that lacks x is more likely a gap in the data than an unknown.
    /// Groups have lines of their own.
    pub fn reads_x_off_well(&self) -> bool {
        const LEAST_R_SQUARED: f64 = 0.8;
        self.categories.is_some() || self.model.r_squared().is_none_or(|share| share >= LEAST_R_SQUARED)
    }
}

impl Calibration {
    pub(super) fn new(analysis: &Analysis) -> Result<Self, NoCalibration> {
        let spec = &analysis.spec.model;
        if analysis.table.rows() > MOST_ROWS {
            return Err(NoCalibration::TooManyRows);
        } else if !spec.has_own_points() || spec.bucket.is_some() || analysis.x_unit() != Unit::Number {
            return Err(NoCalibration::NotReadings);
        }
        let refits = Refits::new(analysis);
        let rows = 0..analysis.table.rows();
        let analytes = match analysis.groups() {
            None if analysis.model.can_be_solved() => {
                let sheet = Sheet { analysis, model: &analysis.model, rows: rows.collect() };
                vec![sheet.analyte(None, analysis.summary().sigma, &refits)]
            }
            None => return Err(NoCalibration::CannotBeSolved),
            Some(groups) => {
                let mut rows: Vec<usize> = rows.collect();
                rows.sort_by_key(|&row| analysis.group_code(row));
                let mut analytes = Vec::new();
                for line in &groups.lines {
                    let Ok(model) = &line.model else { continue };
                    let first = rows.partition_point(|&row| analysis.group_code(row) < Some(line.code));
                    let own =
                        rows[first..].iter().copied().take_while(|&row| analysis.group_code(row) == Some(line.code));
                    let sheet = Sheet { analysis, model, rows: own.collect() };
                    analytes.push(sheet.analyte(Some(&line.name), line.sigma, &refits));
                }
                analytes
            }
        };
        Ok(Self { analytes, suggestions: Suggestions::new(analysis) })
    }

    pub fn of_group(&self, name: Option<&str>) -> Option<&Analyte> {
        self.analytes.iter().find(|analyte| analyte.name.as_deref() == name)
    }
}

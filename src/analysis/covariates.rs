//! The columns that a model reads besides x, y and the weights: those that it adjusts for, and that of its clusters.

use std::sync::Arc;

use super::refusal::{Obstacle, Refusal};
use super::spec::Spec;
use crate::base::{Mask, Series};
use crate::data::{Categories, Column, Kind, Table};
use crate::stats::Sample;
use crate::stats::adjust::{Adjustment, Factor, adjust};
use crate::stats::cluster::Clusters;

pub struct Covariate<T> {
    /// Its place in the schema.
    pub column: usize,
    pub cells: Arc<T>,
}

pub struct Covariates {
    pub numbers: Vec<Covariate<Column>>,
    pub texts: Vec<Covariate<Categories>>,
    pub clusters: Option<Arc<Categories>>,
}

impl Covariates {
    pub(super) fn read(table: &Table, spec: &Spec) -> Result<Self, Refusal> {
        let clusters = spec.model.cluster.map(|column| table.levels(column)).transpose()?;
        let mut covariates = Self { numbers: Vec::new(), texts: Vec::new(), clusters };
        for &column in &spec.model.adjust {
            if table.schema().columns[column].kind == Kind::Text {
                covariates.texts.push(Covariate { column, cells: table.levels(column)? });
            } else {
                covariates.numbers.push(Covariate { column, cells: table.column_without(column, &spec.rows.missing)? });
            }
        }
        Ok(covariates)
    }

    /// Of so many rows, those that have no value in some column of text.
    pub(super) fn rows_without_text(&self, rows: usize) -> Mask {
        let categories = self.texts.iter().map(|text| &text.cells).chain(&self.clusters);
        categories.fold(Mask::none(rows), |lacking, cells| lacking.or(&Mask::all(rows).minus(&cells.rows_with_any())))
    }

    /// `prepare` does to a numeric column what was done to the sample.
    pub(super) fn adjust(&self, sample: &Sample, prepare: impl Fn(&Series) -> Series) -> Result<Adjustment, Obstacle> {
        let numbers: Vec<Series> = self.numbers.iter().map(|number| prepare(&number.cells.values)).collect();
        let factors: Vec<Factor> = self.texts.iter().map(|text| factor(&text.cells)).collect();
        adjust(sample, &numbers, &factors).map_err(Obstacle::Adjusting)
    }

    pub(super) fn clusters(&self, adjustment: Option<&Adjustment>) -> Result<Option<Clusters>, Obstacle> {
        let Some(factor) = self.clusters.as_deref().map(factor) else { return Ok(None) };
        let other_terms =
            adjustment.map(|adjustment| adjustment.other_terms(&factor)).transpose().map_err(Obstacle::Adjusting)?;
        Ok(Some(Clusters { factor, other_terms }))
    }
}

fn factor(cells: &Categories) -> Factor {
    Factor { codes: cells.codes.clone(), levels: cells.names.len() }
}

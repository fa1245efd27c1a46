//! From symptoms to a cause: what accounts best for the data, and the model that allows for it.

mod cause;
mod evidence;
mod remedy;
mod search;

pub use cause::{Cause, Curve};
pub use remedy::Remedy;

use super::checks::Check;
use super::selection::Selection;
use super::spec::Spec;
use crate::data::{Schema, Table};
use crate::stats::{Coefficient, Shape};

#[derive(Clone, Debug)]
pub struct Named {
    pub cause: Cause,
    /// `None` where it has none, or none that goes with the rest of the model.
    pub remedy: Option<Remedy>,
}

/// How far the search went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    AllRows,
    /// Of a large table, so many.
    SomeRows(usize),
    TooFewRows,
    /// The model is not one straight line through the rows' own points, so it is the user's to judge.
    OwnModel,
    /// The search weighs least-squares fits, so its causes and remedies would not be this method's.
    OwnMethod,
}

/// The model under all the remedies.
#[derive(Clone, Debug)]
pub struct Mended {
    pub spec: Spec,
    pub slope: Coefficient,
}

#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub scope: Scope,
    /// How many columns at the end of a wide table it did not look at.
    pub unseen_columns: usize,
    pub causes: Vec<Named>,
    /// That of the model which was diagnosed.
    pub plain_slope: Coefficient,
    pub mended: Option<Mended>,
    /// The analysis that holds it is the mended one, which is not diagnosed onward.
    pub is_applied: bool,
}

/// The rows that the fit to all of them points to.
pub(super) struct Suspects {
    /// Those that move the line most.
    pub decisive: Vec<usize>,
    /// One that only the fit's weights show to lie apart, since the search takes none.
    pub under_weights: Option<usize>,
}

fn with_remedies(causes: Vec<Cause>, spec: &Spec, schema: &Schema) -> Vec<Named> {
    let mut mended = spec.clone();
    let mut named = Vec::new();
    for cause in causes.into_iter().filter(|cause| !cause.is_allowed_for(&spec.model)) {
        let fits = |remedy: &Remedy| remedy.has_room_in(&mended.model) && remedy.apply(&mended).check(schema).is_ok();
        let remedy = cause.remedies().into_iter().find(fits);
        if let Some(remedy) = remedy {
            mended = remedy.apply(&mended);
        }
        named.push(Named { cause, remedy });
    }
    named
}

impl Diagnosis {
    /// `slope_under` fits another spec to all the rows.
    pub(super) fn new(
        table: &Table,
        spec: &Spec,
        selection: &Selection,
        plain_slope: Coefficient,
        suspects: impl FnOnce() -> Suspects,
        slope_under: impl FnOnce(&Spec) -> Option<Coefficient>,
    ) -> Self {
        let without_cause = |scope: Scope| Self {
            scope,
            unseen_columns: 0,
            causes: Vec::new(),
            plain_slope,
            mended: None,
            is_applied: false,
        };
        if spec.model.has_measurement_model() {
            return without_cause(Scope::OwnMethod);
        } else if spec.model.shape != Shape::LINE || spec.model.group.is_some() || !spec.model.has_own_points() {
            return without_cause(Scope::OwnModel);
        }
        let suspects = suspects();
        let evidence = evidence::gather(table, spec, selection, &suspects.decisive);
        let scope = match evidence.rows.len() {
            ..search::FEWEST_ROWS => Scope::TooFewRows,
            searched if searched == evidence.n => Scope::AllRows,
            searched => Scope::SomeRows(searched),
        };
        let mut causes = search::causes(&evidence);
        if scope != Scope::TooFewRows && causes.iter().all(|cause| matches!(cause, Cause::UnequalNoise { .. })) {
            causes.extend(suspects.under_weights.map(|row| Cause::Outlier { row, has_full_leverage: false }));
        }
        let causes = with_remedies(causes, spec, table.schema());
        let mut diagnosis = Self { causes, unseen_columns: evidence.unseen_columns, ..without_cause(scope) };
        if diagnosis.remedies().next().is_some() {
            let spec = diagnosis.remedies().fold(spec.clone(), |spec, remedy| remedy.apply(&spec));
            diagnosis.mended = slope_under(&spec).map(|slope| Mended { spec, slope });
        }
        if diagnosis.mended.is_none() {
            for named in &mut diagnosis.causes {
                named.remedy = None;
            }
        }
        diagnosis
    }

    pub fn remedies(&self) -> impl Iterator<Item = Remedy> {
        // One code may stand for a missing value in both x and y.
        let mut remedies: Vec<Remedy> = self.causes.iter().filter_map(|named| named.remedy).collect();
        remedies.dedup();
        remedies.into_iter()
    }

    /// The column that the remedies allow for, if they do.
    pub fn adjusting_column(&self) -> Option<usize> {
        self.remedies().find_map(|remedy| if let Remedy::Adjust(column) = remedy { Some(column) } else { None })
    }

    /// The causes that have no remedy here. Unequal noise is not among them, since it leaves the slope as it is.
    pub fn unmended(&self) -> impl Iterator<Item = &Cause> {
        let without_remedy = self.causes.iter().filter(|named| named.remedy.is_none()).map(|named| &named.cause);
        without_remedy.filter(|cause| !matches!(cause, Cause::UnequalNoise { .. } | Cause::BinaryY))
    }

    /// The spec to put in force, if there is anything left to mend.
    pub fn mending(&self) -> Option<&Spec> {
        self.mended.as_ref().filter(|_| !self.is_applied).map(|mended| &mended.spec)
    }

    /// Whether the model as it stands is known to mislead, or to answer only one of two questions.
    pub fn is_open(&self) -> bool {
        !self.causes.is_empty() && !self.is_applied
    }

    /// Whether the model is of a kind that the search for causes takes.
    pub fn has_searched(&self) -> bool {
        !matches!(self.scope, Scope::OwnModel | Scope::OwnMethod)
    }

    pub fn finds_no_line(&self) -> bool {
        self.causes.iter().any(|named| matches!(named.cause, Cause::Shape { .. }))
    }

    pub fn cause_of(&self, check: Check) -> Option<&Named> {
        self.causes.iter().find(|named| named.cause.can_upset(check))
    }

    /// What still holds of it for another spec of the same table.
    pub(super) fn carried_to(&self, spec: &Spec, diagnosed: &Spec) -> Option<Self> {
        match &self.mended {
            Some(mended) if mended.spec.model == spec.model && mended.spec.rows == spec.rows => {
                Some(Self { is_applied: true, ..self.clone() })
            }
            _ => (spec == diagnosed).then(|| self.clone()),
        }
    }
}

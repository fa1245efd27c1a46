//! The fitted model, and each further result as something to compute on first use.

use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::selection::Selection;
use super::{Checks, Groups, Model, Refusal, Spec, Status, Working};
use crate::base::Mask;
use crate::data::{Categories, Schema, Table};
use crate::stats::influence::Extremes;
use crate::stats::loess::Loess;
use crate::stats::other_lines::{ALL_PAIRS_LIMIT, StraightLine, deming, theil_sen};
use crate::stats::ranks::{Ranks, ranks};
use crate::stats::{Block, Coefficient, Correlation, Fit, FitError, Points, Sample, Shape, Summary};

pub struct Analysis {
    pub table: Arc<Table>,
    pub spec: Spec,
    pub selection: Selection,
    /// Of all the used rows. With groups, this is the pooled line.
    pub model: Model,
    pub categories: Option<Arc<Categories>>,
    summary: OnceLock<Summary>,
    line: OnceLock<Option<Fit>>,
    ghost: OnceLock<Option<Fit>>,
    groups: OnceLock<Option<Groups>>,
    extremes: OnceLock<Extremes>,
    checks: OnceLock<Checks>,
    ranks: OnceLock<Ranks>,
    alternatives: OnceLock<Alternatives>,
    loess: OnceLock<Loess>,
    working: OnceLock<Working>,
}

/// Results that take a pass over the rows, so that the explorer must have them made in the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The summary, the correlation, the groups and the line through all the rows.
    Tables,
    Extremes,
    Checks,
    Ranks,
    Alternatives,
    Working,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Alternatives {
    pub theil_sen: Option<StraightLine>,
    pub deming: Option<StraightLine>,
    /// Theil–Sen's slope comes from random pairs.
    pub sampled: bool,
    /// The fit has weights, which these lines do not take.
    pub ignores_weights: bool,
}

fn explain(error: FitError, table: &Table, spec: &Spec, selection: &Selection) -> Refusal {
    let left_out = &selection.left_out;
    if let Some(unknown) = selection.unknown_values.first() {
        return Refusal::Data(format!("{unknown}, which leaves too few rows to fit"));
    }
    let (x, rows, degree) = (table.name(spec.x), table.rows() - left_out.total(), spec.shape.degree);
    let model = if degree == 1 { "a line".to_owned() } else { format!("a curve of degree {degree}") };
    let reasons: Vec<String> = left_out.reasons().map(|(status, count)| format!("{count} {}", status.name())).collect();
    let others = if reasons.is_empty() { String::new() } else { format!(" (left out: {})", reasons.join(", ")) };
    Refusal::Data(match error {
        FitError::TooFewRows => format!(
            "{model} needs at least {} rows, and there {}{others}",
            spec.shape.terms().max(2),
            match rows {
                1 => "is 1".to_owned(),
                _ => format!("are {rows}"),
            }
        ),
        FitError::ConstantX => format!("\"{x}\" is constant in the rows used{others}, so there is no slope to find"),
        FitError::TooFewDistinctX => format!("\"{x}\" has too few different values for {model}{others}"),
        FitError::TooFewDigits => format!(
            "\"{x}\" is spread so unevenly that {model} would have too few right digits; lower the degree, transform x, or exclude its far rows"
        ),
        FitError::OutOfRange => {
            "a coefficient is too large or too small for a floating-point number; change the units of x or y".into()
        }
    })
}

impl Analysis {
    pub fn new(table: Arc<Table>, spec: Spec) -> Result<Self, Refusal> {
        spec.check(table.schema())?;
        let selection = Selection::new(&table, &spec)?;
        let sample = &selection.sample;
        let fit = Fit::new(sample, spec.shape).map_err(|error| explain(error, &table, &spec, &selection))?;
        Ok(Self {
            model: Model::new(fit, sample, &selection, &spec),
            categories: spec.group.map(|column| table.categories(column)).transpose()?,
            table,
            spec,
            selection,
            summary: OnceLock::new(),
            line: OnceLock::new(),
            ghost: OnceLock::new(),
            groups: OnceLock::new(),
            extremes: OnceLock::new(),
            checks: OnceLock::new(),
            ranks: OnceLock::new(),
            alternatives: OnceLock::new(),
            loess: OnceLock::new(),
            working: OnceLock::new(),
        })
    }

    /// Takes over what an earlier analysis has found, if the two differ only in what they ask of the same fit.
    pub fn inherit(&mut self, earlier: &Self) {
        let Spec { std_errors, level, null_slope, .. } = self.spec;
        let (predict, solve) = (self.spec.predict.clone(), self.spec.solve.clone());
        if Arc::ptr_eq(&self.table, &earlier.table)
            && self.spec == (Spec { std_errors, level, null_slope, predict, solve, ..earlier.spec.clone() })
        {
            (self.extremes, self.checks, self.working) =
                (earlier.extremes.clone(), earlier.checks.clone(), earlier.working.clone());
            (self.ranks, self.alternatives, self.loess) =
                (earlier.ranks.clone(), earlier.alternatives.clone(), earlier.loess.clone());
        }
    }

    pub fn prepare(&self, part: Part) {
        match part {
            Part::Tables => _ = (self.summary(), self.line(), self.ghost(), self.groups()),
            Part::Extremes => _ = self.extremes(),
            Part::Checks => _ = self.checks(),
            Part::Ranks => _ = self.ranks(),
            Part::Alternatives => _ = self.alternatives(),
            Part::Working => _ = self.working(),
        }
    }

    /// Whether a part can be had without waiting.
    pub fn has(&self, part: Part) -> bool {
        match part {
            Part::Tables => {
                self.summary.get().and(self.line.get()).and(self.ghost.get()).and(self.groups.get()).is_some()
            }
            Part::Extremes => self.extremes.get().is_some(),
            Part::Checks => self.checks.get().is_some(),
            Part::Ranks => self.ranks.get().is_some(),
            Part::Alternatives => self.alternatives.get().is_some(),
            Part::Working => self.working.get().is_some(),
        }
    }

    pub fn schema(&self) -> &Schema {
        self.table.schema()
    }

    pub fn fit(&self) -> &Fit {
        self.model.fit()
    }

    pub fn sample(&self) -> &Sample {
        &self.selection.sample
    }

    /// The coefficient of x: the slope of a straight line.
    pub fn slope(&self) -> Coefficient {
        self.model.inference.coefficient(1, 0.0)
    }

    pub fn slope_test(&self) -> Option<(f64, Coefficient)> {
        self.spec.null_slope.map(|null| (null, self.model.inference.coefficient(1, null)))
    }

    pub fn summary(&self) -> &Summary {
        let add = |sum: &mut f64, block: &Block| {
            *sum += block.w.iter().copied().flatten().map(|weight| weight.ln()).sum::<f64>()
        };
        let ln_weights = || self.sample().w.as_ref().map_or(0.0, |_| self.sample().fold(|| 0.0, add, |a, b| a + b));
        self.summary.get_or_init(|| self.model.inference.summary(ln_weights()))
    }

    /// The unweighted straight line on the model's scale, which Pearson's r and Deming's line come from.
    fn line(&self) -> Option<&Fit> {
        let own = || self.spec.is_plain_line().then(|| self.fit().clone());
        self.line.get_or_init(|| own().or_else(|| Fit::new(&self.sample().unweighted(), Shape::LINE).ok())).as_ref()
    }

    pub fn correlation(&self) -> Option<Correlation> {
        self.line().map(|line| line.correlation(self.spec.level))
    }

    /// The fit with the excluded and filtered rows put back, where there are any.
    pub fn ghost(&self) -> Option<&Fit> {
        let all_rows = || self.sample().only(Mask::clone(&self.sample().used).or(&self.selection.aside));
        self.ghost
            .get_or_init(|| (self.selection.aside.count() > 0).then(|| Fit::new(&all_rows(), self.spec.shape).ok())?)
            .as_ref()
    }

    pub fn groups(&self) -> Option<&Groups> {
        self.groups.get_or_init(|| Some(Groups::new(self, self.categories.as_ref()?))).as_ref()
    }

    pub fn extremes(&self) -> &Extremes {
        self.extremes.get_or_init(|| Extremes::new(self.fit(), self.sample()))
    }

    pub fn checks(&self) -> &Checks {
        self.checks.get_or_init(|| Checks::new(self))
    }

    pub fn ranks(&self) -> &Ranks {
        self.ranks.get_or_init(|| ranks(self.sample()))
    }

    pub fn alternatives(&self) -> &Alternatives {
        self.alternatives.get_or_init(|| Alternatives {
            theil_sen: theil_sen(self.sample()),
            deming: self.line().and_then(deming),
            sampled: self.fit().n > ALL_PAIRS_LIMIT,
            ignores_weights: self.sample().w.is_some(),
        })
    }

    pub fn loess(&self) -> &Loess {
        self.loess.get_or_init(|| Loess::new(self.sample()))
    }

    pub fn working(&self) -> &Working {
        self.working.get_or_init(|| Working::new(self))
    }

    /// `None` for a row that was not yet read when this analysis was made.
    pub fn status(&self, row: usize) -> Option<Status> {
        (row < self.table.rows()).then(|| self.selection.status(row))
    }

    /// The names of some rows, from the label column. A row with none has an empty name.
    pub fn labels(&self, rows: &[usize]) -> Vec<String> {
        let named = self.spec.label_column(self.schema()).and_then(|column| {
            let records = self.table.records(rows).ok()?;
            Some(records.into_iter().map(|cells| cells.into_iter().nth(column).unwrap_or_default()).collect())
        });
        named.unwrap_or_else(|| vec![String::new(); rows.len()])
    }
}

//! Fits a line to each group's rows.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use foldhash::HashMap;
use rayon::prelude::*;

use super::latest_pace::{self, Latest};
use super::members::Members;
use super::model::{Model, covariance};
use super::selection::Selection;
use super::spec::{Region, Spec};
use crate::base::Cancel;
use crate::base::memory::{self, Purpose};
use crate::data::Categories;
use crate::stats::distributions::t_critical;
use crate::stats::group_sums::GroupSums;
use crate::stats::groups::{Comparison, compare};
use crate::stats::{Covariance, Fit, FitError, Inference, Sample, Shape, Span};

/// About what a group's fit and model take.
const BYTES_FOR_A_GROUP: usize = 3 << 10;

pub struct GroupLine {
    pub name: String,
    /// Its place among the column's values.
    pub code: usize,
    pub n: usize,
    pub first_row: usize,
    /// Its line, or why it has none.
    pub model: Result<Model, FitError>,
    /// The residual standard deviation.
    pub sigma: Option<f64>,
    /// Only where the user asks when it reaches some y.
    pub latest: Option<Latest>,
}

/// A group whose fit is yet to be made into a model.
pub(super) struct Fitted {
    code: usize,
    pub n: usize,
    first_row: usize,
    /// The fit that the tests compare, which is of a lower degree where the model fails.
    pub fit: Option<Box<Fit>>,
    pub failure: Option<FitError>,
}

pub(super) struct Fitter<'a> {
    categories: &'a Categories,
    selection: &'a Selection,
    spec: &'a Spec,
    /// Most straight lines need only their sums, so the rows are sorted into groups only once one asks for them.
    members: OnceLock<Members>,
    cancel: Cancel,
}

impl<'a> Fitter<'a> {
    pub fn new(categories: &'a Categories, selection: &'a Selection, spec: &'a Spec) -> Self {
        Self { categories, selection, spec, members: OnceLock::new(), cancel: Cancel::current() }
    }

    fn rows(&self, code: usize) -> &[u32] {
        self.members.get_or_init(|| Members::new(self.categories, &self.selection.sample.used)).of(code)
    }

    fn sample(&self, code: usize) -> Sample {
        self.selection.sample.copy_of(self.rows(code))
    }

    /// Of each group that has used rows.
    pub fn fit_all(&self) -> Vec<Fitted> {
        let sums = GroupSums::of_each(&self.selection.sample, &self.categories.codes, self.categories.names.len());
        let mut codes: Vec<usize> = (0..sums.len()).filter(|&code| sums[code].n() > 0).collect();
        codes.sort_by_key(|&code| sums[code].first_row());
        memory::require(codes.len() * BYTES_FOR_A_GROUP, Purpose::Groups);
        codes.into_par_iter().map(|code| self.fit(code, &sums[code])).collect()
    }

    fn fit(&self, code: usize, sums: &GroupSums) -> Fitted {
        self.cancel.check();
        let shape = self.spec.model.shape;
        let mut fit = if shape == Shape::LINE { sums.line() } else { None };
        let mut failure = None;
        if fit.is_none() {
            let sample = self.sample(code);
            fit = Fit::at_most(&sample, shape);
            if fit.as_ref().is_none_or(|fit| fit.shape != shape) {
                failure = Fit::new(&sample, shape).err();
            }
        }
        Fitted { code, n: sums.n(), first_row: sums.first_row(), fit: fit.map(Box::new), failure }
    }

    /// How far a group's rows reach in the file's own units.
    fn range(&self, code: usize, fit: &Fit) -> Region {
        if !self.spec.model.is_transformed() {
            return Region { x: fit.x_span, y: fit.y_span };
        }
        let mut range = Region { x: Span::default(), y: Span::default() };
        for &row in self.rows(code) {
            range.x = range.x.with(self.selection.x.values.get(row as usize));
            range.y = range.y.with(self.selection.y.values.get(row as usize));
        }
        range
    }

    /// `criticals` has t* for each number of degrees of freedom.
    fn inference(&self, code: usize, fit: Fit, criticals: &HashMap<usize, f64>) -> Inference {
        let covariance = if self.spec.model.has_classic_errors() {
            Covariance::Classic
        } else {
            covariance(&fit, &self.sample(code), self.spec, None)
        };
        let critical = criticals[&fit.df()];
        Inference::with_critical(fit, self.spec.questions.level, covariance, critical)
    }

    fn line(&self, group: Fitted, criticals: &HashMap<usize, f64>) -> GroupLine {
        self.cancel.check();
        let Fitted { code, n, first_row, fit, failure } = group;
        let inference = match fit {
            Some(fit) if failure.is_none() => Ok(self.inference(code, *fit, criticals)),
            _ => Err(failure.unwrap_or(FitError::TooFewRows)),
        };
        let sigma = inference.as_ref().ok().and_then(Inference::sigma);
        let model = inference.map(|inference| {
            let range = self.range(code, inference.fit());
            Model::of_part(inference, range, self.spec)
        });
        let whole = model.as_ref().ok().zip(sigma).filter(|_| latest_pace::is_asked_for(self.selection, self.spec));
        let latest = whole.and_then(|(whole, sigma)| latest_pace::find(&self.sample(code), whole, sigma, self.spec));
        GroupLine { name: self.categories.names[code].clone(), code, n, first_row, model, sigma, latest }
    }

    pub fn lines(&self, groups: Vec<Fitted>) -> Vec<GroupLine> {
        let level = self.spec.questions.level;
        let degrees: BTreeSet<usize> = groups.iter().filter_map(|group| Some(group.fit.as_ref()?.df())).collect();
        let criticals = degrees.into_par_iter().map(|df| (df, t_critical(level, df as f64))).collect();
        groups.into_par_iter().map(|group| self.line(group, &criticals)).collect()
    }

    /// `pooled` is of all the used rows, of which some may be in no group.
    pub fn comparison(&self, groups: &[Fitted], pooled: &Fit, ungrouped: usize) -> Option<Comparison> {
        let separate: Vec<&Fit> = groups.iter().map(|group| group.fit.as_deref()).collect::<Option<_>>()?;
        if separate.len() < 2 {
            return None;
        } else if ungrouped == 0 {
            return Some(compare(pooled, &separate));
        }
        let sample = &self.selection.sample;
        let grouped = sample.only(self.categories.rows_with_any().and(&sample.used));
        Some(compare(&Fit::new(&grouped, self.spec.model.shape).ok()?, &separate))
    }
}

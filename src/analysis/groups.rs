//! A line for each group, and whether they tell another story than the pooled line.

use super::group_fitter::{Fitter, GroupLine};
use super::outlook::{Approach, Side};
use super::selection::Selection;
use super::spec::Spec;
use crate::data::Categories;
use crate::stats::{FTest, Fit, Span};

/// Up to so many groups can be shown side by side, each in a colour of its own.
const FEW: usize = 6;

pub struct Groups {
    /// In order of first appearance among the used rows.
    pub lines: Vec<GroupLine>,
    /// The place in `lines` of each code.
    places: Vec<Option<u32>>,
    /// The places of the groups that have no line.
    pub unfitted: Vec<usize>,
    /// From the least coefficient of x to the greatest.
    pub slopes: Span,
    pub equal_slopes: FTest,
    pub equal_intercepts: FTest,
    /// Used rows whose group is missing.
    pub ungrouped: usize,
    /// Every group slopes against the pooled line: Simpson's paradox.
    pub reversed: bool,
    /// One for each y that is solved for.
    approaches: Vec<Approach>,
}

impl Groups {
    /// `pooled` is the least-squares fit to all the used rows.
    pub(super) fn new(categories: &Categories, pooled: &Fit, selection: &Selection, spec: &Spec) -> Self {
        let fitter = Fitter::new(categories, selection, spec);
        let fitted = fitter.fit_all();
        let ungrouped = pooled.n - fitted.iter().map(|group| group.n).sum::<usize>();
        let tests = fitter.comparison(&fitted, pooled, ungrouped);
        let whole_fits = fitted.iter().filter(|group| group.failure.is_none()).filter_map(|group| group.fit.as_ref());
        let slopes: Vec<f64> = whole_fits.map(|fit| fit.estimate(1)).collect();
        let all_oppose = slopes.iter().all(|slope| slope * pooled.estimate(1) < 0.0);

        let lines = fitter.lines(fitted);
        let mut places = vec![None; categories.names.len()];
        for (place, line) in (0..).zip(&lines) {
            places[line.code] = Some(place);
        }
        Self {
            approaches: spec.questions.solve.iter().map(|&y| Approach::new(&lines, pooled.estimate(1), y)).collect(),
            places,
            unfitted: (0..lines.len()).filter(|&place| lines[place].model.is_err()).collect(),
            slopes: Span::of(&slopes),
            equal_slopes: tests.as_ref().map(|tests| tests.equal_slopes).unwrap_or_default(),
            equal_intercepts: tests.as_ref().map(|tests| tests.equal_intercepts).unwrap_or_default(),
            ungrouped,
            reversed: spec.model.is_straight() && slopes.len() > 1 && all_oppose,
            lines,
        }
    }

    pub(super) fn starting_side(&self, y: f64) -> Option<Side> {
        self.approaches.iter().find(|approach| approach.y == y).map(|approach| approach.from)
    }

    pub fn are_few(&self) -> bool {
        self.lines.len() <= FEW
    }

    /// The place of a group in `lines`, unless none of its rows is used.
    pub fn place_of(&self, code: usize) -> Option<usize> {
        Some((*self.places.get(code)?)? as usize)
    }

    pub fn with_code(&self, code: usize) -> Option<&GroupLine> {
        self.lines.get(self.place_of(code)?)
    }

    /// All of a few groups, and of many only the one with this code.
    pub fn in_view(&self, code: Option<usize>) -> &[GroupLine] {
        if self.are_few() {
            return &self.lines;
        }
        code.and_then(|code| self.with_code(code)).map(std::slice::from_ref).unwrap_or_default()
    }
}

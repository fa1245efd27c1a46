//! The rows of the table of coefficients.

use super::results::Analysis;
use crate::stats::Coefficient;

#[derive(Clone, Copy, PartialEq)]
pub enum TermOf {
    /// Of x, where 0 is the intercept.
    Power(usize),
    Column(usize),
}

pub struct Term {
    pub of: TermOf,
    pub coefficient: Coefficient,
}

impl Analysis {
    /// The table of coefficients: the intercept, the powers of x, and then the numeric columns that are allowed for.
    pub fn terms(&self) -> Vec<Term> {
        let of_x = |coefficient: Coefficient| Term { of: TermOf::Power(coefficient.power), coefficient };
        let Some(adjustment) = &self.selection.adjustment else {
            return self.model.coefficients().into_iter().map(of_x).collect();
        };
        // Only the slope has other errors than the classic ones.
        let checked = |coefficient: Coefficient| match self.spec.model.has_classic_errors() {
            true => coefficient,
            false => Coefficient { std_error: None, t: None, p: None, low: None, high: None, ..coefficient },
        };
        let level = self.spec.questions.level;
        let intercept = checked(adjustment.intercept(&self.least_squares, level));
        let mut terms = vec![Term { of: TermOf::Power(0), coefficient: intercept }, of_x(self.model.slope())];
        for (number, coefficient) in
            self.selection.covariates.numbers.iter().zip(adjustment.others(&self.least_squares, level))
        {
            terms.extend(
                coefficient
                    .map(|coefficient| Term { of: TermOf::Column(number.column), coefficient: checked(coefficient) }),
            );
        }
        terms
    }
}

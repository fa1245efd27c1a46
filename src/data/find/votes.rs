//! Whether the figures of a labelled row are what some other rows would give. Each numeric column has one vote.

use crate::base::Series;
use crate::data::find::labels::Statistic;
use crate::stats::{Span, Tally};

/// A figure may be off by half of its last digit, and a little more.
const ROUNDING: f64 = 0.51;
/// It may also be off by this share, since the rows that it came from are rounded too.
const RELATIVE_ERROR: f64 = 0.002;

/// The values of one column in some rows.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    tally: Tally,
    span: Span,
}

impl Summary {
    pub fn of(values: &Series, rows: impl Iterator<Item = usize>) -> Self {
        let mut summary = Self::default();
        for value in rows.map(|row| values.get(row)).filter(|value| value.is_finite()) {
            summary.tally.add(value, 1.0);
            summary.span = summary.span.with(value);
        }
        summary
    }

    pub fn and(self, other: Self) -> Self {
        Self { tally: self.tally.merge(other.tally), span: self.span.join(other.span) }
    }

    fn count(&self) -> f64 {
        self.tally.weight()
    }

    /// Whether a figure is this statistic of the values.
    fn gives(&self, statistic: Statistic, figure: Figure) -> bool {
        match statistic {
            Statistic::Sum => figure.is_near(self.tally.mean() * self.count()),
            Statistic::Mean => figure.is_near(self.tally.mean()),
            // Spreadsheets offer the standard deviation both of a sample and of a population.
            Statistic::Spread => {
                figure.is_near(self.tally.sd()) || figure.is_near((self.tally.scatter() / self.count()).sqrt())
            }
            Statistic::Extreme => figure.value == self.span.low || figure.value == self.span.high,
            Statistic::Count => figure.value == self.count(),
            Statistic::Other => false,
        }
    }
}

/// A number in a labelled row.
#[derive(Clone, Copy)]
pub struct Figure {
    value: f64,
    /// How far rounding to the digits that it shows may have moved it.
    rounding: f64,
}

impl Figure {
    /// A value, with the text that shows it.
    pub fn new(value: f64, cell: &str) -> Self {
        let after_mark = cell.rsplit_once(['.', ',']).map_or("", |(_, after)| after);
        let digits = after_mark.bytes().take_while(u8::is_ascii_digit).count();
        let are_thousands = digits == 3 && value.fract() == 0.0;
        let decimals = if are_thousands { 0 } else { digits as i32 };
        Self { value, rounding: ROUNDING * 0.1f64.powi(decimals) }
    }

    fn is_near(self, exact: f64) -> bool {
        (self.value - exact).abs() <= self.rounding.max(RELATIVE_ERROR * exact.abs())
    }
}

/// How a row's figures compare with what one choice of other rows would give.
#[derive(Clone, Copy, Default)]
pub struct Votes {
    agree: usize,
    /// Under a total: figures that are means instead.
    means: usize,
    /// Under a total: figures that lie among the data, as a ratio's would.
    ratios: usize,
    disagree: usize,
}

impl Votes {
    /// Counts the vote of one column.
    pub fn add(&mut self, statistic: Statistic, figure: Figure, others: Summary) {
        // A constant column, such as a year, says nothing either way.
        let is_constant = others.span.low == figure.value && others.span.high == figure.value;
        if !figure.value.is_finite() || others.count() < 2.0 || is_constant {
            return;
        }
        let is_total = statistic == Statistic::Sum;
        if others.gives(statistic, figure) {
            self.agree += 1;
        } else if is_total && others.gives(Statistic::Mean, figure) {
            self.means += 1;
        } else if is_total && others.span.contains(figure.value) {
            self.ratios += 1;
        } else {
            self.disagree += 1;
        }
    }

    /// Whether they leave no doubt even without a label.
    pub fn are_unanimous(&self) -> bool {
        self.agree >= 2 && self.means + self.ratios + self.disagree == 0
    }

    /// Whether the figures bear the label out.
    pub fn confirm(&self) -> bool {
        let figures = self.agree + self.means + self.ratios + self.disagree;
        let most_agree = 2 * (self.agree + self.means) > figures;
        let rest_are_ratios = self.agree > self.disagree && (self.agree >= 2 || figures == 2);
        most_agree || rest_are_ratios
    }
}

//! Standards and controls, read back off the line.

use super::Sheet;
use crate::analysis::status::Status;
use crate::stats::{Tally, defined};

/// ICH M10 allows 20% at the lowest standard, where it allows 15% at the others.
pub const AT_LOWEST: f64 = 20.0 / 15.0;

/// A row whose x is known.
pub struct Readback {
    /// From 0.
    pub row: usize,
    pub name: String,
    pub x: f64,
    pub found: Option<f64>,
    /// 100 × found / x. A blank has none.
    pub accuracy: Option<f64>,
    /// Its accuracy is outside the tolerance, or it cannot be read off the curve at all.
    pub fails: bool,
}

/// The rows that share an x.
pub struct Level {
    pub x: f64,
    pub n: usize,
    pub mean: Option<f64>,
    pub accuracy: Option<f64>,
    /// The standard deviation of what was found, as a percentage of its mean.
    pub cv: Option<f64>,
}

pub struct Readbacks {
    /// In the order of the file.
    pub rows: Vec<Readback>,
    /// From the least x up.
    pub levels: Vec<Level>,
}

pub(super) fn accuracy(found: Option<f64>, x: f64) -> Option<f64> {
    defined(100.0 * found? / x)
}

impl Sheet<'_> {
    /// The row of the standard with the least x, blanks aside.
    pub(super) fn lowest_standard(&self) -> Option<usize> {
        let x = &self.analysis.selection.x.values;
        self.rows_with(Status::Used)
            .filter(|&row| x.get(row) > 0.0)
            .min_by(|&one, &other| x.get(one).total_cmp(&x.get(other)))
    }

    pub(super) fn read_back(&self, status: Status) -> Readbacks {
        let selection = &self.analysis.selection;
        let lowest = self.lowest_standard().map(|row| selection.x.values.get(row));
        let places: Vec<usize> = self.rows_with(status).filter(|&row| !self.analysis.table.is_total(row)).collect();
        let mut rows = Vec::new();
        for (&row, name) in places.iter().zip(self.analysis.labels(&places)) {
            let x = selection.x.values.get(row);
            let found = self.model.x_at(selection.y.values.get(row));
            let accuracy = accuracy(found, x);
            let tolerance = self.analysis.spec.questions.tolerance * if Some(x) == lowest { AT_LOWEST } else { 1.0 };
            let fails = x != 0.0 && accuracy.is_none_or(|accuracy| (accuracy - 100.0).abs() > tolerance);
            rows.push(Readback { row, name, x, found, accuracy, fails });
        }
        Readbacks { levels: levels(&rows), rows }
    }
}

fn levels(rows: &[Readback]) -> Vec<Level> {
    let mut by_x: Vec<&Readback> = rows.iter().collect();
    by_x.sort_by(|one, other| one.x.total_cmp(&other.x));
    by_x.chunk_by(|one, next| one.x == next.x).map(level).collect()
}

fn level(rows: &[&Readback]) -> Level {
    let mut found = Tally::default();
    rows.iter().filter_map(|row| row.found).for_each(|value| found.add(value, 1.0));
    let x = rows[0].x;
    let mean = (found.weight() > 0.0).then(|| found.mean());
    let cv = defined(100.0 * found.sd() / found.mean().abs()).filter(|_| found.weight() > 1.0 && x != 0.0);
    Level { x, n: rows.len(), mean, accuracy: accuracy(mean, x), cv }
}

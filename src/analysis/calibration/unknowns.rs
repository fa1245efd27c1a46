//! Rows with y and no x, read off the line with their replicates averaged.

use foldhash::HashMap;

use super::Sheet;
use crate::analysis::model::Solution;
use crate::analysis::readings::Readings;
use crate::data::Kind;

/// Where an unknown lies among the standards, before any dilution.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Reach {
    Below,
    Within,
    Above,
}

/// One sample.
pub struct Unknown {
    /// Empty if it has none.
    pub name: String,
    /// Its readings, from 0.
    pub rows: Vec<usize>,
    /// Of the mean of its readings, and with its dilution applied.
    pub solution: Solution,
    pub reach: Reach,
    /// Its readings lie too far apart to be of one sample, so their mean has no interval.
    pub is_discordant: bool,
}

struct Replicates {
    name: String,
    rows: Vec<usize>,
}

impl Sheet<'_> {
    pub(super) fn unknowns(&self) -> Vec<Unknown> {
        let analysis = self.analysis;
        let is_reading = |&row: &usize| analysis.is_unknown(row) && !analysis.spec.rows.exclude.contains(row);
        let rows: Vec<usize> = self.rows.iter().copied().filter(is_reading).collect();
        let mut places = HashMap::default();
        let mut samples: Vec<Replicates> = Vec::new();
        for (&row, name) in rows.iter().zip(self.names(&rows)) {
            // Readings at different dilutions are no replicates, and neither are those with no name.
            let key = (name.clone(), analysis.dilution(row).to_bits(), name.is_empty().then_some(row));
            let place = *places.entry(key).or_insert(samples.len());
            if place == samples.len() {
                samples.push(Replicates { name, rows: Vec::new() });
            }
            samples[place].rows.push(row);
        }
        samples.into_iter().map(|sample| self.unknown(sample)).collect()
    }

    /// The labels, unless those only say that each row is an unknown. Then it is the first text that tells them apart.
    fn names(&self, rows: &[usize]) -> Vec<String> {
        let analysis = self.analysis;
        let labels = analysis.labels(rows);
        let differ = |names: &[String]| names.iter().any(|name| *name != names[0]);
        if analysis.spec.rows.label.is_some() || differ(&labels) {
            return labels;
        }
        let records = analysis.table.records(rows).unwrap_or_default();
        let texts =
            (0..analysis.schema().width()).filter(|&column| analysis.schema().columns[column].kind == Kind::Text);
        let mut columns = texts.map(|column| records.iter().map(|cells| cells[column].clone()).collect::<Vec<_>>());
        columns
            .find(|names| differ(names))
            .unwrap_or_else(|| if self.agree(rows) { labels } else { vec![String::new(); rows.len()] })
    }

    /// Whether some readings could be of one sample: each has their mean's x within its own interval, or nearly so.
    fn agree(&self, rows: &[usize]) -> bool {
        const SLACK: f64 = 1.5;
        let Some(x) = self.model.x_at(self.mean_reading(rows)) else { return false };
        rows.iter().all(|&row| {
            let own = self.model.solve_for(self.analysis.selection.y.values.get(row), Readings::ONE);
            let Solution { x: Some(own), low: Some(low), high: Some(high), .. } = own else { return false };
            (own - x).abs() <= SLACK * (high - low) / 2.0
        })
    }

    /// The mean is taken on the model's scale, where the errors are even.
    fn mean_reading(&self, rows: &[usize]) -> f64 {
        let y = &self.analysis.selection.y.values;
        let transform = self.analysis.spec.model.y_transform;
        let mean = rows.iter().map(|&row| transform.apply(y.get(row))).sum::<f64>() / rows.len() as f64;
        match rows {
            [only] => y.get(*only),
            _ => transform.undo(mean, self.model.range.y).unwrap_or(f64::NAN),
        }
    }

    fn unknown(&self, Replicates { name, rows }: Replicates) -> Unknown {
        let y = self.mean_reading(&rows);
        let solution = self.model.solve_for(y, Readings::Of(rows.len()));
        let standards = self.model.range.x;
        let y_at = |x: f64| self.model.predict(x).fit.unwrap_or(f64::NAN);
        let reach = match solution.x {
            Some(x) if x < standards.low => Reach::Below,
            Some(x) if x > standards.high => Reach::Above,
            Some(_) => Reach::Within,
            // The curve never gets to y, which lies beyond the nearer of its ends.
            None if (y - y_at(standards.high)).abs() < (y - y_at(standards.low)).abs() => Reach::Above,
            None => Reach::Below,
        };
        let is_discordant = rows.len() > 1 && solution.low.is_some() && !self.agree(&rows);
        let solution = if is_discordant { Solution { low: None, high: None, ..solution } } else { solution };
        Unknown { name, solution: solution.diluted(self.analysis.dilution(rows[0])), rows, reach, is_discordant }
    }
}

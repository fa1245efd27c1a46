//! Measures all pairs, some columns at a time, so that memory is bounded and there is soon something to show.

use std::sync::Arc;

use rayon::prelude::*;

use super::overview::{Overview, Pair};
use super::profile::{Profile, SampledRows};
use crate::analysis::refusal::Refusal;
use crate::analysis::selection::SetAside;
use crate::analysis::spec::RowSpec;
use crate::base::memory::{self, Purpose};
use crate::base::{Cancel, Mask};
use crate::data::{Column, Kind, ReadError, Schema, Source, Table};
use crate::stats::pairs::{Centred, Linear, Partners, Scaled, Strength, correlate};

/// A batch of columns holds so many values at most, and two batches are held at once.
const VALUES_IN_A_BATCH: usize = 48 << 20;
/// So many columns meet their partners between one showing and the next.
const STEP: usize = 48;
/// A pair with fewer rows in the common sample gets a sample of its own, if that would be much larger.
const FEWEST_SAMPLED: usize = 200;

/// The columns that hold numbers or dates, or may yet prove to.
pub fn candidates(schema: &Schema) -> Vec<usize> {
    (0..schema.width()).filter(|&column| schema.columns[column].kind != Kind::Text).collect()
}

/// The columns to parse on the first reading: all of them, unless they would fill much more than a batch.
pub fn columns_to_parse(source: &Source) -> Vec<usize> {
    let fits = source.size_in_bytes() <= (VALUES_IN_A_BATCH * size_of::<f64>()) as u64;
    if fits { candidates(source.schema()) } else { Vec::new() }
}

/// A column whose values are in memory.
#[derive(Clone)]
struct Held {
    /// Its place among the profiles.
    place: usize,
    centred: Centred,
}

/// A survey part of the way through.
pub struct Survey<'a> {
    table: &'a Table,
    spec: &'a RowSpec,
    used: Mask,
    rows: usize,
    sampled: SampledRows,
    profiles: Vec<Arc<Profile>>,
    pairs: Vec<Pair>,
}

impl Survey<'_> {
    pub fn so_far(&self) -> Overview {
        Overview::new(self.profiles.clone(), self.pairs.clone(), self.rows)
    }

    /// Those of some columns that can be read as numbers. Any that is new gets its profile.
    fn hold(&mut self, batch: &[usize]) -> Result<Vec<Held>, ReadError> {
        let mut parsed: Vec<(usize, Column)> = Vec::new();
        self.table.each_column(batch, &self.spec.missing, |column, values| parsed.push((column, values.clone())))?;
        // A formula brings along the columns that it is made from.
        parsed.retain(|(column, _)| batch.binary_search(column).is_ok());
        let last_known = self.profiles.last().map(|profile| profile.column);
        let new = parsed.par_iter().filter(|(column, _)| Some(*column) > last_known);
        let profiles = new.map(|(column, values)| Arc::new(Profile::new(*column, values, &self.used, &self.sampled)));
        self.profiles.extend(profiles.collect::<Vec<_>>());
        let held = |(column, parsed): (usize, Column)| {
            let place = self.profiles.partition_point(|profile| profile.column < column);
            Held { place, centred: self.profiles[place].centred(parsed.values) }
        };
        Ok(parsed.into_iter().map(held).collect())
    }

    fn pair(&self, earlier: &Held, later: &Held, Linear { n, r }: Linear) -> Pair {
        let pair = Pair { x: earlier.place, y: later.place, n, r, strength: None };
        if r.is_none() {
            return pair;
        }
        let (x, y) = (&self.profiles[pair.x], &self.profiles[pair.y]);
        let expected_in_sample = n * x.sample.len() / self.rows;
        if expected_in_sample >= FEWEST_SAMPLED.min(n) {
            return with_strength(pair, &x.scaled, &y.scaled);
        }
        let (x, y) = (&earlier.centred.values, &later.centred.values);
        let shared = Mask::matching(x, f64::is_finite).and(&Mask::matching(y, f64::is_finite)).and(&self.used);
        let own = SampledRows::of(&shared);
        with_strength(pair, &own.scaled(x), &own.scaled(y))
    }

    fn measure(&mut self, held: &[Held], partners: Partners) {
        let columns: Vec<Centred> = held.iter().map(|held| held.centred.clone()).collect();
        let wanted: Vec<[usize; 2]> = partners.pairs(held.len()).collect();
        let cancel = Cancel::current();
        let pair = |([later, earlier], linear): ([usize; 2], Linear)| {
            cancel.check();
            self.pair(&held[earlier], &held[later], linear)
        };
        let pairs: Vec<Pair> =
            wanted.into_par_iter().zip(correlate(&columns, partners, &self.used)).map(pair).collect();
        memory::reserve(&mut self.pairs, pairs.len(), Purpose::Column);
        self.pairs.extend(pairs);
    }
}

/// The earlier column stays x, unless only the other way round shows the relation, as with a U.
fn with_strength(pair: Pair, x: &Scaled, y: &Scaled) -> Pair {
    let forward = Strength::of(x, y);
    let backward = Strength::of(y, x);
    if backward.is_curve() && backward.share > 2.0 * forward.share {
        Pair { x: pair.y, y: pair.x, strength: Some(backward), ..pair }
    } else {
        Pair { strength: Some(forward), ..pair }
    }
}

/// All pairs of some columns, given in the table's order, on the rows that a spec leaves in. `watch` follows each step.
pub fn survey(
    table: &Table,
    spec: &RowSpec,
    columns: &[usize],
    watch: impl FnMut(&Survey),
) -> Result<Overview, Refusal> {
    in_batches(table, spec, columns.chunks((VALUES_IN_A_BATCH / table.rows().max(1)).max(2)).collect(), watch)
}

pub(super) fn in_batches(
    table: &Table,
    spec: &RowSpec,
    batches: Vec<&[usize]>,
    mut watch: impl FnMut(&Survey),
) -> Result<Overview, Refusal> {
    let aside = SetAside::new(table, spec)?;
    let used = Mask::all(table.rows()).minus(&aside.excluded).minus(&aside.filtered).minus(&aside.controls);
    let sampled = SampledRows::of(&used);
    let mut survey = Survey { table, spec, rows: used.count(), used, sampled, profiles: Vec::new(), pairs: Vec::new() };
    for (number, batch) in batches.iter().enumerate() {
        let held = survey.hold(batch)?;
        for first in (0..held.len()).step_by(STEP) {
            watch(&survey);
            let end = held.len().min(first + STEP);
            survey.measure(&held[..end], Partners { first, end });
        }
        for earlier in &batches[..number] {
            let earlier = survey.hold(earlier)?;
            for step in held.chunks(STEP) {
                watch(&survey);
                survey.measure(&[&earlier, step].concat(), Partners { first: earlier.len(), end: earlier.len() });
            }
        }
    }
    Ok(Overview::new(survey.profiles, survey.pairs, survey.rows).completed(aside.unknown_values))
}

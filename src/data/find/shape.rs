//! What most of some records have in common: their number of fields, and what each column holds.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::data::cells::content::Content;
use crate::data::find::record::Record;
use crate::data::schema::Kind;

/// The records with two values or more, since one may be a setting such as "Gain,10". Failing those, the next best.
pub fn likely_rows(records: &[Record]) -> impl Iterator<Item = &Record> {
    let least_values = if records.iter().filter(|record| record.has_pair()).count() >= 2 {
        2
    } else if records.iter().any(Record::has_value) {
        1
    } else {
        0
    };
    records.iter().filter(move |record| record.values() >= least_values)
}

/// The commonest number of fields in the records that look like data.
pub struct UsualLength {
    pub fields: usize,
    /// The share of those records that have it.
    pub share: f64,
}

pub fn usual_length(records: &[Record]) -> UsualLength {
    let mut counts = HashMap::<usize, usize>::default();
    for record in likely_rows(records) {
        *counts.entry(record.len()).or_default() += 1;
    }
    let best = counts.iter().max_by_key(|&(&fields, &count)| {
        // A lone field is weak evidence of a table.
        let weight = if fields >= 2 { 2 * count } else { count };
        // A tie goes to the length that comes first, so that the odd row out is the one named.
        let first_seen = records.iter().position(|record| record.len() == fields);
        (weight, Reverse(first_seen))
    });
    match best {
        Some((&fields, &count)) => UsualLength { fields, share: count as f64 / counts.values().sum::<usize>() as f64 },
        None => UsualLength { fields: 1, share: 0.0 },
    }
}

/// How many cells of one column hold each kind of thing.
#[derive(Clone, Copy, Default)]
struct ContentCounts {
    numbers: usize,
    dates: usize,
    almost_numbers: usize,
    words: usize,
}

impl ContentCounts {
    fn add(&mut self, content: Content) {
        match content {
            Content::Number => self.numbers += 1,
            Content::Date => self.dates += 1,
            Content::AlmostNumber => self.almost_numbers += 1,
            Content::Word => self.words += 1,
            Content::Blank | Content::Missing => {}
        }
    }

    fn kind(self) -> Kind {
        let values = self.numbers.max(self.dates);
        if values + self.almost_numbers + self.words == 0 {
            Kind::Unknown
        } else if values < self.words || 3 * values < self.almost_numbers {
            // Cells such as `<LOD` count less against a column than words do.
            Kind::Text
        } else if self.dates > self.numbers {
            Kind::Date
        } else {
            Kind::Number
        }
    }
}

/// What each of `width` columns mostly holds.
pub fn column_kinds(rows: &[&Record], width: usize) -> Vec<Kind> {
    let mut columns = vec![ContentCounts::default(); width];
    for row in rows {
        for (counts, cell) in columns.iter_mut().zip(&row.cells) {
            counts.add(cell.content);
        }
    }
    columns.into_iter().map(ContentCounts::kind).collect()
}

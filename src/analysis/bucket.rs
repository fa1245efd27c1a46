//! Averages a log over each minute, day or other stretch of time, before the line is fitted.

use std::sync::Arc;

use foldhash::HashMap;
use jiff::SignedDuration;
use jiff::civil::date;

use crate::base::{Mask, Series};
use crate::data::Column;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Bucket {
    Minute,
    Hour,
    Day,
    /// From Monday.
    Week,
    Month,
    Year,
}

/// A time that is a whole hour may lie a rounding error before it. This is a tenth of a millisecond, in days.
const HAIR: f64 = 1e-9;
/// 1970-01-01 was a Thursday.
const DAYS_SINCE_MONDAY: f64 = 3.0;

impl Bucket {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The number of the stretch that holds a time, which is in days since 1970.
    fn holding(self, days: f64) -> i64 {
        let days = days + HAIR;
        let day = || date(1970, 1, 1).saturating_add(SignedDuration::from_hours(days.floor() as i32 as i64 * 24));
        match self {
            Self::Minute => (days * 1440.0).floor() as i64,
            Self::Hour => (days * 24.0).floor() as i64,
            Self::Day => days.floor() as i64,
            Self::Week => ((days + DAYS_SINCE_MONDAY) / 7.0).floor() as i64,
            Self::Month => 12 * i64::from(day().year()) + i64::from(day().month()),
            Self::Year => day().year().into(),
        }
    }
}

/// The rows of one stretch, as sums from its first row, so that large times lose no digits.
#[derive(Default)]
struct Stretch {
    first_row: usize,
    rows: f64,
    x: f64,
    y: f64,
}

/// What is to be averaged.
pub struct Log<'a> {
    pub x: &'a Column,
    pub y: &'a Column,
    /// The rows that have both, and pass the filters.
    pub rows: &'a Mask,
    pub excluded: &'a Mask,
}

/// x and y, in which the first row of each stretch holds the means of its rows.
pub struct Averages {
    pub x: Arc<Column>,
    pub y: Arc<Column>,
    /// The other rows of the stretches.
    pub others: Mask,
}

impl Log<'_> {
    /// Each group is averaged by itself. An excluded row counts in no mean but that which it stands for.
    pub fn averaged(&self, bucket: Bucket, per_day: f64, group_of: impl Fn(usize) -> Option<usize>) -> Averages {
        let Log { x, y, .. } = self;
        let mut places = HashMap::default();
        let mut stretches: Vec<Stretch> = Vec::new();
        let mut others = self.rows.clone().minus(self.excluded);
        for row in self.rows.iter() {
            let key = (group_of(row), bucket.holding(x.values.get(row) / per_day));
            let place = *places.entry(key).or_insert(stretches.len());
            if place == stretches.len() {
                stretches.push(Stretch { first_row: row, rows: 1.0, ..Stretch::default() });
                others.set(row, false);
            } else if !self.excluded.contains(row) {
                let stretch = &mut stretches[place];
                stretch.rows += 1.0;
                stretch.x += x.values.get(row) - x.values.get(stretch.first_row);
                stretch.y += y.values.get(row) - y.values.get(stretch.first_row);
            }
        }
        Averages {
            x: with_means(x, &stretches, |stretch| stretch.x),
            y: with_means(y, &stretches, |stretch| stretch.y),
            others,
        }
    }
}

/// The stretches are in the order of their first rows.
fn with_means(column: &Column, stretches: &[Stretch], sum: fn(&Stretch) -> f64) -> Arc<Column> {
    let mut averaged = column.clone();
    averaged.values = Series::build(column.values.len(), |rows, page| {
        page.copy_from_slice(column.values.slice(rows.clone()));
        let from_here = &stretches[stretches.partition_point(|stretch| stretch.first_row < rows.start)..];
        for stretch in from_here.iter().take_while(|stretch| stretch.first_row < rows.end) {
            page[stretch.first_row - rows.start] += sum(stretch) / stretch.rows;
        }
    });
    Arc::new(averaged)
}

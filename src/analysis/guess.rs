//! The pair that is most worth seeing, where nothing says which.

use super::choice::is_time;
use super::pairs::{Overview, Pair, survey};
use super::refusal::Refusal;
use super::spec::Spec;
use crate::data::{Schema, Table, Unit, fold};

/// A guess must be quick, so it looks at no more columns than this,
const MOST_COLUMNS: usize = 32;
/// and in a long table at no more than hold so many values,
const MOST_VALUES: usize = 24 << 20;
/// but always at so many.
const FEWEST_COLUMNS: usize = 6;
/// A short table is read again in no time, so there it looks at more.
const MOST_ROWS_OF_SHORT_TABLE: usize = 1000;
const MOST_COLUMNS_OF_SHORT_TABLE: usize = 200;
/// With time as x, a pair is so many times as interesting.
const TIME_FACTOR: f64 = 1.5;
/// In a wide table, a pair that explains the first column is so many times as interesting.
const FIRST_FACTOR: f64 = 1.25;
/// Two columns are one thing twice where their |r| is above this and one's name holds the other's,
const SAME_BY_NAME: f64 = 0.95;
/// or above this among more measures than a narrow table has,
const SAME_IN_WIDE_TABLE: f64 = 0.998;
/// or above this in a narrow table, which may be a calibration with a nearly perfect line.
const SAME_IN_NARROW_TABLE: f64 = 0.999_999;
const MOST_IN_NARROW_TABLE: usize = 4;
/// A name that ends in one of these is that of a label, though its cells are numbers.
const LABEL_WORDS: [&str; 13] =
    ["id", "no", "nr", "number", "code", "key", "zip", "zipcode", "postcode", "fips", "serial", "번호", "코드"];

/// The last word of a name such as `order_id`, `Sample No.` or `PassengerId`.
fn last_word(name: &str) -> String {
    let word = name.split(|character: char| !character.is_alphanumeric()).rfind(|word| !word.is_empty()).unwrap_or("");
    let start = word.trim_end_matches(char::is_lowercase).trim_end_matches(char::is_uppercase).len();
    fold(if start == word.len() { word } else { &word[start..] })
}

/// Whether the first rows show that a column only counts or names the rows.
fn is_label(column: usize, schema: &Schema) -> bool {
    let heading = &schema.columns[column];
    let is_whole = heading.example.bytes().all(|byte| byte.is_ascii_digit());
    !is_time(column, schema) && (heading.is_counter || is_whole && LABEL_WORDS.contains(&&*last_word(&heading.name)))
}

/// The columns that a guess looks at in a table of any length.
pub fn candidates(schema: &Schema) -> Vec<usize> {
    likeliest(schema, MOST_COLUMNS)
}

fn likeliest(schema: &Schema, most: usize) -> Vec<usize> {
    let mut columns: Vec<usize> = (0..schema.width()).filter(|&column| schema.columns[column].is_numeric()).collect();
    columns.sort_by_key(|&column| is_label(column, schema));
    columns.truncate(most);
    columns
}

/// A pair of the schema's columns, and what speaks for it.
pub struct Guess {
    pub x: usize,
    pub y: usize,
    /// Any pair with fewer of these is better, however weak.
    faults: usize,
    interest: f64,
}

struct Judge<'a> {
    overview: &'a Overview,
    schema: &'a Schema,
    given_x: Option<usize>,
    /// How many of the columns vary and are not labels.
    measures: usize,
}

impl Judge<'_> {
    fn column(&self, place: usize) -> usize {
        self.overview.columns[place].column
    }

    fn is_time(&self, place: usize) -> bool {
        self.overview.columns[place].unit != Unit::Number || is_time(self.column(place), self.schema)
    }

    /// The whole column may also show that it counts from some other number.
    fn is_label(&self, place: usize) -> bool {
        let profile = &self.overview.columns[place];
        let is_whole = profile.sample.iter().all(|value| value.fract() == 0.0);
        let fills_its_span = profile.span.is_some_and(|span| span.high - span.low + 1.0 == self.overview.rows as f64);
        let counts = is_whole && fills_its_span && profile.sample.is_sorted_by(|a, b| a < b);
        // Standards of 1, 2, 3 look like a count, but a count has no gaps.
        let is_broken_count = self.schema.columns[profile.column].is_counter && profile.missing > 0;
        let starts_as_label = is_label(profile.column, self.schema) && !is_broken_count;
        starts_as_label || (counts && !self.is_time(place))
    }

    /// Two or three values make stripes, and no cloud.
    fn has_few_values(&self, place: usize) -> bool {
        self.overview.columns[place].histogram(64).iter().filter(|&&count| count > 0).count() <= 3
    }

    fn is_same_thing(&self, pair: Pair) -> bool {
        let [x, y] = [pair.x, pair.y].map(|place| fold(self.schema.name(self.column(place))));
        let closest = if x.contains(&y) || y.contains(&x) {
            SAME_BY_NAME
        } else if self.measures > MOST_IN_NARROW_TABLE {
            SAME_IN_WIDE_TABLE
        } else {
            SAME_IN_NARROW_TABLE
        };
        let are_both_times = self.is_time(pair.x) && self.is_time(pair.y);
        are_both_times || pair.r.is_some_and(|r| r.abs() > closest)
    }

    /// A narrow table with a close line, in which only x has gaps, is a calibration with its unknowns.
    fn has_unknowns(&self, pair: Pair) -> bool {
        let [x, y] = [pair.x, pair.y].map(|place| &self.overview.columns[place]);
        self.measures <= 3 && x.missing > 0 && y.missing == 0 && pair.r.is_some_and(|r| r.abs() > 0.9)
    }

    fn the_right_way_round(&self, pair: Pair) -> Option<Pair> {
        let turned = Pair { x: pair.y, y: pair.x, ..pair };
        if let Some(given) = self.given_x {
            let strength = pair.strength.filter(|_| !pair.is_curve());
            return [pair, Pair { strength, ..turned }].into_iter().find(|pair| self.column(pair.x) == given);
        }
        let runs_along = |place: usize| self.is_time(place) || self.is_label(place);
        Some(match (runs_along(pair.x), runs_along(pair.y)) {
            (false, true) => turned,
            (false, false) if self.has_unknowns(pair) => pair,
            (false, false) if self.has_unknowns(turned) => turned,
            // In a wide table, what is to be explained tends to come first.
            (false, false) if self.measures > 2 => pair.explaining(pair.x.min(pair.y)),
            _ => pair,
        })
    }

    fn weigh(&self, pair: Pair) -> Option<Guess> {
        let r = pair.r?;
        let pair = self.the_right_way_round(pair)?;
        let is_sparse = 2 * pair.n < self.overview.rows;
        let faults = [self.is_label(pair.x), self.is_label(pair.y), self.is_same_thing(pair), is_sparse];
        let mut interest = pair.share().max(0.0);
        if pair.is_curve() {
            // The explorer opens on a line, which shows only part of a curve.
            interest = interest.midpoint(r * r);
        }
        if self.is_time(pair.x) {
            interest *= TIME_FACTOR;
        }
        if self.measures > 2 && pair.y == 0 {
            interest *= FIRST_FACTOR;
        }
        for _ in [pair.x, pair.y].into_iter().filter(|&place| self.has_few_values(place)) {
            interest /= 2.0;
        }
        let faults = faults.into_iter().filter(|&is_present| is_present).count();
        Some(Guess { x: self.column(pair.x), y: self.column(pair.y), faults, interest })
    }
}

/// `None` where no two columns vary together. The columns that the spec uses in other ways are passed over.
pub fn best_pair(table: &Table, spec: &Spec, given_x: Option<usize>) -> Result<Option<Guess>, Refusal> {
    let model = &spec.model;
    let taken = [model.weights.column(), model.cluster, model.group];
    let most = if table.rows() <= MOST_ROWS_OF_SHORT_TABLE { MOST_COLUMNS_OF_SHORT_TABLE } else { MOST_COLUMNS };
    let mut columns = likeliest(table.schema(), most);
    columns.retain(|column| !taken.contains(&Some(*column)) && !model.adjust.contains(column));
    columns.truncate((MOST_VALUES / table.rows().max(1)).max(FEWEST_COLUMNS));
    columns.extend(given_x);
    columns.sort_unstable();
    columns.dedup();
    let overview = survey(table, &spec.rows, &columns, |_| ())?;
    let mut judge = Judge { overview: &overview, schema: table.schema(), given_x, measures: 0 };
    let is_measure = |&place: &usize| !judge.is_label(place) && !overview.columns[place].is_constant();
    judge.measures = (0..overview.columns.len()).filter(is_measure).count();
    let guesses = overview.pairs.iter().filter_map(|&pair| judge.weigh(pair));
    Ok(guesses.min_by(|a, b| a.faults.cmp(&b.faults).then(b.interest.total_cmp(&a.interest))))
}

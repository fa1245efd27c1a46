//! Words and figures for the pairs of a table's columns.

use super::document::{TextColumn, TextTable};
use super::number::{UNDEFINED, count, counted, fixed};
use super::sentences;
use super::text::Charset;
use crate::analysis::pairs::{Overview, Pair, Profile};
use crate::data::{Schema, Unit};
use crate::stats::pairs::{Course, Strength};

/// Below this share, a pair has no course worth naming.
pub const FAINTEST: f64 = 0.05;

pub fn name<'a>(overview: &Overview, schema: &'a Schema, place: usize) -> &'a str {
    schema.name(overview.columns[place].column)
}

pub fn r(r: Option<f64>, decimals: usize) -> String {
    r.map_or(UNDEFINED.into(), |r| fixed(r, decimals))
}

/// In whole percent.
pub fn share(strength: Option<Strength>) -> String {
    strength.map_or(UNDEFINED.into(), |strength| format!("{:.0}%", 100.0 * strength.share))
}

/// "curve", or nothing.
pub fn shape(strength: Option<Strength>) -> &'static str {
    if strength.is_some_and(Strength::is_curve) { "curve" } else { "" }
}

/// "+75", "-40" or "~99"
pub fn signed(strength: Strength) -> String {
    let sign = match strength.course {
        Course::Rises => '+',
        Course::Falls => '-',
        Course::Curves => '~',
    };
    format!("{sign}{:.0}", 100.0 * strength.share)
}

/// How y goes with x, without the names.
pub fn course(pair: Pair) -> String {
    let Some(strength) = pair.strength else { return "too few rows, or no variation".into() };
    let how = match strength.course {
        _ if strength.share < FAINTEST => return "little or no relation".into(),
        Course::Rises => "a rising line",
        Course::Falls => "a falling line",
        Course::Curves => "a curve",
    };
    format!("{how} accounts for {}", share(pair.strength))
}

pub fn kind(profile: &Profile) -> &'static str {
    match profile.unit {
        _ if profile.span.is_none() => "empty",
        _ if profile.is_constant() => "constant",
        Unit::Number => "number",
        Unit::Date | Unit::Unix { .. } => "date",
        Unit::Time => "time",
    }
}

pub fn range(profile: &Profile) -> String {
    profile.span.map_or(UNDEFINED.into(), |span| sentences::range(span, profile.unit))
}

/// A histogram one line high, in which any bin that has a value shows.
pub fn histogram(profile: &Profile, width: usize, charset: Charset) -> String {
    let glyphs: Vec<char> = charset.pick(" ▁▂▃▄▅▆▇", " ..::||#").chars().collect();
    let counts = profile.histogram(width);
    let tallest = counts.iter().copied().max().unwrap_or(0).max(1);
    counts.iter().map(|count| glyphs[(count * (glyphs.len() - 1)).div_ceil(tallest)]).collect()
}

pub fn columns_table(overview: &Overview, schema: &Schema, charset: Charset) -> TextTable {
    let all = || overview.columns.iter();
    let others = [
        TextColumn::names("kind", all().map(|profile| kind(profile))),
        TextColumn::figures("missing", all().map(|profile| count(profile.missing))),
        TextColumn::names("range", all().map(|profile| range(profile))),
        TextColumn::names("histogram", all().map(|profile| histogram(profile, 12, charset))),
    ];
    TextTable::new(TextColumn::names("column", all().map(|profile| schema.name(profile.column))), others)
}

pub fn table(overview: &Overview, schema: &Schema, charset: Charset) -> TextTable {
    /// Two names of this length leave room for the figures.
    const LONGEST_NAME: usize = 21;
    let all = || overview.pairs.iter();
    let short = |place: usize| charset.shorten(name(overview, schema, place), LONGEST_NAME);
    let others = [
        TextColumn::names("y", all().map(|pair| short(pair.y))),
        TextColumn::figures("n", all().map(|pair| count(pair.n))),
        TextColumn::figures("r", all().map(|pair| r(pair.r, 4))),
        TextColumn::figures("strength", all().map(|pair| share(pair.strength))),
        TextColumn::names("", all().map(|pair| shape(pair.strength))),
    ];
    TextTable::new(TextColumn::names("x", all().map(|pair| short(pair.x))), others)
}

pub fn about_strength(overview: &Overview) -> String {
    let meaning = "Strength is the share of y's variance that a line or a smooth curve accounts for, strays aside.";
    match overview.columns.first().filter(|_| overview.is_sampled()) {
        Some(profile) => format!("{meaning} It is judged on a sample of {}.", counted(profile.sample.len(), "row")),
        None => meaning.into(),
    }
}

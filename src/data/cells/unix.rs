//! Unix times: numbers that count from 1970, and that are shown as the dates they stand for.

use crate::data::cells::text::fold;

/// A column with one of these as a word of its name may hold them.
const WORDS: [&str; 10] = ["ts", "t", "time", "timestamp", "datetime", "date", "epoch", "unix", "unixtime", "at"];
/// The years 1995 to 2100, in seconds. No measured time is so large and yet varies so little.
const SECONDS: std::ops::Range<f64> = 7.9e8..4.1e9;

/// How many of a column's units make a second, if its name and its values both point to Unix times.
pub fn per_second(name: &str, least: f64, greatest: f64) -> Option<u32> {
    let is_named_so = fold(name).split(|letter: char| !letter.is_alphabetic()).any(|word| WORDS.contains(&word));
    let holds =
        |&per_second: &u32| [least, greatest].iter().all(|value| SECONDS.contains(&(value / f64::from(per_second))));
    [1, 1_000, 1_000_000, 1_000_000_000].into_iter().filter(|_| is_named_so).find(holds)
}

//! Columns of months whose cells could each be something else. The way that they follow one another shows it.

use crate::data::cells::date::{self, Compact};

const LONGEST_MONTH: u32 = 31;

/// Whether cells such as `Jan 23` have years and not days: the number mostly stays as the month moves on, or no month
/// has such a day.
pub fn have_short_years<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let with_number = |cell: &'a str| {
        let (month, number) = cell.split_once(' ').filter(|_| cell.starts_with(char::is_alphabetic))?;
        date::read(cell, Compact::HaveShortYears)?;
        Some((month, number.trim().parse::<u32>().ok()?))
    };
    let Some(mut cells) = cells.map(with_number).collect::<Option<Vec<_>>>() else { return false };
    cells.dedup();
    let stays = cells.windows(2).filter(|pair| pair[0].1 == pair[1].1).count();
    let mostly_stays = stays > 0 && 2 * stays >= cells.len() - 1;
    mostly_stays || cells.iter().any(|(_, number)| !(1..=LONGEST_MONTH).contains(number))
}

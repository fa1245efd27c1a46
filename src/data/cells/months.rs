//! Columns of months whose cells could each be something else. The way that they follow one another shows it.

use crate::data::cells::date::{self, Compact};

const LONGEST_MONTH: u32 = 31;
const MONTHS_IN_YEAR: i32 = 12;
/// Months and quarters, forwards and backwards.
const STEPS: [i32; 4] = [1, -1, 3, -3];
/// Fewer even steps than this could be chance.
const LEAST_STEPS: usize = 3;

#[derive(PartialEq)]
struct MonthAndNumber<'a> {
    month: &'a str,
    number: u32,
}

/// Whether cells such as `Jan 23` have years and not days: the number mostly stays as the month moves on, or no month
/// has such a day.
pub fn have_short_years<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let with_number = |cell: &'a str| {
        let (month, number) = cell.split_once(' ').filter(|_| cell.starts_with(char::is_alphabetic))?;
        date::read(cell, Compact::HaveShortYears)?;
        Some(MonthAndNumber { month, number: number.trim().parse().ok()? })
    };
    let Some(mut cells) = cells.map(with_number).collect::<Option<Vec<_>>>() else { return false };
    cells.dedup();
    let stays = cells.windows(2).filter(|pair| pair[0].number == pair[1].number).count();
    let mostly_stays = stays > 0 && 2 * stays >= cells.len() - 1;
    mostly_stays || cells.iter().any(|cell| !(1..=LONGEST_MONTH).contains(&cell.number))
}

/// Whether cells such as `188012` are months: most follow at one even step, which carries over the end of a year.
/// Prices and identifiers do not leap from 12 to 01.
pub fn run_through_years<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let Some(mut months) = cells.map(months_since_year_zero).collect::<Option<Vec<_>>>() else { return false };
    months.dedup();
    STEPS.iter().any(|&step| {
        let mut even = months.windows(2).filter(|pair| pair[1] - pair[0] == step);
        let count = even.clone().count();
        count >= LEAST_STEPS
            && 3 * count >= 2 * (months.len() - 1)
            && even.any(|pair| pair[0] / MONTHS_IN_YEAR != pair[1] / MONTHS_IN_YEAR)
    })
}

fn months_since_year_zero(cell: &str) -> Option<i32> {
    let number: i32 = cell.parse().ok().filter(|_| cell.len() == "yyyymm".len())?;
    date::read(cell, Compact::AreDates)?;
    Some(number / 100 * MONTHS_IN_YEAR + number % 100 - 1)
}

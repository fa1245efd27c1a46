//! Reads the commonest dates as the general reader would, but faster.

use crate::data::cells::date_cursor::Cursor;
use crate::data::cells::days::{clock_seconds, days, moment};

/// Reads `2024-01-29` and `2024-01-29 10:30:05.25Z` as days. `None` means only that the cell has another form.
#[inline(always)]
pub fn read(cell: &[u8]) -> Option<f64> {
    let &[y0, y1, y2, y3, b'-', m0, m1, b'-', d0, d1, ref rest @ ..] = cell else { return None };
    let year = two_digits(y0, y1)? * 100 + two_digits(y2, y3)?;
    let day = days(year, two_digits(m0, m1)?, two_digits(d0, d1)?)?;
    let &[b' ' | b'T', h0, h1, b':', m0, m1, b':', s0, s1, ref rest @ ..] = rest else {
        return rest.is_empty().then_some(day);
    };
    let mut cursor = Cursor { rest };
    let seconds = clock_seconds(two_digits(h0, h1)?, two_digits(m0, m1)?, two_digits(s0, s1)?)? + cursor.fraction();
    cursor.eat(b"Z");
    let offset = cursor.utc_offset()?;
    cursor.rest.is_empty().then(|| moment(day, seconds - offset))
}

#[inline(always)]
fn two_digits(tens: u8, ones: u8) -> Option<u32> {
    let tens = tens.wrapping_sub(b'0');
    let ones = ones.wrapping_sub(b'0');
    (tens < 10 && ones < 10).then(|| u32::from(tens) * 10 + u32::from(ones))
}

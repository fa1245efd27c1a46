//! Dates and times as people write them, as days since 1970-01-01.

use jiff::civil::{Date, date};

const DAY: f64 = 86_400.0;
const EPOCH: Date = date(1970, 1, 1);
pub const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    Dmy,
    Mdy,
    Ymd,
}

impl DateOrder {
    pub const ALL: [Self; 3] = [Self::Dmy, Self::Mdy, Self::Ymd];

    pub fn name(self) -> &'static str {
        ["dmy", "mdy", "ymd"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Readings {
    Certain(f64),
    /// A time with no date.
    Clock(f64),
    /// The value under each [`DateOrder`], and the first and last of the three numbers.
    ByOrder([Option<f64>; 3], [f64; 2]),
}

impl Readings {
    pub fn under(self, order: DateOrder) -> Option<f64> {
        match self {
            Self::Certain(days) | Self::Clock(days) => Some(days),
            Self::ByOrder(values, _) => values[order as usize],
        }
    }
}

#[inline]
fn days(year: u32, month: u32, day: u32) -> Option<f64> {
    Some(days_of(Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()?))
}

#[inline]
pub fn days_of(date: Date) -> f64 {
    (date.duration_since(EPOCH).as_secs() / 86_400) as f64
}

/// Days and seconds as days, with one rounding.
#[inline]
fn moment(days: f64, seconds: f64) -> f64 {
    (days * DAY + seconds) / DAY
}

/// Reads `2024-01-29` and `2024-01-29 10:30:05.25Z` as [`read`] would, but faster. `None` means only "not that form".
#[inline(always)]
pub fn read_iso(cell: &[u8]) -> Option<f64> {
    let pair = |tens: u8, ones: u8| {
        let (tens, ones) = (tens.wrapping_sub(b'0'), ones.wrapping_sub(b'0'));
        (tens < 10 && ones < 10).then(|| u32::from(tens) * 10 + u32::from(ones))
    };
    let &[y0, y1, y2, y3, b'-', m0, m1, b'-', d0, d1, ref rest @ ..] = cell else { return None };
    let day = days(pair(y0, y1)? * 100 + pair(y2, y3)?, pair(m0, m1)?, pair(d0, d1)?)?;
    let &[b' ' | b'T', h0, h1, b':', m0, m1, b':', s0, s1, ref rest @ ..] = rest else {
        return rest.is_empty().then_some(day);
    };
    let mut clock = Cursor(rest);
    let seconds = clock_seconds(pair(h0, h1)?, pair(m0, m1)?, pair(s0, s1)?)? + clock.fraction();
    clock.eat(b"Z");
    let offset = clock.offset()?;
    clock.0.is_empty().then(|| moment(day, seconds - offset))
}

#[inline]
fn clock_seconds(hour: u32, minute: u32, second: u32) -> Option<f64> {
    (hour <= 24 && minute < 60 && second <= 60).then(|| f64::from(hour * 3600 + minute * 60 + second))
}

#[derive(Clone, Copy, Default)]
struct Digits {
    value: u32,
    length: usize,
}

impl Digits {
    /// Two-digit years run from 1940 to 2039, since data is mostly of the past.
    fn year(self) -> Option<u32> {
        match self.length {
            4 => Some(self.value),
            2 => Some(self.value + if self.value < 40 { 2000 } else { 1900 }),
            _ => None,
        }
    }
}

struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    #[inline]
    fn eat(&mut self, word: &[u8]) -> bool {
        self.0.strip_prefix(word).map(|rest| self.0 = rest).is_some()
    }

    /// Up to nine digits.
    #[inline]
    fn digits(&mut self) -> Digits {
        let length = self.0.iter().take(9).take_while(|digit| digit.is_ascii_digit()).count();
        let value = self.0[..length].iter().fold(0, |value, digit| value * 10 + u32::from(digit - b'0'));
        self.0 = &self.0[length..];
        Digits { value, length }
    }

    #[inline]
    fn fraction(&mut self) -> f64 {
        let [b'.' | b',', b'0'..=b'9', ..] = self.0 else { return 0.0 };
        self.0 = &self.0[1..];
        let digits = self.digits();
        f64::from(digits.value) / f64::from(10u32.pow(digits.length as u32))
    }

    /// `+09:00`, `-0500` or `+09` in seconds, and 0 where none follows.
    #[inline]
    fn offset(&mut self) -> Option<f64> {
        let [sign @ (b'+' | b'-'), rest @ ..] = self.0 else { return Some(0.0) };
        self.0 = rest;
        let (hours, minutes) = match self.digits() {
            Digits { value, length: 4 } => (value / 100, value % 100),
            Digits { value, length: 1 | 2 } => (value, if self.eat(b":") { self.digits().value } else { 0 }),
            _ => return None,
        };
        Some(clock_seconds(hours, minutes, 0)? * if *sign == b'-' { -1.0 } else { 1.0 })
    }
}

/// The parts of a date, in whatever order they were written.
#[derive(Default)]
struct Parts {
    numbers: Vec<Digits>,
    /// The first mark after each number. A word that labels a number counts as a dash.
    marks: [u8; 3],
    month: Option<u32>,
    year_first: bool,
    quarter: bool,
    seconds: Option<f64>,
    afternoon: Option<bool>,
    offset: f64,
}

impl Parts {
    fn of(cell: &str) -> Option<Self> {
        let (mut parts, mut text, mut after_t) = (Self::default(), Cursor(cell.as_bytes()), false);
        while let Some(&next) = text.0.first() {
            if next.is_ascii_digit() {
                parts.number(&mut text, after_t)?;
            } else if parts.seconds.is_some() && matches!(next, b'+' | b'-') {
                parts.offset = text.offset()?;
            } else if b" -/.,:()[]_'".contains(&next) {
                // A year, a dot and a space are the Korean style, and no decimal.
                parts.mark(if text.0.starts_with(b". ") { b'-' } else { next });
                text.0 = &text.0[1..];
            } else {
                let length = text.0.iter().take_while(|part| part.is_ascii_alphabetic() || !part.is_ascii()).count();
                let word = str::from_utf8(&text.0[..length]).ok().filter(|word| (1..=12).contains(&word.len()))?;
                parts.word(&word.to_ascii_lowercase())?;
                (after_t, text.0) = (word == "T", &text.0[length..]);
            }
        }
        Some(parts)
    }

    fn mark(&mut self, mark: u8) {
        if let Some(slot @ 0) = self.marks.get_mut(self.numbers.len().wrapping_sub(1)) {
            *slot = mark;
        }
    }

    fn number(&mut self, text: &mut Cursor, after_t: bool) -> Option<()> {
        let digits = text.digits();
        let value = digits.value;
        if digits.length <= 2 + usize::from(self.numbers.is_empty()) && self.seconds.is_none() && text.eat(b":") {
            let second = Some(text.digits()).filter(|minutes| minutes.length == 2)?.value;
            let (hours, minutes, seconds) = match text.0 {
                // A stopwatch's minutes and seconds.
                [b'.', b'0'..=b'9', ..] => (value / 60, value % 60, second),
                _ => (value, second, if text.eat(b":") { text.digits().value } else { 0 }),
            };
            self.seconds = Some(f64::from(hours) * 3600.0 + clock_seconds(0, minutes, seconds)? + text.fraction());
        } else if after_t && self.seconds.is_none() && matches!(digits.length, 4 | 6) {
            let value = if digits.length == 4 { value * 100 } else { value };
            self.seconds = Some(clock_seconds(value / 10_000, value / 100 % 100, value % 100)? + text.fraction());
        } else if let Some((_, unit)) = [("시", 3600.0), ("초", 1.0), ("분", 60.0)]
            .into_iter()
            .find(|(word, _)| !text.0.starts_with("분기".as_bytes()) && text.eat(word.as_bytes()))
        {
            // Minutes with no hour are a duration, not a time.
            self.seconds = Some(self.seconds.or((unit == 3600.0).then_some(0.0))? + f64::from(value) * unit);
        } else {
            (self.numbers.len() < 3).then(|| self.numbers.push(digits))?;
        }
        Some(())
    }

    fn word(&mut self, word: &str) -> Option<()> {
        let abbreviates = |name: &&str| word.len() >= 3 && name.starts_with(word);
        match word {
            "am" | "오전" => self.afternoon = Some(false),
            "pm" | "오후" => self.afternoon = Some(true),
            "q" | "분기" => self.quarter = true,
            "년" | "年" => self.year_first = true,
            "t" | "z" | "utc" | "gmt" | "at" | "of" | "st" | "nd" | "rd" | "th" => return Some(()),
            "kst" | "jst" => self.offset = 9.0 * 3600.0,
            "m" | "月" | "日" | "월" | "화" | "수" | "목" | "금" | "토" | "일" => {}
            _ if word.ends_with("요일") || WEEKDAYS.iter().any(abbreviates) => {}
            _ => self.month = Some(MONTHS.iter().position(abbreviates).filter(|_| self.month.is_none())? as u32 + 1),
        }
        self.mark(b'-');
        Some(())
    }

    fn time(&self) -> f64 {
        let seconds = self.seconds.unwrap_or(0.0);
        let half = DAY / 2.0;
        self.afternoon.map_or(seconds, |afternoon| seconds % half + if afternoon { half } else { 0.0 }) - self.offset
    }
}

/// Reads a trimmed cell. With `compact`, the numbers `20240129`, `202401` and `2024.01` are dates too.
pub fn read(cell: &str, compact: bool) -> Option<Readings> {
    if compact && matches!(cell.len(), 12 | 14) && cell.bytes().all(|digit| digit.is_ascii_digit()) {
        return read(&format!("{}T{}", &cell[..8], &cell[8..]), compact);
    }
    let parts = (cell.len() <= 64).then(|| Parts::of(cell))??;
    // Hours past 24 are a time elapsed, which has no date.
    let on = |year: Option<u32>, month: u32, day: u32| {
        Some(moment(days(year?, month, day)?, parts.time())).filter(|_| parts.seconds < Some(DAY + 3601.0))
    };
    let parted = |index: usize| b"-/.".contains(&parts.marks[index]);
    let month_alone = |year: Digits, month: u32| {
        let month = if parts.quarter { month.checked_mul(3)?.checked_sub(2)? } else { month };
        on(year.year().filter(|year| (1500..2300).contains(year)), month, 1)
    };
    let certain = match (parts.month, &parts.numbers[..]) {
        (None, []) => return parts.seconds.map(|_| Readings::Clock(parts.time() / DAY)),
        (Some(month), &[year]) if year.length == 4 || parts.marks[0] == 0 && cell.contains(['-', '\'']) => {
            month_alone(year, month)
        }
        (Some(month), &[year, day]) if year.length == 4 => on(year.year(), month, day.value),
        (Some(month), &[day, year]) => on(year.year(), month, day.value),
        (None, &[Digits { value, length: 8 }]) if compact || parts.seconds.is_some() => {
            on(Some(value / 10_000).filter(|year| (1500..2300).contains(year)), value / 100 % 100, value % 100)
        }
        (None, &[Digits { value, length: 6 }]) if compact => {
            month_alone(Digits { value: value / 100, length: 4 }, value % 100)
        }
        (None, &[year, month]) if (year.length == 4 || parts.year_first) && month.length <= 2 => {
            let is_date =
                if parts.marks[0] == b'.' { compact && month.length == 2 } else { parted(0) || parts.quarter };
            month_alone(year, month.value).filter(|_| is_date)
        }
        (None, &[month, year])
            if year.length == 4 && (parts.quarter || parted(0) && (compact || parts.marks[0] != b'.')) =>
        {
            month_alone(year, month.value)
        }
        (None, &[first, second, last]) if parted(0) && parted(1) && second.length <= 2 => {
            let ymd = on(first.year().filter(|_| last.length <= 2), second.value, last.value);
            if first.length <= 2 && !parts.year_first {
                let values =
                    [on(last.year(), second.value, first.value), on(last.year(), first.value, second.value), ymd];
                let ends = [first.value, last.value].map(f64::from);
                return values.iter().any(Option::is_some).then_some(Readings::ByOrder(values, ends));
            }
            ymd
        }
        _ => None,
    };
    certain.map(Readings::Certain)
}

/// A date with separators, or a time, as days. Where its order is in doubt, it is read in this one.
pub fn parse(text: &str, order: DateOrder) -> Option<f64> {
    read(text, false)?.under(order)
}

//! Numbers as people write them. Every one is rounded correctly.

use crate::data::cells::decimal::{Decimal, NumberReadings};

const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '－'];

/// Percent and currency signs, which may stand before or after a number.
const UNIT_SIGNS: [&str; 33] = [
    "%", "$", "€", "£", "¥", "₩", "￦", "₹", "₽", "¢", "％", "원", "円", "US$", "R$", "C$", "A$", "USD", "EUR", "GBP",
    "KRW", "JPY", "CHF", "kr", "zł", "Kč", "￥", "HK$", "S$", "Rs.", "Rs", "Fr.", "元",
];

/// How a whole price ends in German and in Swiss style.
const WHOLE_PRICE_ENDINGS: [&str; 6] = [",-", ".-", ",–", ".–", ",--", ".--"];

/// The spaces and apostrophes that may part thousands under either decimal mark.
const THOUSANDS_GAPS: &str = " '’\u{a0}\u{202f}\u{2009}";

/// Full-width digits and signs, from an East Asian keyboard, lie this far from ASCII's.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;

/// Reads a trimmed cell. A value too large for a double is infinite.
pub fn read(cell: &str) -> Option<NumberReadings> {
    if !cell.is_ascii() && cell.contains(|character| ('０'..='９').contains(&character)) {
        return read(&cell.chars().map(half_width).collect::<String>());
    }
    if !cell.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let bare = strip_signs(without_text_guard(cell))?;
    let with_point = bare.value(Decimal::Point);
    let with_comma = bare.value(Decimal::Comma);
    (with_point.is_some() || with_comma.is_some()).then_some(NumberReadings { with_point, with_comma })
}

fn half_width(character: char) -> char {
    let shifted = char::from_u32(u32::from(character).wrapping_sub(FULL_WIDTH_OFFSET));
    shifted.filter(char::is_ascii_graphic).unwrap_or(character)
}

/// Takes off `="…"` or a leading apostrophe, which are a spreadsheet's ways to keep a number as text.
fn without_text_guard(cell: &str) -> &str {
    between(cell, "=\"", "\"").or(cell.strip_prefix('\'')).unwrap_or(cell)
}

fn between<'a>(text: &'a str, opening: &str, closing: &str) -> Option<&'a str> {
    text.strip_prefix(opening)?.strip_suffix(closing)
}

/// A number with nothing left around its digits.
struct Bare<'a> {
    digits: &'a str,
    is_negative: bool,
}

impl Bare<'_> {
    fn value(&self, decimal: Decimal) -> Option<f64> {
        let size = unsigned(self.digits, decimal)?;
        Some(if self.is_negative { -size } else { size })
    }
}

/// Takes off one plus or minus and one currency or percent sign, in whichever order they come.
fn strip_signs(mut cell: &str) -> Option<Bare<'_>> {
    let mut is_negative = false;
    let mut had_sign = false;
    let mut had_unit = false;
    while !(cell.starts_with(is_digit_or_mark) && cell.ends_with(is_digit_or_mark)) {
        if let Some(rest) = WHOLE_PRICE_ENDINGS.iter().find_map(|ending| cell.strip_suffix(ending)) {
            cell = rest;
        } else if !had_sign && let Some(rest) = without_minus(cell) {
            cell = rest.trim();
            is_negative = true;
            had_sign = true;
        } else if !had_sign && let Some(rest) = cell.strip_prefix('+') {
            cell = rest.trim();
            had_sign = true;
        } else if !had_unit && let Some(rest) = without_unit_sign(cell) {
            cell = rest.trim();
            had_unit = true;
        } else {
            return None;
        }
    }
    Some(Bare { digits: cell, is_negative })
}

fn is_digit_or_mark(character: char) -> bool {
    character.is_ascii_digit() || character == '.' || character == ','
}

/// Accounts show a negative number in brackets, or with its minus at the end.
fn without_minus(cell: &str) -> Option<&str> {
    between(cell, "(", ")").or(cell.strip_prefix(MINUS_SIGNS)).or(cell.strip_suffix(MINUS_SIGNS))
}

/// Takes off the longest sign that fits, so that `US$` is not taken for `$`.
fn without_unit_sign(cell: &str) -> Option<&str> {
    let rests = UNIT_SIGNS.iter().filter_map(|sign| cell.strip_prefix(sign).or(cell.strip_suffix(sign)));
    rests.min_by_key(|rest| rest.len())
}

/// Rewrites a number as a program would write it, and parses that.
fn unsigned(text: &str, decimal: Decimal) -> Option<f64> {
    let (digits, exponent) = text.split_at(text.find(['e', 'E', 'D']).unwrap_or(text.len()));
    let (whole, fraction) = digits.split_once(char::from(decimal.mark())).unwrap_or((digits, ""));
    let is_grouped = !whole.bytes().all(|digit| digit.is_ascii_digit());
    if is_grouped && !(exponent.is_empty() && is_grouped_well(whole, decimal)) {
        return None;
    }
    let mut plain = Vec::with_capacity(text.len() + 1);
    plain.extend(whole.bytes().filter(u8::is_ascii_digit));
    plain.push(b'.');
    plain.extend(fraction.bytes());
    // Fortran writes a D, always with a sign after it.
    plain.extend(exponent.replace('−', "-").replace("D+", "e+").replace("D-", "e-").bytes());
    fast_float2::parse(plain).ok()
}

/// Whether the whole part of a number is in thousands (`1,234,567`) or in the Indian style (`12,34,567`).
fn is_grouped_well(whole: &str, decimal: Decimal) -> bool {
    let Some(mark) = whole.chars().find(|character| !character.is_ascii_digit()) else { return true };
    let can_part_thousands = mark == char::from(decimal.thousands_mark()) || THOUSANDS_GAPS.contains(mark);
    if !can_part_thousands || !whole.chars().all(|character| character == mark || character.is_ascii_digit()) {
        return false;
    }
    let mut middle = whole.split(mark);
    let first = middle.next().unwrap_or_default();
    let last = middle.next_back().unwrap_or_default();
    let starts_well = (1..=3).contains(&first.len()) && !first.starts_with('0');
    let in_thousands = middle.clone().all(|group| group.len() == 3);
    let in_indian_style = first.len() < 3 && middle.all(|group| group.len() == 2);
    starts_well && last.len() == 3 && (in_thousands || in_indian_style)
}

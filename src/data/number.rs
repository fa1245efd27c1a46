//! Numbers as people write them. Every one is rounded correctly.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    pub const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    pub fn mark(self) -> u8 {
        if self == Self::Point { b'.' } else { b',' }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Point { "point" } else { "comma" }
    }

    fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

/// A cell's value under each decimal mark. At least one is `Some`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Readings([Option<f64>; 2]);

impl Readings {
    pub fn under(self, decimal: Decimal) -> Option<f64> {
        self.0[decimal as usize]
    }
}

/// What some cells show about their decimal mark. Each pair is indexed by [`Decimal`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    /// Cells that can be read only with this mark.
    pub certain: [usize; 2],
    /// Cells such as `1.400`, whose one mark could also part thousands.
    pub doubtful: [usize; 2],
}

impl Marks {
    /// Counts a cell, and tells whether it is doubtful.
    pub fn note(&mut self, cell: &str, readings: Readings) -> bool {
        match readings.0 {
            [Some(point), Some(comma)] if point == comma => return false,
            [Some(_), Some(_)] => self.doubtful[usize::from(cell.contains(','))] += 1,
            [point, _] => self.certain[usize::from(point.is_none())] += 1,
        }
        readings.0.iter().all(Option::is_some)
    }

    pub fn merge(&mut self, other: Self) {
        for mark in 0..2 {
            self.certain[mark] += other.certain[mark];
            self.doubtful[mark] += other.doubtful[mark];
        }
    }

    /// The mark that more cells show.
    pub fn majority(&self) -> Option<Decimal> {
        let [point, comma] = self.certain;
        (point + comma > 0).then_some(if comma > point { Decimal::Comma } else { Decimal::Point })
    }

    /// The mark that some columns show, unless they differ.
    pub fn agreed<'a>(columns: impl Iterator<Item = &'a Self>) -> Option<Decimal> {
        let mut shown = columns.filter_map(Self::majority);
        shown.next().filter(|&first| shown.all(|other| other == first))
    }
}

const MINUS: [char; 4] = ['-', '−', '–', '－'];
pub const SIGNS: [&str; 33] = [
    "%", "$", "€", "£", "¥", "₩", "￦", "₹", "₽", "¢", "％", "원", "円", "US$", "R$", "C$", "A$", "USD", "EUR", "GBP",
    "KRW", "JPY", "CHF", "kr", "zł", "Kč", "￥", "HK$", "S$", "Rs.", "Rs", "Fr.", "元",
];

/// Takes off brackets, a minus and one currency or percent sign, in whichever order they come.
fn undress(mut cell: &str) -> Option<(&str, bool)> {
    let (mut negative, mut signed, mut has_unit) = (false, false, false);
    // A spreadsheet's ways to keep a number as text.
    cell =
        cell.strip_prefix("=\"").and_then(|inner| inner.strip_suffix('"')).or(cell.strip_prefix('\'')).unwrap_or(cell);
    // A whole price, in German and in Swiss style.
    let whole = |cell| [",-", ".-", ",–", ".–", ",--", ".--"].iter().find_map(|ending| str::strip_suffix(cell, ending));
    let is_edge = |edge: char| edge.is_ascii_digit() || edge == '.' || edge == ',';
    while !(cell.starts_with(is_edge) && cell.ends_with(is_edge)) {
        if let Some(rest) = whole(cell) {
            cell = rest;
            continue;
        }
        let bracketed = cell.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
        let minus = bracketed.or(cell.strip_prefix(MINUS)).or(cell.strip_suffix(MINUS));
        if let Some(rest) = minus.or(cell.strip_prefix('+')).filter(|_| !signed) {
            (cell, negative, signed) = (rest.trim(), minus.is_some(), true);
        } else {
            let rests = SIGNS.iter().filter_map(|sign| cell.strip_prefix(sign).or(cell.strip_suffix(sign)));
            (cell, has_unit) = (rests.min_by_key(|rest| rest.len()).filter(|_| !has_unit)?.trim(), true);
        }
    }
    Some((cell, negative))
}

/// Whether the whole part of a number is digits, in thousands or in the Indian style if it is grouped at all.
fn is_grouped_well(whole: &str, decimal: Decimal) -> bool {
    let Some(parting) = whole.chars().find(|part| !part.is_ascii_digit()) else { return true };
    let mut groups = whole.split(parting);
    let (first, last) = (groups.next().unwrap_or_default(), groups.next_back().unwrap_or_default());
    (parting == char::from(decimal.other().mark()) || " '’\u{a0}\u{202f}\u{2009}".contains(parting))
        && whole.chars().all(|part| part == parting || part.is_ascii_digit())
        && can_lead_thousands(first.as_bytes())
        && last.len() == 3
        && (groups.clone().all(|group| group.len() == 3) || first.len() < 3 && groups.all(|group| group.len() == 2))
}

#[inline(always)]
fn can_lead_thousands(digits: &[u8]) -> bool {
    (1..=3).contains(&digits.len()) && digits[0] != b'0'
}

fn unsigned(text: &str, decimal: Decimal) -> Option<f64> {
    let (digits, exponent) = text.split_at(text.find(['e', 'E', 'D']).unwrap_or(text.len()));
    let (whole, fraction) = digits.split_once(char::from(decimal.mark())).unwrap_or((digits, ""));
    let grouped = !whole.bytes().all(|digit| digit.is_ascii_digit());
    if grouped && !(exponent.is_empty() && is_grouped_well(whole, decimal)) {
        return None;
    }
    let mut plain = Vec::with_capacity(text.len() + 1);
    plain.extend(whole.bytes().filter(u8::is_ascii_digit).chain([b'.']).chain(fraction.bytes()));
    // Fortran writes a D, always with a sign after it.
    plain.extend(exponent.replace('−', "-").replace("D+", "e+").replace("D-", "e-").bytes());
    fast_float2::parse(plain).ok()
}

/// Reads a trimmed cell. A value too large for a double is infinite.
pub fn read(cell: &str) -> Option<Readings> {
    if !cell.is_ascii() && cell.contains(|part| ('０'..='９').contains(&part)) {
        // Full-width digits and signs, from an East Asian keyboard, lie a fixed distance from ASCII's.
        let narrow = |part: char| char::from_u32(u32::from(part).wrapping_sub(0xfee0)).filter(char::is_ascii_graphic);
        return read(&cell.chars().map(|part| narrow(part).unwrap_or(part)).collect::<String>());
    }
    let (bare, negative) = cell.bytes().any(|part| part.is_ascii_digit()).then(|| undress(cell))??;
    let values =
        Decimal::BOTH.map(|decimal| unsigned(bare, decimal).map(|value| if negative { -value } else { value }));
    values.iter().any(Option::is_some).then_some(Readings(values))
}

/// Bytes that [`read_plain`] may look at before the end of a cell.
pub const WINDOW: usize = 24;

const fn bytes_of(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// The value of eight digits, one in each byte and the first in the lowest.
#[inline(always)]
fn eight_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// Reads the last `length` bytes of `window`, `WORDS` times eight of them at most, as digits and at most one mark.
/// Gives the digits as an integer, and how many bytes follow the mark.
#[inline(always)]
fn digits<const WORDS: usize>(window: &[u8; WINDOW], length: usize, mark: u8) -> Option<(u64, Option<usize>)> {
    /// Any eight bytes of this keep those that come after some place.
    const KEEP: [[u8; WINDOW]; 2] = [[0; WINDOW], [0xff; WINDOW]];
    let word_at = |bytes: &[u8], at: usize| u64::from_le_bytes(bytes[at..at + 8].try_into().unwrap_or_default());
    let last = |count: usize, word: usize| word_at(KEEP.as_flattened(), count + WINDOW - 8 * (WORDS - word));
    let (mut words, mut strangers) = ([0; WORDS], 0u64);
    for (index, word) in words.iter_mut().enumerate() {
        *word = (word_at(window, WINDOW - 8 * (WORDS - index)) ^ bytes_of(b'0')) & last(length, index);
        let flags = (word.wrapping_add(bytes_of(0x76)) | *word) & bytes_of(0x80);
        // The multiplication gathers the top bit of each byte.
        strangers |= (flags.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (WINDOW - 8 * (WORDS - index));
    }
    let mut after = None;
    if strangers != 0 {
        let place = strangers.trailing_zeros() as usize % 32;
        if !strangers.is_power_of_two() || window.get(place) != Some(&mark) || length == 1 {
            return None;
        }
        let (count, mut carry) = (*after.insert(WINDOW - 1 - place), 0);
        for (index, word) in words.iter_mut().enumerate() {
            let moved = *word << 8 | std::mem::replace(&mut carry, *word >> 56);
            *word = *word & last(count, index) | moved & !last(count, index);
        }
    }
    let leading = eight_digits(words[0]);
    // More than 18 digits might not fit.
    (WORDS < 3 || leading < 900)
        .then(|| (words[1..].iter().fold(leading, |sum, &word| sum * 100_000_000 + eight_digits(word)), after))
}

/// `integer / 10^places`, correctly rounded, or `None` in the rare case that is too near to call.
#[inline(always)]
fn scale_down(integer: u64, places: usize) -> Option<f64> {
    const POWERS: [f64; 23] = [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22,
    ];
    let (power, integer) = (*POWERS.get(places)?, integer as i64);
    let rounded = integer as f64;
    let quotient = rounded / power;
    if integer <= 1 << 53 {
        // Both are exact, so the one rounding is that of the division (Clinger 1990).
        return Some(quotient);
    }
    let correction = (quotient.mul_add(-power, rounded) + (integer - rounded as i64) as f64) / power;
    let (low, high) = (quotient + correction * (1.0 - 1e-9), quotient + correction * (1.0 + 1e-9));
    (low == high).then_some(low)
}

/// Reads the commonest cells, such as `-12.5`, as [`read`] would but many times faster, and counts their mark.
/// The cell is `text[start..end]`, and `end` is at least [`WINDOW`]. `None` means only that this was no such cell.
#[inline(always)]
pub fn read_plain(text: &[u8], start: usize, end: usize, decimal: Decimal, marks: &mut (usize, usize)) -> Option<f64> {
    let negative = *text.get(start)? == b'-';
    let length = (end - start).wrapping_sub(usize::from(negative));
    let window = text.get(..end)?.last_chunk()?;
    let read = match length {
        1..=16 => digits::<2>(window, length, decimal.mark()),
        17..=WINDOW => digits::<3>(window, length, decimal.mark()),
        _ => None,
    };
    let (integer, after) = read?;
    let value = scale_down(integer, after.unwrap_or(0))?;
    marks.0 += usize::from(after.is_some());
    if after == Some(3) {
        marks.1 += usize::from(can_lead_thousands(&text[end - length..end - 4]));
    }
    Some(f64::from_bits(value.to_bits() | u64::from(negative) << 63))
}

/// Reads a cell with an exponent, such as `1.5e-07`, as [`read`] would, and counts its mark like [`read_plain`].
pub fn read_scientific(cell: &[u8], decimal: Decimal, marks: &mut (usize, usize)) -> Option<f64> {
    let plain =
        decimal == Decimal::Point && cell.last()?.is_ascii_digit() && memchr::memchr2(b'e', b'E', cell).is_some();
    let value = plain.then(|| fast_float2::parse::<f64, _>(cell).ok())?.filter(|value| value.is_finite())?;
    marks.0 += usize::from(cell.contains(&b'.'));
    Some(value)
}

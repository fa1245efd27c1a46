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
const SIGNS: [&str; 33] = [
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

//! A number with a unit after it, such as `42.5ms`, `3 kg` or `400G`.

use crate::data::cells::decimal::NumberReadings;
use crate::data::cells::{number, units};

/// One cell that holds such a thing.
#[derive(Clone, Copy)]
pub struct Quantity<'a> {
    /// As it is written.
    pub number: &'a str,
    pub readings: NumberReadings,
    pub symbol: &'a str,
    is_spaced: bool,
}

/// Reads a trimmed cell, if it ends in a known unit.
pub fn read(cell: &str) -> Option<Quantity<'_>> {
    let (number, rest) = cell.split_at(cell.rfind(|part: char| part.is_ascii_digit())? + 1);
    let symbol = rest.trim_start();
    if symbol.is_empty() || !units::is_known(symbol) {
        return None;
    }
    Some(Quantity { number, readings: number::read(number)?, symbol, is_spaced: symbol.len() < rest.len() })
}

impl Quantity<'_> {
    fn is_whole(&self) -> bool {
        self.number.bytes().all(|digit| digit.is_ascii_digit())
    }

    /// Whether it is a value even by itself. `10mg` or `24h` may as well name a column.
    pub fn is_evident(&self) -> bool {
        self.is_spaced || !self.is_whole()
    }

    /// As `5G`, `2B` and `1990s` could.
    fn could_be_label(&self) -> bool {
        let is_letter = self.symbol.len() == 1 && self.symbol.starts_with(char::is_uppercase);
        let is_decade = self.symbol == "s" && self.number.len() == 4 && self.number.ends_with('0');
        !self.is_evident() && (is_letter && self.number.len() == 1 || is_decade && self.number.starts_with(['1', '2']))
    }

    /// Whether `du -h` could have written it: whole, or under 10 with one decimal, and then a capital.
    pub fn is_like_disk_space(&self) -> bool {
        let has_one_decimal = matches!(self.number.as_bytes(), [b'0'..=b'9', b'.' | b',', b'0'..=b'9']);
        !self.is_spaced && (self.is_whole() || has_one_decimal && self.symbol != "B")
    }

    /// Whether nothing but such a program would: people write billions as B, and drop the zero from `4.0K`.
    pub fn shows_disk_space(&self) -> bool {
        self.symbol == "G" || !self.is_whole() && self.number.ends_with('0')
    }
}

/// Whether the first cells of a column are mostly numbers with units of one kind, and not labels.
pub fn fill_column<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let quantities: Vec<Quantity> = cells.clone().filter_map(read).collect();
    let Some(telling) = quantities.iter().find(|quantity| !quantity.could_be_label()) else { return false };
    let wanted = units::meanings(telling.symbol);
    let is_alike = |quantity: &&Quantity| {
        let meanings = units::meanings(quantity.symbol);
        meanings.iter().any(|meaning| wanted.iter().any(|other| other.measures_same_as(*meaning)))
    };
    let bare = cells.clone().filter(|cell| number::read(cell).is_some()).count();
    4 * (quantities.iter().filter(is_alike).count() + bare) > 3 * cells.count()
}

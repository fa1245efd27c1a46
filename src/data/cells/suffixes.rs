//! Which unit each cell of a column is written in. What they mean is settled once all have been seen.

use crate::base::memory::{self, Purpose};
use crate::data::cells::kept::{KeptCell, MOST_EXAMPLES};
use crate::data::cells::quantity::Quantity;

/// In place of a symbol's number, for a cell that has none.
const BARE: u8 = u8::MAX;
/// The symbols past so many are all counted as one that is unknown.
const MOST_SYMBOLS: usize = 200;

/// Two cells that measure different things, of which neither fills the column.
pub struct Clash {
    pub one: String,
    pub other: String,
}

/// The cells that have one symbol.
#[derive(Clone, Default)]
pub struct Written {
    pub symbol: String,
    pub cells: usize,
    pub first: Vec<KeptCell>,
}

/// It takes no room where no cell has a unit.
#[derive(Clone, Default)]
pub struct Suffixes {
    pub symbols: Vec<Written>,
    /// The place of each row's symbol, up to the last row that has one.
    places: Vec<u8>,
    /// Some cell is not as `du -h` would write it.
    rules_out_disk_space: bool,
    shows_disk_space: bool,
}

impl Suffixes {
    fn place_of(&mut self, symbol: &str) -> usize {
        if let Some(place) = self.symbols.iter().position(|known| known.symbol == symbol) {
            return place;
        }
        if self.symbols.len() >= MOST_SYMBOLS && !symbol.is_empty() {
            return self.place_of("");
        }
        self.symbols.push(Written { symbol: symbol.to_owned(), ..Written::default() });
        self.symbols.len() - 1
    }

    /// Rows come in order.
    pub fn note(&mut self, row: usize, cell: &str, quantity: Quantity) {
        let place = self.place_of(quantity.symbol);
        let written = &mut self.symbols[place];
        written.cells += 1;
        if written.first.len() < MOST_EXAMPLES {
            written.first.push(KeptCell { row, text: cell.to_owned() });
        }
        self.places.resize(row, BARE);
        self.places.push(place as u8);
        self.rules_out_disk_space |= !quantity.is_like_disk_space();
        self.shows_disk_space |= quantity.shows_disk_space();
    }

    /// Takes back a row that turned out to be missing.
    pub fn forget(&mut self, row: usize) {
        if let Some(place) = self.place_in(row) {
            self.symbols[place].cells -= 1;
            self.symbols[place].first.retain(|cell| cell.row != row);
            self.places[row] = BARE;
        }
    }

    /// Adds a later block, which starts at `first_row`.
    pub fn append(&mut self, later: Self, first_row: usize) {
        if later.places.is_empty() {
            return;
        }
        let mut renumbered = [BARE; 256];
        for (old, more) in later.symbols.into_iter().enumerate() {
            let place = self.place_of(&more.symbol);
            let written = &mut self.symbols[place];
            written.cells += more.cells;
            written.first.extend(more.first.into_iter().map(|cell| cell.moved_down(first_row)));
            written.first.truncate(MOST_EXAMPLES);
            renumbered[old] = place as u8;
        }
        let growth = first_row + later.places.len() - self.places.len();
        memory::reserve(&mut self.places, growth, Purpose::Column);
        self.places.resize(first_row, BARE);
        self.places.extend(later.places.iter().map(|&old| renumbered[usize::from(old)]));
        self.rules_out_disk_space |= later.rules_out_disk_space;
        self.shows_disk_space |= later.shows_disk_space;
    }

    /// The place among the symbols of the one that a row has.
    pub fn place_in(&self, row: usize) -> Option<usize> {
        self.places.get(row).filter(|&&place| place != BARE).map(|&place| usize::from(place))
    }

    /// How many cells have a unit.
    pub fn cells(&self) -> usize {
        self.symbols.iter().map(|written| written.cells).sum()
    }

    pub fn are_disk_space(&self) -> bool {
        self.shows_disk_space && !self.rules_out_disk_space
    }
}

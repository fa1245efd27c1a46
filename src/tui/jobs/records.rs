//! The text of the rows around those on screen.

use foldhash::HashMap;

use crate::data::{Kind, ReadError, Table};
use crate::present::text::{safe, width};

/// No screen shows more characters of a cell than this.
const LONGEST_CELL: usize = 2000;

/// The room that a column's cells take: before their decimal mark, and from it on. Text is all before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Room {
    pub before: usize,
    pub after: usize,
}

impl Room {
    pub fn of(cell: &str, kind: Kind) -> Self {
        let cell = safe(cell);
        // A comma before three digits is more likely to part thousands.
        let is_decimal = |&mark: &usize| cell[mark..].starts_with('.') || cell.len() - mark != 4;
        let mark = cell.rfind(['.', ',']).filter(|mark| kind == Kind::Number && is_decimal(mark));
        // In a whole number the mark would stand before any unit.
        let last_digit = cell.rfind(|part: char| part.is_ascii_digit()).filter(|_| kind == Kind::Number);
        let (before, after) = cell.split_at(mark.or(last_digit.map(|place| place + 1)).unwrap_or(cell.len()));
        Self { before: width(before), after: width(after) }
    }

    pub fn join(self, other: Self) -> Self {
        Self { before: self.before.max(other.before), after: self.after.max(other.after) }
    }
}

#[derive(Default)]
pub struct Records {
    pub rows: HashMap<usize, Vec<String>>,
    /// One for each column.
    pub rooms: Vec<Room>,
}

impl Records {
    pub(super) fn read(table: &Table, rows: &[usize]) -> Result<Self, ReadError> {
        let mut records = table.records(rows)?;
        let columns = &table.schema().columns;
        let mut rooms = vec![Room::default(); columns.len()];
        for cells in &mut records {
            for ((cell, room), column) in cells.iter_mut().zip(&mut rooms).zip(columns.iter()) {
                if let Some((cut, _)) = cell.char_indices().nth(LONGEST_CELL) {
                    cell.truncate(cut);
                }
                *room = room.join(Room::of(cell, column.kind));
            }
        }
        Ok(Self { rooms, rows: rows.iter().copied().zip(records).collect() })
    }

    /// Takes newer rows. Columns only ever widen, so that they hold still while the table scrolls.
    pub fn replace(&mut self, mut newer: Self) {
        for (room, &old) in newer.rooms.iter_mut().zip(&self.rooms) {
            *room = room.join(old);
        }
        *self = newer;
    }
}

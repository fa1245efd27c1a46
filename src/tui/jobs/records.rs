//! The text of the rows around those on screen.

use foldhash::HashMap;

use crate::data::{ReadError, Table};
use crate::present::text::{safe, width};

/// The room that a column's cells take: before their decimal mark, and from it on. Text is all before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Room {
    pub before: usize,
    pub after: usize,
}

impl Room {
    pub fn of(cell: &str, numeric: bool) -> Self {
        let cell = safe(cell);
        // A comma before three digits is more likely to part thousands.
        let mark =
            cell.rfind(['.', ',']).filter(|&mark| numeric && (cell[mark..].starts_with('.') || cell.len() - mark != 4));
        let (before, after) = cell.split_at(mark.unwrap_or(cell.len()));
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
        // No screen shows more of a cell than this.
        records
            .iter_mut()
            .flatten()
            .for_each(|cell| cell.truncate(cell.char_indices().nth(2000).map_or(cell.len(), |cut| cut.0)));
        let room = |(index, column): (usize, &crate::data::Heading)| {
            let cells = records.iter().filter_map(|cells| cells.get(index));
            cells
                .fold(Room::default(), |room, cell| room.join(Room::of(cell, column.kind == crate::data::Kind::Number)))
        };
        let rooms = table.schema().columns.iter().enumerate().map(room).collect();
        Ok(Self { rooms, rows: rows.iter().copied().zip(records).collect() })
    }

    /// Takes newer rows. Columns only ever widen, so that they hold still while the table scrolls.
    pub fn replace(&mut self, mut newer: Self) {
        newer.rooms.iter_mut().zip(&self.rooms).for_each(|(room, &old)| *room = room.join(old));
        *self = newer;
    }
}

//! Excel stores dates and times alike as serial numbers of days. A small one may be either, and its column settles it.

use foldhash::HashMap;

use crate::base::memory::{self, Purpose};
use crate::data::error::WorkbookFault;
use crate::data::sources::workbook_cell::WorkbookCell;
use crate::data::sources::workbook_cells::SheetCells;

/// A time on a clock's format may pass 24 hours, but hardly so many days.
const LONGEST_TIME: f64 = 42.0;
/// The serial number of 1970-01-01 under each epoch.
const UNIX_EPOCH_FROM_1900: f64 = 25_569.0;
const UNIX_EPOCH_FROM_1904: f64 = 24_107.0;
/// Excel's calendar has a 29 February 1900, so the days before it are numbered one too low.
const FALSE_LEAP_DAY: f64 = 60.0;

/// The year that a workbook counts its days from.
#[derive(Clone, Copy)]
pub enum Epoch {
    Of1900,
    Of1904,
}

struct Serial {
    row: u32,
    column: u32,
    days: f64,
}

/// What the serial numbers of one column are like.
#[derive(Default)]
struct Range {
    lowest: f64,
    highest: f64,
    has_fractions: bool,
}

impl Range {
    fn holds_dates(&self) -> bool {
        let farthest = self.highest.max(-self.lowest);
        farthest >= LONGEST_TIME || farthest > 1.0 && !self.has_fractions
    }

    fn cell(&self, serial: f64, epoch: Epoch) -> WorkbookCell {
        let day = serial.floor();
        // Unless the dates run through it, day 0 is where a time with no date lies.
        let has_no_date = day == 0.0 && self.lowest >= 0.0;
        match epoch {
            _ if !self.holds_dates() || has_no_date && serial > 0.0 => WorkbookCell::duration(serial),
            Epoch::Of1904 => WorkbookCell::date(serial, UNIX_EPOCH_FROM_1904),
            Epoch::Of1900 if has_no_date => WorkbookCell::text("1900-01-00"),
            Epoch::Of1900 if day == FALSE_LEAP_DAY => WorkbookCell::text("1900-02-29"),
            // The programs that write earlier dates count them on the true calendar.
            Epoch::Of1900 if (1.0..FALSE_LEAP_DAY).contains(&day) => {
                WorkbookCell::date(serial + 1.0, UNIX_EPOCH_FROM_1900)
            }
            Epoch::Of1900 => WorkbookCell::date(serial, UNIX_EPOCH_FROM_1900),
        }
    }
}

/// The cells of a sheet that are formatted as dates or as times of day.
#[derive(Default)]
pub struct Serials {
    cells: Vec<Serial>,
    columns: HashMap<u32, Range>,
}

impl Serials {
    pub fn push(&mut self, row: u32, column: u32, days: f64) {
        memory::reserve(&mut self.cells, 1, Purpose::Workbook);
        self.cells.push(Serial { row, column, days });
        let range = self.columns.entry(column).or_default();
        range.lowest = range.lowest.min(days);
        range.highest = range.highest.max(days);
        range.has_fractions |= days.fract() != 0.0;
    }

    /// Adds them to the sheet's other cells.
    pub fn place(self, sheet: &mut SheetCells, epoch: Epoch) -> Result<(), WorkbookFault> {
        let mut cells = self.cells.iter();
        cells.try_for_each(|cell| sheet.push(cell.row, cell.column, self.columns[&cell.column].cell(cell.days, epoch)))
    }
}

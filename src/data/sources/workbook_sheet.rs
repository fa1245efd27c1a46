//! Takes the cells of one sheet from the workbook library.

use std::io::Cursor;

use calamine::{CellType, Data, Range, Reader, Sheets, Xlsx, XlsxError};
use foldhash::HashSet;

use crate::data::error::WorkbookFault;
use crate::data::sources::workbook_cell::WorkbookCell;
use crate::data::sources::workbook_cells::SheetCells;
use crate::data::sources::workbook_dates::{Epoch, Serials};
use crate::data::sources::workbook_formulas::{asks_to_be_calculated, is_zero};
use crate::data::sources::workbook_merges::{fill_down, has_gap_below_cell};

/// The kinds of sheet that rightly have no cells.
const WITHOUT_CELLS: [&str; 2] = ["chartsheet", "dialogsheet"];

type Book<'a> = Sheets<Cursor<&'a [u8]>>;

/// The cells of a sheet, in reading order. `file` is the whole workbook.
pub fn read_cells(book: &mut Book, name: &str, file: &[u8]) -> Result<SheetCells, WorkbookFault> {
    let mut reading = Reading { name, sheet: SheetCells::default(), serials: Serials::default() };
    match book {
        Sheets::Xlsx(book) => reading.cell_by_cell(book, file)?,
        _ => reading.rectangle(book)?,
    }
    let Reading { mut sheet, serials, .. } = reading;
    serials.place(&mut sheet, epoch(book))?;
    sheet.sort();
    // Finding the merged cells takes another pass through the sheet, which a full table is spared.
    if has_gap_below_cell(&sheet) {
        let merged = match book {
            Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(name).map_err(|error| damaged(name, error))?,
            Sheets::Xls(book) => book.merge_cells_by_sheet_name(name).map_err(|error| damaged(name, error))?,
            _ => Vec::new(),
        };
        fill_down(&mut sheet, merged);
    }
    Ok(sheet)
}

fn epoch(book: &Book) -> Epoch {
    let is_1904 = match book {
        Sheets::Xlsx(book) => book.has_1904_epoch(),
        Sheets::Xls(book) => book.has_1904_epoch(),
        Sheets::Xlsb(book) => book.has_1904_epoch(),
        Sheets::Ods(_) => false,
    };
    if is_1904 { Epoch::Of1904 } else { Epoch::Of1900 }
}

fn damaged(name: &str, error: impl ToString) -> WorkbookFault {
    WorkbookFault::DamagedSheet { name: name.to_owned(), cause: error.to_string() }
}

/// The cells of a rectangle that hold something, each with its row and column in the sheet.
fn placed<T: CellType>(cells: &Range<T>) -> impl Iterator<Item = ((u32, u32), &T)> {
    let (top, left) = cells.start().unwrap_or_default();
    cells.used_cells().map(move |(row, column, cell)| ((top + row as u32, left + column as u32), cell))
}

/// A sheet whose cells are being gathered.
struct Reading<'a> {
    name: &'a str,
    sheet: SheetCells,
    serials: Serials,
}

impl Reading<'_> {
    fn add(&mut self, (row, column): (u32, u32), data: &Data) -> Result<(), WorkbookFault> {
        match data {
            Data::DateTime(serial) if !serial.is_duration() => {
                self.serials.push(row, column, serial.as_f64());
                Ok(())
            }
            _ => WorkbookCell::new(data).map_or(Ok(()), |cell| self.sheet.push(row, column, cell)),
        }
    }

    fn add_uncalculated(&mut self, (row, column): (u32, u32)) -> Result<(), WorkbookFault> {
        self.sheet.push(row, column, WorkbookCell::uncalculated())
    }

    /// One stray cell in a far corner would make the whole rectangle enormous, and xlsx can be read without it.
    fn cell_by_cell(&mut self, book: &mut Xlsx<Cursor<&[u8]>>, file: &[u8]) -> Result<(), WorkbookFault> {
        let name = self.name;
        let mut reader = match book.worksheet_cells_reader(name) {
            Err(XlsxError::NotAWorksheet(kind)) if WITHOUT_CELLS.contains(&kind.as_str()) => return Ok(()),
            reader => reader.map_err(|error| damaged(name, error))?,
        };
        // Some writers store 0 for every formula. Those zeros wait until another result shows that they are real.
        let mut zeros = Vec::new();
        let mut has_results = false;
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(|error| damaged(name, error))? {
            let data = Data::from(cell.value);
            if cell.formula.is_none() {
                self.add(cell.pos, &data)?;
            } else if data == Data::Empty {
                self.add_uncalculated(cell.pos)?;
            } else if !has_results && is_zero(&data) {
                zeros.push((cell.pos, data));
            } else {
                has_results = true;
                self.add(cell.pos, &data)?;
            }
        }
        let are_real = has_results || zeros.is_empty() || !asks_to_be_calculated(file);
        zeros.iter().try_for_each(|(at, zero)| if are_real { self.add(*at, zero) } else { self.add_uncalculated(*at) })
    }

    /// The binary formats store some result with every formula. A program that calculates nothing stores empty text.
    fn uncalculated(&self, book: &mut Book, values: &Range<Data>) -> Result<HashSet<(u32, u32)>, WorkbookFault> {
        let is_empty_text = |data: &Data| matches!(data, Data::String(text) if text.is_empty());
        if !values.used_cells().any(|(_, _, data)| is_empty_text(data)) {
            return Ok(HashSet::default());
        }
        let formulas = book.worksheet_formula(self.name).map_err(|error| damaged(self.name, error))?;
        let places = placed(&formulas).map(|(at, _)| at).collect::<HashSet<_>>();
        let has_no_result = places.iter().all(|&at| values.get_value(at).is_some_and(is_empty_text));
        Ok(if has_no_result { places } else { HashSet::default() })
    }

    fn rectangle(&mut self, book: &mut Book) -> Result<(), WorkbookFault> {
        let values = book.worksheet_range(self.name).map_err(|error| damaged(self.name, error))?;
        let uncalculated = self.uncalculated(book, &values)?;
        placed(&values).try_for_each(|(at, data)| {
            if uncalculated.contains(&at) { self.add_uncalculated(at) } else { self.add(at, data) }
        })
    }
}

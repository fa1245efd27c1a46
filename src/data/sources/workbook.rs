//! Opens a workbook (xlsx, xls or ods), and chooses a sheet.

use std::io::{self, Cursor, Read};

use calamine::{Reader, SheetVisible, Sheets};
use zip::ZipArchive;

use crate::base::memory::{self, Purpose};
use crate::data::cells::text::fold;
use crate::data::error::{ReadError, WorkbookFault};
use crate::data::limits::{MAX_SHEET_TEXT, MAX_WORKBOOK};
use crate::data::sources::workbook_cells::SheetCells;
use crate::data::sources::workbook_ods::{self, OdsSheet};
use crate::data::sources::workbook_sheet::read_cells;

/// One sheet of a workbook. It has at least one cell.
pub struct ChosenSheet {
    pub name: String,
    pub cells: SheetCells,
    /// The names of all the workbook's sheets.
    pub all_names: Vec<String>,
}

/// The sheet that is wanted, or else the first visible one with data, or else the first with anything on it.
pub fn read_sheet(stream: impl Read, wanted: Option<&str>) -> Result<ChosenSheet, ReadError> {
    let mut bytes = Vec::new();
    if stream.take(MAX_WORKBOOK).read_to_end(&mut bytes)? as u64 == MAX_WORKBOOK {
        return Err(WorkbookFault::TooLarge.into());
    }
    match workbook_ods::read(&bytes) {
        Some(sheets) => choose_of_ods(sheets, wanted),
        None => {
            check_shared_text(&bytes)?;
            let mut book =
                calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..])).map_err(|_| WorkbookFault::Unopenable)?;
            choose(book.sheet_names(), visible_sheets(&book), wanted, |name| read_cells(&mut book, name, &bytes))
        }
    }
}

/// The library loads all the text that an xlsx file's sheets share, with no limit and no way to run out of memory gently.
fn check_shared_text(bytes: &[u8]) -> Result<(), WorkbookFault> {
    /// Its buffer grows by doubling, and is then copied.
    const COPIES: usize = 3;
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return Ok(()) };
    let Ok(text) = archive.by_name("xl/sharedStrings.xml") else { return Ok(()) };
    let limit = MAX_SHEET_TEXT as u64;
    // The size that the archive states may be false, so a small one is counted too.
    let size = match text.size() {
        stated if stated > limit => stated,
        _ => io::copy(&mut text.take(limit + 1), &mut io::sink()).map_err(|_| WorkbookFault::Unopenable)?,
    };
    if size > limit {
        return Err(WorkbookFault::SheetTooLarge);
    }
    memory::require(COPIES.saturating_mul(size as usize), Purpose::Workbook);
    Ok(())
}

fn choose_of_ods(mut sheets: Vec<OdsSheet>, wanted: Option<&str>) -> Result<ChosenSheet, ReadError> {
    let all_names = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    let visible = sheets.iter().filter(|sheet| sheet.is_visible).map(|sheet| sheet.name.clone()).collect();
    choose(all_names, visible, wanted, |name| {
        let place = sheets.iter().position(|sheet| sheet.name == name).ok_or(WorkbookFault::Unopenable)?;
        sheets.remove(place).cells
    })
}

fn choose(
    all_names: Vec<String>,
    visible: Vec<String>,
    wanted: Option<&str>,
    mut cells_of: impl FnMut(&str) -> Result<SheetCells, WorkbookFault>,
) -> Result<ChosenSheet, ReadError> {
    let candidates = match wanted {
        Some(name) => vec![find_sheet(&all_names, name)?],
        None => visible,
    };
    let mut without_data = None;
    for name in candidates {
        let cells = cells_of(&name)?;
        let sheet = ChosenSheet { name, cells, all_names: all_names.clone() };
        if sheet.cells.has_data() {
            return Ok(sheet);
        }
        if without_data.is_none() && !sheet.cells.cells.is_empty() {
            without_data = Some(sheet);
        }
    }
    without_data.ok_or(ReadError::Empty)
}

fn visible_sheets(book: &Sheets<Cursor<&[u8]>>) -> Vec<String> {
    let visible = book.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    visible.map(|sheet| sheet.name.clone()).collect()
}

/// The sheet that a user means: by name, then by name in any case, then by position from 1.
fn find_sheet(names: &[String], wanted: &str) -> Result<String, ReadError> {
    let found = (names.iter().find(|name| *name == wanted))
        .or_else(|| names.iter().find(|name| fold(name) == fold(wanted)))
        .or_else(|| names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?));
    found.cloned().ok_or_else(|| ReadError::NoSheet { name: wanted.to_owned(), sheets: names.to_vec() })
}

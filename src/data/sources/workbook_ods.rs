//! Reads the sheets of an ods file, cell by cell.
//!
//! The workbook library would fill the whole rectangle out to the farthest cell, and does not tell of merged cells.

use std::io::{BufReader, Cursor, Read};

use calamine::Dimensions;
use foldhash::HashSet;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::data::error::WorkbookFault;
use crate::data::limits::MAX_REPEATED_CELLS;
use crate::data::sources::workbook_cell::WorkbookCell;
use crate::data::sources::workbook_cells::SheetCells;
use crate::data::sources::workbook_merges::fill_down;
use crate::data::sources::workbook_ods_cell::{Fault, OdsCell, Xml, attribute, count};

const MEDIA_TYPE: &str = "application/vnd.oasis.opendocument.spreadsheet";

pub struct OdsSheet {
    pub name: String,
    pub is_visible: bool,
    pub cells: Result<SheetCells, WorkbookFault>,
}

/// The sheets up to the first that is damaged, or `None` for a file of another kind.
pub fn read(file: &[u8]) -> Option<Vec<OdsSheet>> {
    let mut archive = ZipArchive::new(Cursor::new(file)).ok()?;
    let mut media_type = [0; MEDIA_TYPE.len()];
    archive.by_name("mimetype").ok()?.read_exact(&mut media_type).ok()?;
    if media_type != MEDIA_TYPE.as_bytes() {
        return None;
    }
    let mut content = BufReader::new(archive.by_name("content.xml").ok()?);
    let sheets = sheets_in(&mut Xml::new(&mut content));
    (!sheets.is_empty()).then_some(sheets)
}

fn sheets_in(xml: &mut Xml) -> Vec<OdsSheet> {
    let mut sheets = Vec::new();
    let mut hiding_styles = HashSet::default();
    let mut style = None;
    let mut buffer = Vec::new();
    while let Ok(event) = xml.next(&mut buffer) {
        let Event::Start(element) = event else { continue };
        match element.name().into_inner() {
            "style:style" => style = attribute(&element, "style:name"),
            "style:table-properties" if attribute(&element, "table:display").is_some_and(|shown| shown == "false") => {
                hiding_styles.extend(style.take());
            }
            "table:table" => {
                let name = attribute(&element, "table:name").unwrap_or_default();
                let is_visible =
                    attribute(&element, "table:style-name").is_none_or(|own| !hiding_styles.contains(&own));
                let cells = Gathering::default().sheet(xml).map_err(|fault| fault.in_sheet(&name));
                let is_last = cells.is_err();
                sheets.push(OdsSheet { name, is_visible, cells });
                if is_last {
                    break;
                }
            }
            _ => {}
        }
    }
    sheets
}

/// A cell that fills some columns of a row.
struct Run {
    columns: std::ops::Range<u32>,
    cell: WorkbookCell,
}

/// A sheet whose rows are being read.
#[derive(Default)]
struct Gathering {
    sheet: SheetCells,
    merged: Vec<Dimensions>,
    next_row: u32,
}

impl Gathering {
    fn sheet(mut self, xml: &mut Xml) -> Result<SheetCells, Fault> {
        let mut buffer = Vec::new();
        loop {
            match xml.next(&mut buffer)? {
                Event::Start(element) if element.name().into_inner() == "table:table-row" => self.row(&element, xml)?,
                // A drawing or a chart may hold a table of its own.
                Event::Start(element) if element.name().into_inner() == "table:shapes" => xml.skip(&element)?,
                Event::End(element) if element.name().into_inner() == "table:table" => break,
                _ => {}
            }
        }
        if !self.merged.is_empty() {
            fill_down(&mut self.sheet, self.merged);
        }
        Ok(self.sheet)
    }

    fn row(&mut self, element: &BytesStart, xml: &mut Xml) -> Result<(), Fault> {
        let runs = self.runs(xml)?;
        let rows = self.next_row..self.next_row.saturating_add(count(element, "table:number-rows-repeated")?);
        self.next_row = rows.end;
        let width: usize = runs.iter().map(|run| run.columns.len()).sum();
        if width == 0 {
            return Ok(());
        }
        if width.saturating_mul(rows.len()) > MAX_REPEATED_CELLS.saturating_sub(self.sheet.cells.len()) {
            return Err(WorkbookFault::SheetTooLarge.into());
        }
        for row in rows {
            for run in &runs {
                for column in run.columns.clone() {
                    self.sheet.push(row, column, run.cell.clone())?;
                }
            }
        }
        Ok(())
    }

    /// The cells of a row that hold something.
    fn runs(&mut self, xml: &mut Xml) -> Result<Vec<Run>, Fault> {
        let mut runs = Vec::new();
        let mut column: u32 = 0;
        let mut buffer = Vec::new();
        loop {
            match xml.next(&mut buffer)? {
                Event::Start(element) => {
                    let OdsCell { content, repeats, rows_spanned } = OdsCell::read(&element, xml)?;
                    let columns = column..column.saturating_add(repeats);
                    if rows_spanned > 1 {
                        let bottom = self.next_row.saturating_add(rows_spanned - 1);
                        self.merged.push(Dimensions { start: (self.next_row, column), end: (bottom, column) });
                    }
                    column = columns.end;
                    runs.extend(content.map(|cell| Run { columns, cell }));
                }
                Event::End(_) => return Ok(runs),
                _ => {}
            }
        }
    }
}

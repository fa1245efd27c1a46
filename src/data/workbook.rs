//! One sheet of a workbook as CSV, so that it goes through the same layout rules as any other file.

use std::io::{Cursor, Read};

use calamine::{Data, Reader, SheetVisible, Sheets, Style};

use super::{Container, ReadError, fold};
use crate::base::memory::{self, Purpose};

/// A workbook is held in memory while it is read.
const MAX_PACKED: u64 = 1 << 30;
const MAX_TEXT: usize = 2 << 30;

/// The cells that hold something, as row, column and value, in reading order.
type Cells = Vec<(u32, u32, Data)>;

/// A zip archive (xlsx, ods) or a compound file (xls).
pub fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(&[0xd0, 0xcf, 0x11, 0xe0])
}

fn damaged(error: impl ToString) -> ReadError {
    ReadError::Workbook(error.to_string())
}

/// Whether a number format multiplies by 100. A percent sign in quotes, or after a backslash, is only a label.
fn shows_percent(code: &str) -> bool {
    code.split('"').step_by(2).any(|part| part.replace("\\%", "").contains('%'))
}

/// A percentage keeps the number that the sheet shows. Moving the exponent adds no rounding, as multiplying would.
fn as_percent(share: f64) -> String {
    let written = format!("{share:e}");
    let moved = written
        .split_once('e')
        .and_then(|(digits, power)| format!("{digits}e{}", power.parse::<i32>().ok()? + 2).parse().ok());
    format!("{}%", moved.unwrap_or(100.0 * share))
}

fn cells(book: &mut Sheets<Cursor<&[u8]>>, sheet: &str) -> Result<Cells, ReadError> {
    let mut cells = Cells::new();
    if let Sheets::Xlsx(book) = book {
        // Cell by cell, since one stray cell in a far corner would make the whole rectangle enormous.
        let Ok(mut reader) = book.worksheet_cells_reader(sheet) else { return Ok(cells) };
        let is_percent =
            |style: &Style| style.number_format.as_ref().is_some_and(|format| shows_percent(&format.format_code));
        let percents: Vec<bool> = reader.styles().iter().map(is_percent).collect();
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
            let value = match cell.get_value().clone().into() {
                Data::Float(share) if percents.get(style) == Some(&true) => Data::String(as_percent(share)),
                value => value,
            };
            memory::reserve(&mut cells, 1, Purpose::Workbook);
            cells.push((cell.get_position().0, cell.get_position().1, value));
        }
    } else {
        let range = book.worksheet_range(sheet).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        cells.extend(
            range.used_cells().map(|(row, column, value)| (top + row as u32, left + column as u32, value.clone())),
        );
    }
    cells.retain(|cell| cell.2 != Data::Empty);
    cells.sort_unstable_by_key(|cell| (cell.0, cell.1));
    Ok(cells)
}

fn has_data(cells: &Cells) -> bool {
    let is_value = |value: &Data| !matches!(value, Data::String(text) if !super::cell::Sort::of(text).is_value());
    let rows = cells.chunk_by(|a, b| a.0 == b.0);
    rows.filter(|row| row.iter().filter(|cell| is_value(&cell.2)).count() >= 2).nth(1).is_some()
}

fn text(value: &Data) -> String {
    match value {
        Data::Float(number) => zmij::Buffer::new().format(*number).trim_end_matches(".0").to_owned(),
        // No real date lies in the first weeks of 1900, so that is a time which has passed 24 hours.
        Data::DateTime(span) if span.is_duration() || (0.0..42.0).contains(&span.as_f64()) => {
            let milli = (span.as_f64() * 86_400_000.0).round() as i64;
            let clock = format!(
                "{:02}:{:02}:{:02}.{:03}",
                milli / 3_600_000,
                milli / 60_000 % 60,
                milli / 1000 % 60,
                milli % 1000
            );
            clock.trim_end_matches(".000").to_owned()
        }
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
            let full = format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}");
            full.trim_end_matches(".000").trim_end_matches(" 00:00:00").to_owned()
        }
        Data::DurationIso(span) => span.replace("PT", "").replace(['H', 'M'], ":").replace('S', ""),
        // With no line breaks in cells, a line of the text is a row of the sheet.
        other => other.to_string().replace(['\r', '\n', '\0'], " "),
    }
}

/// The named sheet, or the first with data. Notes its name and the others' in `container`.
pub fn to_text(stream: impl Read, wanted: Option<&str>, container: &mut Container) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    if stream.take(MAX_PACKED).read_to_end(&mut bytes)? as u64 == MAX_PACKED {
        return Err(damaged("it is larger than the limit of 1 GiB; save it as CSV"));
    }
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..]))
        .map_err(|_| damaged("it is damaged, locked by a password, or an archive of another kind"))?;
    container.sheets = book.sheet_names();
    let sheets = &container.sheets;
    let visible = book.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let visible: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    let candidates = match wanted {
        None => &visible[..],
        Some(name) => {
            let named =
                sheets.iter().find(|sheet| *sheet == name).or(sheets.iter().find(|sheet| fold(sheet) == fold(name)));
            let found = named.or_else(|| sheets.get(name.parse::<usize>().ok()?.checked_sub(1)?));
            std::slice::from_ref(found.ok_or_else(|| ReadError::NoSheet { name: name.into(), sheets: sheets.clone() })?)
        }
    };
    let mut chosen = None;
    for sheet in candidates {
        let cells = cells(&mut book, sheet)?;
        if has_data(&cells) {
            chosen = Some((sheet, cells));
            break;
        }
        chosen = chosen.or((!cells.is_empty()).then_some((sheet, cells)));
    }
    let (sheet, cells) = chosen.ok_or(ReadError::Empty)?;
    container.sheet = Some(sheet.clone());
    to_csv(&cells)
}

fn to_csv(cells: &Cells) -> Result<Vec<u8>, ReadError> {
    let left = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    let width = cells.iter().map(|cell| (cell.1 - left) as usize + 1).max().unwrap_or(0);
    if width > super::MAX_COLUMNS {
        return Err(ReadError::TooManyColumns(width));
    }
    // The text is about as large as the cells, and may double once as it grows.
    memory::require(2 * size_of_val(cells.as_slice()), Purpose::Workbook);
    let (mut writer, mut next_row) = (csv::Writer::from_writer(Vec::new()), 0);
    for row in cells.chunk_by(|a, b| a.0 == b.0) {
        let mut record = vec![String::new(); width];
        if writer.get_ref().len() + (row[0].0 - next_row) as usize * width > MAX_TEXT {
            return Err(damaged("the sheet unpacks to more than the limit of 2 GiB; save it as CSV"));
        }
        (next_row..row[0].0).try_for_each(|_| writer.write_record(&record)).map_err(damaged)?;
        row.iter().for_each(|cell| record[(cell.1 - left) as usize] = text(&cell.2));
        writer.write_record(&record).map_err(damaged)?;
        next_row = row[0].0.saturating_add(1);
    }
    writer.into_inner().map_err(damaged)
}

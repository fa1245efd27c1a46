//! Tells the zeros that a program stored in place of results from those that a spreadsheet calculated.

use std::io::{Cursor, Read};

use calamine::Data;
use memchr::memmem;
use zip::ZipArchive;

const MOST_SETTINGS_BYTES: u64 = 16 << 20;
const REQUESTS: [&[u8]; 2] = [b"fullCalcOnLoad=\"1\"", b"fullCalcOnLoad=\"true\""];

pub fn is_zero(data: &Data) -> bool {
    match data {
        Data::Float(number) => *number == 0.0,
        Data::DateTime(serial) => serial.as_f64() == 0.0,
        _ => false,
    }
}

/// Whether an xlsx file says that its formulas must be calculated when it is opened.
/// The workbook library does not pass that on.
pub fn asks_to_be_calculated(file: &[u8]) -> bool {
    settings_of(file).is_some_and(|settings| REQUESTS.iter().any(|request| memmem::find(&settings, request).is_some()))
}

fn settings_of(file: &[u8]) -> Option<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(file)).ok()?;
    let mut settings = Vec::new();
    archive.by_name("xl/workbook.xml").ok()?.take(MOST_SETTINGS_BYTES).read_to_end(&mut settings).ok()?;
    Some(settings)
}

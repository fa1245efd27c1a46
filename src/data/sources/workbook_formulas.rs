//! Tells the zeros that a program stored in place of results from those that a spreadsheet calculated.

use std::io::Read;

use calamine::Data;
use flate2::read::DeflateDecoder;
use memchr::memmem;

const SETTINGS_NAME: &[u8] = b"xl/workbook.xml";
const MOST_SETTINGS_BYTES: u64 = 16 << 20;
const REQUESTS: [&[u8]; 2] = [b"fullCalcOnLoad=\"1\"", b"fullCalcOnLoad=\"true\""];

/// The header before each file of a zip archive has this mark and length. The file's name follows it.
const HEADER_MARK: &[u8] = b"PK\x03\x04";
const HEADER_LENGTH: usize = 30;
/// Where its fields of two bytes lie.
const METHOD_AT: usize = 8;
const NAME_LENGTH_AT: usize = 26;
const EXTRA_LENGTH_AT: usize = 28;
/// The method of a file that is not packed.
const STORED: usize = 0;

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
    let mut names = memmem::find_iter(file, SETTINGS_NAME);
    let settings = names.find_map(|name_at| settings_at(&file[name_at.checked_sub(HEADER_LENGTH)?..]));
    settings.is_some_and(|settings| REQUESTS.iter().any(|request| memmem::find(&settings, request).is_some()))
}

/// The workbook's settings, if `entry` starts with their header.
fn settings_at(entry: &[u8]) -> Option<Vec<u8>> {
    let header = entry.get(..HEADER_LENGTH)?;
    let field = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
    if !header.starts_with(HEADER_MARK) || field(NAME_LENGTH_AT) != SETTINGS_NAME.len() {
        return None;
    }
    let content = entry.get(HEADER_LENGTH + SETTINGS_NAME.len() + field(EXTRA_LENGTH_AT)..)?;
    if field(METHOD_AT) == STORED {
        return Some(content[..memmem::find(content, HEADER_MARK).unwrap_or(content.len())].to_vec());
    }
    let mut settings = Vec::new();
    DeflateDecoder::new(content).take(MOST_SETTINGS_BYTES).read_to_end(&mut settings).ok()?;
    Some(settings)
}

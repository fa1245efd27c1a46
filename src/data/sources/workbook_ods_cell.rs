//! One cell of an ods file, from its XML.

use std::io::BufRead;

use calamine::Data;
use jiff::{Span, SpanTotal, Unit};
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::data::cells::typed::Typed;
use crate::data::error::WorkbookFault;
use crate::data::sources::workbook_cell::WorkbookCell;

/// Why a sheet cannot be read.
pub enum Fault {
    Damage(String),
    Limit(WorkbookFault),
}

impl Fault {
    fn damage(cause: impl ToString) -> Self {
        Self::Damage(cause.to_string())
    }

    pub fn in_sheet(self, name: &str) -> WorkbookFault {
        match self {
            Self::Damage(cause) => WorkbookFault::DamagedSheet { name: name.to_owned(), cause },
            Self::Limit(fault) => fault,
        }
    }
}

impl From<WorkbookFault> for Fault {
    fn from(fault: WorkbookFault) -> Self {
        Self::Limit(fault)
    }
}

/// The content of the file, in which every element has a start and an end.
pub struct Xml<'a> {
    reader: Reader<&'a mut dyn BufRead>,
}

impl<'a> Xml<'a> {
    pub fn new(content: &'a mut dyn BufRead) -> Self {
        let mut reader = Reader::from_reader(content);
        reader.config_mut().expand_empty_elements = true;
        Self { reader }
    }

    pub fn next<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Result<Event<'b>, Fault> {
        buffer.clear();
        match self.reader.read_event_into(buffer).map_err(Fault::damage)? {
            Event::Eof => Err(Fault::damage("it is cut short")),
            event => Ok(event),
        }
    }

    pub fn skip(&mut self, element: &BytesStart) -> Result<(), Fault> {
        self.reader.read_to_end_into(element.name(), &mut Vec::new()).map(drop).map_err(Fault::damage)
    }

    /// The text that the open cell shows, or `None` if it has no paragraph. Comments and drawings are no part of it.
    fn shown_text(&mut self) -> Result<Option<String>, Fault> {
        let mut text = String::new();
        let mut has_paragraph = false;
        let mut depth = 0;
        let mut buffer = Vec::new();
        loop {
            match self.next(&mut buffer)? {
                Event::Start(element) if !element.starts_with("text:") => self.skip(&element)?,
                Event::Start(element) => {
                    if matches!(element.name().into_inner(), "text:p" | "text:s" | "text:tab" | "text:line-break") {
                        text.extend(has_paragraph.then_some(' '));
                    }
                    has_paragraph = true;
                    depth += 1;
                }
                Event::End(_) if depth == 0 => return Ok(has_paragraph.then_some(text)),
                Event::End(_) => depth -= 1,
                Event::Text(part) if depth > 0 => text += &part,
                Event::CData(part) => text += &part,
                Event::GeneralRef(name) => match name.resolve_char_ref().map_err(Fault::damage)? {
                    Some(character) => text.push(character),
                    None => text += resolve_xml_entity(&name).unwrap_or_default(),
                },
                _ => {}
            }
        }
    }
}

pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.try_get_attribute(name).ok()??;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

/// An attribute that counts, and is 1 where it is absent.
pub fn count(element: &BytesStart, name: &str) -> Result<u32, Fault> {
    attribute(element, name).map_or(Ok(1), |text| text.parse().map_err(Fault::damage))
}

pub struct OdsCell {
    pub content: Option<WorkbookCell>,
    /// How many columns in a row have it.
    pub repeats: u32,
    pub rows_spanned: u32,
}

impl OdsCell {
    /// Reads on to the end of the cell that `element` starts.
    pub fn read(element: &BytesStart, xml: &mut Xml) -> Result<Self, Fault> {
        let mut cell = Self { content: None, repeats: 1, rows_spanned: 1 };
        let mut is_formula = false;
        let mut is_error = false;
        for found in element.attributes().with_checks(false) {
            let found = found.map_err(Fault::damage)?;
            let value = found.normalized_value(XmlVersion::Implicit1_0).map_err(Fault::damage)?;
            match found.key.into_inner() {
                "table:number-columns-repeated" => cell.repeats = value.parse().map_err(Fault::damage)?,
                "table:number-rows-spanned" => cell.rows_spanned = value.parse().map_err(Fault::damage)?,
                "table:formula" => is_formula = true,
                "calcext:value-type" | "office:value-type" => is_error |= value == "error",
                name => cell.content = cell.content.take().or_else(|| stored_value(name, &value)),
            }
        }
        let shown = xml.shown_text()?;
        // A spreadsheet shows every result that it has calculated. Other programs store nothing, or a zero.
        let has_no_result = cell.content.as_ref().is_none_or(|stored| stored.value == Some(Typed::Number(0.0)));
        if is_formula && shown.is_none() && has_no_result {
            cell.content = Some(WorkbookCell::uncalculated());
        } else if is_error || cell.content.is_none() {
            cell.content = shown.filter(|text| !text.is_empty()).map(|text| WorkbookCell::text(&text));
        }
        Ok(cell)
    }
}

/// The value that an attribute holds, if it is one of those that do.
fn stored_value(name: &str, value: &str) -> Option<WorkbookCell> {
    match name {
        _ if value.is_empty() => None,
        "office:value" => WorkbookCell::new(&fast_float2::parse(value).map_or_else(|_| value.into(), Data::Float)),
        "office:date-value" => WorkbookCell::new(&Data::DateTimeIso(value.to_owned())),
        "office:time-value" => Some(days_of(value).map_or_else(|| WorkbookCell::text(value), WorkbookCell::duration)),
        "office:string-value" | "office:boolean-value" => Some(WorkbookCell::text(value)),
        _ => None,
    }
}

/// Of a duration such as `PT13H30M05S` or `-P1DT2H`.
fn days_of(duration: &str) -> Option<f64> {
    duration.parse::<Span>().ok()?.total(SpanTotal::from(Unit::Day).days_are_24_hours()).ok()
}

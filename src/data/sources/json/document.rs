//! Finds the array of records in a JSON document, without holding the document in memory.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};
use std::ops::Range;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::base::Cancel;
use crate::data::error::{JsonFault, ReadError};
use crate::data::limits::MAX_LINE;
use crate::data::sources::json::non_finite::Masked;
use crate::data::sources::json::records::{BLOCK_BYTES, syntax_fault};
use crate::data::sources::text::Text;

/// An array whose first element is a record.
pub struct Array {
    /// The keys that lead to it, with dots between them. `None` if it is the whole document.
    pub key: Option<String>,
    /// Each holds whole elements, and the commas before them.
    pub blocks: Vec<Range<u64>>,
    length: u64,
}

/// The longest array of records, or `None` if the text is records on lines of their own after all.
pub fn find_array(text: &Text, start: u64) -> Result<Option<Array>, ReadError> {
    let place =
        Place { offset: Cell::new(start), mark: Cell::new(start), last_byte: Cell::new(0), cancel: Cancel::current() };
    let stream = Tracked { stream: BufReader::new(Masked::new(text.stream_from(start))), place: &place };
    let mut parser = serde_json::Deserializer::from_reader(stream);
    let array = Search { place: &place }.deserialize(&mut parser).map_err(|error| {
        if place.is_too_far() {
            JsonFault::LongRecord(text.line_at(place.mark.get())).into()
        } else if error.is_io() {
            io::Error::from(error).into()
        } else {
            ReadError::from(syntax_fault(error.line(), &error))
        }
    })?;
    let end = place.offset.get();
    let is_object = place.last_byte.get() == b'}';
    let is_on_first_line = || text.line_at(end - 1) == 1;
    match (parser.end(), array) {
        (Ok(()), Some(array)) => Ok(Some(array)),
        _ if is_object && is_on_first_line() => Ok(None),
        (Ok(()), None) => Err(JsonFault::NoRecords.into()),
        (Err(_), _) => Err(JsonFault::SecondDocument(text.line_at(place.offset.get() - 1)).into()),
    }
}

/// How far the parser has read, which it does not tell itself. It takes a byte at a time, and none past a bracket.
struct Place {
    offset: Cell<u64>,
    /// The end of the last whole element or field.
    mark: Cell<u64>,
    last_byte: Cell<u8>,
    cancel: Cancel,
}

impl Place {
    fn set_mark(&self) -> u64 {
        self.cancel.check();
        self.mark.set(self.offset.get());
        self.offset.get()
    }

    fn is_too_far(&self) -> bool {
        self.offset.get() - self.mark.get() > MAX_LINE as u64
    }
}

struct Tracked<'a, R> {
    stream: R,
    place: &'a Place,
}

impl<R: Read> Read for Tracked<'_, R> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.place.is_too_far() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let count = self.stream.read(buffer)?;
        if let Some(&last) = buffer[..count].last() {
            self.place.last_byte.set(last);
            self.place.offset.set(self.place.offset.get() + count as u64);
        }
        Ok(count)
    }
}

/// Looks through one value of any type.
#[derive(Clone, Copy)]
struct Search<'a> {
    place: &'a Place,
}

impl<'de> DeserializeSeed<'de> for Search<'_> {
    type Value = Option<Array>;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Search<'_> {
    type Value = Option<Array>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut elements: S) -> Result<Self::Value, S::Error> {
        let start = self.place.set_mark();
        let mut block = start..start;
        let mut array = Array { key: None, blocks: Vec::new(), length: 0 };
        let mut has_records = false;
        while elements.next_element::<IgnoredAny>()?.is_some() {
            has_records |= array.length == 0 && self.place.last_byte.get() == b'}';
            array.length += 1;
            block.end = self.place.set_mark();
            if block.end - block.start >= BLOCK_BYTES {
                array.blocks.push(block.clone());
                block.start = block.end;
            }
        }
        if !block.is_empty() {
            array.blocks.push(block);
        }
        Ok(has_records.then_some(array))
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut longest: Option<Array> = None;
        while let Some(key) = map.next_key::<String>()? {
            let found = map.next_value_seed(self)?;
            self.place.set_mark();
            if let Some(array) = found
                && longest.as_ref().is_none_or(|longest| array.length > longest.length)
            {
                let key = match &array.key {
                    Some(inner) => format!("{key}.{inner}"),
                    None => key,
                };
                longest = Some(Array { key: Some(key), ..array });
            }
        }
        Ok(longest)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_str<E>(self, _: &str) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }
}

//! What can be wrong with a chunk of text.

use crate::data::error::ReadError;
use crate::data::sources::text::{Flaw, Text};

/// A fault, by its offset in the text.
///
/// It becomes an error only once it is known that the chunk began at a record, since its line takes long to count.
#[derive(Debug)]
pub enum Damage {
    Read(ReadError),
    NotText { offset: u64, flaw: Flaw },
    LongLine { offset: u64 },
    StrayQuote { offset: u64 },
    ReorderedHeader { offset: u64 },
    FieldCount { offset: u64, found: usize, width: usize },
}

impl Damage {
    pub fn into_error(self, text: &Text) -> ReadError {
        if text.was_touched() {
            return ReadError::Changed;
        }
        match self {
            Self::Read(error) => error,
            Self::NotText { offset, flaw } => text.error_for(flaw, offset),
            Self::LongLine { offset } => ReadError::LongLine(text.line_at(offset)),
            Self::StrayQuote { offset } => ReadError::StrayQuote(text.line_at(offset)),
            Self::ReorderedHeader { offset } => ReadError::Reordered(text.line_at(offset)),
            Self::FieldCount { offset, found, width } => {
                let line = text.line_at(offset);
                if found > width {
                    ReadError::ExtraFields { line, found, width }
                } else {
                    ReadError::Gap { line, found, width }
                }
            }
        }
    }
}

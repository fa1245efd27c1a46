//! Reads records by their likeness to an earlier one.
//!
//! Records that a program wrote differ only in their values. So the parser reads one record, and what lies between its
//! values becomes a pattern. A record with the same bytes there, and valid values, is valid and has the same fields.

use serde::de::Error;

use crate::data::sources::json::fields::each_field;
use crate::data::sources::json::non_finite::masked;
use crate::data::sources::json::value::Value;

/// A record without its values.
pub struct Pattern<'a> {
    gaps: Vec<Gap<'a>>,
    /// What follows the last value.
    tail: &'a [u8],
}

/// The place of one value.
struct Gap<'a> {
    /// What lies between it and the value before.
    lead: &'a [u8],
    field: usize,
    /// It held a record too deep to take apart. Any other record would have fields of its own.
    takes_record: bool,
}

impl<'a> Pattern<'a> {
    /// The pattern of a record, which must be all of the text. `number_of` numbers the fields by their names.
    pub fn of(record: &'a [u8], mut number_of: impl FnMut(&str) -> usize) -> serde_json::Result<Self> {
        let strict = String::from_utf8(masked(record)).map_err(Error::custom)?;
        let mut gaps = Vec::new();
        let mut end = 0;
        each_field(&strict, &mut |name, value| {
            let start = value.as_ptr().addr() - strict.as_ptr().addr();
            gaps.push(Gap { lead: &record[end..start], field: number_of(name), takes_record: value.starts_with('{') });
            end = start + value.len();
        })?;
        Ok(Self { gaps, tail: &record[end..] })
    }

    /// The field of each value.
    pub fn fields(&self) -> impl Iterator<Item = usize> {
        self.gaps.iter().map(|gap| gap.field)
    }

    /// If some text starts with a record of this pattern, gives its length and leaves its values.
    #[inline]
    pub fn read(&self, text: &'a [u8], values: &mut Vec<Value<'a>>) -> Option<usize> {
        values.clear();
        let mut rest = text;
        for gap in &self.gaps {
            rest = after(gap.lead, rest)?;
            if rest.first() == Some(&b'{') && !gap.takes_record {
                return None;
            }
            let value = Value::starting(rest)?;
            values.push(value);
            rest = &rest[value.written().len()..];
        }
        Some(text.len() - after(self.tail, rest)?.len())
    }
}

/// As `strip_prefix`, whose call to the system's library takes longer than comparing a short name does.
#[inline(always)]
fn after<'a>(prefix: &[u8], text: &'a [u8]) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    let is_same = match prefix.len() {
        1 => start[0] == prefix[0],
        4..=8 => have_same_ends::<4>(start, prefix),
        9..=16 => have_same_ends::<8>(start, prefix),
        _ => start == prefix,
    };
    is_same.then_some(rest)
}

#[inline(always)]
fn have_same_ends<const BYTES: usize>(one: &[u8], other: &[u8]) -> bool {
    one.first_chunk::<BYTES>() == other.first_chunk() && one.last_chunk::<BYTES>() == other.last_chunk()
}

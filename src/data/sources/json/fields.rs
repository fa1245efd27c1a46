//! The fields of one record, with those of nested records under dotted names.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde_json::value::RawValue;

/// A record that lies deeper is one cell. Each level is parsed anew, so this bounds the work.
const DEEPEST: usize = 16;

/// Hears the name of each field, and the part of the record's text that is its value.
pub type TakeField<'a, 'f> = dyn FnMut(&str, &'a str) + 'f;

/// Goes through the fields of a record, which must be all of the text.
pub fn each_field<'a>(record: &'a str, take: &mut TakeField<'a, '_>) -> serde_json::Result<()> {
    Fields { path: &mut String::new(), depth: 0, take }.read(record)
}

/// It borrows from the text unless it has escapes.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

struct Fields<'a, 'v, 'f> {
    /// What the names of this record's fields start with.
    path: &'v mut String,
    depth: usize,
    take: &'v mut TakeField<'a, 'f>,
}

impl<'a> Fields<'a, '_, '_> {
    fn read(self, record: &'a str) -> serde_json::Result<()> {
        let mut parser = serde_json::Deserializer::from_str(record);
        parser.deserialize_map(self)?;
        parser.end()
    }
}

impl<'a> Visitor<'a> for Fields<'a, '_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a record")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        let prefix = self.path.len();
        while let Some((Key(key), value)) = map.next_entry::<Key, &RawValue>()? {
            self.path.truncate(prefix);
            self.path.push_str(&key);
            if value.get().starts_with('{') && self.depth < DEEPEST {
                self.path.push('.');
                let nested = Fields { path: &mut *self.path, depth: self.depth + 1, take: &mut *self.take };
                nested.read(value.get()).map_err(M::Error::custom)?;
            } else {
                (self.take)(self.path, value.get());
            }
        }
        Ok(())
    }
}

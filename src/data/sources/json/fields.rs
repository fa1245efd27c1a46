//! The fields of one record, with those of nested records under dotted names.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::data::cells::typed::Typed;

/// A record that lies deeper is one cell. Each level is parsed anew, so this bounds the work.
const DEEPEST: usize = 16;

/// A field's value as it is written. It is valid JSON.
#[derive(Clone, Copy)]
pub struct Value<'a>(&'a str);

impl<'a> Value<'a> {
    pub const NULL: Self = Self("null");

    pub fn is_null(self) -> bool {
        self.0 == Self::NULL.0
    }

    pub fn typed(self) -> Option<Typed> {
        fast_float2::parse(self.0).ok().filter(|number: &f64| number.is_finite()).map(Typed::Number)
    }

    /// What its cell shows, on one line. A list is shown as it is written.
    pub fn text(self) -> Cow<'a, str> {
        const BREAKS: [char; 3] = ['\r', '\n', '\0'];
        match self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) if !inner.contains('\\') => inner.into(),
            // Half of a surrogate pair is no text, and stays as it is written.
            Some(inner) => {
                serde_json::from_str(self.0).map_or(inner.into(), |text: String| text.replace(BREAKS, " ").into())
            }
            None if self.is_null() => "".into(),
            None if self.0.starts_with(['[', '{']) => self.0.replace(BREAKS, " ").into(),
            None => self.0.into(),
        }
    }
}

/// Hears the name and the value of each field.
pub type TakeField<'a, 'f> = dyn FnMut(&str, Value<'a>) + 'f;

/// Goes through the fields of a record, which must be all of the text. `path` is only room for their names.
pub fn each_field<'a>(record: &'a str, path: &mut String, take: &mut TakeField<'a, '_>) -> serde_json::Result<()> {
    path.clear();
    Fields { path, depth: 0, take }.read(record)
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
                (self.take)(self.path, Value(value.get()));
            }
        }
        Ok(())
    }
}

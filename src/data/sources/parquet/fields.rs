//! The columns that a Parquet file's tree of fields makes.

use std::sync::OnceLock;

use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::{SchemaDescriptor, Type};

use crate::data::find::record::Cell;
use crate::data::sources::named::NamedColumn;
use crate::data::sources::parquet::cursor::IdleCursors;
use crate::data::sources::parquet::meaning::{Meaning, Shown};

/// A column of the table.
pub struct Field {
    /// With those of the structs that hold it, and dots between them.
    name: String,
    /// `None` for a list or a map, which has no one value in a row and is never decoded.
    pub leaf: Option<Leaf>,
}

/// A column as it is stored.
pub struct Leaf {
    pub position: usize,
    pub meaning: Meaning,
    pub cursors: IdleCursors,
    /// Those of the first block. The schema, the first reading and the first screen all need them.
    pub first_cells: OnceLock<Vec<Shown>>,
}

impl Field {
    pub fn named(&self) -> NamedColumn {
        let example = self.leaf.as_ref().and_then(|leaf| leaf.meaning.typed(0.0));
        NamedColumn { name: self.name.clone(), example: example.map(|typed| Cell::new("", Some(typed))) }
    }
}

pub fn fields_of(schema: &SchemaDescriptor) -> Vec<Field> {
    let mut fields = Vec::new();
    for (position, column) in schema.columns().iter().enumerate() {
        let path = column.path().parts();
        fields.push(if column.max_rep_level() == 0 {
            let leaf = Leaf {
                position,
                meaning: Meaning::of(column),
                cursors: IdleCursors::default(),
                first_cells: OnceLock::new(),
            };
            Field { name: path.join("."), leaf: Some(leaf) }
        } else {
            Field { name: list_name(schema.get_column_root(position), path), leaf: None }
        });
    }
    // A map, or a list of structs, is stored as several columns.
    fields.dedup_by(|next, one| next.leaf.is_none() && one.leaf.is_none() && next.name == one.name);
    fields
}

/// The start of a path, as far as the first list or map on it.
fn list_name(mut field: &Type, path: &[String]) -> String {
    let mut length = 1;
    while field.is_group()
        && !is_list(field)
        && let Some(name) = path.get(length)
        && let Some(inner) = field.get_fields().iter().find(|inner| inner.name() == name)
    {
        field = inner;
        length += 1;
    }
    path[..length].join(".")
}

fn is_list(field: &Type) -> bool {
    let info = field.get_basic_info();
    matches!(info.converted_type(), ConvertedType::LIST | ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE)
        || info.has_repetition() && info.repetition() == Repetition::REPEATED
}

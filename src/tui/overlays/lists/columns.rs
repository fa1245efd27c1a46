//! The table's columns as items.

use super::picker::{Item, item};
use crate::data::{Kind, Schema};

const LONGEST_EXAMPLE: usize = 16;

/// Which kind of column is likelier to be wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum First {
    Numbers,
    Text,
    /// Text that sorts the rows into groups.
    Repeating,
}

/// Every column with one of its values.
pub fn columns<C>(schema: &Schema, first: First, choice: impl Fn(usize) -> C) -> Vec<Item<C>> {
    let is_likelier = |&column: &usize| match first {
        First::Numbers => schema.columns[column].kind != Kind::Text,
        First::Text => schema.columns[column].kind == Kind::Text,
        First::Repeating => schema.columns[column].repeats,
    };
    let (likelier, others): (Vec<usize>, Vec<usize>) = (0..schema.width()).partition(is_likelier);
    let item = |column: usize| {
        let example: String = schema.columns[column].example.chars().take(LONGEST_EXAMPLE).collect();
        item(schema.name(column), example, choice(column))
    };
    likelier.into_iter().chain(others).map(item).collect()
}

/// The same, and last an item with the label `none` that stands for no column.
pub fn columns_or_none<C>(schema: &Schema, first: First, none: &str, choice: fn(Option<usize>) -> C) -> Vec<Item<C>> {
    let mut items = columns(schema, first, |column| choice(Some(column)));
    items.push(item(none, "", choice(None)));
    items
}

//! A formula that is being typed into a list of columns, as items.

use super::picker::{Item, item};
use crate::data::Schema;

const MOST_COMPLETIONS: usize = 20;

/// The formula as it stands, and then with each name that its last word could be the start of.
pub fn items<C>(text: &str, schema: &Schema, choice: impl Fn(usize) -> Option<C>) -> Vec<Item<C>> {
    let mut seen = Vec::new();
    let mut items = Vec::new();
    for text in [text.to_owned()].into_iter().chain(schema.completions(text).take(MOST_COMPLETIONS)) {
        // Brackets that are still open are closed for the user.
        let closing = ")".repeat(text.matches('(').count().saturating_sub(text.matches(')').count()));
        let Ok(column) = schema.find_or_derive(&format!("{text}{closing}")) else { continue };
        if schema.formula(column).is_some() && !seen.contains(&column) {
            seen.push(column);
            items.extend(choice(column).map(|choice| item(text, "formula", choice)));
        }
    }
    items
}

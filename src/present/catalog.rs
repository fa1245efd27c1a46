//! Words for the tables of a file that holds several.

use super::number::count;
use crate::data::{Catalog, ListedTable, Place};

/// A note names so many of the other tables.
const MOST_NAMED: usize = 3;

/// "lines 3-27"
pub fn place(table: &ListedTable) -> String {
    match &table.place {
        Place::Lines(lines) => format!("lines {}-{}", lines.start(), lines.end()),
        Place::File(name) => name.clone(),
    }
}

fn over(catalog: &Catalog) -> &'static str {
    if catalog.is_partial { "over " } else { "" }
}

/// "table 2 of 3 (lines 30-41)", or "2 of 3 tables"
pub fn read(catalog: &Catalog) -> String {
    let of = format!("{}{}", over(catalog), count(catalog.tables.len()));
    match catalog.read[..] {
        [only] if catalog.tables.len() == 1 => place(&catalog.tables[only]),
        [only] => format!("table {} of {of} ({})", only + 1, place(&catalog.tables[only])),
        _ => format!("{} of {of} tables", count(catalog.read.len())),
    }
}

/// `way` is the key or the flag that picks a table.
pub fn others(catalog: &Catalog, way: &str) -> String {
    let mut named: Vec<String> =
        catalog.others().take(MOST_NAMED).map(|(number, table)| format!("table {number} ({})", place(table))).collect();
    let unnamed = catalog.tables.len() - catalog.read.len() - named.len();
    if unnamed > 0 {
        named.push(format!("{}{} more", over(catalog), count(unnamed)));
    }
    format!("This is {}; {way} picks another. Not read: {}.", read(catalog), named.join(", "))
}

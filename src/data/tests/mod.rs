//! Files as people save them give the values of a clean one, or a refusal that names the cause.

mod cells;
mod codes;
mod expressions;
mod formats;
mod growth;
mod json;
mod layouts;
mod parquet;
mod readers;
mod sheets;
mod sources;
mod tables;
mod textbook;
mod units;

use crate::data::{Input, Origin, ReadError, ReadOptions, Source, Table};

/// A column's values in the rows that are not totals.
fn column(table: &Table, name: &str) -> Result<Vec<f64>, ReadError> {
    let column = table.column(table.schema().find(name)?)?;
    Ok((0..table.rows()).filter(|row| !table.totals.contains(row)).map(|row| column.values.get(row)).collect())
}

fn open(path: &std::path::Path, options: &ReadOptions) -> Result<Table, ReadError> {
    let source = Source::open(&Input::new(Origin::Path(path.into())), options, |_, _| ())?;
    Table::load(source.with_late_columns()?.unwrap_or(source), &[], |_| ())
}

fn names_of(table: &Table) -> Vec<String> {
    table.schema().columns.iter().map(|column| column.name.clone()).collect()
}

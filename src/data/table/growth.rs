//! A table of a source that is still being written, and the longer tables that follow from it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::base::Mask;
use crate::data::error::ReadError;
use crate::data::pipeline::lock;
use crate::data::table::Table;
use crate::data::table::categories::Categories;
use crate::data::table::column_builder::ColumnBuilder;
use crate::data::table::memo::{Memo, TextComparison};

/// What the tables of one live source have worked out, so that a longer one reads only its new rows.
#[derive(Default)]
pub struct Beginnings {
    columns: Mutex<BTreeMap<usize, BegunColumn>>,
    /// Of these, only the comparisons and the groups are kept.
    texts: Memo,
}

struct BegunColumn {
    builder: ColumnBuilder,
    missing_texts: Vec<String>,
}

impl Table {
    /// This table with all the whole rows that its source has by now. Only their bytes are read.
    pub fn grown(&self) -> Result<Self, ReadError> {
        let mut index = self.index.clone();
        for rows in self.source.reader().read_on(index.next_number())? {
            index.add_block(rows)?;
        }
        Ok(Self {
            source: self.source.clone(),
            index,
            stage: self.stage,
            totals: self.totals.clone(),
            memo: Memo::default(),
            beginnings: self.beginnings.clone(),
        })
    }

    /// A column's first rows, as a shorter table has read them.
    pub(super) fn begun_column(&self, column: usize, missing_texts: &[String]) -> Option<ColumnBuilder> {
        let columns = lock(&self.beginnings.as_ref()?.columns);
        let begun = columns.get(&column).filter(|begun| begun.missing_texts == missing_texts)?;
        (begun.builder.rows() <= self.rows()).then(|| begun.builder.clone())
    }

    pub(super) fn keep_builder(&self, builder: &ColumnBuilder, missing_texts: &[String]) {
        if let Some(beginnings) = &self.beginnings {
            let begun = BegunColumn { builder: builder.clone(), missing_texts: missing_texts.to_vec() };
            lock(&beginnings.columns).insert(builder.column(), begun);
        }
    }

    pub(super) fn keep_only_builders_of(&self, columns: &[usize]) {
        if let Some(beginnings) = &self.beginnings {
            lock(&beginnings.columns).retain(|column, _| columns.contains(column));
        }
    }

    pub(super) fn begun_comparison(&self, comparison: &TextComparison) -> Option<Arc<Mask>> {
        self.beginnings.as_ref()?.texts.passing(comparison).filter(|passing| passing.len() <= self.rows())
    }

    pub(super) fn begun_categories(&self, column: usize) -> Option<Arc<Categories>> {
        self.beginnings.as_ref()?.texts.categories(column).filter(|known| known.codes.len() <= self.rows())
    }

    fn memos(&self) -> impl Iterator<Item = &Memo> {
        [&self.memo].into_iter().chain(self.beginnings.as_ref().map(|beginnings| &beginnings.texts))
    }

    pub(super) fn keep_passing(&self, comparison: &TextComparison, passing: &Arc<Mask>) {
        self.memos().for_each(|memo| memo.keep_passing(comparison.clone(), passing.clone()));
    }

    pub(super) fn keep_categories(&self, column: usize, categories: Arc<Categories>) {
        self.memos().for_each(|memo| memo.keep_categories(column, categories.clone()));
    }
}

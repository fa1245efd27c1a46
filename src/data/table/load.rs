//! The first reading of a source, which counts its rows and parses the columns that are wanted at once.

use std::sync::Arc;

use crate::data::cells::codes::MissingCodes;
use crate::data::cells::parser::Parser;
use crate::data::error::ReadError;
use crate::data::find::totals;
use crate::data::limits::MAX_GROUPS;
use crate::data::sources::Source;
use crate::data::sources::reader::{Grouping, Progress};
use crate::data::split::coder::Coder;
use crate::data::table::categories::CategoriesBuilder;
use crate::data::table::column_builder::{ColumnBuilder, Verdict, add_block, first_parsers};
use crate::data::table::index::Index;
use crate::data::table::memo::Memo;
use crate::data::table::{Stage, Table};

/// A table part of the way through its first reading.
pub struct Loading<'a> {
    pub progress: Progress,
    source: &'a Arc<Source>,
    index: &'a Index,
    builders: &'a [ColumnBuilder],
}

impl Loading<'_> {
    /// The rows so far. A column whose format is still in doubt is parsed again if it is asked for.
    pub fn snapshot(&self) -> Table {
        let table = Table::loading(self.source.clone(), self.index.clone());
        let settled = self.builders.iter().filter(|builder| matches!(builder.judge(self.source), Verdict::Right));
        let columns = settled
            .map(|builder| (builder.column(), builder.snapshot(self.source, &MissingCodes::default())))
            .collect();
        table.memo.keep_columns(columns, &MissingCodes::default());
        table
    }
}

impl Table {
    /// Reads the whole source once, parsing the wanted columns on the way. `watch` is called after each block.
    pub fn load(source: Source, wanted: &[usize], watch: impl FnMut(&Loading) + Send) -> Result<Self, ReadError> {
        Self::load_grouped(source, wanted, None, watch)
    }

    /// The same, which may spare [`Table::categories`] a reading for the column `group`.
    pub fn load_grouped(
        source: Source,
        wanted: &[usize],
        group: Option<usize>,
        mut watch: impl FnMut(&Loading) + Send,
    ) -> Result<Self, ReadError> {
        let source = Arc::new(source);
        let parsers: Vec<Parser> = first_parsers(&source, wanted);
        let mut builders: Vec<ColumnBuilder> = parsers.iter().copied().map(ColumnBuilder::new).collect();
        let mut index = Index::default();
        let total = Some(source.size_in_bytes());
        let coder = Coder::default();
        let grouping = group.map(|column| Grouping { column, coder: &coder });
        let mut categories: Option<CategoriesBuilder> = None;
        source.reader().read_all_grouped(&parsers, grouping, &mut |block| {
            if let Some((codes, column)) = block.codes.zip(group) {
                let categories = categories.get_or_insert_default();
                categories.add(codes, &coder);
                if categories.count() > MAX_GROUPS {
                    return Err(ReadError::TooManyGroups(source.schema().name(column).to_owned()));
                }
            }
            index.add_block(block.rows)?;
            add_block(&mut builders, block.columns);
            let progress = Progress { bytes: block.bytes_read, total, rows: index.rows() };
            watch(&Loading { progress, source: &source, index: &index, builders: &builders });
            Ok(())
        })?;
        if index.rows() == 0 {
            return Err(ReadError::NoRows);
        }
        let mut table = Self::loading(source, index);
        let missing = MissingCodes::default();
        table.memo.keep_columns(table.finish_columns(builders, &missing)?, &missing);
        if let Some((categories, column)) = categories.zip(group) {
            table.keep_categories(column, Arc::new(categories.finish()));
        }
        table.totals = totals::find(&table)?;
        table.stage = Stage::Complete;
        Ok(table)
    }

    /// The start of an input that is still being copied, as a table that is not yet complete.
    pub fn first_rows(start: Source) -> Result<Self, ReadError> {
        Ok(Self { stage: Stage::Loading, ..Self::load(start, &[], |_| ())? })
    }

    fn loading(source: Arc<Source>, index: Index) -> Self {
        let beginnings = source.is_live().then(Arc::default);
        Self { source, index, stage: Stage::Loading, totals: Vec::new(), memo: Memo::default(), beginnings }
    }
}

//! Cuts row groups into stretches, which one thread decodes, and those into blocks, which are quick to show.

use std::ops::Range;

use parquet::file::metadata::ParquetMetaData;

use crate::data::error::ReadError;
use crate::data::limits::MAX_ROWS;
use crate::data::sources::parquet::file::damage;

/// A page that two stretches share is unpacked twice, so a stretch is several pages long.
const MOST_ROWS_IN_STRETCH: usize = 1 << 19;
const MOST_ROWS_IN_BLOCK: usize = 1 << 12;
const MOST_CELLS_IN_BLOCK: usize = 1 << 16;
const MOST_BYTES_IN_BLOCK: usize = 4 << 20;

/// Some rows of one row group, counted from its start.
#[derive(Clone)]
pub struct Run {
    pub group: usize,
    pub rows: Range<usize>,
}

/// A run of whole blocks.
pub struct Stretch {
    pub run: Run,
    pub first_block: usize,
    block_rows: usize,
    /// Of the whole file.
    pub rows_before: usize,
}

impl Stretch {
    pub fn blocks(&self) -> impl Iterator<Item = Run> {
        (0..self.block_count()).map(|place| self.block(place))
    }

    fn block_count(&self) -> usize {
        self.run.rows.len().div_ceil(self.block_rows)
    }

    fn block(&self, place: usize) -> Run {
        let start = self.run.rows.start + place * self.block_rows;
        Run { group: self.run.group, rows: start..self.run.rows.end.min(start + self.block_rows) }
    }
}

/// There is at least one.
pub fn stretches_of(footer: &ParquetMetaData, width: usize) -> Result<Vec<Stretch>, ReadError> {
    let mut stretches: Vec<Stretch> = Vec::new();
    let mut rows_before = 0;
    for (group, row_group) in footer.row_groups().iter().enumerate() {
        let rows = usize::try_from(row_group.num_rows()).map_err(|_| damage("a count of rows is negative"))?;
        if rows > MAX_ROWS - rows_before {
            return Err(ReadError::TooManyRows);
        }
        let row_bytes = usize::try_from(row_group.total_byte_size()).unwrap_or(0) / rows.max(1);
        let block_rows =
            (MOST_CELLS_IN_BLOCK / width).min(MOST_BYTES_IN_BLOCK / row_bytes.max(1)).clamp(1, MOST_ROWS_IN_BLOCK);
        let mut start = 0;
        while start < rows {
            // The very first is one block, so that it is on screen at once.
            let length = if stretches.is_empty() { block_rows } else { MOST_ROWS_IN_STRETCH };
            let end = rows.min(start + length);
            let first_block = stretches.last().map_or(0, |last| last.first_block + last.block_count());
            stretches.push(Stretch { run: Run { group, rows: start..end }, first_block, block_rows, rows_before });
            rows_before += end - start;
            start = end;
        }
    }
    if i64::try_from(rows_before) != Ok(footer.file_metadata().num_rows()) {
        return Err(damage("its counts of rows disagree").into());
    }
    if stretches.is_empty() { Err(ReadError::NoRows) } else { Ok(stretches) }
}

/// The rows of a block, by its number in the file.
pub fn block_at(stretches: &[Stretch], block: usize) -> Run {
    let stretch = &stretches[stretches.partition_point(|stretch| stretch.first_block <= block) - 1];
    stretch.block(block - stretch.first_block)
}

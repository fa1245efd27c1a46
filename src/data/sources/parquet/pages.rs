//! The pages of one column in one row group. The library trusts the sizes that a page claims, so they are checked here.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use bytes::Bytes;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::{ChunkReader, Length};
use parquet::file::serialized_reader::SerializedPageReader;

use crate::data::limits::MAX_PARQUET_PAGE;
use crate::data::sources::parquet::file::{damage, read_bytes};
use crate::data::sources::store::{Store, StoreStream};

/// A page of this size is believed whatever the footer says, since some writers count badly.
const SMALL_PAGE: u64 = 16 << 20;
const HEADER_BUFFER: usize = 512;
/// How Thrift marks the next field as a 32-bit integer.
const NEXT_INTEGER: u8 = 0x15;

pub struct Pages(SerializedPageReader<Chunk>);

impl Pages {
    pub fn new(store: &Store, chunk: &ColumnChunkMetaData, rows: usize) -> Result<Self> {
        let start = chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
        if start < 0 || chunk.compressed_size() < 0 {
            return Err(damage("a column lies outside the file"));
        }
        let largest_page = u64::try_from(chunk.uncompressed_size()).unwrap_or(0).clamp(SMALL_PAGE, MAX_PARQUET_PAGE);
        let bytes = Arc::new(Chunk { store: store.clone(), largest_page });
        Ok(Self(SerializedPageReader::new(bytes, chunk, rows, None)?))
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        match self.0.get_next_page()? {
            // Only an empty value of fixed length could take less than a byte.
            Some(Page::DictionaryPage { buf, num_values, .. }) if num_values as usize > buf.len() + 1 => {
                Err(damage("a dictionary claims more values than it holds"))
            }
            page => Ok(page),
        }
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.0.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.0.skip_next_page()
    }
}

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

struct Chunk {
    store: Store,
    /// In bytes, once it is unpacked.
    largest_page: u64,
}

impl Length for Chunk {
    fn len(&self) -> u64 {
        self.store.len()
    }
}

impl ChunkReader for Chunk {
    type T = Header;

    fn get_read(&self, start: u64) -> Result<Header> {
        let stream = BufReader::with_capacity(HEADER_BUFFER, self.store.stream_from(start));
        Ok(Header { stream, unchecked_limit: Some(self.largest_page) })
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        let bytes = read_bytes(&self.store, start, length as u64)?;
        if bytes.len() == length { Ok(bytes.into()) } else { Err(damage("a page lies outside the file")) }
    }
}

/// The header of a page. It is checked only once it is read, since the library also asks for streams that it never uses.
struct Header {
    stream: BufReader<StoreStream>,
    unchecked_limit: Option<u64>,
}

impl Read for Header {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(limit) = self.unchecked_limit.take()
            && unpacked_size(self.stream.fill_buf()?).is_none_or(|size| size > limit)
        {
            return Err(io::Error::other(
                "a page has no header, or claims a size that is impossible or beyond the limit",
            ));
        }
        self.stream.read(buffer)
    }
}

/// A header starts with the page's type and then this size, which is doubled and written seven bits to a byte.
fn unpacked_size(header: &[u8]) -> Option<u64> {
    let [NEXT_INTEGER, _, NEXT_INTEGER, size @ ..] = header else { return None };
    let last = size.iter().take(5).position(|byte| byte & 0x80 == 0)?;
    Some(size[..=last].iter().rev().fold(0, |high, byte| high << 7 | u64::from(byte & 0x7f)) / 2)
}

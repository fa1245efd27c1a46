//! An input as UTF-8 text that can be read at any position.

use std::io::{self, BufRead, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::base::Cancel;
use crate::data::error::ReadError;
use crate::data::limits::MAX_LINE;
use crate::data::options::ReadOptions;
use crate::data::sources::format::foreign_encoding;
use crate::data::sources::input::Contents;
use crate::data::sources::store::{Store, StoreStream, Watcher};

/// How much is read at a time to count lines.
const STEP: usize = 1 << 20;
/// The same, backwards, to find where the last whole line ends.
const LAST_LINE_STEP: u64 = 4 << 10;

/// Why some bytes are not text.
#[derive(Clone, Copy, Debug)]
pub enum Flaw {
    ZeroByte,
    WrongEncoding,
}

/// Bytes that should be UTF-8. They are checked only as they are read, by [`Text::first_flaw`].
#[derive(Clone)]
pub struct Text {
    store: Store,
    /// When its file was last changed, as of its opening.
    modified: Option<SystemTime>,
    /// In text that is still being written, the end of the whole lines that have been taken in.
    live_length: Option<Arc<AtomicU64>>,
    /// What it was decoded from, unless that is UTF-8.
    pub encoding: Option<&'static Encoding>,
}

impl Text {
    /// Text that is packed or in another encoding is copied. Any other is read where it lies.
    pub fn decode(mut contents: Contents, options: &ReadOptions, watch: &mut Watcher) -> Result<Self, ReadError> {
        let encoding = foreign_encoding(contents.stream.fill_buf()?, options);
        let is_copied = contents.packing.is_some() || encoding.is_some();
        let is_live = !is_copied && contents.stored.may_grow(options);
        let store = if is_copied {
            let mut decoder = DecodeReaderBytesBuilder::new();
            decoder.encoding(encoding).bom_override(true).utf8_passthru(true);
            let cancel = Cancel::current();
            let watch: &mut Watcher = &mut |bytes, first_lines| {
                cancel.check();
                watch(bytes, first_lines);
            };
            Store::copy_of(decoder.build(contents.stream), |_| true, watch)?
        } else {
            contents.stored
        };
        let text = Self { modified: store.modified(), store, live_length: is_live.then(Arc::default), encoding };
        text.take_in_whole_lines()?;
        Ok(text)
    }

    pub fn is_live(&self) -> bool {
        self.live_length.is_some()
    }

    /// Lengthens live text to the end of the last whole line that its store has by now, and gives its length.
    pub fn take_in_whole_lines(&self) -> Result<u64, ReadError> {
        let Some(length) = &self.live_length else { return Ok(self.len()) };
        let stored = self.store.len_now();
        let mut end = stored;
        while end > self.len() && stored - end <= MAX_LINE as u64 {
            let start = end.saturating_sub(LAST_LINE_STEP).max(self.len());
            let mut bytes = vec![0; (end - start) as usize];
            self.fill(&mut bytes, start)?;
            if let Some(place) = memchr::memrchr(b'\n', &bytes) {
                length.fetch_max(start + place as u64 + 1, Ordering::Relaxed);
            }
            end = start;
        }
        if end > self.len() { Err(ReadError::LongLine(self.line_at(self.len()))) } else { Ok(self.len()) }
    }

    pub fn in_memory(bytes: &[u8]) -> Self {
        Self { store: Store::in_memory(bytes.to_vec()), modified: None, live_length: None, encoding: None }
    }

    /// What has been appended counts only once it is taken in.
    pub fn len(&self) -> u64 {
        self.live_length.as_ref().map_or(self.store.len(), |length| length.load(Ordering::Relaxed))
    }

    /// Whether its file has been written to since it was opened, where that is not expected.
    pub fn was_touched(&self) -> bool {
        !self.is_live() && self.store.modified() != self.modified
    }

    pub fn stream_from(&self, offset: u64) -> io::Take<StoreStream> {
        self.store.stream_from(offset).take(self.len().saturating_sub(offset))
    }

    /// Fills a buffer from an offset on. Only a file that has been cut short has too few bytes.
    pub fn fill(&self, buffer: &mut [u8], offset: u64) -> Result<(), ReadError> {
        self.store.stream_from(offset).read_exact(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => ReadError::Changed,
            _ => error.into(),
        })
    }

    /// The bytes of a range, as far as the text goes.
    pub fn read(&self, range: Range<u64>) -> Result<Vec<u8>, ReadError> {
        let length = range.end.min(self.len()).saturating_sub(range.start);
        let mut bytes = vec![0; length as usize];
        self.fill(&mut bytes, range.start)?;
        Ok(bytes)
    }

    /// The offset at which a line starts, counted from 1, if the text has it.
    pub fn start_of_line(&self, line: usize) -> Option<u64> {
        let Some(ends_before) = line.checked_sub(2) else { return Some(0) };
        self.line_starts(0..self.len()).nth(ends_before).filter(|&start| start < self.len())
    }

    /// The line, from 1, that holds an offset. It counts from the start, so it is for messages.
    pub fn line_at(&self, offset: u64) -> usize {
        1 + self.lines_ended(0..offset)
    }

    /// How many lines end within a range.
    pub fn lines_ended(&self, range: Range<u64>) -> usize {
        self.line_starts(range.clone()).take_while(|&start| start <= range.end).count()
    }

    /// The offset after each line end of a range, and perhaps after one more.
    fn line_starts(&self, range: Range<u64>) -> impl Iterator<Item = u64> {
        let until = range.end;
        range.step_by(STEP).flat_map(move |start| self.line_starts_in_step(start, until))
    }

    fn line_starts_in_step(&self, start: u64, until: u64) -> Vec<u64> {
        // One byte more shows whether a last CR is half of a CRLF, which counts at its LF.
        let bytes = self.read(start..until.min(start + STEP as u64) + 1).unwrap_or_default();
        memchr::memchr2_iter(b'\n', b'\r', &bytes)
            .filter(|&end| end < STEP && !bytes[end..].starts_with(b"\r\n"))
            .map(|end| start + end as u64 + 1)
            .collect()
    }

    /// Where some of its bytes fail to be text, and why. A zero byte anywhere among them comes first.
    pub fn first_flaw(&self, bytes: &[u8]) -> Option<(usize, Flaw)> {
        if let Some(place) = memchr::memchr(0, bytes) {
            return Some((place, Flaw::ZeroByte));
        }
        let place = match self.encoding {
            // The decoder has put U+FFFD in place of what it could not read.
            Some(_) => memchr::memmem::find(bytes, "\u{fffd}".as_bytes())?,
            None => simdutf8::compat::from_utf8(bytes).err()?.valid_up_to(),
        };
        Some((place, Flaw::WrongEncoding))
    }

    pub fn error_for(&self, flaw: Flaw, offset: u64) -> ReadError {
        let line = self.line_at(offset);
        match (flaw, self.encoding) {
            (Flaw::ZeroByte, _) => ReadError::Binary(line),
            (Flaw::WrongEncoding, Some(encoding)) => ReadError::NotEncoding { line, encoding: encoding.name() },
            (Flaw::WrongEncoding, None) => ReadError::NotUtf8(line),
        }
    }
}

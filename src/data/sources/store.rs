//! Bytes that can be read at any position.
//!
//! A plain file is read where it lies. A stream is first copied to an unnamed temporary file, so that it costs no
//! more memory than a plain one.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use tempfile::{SpooledData, SpooledTempFile};

use crate::data::error::ReadError;
use crate::data::limits::{MAX_LINE, MAX_UNPACKED};
use crate::data::options::ReadOptions;
use crate::data::pipeline::lock;
use crate::data::sources::format;

/// A copy moves to a file when it passes this size.
const MOST_IN_MEMORY: usize = 4 << 20;
/// How much of a stream is copied at a time.
const STEP: usize = 1 << 20;

/// Hears how many bytes have been copied. If they are text, it once gets the first lines too.
pub type Watcher<'a> = dyn FnMut(u64, Option<&[u8]>) + 'a;

/// Where the bytes lie. Cloning copies no bytes.
#[derive(Clone)]
pub enum Store {
    Memory(Arc<Cow<'static, [u8]>>),
    File {
        file: Arc<File>,
        /// When it was opened.
        length: u64,
    },
    /// A pipe that is still open.
    Open(Arc<Spool>),
}

/// The copy of a stream, which can be read while it is being made.
pub struct Spool {
    copy: Mutex<Copied>,
    has_ended: Condvar,
}

/// What has come of the stream so far.
struct Copied {
    bytes: SpooledTempFile,
    length: u64,
    /// Once the stream has ended. A whole copy takes the bytes with it.
    outcome: Option<Result<Store, ReadError>>,
    is_given_up: bool,
    /// How many more lines may come, if there is a limit.
    lines_left: Option<usize>,
}

impl Default for Spool {
    fn default() -> Self {
        let copy = Copied {
            bytes: SpooledTempFile::new(MOST_IN_MEMORY),
            length: 0,
            outcome: None,
            is_given_up: false,
            lines_left: None,
        };
        Self { copy: Mutex::new(copy), has_ended: Condvar::new() }
    }
}

impl Spool {
    /// Copies a stream to its end. `is_text` tells from its first bytes whether they can be read as they are.
    pub fn fill(
        &self,
        stream: impl Read,
        is_text: impl Fn(&[u8]) -> bool,
        watch: &mut Watcher,
    ) -> Result<Store, ReadError> {
        let copied = self.copy_steps(stream, is_text, watch);
        let mut copy = lock(&self.copy);
        let outcome = copied.map(|()| match std::mem::replace(&mut copy.bytes, SpooledTempFile::new(0)).into_inner() {
            SpooledData::InMemory(cursor) => Store::in_memory(cursor.into_inner()),
            SpooledData::OnDisk(file) => Store::File { file: Arc::new(file), length: copy.length },
        });
        copy.outcome = Some(outcome.clone());
        self.has_ended.notify_all();
        outcome
    }

    /// Gives a step's bytes, or fewer at the end. Each can be read as soon as it has come.
    fn copy_step<'a>(&self, stream: &mut impl Read, buffer: &'a mut [u8]) -> Result<&'a [u8], ReadError> {
        let mut filled = 0;
        while filled < buffer.len() && !lock(&self.copy).is_given_up {
            let count = match stream.read(&mut buffer[filled..]) {
                Ok(0) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            let mut copy = lock(&self.copy);
            let written =
                copy.bytes.seek(SeekFrom::End(0)).and_then(|_| copy.bytes.write_all(&buffer[filled..][..count]));
            written.map_err(|error| ReadError::NoRoomForCopy(error.to_string()))?;
            copy.length += count as u64;
            filled += count;
        }
        Ok(&buffer[..filled])
    }

    fn copy_steps(
        &self,
        mut stream: impl Read,
        is_text: impl Fn(&[u8]) -> bool,
        watch: &mut Watcher,
    ) -> Result<(), ReadError> {
        let mut buffer = vec![0; STEP];
        let mut length = 0;
        let mut last_line_end = 0;
        let mut holds_text = false;
        let mut has_lines = true;
        loop {
            let step = self.copy_step(&mut stream, &mut buffer)?;
            let is_first = length == 0;
            if is_first {
                holds_text = is_text(step);
                has_lines = format::has_lines(step);
            }
            let mut first_lines = None;
            if let Some(end) = memchr::memrchr2(b'\n', b'\r', step) {
                last_line_end = length + end as u64;
                first_lines = (is_first && holds_text).then_some(&step[..=end]);
            }
            length += step.len() as u64;
            if length > MAX_UNPACKED {
                return Err(ReadError::TooLarge);
            }
            if holds_text {
                self.count_lines(step)?;
            }
            // Zeros in the first step may only pad the settings above a table.
            let is_damaged_text = holds_text && !is_first && is_binary(step);
            let has_endless_line = has_lines && length - last_line_end > 2 * MAX_LINE as u64;
            // With either there is no point in going on, and the reader of lines will say what is wrong and where.
            if step.len() < STEP || is_damaged_text || has_endless_line {
                return Ok(());
            }
            watch(length, first_lines);
        }
    }

    /// They are counted as they are copied, since a fast pipe runs far ahead of whatever reads its rows.
    pub fn limit_lines(&self, most: usize) {
        lock(&self.copy).lines_left.get_or_insert(most);
    }

    fn count_lines(&self, step: &[u8]) -> Result<(), ReadError> {
        if let Some(left) = &mut lock(&self.copy).lines_left {
            *left = left.checked_sub(memchr::memchr_iter(b'\n', step).count()).ok_or(ReadError::EndlessPipe)?;
        }
        Ok(())
    }

    pub fn len(&self) -> u64 {
        lock(&self.copy).length
    }

    /// `None` if the stream is still open after that long.
    pub fn outcome_within(&self, patience: Duration) -> Option<Result<Store, ReadError>> {
        let waited = self.has_ended.wait_timeout_while(lock(&self.copy), patience, |copy| copy.outcome.is_none());
        let (copy, _timeout) = waited.unwrap_or_else(PoisonError::into_inner);
        copy.outcome.clone()
    }

    /// No more of the stream is read.
    pub fn give_up(&self) {
        lock(&self.copy).is_given_up = true;
    }

    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let mut copy = lock(&self.copy);
        if let Some(Ok(whole)) = &copy.outcome {
            return whole.read_at(buffer, offset);
        }
        copy.bytes.seek(SeekFrom::Start(offset))?;
        copy.bytes.read(buffer)
    }
}

impl Store {
    pub fn in_memory(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self::Memory(Arc::new(bytes.into()))
    }

    /// See [`Spool::fill`].
    pub fn copy_of(stream: impl Read, is_text: impl Fn(&[u8]) -> bool, watch: &mut Watcher) -> Result<Self, ReadError> {
        Spool::default().fill(stream, is_text, watch)
    }

    pub fn may_grow(&self, options: &ReadOptions) -> bool {
        matches!(self, Self::Open(_)) || options.follow && matches!(self, Self::File { .. })
    }

    /// With whatever has been added to a file since it was opened.
    pub fn len_now(&self) -> u64 {
        match self {
            Self::File { file, length } => file.metadata().map_or(*length, |metadata| metadata.len()),
            Self::Memory(_) | Self::Open(_) => self.len(),
        }
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::Open(spool) => spool.len(),
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File { length, .. } => *length,
        }
    }

    /// When its file was last changed, if it has one.
    pub fn modified(&self) -> Option<SystemTime> {
        let Self::File { file, .. } = self else { return None };
        file.metadata().and_then(|metadata| metadata.modified()).ok()
    }

    pub fn stream_from(&self, offset: u64) -> StoreStream {
        StoreStream { store: self.clone(), offset }
    }

    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        match self {
            Self::Open(spool) => spool.read_at(buffer, offset),
            Self::Memory(bytes) => bytes.get(offset as usize..).unwrap_or_default().read(buffer),
            #[cfg(unix)]
            Self::File { file, .. } => std::os::unix::fs::FileExt::read_at(&**file, buffer, offset),
            #[cfg(windows)]
            Self::File { file, .. } => std::os::windows::fs::FileExt::seek_read(&**file, buffer, offset),
        }
    }
}

/// Reads a store in order, without moving the position of a file that others share.
pub struct StoreStream {
    store: Store,
    offset: u64,
}

impl Read for StoreStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.store.read_at(buffer, self.offset)?;
        self.offset += count as u64;
        Ok(count)
    }
}

impl Seek for StoreStream {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let offset = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(step) => self.offset.checked_add_signed(step),
            SeekFrom::End(step) => self.store.len().checked_add_signed(step),
        };
        self.offset = offset.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.offset)
    }
}

/// Zero bytes, but too few for UTF-16, which the user may yet name.
fn is_binary(bytes: &[u8]) -> bool {
    let zeros = memchr::memchr_iter(0, bytes).count();
    zeros > 0 && zeros < bytes.len() / 10
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_stream_is_copied_only_to_the_step_that_passes_the_limit() {
        let spool = Spool::default();
        spool.limit_lines(STEP + 1);
        assert_eq!(spool.fill(io::repeat(b'\n'), |_| true, &mut |_, _| ()).err(), Some(ReadError::EndlessPipe));
        assert_eq!(spool.len(), 2 * STEP as u64);
    }
}

//! Bytes that can be read at any position.
//!
//! A plain file is read where it lies. A stream is first copied to an unnamed temporary file, so that it costs no
//! more memory than a plain one.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Arc;
use std::time::SystemTime;

use tempfile::{SpooledData, SpooledTempFile};

use crate::data::error::ReadError;
use crate::data::limits::{MAX_LINE, MAX_UNPACKED};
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
}

impl Store {
    pub fn in_memory(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self::Memory(Arc::new(bytes.into()))
    }

    /// Copies a stream. `is_text` tells from its first bytes whether they can be read as they are.
    pub fn copy_of(
        mut stream: impl Read,
        is_text: impl Fn(&[u8]) -> bool,
        watch: &mut Watcher,
    ) -> Result<Self, ReadError> {
        let mut copy = SpooledTempFile::new(MOST_IN_MEMORY);
        let mut step = Vec::new();
        let mut length = 0;
        let mut last_line_end = 0;
        let mut holds_text = false;
        let mut has_lines = true;
        while stream.by_ref().take(STEP as u64).read_to_end(&mut step)? > 0 {
            copy.write_all(&step).map_err(|error| ReadError::NoRoomForCopy(error.to_string()))?;
            let is_first = length == 0;
            if is_first {
                holds_text = is_text(&step);
                has_lines = format::has_lines(&step);
            }
            let mut first_lines = None;
            if let Some(end) = memchr::memrchr2(b'\n', b'\r', &step) {
                last_line_end = length + end as u64;
                // A stream that has already ended is about to be shown whole.
                if is_first && holds_text && step.len() == STEP {
                    first_lines = Some(&step[..=end]);
                }
            }
            length += step.len() as u64;
            if length > MAX_UNPACKED {
                return Err(ReadError::TooLarge);
            }
            // Zeros in the first step may only pad the settings above a table.
            let is_damaged_text = holds_text && !is_first && is_binary(&step);
            if has_lines && length - last_line_end > 2 * MAX_LINE as u64 || is_damaged_text {
                // There is no point in going on, and the reader of lines will say what is wrong and where.
                break;
            }
            watch(length, first_lines);
            step.clear();
        }
        Ok(match copy.into_inner() {
            SpooledData::InMemory(cursor) => Self::in_memory(cursor.into_inner()),
            SpooledData::OnDisk(file) => Self::File { file: Arc::new(file), length },
        })
    }

    pub fn len(&self) -> u64 {
        match self {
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

//! Any input as UTF-8 text that can be read at any position.
//!
//! A plain file is read where it lies. Pipes, packed files, other encodings and workbooks are first copied to an
//! unnamed temporary file, so that they cost no more memory than a plain one.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use tempfile::{SpooledData, SpooledTempFile};

use super::pipeline::lock;
use super::samples::BuiltIn;
use super::{MAX_LINE, MAX_UNPACKED, ReadError, ReadOptions, workbook};
use crate::base::Cancel;

const IN_MEMORY: usize = 4 << 20;
const STEP: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Path(PathBuf),
    Stdin,
    BuiltIn(&'static BuiltIn),
}

impl Origin {
    /// A short name for titles and messages.
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned(),
            Self::Stdin => "standard input".into(),
            Self::BuiltIn(sample) => sample.name.into(),
        }
    }
}

/// An origin that can be opened again with other options, even if it is a pipe.
#[derive(Clone)]
pub struct Input {
    pub origin: Origin,
    piped: Arc<Mutex<Option<Store>>>,
}

/// How far a read has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub bytes: u64,
    /// Unknown while a pipe or a packed file is copied.
    pub total: Option<u64>,
    pub rows: usize,
}

/// Hears how many bytes have been copied, and once gets the first lines as a source of their own.
pub type Watcher<'a> = dyn FnMut(u64, Option<Bytes>) + 'a;

/// What held the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Container {
    pub piped: bool,
    pub gzip: bool,
    /// Where it is not UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// Of a workbook: the sheet that was read, and all of its sheets.
    pub sheet: Option<String>,
    pub sheets: Vec<String>,
}

#[derive(Clone)]
enum Store {
    Memory(Arc<Cow<'static, [u8]>>),
    File(Arc<File>, u64),
}

/// Reads a store from the start, without moving the position of a file that others share.
struct Reader(Store, u64);

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read_at(buffer, self.1)?;
        self.1 += count as u64;
        Ok(count)
    }
}

impl Store {
    fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File(_, length) => *length,
        }
    }

    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        match self {
            Self::Memory(bytes) => bytes.get(offset as usize..).unwrap_or_default().read(buffer),
            #[cfg(unix)]
            Self::File(file, _) => std::os::unix::fs::FileExt::read_at(&**file, buffer, offset),
            #[cfg(windows)]
            Self::File(file, _) => std::os::windows::fs::FileExt::seek_read(&**file, buffer, offset),
        }
    }

    fn modified(&self) -> Option<SystemTime> {
        let Self::File(file, _) = self else { return None };
        file.metadata().and_then(|metadata| metadata.modified()).ok()
    }

    /// Copies a stream. `as_is` tells from its first bytes whether they are already the text.
    fn spool(mut stream: impl Read, as_is: impl Fn(&[u8]) -> bool, watch: &mut Watcher) -> Result<Self, ReadError> {
        let (mut spool, mut piece) = (SpooledTempFile::new(IN_MEMORY), Vec::new());
        let (mut length, mut last_line, mut is_text) = (0, 0, false);
        while stream.by_ref().take(STEP).read_to_end(&mut piece)? > 0 {
            spool.write_all(&piece).map_err(|error| ReadError::Io(format!("no room for a temporary copy: {error}")))?;
            let line_end = memchr::memrchr2(b'\n', b'\r', &piece);
            is_text |= length == 0 && as_is(&piece);
            let first_lines = line_end.filter(|_| is_text && length == 0 && piece.len() as u64 == STEP);
            last_line = line_end.map_or(last_line, |end| length + end as u64);
            length += piece.len() as u64;
            if length > MAX_UNPACKED {
                return Err(ReadError::TooLarge);
            } else if length - last_line > 2 * MAX_LINE as u64 || is_text && is_binary(&piece) {
                // There is no point in going on, and the reader of lines will say what is wrong and where.
                break;
            }
            watch(length, first_lines.map(|end| Bytes::from_bytes(piece[..=end].to_vec())));
            piece.clear();
        }
        Ok(match spool.into_inner() {
            SpooledData::InMemory(cursor) => Self::Memory(Arc::new(cursor.into_inner().into())),
            SpooledData::OnDisk(file) => Self::File(Arc::new(file), length),
        })
    }
}

/// Zero bytes, but too few for UTF-16, which the user may yet name.
fn is_binary(bytes: &[u8]) -> bool {
    (1..bytes.len() / 10).contains(&memchr::memchr_iter(0, bytes).count())
}

fn is_gzip(start: &[u8]) -> bool {
    start.starts_with(&[0x1f, 0x8b])
}

/// The encoding to decode from, or `None` for UTF-8.
fn foreign_encoding(start: &[u8], options: &ReadOptions) -> Option<&'static Encoding> {
    Encoding::for_bom(start).map(|mark| mark.0).or(options.encoding).filter(|&encoding| encoding != UTF_8)
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.piped, &other.piped)
    }
}

impl Input {
    pub fn new(origin: Origin) -> Self {
        Self { origin, piped: Arc::default() }
    }

    /// The raw bytes, and whether they came through a pipe.
    fn store(&self, options: &ReadOptions, watch: &mut Watcher) -> Result<(Store, bool), ReadError> {
        let mut piped = lock(&self.piped);
        if let Some(store) = &*piped {
            return Ok((store.clone(), true));
        }
        let stream: Box<dyn Read> = match &self.origin {
            Origin::BuiltIn(sample) => return Ok((Store::Memory(Arc::new(sample.text.as_bytes().into())), false)),
            Origin::Stdin => Box::new(io::stdin()),
            Origin::Path(path) if path.is_dir() => return Err(ReadError::Folder),
            Origin::Path(path) => {
                let file = File::open(path)?;
                match file.metadata()? {
                    about if about.is_file() && about.len() > 0 => {
                        return Ok((Store::File(Arc::new(file), about.len()), false));
                    }
                    about if about.is_file() => return Ok((Store::spool(file, |_| false, watch)?, false)),
                    _ => Box::new(file),
                }
            }
        };
        let as_is = |start: &[u8]| {
            !is_gzip(start) && !workbook::is_workbook(start) && foreign_encoding(start, options).is_none()
        };
        // This copy is never cancelled, since what a pipe has given cannot be had again.
        Ok((piped.insert(Store::spool(stream, as_is, watch)?).clone(), true))
    }

    pub(super) fn open(&self, options: &ReadOptions, watch: &mut Watcher) -> Result<Bytes, ReadError> {
        let (store, piped) = self.store(options, watch)?;
        let mut start = [0; 8];
        store.read_at(&mut start, 0)?;
        let mut container = Container { piped, gzip: is_gzip(&start), ..Container::default() };
        let reader = Reader(store.clone(), 0);
        let unpacked: Box<dyn Read> =
            if container.gzip { Box::new(MultiGzDecoder::new(reader)) } else { Box::new(reader) };
        let mut stream = BufReader::new(unpacked);
        let cancel = Cancel::current();
        let mut watch = |bytes, first_lines| {
            cancel.check();
            watch(bytes, first_lines);
        };
        let store = if workbook::is_workbook(stream.fill_buf()?) {
            let text = workbook::to_text(stream, options.sheet.as_deref(), &mut container)?;
            Store::spool(&text[..], |_| false, &mut watch)?
        } else if options.sheet.is_some() {
            return Err(ReadError::NotAWorkbook);
        } else {
            container.encoding = foreign_encoding(stream.fill_buf()?, options);
            if container.gzip || container.encoding.is_some() {
                let mut decoder = DecodeReaderBytesBuilder::new();
                decoder.encoding(container.encoding).bom_override(true).utf8_passthru(true);
                Store::spool(decoder.build(stream), |_| true, &mut watch)?
            } else {
                store
            }
        };
        Ok(Bytes { modified: store.modified(), store, container })
    }
}

pub struct Bytes {
    store: Store,
    modified: Option<SystemTime>,
    pub container: Container,
}

impl Bytes {
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self { store: Store::Memory(Arc::new(bytes.into())), modified: None, container: Container::default() }
    }

    /// The length when it was opened. What is appended later is not read.
    pub fn len(&self) -> u64 {
        self.store.len()
    }

    pub fn was_touched(&self) -> bool {
        self.store.modified() != self.modified
    }

    pub fn fill(&self, buffer: &mut [u8], offset: u64) -> Result<(), ReadError> {
        Reader(self.store.clone(), offset).read_exact(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => ReadError::Changed,
            _ => error.into(),
        })
    }

    /// The bytes of a range, as far as the text goes.
    pub fn read(&self, range: Range<u64>) -> Result<Vec<u8>, ReadError> {
        let mut bytes = vec![0; range.end.min(self.len()).saturating_sub(range.start) as usize];
        self.fill(&mut bytes, range.start).map(|()| bytes)
    }

    /// The offset at which each line after the first starts, at least as far as `until`. LF, CRLF and CR each end a line.
    pub fn line_starts(&self, until: u64) -> impl Iterator<Item = u64> {
        (0..until).step_by(STEP as usize).flat_map(move |start| {
            let bytes = self.read(start..until.min(start + STEP) + 1).unwrap_or_default();
            let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes);
            let ends = ends.filter(|&end| end < STEP as usize && !bytes[end..].starts_with(b"\r\n"));
            ends.map(|end| start + end as u64 + 1).collect::<Vec<_>>()
        })
    }

    /// The line, from 1, that holds an offset. It counts from the start, so it is for messages.
    pub fn line_at(&self, offset: u64) -> usize {
        1 + self.line_starts(offset).take_while(|&start| start <= offset).count()
    }

    /// Where some bytes first fail to be text, and whether by a zero byte.
    pub fn flaw(&self, bytes: &[u8]) -> Option<(usize, bool)> {
        let invalid = match self.container.encoding {
            // The decoder has put U+FFFD in place of what it could not read.
            Some(_) => memchr::memmem::find(bytes, "\u{fffd}".as_bytes()),
            None => simdutf8::compat::from_utf8(bytes).err().map(|error| error.valid_up_to()),
        };
        memchr::memchr(0, bytes).map(|place| (place, true)).or(invalid.map(|place| (place, false)))
    }

    pub fn refuse_flaw(&self, offset: u64, binary: bool) -> ReadError {
        let line = self.line_at(offset);
        match self.container.encoding {
            _ if binary => ReadError::Binary(line),
            Some(encoding) => ReadError::NotEncoding { line, encoding: encoding.name() },
            None => ReadError::NotUtf8(line),
        }
    }
}

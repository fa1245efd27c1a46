//! Where bytes come from: a file, a pipe or a built-in sample, packed or not.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::data::draft::Draft;
use crate::data::error::ReadError;
use crate::data::options::ReadOptions;
use crate::data::pipeline::lock;
use crate::data::sources::format::Format;
use crate::data::sources::packing::Packing;
use crate::data::sources::pipe::{OpenPipe, Pipe};
use crate::data::sources::samples::BuiltIn;
use crate::data::sources::store::{Store, Watcher};

/// Enough of the first bytes to tell how an input is packed, and what it holds.
const SIGNATURE_BYTES: u64 = 512;

/// What the user named.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Path(PathBuf),
    Stdin,
    BuiltIn(&'static BuiltIn),
    Typed(Arc<Draft>),
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

impl Origin {
    /// A short name for titles and messages.
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => file_name(path),
            Self::Stdin => "standard input".into(),
            Self::BuiltIn(sample) => sample.name.into(),
            Self::Typed(draft) => match (draft.saved_as.get(), &draft.copy_of) {
                (Some(path), _) => file_name(path),
                (None, Some(path)) => format!("copy of {}", file_name(path)),
                (None, None) => "typed data".into(),
            },
        }
    }

    /// The user's own file, which is never written over.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            Self::Typed(draft) => draft.copy_of.as_deref(),
            Self::Stdin | Self::BuiltIn(_) => None,
        }
    }
}

/// An origin that can be opened again with other options, even if it is a pipe.
#[derive(Clone)]
pub struct Input {
    pub origin: Origin,
    if_open: OpenPipe,
    /// What a pipe has given cannot be had again, so it is kept here.
    piped: Arc<Mutex<Option<Arc<Pipe>>>>,
}

/// Two are equal only if one is a clone of the other.
impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.piped, &other.piped)
    }
}

/// What an input holds, for a reader to take.
pub struct Contents {
    pub format: Format,
    /// The bytes from the start, unpacked.
    pub stream: BufReader<Box<dyn Read>>,
    /// The bytes as they came, which are the same unless they are packed.
    pub stored: Store,
    pub packing: Option<Packing>,
    pub is_piped: bool,
}

impl Contents {
    pub fn of(stored: Store) -> Result<Self, ReadError> {
        let packing = Packing::of(&signature(stored.stream_from(0))?);
        let mut unpacked = match packing {
            Some(packing) => packing.unpack(stored.stream_from(0))?,
            None => Box::new(stored.stream_from(0)),
        };
        // One read of a decoder may give too few bytes to judge by.
        let start = signature(&mut unpacked)?;
        let format = Format::of(&start);
        let stream = BufReader::new(Box::new(Cursor::new(start).chain(unpacked)) as Box<dyn Read>);
        Ok(Self { format, stream, stored, packing, is_piped: false })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Arrived {
    pub bytes: u64,
    pub has_ended: bool,
}

/// An origin that has just been opened.
enum Opened {
    Stored(Store),
    /// It can be read only once.
    Pipe(Box<dyn Read + Send>),
}

impl Input {
    pub fn new(origin: Origin) -> Self {
        Self { origin, if_open: OpenPipe::WaitForItsEnd, piped: Arc::default() }
    }

    /// The same, but a pipe that stays open is read as far as it has come.
    pub fn as_it_comes(origin: Origin) -> Self {
        Self { if_open: OpenPipe::ReadSoFar, ..Self::new(origin) }
    }

    fn pipe(&self) -> Option<Arc<Pipe>> {
        lock(&self.piped).clone()
    }

    /// How many bytes it has by now, and whether those are all, if it is a pipe or a file that is followed.
    pub fn arrived(&self, options: &ReadOptions) -> Option<Arrived> {
        match (self.pipe(), &self.origin) {
            (Some(pipe), _) => {
                let has_ended = pipe.spool.outcome_within(Duration::ZERO).is_some();
                Some(Arrived { has_ended, bytes: pipe.spool.len() })
            }
            (None, Origin::Path(path)) if options.follow => {
                Some(Arrived { bytes: path.metadata().ok()?.len(), has_ended: false })
            }
            _ => None,
        }
    }

    pub(super) fn contents(&self, options: &ReadOptions, watch: &mut Watcher) -> Result<Contents, ReadError> {
        let contents = Contents::of(self.store(options, watch)?)?;
        Ok(Contents { is_piped: self.pipe().is_some(), ..contents })
    }

    fn store(&self, options: &ReadOptions, watch: &mut Watcher) -> Result<Store, ReadError> {
        if let Some(pipe) = self.pipe() {
            return pipe.store(self.if_open, options, watch);
        }
        let opened = match &self.origin {
            Origin::BuiltIn(sample) => Opened::Stored(Store::in_memory(sample.text.as_bytes())),
            // Its rows are not bytes.
            Origin::Typed(_) => return Err(ReadError::Empty),
            Origin::Stdin => Opened::Pipe(Box::new(io::stdin())),
            Origin::Path(path) => open_path(path, watch)?,
        };
        match opened {
            Opened::Stored(store) => Ok(store),
            Opened::Pipe(stream) => {
                let pipe = Arc::new(Pipe::copy(stream, options.clone())?);
                *lock(&self.piped) = Some(pipe.clone());
                pipe.store(self.if_open, options, watch)
            }
        }
    }
}

fn signature(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(SIGNATURE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn open_path(path: &Path, watch: &mut Watcher) -> Result<Opened, ReadError> {
    if path.is_dir() {
        return Err(ReadError::Folder);
    }
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        Ok(Opened::Pipe(Box::new(file)))
    } else if metadata.len() == 0 {
        // The system's own files, as under /proc, claim no length and yet have text.
        Ok(Opened::Stored(Store::copy_of(file, |_| false, watch)?))
    } else {
        Ok(Opened::Stored(Store::File { file: Arc::new(file), length: metadata.len() }))
    }
}

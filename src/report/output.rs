//! Writes where the shell's `>` would, but a file whole or not at all, and never over the input.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::data::{Origin, ReadError};
use crate::draw::png::PngError;

/// Linux follows no more links than this.
const MAX_LINKS: usize = 40;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("it is the input file, which is never changed")]
    IsInput,
    #[error("it is read-only")]
    ReadOnly,
    #[error("it names a folder")]
    Folder,
    #[error("it is a terminal, which cannot show a PNG; name a file")]
    Terminal,
    /// The unknowns would be wrong as they stand, for this reason.
    #[error("{0}")]
    Unsettled(String),
    #[error(transparent)]
    Png(#[from] PngError),
    #[error(transparent)]
    Write(#[from] io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
}

/// What a path leads to.
enum Destination {
    StandardOutput,
    StandardError,
    /// A device, a pipe or another open descriptor, which is written to and never replaced.
    Stream,
    /// An ordinary file, or the place for one, with the links to it followed.
    File(PathBuf),
}

impl Destination {
    fn of(path: &Path) -> io::Result<Self> {
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let folder = path.parent().unwrap_or(&path).canonicalize()?;
            if lists_descriptors(&folder) {
                return Ok(match path.file_name().and_then(|name| name.to_str()) {
                    Some("1") => Self::StandardOutput,
                    Some("2") => Self::StandardError,
                    _ => Self::Stream,
                });
            }
            match path.read_link() {
                Ok(target) => path = folder.join(target),
                Err(_) if path.exists() && !path.is_file() => return Ok(Self::Stream),
                Err(_) => return Ok(Self::File(path)),
            }
        }
        Err(io::Error::other("its links lead round in a circle"))
    }
}

fn lists_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

/// Whether a path leads to the input, by any name or link.
fn is_input(path: &Path, origin: &Origin) -> bool {
    let input = match origin {
        Origin::Stdin => Handle::stdin().ok(),
        other => other.path().and_then(handle_of_file),
    };
    input.is_some() && input == handle_of_file(path)
}

/// Only ordinary files are opened, since opening a named pipe would wait for its other end.
fn handle_of_file(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

/// Whether writing to a path would take the place of what a file holds now.
pub fn would_replace(path: &Path, origin: &Origin) -> bool {
    matches!(Destination::of(path), Ok(Destination::File(file)) if file.exists()) && !is_input(path, origin)
}

/// Whether a path leads to a terminal. Only a device is opened to find out, since a named pipe would wait.
pub fn is_terminal(path: &Path) -> bool {
    match Destination::of(path) {
        Ok(Destination::StandardOutput) => io::stdout().is_terminal(),
        Ok(Destination::StandardError) => io::stderr().is_terminal(),
        Ok(Destination::Stream) if is_device(path) => {
            OpenOptions::new().append(true).open(path).is_ok_and(|device| device.is_terminal())
        }
        _ => false,
    }
}

#[cfg(unix)]
fn is_device(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| std::os::unix::fs::FileTypeExt::is_char_device(&found.file_type()))
}

#[cfg(not(unix))]
fn is_device(_: &Path) -> bool {
    true
}

/// Writes what `fill` gives. `origin` is the input, which it refuses to touch.
pub fn write_file<T>(
    path: &Path,
    origin: Option<&Origin>,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, Failure>,
) -> Result<T, Failure> {
    if origin.is_some_and(|origin| is_input(path, origin)) {
        return Err(Failure::IsInput);
    }
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(Failure::Folder);
    }
    match Destination::of(path)? {
        Destination::StandardOutput => {
            let outcome = fill(&mut io::stdout())?;
            io::stdout().flush()?;
            Ok(outcome)
        }
        Destination::StandardError => fill(&mut io::stderr()),
        // Opening it again would get round a descriptor's own mode, which Linux shows as the mode of its link.
        Destination::Stream if path.symlink_metadata()?.permissions().readonly() => Err(Failure::ReadOnly),
        Destination::Stream => fill(&mut OpenOptions::new().append(true).open(path)?),
        Destination::File(file) => write_whole(&file, fill),
    }
}

fn write_whole<T>(path: &Path, fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, Failure>) -> Result<T, Failure> {
    let existing = open_existing(path)?;
    match (AtomicWriteFile::open(path), existing) {
        // A new file would part this name from the file's other names.
        (_, Some(file)) if has_other_names(&file)? => overwrite(file, fill),
        // The file may be written, though its folder may not.
        (Err(_), Some(file)) => overwrite(file, fill),
        (replacement, existing) => {
            drop(existing);
            let mut replacement = replacement?;
            let outcome = fill(&mut replacement)?;
            replacement.commit()?;
            Ok(outcome)
        }
    }
}

/// Opens a file for writing and changes nothing in it, which is how the system says whether that is allowed.
fn open_existing(path: &Path) -> Result<Option<File>, Failure> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(metadata) if metadata.permissions().readonly() => Err(Failure::ReadOnly),
        _ => Ok(Some(OpenOptions::new().write(true).open(path)?)),
    }
}

#[cfg(unix)]
fn has_other_names(file: &File) -> io::Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) > 1)
}

#[cfg(not(unix))]
fn has_other_names(_: &File) -> io::Result<bool> {
    Ok(false)
}

/// Leaves the file alone until all of its new content is ready.
fn overwrite<T>(
    mut file: File,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let mut content = tempfile::tempfile()?;
    let outcome = fill(&mut content)?;
    content.rewind()?;
    let length = io::copy(&mut content, &mut file)?;
    file.set_len(length)?;
    Ok(outcome)
}

//! Writes a file whole or not at all, and never over the input.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::data::{Origin, ReadError};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("it is the input file, which is never changed")]
    IsInput,
    #[error(transparent)]
    Write(#[from] io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
}

/// Whether a path leads to the input, by any name or link.
pub fn is_input(path: &Path, origin: &Origin) -> bool {
    // Only plain files are opened, since opening a named pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = match origin {
        Origin::Path(input) => handle(input),
        Origin::Stdin => Handle::stdin().ok(),
        Origin::Sample(_) => None,
    };
    input.is_some() && input == handle(path)
}

pub fn write_file(
    path: &Path,
    origin: Option<&Origin>,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if origin.is_some_and(|origin| is_input(path, origin)) {
        return Err(Failure::IsInput);
    } else if path.exists() && !path.is_file() {
        // A device or a pipe must be written to, not replaced.
        return fill(&mut std::fs::OpenOptions::new().write(true).open(path)?);
    }
    // A link keeps leading to the file that it names.
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    fill(&mut file)?;
    Ok(file.commit()?)
}

//! The bytes of a Parquet file, and its footer.

use std::io::Read;
use std::time::SystemTime;

use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};

use crate::base::Cancel;
use crate::base::containment::contained;
use crate::data::error::{ParquetFault, ReadError};
use crate::data::sources::input::Contents;
use crate::data::sources::store::{Store, Watcher};

/// The length of the footer, and then the signature again.
const TAIL_BYTES: u64 = 8;

pub struct File {
    pub store: Store,
    pub footer: ParquetMetaData,
    /// When it was last changed, as of its opening.
    modified: Option<SystemTime>,
}

impl File {
    /// One that is packed is copied, since it is read from its end.
    pub fn open(contents: Contents, watch: &mut Watcher) -> Result<Self, ReadError> {
        let store = if contents.packing.is_some() {
            let cancel = Cancel::current();
            let watch: &mut Watcher = &mut |bytes, _| {
                cancel.check();
                watch(bytes, None);
            };
            Store::copy_of(contents.stream, |_| false, watch)?
        } else {
            contents.stored
        };
        Ok(Self { modified: store.modified(), footer: read_footer(&store)?, store })
    }

    pub fn check_unchanged(&self) -> Result<(), ReadError> {
        if self.store.modified() == self.modified { Ok(()) } else { Err(ReadError::Changed) }
    }
}

fn read_footer(store: &Store) -> Result<ParquetMetaData, ReadError> {
    let end = store.len().saturating_sub(TAIL_BYTES);
    let length = match read_bytes(store, end, TAIL_BYTES)?.split_first_chunk() {
        Some((length, b"PAR1")) => u64::from(u32::from_le_bytes(*length)),
        Some((_, b"PARE")) => return Err(ParquetFault::Encrypted.into()),
        _ => return Err(ParquetFault::CutOff.into()),
    };
    let start = end.checked_sub(length).ok_or(ParquetFault::CutOff)?;
    let footer = read_bytes(store, start, length)?;
    Ok(decoded(|| ParquetMetaDataReader::decode_metadata(&footer))?)
}

/// As many of them as the store has, so that a false length costs no memory.
pub fn read_bytes(store: &Store, start: u64, length: u64) -> std::io::Result<Vec<u8>> {
    let mut bytes = vec![0; length.min(store.len().saturating_sub(start)) as usize];
    store.stream_from(start).read_exact(&mut bytes)?;
    Ok(bytes)
}

/// The library meets some kinds of damage with a panic.
pub fn decoded<T>(decode: impl FnOnce() -> Result<T, ParquetError>) -> Result<T, ParquetError> {
    contained(decode).unwrap_or_else(|| Err(damage("some of it cannot be decoded")))
}

pub fn damage(reason: &str) -> ParquetError {
    ParquetError::General(reason.to_owned())
}

impl From<ParquetError> for ReadError {
    fn from(error: ParquetError) -> Self {
        match error {
            ParquetError::NYI(feature) => ParquetFault::Unsupported(feature),
            ParquetError::General(reason) | ParquetError::EOF(reason) => ParquetFault::Damaged(reason),
            ParquetError::External(cause) => ParquetFault::Damaged(cause.to_string()),
            other => ParquetFault::Damaged(other.to_string()),
        }
        .into()
    }
}

//! An input that has been opened, with its layout known and its rows still unread.

use super::source::{Bytes, Watcher};
use super::{Container, Input, Layout, Origin, ReadError, ReadOptions, Schema};

/// A source with its layout, ready to be read.
pub struct Source {
    origin: Origin,
    pub(super) options: ReadOptions,
    pub(super) layout: Layout,
    pub(super) source: Bytes,
    /// Small enough that a chunk and its cells stay in the processor's cache.
    pub(super) chunk_size: u64,
    /// Whether plain chunks go to the scanner. Tests turn it off to compare the two ways.
    pub(super) scans: bool,
}

impl Source {
    /// Opens an input. While a stream is copied, `watch` hears of its length, and once of its first rows.
    pub fn open(
        input: &Input,
        options: &ReadOptions,
        mut watch: impl FnMut(u64, Option<Self>),
    ) -> Result<Self, ReadError> {
        let watch: &mut Watcher = &mut |bytes, first_lines| {
            watch(bytes, first_lines.and_then(|source| Self::new(source, input.origin.clone(), options).ok()));
        };
        Self::new(input.open(options, watch)?, input.origin.clone(), options)
    }

    #[cfg(any(test, fuzzing))]
    pub fn from_bytes(bytes: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        Self::new(Bytes::from_bytes(bytes.to_vec()), Origin::Stdin, options)
    }

    /// With chunks of another size, and with or without the scanner. Neither may change what is read.
    #[cfg(any(test, fuzzing))]
    pub fn cut_into(self, chunk_size: u64, scans: bool) -> Self {
        Self { chunk_size, scans, ..self }
    }

    fn new(source: Bytes, origin: Origin, options: &ReadOptions) -> Result<Self, ReadError> {
        let layout = Layout::detect(&source, options)?;
        // A chunk of a very wide file still holds some dozens of rows.
        let chunk_size = (512 * layout.width() as u64).clamp(256 << 10, 8 << 20);
        Ok(Self { origin, options: options.clone(), layout, source, chunk_size, scans: true })
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn options(&self) -> &ReadOptions {
        &self.options
    }

    pub fn schema(&self) -> &Schema {
        &self.layout.schema
    }

    /// The size of its rows once they are unpacked, which says about how long a reading takes.
    pub fn size_in_bytes(&self) -> u64 {
        self.layout.body.end
    }

    /// What a pipe has given cannot be had again by the same name.
    pub fn is_piped(&self) -> bool {
        self.container().piped
    }

    /// The names of all the tables that the input holds, if it is of a kind that has several.
    pub fn sheets(&self) -> &[String] {
        &self.container().sheets
    }

    pub(super) fn container(&self) -> &Container {
        &self.source.container
    }
}

//! A zip archive, whose files of data count as its tables.

use std::io::{self, Cursor, Read};
use std::path::Path;

use zip::ZipArchive;

use crate::data::catalog::{Catalog, ListedTable, Place};
use crate::data::error::ReadError;
use crate::data::options::{ReadOptions, TableChoice};
use crate::data::sources::format::{self, Format};
use crate::data::sources::input::Contents;
use crate::data::sources::reader::Reader;
use crate::data::sources::store::{Store, StoreStream, Watcher};
use crate::data::sources::text::Text;

/// An archive with one of these is a workbook.
const WORKBOOK_PARTS: [&str; 3] = ["xl/workbook.xml", "xl/workbook.bin", "content.xml"];
/// Files whose names start like these come with the data, and hold none.
const COMPANIONS: [&str; 4] = [".", "readme", "license", "licence"];

/// Opens what one file holds, as if it stood alone.
pub type OpenReader = fn(Contents, &ReadOptions, &mut Watcher) -> Result<Box<dyn Reader>, ReadError>;

/// An archive that has at least one file.
pub struct Archive {
    zip: ZipArchive<StoreStream>,
    files: Vec<String>,
    open_reader: OpenReader,
}

/// One of its files, by its place among them.
struct OpenedFile {
    file: usize,
    reader: Box<dyn Reader>,
}

/// What was taken from an archive.
pub struct Unpacked {
    pub reader: Box<dyn Reader>,
    pub catalog: Catalog,
}

impl Archive {
    /// `None` if it is a workbook.
    pub fn open(stored: &Store, open_reader: OpenReader) -> Result<Option<Self>, ReadError> {
        let zip = ZipArchive::new(stored.stream_from(0)).map_err(unzippable)?;
        if WORKBOOK_PARTS.iter().any(|part| zip.index_for_name(part).is_some()) {
            return Ok(None);
        }
        let mut files: Vec<String> =
            zip.file_names().flatten().map(String::from).filter(|name| may_hold_data(name)).collect();
        if files.iter().any(|name| format::is_named_like_data(Path::new(name))) {
            files.retain(|name| format::is_named_like_data(Path::new(name)));
        }
        if files.is_empty() { Err(ReadError::Empty) } else { Ok(Some(Self { zip, files, open_reader })) }
    }

    /// Where there is only one file, the choice of a table is among those within it.
    pub fn unpack(mut self, options: &ReadOptions, watch: &mut Watcher) -> Result<Unpacked, ReadError> {
        let within =
            if self.files.len() == 1 { options.clone() } else { ReadOptions { table: None, ..options.clone() } };
        let tables = self.files.len();
        let OpenedFile { file, reader } = match options.table {
            Some(TableChoice::Number(number)) if tables > 1 && number > tables => {
                return Err(ReadError::NoTable { number, tables });
            }
            Some(TableChoice::Number(number)) if tables > 1 => self.open_file(number - 1, &within, watch)?,
            _ => self.first_suited(&within, watch)?,
        };
        if options.table != Some(TableChoice::All) || tables == 1 {
            return Ok(Unpacked { reader, catalog: self.catalog(vec![file]) });
        }
        let read = self.with_names(&reader.schema().names(), &within);
        let text = Joined { archive: &mut self, options, left: &read, current: Box::new(io::empty()) };
        let joined = Contents::of(Store::copy_of(text, |_| true, watch)?)?;
        // The text is UTF-8 by now.
        let reader = (self.open_reader)(joined, &ReadOptions { encoding: None, ..options.clone() }, watch)?;
        Ok(Unpacked { reader, catalog: self.catalog(read) })
    }

    fn catalog(self, read: Vec<usize>) -> Catalog {
        let listed = self.files.into_iter().map(|name| ListedTable { place: Place::File(name), names: Vec::new() });
        Catalog { tables: listed.collect(), read, is_partial: false }
    }

    fn open_file(&mut self, file: usize, options: &ReadOptions, watch: &mut Watcher) -> Result<OpenedFile, ReadError> {
        let contents = self.contents(file, options, watch)?;
        Ok(OpenedFile { file, reader: (self.open_reader)(contents, options, watch)? })
    }

    fn contents(&mut self, file: usize, options: &ReadOptions, watch: &mut Watcher) -> Result<Contents, ReadError> {
        let stream = self.zip.by_name(&self.files[file]).map_err(unzippable)?;
        let stored = Store::copy_of(stream, |start| format::is_ready_text(start, options), watch);
        Contents::of(stored.map_err(|error| match error {
            ReadError::Io(reason) => ReadError::Unzippable(reason),
            error => error,
        })?)
    }

    /// The first file that has the columns asked for, and two to fit. Failing that, the one that comes nearest.
    fn first_suited(&mut self, options: &ReadOptions, watch: &mut Watcher) -> Result<OpenedFile, ReadError> {
        let is_suited =
            |opened: &OpenedFile| opened.reader.schema().suits(&options.asked) && opened.reader.schema().has_pair();
        // A file that cannot be read may be the one that is meant, so it counts as lacking only one column.
        let lacking = |opened: &Result<OpenedFile, ReadError>| {
            opened.as_ref().map_or(1, |opened| opened.reader.schema().lacks(&options.asked))
        };
        let mut nearest = None;
        for file in 0..self.files.len() {
            let opened = self.open_file(file, options, watch);
            if opened.as_ref().is_ok_and(is_suited) {
                return opened;
            }
            nearest = nearest.into_iter().chain([opened]).min_by_key(lacking);
        }
        nearest.unwrap_or(Err(ReadError::Empty))
    }

    fn with_names(&mut self, names: &[String], options: &ReadOptions) -> Vec<usize> {
        let opened = (0..self.files.len()).filter_map(|file| self.open_file(file, options, &mut |_, _| ()).ok());
        opened.filter(|opened| opened.reader.schema().names() == names).map(|opened| opened.file).collect()
    }
}

/// The text of some files, one after another. Only one is unpacked at a time.
struct Joined<'a> {
    archive: &'a mut Archive,
    options: &'a ReadOptions,
    left: &'a [usize],
    current: Box<dyn Read>,
}

impl Joined<'_> {
    fn start_file(&mut self, file: usize) -> Result<(), ReadError> {
        let contents = self.archive.contents(file, self.options, &mut |_, _| ())?;
        if !matches!(contents.format, Format::Text) {
            return Err(ReadError::CannotJoin(self.archive.files[file].clone()));
        }
        let text = Text::decode(contents, self.options, &mut |_, _| ())?;
        self.current = Box::new(text.stream_from(0).chain(Cursor::new("\n")));
        Ok(())
    }
}

impl Read for Joined<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.current.read(buffer)?;
            let Some((&file, later)) = self.left.split_first().filter(|_| count == 0 && !buffer.is_empty()) else {
                return Ok(count);
            };
            self.left = later;
            self.start_file(file).map_err(io::Error::other)?;
        }
    }
}

fn may_hold_data(name: &str) -> bool {
    let own_name = name.rsplit('/').next().unwrap_or_default().to_lowercase();
    !own_name.is_empty() && !COMPANIONS.iter().any(|start| own_name.starts_with(start))
}

fn unzippable(error: zip::result::ZipError) -> ReadError {
    ReadError::Unzippable(error.to_string())
}

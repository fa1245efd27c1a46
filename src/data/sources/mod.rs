//! Opens an input as a [`Source`] of rows.
//!
//! To add a format, write one file that implements [`Reader`], and give it an arm in [`open_reader`].
//! `format` tells the formats apart by their first bytes.

mod archive;
pub mod change;
pub mod delimited;
mod foreign;
pub mod format;
mod held;
pub mod input;
mod json;
mod named;
mod packing;
mod parquet;
mod pipe;
pub mod reader;
pub mod samples;
mod sheet;
mod sheet_rows;
mod store;
pub mod text;
mod text_records;
mod textbook;
mod workbook;
mod workbook_cell;
mod workbook_cells;
mod workbook_dates;
mod workbook_formulas;
mod workbook_merges;
mod workbook_ods;
mod workbook_ods_cell;
mod workbook_sheet;

use crate::data::catalog::Catalog;
use crate::data::cells::declared;
use crate::data::error::ReadError;
use crate::data::options::ReadOptions;
use crate::data::provenance::{Form, Provenance};
use crate::data::schema::Schema;
use crate::data::sources::archive::{Archive, Unpacked};
use crate::data::sources::change::Watched;
use crate::data::sources::delimited::Delimited;
use crate::data::sources::format::Format;
use crate::data::sources::held::Held;
use crate::data::sources::input::{Contents, Input, Origin};
use crate::data::sources::json::reader::Json;
use crate::data::sources::json::sniff::{self, SNIFF_BYTES};
use crate::data::sources::packing::Packing;
use crate::data::sources::parquet::reader::Parquet;
use crate::data::sources::reader::Reader;
use crate::data::sources::sheet::Sheet;
use crate::data::sources::store::Watcher;
use crate::data::sources::text::Text;
use crate::data::split::grid::Scratch;

const PREVIEW_ROWS: usize = 12;
const PREVIEW_COLUMNS: usize = 30;

/// An input that has been opened: its columns are known, and its rows are still unread.
pub struct Source {
    origin: Origin,
    options: ReadOptions,
    is_piped: bool,
    packing: Option<Packing>,
    watched: Option<Watched>,
    /// The files of the archive that it was taken from.
    archive: Option<Catalog>,
    reader: Box<dyn Reader>,
    declared_codes: std::sync::OnceLock<Vec<f64>>,
}

/// The one place where a format is matched with its reader.
fn open_reader(contents: Contents, options: &ReadOptions, watch: &mut Watcher) -> Result<Box<dyn Reader>, ReadError> {
    match contents.format {
        Format::Workbook | Format::Zip => Ok(Box::new(Sheet::open(contents.stream, options)?)),
        Format::Foreign(kind) => Err(kind.refusal()),
        _ if options.sheet.is_some() => Err(ReadError::NotAWorkbook),
        Format::Parquet => Ok(Box::new(Parquet::open(contents, watch)?)),
        Format::Text => open_text(Text::decode(contents, options, watch)?, options),
    }
}

/// JSON is told only once it is decoded. A separator that the user names overrules it.
fn open_text(text: Text, options: &ReadOptions) -> Result<Box<dyn Reader>, ReadError> {
    match sniff::shape_of(&text.read(0..SNIFF_BYTES as u64)?) {
        Some(shape) if options.separator.is_none() => Ok(Box::new(Json::open(text, shape)?)),
        _ => {
            let upright = Delimited::open(text.clone(), options);
            match textbook::read(&text, options, upright.as_ref().ok().map(Reader::schema)) {
                Some(turned) => Ok(Box::new(turned)),
                None => Ok(Box::new(upright?)),
            }
        }
    }
}

impl Source {
    /// Opens an input. While a stream is copied, `watch` hears of its length, and once of its first rows.
    pub fn open(
        input: &Input,
        options: &ReadOptions,
        mut watch: impl FnMut(u64, Option<Self>),
    ) -> Result<Self, ReadError> {
        let origin = &input.origin;
        if let Origin::Typed(draft) = origin {
            return Ok(Self::new(origin, options, Box::new(Held::new(draft.clone(), Form::Typed))));
        }
        let watch: &mut Watcher = &mut |bytes, first_lines| {
            let start = first_lines.and_then(|lines| open_text(Text::in_memory(lines), options).ok());
            watch(bytes, start.map(|reader| Self::new(origin, options, reader)));
        };
        let contents = input.contents(options, watch)?;
        let Contents { is_piped, packing, .. } = contents;
        let watched = Watched::new(contents.stored.clone(), is_piped);
        if matches!(contents.format, Format::Zip)
            && packing.is_none()
            && let Some(archive) = Archive::open(&contents.stored, open_reader)?
        {
            let Unpacked { reader, catalog } = archive.unpack(options, watch)?;
            return Ok(Self { is_piped, watched, archive: Some(catalog), ..Self::new(origin, options, reader) });
        }
        let reader = open_reader(contents, options, watch)?;
        Ok(Self { is_piped, packing, watched, ..Self::new(origin, options, reader) })
    }

    /// Text that the user has pasted, which is read as a file would be.
    pub fn pasted(text: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        Ok(Self::new(&Origin::Stdin, options, open_text(Text::in_memory(text.as_bytes()), options)?))
    }

    #[cfg(any(test, fuzzing))]
    pub fn from_bytes(bytes: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        let reader = Delimited::open(Text::in_memory(bytes), options)?;
        Ok(Self::new(&Origin::Stdin, options, Box::new(reader)))
    }

    /// Delimited text that is split in another way, which must not change what is read.
    #[cfg(any(test, fuzzing))]
    pub fn tuned(bytes: &[u8], tuning: delimited::Tuning) -> Result<Self, ReadError> {
        let options = ReadOptions::default();
        let reader = Delimited::open(Text::in_memory(bytes), &options)?.tuned(tuning);
        Ok(Self::new(&Origin::Stdin, &options, Box::new(reader)))
    }

    fn new(origin: &Origin, options: &ReadOptions, reader: Box<dyn Reader>) -> Self {
        Self {
            origin: origin.clone(),
            options: options.clone(),
            is_piped: false,
            packing: None,
            watched: None,
            archive: None,
            reader,
            declared_codes: Default::default(),
        }
    }

    /// The same input, if its later rows have columns that this schema lacks. Once it is loaded, asking costs nothing.
    pub fn with_late_columns(&self) -> Result<Option<Self>, ReadError> {
        let source = |reader| Self {
            is_piped: self.is_piped,
            packing: self.packing,
            watched: self.watched.clone(),
            archive: self.archive.clone(),
            ..Self::new(&self.origin, &self.options, reader)
        };
        Ok(self.reader.with_late_columns()?.map(source))
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn options(&self) -> &ReadOptions {
        &self.options
    }

    pub fn schema(&self) -> &Schema {
        self.reader.schema()
    }

    /// The size of its rows once they are unpacked, which says about how long a reading takes.
    pub fn size_in_bytes(&self) -> u64 {
        self.reader.size_in_bytes()
    }

    /// What a pipe has given cannot be had again by the same name.
    pub fn is_piped(&self) -> bool {
        self.is_piped
    }

    /// `None` where the input cannot change.
    pub fn watched(&self) -> Option<&Watched> {
        self.watched.as_ref()
    }

    /// Whether more is expected: it is a pipe that was still open, or a file that is to be followed.
    pub fn is_live(&self) -> bool {
        self.watched.as_ref().is_some_and(|watched| watched.is_pipe() || self.options.follow)
    }

    /// Whether the rows that are added to it can be read as they come.
    pub fn can_be_followed(&self) -> bool {
        self.reader.can_read_on()
    }

    /// The tables that the user can choose among: the files of an archive, or else those of the one file.
    pub fn catalog(&self) -> Option<&Catalog> {
        self.archive().filter(|files| files.tables.len() > 1).or(self.tables_in_file())
    }

    pub fn archive(&self) -> Option<&Catalog> {
        self.archive.as_ref()
    }

    /// If it is known to hold several.
    pub fn tables_in_file(&self) -> Option<&Catalog> {
        self.reader.catalog().filter(|catalog| catalog.tables.len() > 1)
    }

    /// The names of a workbook's sheets.
    pub fn sheets(&self) -> &[String] {
        self.reader.sheets()
    }

    /// The names and the first few rows, to show how a file would be read.
    pub fn preview(&self) -> Result<Vec<Vec<String>>, ReadError> {
        let columns = 0..self.schema().width().min(PREVIEW_COLUMNS);
        let mut lines = vec![columns.clone().map(|column| self.schema().name(column).to_owned()).collect()];
        let mut scratch = Scratch::default();
        let grid = self.reader.first_rows(&mut scratch)?;
        for row in 0..grid.rows().min(PREVIEW_ROWS) {
            lines.push(columns.clone().map(|column| grid.text(row, column).into_owned()).collect());
        }
        Ok(lines)
    }

    /// The numbers that its own text gives as codes for a missing value.
    pub(super) fn declared_codes(&self) -> &[f64] {
        self.declared_codes.get_or_init(|| declared::codes(&self.schema().remarks))
    }

    pub(super) fn reader(&self) -> &dyn Reader {
        self.reader.as_ref()
    }

    pub(super) fn provenance(&self) -> Provenance {
        Provenance { packing: self.packing.map(Packing::name), ..self.reader.provenance() }
    }

    /// Whether it lies where it was named, as a file that any CSV reader would split alike.
    pub(super) fn is_plain_csv(&self) -> bool {
        !self.is_piped && self.packing.is_none() && self.archive.is_none() && self.reader.is_plain_csv()
    }
}

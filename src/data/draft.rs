//! A small table of text that is held in memory, and that can be changed: typed, pasted, or copied from a file.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::data::cells::content::Content;

/// The names of columns that have been given none.
const FIRST_NAMES: [&str; 2] = ["x", "y"];

/// It always has a row, and each row has a cell for each name. A copy shares the rows that it has not changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// Empty where a column has not been named.
    pub names: Vec<String>,
    rows: Vec<Arc<Vec<String>>>,
    /// The file that it began as, which must not be written over.
    pub copy_of: Option<PathBuf>,
    /// The file that just these rows have been saved in.
    pub saved_as: OnceLock<PathBuf>,
}

impl Default for Draft {
    fn default() -> Self {
        Self::new(vec![String::new(); FIRST_NAMES.len()], Vec::new())
    }
}

impl Draft {
    pub fn new(names: Vec<String>, rows: Vec<Vec<String>>) -> Self {
        let mut draft =
            Self { names, rows: rows.into_iter().map(Arc::new).collect(), copy_of: None, saved_as: OnceLock::new() };
        draft.make_room(1, draft.width());
        draft
    }

    /// A copy to be changed.
    pub fn unsaved(&self) -> Self {
        Self { saved_as: OnceLock::new(), ..self.clone() }
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn name(&self, column: usize) -> String {
        match (self.names[column].as_str(), FIRST_NAMES.get(column)) {
            ("", Some(&name)) => name.to_owned(),
            ("", None) => format!("column {}", column + 1),
            (given, _) => given.to_owned(),
        }
    }

    /// Empty beyond the last row.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows.get(row).and_then(|cells| cells.get(column)).map_or("", String::as_str)
    }

    fn is_blank_column(&self, column: usize) -> bool {
        self.rows.iter().all(|cells| cells[column].is_empty())
    }

    pub fn is_blank_row(&self, row: usize) -> bool {
        (0..self.width()).all(|column| self.cell(row, column).is_empty())
    }

    pub fn is_blank(&self) -> bool {
        (0..self.width()).all(|column| self.is_blank_column(column))
    }

    /// Grows to at least this size.
    pub fn make_room(&mut self, height: usize, width: usize) {
        let width = width.max(self.width());
        self.names.resize(width, String::new());
        self.rows.resize_with(height.max(self.height()), Arc::default);
        for cells in self.rows.iter_mut().filter(|cells| cells.len() != width) {
            Arc::make_mut(cells).resize(width, String::new());
        }
    }

    /// It grows if the cell lies beyond it.
    pub fn set(&mut self, row: usize, column: usize, text: &str) {
        if row >= self.height() || column >= self.width() {
            self.make_room(row + 1, column + 1);
        }
        Arc::make_mut(&mut self.rows[row])[column] = text.to_owned();
    }

    /// Lays another over it from a cell on. Its names go to the columns that had nothing in them.
    pub fn paste(&mut self, other: &Self, first_row: usize, first_column: usize) {
        self.make_room(first_row + other.height(), first_column + other.width());
        for (place, name) in other.names.iter().enumerate() {
            let column = first_column + place;
            if !name.is_empty() && (self.names[column].is_empty() || self.is_blank_column(column)) {
                self.names[column].clone_from(name);
            }
            (0..other.height()).for_each(|row| self.set(first_row + row, column, other.cell(row, place)));
        }
    }

    /// Words in the only row were meant for names, unless the columns have some. Tells whether it took them.
    pub fn take_words_for_names(&mut self) -> bool {
        let are_words = self.rows[0].iter().all(|cell| Content::of_text(cell) == Content::Word);
        let are_names = are_words && self.height() == 1 && self.names.iter().all(String::is_empty);
        if are_names {
            self.names = self.rows[0].to_vec();
            self.remove_row(0);
        }
        are_names
    }

    pub fn insert_row(&mut self, row: usize) {
        self.rows.insert(row.min(self.height()), Arc::new(vec![String::new(); self.width()]));
    }

    pub fn remove_row(&mut self, row: usize) {
        if row < self.height() {
            self.rows.remove(row);
        }
        self.make_room(1, self.width());
    }

    /// From names and whole rows, with nothing to find or to guess.
    pub fn from_csv(bytes: &[u8]) -> Result<Self, csv::Error> {
        let mut reader = csv::Reader::from_reader(bytes);
        let names = reader.headers()?.deserialize(None)?;
        Ok(Self::new(names, reader.deserialize().collect::<Result<_, _>>()?))
    }
}

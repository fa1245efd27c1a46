//! One line of text or row of a sheet, with its cells classed, before it is known whether it is a row of the table.

use std::ops::Range;

use crate::data::cells::content::Content;
use crate::data::cells::typed::Typed;
use crate::data::schema::Kind;

/// A first cell with more words is a sentence.
const MOST_WORDS_IN_NAME: usize = 4;

/// One cell of a record.
#[derive(Clone, Debug)]
pub struct Cell {
    /// Trimmed.
    pub text: String,
    pub content: Content,
    /// Its content is what the source says, and not a guess from its text.
    pub is_typed: bool,
}

impl Cell {
    pub fn new(text: &str, typed: Option<Typed>) -> Self {
        Self { text: text.trim().to_owned(), content: Content::of(text, typed), is_typed: typed.is_some() }
    }

    pub fn from_text(text: &str) -> Self {
        Self::new(text, None)
    }

    pub fn is_blank(&self) -> bool {
        self.content == Content::Blank
    }
}

/// The cells of one line or row, of which at least one is not blank.
#[derive(Clone, Debug)]
pub struct Record {
    /// Where it lies, in the source's own measure: bytes of text, or rows of a sheet.
    pub span: Range<u64>,
    pub cells: Vec<Cell>,
    /// Blank lines or empty rows come just before it.
    pub after_gap: bool,
    /// It starts with the mark of a comment.
    pub is_comment: bool,
}

/// How a record's cells agree with the numeric columns.
#[derive(Clone, Copy, Default)]
pub struct Agreement {
    /// Cells that hold what their column does.
    pub values: usize,
    /// Cells that hold a word instead. A date over numbers counts as one, since it can name them.
    pub words: usize,
}

impl Agreement {
    pub fn of(cells: impl Iterator<Item = Content>, kinds: &[Kind]) -> Self {
        let mut agreement = Self::default();
        for (content, kind) in cells.zip(kinds) {
            match (content, kind) {
                (Content::Number, Kind::Number) | (Content::Date, Kind::Date) => agreement.values += 1,
                (Content::Word, Kind::Number | Kind::Date) | (Content::Date, Kind::Number) => agreement.words += 1,
                _ => {}
            }
        }
        agreement
    }
}

/// Adds the next record to a list, unless it is an empty row.
pub fn push_record(records: &mut Vec<Record>, span: Range<u64>, cells: Vec<Cell>) {
    if cells.iter().all(Cell::is_blank) {
        return;
    }
    let after_gap = records.last().is_some_and(|before| before.span.end != span.start);
    let is_comment = starts_with_comment_mark(&cells);
    records.push(Record { span, cells, after_gap, is_comment });
}

/// Where rows are named "# 1", "# 2" and so on, no other record has figures.
pub fn take_marked_rows_as_data(records: &mut [Record]) {
    if records.iter().any(Record::has_value) {
        return;
    }
    let Some(names) = records.iter().position(|record| !record.is_comment) else { return };
    let length = records[names].len();
    for record in &mut records[names..] {
        let figures = record.cells.iter().filter(|cell| cell.content.is_value()).count();
        record.is_comment &= record.len() != length || figures < 2;
    }
}

fn starts_with_comment_mark(cells: &[Cell]) -> bool {
    let first = cells[0].text.as_str();
    let starts_with_mark = ["# ", "##", "//", "% ", "! "].iter().any(|mark| first.starts_with(mark));
    // Where spaces part the fields, the mark is a cell of its own.
    let is_lone_mark = ["#", "!", "%"].contains(&first) && cells.len() > 1;
    starts_with_mark || is_lone_mark
}

/// Whether a cell reads as a sentence or a `key: value`, and not as a name.
pub fn is_prose(text: &str) -> bool {
    text.contains(": ")
        || text.ends_with(':')
        || text.split_whitespace().count() > MOST_WORDS_IN_NAME
        || text.starts_with(['*', '※', '○'])
}

/// Whether some text is only a line that is drawn under names or around a table.
pub fn is_ruling(text: &[u8]) -> bool {
    text.len() >= 3 && text.iter().all(|mark| b"-=:+".contains(mark))
}

impl Record {
    /// The number of fields, blank or not.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn first(&self) -> &Cell {
        &self.cells[0]
    }

    /// Its cells, with spaces between them.
    pub fn text(&self) -> String {
        let filled: Vec<&str> = self.cells.iter().filter(|cell| !cell.is_blank()).map(|cell| &*cell.text).collect();
        filled.join(" ")
    }

    /// The text of a cell, as the rules for rows take it.
    pub fn bytes(&self, column: usize) -> &[u8] {
        self.cells[column].text.as_bytes()
    }

    /// Makes one cell of all from a column on, which spaces have parted.
    pub fn join_from(&mut self, column: usize) {
        let words: Vec<String> = self.cells.drain(column..).map(|cell| cell.text).collect();
        self.cells.push(Cell::from_text(&words.join(" ")));
    }

    /// The number of cells that hold something.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_blank()).count()
    }

    /// The number of cells up to the last that holds something.
    pub fn trimmed_len(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1)
    }

    /// The number of numbers and dates. A comment has none.
    pub fn values(&self) -> usize {
        if self.is_comment { 0 } else { self.cells.iter().filter(|cell| cell.content.is_value()).count() }
    }

    pub fn has_value(&self) -> bool {
        self.values() > 0
    }

    /// Whether it has the two values that a point needs. One may be only a setting, such as "Gain,10".
    pub fn has_pair(&self) -> bool {
        self.values() >= 2
    }

    /// Whether it holds nothing after its first cell.
    pub fn is_title(&self) -> bool {
        self.trimmed_len() == 1
    }

    /// Whether it starts with a word.
    pub fn is_labelled(&self) -> bool {
        self.first().content == Content::Word
    }

    pub fn has_word(&self) -> bool {
        self.cells.iter().any(|cell| cell.content == Content::Word)
    }

    /// Whether it only underlines the names: with dashes as Markdown and psql do, or with types as in a tibble.
    pub fn is_rule(&self) -> bool {
        let is_type =
            |cell: &Cell| cell.text.starts_with('<') && cell.text.ends_with('>') && cell.content != Content::Missing;
        self.cells.iter().all(|cell| cell.is_blank() || is_ruling(cell.text.as_bytes()) || is_type(cell))
    }

    /// It is judged by its first filled cell.
    pub fn is_prose(&self) -> bool {
        self.cells.iter().find(|cell| !cell.is_blank()).is_some_and(|cell| is_prose(&cell.text))
    }

    /// Compares the cells with what their columns mostly hold.
    pub fn agreement(&self, kinds: &[Kind]) -> Agreement {
        Agreement::of(self.cells.iter().map(|cell| cell.content), kinds)
    }
}

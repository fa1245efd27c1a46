//! Puts a header's names over the columns that they belong to, where splitting has left too many or too few.

use foldhash::HashSet;

use crate::data::find::record::{Cell, Record};

/// Joins up names that have spaces in them, where spaces also part the fields and there should be only `columns`.
/// `line` is the header as it is written.
pub fn join_spaced_names(header: &mut Record, line: &str, columns: usize) {
    // Such names often stand two spaces, or a tab, apart.
    let line = line.replace('\t', "  ");
    let far_apart: Vec<Cell> = line.split("  ").map(Cell::from_text).filter(|name| !name.is_blank()).collect();
    if header.first().text == "#" {
        header.cells.remove(0);
    } else if far_apart.len() == columns {
        header.cells = far_apart;
    }
    // A unit in brackets belongs to the name before it.
    while header.len() > columns {
        let Some(place) = (1..header.len()).find(|&place| header.cells[place].text.starts_with(['(', '['])) else {
            break;
        };
        let unit = header.cells.remove(place);
        let name = &mut header.cells[place - 1];
        *name = Cell::from_text(&format!("{} {}", name.text, unit.text));
    }
}

/// Joins the names that stand over the last column of a lined-up table, as "Mounted on" does.
pub fn join_last_names(header: &mut Record, line: &str, row: &str, columns: usize) {
    if header.len() > columns && start_of_word(line, columns - 1) == start_of_word(row, columns - 1) {
        header.join_from(columns - 1);
    }
}

/// Where a word of a line starts, both counted from 0.
fn start_of_word(line: &str, word: usize) -> Option<usize> {
    let characters: Vec<char> = line.chars().collect();
    let starts_word =
        |&place: &usize| !characters[place].is_whitespace() && (place == 0 || characters[place - 1].is_whitespace());
    (0..characters.len()).filter(starts_word).nth(word)
}

/// Whether the rows start with R's row names, which have no name in the header. Any other field too many is damage.
/// `line` and `row` are the header and the first row as they are written.
pub fn lacks_row_names(header: &Record, rows: &[&Record], line: &str, row: &str) -> bool {
    let Some(first) = rows.first() else { return false };
    let names: HashSet<&str> = rows.iter().map(|row| row.first().text.as_str()).collect();
    let are_text = rows.iter().all(|row| !row.first().content.is_value());
    let quotes = row.matches('"').count();
    let are_quoted = row.starts_with('"') && quotes < 2 * first.len();
    // A printed table leaves the room over its row names empty.
    let (Some(names_start), Some(row_start)) = (start_of_word(line, 0), start_of_word(row, 0)) else { return false };
    let fills_its_column =
        rows.iter().all(|row| row.first().text.len() == first.first().text.len()) && first.first().text.len() > 2;
    let are_left_of_header = names_start > row_start + if fills_its_column { 0 } else { first.first().text.len() };
    header.trimmed_len() == header.len() && names.len() == rows.len() && (are_text || are_quoted || are_left_of_header)
}

/// A header may be written as a comment, but "# of cars" is a name.
pub fn strip_comment_mark(header: &mut Record) {
    let Some(name) = header.first().text.strip_prefix('#').map(str::trim) else { return };
    if !name.is_empty() && !name.starts_with("of ") {
        header.cells[0] = Cell::from_text(name);
    }
}

/// Takes the last record off a header if it holds only the name of the first column, as pandas writes it.
pub fn take_index_name(header: &mut Vec<Record>) -> Option<Cell> {
    let has_own_row = header.len() > 1 && header.last()?.trimmed_len() == 1;
    Some(header.pop_if(|_| has_own_row)?.first().clone())
}

/// Whatever stands over the index in the other records is no name of it.
pub fn name_the_index(header: &mut [Record], name: Cell, columns: usize) {
    for record in header {
        if record.len() < columns {
            record.cells.insert(0, name.clone());
        } else {
            record.cells[0] = name.clone();
        }
    }
}

//! Puts a header's names over the columns that they belong to, where splitting has left too many or too few.

use foldhash::HashSet;

use crate::data::cells::content::Content;
use crate::data::find::record::{Cell, Record};
use crate::data::split::separator::Separator;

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

/// Adds a blank name for R's row names, which have none in the header, if the rows start with those.
pub fn make_room_for_row_names(header: &mut Record, rows: &[&Record], columns: usize, separator: Separator) {
    let is_one_short = header.len() + 1 == columns && header.trimmed_len() == header.len();
    if is_one_short && start_with_row_names(rows, separator) {
        header.cells.insert(0, Cell::from_text(""));
    }
}

/// Row names are all different, and those that are numbers are whole.
fn start_with_row_names(rows: &[&Record], separator: Separator) -> bool {
    let names: HashSet<&str> = rows.iter().map(|row| row.first().text.as_str()).collect();
    let numbered = rows.iter().map(|row| row.first()).filter(|cell| cell.content == Content::Number);
    let Ok(numbers) = numbered.map(|cell| cell.text.parse()).collect::<Result<Vec<u64>, _>>() else { return false };
    // Among commas, "1,5,2" could as well be 1.5 and 2, unless a point shows otherwise or the rows count from 1.
    let counts_from_one = numbers.iter().zip(1..).all(|(&number, place)| number == place);
    let has_point = rows.iter().flat_map(|row| &row.cells).any(|cell| cell.text.contains('.'));
    let may_be_split_decimals = separator == Separator::COMMA && !counts_from_one && !has_point;
    names.len() == rows.len() && !may_be_split_decimals
}

/// A header may be written as a comment, but "# of cars" is a name.
pub fn strip_comment_mark(header: &mut Record) {
    let Some(name) = header.first().text.strip_prefix('#').map(str::trim) else { return };
    if !name.is_empty() && !name.starts_with("of ") {
        header.cells[0] = Cell::from_text(name);
    }
}

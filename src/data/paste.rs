//! Pasted text as a draft. It is read as a file would be, except that in one column an empty line is an empty cell.

use crate::data::cells::codes::MissingCodes;
use crate::data::cells::content::Content;
use crate::data::draft::Draft;
use crate::data::error::ReadError;
use crate::data::options::ReadOptions;
use crate::data::sources::Source;
use crate::data::table::Table;

/// In bytes. More than this cannot fit in a draft.
const LONGEST_PASTE: usize = 1 << 20;

pub enum Pasted {
    /// It is for the cell that is being typed.
    OneCell,
    Cells(Draft),
    /// Lines such as `1,5` are pairs or else decimals, and nothing tells which.
    PairsOrDecimals {
        pairs: Draft,
        decimals: Draft,
    },
}

fn as_table(text: &str) -> Result<Draft, ReadError> {
    // A code stays as it was pasted, so that the fit can say what it took for one.
    let no_codes: MissingCodes = [MissingCodes::NO_OTHERS].into_iter().collect();
    Table::load(Source::pasted(text, &ReadOptions::default())?, &[], |_| ())?.to_draft(&no_codes)
}

/// Where each line is one value or a gap, perhaps under a name. A gap must stay, or the rows would be paired wrongly.
fn as_column(text: &str) -> Option<Draft> {
    let mut cells: Vec<&str> = text.trim_end().lines().map(|line| line.trim_matches(' ')).collect();
    let has_name = Content::of_text(cells.first()?) == Content::Word && !cells[0].contains([',', ';']);
    let name = if has_name { cells.remove(0) } else { "" };
    let are_entries = cells.iter().all(|cell| Content::of_text(cell).is_entry());
    let is_column = !text.contains('\t') && !cells.is_empty() && are_entries;
    is_column.then(|| Draft::new(vec![name.to_owned()], cells.into_iter().map(|cell| vec![cell.to_owned()]).collect()))
}

impl Pasted {
    pub fn read(text: &str) -> Result<Self, ReadError> {
        if text.len() > LONGEST_PASTE {
            return Err(ReadError::TooLargeToEdit);
        }
        let text = text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n");
        let is_one_line = !text.trim().contains(char::is_control);
        let is_split_at_commas =
            |table: &Draft| table.width() == 2 && text.lines().all(|line| line.is_empty() || line.contains(','));
        Ok(match (as_column(&text), as_table(&text)) {
            (Some(_), _) | (_, Err(_)) if is_one_line => Self::OneCell,
            (_, Ok(table)) if is_one_line && table.height() * table.width() == 1 => Self::OneCell,
            (Some(decimals), Ok(pairs)) if is_split_at_commas(&pairs) => Self::PairsOrDecimals { pairs, decimals },
            (Some(column), _) => Self::Cells(column),
            (None, table) => Self::Cells(table?),
        })
    }
}

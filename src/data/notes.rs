//! Finds where the data ends and the notes after it begin.

use super::Kind;
use super::cell::Sort;
use super::sketch::Line;
use super::totals::is_summary_label;

/// How many of a file's last lines are notes. `fits` tells whether a line has a row's number of fields.
pub fn count(lines: &[Line], kinds: &[Kind], fits: impl Fn(&Line) -> bool) -> usize {
    let is_clear_row = |line: &Line| fits(line) && line.has_value() && matches!(line.values_and_words(kinds), (1.., 0));
    let Some(last_clear) = lines.iter().rposition(is_clear_row) else { return 0 };
    let (mut after_gap, mut notes) = (false, 0);
    for line in &lines[last_clear + 1..] {
        after_gap |= line.after_gap;
        let lead = line.sorts.iter().position(|&sort| sort != Sort::Blank).unwrap_or(0);
        let out_of_place = matches!(kinds.get(lead), Some(Kind::Number | Kind::Date));
        let is_note = match line.sorts[lead] {
            _ if line.is_comment() => true,
            Sort::Word if line.values_and_words(kinds).0 > 0 => {
                let wordy = line.is_prose() || out_of_place && line.cells[lead].contains(' ');
                !is_summary_label(&line.cells[lead]) && (out_of_place || !fits(line)) && (after_gap || wordy)
            }
            Sort::Word => after_gap || !fits(line) || line.is_prose() || out_of_place && line.filled() == 1,
            // "1) provisional", or a rule of dashes.
            Sort::Slip | Sort::Missing => line.filled() == 1 && (after_gap || line.cells[lead].len() > 8),
            _ => false,
        };
        notes = if is_note { notes + 1 } else { 0 };
    }
    notes
}

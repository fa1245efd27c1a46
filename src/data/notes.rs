//! Finds where the data ends and the notes after it begin.

use super::Kind;
use super::cell::Sort;
use super::names::is_complete;
use super::sketch::Line;
use super::totals::is_summary_label;

/// How many of a file's last lines are notes, or `None` if no row is among them. `fits` tells whether a line has a
/// row's number of fields, and `is_row` that it is not the header again.
pub fn count(
    lines: &[Line],
    kinds: &[Kind],
    fits: impl Fn(&Line) -> bool,
    is_row: impl Fn(&Line) -> bool,
) -> Option<usize> {
    let is_clear_row = |line: &Line| fits(line) && line.has_value() && matches!(line.values_and_words(kinds), (1.., 0));
    let last_clear = lines.iter().rposition(is_clear_row)?;
    // A small table of results, under names of its own.
    let starts_table = |line: &Line| {
        line.after_gap
            && is_row(line)
            && !line.has_value()
            && line.values_and_words(kinds).1 >= 2
            && is_complete(line, line.len())
    };
    if let Some(start) =
        lines.iter().rposition(starts_table).filter(|&start| start < last_clear && lines.len() - start <= start.min(12))
    {
        return Some(lines.len() - start);
    }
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
    Some(notes)
}

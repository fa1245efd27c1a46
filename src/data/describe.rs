//! What the first rows say about each column: which name is its own, and what it holds.

use super::cell::Sort;
use super::number::{self, Marks};
use super::sketch::{Line, kinds};
use super::source::Bytes;
use super::{Heading, Kind, Separator, date, fold};

/// Puts a header's names over the columns that they belong to. `reach` is how many columns the rows fill.
pub fn align(line: &mut Line, rows: &[&Line], reach: usize, separator: Separator, source: &Bytes) {
    if separator == Separator::Spaces && line.len() > reach && reach > 0 {
        // Names with spaces in them stand two spaces, or a tab, apart.
        let text = String::from_utf8_lossy(&source.read(line.bytes.clone()).unwrap_or_default()).replace('\t', "  ");
        let spaced: Vec<String> =
            text.split("  ").map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect();
        if line.cells[0] == "#" {
            line.cells.remove(0);
        } else if spaced.len() == reach {
            line.cells = spaced;
        }
        while let Some(unit) =
            line.cells.iter().skip(1).position(|cell| cell.starts_with(['(', '['])).filter(|_| line.len() > reach)
        {
            let bracketed = line.cells.remove(unit + 1);
            line.cells[unit] += &format!(" {bracketed}");
        }
    } else if line.len() + 1 == reach && line.reach() == line.len() && names_rows(rows, separator) {
        line.cells.insert(0, String::new());
    }
    // A header may be written as a comment, but "# of cars" is a name.
    if let Some(name) =
        line.cells[0].strip_prefix('#').map(str::trim).filter(|name| !name.is_empty() && !name.starts_with("of "))
    {
        line.cells[0] = name.to_owned();
    }
    line.sorts = line.cells.iter().map(|cell| Sort::of(cell)).collect();
}

/// Whether the first column is R's row names, which have no name in the header.
fn names_rows(rows: &[&Line], separator: Separator) -> bool {
    let names: foldhash::HashSet<&String> = rows.iter().map(|line| &line.cells[0]).collect();
    let numbers =
        || rows.iter().filter(|line| line.sorts[0] == Sort::Number).map(|line| line.cells[0].parse::<u64>().ok());
    let counts = numbers().all(|number| number.is_some());
    // Among commas, "1,5,2" could as well be 1.5 and 2, unless a point shows otherwise or the rows count from 1.
    let split_decimal = separator == Separator::COMMA
        && numbers().zip(1..).any(|(number, place)| number != Some(place))
        && !rows.iter().any(|line| line.cells.iter().any(|cell| cell.contains('.')));
    names.len() == rows.len() && counts && !split_decimal
}

/// Fills in what each column holds from the first rows, and gives what they show of its decimal mark.
pub fn describe(columns: &mut [Heading], rows: &[&Line]) -> Vec<Marks> {
    const DATE_WORDS: [&str; 12] =
        ["date", "month", "period", "time", "yyyymm", "datum", "일자", "날짜", "년월", "연월", "시점", "기간"];
    let kinds = kinds(rows.iter().copied(), columns.len());
    let describe = |(index, (column, kind)): (usize, (&mut Heading, Kind))| {
        let cells = || {
            rows.iter()
                .filter(|line| line.sorts.get(index).is_some_and(|sort| !matches!(sort, Sort::Blank | Sort::Missing)))
                .map(|line| &line.cells[index])
        };
        let name = fold(&column.name);
        column.compact_dates = kind == Kind::Number
            && DATE_WORDS.iter().any(|word| name.contains(word))
            && cells().all(|cell| date::read(cell, true).is_some());
        column.kind = if column.compact_dates { Kind::Date } else { kind };
        let mut counted = cells().map(|cell| cell.parse::<usize>().ok()).enumerate();
        column.is_counter = matches!(counted.next(), Some((_, Some(first @ 0..=1))) if counted.all(|(row, cell)| cell == Some(first + row)));
        column.repeats =
            kind == Kind::Text && 10 * cells().collect::<foldhash::HashSet<_>>().len() < 9 * cells().count();
        column.example = cells().next().cloned().unwrap_or_default();
        let mut marks = Marks::default();
        let is_witness = column.kind == Kind::Number && 2 * cells().count() >= rows.len();
        for cell in cells().filter(|_| is_witness) {
            number::read(cell).map(|readings| marks.note(cell, readings));
        }
        marks
    };
    columns.iter_mut().zip(kinds).enumerate().map(describe).collect()
}

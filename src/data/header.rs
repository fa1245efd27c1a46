//! Finds the rows that name the columns, among titles and comments, and where the data begins.

use std::ops::Range;

use super::Kind;
use super::cell::Sort;
use super::names::{is_complete, is_units};
use super::sketch::{Line, kinds, likely_rows};

/// The first lines of a file, and what its columns seem to hold.
pub struct Head<'a> {
    lines: &'a [Line],
    /// The usual number of fields.
    length: usize,
    kinds: Vec<Kind>,
    numeric: usize,
}

impl<'a> Head<'a> {
    pub fn new(lines: &'a [Line], length: usize) -> Self {
        let rows: Vec<&Line> = likely_rows(lines).filter(|line| line.len() == length && line.has_value()).collect();
        // The earliest of them may still be titles.
        let kinds = kinds(rows[rows.len() / 4..].iter().copied(), length);
        let numeric = kinds.iter().filter(|kind| matches!(kind, Kind::Number | Kind::Date)).count();
        Self { lines, length, kinds, numeric }
    }

    fn is_data(&self, line: &Line) -> bool {
        let (values, words) = line.values_and_words(&self.kinds);
        !line.is_comment() && values > words && values >= self.numeric.min(2)
    }

    /// Whether it has words where the data has values.
    fn could_name(&self, line: &Line) -> bool {
        let (values, words) = line.values_and_words(&self.kinds);
        line.len() >= 2 && line.len() + 1 >= self.length && words > values
    }

    fn names_all(&self, line: &Line) -> bool {
        self.could_name(line) && !line.is_comment() && line.filled() >= self.length && is_complete(line, self.length)
    }

    /// Whether a row of numbers is a header: years, or pandas' numbers for columns. Under other names, only a run of years is.
    fn is_numeric_header(&self, index: usize, under_names: bool) -> bool {
        let numbers = |line: &Line| -> Vec<(usize, f64)> {
            let cells = line.cells.iter().enumerate().filter(|&(column, _)| line.sorts[column] == Sort::Number);
            cells.map(|(column, cell)| (column, cell.parse().unwrap_or(f64::NAN))).collect()
        };
        let (line, later) = (&self.lines[index], &self.lines[index + 1..]);
        let (own, rest): (_, Vec<_>) = (numbers(line), later.iter().map(numbers).collect());
        let is_year = |number: &(usize, f64)| (1800.0..2200.0).contains(&number.1);
        let holds_years = |column: usize| {
            2 * later
                .iter()
                .filter(|line| {
                    line.cells.get(column).is_some_and(|cell| is_year(&(column, cell.parse().unwrap_or(0.0))))
                })
                .count()
                > later.len()
        };
        let counts_on = |numbers: &[(usize, f64)]| numbers.windows(2).all(|pair| (pair[1].1 - pair[0].1).abs() == 1.0);
        if own.len() < 2 || rest.is_empty() {
            return false;
        }
        let stands_out = own.len() >= 3 && counts_on(&own) && !counts_on(&rest[0]);
        let years = own.iter().all(is_year) && (stands_out || !own.iter().any(|number| holds_years(number.0)));
        let corner = line.sorts[0] == Sort::Blank
            && own.is_sorted_by(|a, b| a.1 < b.1)
            && later.iter().all(|line| line.sorts[0] != Sort::Blank);
        let positions = stands_out && own[0].1 == 0.0 && rest.iter().flatten().any(|number| number.1.fract() != 0.0);
        if under_names { years && counts_on(&own) && line.sorts[0] == Sort::Word } else { years || corner || positions }
    }

    /// The first line of data.
    fn first_row(&self, first_names: Option<usize>) -> usize {
        let starts_data = |(index, line): (usize, &Line)| {
            let (named, (values, words)) =
                (first_names.is_some_and(|names| names < index), line.values_and_words(&self.kinds));
            // Labelled figures above the names, such as "Range,0,100", describe the run.
            let above_names = first_names.is_some_and(|names| (index..index + 100).contains(&names));
            let is_setting =
                above_names && (line.sorts[0] == Sort::Word || line.len() != self.length || first_names == Some(1));
            let has_gaps = named && values > 0 && words == 0 && line.len() == self.length && !line.is_comment();
            !is_setting && (self.is_data(line) || has_gaps)
        };
        self.lines.iter().enumerate().position(starts_data).unwrap_or(self.lines.len())
    }

    /// The last line of the header, among those above the data. Each test is tried only if those before find none.
    fn last_names(&self, above: &[Line], has_names: bool) -> Option<usize> {
        // "n.d.,n.d." under the names is a row of data.
        let is_repeated_word = |line: &Line| {
            let mut words =
                line.cells.iter().zip(&self.kinds).filter(|pair| *pair.1 == Kind::Number).map(|pair| pair.0);
            has_names
                && self.numeric > 1
                && words.next().is_some_and(|first| words.all(|word| word == first))
                && !is_units(line)
        };
        let is_all_words =
            |line: &Line| line.filled() == line.len() && !line.has_value() && line.sorts.contains(&Sort::Word);
        let tests: [&dyn Fn(&Line) -> bool; 4] = [
            &|line| self.could_name(line) && !line.is_comment() && !is_repeated_word(line),
            &|line| self.could_name(line),
            &|line| line.len() >= self.length && line.sorts.contains(&Sort::Word) && self.has_odd_names(line),
            // Too short for the rows, which are then refused for their extra fields.
            &|line| line.len() >= 2 && is_all_words(line) && !line.is_prose() && !line.is_comment(),
        ];
        tests.into_iter().find_map(|test| above.iter().rposition(test))
    }

    /// The lines of the header: an empty range at the first row of data where there is none.
    pub fn find(&self) -> Range<usize> {
        let lines = self.lines;
        if self.numeric == 0 {
            let first = lines.iter().position(|line| line.len() == self.length && !line.is_comment()).unwrap_or(0);
            return first..first + 1;
        }
        let first_names = lines.iter().position(|line| self.names_all(line));
        let data = self.first_row(first_names);
        let under_names = data > 0 && self.names_all(&lines[data - 1]) && !lines[data - 1].is_prose();
        let subheaded = lines.get(data + 1).is_some_and(|below| self.could_name(below) && !below.has_value());
        let numbered =
            (data < lines.len() && self.is_numeric_header(data, under_names)).then_some(data + usize::from(subheaded));
        let Some(last) = numbered.or_else(|| self.last_names(&lines[..data], first_names.is_some())) else {
            // Rows with gaps just above the first whole one are data too.
            let is_row = |line: &&Line| {
                line.len() == self.length
                    && !line.is_comment()
                    && (line.has_value() || !line.sorts.contains(&Sort::Word))
            };
            let first = data - lines[..data].iter().rev().take_while(is_row).count();
            return first..first;
        };
        let joins = |&index: &usize| {
            let (line, below) = (&lines[index], &lines[index + 1]);
            let is_title = line.reach() == 1 || line.is_prose() && !is_units(below) || line.is_comment();
            let is_setting = self.is_data(line) && !line.after_gap && index > 0 && self.is_data(&lines[index - 1]);
            (!below.after_gap || is_units(below)) && !is_title && !is_setting && line.len() + 1 >= self.length
        };
        (0..last).rev().take(4).take_while(joins).last().unwrap_or(last)..self.past_units(last + 1)
    }

    /// Names such as `x,2020` or `id,1st`, where not all the numeric columns have words.
    fn has_odd_names(&self, line: &Line) -> bool {
        let mut numeric = line.sorts.iter().zip(&self.kinds).filter(|pair| matches!(pair.1, Kind::Number | Kind::Date));
        !line.is_prose() && numeric.any(|pair| matches!(pair.0, Sort::Word | Sort::Slip))
    }

    /// The first line from `index` on that is neither units nor a rule of dashes.
    pub fn past_units(&self, index: usize) -> usize {
        let is_rule = |line: &Line| {
            line.cells
                .iter()
                .all(|cell| cell.is_empty() || cell.len() >= 3 && cell.chars().all(|mark| "-=:+".contains(mark)))
        };
        index
            + self
                .lines
                .iter()
                .skip(index)
                .take(2)
                .take_while(|line| is_rule(line) || is_units(line) && !line.has_value())
                .count()
    }
}

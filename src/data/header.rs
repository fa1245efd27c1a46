//! Finds the rows that name the columns, among titles and comments, and where the data begins.

use std::ops::Range;

use super::Kind;
use super::cell::Sort;
use super::names::{is_complete, is_units};
use super::sketch::{Line, kinds};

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
        let rows: Vec<&Line> = lines.iter().filter(|line| line.len() == length && line.has_value()).collect();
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

    /// Whether a row of numbers is a header: years, or a rising run beside a blank corner.
    fn is_numeric_header(&self, index: usize) -> bool {
        let whole_numbers = |line: &Line| -> Option<Vec<(usize, i32)>> {
            let numbers = line.cells.iter().enumerate().filter(|&(column, _)| line.sorts[column] == Sort::Number);
            let numbers: Vec<_> =
                numbers.map(|(column, cell)| Some((column, cell.parse().ok()?))).collect::<Option<_>>()?;
            let sorted = numbers.is_sorted_by(|a, b| a.1 < b.1) || numbers.is_sorted_by(|a, b| a.1 > b.1);
            (sorted && numbers.len() >= 2).then_some(numbers)
        };
        let (line, later) = (&self.lines[index], &self.lines[index + 1..]);
        let Some(numbers) = whole_numbers(line).filter(|_| !later.is_empty()) else { return false };
        let is_year = |number: i32| (1800..=2200).contains(&number);
        let holds_years = |column: usize| {
            let years = later
                .iter()
                .filter(|line| line.cells.get(column).and_then(|cell| cell.parse().ok()).is_some_and(is_year));
            2 * years.count() > later.len()
        };
        let in_a_row = |numbers: &[(usize, i32)]| {
            numbers.len() >= 3 && numbers.windows(2).all(|pair| pair[0].1.abs_diff(pair[1].1) == 1)
        };
        let stands_out = in_a_row(&numbers) && !whole_numbers(&later[0]).is_some_and(|next| in_a_row(&next));
        let years = numbers.iter().all(|number| is_year(number.1))
            && (stands_out || !numbers.iter().any(|number| holds_years(number.0)));
        let corner = line.sorts[0] == Sort::Blank && later.iter().all(|line| line.sorts[0] != Sort::Blank);
        years || corner || stands_out && numbers[0].1 == 0
    }

    /// The lines of the header: an empty range at the first row of data where there is none.
    pub fn find(&self) -> Range<usize> {
        let lines = self.lines;
        if self.numeric == 0 {
            let first = lines.iter().position(|line| line.len() == self.length && !line.is_comment()).unwrap_or(0);
            return first..first + 1;
        }
        let first_names = lines.iter().position(|line| self.names_all(line));
        let starts_data = |index: usize| {
            let (line, named) = (&lines[index], first_names.is_some_and(|names| names < index));
            let (values, words) = line.values_and_words(&self.kinds);
            // A few labelled figures above the names, such as "Range,0,100", describe the run.
            let is_setting = !named
                && first_names.is_some_and(|names| names < index + 4)
                && (line.sorts[0] == Sort::Word || line.len() != self.length);
            !is_setting
                && (self.is_data(line)
                    || named && values > 0 && words == 0 && line.len() == self.length && !line.is_comment())
        };
        let data = (0..lines.len()).find(|&index| starts_data(index)).unwrap_or(lines.len());
        let named_just_above = data > 0 && self.names_all(&lines[data - 1]) && !lines[data - 1].is_prose();
        let last = if data < lines.len() && !named_just_above && self.is_numeric_header(data) {
            Some(data)
        } else {
            let last_that = |test: &dyn Fn(&Line) -> bool| lines[..data].iter().rposition(test);
            // "n.d.,n.d." under the names is a row of data.
            let is_repeated_word = |line: &Line| {
                let mut words =
                    line.cells.iter().zip(&self.kinds).filter(|pair| *pair.1 == Kind::Number).map(|pair| pair.0);
                self.numeric > 1 && words.next().is_some_and(|first| words.all(|word| word == first)) && !is_units(line)
            };
            last_that(&|line| {
                self.could_name(line) && !line.is_comment() && !(first_names.is_some() && is_repeated_word(line))
            })
            .or_else(|| last_that(&|line| self.could_name(line)))
            .or_else(|| {
                last_that(&|line| {
                    line.len() >= self.length && line.sorts.contains(&Sort::Word) && self.has_odd_names(line)
                })
            })
            .or_else(|| {
                last_that(&|line| {
                    line.len() >= 2
                        && line.filled() == line.len()
                        && !line.has_value()
                        && !line.is_prose()
                        && !line.is_comment()
                        && line.sorts.contains(&Sort::Word)
                })
            })
        };
        let Some(last) = last else {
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
            !below.after_gap && !is_title && line.len() + 1 >= self.length
        };
        let first = (0..last).rev().take(4).take_while(joins).last().unwrap_or(last);
        first..self.past_units(last + 1)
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

//! Makes one name for each column from the records of the header.

use foldhash::{HashMap, HashSet};

use crate::data::cells::missing::is_missing;
use crate::data::cells::text::{composed, fold, single_spaced};
use crate::data::find::record::Record;
use crate::data::schema::Heading;

const UNIT_WORDS: &str = "s ms us ns sec secs second seconds min minutes h hr hours d day days yr year years m mm cm \
    km nm um in ft meters metres g kg mg ug t lb lbs grams kilograms l ml ul n kn pa kpa mpa hpa bar psi v mv kv a ma w \
    kw kwh j kj hz khz mhz k c f degc deg rad mol mmol ppm ppb au a.u. rpm mph db ohm usd eur krw won count counts \
        units percent volts amps watts degrees celsius 원 만원 백만원 명 개 초";

/// A short cell with one of these in it is a unit.
const UNIT_SIGNS: [char; 11] = ['/', '%', '°', 'µ', 'μ', '^', '²', '³', '$', '€', 'Ω'];
const LONGEST_UNIT: usize = 8;

fn is_unit(cell: &str) -> bool {
    cell.starts_with(['(', '[']) && cell.ends_with([')', ']']) || is_known_unit(cell)
}

pub fn is_known_unit(cell: &str) -> bool {
    let has_sign = cell.chars().count() <= LONGEST_UNIT && cell.contains(UNIT_SIGNS);
    // "Deg C" and "meters/second" are made of several.
    has_sign || cell.split([' ', '/']).all(is_unit_word)
}

fn is_unit_word(word: &str) -> bool {
    UNIT_WORDS.split(' ').any(|unit| unit.eq_ignore_ascii_case(word))
}

/// Whether a record gives the units of its columns: at least half of what it says is units.
pub fn is_units(record: &Record) -> bool {
    let present = record.cells.iter().filter(|cell| !cell.content.is_absent());
    let units = present.clone().filter(|cell| is_unit(&cell.text)).count();
    units > 0 && 2 * units >= present.count()
}

/// Whether a record gives each column but perhaps the first a name of its own.
pub fn names_each_column(record: &Record, width: usize) -> bool {
    let filled = record.cells.iter().take(width).filter(|cell| !cell.is_blank());
    let names: HashSet<&str> = filled.map(|cell| cell.text.as_str()).collect();
    names.len() + usize::from(record.first().is_blank()) >= width
}

/// Names `width` columns from the records of a header, of which there may be none.
pub fn headings(header: &[Record], width: usize) -> Vec<Heading> {
    let mut levels = rows_of_names(header);
    let main = levels.iter().rev().find(|record| names_each_column(record, width)).copied();
    if main.is_none() {
        // Where no one row names every column, even what looks like units helps to tell them apart.
        levels = header.iter().collect();
    }
    let units = header.iter().skip(1).find(|record| is_units(record));
    let mut stack = NameStack::new(levels);
    let mut headings = Vec::with_capacity(width);
    for column in 0..width {
        let stacked = stack.next_name(column);
        let cells: Vec<String> = header.iter().map(|record| fold(&name_at(record, column))).collect();
        let mut aliases = vec![fold(&stacked), cells.join(" ")];
        aliases.extend(cells);
        let name = main.map_or(stacked, |record| name_at(record, column));
        let unit = units.and_then(|record| unit_at(record, column));
        headings.push(Heading { name, aliases, unit, ..Heading::default() });
    }
    make_distinct(&mut headings);
    headings
}

/// The header without the units and rules under its first record.
fn rows_of_names(header: &[Record]) -> Vec<&Record> {
    let mut rows = Vec::new();
    for record in header {
        let says_nothing = record.cells.iter().all(|cell| cell.content.is_absent());
        if rows.is_empty() || !(is_units(record) || says_nothing) {
            rows.push(record);
        }
    }
    rows
}

fn name_at(record: &Record, column: usize) -> String {
    let text = record.cells.get(column).map_or("", |cell| &cell.text);
    composed(&single_spaced(text)).into_owned()
}

fn unit_at(units: &Record, column: usize) -> Option<String> {
    let cell = name_at(units, column);
    let unit = cell.trim_start_matches(['(', '[']).trim_end_matches([')', ']']).trim();
    (is_unit(&cell) && !is_missing(unit)).then(|| unit.to_owned())
}

/// Reads the rows of a header downwards, column by column, as in "2019 m" and "2019 f".
struct NameStack<'a> {
    levels: Vec<&'a Record>,
    /// What stands over the current column at each level. A merged cell stands over the blank ones to its right.
    over: Vec<String>,
}

impl<'a> NameStack<'a> {
    fn new(levels: Vec<&'a Record>) -> Self {
        Self { over: vec![String::new(); levels.len()], levels }
    }

    /// The columns must be asked for from left to right.
    fn next_name(&mut self, column: usize) -> String {
        for (level, record) in self.levels.iter().enumerate() {
            let own = name_at(record, column);
            let is_lowest = level + 1 == self.levels.len();
            if !own.is_empty() || is_lowest {
                self.over[level..].fill(String::new());
                self.over[level] = own;
            }
        }
        let telling = if self.top_is_title(column) { &self.over[1..] } else { &self.over[..] };
        let mut parts: Vec<&str> = telling.iter().map(String::as_str).filter(|part| !part.is_empty()).collect();
        parts.dedup();
        parts.join(" ")
    }

    /// A top cell that stands over all the rest of the table tells no column from another.
    fn top_is_title(&self, column: usize) -> bool {
        self.levels.len() >= 3
            && self.levels[0].trimmed_len() <= column + 1
            && self.over[1..].iter().any(|part| !part.is_empty())
    }
}

/// Turns a blank name into `column 3` and a repeat into `v_2`, never taking a name that the file itself has.
fn make_distinct(headings: &mut [Heading]) {
    let written: HashSet<String> = headings.iter().map(|heading| heading.name.clone()).collect();
    let mut uses = HashMap::<String, usize>::default();
    for (column, heading) in headings.iter_mut().enumerate() {
        let stem = if heading.name.is_empty() { format!("column {}", column + 1) } else { heading.name.clone() };
        let count = uses.entry(stem.clone()).or_default();
        heading.name = loop {
            *count += 1;
            let numbered = if *count == 1 { stem.clone() } else { format!("{stem}_{count}") };
            if numbered == heading.name || !written.contains(&numbered) {
                break numbered;
            }
        };
    }
}

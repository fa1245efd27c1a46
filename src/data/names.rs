//! The columns' names: made from the header's rows, and looked up from what the user types.

use foldhash::HashSet;
use unicode_normalization::UnicodeNormalization;

use super::cell::Sort;
use super::sketch::Line;
use super::{Kind, fold};

/// What is known of a column before it is parsed.
#[derive(Clone, Debug)]
pub struct Heading {
    /// Never blank, and never the same as another's.
    pub name: String,
    /// Its cells in the other rows of the header, folded.
    aliases: Vec<String>,
    pub kind: Kind,
    /// Its dates are written as numbers, such as 20240129.
    pub compact_dates: bool,
    /// It counts the rows.
    pub is_counter: bool,
    /// Its first cells repeat, so they do not tell one row from another.
    pub repeats: bool,
    /// One of its first cells.
    pub example: String,
}

impl Heading {
    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Date)
    }
}

/// Whether a row gives the units of its columns.
pub fn is_units(line: &Line) -> bool {
    const UNITS: &str = "s ms us ns sec secs second seconds min minutes h hr hours d day days yr year years m mm cm km nm um in ft \
        meters metres g kg mg ug t lb lbs grams kilograms l ml ul n kn pa kpa mpa hpa bar psi v mv kv a ma w kw kwh j kj hz khz \
        mhz k c f degc deg rad mol mmol ppm ppb au a.u. rpm mph db ohm usd eur krw won count counts units percent 원 만원 백만원 명 개 초";
    let is_unit = |cell: &String| {
        let short = cell.chars().count() <= 8;
        cell.starts_with(['(', '[']) && cell.ends_with([')', ']'])
            || short && cell.contains(['/', '%', '°', 'µ', 'μ', '^', '²', '³', '$', '€', 'Ω'])
            || UNITS.split(' ').any(|unit| unit.eq_ignore_ascii_case(cell))
    };
    let said = || line.cells.iter().zip(&line.sorts).filter(|pair| !matches!(pair.1, Sort::Blank | Sort::Missing));
    let units = said().filter(|pair| is_unit(pair.0)).count();
    units > 0 && 2 * units >= said().count()
}

/// Whether a row gives each column but perhaps the first a name of its own.
pub fn is_complete(line: &Line, width: usize) -> bool {
    let names: HashSet<&String> = line.cells.iter().take(width).filter(|cell| !cell.is_empty()).collect();
    names.len() + usize::from(line.cells[0].is_empty()) >= width
}

/// Names `width` columns from the rows of a header, of which there may be none.
pub fn headings(rows: &[Line], width: usize) -> Vec<Heading> {
    let below_first = |index: usize| {
        index > 0
            && (is_units(&rows[index])
                || !rows[index].sorts.iter().any(|sort| !matches!(sort, Sort::Blank | Sort::Missing)))
    };
    let named: Vec<&Line> = (0..rows.len()).filter(|&index| !below_first(index)).map(|index| &rows[index]).collect();
    let main = named.iter().rev().find(|line| is_complete(line, width)).copied();
    // Where no one row names every column, even what looks like units helps to tell them apart.
    let named = if main.is_some() { named } else { rows.iter().collect() };
    let cell = |line: &Line, column: usize| {
        let words: Vec<&str> = line.cells.get(column).map_or("", String::as_str).split_whitespace().collect();
        words.join(" ").nfc().collect::<String>()
    };
    // In the upper rows, a merged cell stands over the blank ones to its right.
    let mut spanning = vec![String::new(); named.len()];
    let mut names = Vec::new();
    for column in 0..width {
        for (level, line) in named.iter().enumerate() {
            let own = cell(line, column);
            if !own.is_empty() || level + 1 == named.len() {
                spanning[level..].fill(String::new());
                spanning[level] = own;
            }
        }
        // A cell that stands over the whole table tells no column from another.
        let telling = |&(level, part): &(usize, &String)| {
            !part.is_empty()
                && (level > 0
                    || named.len() < 3
                    || named[0].reach() > column + 1
                    || spanning[1..].iter().all(String::is_empty))
        };
        let mut parts: Vec<&str> = spanning.iter().enumerate().filter(telling).map(|part| part.1.as_str()).collect();
        parts.dedup();
        let name = main.map_or_else(|| parts.join(" "), |line| cell(line, column));
        let cells: Vec<String> = rows.iter().map(|line| fold(&cell(line, column))).collect();
        names.push((name, [fold(&parts.join(" ")), cells.join(" ")].into_iter().chain(cells).collect::<Vec<_>>()));
    }
    let written: HashSet<String> = names.iter().map(|name| name.0.clone()).collect();
    let mut counts = foldhash::HashMap::<String, usize>::default();
    let heading = |(column, (name, aliases)): (usize, (String, Vec<String>))| {
        let stem = if name.is_empty() { format!("column {}", column + 1) } else { name.clone() };
        let count = counts.entry(stem.clone()).or_default();
        let name = loop {
            *count += 1;
            let numbered = if *count == 1 { stem.clone() } else { format!("{stem}_{count}") };
            if numbered == name || !written.contains(&numbered) {
                break numbered;
            }
        };
        Heading {
            name,
            aliases,
            kind: Kind::Unknown,
            compact_dates: false,
            is_counter: false,
            repeats: false,
            example: String::new(),
        }
    };
    names.into_iter().enumerate().map(heading).collect()
}

/// The column that a user means: by name, then by name in any case or composition, then by position from 1.
/// Failing those, a hint at the right name.
pub fn find(columns: &[Heading], name: &str) -> Result<usize, String> {
    let folded = fold(&name.split_whitespace().collect::<Vec<_>>().join(" "));
    let only = |test: &dyn Fn(&Heading) -> bool| {
        let mut matches = (0..columns.len()).filter(|&index| test(&columns[index]));
        matches.next().filter(|_| matches.next().is_none())
    };
    let position = || name.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < columns.len());
    let found = only(&|column| column.name == name)
        .or_else(|| only(&|column| fold(&column.name) == folded))
        .or_else(position)
        .or_else(|| only(&|column| !folded.is_empty() && column.aliases.contains(&folded)));
    found.ok_or_else(|| {
        // One measure forgives a name that is cut short, and the other two letters that are swapped.
        let measures = [strsim::jaro_winkler, strsim::normalized_damerau_levenshtein];
        let likeness = |column: &Heading| {
            measures.iter().fold(0.0, |best, measure| measure(&fold(&column.name), &folded).max(best))
        };
        let nearest = columns
            .iter()
            .rev()
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
            .filter(|column| likeness(column) > 0.6);
        let listed: Vec<&str> = columns.iter().take(12).map(|column| column.name.as_str()).collect();
        match nearest {
            Some(column) => format!("did you mean \"{}\"?", column.name),
            None => format!("the columns are {}{}", listed.join(", "), if columns.len() > 12 { ", ..." } else { "" }),
        }
    })
}

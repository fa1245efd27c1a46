//! Settles the unit of a column whose cells are written with units, and brings them all to it.

use crate::base::{Mask, Series};
use crate::data::cells::kept::{KeptCell, MOST_EXAMPLES};
use crate::data::cells::suffixes::{Clash, Suffixes, Written};
use crate::data::cells::units::{self, COUNT, DISK_SPACE, Meaning};
use crate::data::table::column::Column;
use crate::data::table::measure::{Measure, size_as};

/// Among mostly bare numbers, a letter that would multiply the greatest of them by more than this is a flag or a slip.
const GREATEST_LEAP: f64 = 1e4;

/// A column whose values are still as they are written, with all of them in one unit.
pub fn in_one_unit(written: Column, suffixes: &Suffixes) -> Result<Column, Clash> {
    let with_values = written.values.len() - written.missing - written.unreadable;
    let zeros = Mask::matching(&written.values, |value| value == 0.0);
    let bare = Bare {
        cells: with_values - suffixes.cells(),
        zeros: zeros.iter().filter(|&row| suffixes.place_in(row).is_none()).count(),
        magnitude: written.values.span().magnitude(),
    };
    let settled = Settled::new(suffixes, bare, written.measure.clone())?;
    let values = settled.values(&written.values, suffixes);
    let lost = Mask::of_gaps(&values).minus(&Mask::of_gaps(&written.values));
    let mut first_unreadable = written.first_unreadable.clone();
    first_unreadable.extend(lost.iter().take(MOST_EXAMPLES).map(|row| quoted(row, &written, suffixes)));
    first_unreadable.sort_by_key(|cell| cell.row);
    first_unreadable.truncate(MOST_EXAMPLES);
    let unreadable = written.unreadable + lost.count();
    let unreadable_mask = (unreadable > 0).then(|| lost.or(&written.unreadable_rows()));
    Ok(Column { values, measure: settled.measure, unreadable, unreadable_mask, first_unreadable, ..written })
}

fn quoted(row: usize, written: &Column, suffixes: &Suffixes) -> KeptCell {
    let kept = suffixes.symbols.iter().flat_map(|symbol| &symbol.first).find(|cell| cell.row == row);
    kept.cloned().unwrap_or_else(|| KeptCell { row, text: written.values.get(row).to_string() })
}

/// The cells of a column that have a value and no unit.
#[derive(Clone, Copy)]
struct Bare {
    cells: usize,
    /// Those of them that are 0, which needs no unit.
    zeros: usize,
    /// Of all the numbers as they are written.
    magnitude: f64,
}

/// How each cell of a column gets its value.
struct Settled {
    measure: Measure,
    /// The size of each symbol, or `None` where its cells are unreadable.
    sizes: Vec<Option<f64>>,
    bare_size: Option<f64>,
}

impl Settled {
    /// `named` is the header's unit. Some cell has a symbol.
    fn new(suffixes: &Suffixes, bare: Bare, named: Measure) -> Result<Self, Clash> {
        let symbols = &suffixes.symbols;
        let is_mostly_bare = bare.cells > suffixes.cells() && bare.cells > bare.zeros;
        let kind = likeliest_kind(suffixes, named.meaning);
        let Some(kind) = kind.filter(|&kind| !is_mostly_bare || can_join_bare(kind, &named)) else {
            let bare_size = Some(named.meaning.map_or(1.0, |meaning| meaning.size));
            return Ok(Self { measure: named, sizes: vec![None; symbols.len()], bare_size });
        };
        let is_leap = |size: f64| is_mostly_bare && kind.is_multiplier() && size > GREATEST_LEAP * bare.magnitude;
        let sizes: Vec<Option<f64>> =
            symbols.iter().map(|written| size_as(&written.symbol, kind).filter(|&size| !is_leap(size))).collect();
        if !is_mostly_bare && let Some(clash) = clash(suffixes, &sizes) {
            return Err(clash);
        }
        let mut used: Vec<Used> = (symbols.iter().zip(&sizes))
            .filter_map(|(written, &size)| Some(Used { written, size: size.filter(|_| written.cells > 0)? }))
            .collect();
        used.sort_by(|one, other| one.size.total_cmp(&other.size));
        let has_one_size = used.windows(2).all(|pair| pair[0].size == pair[1].size);
        let is_plain = match kind.kind {
            COUNT => bare.cells > 0 || !has_one_size,
            DISK_SPACE => bare.cells > bare.zeros,
            _ => false,
        };
        let is_as_named = named.meaning.is_some_and(|meaning| meaning.measures_same_as(kind));
        let mut measure = match used.first() {
            _ if is_as_named => named,
            Some(smallest) if !is_plain => Measure {
                meaning: Some(Meaning { size: smallest.size, ..kind }),
                ..Measure::named(Some(&smallest.written.symbol))
            },
            _ => Measure { meaning: Some(Meaning { size: 1.0, ..kind }), ..named },
        };
        let size = measure.meaning.map_or(1.0, |meaning| meaning.size);
        let others = used.iter().filter(|unit| unit.size != size);
        measure.brought_from = others.map(|unit| unit.written.symbol.clone()).collect();
        // Beside ms and s, there is no telling which a bare number is in.
        let bare_size = (is_plain || is_as_named || has_one_size).then_some(size);
        Ok(Self { measure, sizes, bare_size })
    }

    /// NaN for each cell that turns out to be unreadable.
    fn values(&self, written: &Series, suffixes: &Suffixes) -> Series {
        let target = self.measure.meaning.map_or(1.0, |meaning| meaning.size);
        Series::build(written.len(), |rows, page| {
            for (slot, row) in page.iter_mut().zip(rows) {
                let value = written.get(row);
                let size = match suffixes.place_in(row) {
                    Some(place) => self.sizes[place],
                    // Nothing is nothing in any unit.
                    None => self.bare_size.or((value == 0.0).then_some(target)),
                };
                let converted =
                    size.map(|size| if size == target { value } else { units::convert(value, size, target) });
                *slot = converted.filter(|value| value.is_finite()).unwrap_or(f64::NAN);
            }
        })
    }
}

struct Used<'a> {
    written: &'a Written,
    size: f64,
}

/// One `4m` among plain numbers is a slip, unless the header gives a unit of its kind. One `1.2K` is not.
fn can_join_bare(kind: Meaning, named: &Measure) -> bool {
    match named.meaning {
        Some(meaning) => meaning.measures_same_as(kind),
        None => kind.is_multiplier(),
    }
}

/// The kind of quantity that the most cells can be read as. So `m` is minutes beside `s`, and metres beside `km`.
fn likeliest_kind(suffixes: &Suffixes, named: Option<Meaning>) -> Option<Meaning> {
    let symbols = &suffixes.symbols;
    let has = |symbol: &str| symbols.iter().any(|written| written.symbol == symbol);
    // `B` is billions only beside millions or trillions.
    let has_bytes = has("B") && has("K") && !has("M") && !has("T");
    let unwanted = if suffixes.are_disk_space() || has_bytes { COUNT } else { DISK_SPACE };
    let written = symbols.iter().flat_map(|written| units::meanings(&written.symbol));
    let candidates: Vec<Meaning> = named.into_iter().chain(written).filter(|kind| kind.kind != unwanted).collect();
    let cells_of = |kind: Meaning| -> usize {
        symbols.iter().filter(|written| size_as(&written.symbol, kind).is_some()).map(|written| written.cells).sum()
    };
    // Of equals the last is taken, which is then the first.
    candidates.into_iter().rev().max_by_key(|&kind| cells_of(kind))
}

/// Where more than a quarter of the cells with a unit do not fit, no one unit is the column's.
fn clash(suffixes: &Suffixes, sizes: &[Option<f64>]) -> Option<Clash> {
    let symbols = suffixes.symbols.iter().zip(sizes);
    let fitting = symbols.clone().filter(|(_, size)| size.is_some()).map(|(written, _)| written);
    let others = symbols.filter(|(_, size)| size.is_none()).map(|(written, _)| written);
    if 4 * others.clone().map(|written| written.cells).sum::<usize>() <= suffixes.cells() {
        return None;
    }
    let example = |written: &Written| written.first.first().map(|cell| cell.text.clone());
    Some(Clash { one: fitting.filter_map(example).next()?, other: others.filter_map(example).next()? })
}

//! The points that a fit sees, and the one way to pass over them.

use std::ops::Range;
use std::sync::Arc;

use super::Span;
use crate::base::Cancel;
use crate::base::memory::{self, Purpose};
use crate::base::{Mask, Series};

/// Rows handled at once: their working arrays stay in the processor's cache.
const BLOCK: usize = 1024;
/// Rows that one thread takes. Fixed, so that sums do not depend on the number of threads.
const TASK: usize = 64 * BLOCK;

/// Consecutive points in file order, with no gaps in the arrays.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub x: &'a [f64],
    pub y: &'a [f64],
    pub w: Option<&'a [f64]>,
    /// How many points at the start repeat the end of earlier blocks.
    pub lead: usize,
    first_row: usize,
    /// Empty where the rows simply count up from `first_row`.
    rows: &'a [usize],
}

impl<'a> Block<'a> {
    pub fn new(x: &'a [f64], y: &'a [f64], w: Option<&'a [f64]>) -> Self {
        Self { x, y, w, lead: 0, first_row: 0, rows: &[] }
    }

    pub fn len(&self) -> usize {
        self.x.len()
    }

    /// The table's row for a point of this block.
    pub fn row(&self, point: usize) -> usize {
        self.rows.get(point).copied().unwrap_or(self.first_row + point)
    }

    pub fn weight(&self, point: usize) -> f64 {
        self.w.map_or(1.0, |weights| weights[point])
    }
}

/// One row, on the model's scale.
#[derive(Clone, Copy, Debug)]
pub struct Observation {
    pub x: f64,
    pub y: f64,
    pub weight: f64,
}

/// The number of points and how far they reach.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub n: usize,
    pub x: Span,
    pub y: Span,
    pub w: Span,
}

/// Anything that can be fitted.
pub trait Points: Sync {
    /// Passes over all the points, perhaps on several threads. `merge` gets earlier rows first.
    fn fold<T: Send>(
        &self,
        start: impl Fn() -> T + Sync,
        step: impl Fn(&mut T, &Block) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T;

    fn extent(&self) -> Extent {
        let join = |a: Extent, b: Extent| Extent { n: a.n + b.n, x: a.x.join(b.x), y: a.y.join(b.y), w: a.w.join(b.w) };
        let of = |block: &Block| {
            let w = block.w.map_or(Span::between(1.0, 1.0), Span::of);
            Extent { n: block.len(), x: Span::of(block.x), y: Span::of(block.y), w }
        };
        self.fold(Extent::default, |extent, block| *extent = join(*extent, of(block)), join)
    }

    /// The number of different x values, counted no further than `limit`.
    fn distinct_x(&self, limit: usize) -> usize {
        let add = |seen: &mut Vec<f64>, values: &[f64]| {
            for value in values {
                if seen.len() >= limit {
                    return;
                } else if !seen.contains(value) {
                    seen.push(*value);
                }
            }
        };
        let merge = |mut seen, more: Vec<f64>| {
            add(&mut seen, &more);
            seen
        };
        self.fold(Vec::new, |seen, block| add(seen, block.x), merge).len()
    }
}

impl Points for Block<'_> {
    fn fold<T: Send>(
        &self,
        start: impl Fn() -> T + Sync,
        step: impl Fn(&mut T, &Block) + Sync,
        _: impl Fn(T, T) -> T + Sync,
    ) -> T {
        let mut state = start();
        step(&mut state, self);
        state
    }
}

/// Some rows of a table's columns. In every used row x and y are finite and the weight is positive.
#[derive(Clone)]
pub struct Sample {
    pub x: Series,
    pub y: Series,
    pub w: Option<Series>,
    pub used: Arc<Mask>,
}

/// Space for the points of a block that has gaps.
#[derive(Default)]
struct Gathered {
    rows: Vec<usize>,
    columns: [Vec<f64>; 3],
}

impl Sample {
    /// All the points of two lists of equal length, unweighted.
    #[cfg(test)]
    pub fn new(x: &[f64], y: &[f64]) -> Self {
        Self { x: x.into(), y: y.into(), w: None, used: Arc::new(Mask::all(x.len())) }
    }

    pub fn only(&self, used: Mask) -> Self {
        Self { used: Arc::new(used), ..self.clone() }
    }

    pub fn without(&self, row: usize) -> Self {
        let mut used = Mask::clone(&self.used);
        used.set(row, false);
        self.only(used)
    }

    pub fn unweighted(&self) -> Self {
        Self { w: None, ..self.clone() }
    }

    pub fn observation(&self, row: usize) -> Observation {
        let weight = self.w.as_ref().map_or(1.0, |weights| weights.get(row));
        Observation { x: self.x.get(row), y: self.y.get(row), weight }
    }

    /// As [`Points::fold`], where each block starts with up to `lead` points of those before it.
    pub fn fold_with_lead<T: Send>(
        &self,
        lead: usize,
        start: impl Fn() -> T + Sync,
        step: impl Fn(&mut T, &Block) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T {
        let cancel = Cancel::current();
        let task = |task: usize| {
            cancel.check();
            let mut state = start();
            self.visit(task * TASK..self.x.len().min((task + 1) * TASK), lead, &mut |block| step(&mut state, block));
            state
        };
        reduce(0..self.x.len().div_ceil(TASK).max(1), &task, &merge)
    }

    /// Visits the used points among some rows, on this thread. The rows must start at a multiple of 1,024.
    pub fn visit(&self, rows: Range<usize>, lead: usize, visit: &mut dyn FnMut(&Block)) {
        let mut gathered = Gathered::default();
        for start in rows.clone().step_by(BLOCK) {
            let rows = start..rows.end.min(start + BLOCK);
            if lead == 0 && self.used.covers(rows.clone()) {
                let w = self.w.as_ref().map(|weights| weights.slice(rows.clone()));
                visit(&Block { first_row: start, ..Block::new(self.x.slice(rows.clone()), self.y.slice(rows), w) });
            } else if self.used.members(rows.clone()).next().is_some() {
                visit(&self.gather(rows, lead, &mut gathered));
            }
        }
    }

    fn gather<'a>(&self, rows: Range<usize>, lead: usize, into: &'a mut Gathered) -> Block<'a> {
        into.rows.clear();
        into.rows.extend(self.used.before(rows.start).take(lead));
        into.rows.reverse();
        let lead = into.rows.len();
        self.used.push_members(rows.clone(), &mut into.rows);
        for (values, series) in into.columns.iter_mut().zip([&self.x, &self.y].into_iter().chain(&self.w)) {
            let own = series.slice(rows.clone());
            values.clear();
            values.extend(into.rows[..lead].iter().map(|&row| series.get(row)));
            if into.rows.len() - lead == own.len() {
                values.extend_from_slice(own);
            } else {
                values.extend(into.rows[lead..].iter().map(|&row| own[row % BLOCK]));
            }
        }
        let [x, y, w] = &into.columns;
        Block { x, y, w: self.w.as_ref().map(|_| &w[..]), lead, first_row: 0, rows: &into.rows }
    }

    /// One item for each used point, in file order.
    pub fn collect<T>(&self, purpose: Purpose, item: impl Fn(f64, f64) -> T) -> Vec<T> {
        let mut items = memory::with_capacity(self.used.count(), purpose);
        self.visit(0..self.x.len(), 0, &mut |block| {
            items.extend(block.x.iter().zip(block.y).map(|(&x, &y)| item(x, y)));
        });
        items
    }
}

impl Points for Sample {
    fn fold<T: Send>(
        &self,
        start: impl Fn() -> T + Sync,
        step: impl Fn(&mut T, &Block) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T {
        self.fold_with_lead(0, start, step, merge)
    }
}

/// Merges tasks along a tree whose shape depends only on their number.
fn reduce<T: Send>(tasks: Range<usize>, run: &(dyn Fn(usize) -> T + Sync), merge: &(dyn Fn(T, T) -> T + Sync)) -> T {
    if tasks.len() == 1 {
        return run(tasks.start);
    }
    let middle = tasks.start + tasks.len() / 2;
    let (early, late) =
        rayon::join(|| reduce(tasks.start..middle, run, merge), || reduce(middle..tasks.end, run, merge));
    merge(early, late)
}

//! The used rows of a table, passed over in parallel with the same result on any number of threads.

use std::ops::Range;
use std::sync::Arc;

use super::points::{Absorbed, Block, Extent, Observation, Points, UNIT_WEIGHTS};
use crate::base::memory::{self, Purpose};
use crate::base::{BLOCK, Cancel, Mask, PAGE, Series};

/// Rows that one thread takes. Fixed, so that sums do not depend on the number of threads.
const TASK: usize = 64 * BLOCK;

/// Some rows of a table's columns. In every used row x and y are finite and the weight is positive.
#[derive(Clone)]
pub struct Sample {
    pub x: Series,
    pub y: Series,
    pub w: Option<Series>,
    pub used: Arc<Mask>,
    /// Where x and y are adjusted for other columns. It holds only for the rows and weights that were adjusted.
    pub absorbed: Option<Absorbed>,
}

/// Space for the points of a block that has gaps.
#[derive(Default)]
struct Gathered {
    rows: Vec<u32>,
    x: Vec<f64>,
    y: Vec<f64>,
    w: Vec<f64>,
    absorbed_leverage: Vec<f64>,
}

/// A pass's state, beside working space that is reused from block to block and is no part of the result.
struct WithScratch<T, S> {
    state: T,
    scratch: S,
}

impl Sample {
    /// All the points of two lists of equal length, unweighted.
    #[cfg(test)]
    pub fn new(x: &[f64], y: &[f64]) -> Self {
        Self { x: x.into(), y: y.into(), w: None, used: Arc::new(Mask::all(x.len())), absorbed: None }
    }

    /// The same columns, with other rows in use.
    pub fn only(&self, used: Mask) -> Self {
        Self { used: Arc::new(used), ..self.clone() }
    }

    /// A copy of some of the used rows alone, whose passes take no longer than its own size. Nothing may be absorbed.
    pub fn copy_of(&self, rows: &[u32]) -> Self {
        let copy = |series: &Series| {
            Series::build(rows.len(), |places, page| {
                for (slot, &row) in page.iter_mut().zip(&rows[places]) {
                    *slot = series.get(row as usize);
                }
            })
        };
        let used = Arc::new(Mask::all(rows.len()));
        Self { x: copy(&self.x), y: copy(&self.y), w: self.w.as_ref().map(copy), used, absorbed: None }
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
        let absorbed_leverage = self.absorbed.as_ref().map_or(0.0, |absorbed| absorbed.leverage.get(row));
        Observation { x: self.x.get(row), y: self.y.get(row), weight, absorbed_leverage }
    }

    /// The last of the used rows.
    pub fn last_row(&self) -> Option<usize> {
        self.used.before(self.x.len()).next()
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
            let rows = task * TASK..self.x.len().min((task + 1) * TASK);
            self.visit(rows, lead, &mut |block| step(&mut state, block));
            state
        };
        let tasks = self.x.len().div_ceil(TASK).max(1);
        reduce(0..tasks, &task, &merge)
    }

    /// As [`Sample::fold_with_lead`], where `step` is also lent working space that outlives the block.
    pub fn fold_with_scratch<T: Send, S: Default + Send>(
        &self,
        lead: usize,
        start: impl Fn() -> T + Sync,
        step: impl Fn(&mut T, &Block, &mut S) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T {
        let whole = self.fold_with_lead(
            lead,
            || WithScratch { state: start(), scratch: S::default() },
            |task, block| step(&mut task.state, block, &mut task.scratch),
            |early, late| WithScratch { state: merge(early.state, late.state), scratch: early.scratch },
        );
        whole.state
    }

    /// Visits the used points among some rows, on this thread. The rows must start at a multiple of 1,024.
    pub fn visit(&self, rows: Range<usize>, lead: usize, visit: &mut dyn FnMut(&Block)) {
        let mut gathered = Gathered::default();
        for start in rows.clone().step_by(BLOCK) {
            let rows = start..rows.end.min(start + BLOCK);
            // The points before the block can be borrowed too, if they lie in its page.
            let has_lead_at_hand = lead <= start % PAGE && (start - lead..start).all(|row| self.used.contains(row));
            if has_lead_at_hand && self.used.covers(rows.clone()) {
                let mut block = self.borrow(start - lead..rows.end);
                block.lead = lead;
                visit(&block);
            } else if self.used.members(rows.clone()).next().is_some() {
                visit(&self.gather(rows, lead, &mut gathered));
            }
        }
    }

    /// A block with no gaps, straight from the columns.
    fn borrow(&self, rows: Range<usize>) -> Block<'_> {
        let x = self.x.slice(rows.clone());
        let y = self.y.slice(rows.clone());
        let w = self.w.as_ref().map(|weights| weights.slice(rows.clone()));
        let leverage = self.absorbed.as_ref().map(|absorbed| absorbed.leverage.slice(rows.clone()));
        Block::new(x, y, w).absorbing(leverage).starting_at(rows.start)
    }

    /// A copy of the used points among some rows, after up to `lead` points from before them.
    fn gather<'a>(&self, rows: Range<usize>, lead: usize, into: &'a mut Gathered) -> Block<'a> {
        into.rows.clear();
        into.rows.extend(self.used.before(rows.start).take(lead).map(|row| row as u32));
        into.rows.reverse();
        let lead = into.rows.len();
        self.used.push_members(rows.clone(), &mut into.rows);
        let copy = |series: &Series, values: &mut Vec<f64>| {
            values.clear();
            values.extend(into.rows[..lead].iter().map(|&row| series.get(row as usize)));
            self.used.push_values(series, rows.clone(), values);
        };
        copy(&self.x, &mut into.x);
        copy(&self.y, &mut into.y);
        if let Some(weights) = &self.w {
            copy(weights, &mut into.w);
        }
        if let Some(absorbed) = &self.absorbed {
            copy(&absorbed.leverage, &mut into.absorbed_leverage);
        }
        let leverage = self.absorbed.is_some().then_some(into.absorbed_leverage.as_slice());
        let w = self.w.is_some().then_some(into.w.as_slice());
        Block::new(&into.x, &into.y, w).absorbing(leverage).of_rows(&into.rows, lead)
    }

    /// The ranges of the used points of one page. A block is read only if it has gaps and could widen them.
    fn ranges_of_page(&self, page: usize) -> Extent {
        let mut extent = Extent::default();
        let end = self.x.len().min((page + 1) * PAGE);
        for start in (page * PAGE..end).step_by(BLOCK) {
            let rows = start..end.min(start + BLOCK);
            let w = self.w.as_ref().map_or(UNIT_WEIGHTS, |weights| weights.span_of_block(start));
            let all_rows = Extent { n: 0, x: self.x.span_of_block(start), y: self.y.span_of_block(start), w };
            if self.used.covers(rows.clone()) {
                extent = extent.merge(all_rows);
            } else if !(extent.x.holds(all_rows.x) && extent.y.holds(all_rows.y) && extent.w.holds(all_rows.w)) {
                self.visit(rows, 0, &mut |block| extent = extent.merge(Extent::of(block)));
            }
        }
        extent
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

    fn absorbed(&self) -> Option<&Absorbed> {
        self.absorbed.as_ref()
    }

    fn extent(&self) -> Extent {
        let pages = self.x.len().div_ceil(PAGE).max(1);
        Extent { n: self.used.count(), ..reduce(0..pages, &|page| self.ranges_of_page(page), &Extent::merge) }
    }
}

/// The merge of a pass that lists things in file order.
pub fn concatenate<T>(mut early: Vec<T>, late: Vec<T>) -> Vec<T> {
    early.extend(late);
    early
}

/// Merges tasks along a tree whose shape depends only on their number.
pub(super) fn reduce<T: Send>(
    tasks: Range<usize>,
    run: &(dyn Fn(usize) -> T + Sync),
    merge: &(dyn Fn(T, T) -> T + Sync),
) -> T {
    if tasks.len() == 1 {
        return run(tasks.start);
    }
    let middle = tasks.start + tasks.len() / 2;
    let (early, late) =
        rayon::join(|| reduce(tasks.start..middle, run, merge), || reduce(middle..tasks.end, run, merge));
    merge(early, late)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{SeriesBuilder, Span};

    #[test]
    fn the_extent_is_that_of_the_used_rows_however_the_column_was_written() {
        let n = PAGE + 3 * BLOCK + 5;
        let values: Vec<f64> = (0..n).map(|row| (row * 7919 % n) as f64).collect();
        let mut in_pieces = SeriesBuilder::default();
        values.chunks(777).for_each(|piece| in_pieces.extend(piece));
        let x = in_pieces.snapshot();
        // Rows that are written after a snapshot are no part of it.
        in_pieces.extend(&[-1.0]);
        let sample = Sample { y: x.map(|x| -x), x, w: None, used: Arc::new(Mask::all(n)), absorbed: None };

        for kept in [Span::between(0.0, n as f64 - 1.0), Span::between(1.0, n as f64 - 3.0), Span::between(70.0, 90.0)]
        {
            let extent = sample.only(Mask::matching(&sample.x, |x| kept.contains(x))).extent();
            assert_eq!(extent.n as f64, kept.high - kept.low + 1.0);
            assert_eq!([extent.x, extent.y], [kept, Span::between(-kept.high, -kept.low)]);
        }
    }
}

//! The points that a fit sees, a block at a time, and the one way to pass over them.

use crate::base::{Series, Span};

/// Consecutive points in file order, with no gaps in the arrays.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub x: &'a [f64],
    pub y: &'a [f64],
    /// The weights, where there are any.
    pub w: Option<&'a [f64]>,
    /// Each point's leverage from the terms that were taken out of x and y, where there are any.
    pub absorbed_leverage: Option<&'a [f64]>,
    /// How many points at the start repeat the end of earlier blocks.
    pub lead: usize,
    first_row: usize,
    /// Empty where the rows simply count up from `first_row`.
    rows: &'a [u32],
}

impl<'a> Block<'a> {
    pub fn new(x: &'a [f64], y: &'a [f64], w: Option<&'a [f64]>) -> Self {
        Self { x, y, w, absorbed_leverage: None, lead: 0, first_row: 0, rows: &[] }
    }

    /// These points with their leverage from absorbed terms.
    pub fn absorbing(self, absorbed_leverage: Option<&'a [f64]>) -> Self {
        Self { absorbed_leverage, ..self }
    }

    /// These points as the rows that count up from `first_row`.
    pub(super) fn starting_at(self, first_row: usize) -> Self {
        Self { first_row, ..self }
    }

    /// These points as the listed rows, of which the first `lead` belong to earlier blocks.
    pub(super) fn of_rows(self, rows: &'a [u32], lead: usize) -> Self {
        Self { rows, lead, ..self }
    }

    /// Only its own points.
    pub fn without_lead(&self) -> Self {
        let own = |values: &'a [f64]| &values[self.lead..];
        Self {
            x: own(self.x),
            y: own(self.y),
            w: self.w.map(own),
            absorbed_leverage: self.absorbed_leverage.map(own),
            lead: 0,
            first_row: self.first_row + self.lead,
            rows: self.rows.get(self.lead..).unwrap_or_default(),
        }
    }

    /// How many of its points come before a row of the table.
    pub fn points_before(&self, row: usize) -> usize {
        match self.rows {
            [] => row.saturating_sub(self.first_row).min(self.len()),
            rows => rows.partition_point(|&own| (own as usize) < row),
        }
    }

    pub fn len(&self) -> usize {
        self.x.len()
    }

    /// The table's row for a point of this block.
    pub fn row(&self, point: usize) -> usize {
        self.rows.get(point).map_or(self.first_row + point, |&row| row as usize)
    }

    /// Its points' values in another column. `scratch` is only room for a copy, where the rows have gaps.
    pub fn cells<'b>(&self, column: &'b Series, scratch: &'b mut Vec<f64>) -> &'b [f64] {
        if self.rows.is_empty() {
            return column.slice(self.first_row..self.first_row + self.len());
        }
        scratch.clear();
        scratch.extend(self.rows.iter().map(|&row| column.get(row as usize)));
        scratch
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
    /// Its leverage from the terms that were taken out of x and y: 0 where there are none.
    pub absorbed_leverage: f64,
}

impl Observation {
    /// A block of this point alone.
    pub fn as_block(&self) -> Block<'_> {
        use std::slice::from_ref;
        Block::new(from_ref(&self.x), from_ref(&self.y), Some(from_ref(&self.weight)))
            .absorbing(Some(from_ref(&self.absorbed_leverage)))
    }
}

/// What a fit must know of the terms that were taken out of x and y, to speak for the whole model.
#[derive(Clone)]
pub struct Absorbed {
    /// How many there were, the intercept aside.
    pub terms: usize,
    /// Each row's leverage from them.
    pub leverage: Series,
    /// √(Σ w (y − ȳ)²), of y as it was before.
    pub root_sst: f64,
}

/// The range of the weights where there are none.
pub(super) const UNIT_WEIGHTS: Span = Span { low: 1.0, high: 1.0 };

/// The number of points, and the ranges of their x, y and weights.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub n: usize,
    pub x: Span,
    pub y: Span,
    pub w: Span,
}

impl Extent {
    pub(super) fn of(block: &Block) -> Self {
        let w = block.w.map_or(UNIT_WEIGHTS, Span::of);
        Self { n: block.len(), x: Span::of(block.x), y: Span::of(block.y), w }
    }

    pub(super) fn merge(self, other: Self) -> Self {
        Self { n: self.n + other.n, x: self.x.join(other.x), y: self.y.join(other.y), w: self.w.join(other.w) }
    }
}

/// Anything that can be fitted.
pub trait Points: Sync {
    /// Passes over all the points, perhaps on several threads.
    ///
    /// Each thread takes a state from `start` and adds blocks to it with `step`. `merge` gets earlier rows first.
    fn fold<T: Send>(
        &self,
        start: impl Fn() -> T + Sync,
        step: impl Fn(&mut T, &Block) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T;

    /// The terms that were taken out of these points, if any.
    fn absorbed(&self) -> Option<&Absorbed> {
        None
    }

    fn extent(&self) -> Extent {
        self.fold(Extent::default, |extent, block| *extent = extent.merge(Extent::of(block)), Extent::merge)
    }

    /// The number of different x values, counted no further than `limit`.
    fn distinct_x(&self, limit: usize) -> usize {
        let seen = self.fold(
            Vec::new,
            |seen, block| add_distinct(seen, block.x, limit),
            |mut seen, later| {
                add_distinct(&mut seen, &later, limit);
                seen
            },
        );
        seen.len()
    }
}

/// Adds the values that have not been seen, until there are `limit` of them.
fn add_distinct(seen: &mut Vec<f64>, values: &[f64], limit: usize) {
    for value in values {
        if seen.len() >= limit {
            return;
        }
        if !seen.contains(value) {
            seen.push(*value);
        }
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

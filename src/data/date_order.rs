//! Settles day against month, from all the cells of a column.

use super::date::{DateOrder, Readings};
use crate::stats::Span;

/// What some cells show about their order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Orders {
    pub clocks: usize,
    /// Cells that depend on the order, and how many of them each order can read.
    pub cells: usize,
    valid: [usize; 3],
    /// Whether some cell can be read only day first, only month first, and both ways with different results.
    only: [bool; 2],
    differ: bool,
    ends: [Span; 2],
}

impl Orders {
    /// Counts a cell, and tells whether it has more than one meaning.
    pub fn note(&mut self, readings: Readings) -> bool {
        self.clocks += usize::from(matches!(readings, Readings::Clock(_)));
        let Readings::ByOrder(values @ [dmy, mdy, ymd], ends) = readings else { return false };
        let differ = dmy.is_some() && mdy.is_some() && dmy != mdy;
        self.merge(Self {
            clocks: 0,
            cells: 1,
            valid: values.map(|value| usize::from(value.is_some())),
            only: [dmy.is_some() && mdy.is_none(), mdy.is_some() && dmy.is_none()],
            differ,
            ends: ends.map(|end| Span::between(end, end)),
        });
        differ || ymd.is_some()
    }

    pub fn merge(&mut self, other: Self) {
        self.clocks += other.clocks;
        self.cells += other.cells;
        self.differ |= other.differ;
        (0..3).for_each(|order| self.valid[order] += other.valid[order]);
        for side in 0..2 {
            self.only[side] |= other.only[side];
            self.ends[side] = self.ends[side].join(other.ends[side]);
        }
    }

    /// The one order that fits the cells, if there is one.
    pub fn settle(&self) -> Option<DateOrder> {
        let [dmy, mdy, ymd] = self.valid;
        let best = dmy.max(mdy);
        // A two-digit year could come first, unless that number moves more than the last, as days do,
        // and the last is not simply the first of each month.
        if ymd > best {
            Some(DateOrder::Ymd)
        } else if ymd == best && ymd > 0 && (self.ends[0].radius() <= self.ends[1].radius() || self.ends[1].high == 1.0)
        {
            None
        } else {
            match self.only {
                [true, true] => None,
                [false, true] => Some(DateOrder::Mdy),
                [false, false] if self.differ => None,
                _ => Some(DateOrder::Dmy),
            }
        }
    }
}

//! Fitting, and what follows from a fit: its plots, the rows in a box, and the order of the rows.

use super::shared::Shared;
use crate::analysis::order::{Order, Sorting};
use crate::analysis::{Analysis, GroupLine, GroupSorting, Part, Refusal, Region, Spec};
use crate::base::Mask;
use crate::data::{ReadError, Table};
use crate::draw::cells;
use crate::plot::{Plot, Size, ViewOptions};
use crate::present::Charset;
use crate::tui::pane::PlotPane;

/// A spec, put to a table.
#[derive(Clone, PartialEq)]
pub struct Query {
    pub table: Shared<Table>,
    pub spec: Spec,
}

impl Query {
    /// `earlier` is the analysis that this one replaces, whose work may still serve.
    pub(super) fn analyse(&self, earlier: Option<&Analysis>) -> Result<Shared<Analysis>, Refusal> {
        let mut analysis = Analysis::new(self.table.arc(), self.spec.clone())?;
        if let Some(earlier) = earlier {
            analysis.inherit(earlier);
        }
        analysis.prepare(Part::Tables);
        Ok(Shared::new(analysis))
    }
}

#[derive(Clone, PartialEq)]
pub struct Drawing {
    pub pane: PlotPane,
    pub analysis: Shared<Analysis>,
    pub options: ViewOptions,
    pub size: Size,
    pub charset: Charset,
}

pub struct Drawn {
    pub drawing: Drawing,
    pub plot: Shared<Plot>,
}

impl Drawing {
    pub(super) fn run(self) -> Drawn {
        let plot = cells::plot(self.analysis.arc(), self.options, self.size, self.charset);
        Drawn { drawing: self, plot: Shared::new(plot) }
    }
}

#[derive(Clone, PartialEq)]
pub struct GroupOrder {
    pub analysis: Shared<Analysis>,
    pub sorting: GroupSorting,
    pub search: String,
}

pub struct GroupsOrdered {
    pub task: GroupOrder,
    /// Among the analysis's groups.
    pub places: Vec<usize>,
}

impl GroupOrder {
    pub(super) fn run(self) -> GroupsOrdered {
        GroupsOrdered { places: self.analysis.groups_in_order(self.sorting, &self.search), task: self }
    }
}

impl GroupsOrdered {
    /// The group at a place in this order.
    pub fn line(&self, place: usize) -> Option<&GroupLine> {
        self.task.analysis.groups()?.lines.get(*self.places.get(place)?)
    }
}

/// What to do with some marked rows.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Exclude,
    /// Exclude all the others.
    KeepOnly,
}

#[derive(Clone, PartialEq)]
pub struct Boxed {
    pub plot: Shared<Plot>,
    pub region: Region,
    pub fate: Fate,
}

#[derive(Clone, PartialEq)]
pub struct SortTask {
    pub table: Shared<Table>,
    /// For a sort by a diagnostic.
    pub analysis: Option<Shared<Analysis>>,
    pub sorting: Sorting,
}

pub struct Sorted {
    pub task: SortTask,
    pub order: Shared<Order>,
}

impl SortTask {
    pub(super) fn run(self) -> Result<Sorted, ReadError> {
        let order = Order::new(&self.table, self.analysis.as_deref(), self.sorting)?;
        Ok(Sorted { task: self, order: Shared::new(order) })
    }
}

#[derive(Clone, PartialEq)]
pub struct SearchTask {
    pub table: Shared<Table>,
    pub order: Option<Shared<Order>>,
    pub text: String,
}

pub struct Searched {
    pub task: SearchTask,
    /// Of the matches, as the table is sorted.
    pub places: Mask,
    pub count: usize,
}

impl SearchTask {
    pub(super) fn run(self) -> Result<Searched, ReadError> {
        let mut places = self.table.search(&self.text)?;
        if let Some(order) = &self.order {
            let rows = std::mem::replace(&mut places, Mask::none(self.table.rows()));
            for row in rows.iter() {
                places.set(order.place_of(row), true);
            }
        }
        Ok(Searched { task: self, count: places.count(), places })
    }
}

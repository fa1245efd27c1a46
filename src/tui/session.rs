//! The exploration of one table: the spec and its history, the cursor, and the results that have come in.

use std::sync::Arc;

use ratatui::layout::Position;

use super::jobs::{Boxed, Drawn, Records, Searched, Shared, Sorted};
use super::layout::Pane;
use crate::analysis::choice::Chosen;
use crate::analysis::order::Sorting;
use crate::analysis::ranking::Ranking;
use crate::analysis::transform_ranking::Candidate;
use crate::analysis::{Analysis, Part, Refusal, Spec};
use crate::data::Table;
use crate::plot::{Plot, Point, View, ViewOptions};

/// Rows that are being marked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    /// From this row to the cursor, as the table is sorted.
    Range(usize),
    /// Two corners in a plot, as shares of its frame. Keys move the second.
    Box(Pane, [Point; 2]),
}

/// A result, with the spec that it is for.
pub type For<T> = Option<(Spec, Result<T, Refusal>)>;

pub struct Session {
    pub table: Shared<Table>,
    pub spec: Spec,
    pub first_spec: Spec,
    pub chosen: Chosen,
    pub undo: Vec<Spec>,
    pub redo: Vec<Spec>,
    /// The last to come in, which stays up while a newer one is made.
    pub analysis: Option<Shared<Analysis>>,
    /// In place of an analysis: why the last spec had none.
    pub refusal: Option<(Shared<Table>, Spec, Refusal)>,
    /// Of the Fit pane and of the Residuals pane.
    pub requests: [ViewOptions; 2],
    pub plots: [Option<Drawn>; 2],
    pub focus: Pane,
    pub zoomed: bool,
    /// A row, from 0.
    pub cursor: usize,
    /// The first place and the first column that the table shows, and the first line of the coefficients.
    pub top: usize,
    pub left: usize,
    pub scroll: usize,
    pub records: Records,
    /// Why the file's text can no longer be read.
    pub lost: Option<String>,
    pub sorting: Option<Sorting>,
    pub sorted: Option<Sorted>,
    pub search: Option<String>,
    pub searched: Option<Searched>,
    pub brush: Option<Brush>,
    /// Where the mouse button last went down.
    pub pressed: Position,
    /// A box whose rows are being found.
    pub boxed: Option<Boxed>,
    /// How far `i` has gone down the list of influential rows.
    pub visited: Option<usize>,
    /// Parts of the analysis that did not fit in memory, and are not tried again until it changes.
    pub starved: Vec<Part>,
    pub ranking: For<Ranking>,
    pub suggestions: For<Vec<Candidate>>,
}

impl Session {
    pub fn new(table: Shared<Table>, spec: Spec, chosen: Chosen, request: ViewOptions) -> Self {
        let is_fit = request.view == View::Fit;
        Self {
            table,
            first_spec: spec.clone(),
            spec,
            chosen,
            undo: Vec::new(),
            redo: Vec::new(),
            analysis: None,
            refusal: None,
            requests: [
                ViewOptions { view: View::Fit, ..request },
                ViewOptions::new(if is_fit { View::Residuals } else { request.view }),
            ],
            plots: [None, None],
            focus: if is_fit { Pane::Data } else { Pane::Residuals },
            zoomed: false,
            cursor: 0,
            top: 0,
            left: 0,
            scroll: 0,
            records: Records::default(),
            lost: None,
            sorting: None,
            sorted: None,
            search: None,
            searched: None,
            brush: None,
            pressed: Position::ORIGIN,
            boxed: None,
            visited: None,
            starved: Vec::new(),
            ranking: None,
            suggestions: None,
        }
    }

    /// The analysis, if it is of this spec and of the table as it now stands.
    pub fn analysis_of(&self, spec: &Spec) -> Option<&Shared<Analysis>> {
        self.analysis.as_ref().filter(|analysis| analysis.spec == *spec && Arc::ptr_eq(&analysis.table, &self.table.0))
    }

    /// The analysis on screen, once a part of it is ready.
    pub fn analysis_with(&self, part: Part) -> Option<&Shared<Analysis>> {
        self.analysis.as_ref().filter(|analysis| analysis.has(part))
    }

    /// Whether a spec has had its answer, be it an analysis or a refusal.
    pub fn is_answered(&self, spec: &Spec) -> bool {
        self.analysis_of(spec).is_some()
            || self.refusal.as_ref().is_some_and(|refusal| refusal.0 == self.table && refusal.1 == *spec)
    }

    pub fn plot(&self, pane: Pane) -> Option<&Shared<Plot>> {
        self.plots[pane.slot()].as_ref().map(|drawn| &drawn.plot)
    }

    /// Puts a spec in force, as a step that can be undone.
    pub fn commit(&mut self, spec: Spec) {
        if spec != self.spec {
            let before = self.replace(spec);
            self.undo.push(before);
            self.redo.clear();
        }
    }

    /// Puts a spec in force, and gives the one before.
    pub fn replace(&mut self, spec: Spec) -> Spec {
        let axes = |spec: &Spec| (spec.model.x, spec.model.y, spec.model.x_transform, spec.model.y_transform);
        if axes(&spec) != axes(&self.spec) {
            self.requests.iter_mut().for_each(|request| request.zoom = None);
            (self.chosen, self.left) = (Chosen::Clearly, 0);
        }
        (self.visited, self.brush) = (None, None);
        std::mem::replace(&mut self.spec, spec)
    }

    pub fn row_at(&self, place: usize) -> usize {
        self.sorted.as_ref().map_or(place, |sorted| sorted.order.row_at(place))
    }

    pub fn place_of(&self, row: usize) -> usize {
        self.sorted.as_ref().map_or(row, |sorted| sorted.order.place_of(row))
    }

    /// The places of a marked range.
    pub fn marked(&self) -> Option<std::ops::Range<usize>> {
        let Brush::Range(anchor) = self.brush? else { return None };
        let (one, other) = (self.place_of(anchor), self.place_of(self.cursor));
        Some(one.min(other)..one.max(other) + 1)
    }

    /// A row's name, if it has one and its text is at hand.
    pub fn label(&self, row: usize) -> Option<&str> {
        let cell = self.records.rows.get(&row)?.get(self.spec.rows.label_column(self.table.schema())?)?;
        Some(cell.as_str()).filter(|label| !label.is_empty())
    }
}

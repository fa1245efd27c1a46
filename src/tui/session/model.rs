//! What a session holds, and the questions that are put to it.

use std::ops::Range;
use std::sync::Arc;

use ratatui::layout::Position;

use super::growth::Growth;
use super::sheet::Sheet;
use crate::analysis::choice::Chosen;
use crate::analysis::pairs::Overview;
use crate::analysis::ranking::Ranking;
use crate::analysis::transform_ranking::Candidate;
use crate::analysis::{Analysis, Part, Refusal, Spec};
use crate::data::Table;
use crate::plot::{Plot, Point, View, ViewOptions};
use crate::request::FigureRequest;
use crate::tui::jobs::{Boxed, Drawn, Job, Query, Shared};
use crate::tui::layout::Focus;
use crate::tui::pane::{Pane, PlotPane};

/// What to tell the user, or why nothing was done.
pub type Reply = Result<Option<String>, String>;

/// Rows that are being marked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    /// From this row to the cursor, as the table is sorted.
    Range { anchor: usize },
    /// The corners are shares of the plot's frame.
    Box { pane: PlotPane, fixed: Point, moving: Point },
}

#[derive(Default)]
pub struct Marking {
    pub brush: Option<Brush>,
    /// Where the mouse button last went down.
    pub pressed: Position,
    /// A box whose rows are being found.
    pub boxed: Option<Boxed>,
    /// How far `i` has gone down the list of influential rows.
    pub visited: Option<usize>,
}

pub struct History {
    /// As the file was opened.
    pub first: Spec,
    pub undo: Vec<Spec>,
    pub redo: Vec<Spec>,
}

pub struct Refused {
    pub query: Query,
    pub refusal: Refusal,
}

/// The result of a job, kept for as long as its spec is asked about.
pub struct Kept<T>(Option<(Spec, Result<T, Refusal>)>);

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Kept<T> {
    pub fn keep(&mut self, spec: Spec, result: Result<T, Refusal>) {
        self.0 = Some((spec, result));
    }

    pub fn is_for(&self, spec: &Spec) -> bool {
        self.0.as_ref().is_some_and(|(kept, _)| kept == spec)
    }

    pub fn outcome(&self, spec: &Spec) -> Option<&Result<T, Refusal>> {
        self.0.as_ref().filter(|(kept, _)| kept == spec).map(|(_, result)| result)
    }

    pub fn of(&self, spec: &Spec) -> Option<&T> {
        self.outcome(spec)?.as_ref().ok()
    }
}

#[derive(Default)]
pub struct Results {
    /// The last to come in, which stays up while a newer one is made.
    pub analysis: Option<Shared<Analysis>>,
    /// In place of an analysis: why the last spec had none.
    pub refused: Option<Refused>,
    /// Parts of the analysis that did not fit in memory, and are not tried again until it changes.
    pub starved: Vec<Part>,
    pub columns: Kept<Ranking>,
    pub overview: Kept<Overview>,
    pub transforms: Kept<Vec<Candidate>>,
}

/// What a plot pane is asked to show, and what it shows now.
pub struct PlotSlot {
    pub options: ViewOptions,
    pub drawn: Option<Drawn>,
}

pub struct Session {
    pub table: Shared<Table>,
    pub growth: Growth,
    pub spec: Spec,
    pub chosen: Chosen,
    pub history: History,
    pub results: Results,
    /// The row that all the panes point at, from 0.
    pub cursor: usize,
    pub marking: Marking,
    pub focus: Focus,
    pub sheet: Sheet,
    pub fit: PlotSlot,
    pub residuals: PlotSlot,
    /// What holds for both plots, and for the pictures that are exported.
    pub figure: FigureRequest,
    /// The first line that the Coefficients pane shows.
    pub scroll: usize,
}

impl Session {
    pub fn new(table: Shared<Table>, spec: Spec, chosen: Chosen, asked: ViewOptions) -> Self {
        let asks_for_fit = asked.view == View::Fit;
        let residual_view = if asks_for_fit { View::Residuals } else { asked.view };
        Self {
            table,
            growth: Growth::default(),
            history: History { first: spec.clone(), undo: Vec::new(), redo: Vec::new() },
            spec,
            chosen,
            results: Results::default(),
            cursor: 0,
            marking: Marking::default(),
            focus: Focus { pane: if asks_for_fit { Pane::Data } else { Pane::Residuals }, is_zoomed: false },
            sheet: Sheet::default(),
            fit: PlotSlot { options: ViewOptions { view: View::Fit, ..asked }, drawn: None },
            residuals: PlotSlot { options: ViewOptions::new(residual_view), drawn: None },
            figure: FigureRequest::default(),
            scroll: 0,
        }
    }

    pub fn query(&self, spec: &Spec) -> Query {
        Query { table: self.table.clone(), spec: spec.clone() }
    }

    /// The analysis on screen, which may be of an earlier spec or of fewer rows.
    pub fn shown_analysis(&self) -> Option<&Shared<Analysis>> {
        self.results.analysis.as_ref()
    }

    /// The analysis on screen, once a part of it is ready.
    pub fn analysis_with(&self, part: Part) -> Option<&Shared<Analysis>> {
        self.shown_analysis().filter(|analysis| analysis.has(part))
    }

    /// The analysis, if it is of this spec and of the table as it now stands.
    pub fn analysis_of(&self, spec: &Spec) -> Option<&Shared<Analysis>> {
        self.shown_analysis().filter(|analysis| analysis.spec == *spec && Arc::ptr_eq(&analysis.table, &self.table.0))
    }

    /// The analysis of the spec in force.
    pub fn analysis(&self) -> Option<&Shared<Analysis>> {
        self.analysis_of(&self.spec)
    }

    /// Whether a spec has had its answer, be it an analysis or a refusal.
    pub fn is_answered(&self, spec: &Spec) -> bool {
        let is_of_it = |Refused { query, .. }: &Refused| query.table == self.table && query.spec == *spec;
        self.analysis_of(spec).is_some() || self.results.refused.as_ref().is_some_and(is_of_it)
    }

    /// Whether the spec in force has had its answer on all the rows.
    pub fn is_settled(&self) -> bool {
        self.table.is_complete() && self.is_answered(&self.spec)
    }

    /// Whether a part of that answer is in, or will never come.
    pub fn has_settled(&self, part: Part) -> bool {
        self.is_settled()
            && (self.results.starved.contains(&part) || self.analysis().is_none_or(|analysis| analysis.has(part)))
    }

    /// The job that makes a part of an analysis, unless it is there or did not fit in memory.
    pub fn preparation(&self, analysis: &Shared<Analysis>, part: Part) -> Option<Job> {
        (!analysis.has(part) && !self.results.starved.contains(&part)).then(|| Job::Prepare(analysis.clone(), part))
    }

    pub fn slot(&self, pane: PlotPane) -> &PlotSlot {
        if pane == PlotPane::Fit { &self.fit } else { &self.residuals }
    }

    /// All that a pane is asked to show.
    pub fn view_options(&self, pane: PlotPane) -> ViewOptions {
        self.figure.applied_to(self.slot(pane).options)
    }

    pub fn slot_mut(&mut self, pane: PlotPane) -> &mut PlotSlot {
        if pane == PlotPane::Fit { &mut self.fit } else { &mut self.residuals }
    }

    pub fn plot(&self, pane: PlotPane) -> Option<&Shared<Plot>> {
        self.slot(pane).drawn.as_ref().map(|drawn| &drawn.plot)
    }

    /// The places of a marked range.
    pub fn marked(&self) -> Option<Range<usize>> {
        let Brush::Range { anchor } = self.marking.brush? else { return None };
        let start = self.sheet.place_of(anchor);
        let end = self.sheet.place_of(self.cursor);
        Some(start.min(end)..start.max(end) + 1)
    }

    /// A row's name, if it has one and its text is at hand.
    pub fn label(&self, row: usize) -> Option<&str> {
        let column = self.spec.rows.label_column(self.table.schema())?;
        let cell = self.sheet.records.rows.get(&row)?.get(column)?;
        (!cell.is_empty()).then_some(cell)
    }
}

//! What the panes have in common: their borders, and what they say where they have no results.

use crate::analysis::{Mistake, Obstacle, Refusal};
use crate::data::{Origin, ReadError};
use crate::present::{Element, Ink, Line, sentences};
use crate::stats::FitError;
use crate::tui::layout::{Areas, Placement};
use crate::tui::pane::Pane;
use crate::tui::session::Session;
use crate::tui::surface::Border;

/// What the panes are drawn from.
pub struct Frame<'a> {
    pub session: &'a Session,
    pub areas: &'a Areas,
    /// Of the overlay, if one is open.
    pub overlay: Option<Placement>,
}

impl Frame<'_> {
    /// With the pane's number and name, and then its subject.
    pub(super) fn border(&self, pane: Pane, subject: Option<String>) -> Border {
        let is_focused = self.session.focus.pane == pane && matches!(self.overlay, None | Some(Placement::StatusLine));
        let name = Line::new(
            format!("{} {}", pane as usize + 1, pane.name()),
            if is_focused { Ink::Selected } else { Ink::Strong },
        );
        let subject = subject.map(|subject| format!(": {subject}")).unwrap_or_default();
        Border { title: name.with(subject, Ink::Plain), is_focused, ..Border::default() }
    }
}

fn way_out(refusal: &Refusal, session: &Session) -> &'static str {
    let has_filters = session.spec.rows.tests().next().is_some();
    match refusal {
        Refusal::Request(Mistake::CannotCompare { .. }) | Refusal::Data(Obstacle::UnknownValue(_)) if has_filters => {
            ": restore drops the filters"
        }
        _ => "x and y pick other columns",
    }
}

/// What stands in for results that are refused, or not yet in.
pub fn absence(session: &Session) -> Vec<Element> {
    let Some(refused) = &session.results.refused else { return vec![Element::aside("Working…")] };
    let is_typed = matches!(session.table.origin(), Origin::Typed(_));
    let lacks_rows = matches!(
        refused.refusal,
        Refusal::Read(ReadError::Blank(_)) | Refusal::Data(Obstacle::NoFit { error: FitError::TooFewRows, .. })
    );
    if is_typed && lacks_rows {
        return vec![Element::aside("The line appears once two rows have an x and a y.")];
    }
    let undo = if session.history.undo.is_empty() { "" } else { "; u undoes" };
    vec![
        Element::Text(sentences::capitalised(&refused.refusal.to_string()), Ink::Doubt),
        Element::aside(format!("{}{undo}.", way_out(&refused.refusal, session))),
    ]
}

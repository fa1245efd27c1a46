//! The bottom line: the keys that are likeliest to be wanted.

use ratatui::layout::Rect;

use crate::data::{Change, Origin};
use crate::tui::keys::Action::{self, Back, Open, Panes, Program, Rows, Spec};
use crate::tui::keys::Opener::{
    ByHand, Calibration, Copy, Export, Filter, Groups, Lab, Pairs, Palette, Search, Sheet, Solve, Sort, Transforms,
    Working,
};
use crate::tui::keys::PaneAction::{
    Bands, Magnify, NextPane, OriginalScale, OtherLines, ResetFrame, StepView, ZoomPane,
};
use crate::tui::keys::ProgramAction::{Follow, Help, Quit};
use crate::tui::keys::RowAction::{Exclude, Influential, KeepOnly, Mark};
use crate::tui::keys::SpecAction::{Mend, Undo};
use crate::tui::keys::{Reach, Way};
use crate::tui::overlays::Footer;
use crate::tui::pane::Pane;
use crate::tui::session::{Attention, Session};
use crate::tui::state::State;
use crate::tui::surface::Surface;

const NEXT_PANE: Action = Panes(NextPane(Way::Forward));
const NEXT_VIEW: Action = Panes(StepView(Way::Forward));
const ZOOM_IN: Action = Panes(Magnify(0.5));

#[rustfmt::skip]
fn likely_actions(pane: Pane) -> &'static [Action] {
    match pane {
        Pane::Data => &[
            Rows(Influential), Rows(Exclude), Open(Transforms), Open(Export), NEXT_PANE, NEXT_VIEW, Spec(Undo),
            Open(Sort), Open(Filter), Open(Search), Rows(Mark), Open(Working),
        ],
        Pane::Fit => &[
            Panes(Bands), Panes(OtherLines), ZOOM_IN, Rows(Mark), Rows(Exclude), Panes(ZoomPane), Panes(OriginalScale),
            Open(ByHand), Panes(ResetFrame), NEXT_PANE,
        ],
        Pane::Coefficients => &[
            Panes(ZoomPane), Open(Working), Open(Solve), Open(Copy), Open(Export), Open(Transforms), Open(Lab), NEXT_PANE,
        ],
        Pane::Residuals => &[
            NEXT_VIEW, Rows(Influential), Rows(Exclude), Open(Transforms), Panes(ZoomPane), Rows(Mark), ZOOM_IN,
            Spec(Undo), NEXT_PANE,
        ],
    }
}

fn can_mend(session: &Session) -> bool {
    session.analysis().and_then(|analysis| analysis.known_diagnosis()?.mending()).is_some()
}

/// There are groups, or the diagnosis has found some that differ.
fn calls_for_groups(session: &Session) -> bool {
    session.spec.model.group.is_some() || session.analysis().is_some_and(|analysis| analysis.telling_groups().is_some())
}

/// With only two numeric columns, the one pair is on screen already. Once work on a pair has begun, other keys matter more.
fn may_want_other_pairs(session: &Session) -> bool {
    session.history.undo.is_empty()
        && session.table.schema().columns.iter().filter(|column| column.is_numeric()).nth(2).is_some()
}

/// The keys that this very file gives a use for.
fn called_for(session: &Session) -> Vec<Action> {
    let has_unknowns =
        session.analysis().is_some_and(|analysis| analysis.has_unknowns_to_list() && analysis.reads_x_off_well());
    [
        matches!(session.table.origin(), Origin::Typed(_)).then_some(Open(Sheet)),
        matches!(session.table.origin(), Origin::Typed(_)).then_some(Open(Working)),
        matches!(session.growth.attention, Attention::Paused | Attention::Outdated(Change::Grown))
            .then_some(Program(Follow)),
        has_unknowns.then_some(Open(Calibration)),
        can_mend(session).then_some(Spec(Mend)),
        calls_for_groups(session).then_some(Open(Groups)),
        (session.focus.pane == Pane::Data && may_want_other_pairs(session)).then_some(Open(Pairs)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn of_panes(session: Option<&Session>) -> Footer {
    match session {
        None => Footer { hints: Vec::new(), ways_out: &[Program(Quit)] },
        Some(session) if session.marking.brush.is_some() => {
            Footer { hints: Reach::Panes.hints(&[Rows(Exclude), Rows(KeepOnly)]), ways_out: &[Back] }
        }
        Some(session) => {
            let mut actions = called_for(session);
            let others: Vec<Action> =
                likely_actions(session.focus.pane).iter().copied().filter(|action| !actions.contains(action)).collect();
            actions.extend(others);
            Footer { hints: Reach::Panes.hints(&actions), ways_out: &[Open(Palette), Program(Help), Program(Quit)] }
        }
    }
}

pub fn draw(surface: &mut Surface, state: &State, area: Rect) {
    let footer =
        state.overlay.as_ref().map_or_else(|| of_panes(state.session()), |overlay| overlay.footer(&state.workspace));
    let ways_out = surface.fitting(&state.reach().hints(footer.ways_out), area.width.into());
    let room = usize::from(area.width).saturating_sub(ways_out.width(surface.charset()) + 2);
    surface.line(area, &surface.fitting(&footer.hints, room));
    surface.line_at_right(area, &ways_out);
}

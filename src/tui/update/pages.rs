//! Keys while an overlay is open.

use super::{answers, movement};
use crate::analysis::Remedy;
use crate::analysis::{Check, Part, Reason};
use crate::plot::Direction;
use crate::present::verdicts;
use crate::tui::Effects;
use crate::tui::keys::Action;
use crate::tui::lab::{Knob, Lab};
use crate::tui::layout::{Areas, Pane};
use crate::tui::menu::MenuKind;
use crate::tui::state::{Overlay, State};
use crate::tui::view;

/// By how many lines an action scrolls a page of so many.
pub fn scroll_by(action: Action, page: usize) -> Option<isize> {
    match action {
        Action::Move(Direction::Up) => Some(-1),
        Action::Move(Direction::Down) => Some(1),
        Action::Page(halves) => Some(halves * page.max(2) as isize / 2),
        Action::First => Some(isize::MIN),
        Action::Last => Some(isize::MAX),
        _ => None,
    }
}

/// Tells whether the overlay took the action. One that it leaves closes it and goes to the panes.
pub fn act(state: &mut State, action: Action, effects: &mut Effects) -> bool {
    let areas = Areas::of(state);
    let steps = scroll_by(action, areas.table_rows());
    let scrolls = steps.is_some() && matches!(state.overlay, Overlay::Help { .. } | Overlay::Working { .. });
    let end = if scrolls { view::last_scroll(state, &areas) } else { 0 };
    match (&mut state.overlay, action, steps) {
        (Overlay::Help { under, .. }, Action::Back | Action::Help, _) => {
            state.overlay = std::mem::replace(under, Overlay::None)
        }
        (overlay, Action::Help, _) => {
            *overlay = Overlay::Help { scroll: 0, under: Box::new(std::mem::replace(overlay, Overlay::None)) }
        }
        (Overlay::None, ..) => return false,
        (Overlay::Lab(lab), Action::Back, _) if lab.is_drawing() => lab.target = lab.outcome.samples.max(1),
        (Overlay::Menu(menu), Action::Back, _) if state.session.is_none() => {
            if matches!(menu.kind, MenuKind::Start(_)) || state.launch.origin.is_some() {
                effects.quit = true;
            } else {
                answers::back_to_start(state);
            }
        }
        (_, Action::Back, _)
        | (Overlay::Checks(_), Action::Checks, _)
        | (Overlay::Working { .. }, Action::Working, _)
        | (Overlay::Hand(_), Action::ByHand, _) => {
            state.overlay = Overlay::None;
        }
        (Overlay::Menu(menu), _, Some(steps)) => menu.step(steps),
        (Overlay::Menu(_) | Overlay::Prompt(_), Action::Accept, _) => answers::accept(state, effects),
        (Overlay::Help { scroll, .. } | Overlay::Working { scroll, plot_alone: false }, _, Some(steps)) => {
            *scroll = scroll.saturating_add_signed(steps).min(end)
        }
        (Overlay::Working { plot_alone, .. }, Action::NextPane(_), _) => {
            *plot_alone = !*plot_alone && areas.pane(Pane::Fit).is_none()
        }
        (Overlay::Working { .. }, Action::Move(direction), _) => {
            state.session.iter_mut().for_each(|session| movement::to_next_point(session, Pane::Fit, direction))
        }
        (Overlay::Checks(check), _, Some(steps)) => {
            *check = Check::ALL[(*check as usize).saturating_add_signed(steps).min(4)]
        }
        (&mut Overlay::Checks(check), Action::Accept, _) => show_evidence(state, check),
        (&mut Overlay::Checks(check), Action::Fix, _) => try_remedy(state, check),
        (Overlay::Hand(_), Action::Move(_) | Action::Magnify(_) | Action::Accept, _) => move_hand(state, action),
        (Overlay::Lab(lab), Action::Draw(samples), _) => {
            lab.target = (lab.target.min(lab.outcome.samples + Lab::AT_ONCE) / samples + 1) * samples
        }
        (Overlay::Lab(lab), Action::NextPane(_), _) => lab.second_page = !lab.second_page,
        (Overlay::Lab(_), Action::Turn(knob, steps), _) => turn(state, knob, steps),
        (Overlay::Menu(_) | Overlay::Prompt(_) | Overlay::Help { .. } | Overlay::Lab(_), ..)
        | (_, Action::Move(_), _)
        | (_, _, Some(_)) => {}
        _ => {
            state.overlay = Overlay::None;
            return false;
        }
    }
    true
}

fn show_evidence(state: &mut State, check: Check) {
    state.overlay = Overlay::None;
    let Some(session) = &mut state.session else { return };
    let Some(analysis) = session.analysis_with(Part::Checks).cloned() else { return };
    let checks = analysis.checks();
    let about_a_row = check == Check::Influence || checks.finding(check).reason == Reason::EchoOfRow;
    // At leverage 1 a row has no residual to plot, so it is shown in the scatter.
    let unplotted = about_a_row && checks.finding(Check::Influence).reason == Reason::FullLeverage;
    session.requests[1] = crate::plot::ViewOptions::new(crate::plot::View::showing(check));
    session.focus = if unplotted { Pane::Fit } else { Pane::Residuals };
    session.cursor = checks.culprit.filter(|_| about_a_row).unwrap_or(session.cursor);
    if !about_a_row {
        state.say(verdicts::message(&analysis, check));
    }
}

fn try_remedy(state: &mut State, check: Check) {
    let Some(session) = &mut state.session else { return };
    let checked = session.analysis_of(&session.spec).filter(|analysis| analysis.has(Part::Checks));
    let Some(remedy) = checked.and_then(|analysis| Remedy::of(analysis, check)) else {
        return state.say("This check calls for no remedy.");
    };
    state.overlay = Overlay::None;
    match remedy.apply(&session.spec) {
        Some(spec) => {
            session.commit(spec);
            state.say(format!("Now showing {}; u undoes it.", verdicts::remedy(remedy)));
        }
        None => super::actions::act(state, Action::Transforms),
    }
}

fn move_hand(state: &mut State, action: Action) {
    let (Overlay::Hand(hand), Some(plot)) =
        (&mut state.overlay, state.session.as_ref().and_then(|session| session.plot(Pane::Fit)))
    else {
        return;
    };
    let (left, right) = match action {
        Action::Move(Direction::Up) => (1.0, 1.0),
        Action::Move(Direction::Down) => (-1.0, -1.0),
        Action::Move(Direction::Left) => (-1.0, 1.0),
        Action::Move(Direction::Right) => (1.0, -1.0),
        Action::Magnify(factor) => return hand.step = (hand.step * factor).clamp(1e-5, 0.25),
        _ => return hand.shows_best = !hand.shows_best,
    };
    let step = hand.step * 2.0 * plot.figure.frame.y.radius();
    hand.line.left += left * step;
    hand.line.right += right * step;
}

fn turn(state: &mut State, knob: Knob, steps: isize) {
    let Overlay::Lab(lab) = &mut state.overlay else { return };
    let mut settings = lab.settings.clone();
    match settings.turn(knob, steps, state.session.as_ref().and_then(|session| session.analysis.as_ref())) {
        // As many samples again, up to a point, so that the effect of the change is seen at once.
        Ok(()) => {
            **lab = Lab {
                second_page: lab.second_page,
                ..Lab::new(settings, if knob == Knob::Seed { 1 } else { lab.target.min(10_000) })
            }
        }
        Err(reason) => state.warn(reason),
    }
}

//! Keys in the four panes.

use super::{answers, movement, rows};
use crate::analysis::{Check, Part};
use crate::data::Kind;
use crate::plot::ViewOptions;
use crate::plot::teaching::HandLine;
use crate::present::number;
use crate::stats::Shape;
use crate::tui::keys::Action;
use crate::tui::lab::{Lab, Settings};
use crate::tui::layout::{Areas, Pane};
use crate::tui::menu::{Menu, MenuKind};
use crate::tui::session::Session;
use crate::tui::state::{Hand, Overlay, Prompt, Question, Reply, State};

/// The overlay that an action opens, or why it cannot.
fn overlay(session: &Session, action: Action) -> Option<Result<Overlay, &'static str>> {
    let menu = |kind: MenuKind| Ok(Overlay::Menu(Menu::new(kind, Some(session))));
    let prompt = |asks: Question| Ok(Overlay::Prompt(Prompt { asks, field: tui_input::Input::default() }));
    let (spec, analysis) = (&session.spec, session.analysis.as_ref());
    Some(match action {
        Action::PickX => menu(MenuKind::X),
        Action::PickY => menu(MenuKind::Y),
        Action::PickGroup => menu(MenuKind::Group),
        Action::PickLabel => menu(MenuKind::Label),
        Action::PickWeights => menu(MenuKind::Weights),
        Action::Transforms => menu(MenuKind::Transforms),
        Action::Model => menu(MenuKind::Model),
        Action::Sort => menu(MenuKind::Sort),
        Action::Palette => menu(MenuKind::Actions),
        Action::Reading => {
            menu(MenuKind::Reading { refusal: None, options: session.table.source().options().clone(), preview: None })
        }
        Action::Search => prompt(Question::Search),
        Action::Filter => prompt(Question::Filter),
        Action::Standards => prompt(Question::Standards),
        Action::GoToRow => prompt(Question::Row),
        Action::Level => prompt(Question::Level),
        Action::Lab => Ok(Overlay::Lab(Box::new(Lab::new(Settings::new(spec.questions.level), 1)))),
        Action::Export
        | Action::Copy
        | Action::Predict
        | Action::Solve
        | Action::TestSlope
        | Action::Checks
        | Action::Working
        | Action::ByHand
            if session.refusal.is_some() =>
        {
            Err("That needs a fit: x and y pick other columns, and u undoes.")
        }
        Action::Solve | Action::TestSlope if spec.model.shape.degree > 1 => {
            Err("That needs a straight line; m changes the model.")
        }
        Action::ByHand if spec.model.shape != Shape::LINE => {
            Err("That needs a straight line with an intercept; m changes the model.")
        }
        Action::Export => menu(MenuKind::Export),
        Action::Copy => menu(MenuKind::Copy),
        Action::Predict => prompt(Question::Predict),
        Action::Solve => prompt(Question::Solve),
        Action::TestSlope => prompt(Question::NullSlope),
        Action::Checks => {
            let worst = session.analysis_with(Part::Checks).and_then(|analysis| analysis.checks().worst());
            Ok(Overlay::Checks(worst.unwrap_or(Check::Linearity)))
        }
        Action::Working => Ok(Overlay::Working { scroll: 0, plot_alone: false }),
        Action::ByHand => {
            Ok(Overlay::Hand(Hand { line: HandLine::level(&analysis?.model), step: 0.04, shows_best: false }))
        }
        _ => return None,
    })
}

pub fn act(state: &mut State, action: Action) {
    let areas = Areas::of(state);
    // Finding the end lays the whole pane out, so only a key that scrolls asks for it.
    let last_scroll =
        super::pages::scroll_by(action, areas.table_rows()).map_or(0, |_| crate::tui::view::last_scroll(state, &areas));
    let Some(session) = &mut state.session else { return };
    let outcome = match overlay(session, action) {
        Some(opened) => opened.map(|opened| state.overlay = opened).map(|()| None).map_err(str::to_owned),
        None if action == Action::Reload => return answers::reload(state),
        None if movement::act(session, action, &areas, last_scroll) => Ok(None),
        None => rows::act(session, action, &areas).unwrap_or_else(|| change(session, action)),
    };
    state.reply(outcome);
}

fn change(session: &mut Session, action: Action) -> Reply {
    let (spec, [fit, residuals]) = (session.spec.clone(), &mut session.requests);
    match action {
        Action::Back if session.brush.is_some() => session.brush = None,
        Action::Back => (session.zoomed, session.scroll, session.search, session.searched) = (false, 0, None, None),
        Action::Focus(pane) => (session.focus, session.brush) = (pane, None),
        Action::NextPane(steps) => {
            (session.focus, session.brush) = (Pane::ALL[(session.focus as isize + steps).rem_euclid(4) as usize], None)
        }
        Action::ZoomPane => (session.zoomed, session.scroll) = (!session.zoomed, 0),
        Action::StepView(steps) => {
            *residuals = ViewOptions::new(residuals.view.step(steps));
            session.brush = None;
            session.focus = if session.zoomed { Pane::Residuals } else { session.focus };
        }
        Action::Bands => fit.bands = !fit.bands,
        Action::OtherLines => fit.other_lines = !fit.other_lines,
        Action::OriginalScale if !spec.model.is_transformed() => {
            return Err("Nothing is transformed; t lists the transforms.".into());
        }
        Action::OriginalScale => (fit.original_scale, fit.zoom) = (!fit.original_scale, None),
        Action::Swap => session.commit(spec.with_columns(spec.model.y, spec.model.x)),
        Action::StepX(steps) => {
            let columns = &session.table.schema().columns;
            let round = (1..columns.len() as isize)
                .map(|step| (spec.model.x as isize + step * steps).rem_euclid(columns.len() as isize) as usize);
            let next = round.into_iter().find(|&column| column != spec.model.y && columns[column].kind != Kind::Text);
            session.commit(spec.with_columns(next.ok_or("There is no other numeric column.")?, spec.model.y));
        }
        Action::Undo => {
            let earlier = session.undo.pop().ok_or("There is nothing to undo.")?;
            let later = session.replace(earlier);
            session.redo.push(later);
        }
        Action::Redo => {
            let later = session.redo.pop().ok_or("There is nothing to redo.")?;
            let earlier = session.replace(later);
            session.undo.push(earlier);
        }
        Action::NextMatch(_) if session.search.is_none() => {
            return Err("Nothing has been searched for; / searches.".into());
        }
        Action::NextMatch(steps) => return next_match(session, steps),
        _ => {}
    }
    Ok(None)
}

/// Goes to the next match in some direction, or with 0 to the first from the cursor on.
pub fn next_match(session: &mut Session, steps: isize) -> Reply {
    let Some(searched) = &session.searched else { return Ok(None) };
    let (here, places) = (session.place_of(session.cursor), &searched.places);
    let place = match steps {
        0 if places.contains(here) => Some(here),
        0.. => places.after(here).next().or_else(|| places.iter().next()),
        _ => places.before(here).next().or_else(|| places.before(session.table.rows()).next()),
    };
    session.cursor = session.row_at(place.ok_or_else(|| format!("No row holds \"{}\".", searched.task.text))?);
    Ok((steps == 0).then(|| {
        format!("\"{}\" is in {}; n and N go through them.", searched.task.text, number::counted(searched.count, "row"))
    }))
}

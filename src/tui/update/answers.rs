//! What follows from taking an item of a list, or from answering a prompt.

use std::path::{Path, PathBuf};

use crate::analysis::{Comparison, Filter, value};
use crate::data::{Decimal, Input, Origin, Progress, ReadOptions};
use crate::present::Style;
use crate::present::{Element, number, sentences, tables};
use crate::report::{Format, rows, text};
use crate::request::command;
use crate::tui::Effects;
use crate::tui::jobs::{Carried, Export, Opening, Product};
use crate::tui::menu::{Choice, Clipping, Menu, MenuKind};
use crate::tui::session::Session;
use crate::tui::state::Reply;
use crate::tui::state::{Overlay, Prompt, Question, State};

pub fn accept(state: &mut State, effects: &mut Effects) {
    match std::mem::replace(&mut state.overlay, Overlay::None) {
        Overlay::Menu(menu) => match menu.choice().cloned() {
            Some(choice) => choose(state, choice, menu.kind, effects),
            None => state.overlay = Overlay::Menu(menu),
        },
        Overlay::Prompt(prompt) => match answer(state, prompt.asks, prompt.field.value().trim()) {
            Ok(news) => state.reply(Ok(news)),
            Err(reason) => {
                // The prompt stays, so that a slip can be mended.
                state.overlay = Overlay::Prompt(prompt);
                state.warn(reason);
            }
        },
        other => state.overlay = other,
    }
}

fn start_reading(state: &mut State, opening: Opening) {
    (state.opening, state.progress, state.failure) = (Some(opening), Some(Progress::default()), None);
}

pub fn back_to_start(state: &mut State) {
    (state.opening, state.failure, state.overlay) = (None, None, Overlay::Menu(Menu::new(MenuKind::Start(None), None)));
}

/// Reads the input again. `rows_may_move` unless only the meaning of cells changes.
fn read_again(state: &mut State, options: ReadOptions, rows_may_move: bool, keep_spec: bool) {
    let Some(mut opening) = state.opening.clone() else { return };
    opening.options = options;
    opening.carried = state.session.as_ref().filter(|session| keep_spec || !session.undo.is_empty()).map(|session| {
        let witness = rows_may_move.then(|| session.analysis_of(&session.spec).cloned());
        Carried { spec: session.spec.clone(), table: session.table.clone(), witness }
    });
    if opening.carried.is_none() {
        state.session = None;
    }
    start_reading(state, opening);
}

pub fn reload(state: &mut State) {
    let Some(table) = state.session.as_ref().map(|session| session.table.clone()) else { return };
    let source = table.source();
    match (source.is_piped(), state.progress) {
        (true, _) => state.warn("A pipe cannot be read again."),
        (_, Some(_)) => state.warn("The file is still being read."),
        _ => read_again(state, source.options().clone(), true, true),
    }
}

fn ask_path(state: &mut State, product: Product, path: String) {
    state.overlay = Overlay::Prompt(Prompt { asks: Question::Path(product), field: tui_input::Input::new(path) });
}

fn choose(state: &mut State, choice: Choice, kind: MenuKind, effects: &mut Effects) {
    match (choice, kind, &mut state.session) {
        (Choice::Open(origin), ..) => start_reading(state, Opening::new(Input::new(origin), &state.launch)),
        (Choice::Read(options), MenuKind::Reading { options: before, .. }, _) => {
            let same_rows =
                ReadOptions { decimal: before.decimal, date_order: before.date_order, ..options.clone() } == before;
            read_again(state, options, !same_rows, false);
        }
        (Choice::Quit, ..) => {}
        (Choice::Action(action), ..) => super::act(state, action, effects),
        (Choice::Replace(true), MenuKind::Replace(export), _) => {
            state.exports.push_back(Export { replace: true, ..*export })
        }
        (Choice::Replace(false), MenuKind::Replace(export), _) => {
            ask_path(state, export.product, export.path.to_string_lossy().into_owned())
        }
        (Choice::Row(row), ..) => {
            answer(state, Question::Row, &(row + 1).to_string()).err().into_iter().for_each(|reason| state.warn(reason))
        }
        (Choice::Sort(sorting), _, Some(session)) => {
            (session.sorting, session.sorted) = (sorting, session.sorted.take().filter(|_| sorting.is_some()))
        }
        (Choice::Export(product), _, Some(session)) => {
            let stem = match &session.table.origin() {
                Origin::Stdin => "linefit".to_owned(),
                origin => origin.name().split('.').next().unwrap_or_default().to_owned(),
            };
            let part = match product {
                Product::Report(Format::Arguments) => "analysis",
                Product::Report(_) => "report",
                Product::Picture(request) => request.view.name(),
                Product::Rows => "rows",
            };
            ask_path(state, product, format!("{stem}-{part}.{}", product.format().extension()));
        }
        (Choice::Copy(clipping), _, Some(session)) => {
            effects.copy = clip(session, clipping);
            if clipping == Clipping::Command
                && effects.copy.take_if(|text| text.len() > command::LONG_COMMAND).is_some()
            {
                choose(state, Choice::Export(Product::Report(Format::Arguments)), MenuKind::Export, effects);
                return state.warn("That command is too long to paste; save its arguments, and run linefit @FILE.");
            }
            state.say(if effects.copy.is_some() {
                "Sent to the terminal's clipboard."
            } else {
                "The fit is not ready yet."
            });
        }
        (choice, _, Some(session)) => match choice.spec(&session.spec).filter(|spec| *spec != session.spec) {
            Some(spec) => session.commit(spec),
            None => state.say("That is in use already, so nothing has changed."),
        },
        (_, _, None) => {}
    }
}

fn clip(session: &Session, clipping: Clipping) -> Option<String> {
    let analysis = session.analysis_of(&session.spec).filter(|analysis| analysis.table.is_complete());
    Some(match clipping {
        Clipping::Command => command::explorer(session.table.source(), &session.spec),
        Clipping::Sentence => Style::PLAIN.charset.clean(&sentences::citation(analysis?)).into_owned(),
        Clipping::Table => {
            let table = tables::coefficient_table(analysis?, &tables::CoefficientColumn::ALL);
            text::elements(&[Element::Table(table)], Style::PLAIN)
        }
        Clipping::Row => {
            let mut line = Vec::new();
            for cell in session.records.rows.get(&session.cursor)? {
                rows::write_cell(cell, &mut line);
                line.push(b'\t');
            }
            line.pop();
            String::from_utf8(line).ok()?
        }
    })
}

/// The product that a file's name asks for, and the name with an ending if it had none.
fn export_as(product: Product, text: &str, session: &Session) -> Result<(Product, PathBuf), String> {
    let path = Path::new(text);
    Ok(match Format::of_path(path).map_err(|unwritten| format!("{unwritten}."))? {
        Some(Format::Svg) if product.format() != Format::Svg => (Product::Picture(session.requests[0]), text.into()),
        Some(Format::Svg) => (product, text.into()),
        Some(Format::Csv) => (Product::Rows, text.into()),
        Some(format) => (Product::Report(format), text.into()),
        None if path.extension().is_some() => (product, text.into()),
        None => (product, format!("{text}.{}", product.format().extension()).into()),
    })
}

/// An empty answer clears what the prompt had added before.
fn answer(state: &mut State, asks: Question, text: &str) -> Reply {
    let session = state.session.as_mut().ok_or("No file is open.")?;
    let (mut spec, analysis) = (session.spec.clone(), session.analysis_of(&session.spec).ok_or("That needs a fit."));
    match (asks, text) {
        (Question::Search, _) => {
            (session.search, session.searched) = ((!text.is_empty()).then(|| text.to_owned()), None)
        }
        (Question::Row, "") => {}
        (Question::Path(_), "") => return Err("Give the file a name, or go back with Esc.".into()),
        (Question::Row, _) => {
            let (row, rows) = (text.replace(',', "").parse::<usize>().ok(), session.table.rows());
            session.cursor = row
                .filter(|row| (1..=rows).contains(row))
                .ok_or(format!("The rows go from 1 to {}.", number::count(rows)))?
                - 1;
        }
        (Question::Path(product), _) => {
            let ((product, path), other_lines) = (export_as(product, text, session)?, session.requests[0].other_lines);
            state.exports.push_back(Export {
                analysis: analysis?.clone(),
                chosen: session.chosen,
                product,
                other_lines,
                path,
                replace: false,
            });
        }
        (Question::Filter, "") => spec.rows.filters.clear(),
        (Question::Standards, "") => spec.rows.standards.clear(),
        (Question::Filter | Question::Standards, _) => {
            let filter = Filter::parse(text, session.table.schema()).map_err(|refusal| refusal.to_string())?;
            let filters = if asks == Question::Filter { &mut spec.rows.filters } else { &mut spec.rows.standards };
            // A column cannot equal two things, so the newer wish stands.
            let equates = |other: &Filter| other.column == filter.column && other.comparison == Comparison::Equal;
            filters.retain(|other| !(equates(other) && equates(&filter)));
            filters.push(filter);
        }
        (Question::Predict, "") => spec.questions.predict.clear(),
        (Question::Predict, _) => spec
            .questions
            .predict
            .extend(value::parse_list(text, &analysis?.selection.x).map_err(|bad| bad.to_string())?),
        (Question::Solve, "") => spec.questions.solve.clear(),
        (Question::Solve, _) => {
            spec.questions.solve.extend(value::parse_list(text, &analysis?.selection.y).map_err(|bad| bad.to_string())?)
        }
        (Question::Level, "") => spec.questions.level = crate::analysis::Questions::DEFAULT_LEVEL,
        (Question::Level, _) => {
            spec.questions.level = value::parse_level(text)
                .or_else(|_| value::parse_level(&format!("{text}%")))
                .map_err(|bad| bad.to_string())?
        }
        (Question::NullSlope, "") => spec.questions.null_slope = None,
        (Question::NullSlope, _) => {
            spec.questions.null_slope = Some(value::parse_number(text, Decimal::Point).ok_or("That is not a number.")?)
        }
    }
    session.commit(spec);
    Ok(None)
}

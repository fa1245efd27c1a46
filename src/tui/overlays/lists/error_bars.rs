//! The lists that pick the columns of error bars, and that ask whether a column of weights is one of them.

use super::choice::Choice;
use super::columns::{First, columns};
use super::menu::Listing;
use super::picker::item;
use crate::analysis::{ErrorColumns, Weights, looks_like_errors};
use crate::tui::session::Session;

/// The columns besides x and y, starting on one that is named like the errors of `measured`.
fn candidates(session: &Session, measured: usize, with: impl Fn(Option<usize>) -> ErrorColumns) -> Listing<Choice> {
    let schema = session.table.schema();
    let model = &session.spec.model;
    let mut others = columns(schema, First::Numbers, |column| column);
    others.retain(|other| other.choice != model.x && other.choice != model.y);
    let likely = others.iter().map(|other| other.choice).filter(|&column| looks_like_errors(schema, column, measured));
    let likeliest = likely.min_by_key(|&column| !schema.name(column).contains(schema.name(measured)));
    let items =
        others.into_iter().map(|other| item(other.label, other.detail, Choice::ErrorBars(with(Some(other.choice)))));
    let none = item("no error bars", "", Choice::ErrorBars(with(None)));
    Listing {
        selected: likeliest.map(|column| Choice::ErrorBars(with(Some(column)))),
        ..Listing::new(format!("Standard deviations of {}", schema.name(measured)), items.chain([none]))
    }
}

pub fn of_y(session: &Session) -> Listing<Choice> {
    let model = &session.spec.model;
    candidates(session, model.y, |y| ErrorColumns { x: y.and(model.errors.x), y })
}

pub fn of_x(session: &Session) -> Listing<Choice> {
    let model = &session.spec.model;
    candidates(session, model.x, |x| ErrorColumns { x, ..model.errors })
}

pub fn or_weights(session: &Session, column: usize) -> Listing<Choice> {
    let errors = ErrorColumns { y: Some(column), ..session.spec.model.errors };
    let items = [
        item("standard deviations", "large counts less", Choice::ErrorBars(errors)),
        item("weights", "large counts more", Choice::Weights(Weights::Column(column))),
    ];
    Listing::new(format!("What does {} hold?", session.table.name(column)), items)
}

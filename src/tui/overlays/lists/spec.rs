//! The lists that change the spec: its columns, its transforms and its model.

use super::choice::Choice;
use super::columns::{First, columns, columns_or_none};
use super::menu::{List, Listing, Look, Menu};
use super::picker::{Item, item};
use super::{error_bars, models, transforms};
use crate::analysis::ranking::Ranking;
use crate::analysis::{Mistake, Refusal, Spec, Weights, looks_like_errors};
use crate::data::Kind;
use crate::plot::{View, ViewOptions};
use crate::present::number::count;
use crate::present::{names, pairs, sentences};
use crate::tui::jobs::Job;
use crate::tui::keys::Action;
use crate::tui::overlays::overlay::Next;
use crate::tui::session::Session;
use crate::tui::workspace::Workspace;

#[derive(Clone, Copy)]
pub enum SpecList {
    X,
    Y,
    Transforms,
    Model,
    Weights,
    Group,
    Label,
    Adjusting,
    Cluster,
    Dilution,
    YErrors,
    XErrors,
    /// Which of the two this column holds.
    ErrorsOrWeights(usize),
}

impl List for SpecList {
    type Choice = Choice;
    const LOOK: Look = Look::Previewing;

    fn listing(&self, session: Option<&Session>) -> Option<Listing<Choice>> {
        let session = session?;
        let schema = session.table.schema();
        Some(match self {
            Self::X => predictors(session),
            Self::Y => Listing {
                selected: Some(Choice::Y(session.spec.model.y)),
                ..Listing::new("Pick y", columns(schema, First::Numbers, Choice::Y))
            },
            Self::Transforms => transforms::listing(session),
            Self::Model => models::listing(session),
            Self::Weights => Listing::new(
                "Weights from",
                columns(schema, First::Numbers, |column| Choice::Weights(Weights::Column(column))),
            ),
            Self::Group => {
                Listing::new("A line for each", columns_or_none(schema, First::Repeating, "no groups", Choice::Group))
            }
            Self::Adjusting => adjusting(session),
            Self::Dilution => {
                let factors = columns_or_none(schema, First::Numbers, "no dilution", Choice::Dilution);
                Listing::new("Multiply the unknowns by", factors)
            }
            Self::YErrors => error_bars::of_y(session),
            Self::XErrors => error_bars::of_x(session),
            Self::ErrorsOrWeights(column) => error_bars::or_weights(session, *column),
            Self::Cluster => {
                let clusters = columns_or_none(schema, First::Text, "no clusters", Choice::Cluster);
                Listing::new("Rows are alike in each", clusters)
            }
            Self::Label => Listing::new("Label rows by", columns(schema, First::Text, Choice::Label)),
        })
    }

    fn choose(&self, choice: Choice, workspace: &mut Workspace) -> Next {
        if let Choice::Ask(opener) = choice {
            return Next::Perform(Action::Open(opener));
        }
        if let (Self::Weights, Choice::Weights(Weights::Column(column)), Some(session)) =
            (self, choice, &workspace.session)
            && looks_like_errors(session.table.schema(), column, session.spec.model.y)
        {
            return Next::Open(Menu::open(Self::ErrorsOrWeights(column), Some(session)));
        }
        if let (Choice::BlandAltman, Some(session)) = (choice, &mut workspace.session) {
            session.residuals.options = ViewOptions::new(View::Difference);
            return Next::Close;
        }
        if let Some(reason) = workspace.session.as_ref().and_then(|session| clash(choice, session)) {
            workspace.warn(reason);
            return Next::Stay;
        }
        workspace.in_session(|session| {
            let spec = choice.applied(&session.spec);
            let news = (spec == session.spec).then(|| "That is in use already, so nothing has changed.".to_owned());
            session.commit(spec);
            Ok(news)
        });
        Next::Close
    }

    fn of_formula(&self, column: usize) -> Option<Choice> {
        match self {
            Self::X => Some(Choice::X(column)),
            Self::Y => Some(Choice::Y(column)),
            Self::Weights => Some(Choice::Weights(Weights::Column(column))),
            Self::Adjusting => Some(Choice::ToggleAdjusting(column)),
            Self::Dilution => Some(Choice::Dilution(Some(column))),
            Self::Transforms | Self::Model | Self::Group | Self::Label | Self::Cluster => None,
            Self::YErrors | Self::XErrors | Self::ErrorsOrWeights(_) => None,
        }
    }

    fn previewed(&self, choice: &Choice, spec: &Spec) -> Option<Spec> {
        Some(choice.applied(spec))
    }

    fn job(&self, _: Option<&Choice>, workspace: &Workspace) -> Option<Job> {
        let session = workspace.session.as_ref().filter(|session| session.table.is_complete())?;
        let spec = &session.spec;
        match self {
            Self::X if !session.results.columns.is_for(spec) => Some(Job::RankColumns(session.query(spec))),
            Self::Transforms if !session.results.transforms.is_for(spec) => {
                Some(Job::RankTransforms(session.query(spec)))
            }
            _ => None,
        }
    }
}

/// Why a choice does not go with the model, if its preview has shown that.
fn clash(choice: Choice, session: &Session) -> Option<String> {
    let refused =
        session.results.refused.as_ref().filter(|refused| refused.query.spec == choice.applied(&session.spec))?;
    let is_clash = matches!(refused.refusal, Refusal::Request(Mistake::Clash(..)));
    is_clash.then(|| sentences::capitalised(&refused.refusal.to_string()))
}

fn adjusting(session: &Session) -> Listing<Choice> {
    let model = &session.spec.model;
    let mut items = Vec::new();
    for Item { label, detail, choice: column } in columns(session.table.schema(), First::Text, |column| column) {
        if column != model.x && column != model.y {
            let detail = if model.adjust.contains(&column) { "in use; drops it" } else { &detail };
            items.push(item(label, detail, Choice::ToggleAdjusting(column)));
        }
    }
    Listing::new("Allow for", items)
}

fn predictors(session: &Session) -> Listing<Choice> {
    let model = &session.spec.model;
    let schema = session.table.schema();
    let ranking = session.results.columns.of(&session.spec);
    let ranked = ranking.map(Ranking::by_strength).unwrap_or_default();
    let count_width = count(ranked.iter().map(|ranked| ranked.n).max().unwrap_or(0)).len();
    let mut items = Vec::new();
    for ranked in &ranked {
        let r = pairs::r(ranked.r, 3);
        let share = pairs::share(ranked.strength);
        let curve = pairs::shape(ranked.strength);
        let figures = format!("{curve} {share:>4}  r {r:>6}  n {:>count_width$}", count(ranked.n));
        items.push(item(schema.name(ranked.column), figures, Choice::X(ranked.column)));
    }
    let listed: foldhash::HashSet<usize> = ranked.iter().map(|ranked| ranked.column).collect();
    for Item { label, detail, choice: column } in columns(schema, First::Numbers, |column| column) {
        let detail = match schema.columns[column].kind {
            _ if listed.contains(&column) => continue,
            _ if column == model.y => "is y; swaps",
            Kind::Text => "text",
            _ => &detail,
        };
        items.push(item(label, detail, Choice::X(column)));
    }
    let best = ranking.and_then(Ranking::likeliest).map_or(model.x, |best| best.column);
    let is_waiting = !session.results.columns.is_for(&session.spec);
    Listing {
        caption: if is_waiting { "ranking…" } else { "strongest first" },
        selected: Some(Choice::X(best)),
        is_waiting,
        ..Listing::new(format!("Pick x for {}", names::transformed(schema.name(model.y), model.y_transform)), items)
    }
}

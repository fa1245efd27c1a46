//! The lists that change the spec: its columns, its transforms and its model.

use strum::VariantArray;

use super::columns::{First, columns};
use super::error_bars;
use super::menu::{List, Listing, Look, Menu};
use super::picker::{Item, item};
use crate::analysis::diagnosis::{Curve, Remedy};
use crate::analysis::ranking::Ranking;
use crate::analysis::transform_ranking::Candidate;
use crate::analysis::{Bucket, FitMethod, Mistake, ModelSpec, Refusal, Spec, StdErrors, Transform, Weights};
use crate::analysis::{ErrorColumns, looks_like_errors};
use crate::data::Kind;
use crate::plot::{View, ViewOptions};
use crate::present::number::{self, count};
use crate::present::{names, pairs, sentences};
use crate::stats::Shape;
use crate::tui::jobs::Job;
use crate::tui::keys::{Action, Opener};
use crate::tui::overlays::overlay::Next;
use crate::tui::session::Session;
use crate::tui::workspace::Workspace;

/// Higher degrees wait at the end of the list.
const USUAL_DEGREE: usize = 3;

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

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    X(usize),
    Y(usize),
    Transforms {
        x: Transform,
        y: Transform,
    },
    Shape(Shape),
    Weights(Weights),
    Errors(StdErrors),
    Group(Option<usize>),
    Label(usize),
    Dilution(Option<usize>),
    Method(FitMethod),
    ErrorBars(ErrorColumns),
    /// It changes the view, and not the model.
    BlandAltman,
    /// Allow for a column, or no longer.
    ToggleAdjusting(usize),
    Cluster(Option<usize>),
    ToggleDifferences,
    Bucket(Option<Bucket>),
    /// It takes a further question.
    Ask(Opener),
}

impl Choice {
    fn applied(self, spec: &Spec) -> Spec {
        let model = &spec.model;
        match self {
            // Taking the other axis's column swaps the two.
            Self::X(x) => spec.with_columns(x, if x == model.y { model.x } else { model.y }),
            Self::Y(y) => spec.with_columns(if y == model.x { model.y } else { model.x }, y),
            Self::Transforms { x, y } => spec.changed(|next| {
                next.model.x_transform = x;
                next.model.y_transform = y;
            }),
            Self::Shape(shape) => spec.with_shape(shape),
            Self::Weights(weights) => spec.changed(|next| {
                next.model.weights = weights;
                next.model.errors = ErrorColumns::default();
            }),
            Self::ErrorBars(errors) if errors == model.errors => spec.clone(),
            Self::ErrorBars(errors) => spec.with_classic_errors().changed(|next| {
                next.model.weights = Weights::None;
                next.model.errors = errors;
            }),
            Self::Method(method) if method == model.method && !model.has_error_bars() => spec.clone(),
            Self::Errors(kind) => spec.with_classic_errors().changed(|next| next.model.std_errors = kind),

            Self::Method(method) => spec.with_classic_errors().changed(|next| next.model.method = method),
            Self::Cluster(None) => spec.changed(|next| next.model.cluster = None),
            Self::Cluster(column) => spec.with_classic_errors().changed(|next| next.model.cluster = column),
            Self::ToggleAdjusting(column) if model.adjust.contains(&column) => {
                spec.changed(|next| next.model.adjust.retain(|&other| other != column))
            }
            Self::ToggleAdjusting(column) => spec.changed(|next| next.model.adjust.push(column)),
            Self::ToggleDifferences => spec.with_differences(!model.differences),
            Self::Bucket(bucket) => spec.changed(|next| next.model.bucket = bucket),
            Self::Group(group) => spec.changed(|next| next.model.group = group),
            Self::Label(label) => spec.changed(|next| next.rows.label = Some(label)),
            Self::Dilution(column) => spec.changed(|next| next.rows.dilution = column),
            Self::Ask(_) | Self::BlandAltman => spec.clone(),
        }
    }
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
            Self::Transforms => transforms(session),
            Self::Model => models(session),
            Self::Weights => Listing::new(
                "Weights from",
                columns(schema, First::Numbers, |column| Choice::Weights(Weights::Column(column))),
            ),
            Self::Group => {
                let groups = columns(schema, First::Repeating, |column| Choice::Group(Some(column)));
                Listing::new("A line for each", groups.into_iter().chain([item("no groups", "", Choice::Group(None))]))
            }
            Self::Adjusting => adjusting(session),
            Self::Dilution => {
                let factors = columns(schema, First::Numbers, |column| Choice::Dilution(Some(column)));
                Listing::new(
                    "Multiply the unknowns by",
                    factors.into_iter().chain([item("no dilution", "", Choice::Dilution(None))]),
                )
            }
            Self::YErrors => error_bars::of_y(session),
            Self::XErrors => error_bars::of_x(session),
            Self::ErrorsOrWeights(column) => error_bars::or_weights(session, *column),
            Self::Cluster => {
                let clusters = columns(schema, First::Text, |column| Choice::Cluster(Some(column)));
                Listing::new(
                    "Rows are alike in each",
                    clusters.into_iter().chain([item("no clusters", "", Choice::Cluster(None))]),
                )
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

fn transform_item(session: &Session, candidate: Candidate) -> Item<Choice> {
    let x = names::transformed(session.table.name(session.spec.model.x), candidate.x);
    let y = names::transformed(session.table.name(session.spec.model.y), candidate.y);
    let detail = match candidate {
        Candidate { lost: rows @ 1.., .. } => format!("loses {}", number::counted(rows, "row")),
        Candidate { x: Transform::None, y: Transform::None, .. } => "none".into(),
        Candidate { gain: 1e12.., .. } => "exact".into(),
        Candidate { gain: ..-1e12, .. } => "worse".into(),
        Candidate { gain, .. } => format!("{gain:+.1}"),
    };
    item(format!("{y} vs {x}"), detail, Choice::Transforms { x: candidate.x, y: candidate.y })
}

/// `None` where it takes no logarithm.
fn in_common_logarithms(natural: Candidate) -> Option<Candidate> {
    let common = |transform: Transform| if transform == Transform::Log { Transform::Log10 } else { transform };
    [natural.x, natural.y].contains(&Transform::Log).then_some(Candidate {
        x: common(natural.x),
        y: common(natural.y),
        ..natural
    })
}

fn transforms(session: &Session) -> Listing<Choice> {
    let ranked = session.results.transforms.of(&session.spec).into_iter().flatten().copied();
    // Common logarithms fit exactly as natural ones do, so they wait at the end for those who want them.
    let candidates = ranked.clone().chain(ranked.filter_map(in_common_logarithms));
    let is_waiting = !session.results.transforms.is_for(&session.spec);
    Listing {
        caption: if is_waiting { "ranking…" } else { "gain in log-likelihood; simple wins" },
        is_waiting,
        ..Listing::new("Transforms", candidates.map(|candidate| transform_item(session, candidate)))
    }
}

/// The first of the diagnosis's remedies that this list has.
fn remedy(session: &Session) -> Option<Choice> {
    let diagnosis = session.analysis()?.known_diagnosis().filter(|diagnosis| diagnosis.is_open())?;
    diagnosis.remedies().find_map(|remedy| match remedy {
        Remedy::Weights(weights) => Some(Choice::Weights(weights)),
        Remedy::Hc4 => Some(Choice::Errors(StdErrors::Hc4)),
        Remedy::Method(method) => Some(Choice::Method(method)),
        Remedy::Differences => Some(Choice::ToggleDifferences),
        Remedy::Curve(Curve::Quadratic) => Some(Choice::Shape(Shape { degree: 2, intercept: true })),
        Remedy::Missing(_) | Remedy::Exclude(_) | Remedy::Adjust(_) | Remedy::Curve(_) | Remedy::Cluster(_) => None,
    })
}

fn models(session: &Session) -> Listing<Choice> {
    let spec = &session.spec;
    let shape = spec.model.shape;
    let option = |label: &str, about: &str, choice: Choice| {
        item(label, if choice.applied(spec) == *spec { "in use" } else { about }, choice)
    };
    let of_degree = |degree: usize| {
        let label = if degree == 1 { "straight line".to_owned() } else { format!("curve of degree {degree}") };
        option(&label, "", Choice::Shape(Shape { degree, ..shape }))
    };
    let origin = if shape.intercept { "through the origin" } else { "with an intercept" };
    let options = [
        option(origin, "", Choice::Shape(Shape { intercept: !shape.intercept, ..shape })),
        option("no weights", "", Choice::Weights(Weights::None)),
        option("weights 1/x", "variance grows", Choice::Weights(Weights::InverseX)),
        option("weights 1/x^2", "sd grows with x", Choice::Weights(Weights::InverseXSquared)),
        option("weights 1/y", "", Choice::Weights(Weights::InverseY)),
        option("weights 1/y^2", "", Choice::Weights(Weights::InverseYSquared)),
        item("weights from a column…", "", Choice::Ask(Opener::PickWeights)),
        option("classic errors", "", Choice::Errors(StdErrors::Classic)),
        option("HC3 errors", "unequal variance", Choice::Errors(StdErrors::Hc3)),
        option("HC4 errors", "and far x", Choice::Errors(StdErrors::Hc4)),
        option("Newey-West errors", "serial errors", Choice::Errors(StdErrors::Hac)),
        item("clustered errors…", "rows are alike", Choice::Ask(Opener::PickCluster)),
        option("least squares", "", Choice::Method(FitMethod::Ols)),
        option("robust line", "stray rows", Choice::Method(FitMethod::Robust)),
        option("AR(1) errors", "a trend in time", Choice::Method(FitMethod::Ar1)),
        option(
            if spec.model.differences { "levels, not changes" } else { "changes from row to row" },
            "",
            Choice::ToggleDifferences,
        ),
        item("allow for a column…", "", Choice::Ask(Opener::PickAdjusting)),
        item("groups: a line for each…", "", Choice::Ask(Opener::PickGroup)),
        item("level of intervals…", number::level(spec.questions.level), Choice::Ask(Opener::Level)),
        item("test the slope…", "", Choice::Ask(Opener::TestSlope)),
        item("readings behind a solved y…", spec.questions.readings.to_string(), Choice::Ask(Opener::Readings)),
        option("Deming line", "x has errors too", Choice::Method(FitMethod::Deming)),
        item("Deming with a ratio…", "unequal errors", Choice::Ask(Opener::Ratio)),
        option("Passing-Bablok line", "and stray rows", Choice::Method(FitMethod::PassingBablok)),
        item("Bland-Altman plot", "do x and y agree?", Choice::BlandAltman),
        item("error bars in y…", "", Choice::Ask(Opener::PickYErrors)),
        item("error bars in x (York)…", "", Choice::Ask(Opener::PickXErrors)),
    ];
    let items = (1..=USUAL_DEGREE)
        .map(of_degree)
        .chain(options)
        .chain(buckets(session).into_iter().map(|bucket| match bucket {
            Some(stretch) => option(&format!("the mean of each {}", stretch.name()), "", Choice::Bucket(bucket)),
            None => option("each row, not means", "", Choice::Bucket(None)),
        }))
        .chain((USUAL_DEGREE + 1..=ModelSpec::MAX_DEGREE).map(of_degree));
    Listing { selected: remedy(session).or(Some(Choice::Shape(shape))), ..Listing::new("Model", items) }
}

/// They are offered only where x is time.
fn buckets(session: &Session) -> Vec<Option<Bucket>> {
    let is_time = session.shown_analysis().is_some_and(|analysis| analysis.x_unit().per_day().is_some());
    let stretches = Bucket::VARIANTS.iter().copied().map(Some).chain([None]);
    stretches.filter(|_| is_time || session.spec.model.bucket.is_some()).collect()
}

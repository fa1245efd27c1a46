//! What each list holds.

use super::{Choice, Clipping, Item, MenuKind, reading};
use crate::analysis::Remedy;
use crate::analysis::order::{SortKey, Sorting};
use crate::analysis::transform_ranking::Candidate;
use crate::analysis::{Part, StdErrors, Transform, Weights};
use crate::data::samples::SAMPLES;
use crate::data::{Kind, Origin};
use crate::plot::View;
use crate::present::names;
use crate::present::number::{self, count, fixed};
use crate::report::Format;
use crate::stats::Shape;
use crate::tui::jobs::Product;
use crate::tui::keys::{Action, Scope, bindings};
use crate::tui::plan::is_for;
use crate::tui::session::Session;

#[derive(Default)]
pub struct Listing {
    pub title: String,
    pub caption: String,
    pub items: Vec<Item>,
    /// The item to start on, if not the first.
    pub selected: Option<Choice>,
    pub waiting: bool,
}

pub fn item(label: impl Into<String>, detail: impl Into<String>, choice: Choice) -> Item {
    Item { label: label.into(), detail: detail.into(), choice }
}

pub fn titled(title: impl Into<String>, items: impl IntoIterator<Item = Item>) -> Listing {
    Listing { title: title.into(), items: items.into_iter().collect(), ..Listing::default() }
}

pub fn listing(kind: &MenuKind, session: Option<&Session>) -> Listing {
    let on = |selected: Option<Choice>, listing: Listing| Listing { selected, ..listing };
    match (kind, session) {
        (MenuKind::Start(files), _) => {
            let file = |path: &std::path::PathBuf| {
                item(path.to_string_lossy(), "in this folder", Choice::Open(Origin::Path(path.clone())))
            };
            let samples = SAMPLES.iter().map(|sample| {
                item(sample.name, format!("sample: {}", sample.about), Choice::Open(Origin::BuiltIn(sample)))
            });
            Listing {
                waiting: files.is_none(),
                ..titled("Open a file or a sample", files.iter().flatten().map(file).chain(samples))
            }
        }
        (MenuKind::Reading { refusal, options, .. }, _) => reading::listing(refusal.as_ref(), options, session),
        (MenuKind::Replace(export), _) => {
            let answers = [
                item("No, choose another name", "", Choice::Replace(false)),
                item("Yes, replace it", "", Choice::Replace(true)),
            ];
            titled(format!("Replace {}?", export.path.display()), answers)
        }
        (MenuKind::Leave, _) => {
            let answers = [
                item("Save its arguments in a file, and quit", "", Choice::Export(Product::Report(Format::Arguments))),
                item("Print it all the same, and quit", "", Choice::Quit),
            ];
            titled("The command that opens this again is very long", answers)
        }
        (_, None) => Listing::default(),
        (MenuKind::X, Some(session)) => predictors(session),
        (MenuKind::Y, Some(session)) => {
            on(Some(Choice::Y(session.spec.model.y)), titled("Pick y", columns(session, false, Choice::Y)))
        }
        (MenuKind::Transforms, Some(session)) => transforms(session),
        (MenuKind::Model, Some(session)) => model(session),
        (MenuKind::Weights, Some(session)) => {
            titled("Weights from", columns(session, false, |column| Choice::Weights(Weights::Column(column))))
        }
        (MenuKind::Group, Some(session)) => {
            let groups = columns(session, true, |column| Choice::Group(Some(column)));
            titled("A line for each", groups.into_iter().chain([item("no groups", "", Choice::Group(None))]))
        }
        (MenuKind::Label, Some(session)) => titled("Label rows by", columns(session, true, Choice::Label)),
        (MenuKind::Sort, Some(session)) => sorts(session),
        (MenuKind::Actions, _) => {
            let named = bindings(&[Scope::Explorer, Scope::Moving])
                .filter(|binding| !matches!(binding.action, Action::Move(_) | Action::Palette));
            titled("Actions", named.map(|binding| item(binding.about, binding.keys, Choice::Action(binding.action))))
        }
        (MenuKind::Export, Some(session)) => exports(session),
        (MenuKind::Copy, _) => {
            let clippings = [
                ("The results sentence", Clipping::Sentence),
                ("The command that opens this", Clipping::Command),
                ("The coefficient table", Clipping::Table),
                ("The selected row", Clipping::Row),
            ];
            titled("Copy", clippings.map(|(label, clipping)| item(label, "", Choice::Copy(clipping))))
        }
    }
}

/// Every column with one of its values, those of the likelier kind first.
fn columns(session: &Session, text_first: bool, choice: impl Fn(usize) -> Choice) -> Vec<Item> {
    let mut columns: Vec<_> = session.table.schema().columns.iter().enumerate().collect();
    columns.sort_by_key(|column| (column.1.kind == Kind::Text) != text_first);
    columns
        .into_iter()
        .map(|(index, column)| item(&column.name, column.example.chars().take(16).collect::<String>(), choice(index)))
        .collect()
}

fn predictors(session: &Session) -> Listing {
    let (spec, waiting) = (&session.spec, !is_for(&session.ranking, &session.spec));
    let ranking = session.ranking.as_ref().and_then(|ranking| ranking.1.as_ref().ok()).filter(|_| !waiting);
    let ranked = ranking.map_or(&[][..], |ranking| &ranking.columns);
    let room = count(ranked.iter().map(|ranked| ranked.n).max().unwrap_or(0)).len();
    let figures = |ranked: &crate::analysis::ranking::Ranked| {
        let r = ranked.r.map_or(number::UNDEFINED.into(), |r| fixed(r, 3));
        item(
            session.table.name(ranked.column),
            format!("r {r:>6}  n {:>room$}", count(ranked.n)),
            Choice::X(ranked.column),
        )
    };
    let listed: foldhash::HashSet<usize> = ranked.iter().map(|ranked| ranked.column).collect();
    let others = columns(session, false, Choice::X)
        .into_iter()
        .filter(|other| !matches!(other.choice, Choice::X(column) if listed.contains(&column)));
    let why_not = |other: Item| match other.choice {
        Choice::X(column) if column == spec.model.y => Item { detail: "is y; swaps".into(), ..other },
        Choice::X(column) if session.table.schema().columns[column].kind == Kind::Text => {
            Item { detail: "text".into(), ..other }
        }
        _ => other,
    };
    let best = ranking.and_then(|ranking| ranking.contenders().next()).map_or(spec.model.x, |best| best.column);
    let y = names::transformed(session.table.name(spec.model.y), spec.model.y_transform);
    Listing {
        caption: if waiting { "ranking…".into() } else { "best correlated first".into() },
        selected: Some(Choice::X(best)),
        waiting,
        ..titled(format!("Pick x for {y}"), ranked.iter().map(figures).chain(others.map(why_not)))
    }
}

fn transforms(session: &Session) -> Listing {
    let (spec, waiting) = (&session.spec, !is_for(&session.suggestions, &session.spec));
    let ranked = session
        .suggestions
        .as_ref()
        .and_then(|ranked| ranked.1.as_deref().ok())
        .filter(|_| !waiting)
        .unwrap_or_default();
    let pair = |candidate: Candidate| {
        let (x, y) = (
            names::transformed(session.table.name(spec.model.x), candidate.x),
            names::transformed(session.table.name(spec.model.y), candidate.y),
        );
        let detail = match candidate {
            Candidate { lost: rows @ 1.., .. } => format!("loses {}", number::counted(rows, "row")),
            Candidate { x: Transform::None, y: Transform::None, .. } => "none".into(),
            Candidate { gain: 1e12.., .. } => "exact".into(),
            Candidate { gain: ..-1e12, .. } => "worse".into(),
            Candidate { gain, .. } => format!("{gain:+.1}"),
        };
        item(format!("{y} vs {x}"), detail, Choice::Transforms(candidate.x, candidate.y))
    };
    // Common logarithms fit exactly as natural ones do, so they wait at the end for those who want them.
    let common = |transform: Transform| if transform == Transform::Log { Transform::Log10 } else { transform };
    let in_tens =
        ranked.iter().map(|&natural| (natural, Candidate { x: common(natural.x), y: common(natural.y), ..natural }));
    let items = ranked.iter().copied().chain(in_tens.filter(|pair| pair.0 != pair.1).map(|pair| pair.1)).map(pair);
    let caption = if waiting { "ranking…" } else { "gain in log-likelihood; simple wins" };
    Listing { caption: caption.into(), waiting, ..titled("Transforms", items) }
}

fn model(session: &Session) -> Listing {
    let spec = &session.spec;
    let option = |label: &str, about: &str, choice: Choice| {
        item(label, if choice.spec(spec).as_ref() == Some(spec) { "in use" } else { about }, choice)
    };
    let degree = |degree: usize| {
        let label = if degree == 1 { "straight line".to_owned() } else { format!("curve of degree {degree}") };
        option(&label, "", Choice::Shape(Shape { degree, ..spec.model.shape }))
    };
    let origin = if spec.model.shape.intercept { "through the origin" } else { "with an intercept" };
    let items = (1..=3).map(degree).chain([
        option(origin, "", Choice::Shape(Shape { intercept: !spec.model.shape.intercept, ..spec.model.shape })),
        option("no weights", "", Choice::Weights(Weights::None)),
        option("weights 1/x", "variance grows", Choice::Weights(Weights::InverseX)),
        option("weights 1/x^2", "sd grows with x", Choice::Weights(Weights::InverseXSquared)),
        option("weights from a column…", "", Choice::Action(Action::PickWeights)),
        option("classic errors", "", Choice::Errors(StdErrors::Classic)),
        option("HC3 errors", "unequal variance", Choice::Errors(StdErrors::Hc3)),
        option("Newey-West errors", "serial errors", Choice::Errors(StdErrors::Hac)),
        option("groups: a line for each…", "", Choice::Action(Action::PickGroup)),
        option("level of intervals…", &number::level(spec.questions.level), Choice::Action(Action::Level)),
        option("test the slope…", "", Choice::Action(Action::TestSlope)),
    ]);
    let checked = session.analysis_of(spec).filter(|analysis| analysis.has(Part::Checks));
    let offered = match checked.and_then(|analysis| Remedy::of(analysis, analysis.checks().worst()?)) {
        Some(Remedy::Weights) => Choice::Weights(Weights::InverseXSquared),
        Some(Remedy::Errors(kind)) => Choice::Errors(kind),
        _ => Choice::Shape(spec.model.shape),
    };
    Listing {
        selected: Some(offered),
        ..titled("Model", items.chain((4..=crate::analysis::ModelSpec::MAX_DEGREE).map(degree)))
    }
}

fn sorts(session: &Session) -> Listing {
    let diagnostics =
        [SortKey::CooksDistance, SortKey::Studentized, SortKey::Residual, SortKey::Leverage, SortKey::Fitted];
    let keys = diagnostics.into_iter().chain((0..session.table.schema().width()).map(SortKey::Column));
    let sort = |key: SortKey| {
        // Taking the same key again turns the order round.
        let in_use = session.sorting.filter(|sorting| sorting.key == key);
        let descending =
            in_use.map_or(!matches!(key, SortKey::Column(_) | SortKey::Fitted), |sorting| !sorting.descending);
        let direction = if descending { "largest first" } else { "smallest first" };
        item(names::sort_key(key, session.table.schema()), direction, Choice::Sort(Some(Sorting { key, descending })))
    };
    let listing = titled("Sort by", keys.map(sort).chain([item("row (the file's order)", "", Choice::Sort(None))]));
    Listing {
        selected: session
            .sorting
            .map(|sorting| Choice::Sort(Some(Sorting { descending: !sorting.descending, ..sorting }))),
        ..listing
    }
}

fn exports(session: &Session) -> Listing {
    let view = |view: View| format!("Picture of the {} view", view.name());
    let products = [
        ("Report with plots, for a browser or print".into(), Product::Report(Format::Html)),
        ("Report in Markdown".into(), Product::Report(Format::Markdown)),
        ("Report as text".into(), Product::Report(Format::Text)),
        (view(View::Fit), Product::Picture(session.requests[0])),
        (view(session.requests[1].view), Product::Picture(session.requests[1])),
        ("Rows with their diagnostics".into(), Product::Rows),
        ("R script that repeats the fit".into(), Product::Report(Format::R)),
        ("Results as JSON".into(), Product::Report(Format::Json)),
        ("Arguments that open this again".into(), Product::Report(Format::Arguments)),
    ];
    titled(
        "Export",
        products.map(|(label, product)| {
            item(format!("{label} (.{})", product.format().extension()), "", Choice::Export(product))
        }),
    )
}

//! The list of transforms of x and y, in the order of their ranking.

use super::choice::Choice;
use super::menu::Listing;
use super::picker::{Item, item};
use crate::analysis::Transform;
use crate::analysis::transform_ranking::Candidate;
use crate::present::{names, number};
use crate::tui::session::Session;

/// A gain in log-likelihood beyond this, either way, comes of a perfect fit, and is given in words.
const BOUNDLESS_GAIN: f64 = 1e12;

fn transform_item(session: &Session, candidate: Candidate) -> Item<Choice> {
    let x = names::transformed(session.table.name(session.spec.model.x), candidate.x);
    let y = names::transformed(session.table.name(session.spec.model.y), candidate.y);
    let detail = match candidate {
        Candidate { lost: rows @ 1.., .. } => format!("loses {}", number::counted(rows, "row")),
        Candidate { x: Transform::None, y: Transform::None, .. } => "none".into(),
        Candidate { gain, .. } if gain >= BOUNDLESS_GAIN => "exact".into(),
        Candidate { gain, .. } if gain < -BOUNDLESS_GAIN => "worse".into(),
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

pub fn listing(session: &Session) -> Listing<Choice> {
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

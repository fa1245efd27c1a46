//! The Fit pane and the Residuals pane.

use ratatui::layout::Rect;

use super::bars::hints;
use super::surface::text_area;
use super::{Border, Surface, absence, pane_border};
use crate::analysis::{Analysis, Part};
use crate::plot::{Curve, Mark, MarkKind, Plot, Role, View, teaching};
use crate::present::document::lay_out;
use crate::present::number::{self, figure};
use crate::present::{Axes, Charset, Extras, Ink, Line, legend, names, paint};
use crate::tui::keys::{Action, Scope};
use crate::tui::layout::{Pane, inside, size};
use crate::tui::session::{Brush, Session};
use crate::tui::state::{Hand, Overlay, State};

/// The student's sum of squares beside the least one, from the fullest way to say it to the shortest.
pub fn hand_score(hand: &Hand, analysis: &Analysis) -> Vec<Line> {
    let (own, least) = (hand.line.sse(analysis), analysis.fit().anova().sse);
    let excess = own
        .zip(least)
        .filter(|pair| pair.1 > 0.0)
        .map(|(own, least)| format!("  ({} more)", number::percent(own / least - 1.0, 3)));
    let sums = Line::new("Your sum of squares ", Ink::Faint)
        .with(figure(own), Ink::Strong)
        .with("  the least ", Ink::Faint)
        .with(figure(least), Ink::Strong);
    let sums = sums.with(excess.unwrap_or_default(), Ink::Plain);
    let line = format!("  intercept {}, slope {}", figure(hand.line.at(0.0)), figure(hand.line.slope()));
    vec![
        sums.clone().with(line, Ink::Faint),
        sums.clone().with(format!("  slope {}", figure(hand.line.slope())), Ink::Faint),
        sums,
    ]
}

/// What is drawn over a plot, and the key to it where that is not the plot's own.
fn extras(
    state: &State,
    session: &Session,
    plot: &Plot,
    pane: Pane,
    axes: &Axes,
) -> (Extras, Option<Vec<(Role, String)>>) {
    let hollow_cursor = !plot.analysis.sample().used.contains(session.cursor);
    let mut extras = Extras { names: names::axes(plot), hollow_cursor, ..Extras::default() };
    let text = session.spec.row_name(
        session.table.schema(),
        session.cursor,
        session.label(session.cursor).unwrap_or_default(),
    );
    extras.marks.extend(plot.locate(session.cursor).map(|at| Mark { kind: MarkKind::Cursor, at, text }));
    let key = |entries: &[(Role, &str)]| Some(entries.iter().map(|&(role, name)| (role, name.to_owned())).collect());
    match (&state.overlay, session.brush) {
        (Overlay::Working { .. }, _) if plot.analysis.has(Part::Working) => {
            let (curves, marks) = teaching::working(plot, session.cursor);
            extras.curves = curves;
            extras.marks.extend(marks);
            return (
                extras,
                key(&[
                    (Role::Explained, "ŷ - ȳ"),
                    (Role::Unexplained, "y - ŷ"),
                    (Role::Limit, "means"),
                    (Role::Fit, "fit"),
                ]),
            );
        }
        (Overlay::Hand(hand), _) => {
            let entries =
                [(Role::Hand, "your line"), (Role::Unexplained, "its residuals"), (Role::Fit, "least squares")];
            let extras =
                Extras { curves: hand.line.curves(plot), marks: Vec::new(), hides_curves: !hand.shows_best, ..extras };
            return (extras, key(&entries[..2 + usize::from(hand.shows_best)]));
        }
        (_, Some(Brush::Box(boxed, corners))) if boxed == pane => {
            extras.curves.push(Curve::outline(Role::Guide, axes.region(plot.figure.frame, corners)))
        }
        _ => {}
    }
    (extras, None)
}

/// Where a legend's leading groups do not all fit, ends it with how many more there are.
fn count_the_rest(items: Vec<Line>, groups: usize, room: usize, charset: Charset) -> Vec<Line> {
    let fits = |items: &[Line]| items.iter().map(|item| item.width(charset) + 2).sum::<usize>() <= room + 2;
    if fits(&items[..groups]) {
        return items;
    }
    let cut = |shown: usize| [&items[..shown], &[Line::new(format!("+{}", groups - shown), Ink::Faint)]].concat();
    (0..groups).rev().map(cut).find(|items| fits(items)).unwrap_or_default()
}

pub fn draw(surface: &mut Surface, state: &State, session: &Session, pane: Pane, area: Rect) {
    let charset = surface.charset();
    let Some(plot) = session.plot(pane) else {
        surface.border(area, &pane_border(state, session, pane, None));
        let words = if pane == Pane::Fit || session.zoomed { absence(session) } else { Vec::new() };
        return surface.lines(text_area(area), &lay_out(&words, text_area(area).width.into(), charset));
    };
    let axes = Axes::new(&plot.figure, size(inside(area)), true);
    let (extras, key) = extras(state, session, plot, pane, &axes);
    let remarks = [(!plot.analysis.table.is_complete(), "partial"), (plot.request.zoom.is_some(), "zoomed; 0 resets")];
    let mut captions: Vec<Line> =
        remarks.into_iter().filter(|remark| remark.0).map(|remark| Line::new(remark.1, Ink::Doubt)).collect();
    match plot.request.view {
        View::Fit => {
            captions.extend(
                (!plot.figure.aside.is_empty()).then(|| Line::new("○", Ink::Faint).with(" left out", Ink::Plain)),
            );
            let key = key.unwrap_or_else(|| names::legend(plot));
            let groups = key.iter().filter(|entry| matches!(entry.0, Role::Group(_))).count();
            let taken: usize = captions.iter().map(|caption| caption.width(charset) + 2).sum();
            let room = usize::from(area.width).saturating_sub(4 + taken);
            captions.extend(count_the_rest(legend(&key, charset), groups, room, charset));
        }
        view => captions.push(Line::new(names::reading_tip(&plot.analysis, view), Ink::Faint)),
    }
    let keys: &[Action] = match (pane, &state.overlay) {
        (Pane::Fit, Overlay::None) if plot.analysis.spec.is_transformed() => &[Action::OriginalScale, Action::Bands],
        (Pane::Fit, Overlay::None) => &[Action::Bands, Action::Rivals],
        (_, Overlay::None) => &[Action::StepView(1)],
        _ => &[],
    };
    let border = pane_border(state, session, pane, Some(names::title(plot)));
    surface.border(area, &Border { captions, hints: hints(&[Scope::Explorer], keys), ..border });
    surface.lines(inside(area), &paint(&plot.figure, &extras, &axes, charset));
}

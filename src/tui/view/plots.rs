//! The Fit pane and the Residuals pane.

use ratatui::layout::Rect;

use super::bars::hints;
use super::surface::text_area;
use super::{Border, Surface, absence, pane_border};
use crate::analysis::{Analysis, Part};
use crate::draw::Annotations;
use crate::draw::cells::{Axes, YScale, legend, paint};
use crate::plot::{Curve, Mark, MarkKind, Plot, Role, View, row_name, teaching};
use crate::present::document::lay_out;
use crate::present::names::LegendEntry;
use crate::present::number::{self, figure};
use crate::present::{Charset, Ink, Line, names};
use crate::tui::keys::{Action, Scope};
use crate::tui::layout::{Pane, inside, size};
use crate::tui::session::{Brush, Session};
use crate::tui::state::{Hand, Overlay, State};

/// The student's sum of squares beside the least one, from the fullest way to say it to the shortest.
pub fn hand_score(hand: &Hand, analysis: &Analysis) -> Vec<Line> {
    let (own, least) = (hand.line.sse(analysis), analysis.model.anova().and_then(|anova| anova.sse));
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
) -> (Annotations, Option<Vec<LegendEntry>>) {
    let is_used = plot.analysis.sample().used.contains(session.cursor);
    let kind = if is_used { MarkKind::Cursor } else { MarkKind::HollowCursor };
    let label = session.label(session.cursor).unwrap_or_default();
    let text = row_name(&session.spec.rows, session.table.schema(), session.cursor, label);
    let mut extras = Annotations::default();
    extras.marks.extend(plot.locate(session.cursor).map(|at| Mark { kind, at, text }));
    match (&state.overlay, session.brush) {
        (Overlay::Working { .. }, _) if plot.analysis.has(Part::Working) => {
            extras.curves = teaching::working_curves(plot, session.cursor);
            extras.marks.extend(teaching::quadrant_marks(plot));
            let key = vec![
                LegendEntry::new(Role::Explained, "ŷ - ȳ"),
                LegendEntry::new(Role::Unexplained, "y - ŷ"),
                LegendEntry::new(Role::Limit, "means"),
                LegendEntry::new(Role::Fit, "fit"),
            ];
            return (extras, Some(key));
        }
        (Overlay::Hand(hand), _) => {
            let mut key =
                vec![LegendEntry::new(Role::Hand, "your line"), LegendEntry::new(Role::Unexplained, "its residuals")];
            key.extend(hand.shows_best.then(|| LegendEntry::new(Role::Fit, "least squares")));
            let extras =
                Annotations { curves: hand.line.curves(plot), marks: Vec::new(), hides_curves: !hand.shows_best };
            return (extras, Some(key));
        }
        (_, Some(Brush::Box(boxed, [fixed, moving]))) if boxed == pane => {
            extras.curves.push(Curve::outline(Role::Guide, axes.region(plot.figure.frame, fixed, moving)))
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
    let axes = Axes::new(&plot.figure, size(inside(area)), YScale::Shown);
    let (extras, key) = extras(state, session, plot, pane, &axes);
    let remarks = [(!plot.analysis.table.is_complete(), "partial"), (plot.options.zoom.is_some(), "zoomed; 0 resets")];
    let mut captions: Vec<Line> =
        remarks.into_iter().filter(|remark| remark.0).map(|remark| Line::new(remark.1, Ink::Doubt)).collect();
    match plot.options.view {
        View::Fit => {
            captions.extend(
                (!plot.figure.aside.is_empty()).then(|| Line::new("○", Ink::Faint).with(" left out", Ink::Plain)),
            );
            let key = key.unwrap_or_else(|| names::legend(plot));
            let groups = key.iter().filter(|entry| matches!(entry.role, Role::Group(_))).count();
            let taken: usize = captions.iter().map(|caption| caption.width(charset) + 2).sum();
            let room = usize::from(area.width).saturating_sub(4 + taken);
            captions.extend(count_the_rest(legend(&key, charset), groups, room, charset));
        }
        view => captions.push(Line::new(names::reading_tip(&plot.analysis, view), Ink::Faint)),
    }
    let keys: &[Action] = match (pane, &state.overlay) {
        (Pane::Fit, Overlay::None) if plot.analysis.spec.model.is_transformed() => {
            &[Action::OriginalScale, Action::Bands]
        }
        (Pane::Fit, Overlay::None) => &[Action::Bands, Action::OtherLines],
        (_, Overlay::None) => &[Action::StepView(1)],
        _ => &[],
    };
    let border = pane_border(state, session, pane, Some(names::title(plot)));
    surface.border(area, &Border { captions, hints: hints(&[Scope::Explorer], keys), ..border });
    surface.lines(inside(area), &paint(&plot.figure, &extras, &axes, &names::axes(plot), charset));
}

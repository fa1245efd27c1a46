//! The list of checks: each verdict with its figures, what it does to the results, and what to try.

use ratatui::layout::Rect;

use super::{Surface, absence};
use crate::analysis::{Analysis, Check, Part};
use crate::present::document::lay_out;
use crate::present::{Charset, Element, Ink, Line, verdicts};
use crate::tui::layout::inside;
use crate::tui::session::Session;

/// How much is said of a check.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Depth {
    /// The finding, with its test beside the heading.
    Brief,
    Figures,
    /// Also what a fault does, and what to try.
    Full,
}

fn entry(analysis: &Analysis, check: Check, selected: bool, depth: Depth, room: usize, charset: Charset) -> Vec<Line> {
    let (verdict, indented) = (analysis.checks().finding(check).verdict, room.saturating_sub(3));
    let mark = verdicts::mark(verdict);
    let heading =
        Line::new(if selected { "▸" } else { " " }, Ink::Accent).with(&mark.text, mark.ink).with(" ", Ink::Plain);
    let heading = heading
        .with(verdicts::name(check), if selected { Ink::Selected } else { Ink::Strong })
        .with(format!(": {}", verdict.name()), mark.ink);
    let figures = || verdicts::figures(analysis, check).into_iter().map(|figures| Line::new(figures, Ink::Faint));
    let mut body = lay_out(&[Element::text(verdicts::message(analysis, check))], indented, charset);
    if depth > Depth::Brief {
        let rows = Line::flow(figures(), 3, indented, charset);
        body.extend(lay_out(&rows.iter().map(|row| Element::aside(row.text())).collect::<Vec<_>>(), indented, charset));
    }
    if depth == Depth::Full {
        let advice =
            verdicts::advice(analysis, check, verdicts::Means::Keys).map(|advice| Element::Text(advice, Ink::Doubt));
        body.extend(lay_out(
            &[Element::text(verdicts::effect(check))].into_iter().chain(advice).collect::<Vec<_>>(),
            indented,
            charset,
        ));
    }
    let heading =
        Line::flow([heading].into_iter().chain(figures().take(usize::from(depth == Depth::Brief))), 3, room, charset);
    heading.into_iter().take(1).chain(body.into_iter().map(|line| Line::from("   ").join(line))).collect()
}

pub fn draw(surface: &mut Surface, session: &Session, selected: Check, area: Rect) {
    let (room, height, charset) =
        (usize::from(inside(area).width).saturating_sub(2), usize::from(inside(area).height), surface.charset());
    let Some(analysis) = session.analysis_with(Part::Checks) else {
        return surface.page(area, "Checks", &lay_out(&absence(session), room, charset), 0);
    };
    let entries = |others: Depth| {
        Check::ALL.map(|check| {
            entry(
                analysis,
                check,
                check == selected,
                if check == selected { Depth::Full } else { others },
                room,
                charset,
            )
        })
    };
    let length = |entries: &[Vec<Line>]| entries.iter().map(Vec::len).sum::<usize>();
    // Where there is no room to explain them all, only the selected one is explained.
    let fitting = [Depth::Full, Depth::Figures].into_iter().map(entries).find(|entries| length(entries) <= height);
    let entries = fitting.unwrap_or_else(|| entries(Depth::Brief));
    let gap = vec![Line::default(); usize::from(length(&entries) + 4 <= height)];
    let (start, end) = (length(&entries[..selected as usize]), length(&entries[..=selected as usize]));
    surface.page(
        area,
        "Checks: can the fit be trusted?",
        &entries.join(&gap[..]),
        end.saturating_sub(height).min(start),
    );
}

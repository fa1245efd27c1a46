//! The list of checks: each verdict with its figures, what it does to the results, and what to try.

use ratatui::layout::Rect;

use super::{Surface, absence};
use crate::analysis::{Analysis, Check, Part};
use crate::present::document::lay_out;
use crate::present::{Block, Charset, Ink, Line, verdicts};
use crate::tui::layout::inside;
use crate::tui::session::Session;

fn entry(analysis: &Analysis, check: Check, selected: bool, in_full: bool, room: usize, charset: Charset) -> Vec<Line> {
    let verdict = analysis.checks().finding(check).verdict;
    let mark = verdicts::mark(verdict);
    let heading = Line::new(if selected { "▸" } else { " " }, Ink::Accent).join(mark.clone()).with(" ", Ink::Plain);
    let heading = heading
        .with(verdicts::name(check), if selected { Ink::Selected } else { Ink::Strong })
        .with(format!(": {}", verdict.name()), mark.0[0].1);
    let mut blocks = vec![
        Block::text(verdicts::message(analysis, check)),
        Block::aside(verdicts::figures(analysis, check).join("; ")),
    ];
    if in_full {
        blocks.push(Block::text(verdicts::effect(check)));
        blocks.extend(verdicts::advice(analysis, check, Some("f")).map(|advice| Block::Text(advice, Ink::Doubt)));
    }
    let body = lay_out(&blocks, room.saturating_sub(3), charset).into_iter().filter(|line| !line.text().is_empty());
    [heading].into_iter().chain(body.map(|line| Line::from("   ").join(line))).collect()
}

pub fn draw(surface: &mut Surface, session: &Session, selected: Check, area: Rect) {
    let (room, height, charset) =
        (usize::from(inside(area).width).saturating_sub(2), usize::from(inside(area).height), surface.charset());
    let Some(analysis) = session.analysis.as_ref().filter(|analysis| analysis.has(Part::Checks)) else {
        return surface.page(area, "Checks", &lay_out(&absence(session), room, charset), 0);
    };
    let entries = |all: bool| {
        Check::ALL.map(|check| entry(analysis, check, check == selected, all || check == selected, room, charset))
    };
    let length = |entries: &[Vec<Line>]| entries.iter().map(Vec::len).sum::<usize>();
    // Where there is no room to explain them all, only the selected one is explained.
    let entries = Some(entries(true)).filter(|entries| length(entries) + 4 <= height).unwrap_or_else(|| entries(false));
    let gap = vec![Line::default(); usize::from(length(&entries) + 4 <= height)];
    let (start, end) = (length(&entries[..selected as usize]), length(&entries[..=selected as usize]));
    surface.page(
        area,
        "Checks: can the fit be trusted?",
        &entries.join(&gap[..]),
        end.saturating_sub(height).min(start),
    );
}

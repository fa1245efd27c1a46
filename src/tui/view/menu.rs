//! A list to choose from, with its text field and, for a question about the file, a preview.

use ratatui::layout::Rect;

use super::surface::text_area;
use super::{Border, Surface};
use crate::present::document::lay_out;
use crate::present::text::{pad_right, width};
use crate::present::{Charset, Element, Ink, Line, sentences};
use crate::tui::layout::split_down;
use crate::tui::menu::{Choice, Menu, MenuKind, Preview};

/// The lines for words above the field, the field, the items, and the preview.
fn parts(menu: &Menu, area: Rect) -> [Rect; 4] {
    let text = text_area(area);
    let (words, items) = match &menu.kind {
        MenuKind::Reading { refusal, .. } => {
            (if refusal.is_some() { 3 } else { 0 }, (text.height / 3).max(3).min(menu.all.len() as u16))
        }
        MenuKind::Start(_) => (2, text.height),
        _ => (0, text.height),
    };
    let (words, rest) = split_down(text, if text.height > 10 { words } else { 0 });
    let (field, rest) = split_down(rest, 1);
    let (items, preview) = split_down(rest, items);
    [words, field, items, split_down(preview, 1).1]
}

pub fn list_area(menu: &Menu, area: Rect) -> Rect {
    parts(menu, area)[2]
}

fn preview_lines(preview: &Preview, room: usize, charset: Charset) -> Vec<Line> {
    let rows = match &preview.1 {
        Ok(rows) => rows,
        Err(error) => {
            return lay_out(&[Element::Text(sentences::capitalised(&error.to_string()), Ink::Doubt)], room, charset);
        }
    };
    let cell = |row: &[String], column: usize| charset.shorten(&row[column], 24);
    let widths: Vec<usize> =
        (0..rows[0].len()).map(|column| rows.iter().map(|row| width(&cell(row, column))).max().unwrap_or(0)).collect();
    let line = |(index, row): (usize, &Vec<String>)| {
        let cells: Vec<String> =
            widths.iter().enumerate().map(|(column, &room)| pad_right(&cell(row, column), room)).collect();
        Line::new(cells.join(" │ "), if index == 0 { Ink::Accent } else { Ink::Plain }).shortened(room, charset)
    };
    rows.iter().enumerate().map(line).collect()
}

pub fn draw(surface: &mut Surface, menu: &Menu, area: Rect) {
    let ([words, field, items, below], charset) = (parts(menu, area), surface.charset());
    let (room, top) = (usize::from(items.width), menu.top(items.height.into()));
    let more = (top + usize::from(items.height) < menu.shown.len())
        .then(|| Line::new(format!("{} of {}", menu.selected + 1, menu.shown.len()), Ink::Faint));
    let captions = (!menu.caption.is_empty()).then(|| Line::new(&menu.caption, Ink::Faint)).into_iter().collect();
    surface.clear(area);
    surface.border(
        area,
        &Border { focused: true, captions, hints: more.into_iter().collect(), ..Border::titled(&menu.title) },
    );
    surface.field(field, "›", &menu.field, "type to narrow");

    let visible = || {
        menu.shown
            .iter()
            .enumerate()
            .skip(top)
            .take(items.height.into())
            .map(|(index, &place)| (index, &menu.all[place]))
    };
    let longest = visible().map(|(_, item)| width(&charset.clean(&item.label))).max().unwrap_or(0);
    let line = |(index, item): (usize, &crate::tui::menu::Item)| {
        let (selected, detail) =
            (index == menu.selected, charset.shorten(&item.detail, room.saturating_sub(longest + 3).max(room / 2)));
        // In a wide list details stand next to their labels, and in a narrow one at the right edge.
        let label_room =
            room.saturating_sub(width(&detail) + 2).min(if menu.kind.fills_screen() { longest + 1 } else { room });
        let label = format!(
            "{}{} ",
            if selected { "▸" } else { " " },
            pad_right(&charset.shorten(&item.label, label_room), label_room)
        );
        let (label_ink, detail_ink) = if selected { (Ink::Selected, Ink::Selected) } else { (Ink::Plain, Ink::Faint) };
        Line::new(label, label_ink).with(pad_right(&detail, room.saturating_sub(label_room + 2)), detail_ink)
    };
    let nothing = (menu.shown.is_empty() && !menu.waiting).then(|| Line::new(" nothing matches", Ink::Faint));
    surface.lines(items, &visible().map(line).chain(nothing).collect::<Vec<_>>());

    let said = match &menu.kind {
        MenuKind::Start(_) => Some(Element::text("How does y go with x, can that line be trusted, and what if not?")),
        MenuKind::Reading { refusal, preview, .. } => {
            let current = preview
                .as_ref()
                .filter(|preview| matches!(menu.choice(), Some(Choice::Read(options)) if *options == preview.0));
            surface.lines(below, &current.map(|preview| preview_lines(preview, room, charset)).unwrap_or_default());
            refusal.as_ref().map(|refusal| Element::Text(sentences::capitalised(&refusal.to_string()), Ink::Doubt))
        }
        _ => None,
    };
    surface.lines(words, &lay_out(said.as_slice(), room, charset));
}

//! Markdown, for a notebook or an issue.

use super::contents::Report;
use super::format::Format;
use crate::present::Element;
use crate::present::document::TextTable;
use crate::present::text::safe;

/// The place of the sign that would make some text an item of a list, or a heading's underline: `- a`, `12. a`.
fn list_sign(text: &str) -> Option<usize> {
    let after_digits = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let after_sign = after_digits.strip_prefix(['-', '+', '.', ')', '='])?;
    after_sign.starts_with(' ').then(|| text.len() - after_digits.len())
}

/// Text in which nothing is markup, a link, a mention or mathematics.
pub(super) fn escape(text: &str) -> String {
    let text = safe(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let list_sign = list_sign(&text);
    let mut escaped = String::new();
    for (place, character) in text.char_indices() {
        let makes_a_link = text[place..].starts_with("://") || (character == '.' && text[..place].ends_with("www"));
        if "\\`*_[]#|~$@^!{}".contains(character) || makes_a_link || list_sign == Some(place) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

fn table_row(cells: Vec<&str>) -> String {
    format!("| {} |\n", cells.into_iter().map(escape).collect::<Vec<_>>().join(" | "))
}

fn table(table: &TextTable) -> String {
    let rule = format!("|:--|{}\n", "--:|".repeat(table.header().len() - 1));
    [table_row(table.header()), rule].into_iter().chain(table.rows().map(table_row)).collect()
}

fn is_in_a_list(element: &Element) -> bool {
    matches!(element, Element::Bullet(_) | Element::Item(..) | Element::Detail(_) | Element::Formula(_))
}

pub fn render(report: &Report) -> String {
    let mut page = format!("# {}\n", escape(&report.title()));
    let mut was_in_a_list = false;
    for element in report.elements() {
        if !(was_in_a_list && is_in_a_list(&element)) {
            page.push('\n');
        }
        was_in_a_list = is_in_a_list(&element);
        page += &match element {
            Element::Heading(text) => format!("## {}\n", escape(&text)),
            Element::Text(text, _) => format!("{}\n", escape(&text)),
            Element::Bullet(text) | Element::Formula(text) => format!("- {}\n", escape(&text)),
            Element::Item(mark, text) => format!("- {}\n", escape(&format!("{} {text}", mark.text().trim()))),
            Element::Detail(text) => format!("  - {}\n", escape(&text)),
            Element::Table(cells) => table(&cells),
        };
    }
    // An indented block has no fence that the user's text could close.
    page + &format!("\nMade by:\n\n    {}\n", report.command(Format::Markdown))
}

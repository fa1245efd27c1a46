//! Markdown, for a notebook or an issue.

use super::{Format, Report};
use crate::present::document::Table;
use crate::present::text::safe;
use crate::present::{Block, names};

/// Text in which nothing is markup, a link, a mention or mathematics.
fn escape(text: &str) -> String {
    let text = safe(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let mut escaped = String::new();
    let starts_list = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let list_mark = (starts_list.starts_with(['-', '+', '.', ')', '=']) && starts_list[1..].starts_with(' '))
        .then(|| text.len() - starts_list.len());
    for (place, character) in text.char_indices() {
        let links = text[place..].starts_with("://") || character == '.' && text[..place].ends_with("www");
        if "\\`*_[]#|~$@^!{}".contains(character) || links || list_mark == Some(place) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

pub fn table(table: &Table) -> String {
    let row = |cells: &Vec<String>| {
        format!("| {} |\n", cells.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(" | "))
    };
    let rule = format!("|:--|{}\n", "--:|".repeat(table.header.len() - 1));
    [row(&table.header), rule].into_iter().chain(table.rows.iter().map(row)).collect()
}

pub fn render(report: &Report) -> String {
    let mut page = format!("# {}\n", escape(&names::equation(&report.analysis)));
    let mut in_list = false;
    for block in report.document() {
        let is_item = matches!(block, Block::Item(..) | Block::Detail(_) | Block::Formula(_));
        if !(std::mem::replace(&mut in_list, is_item) && is_item) {
            page.push('\n');
        }
        page += &match block {
            Block::Heading(text) => format!("## {}\n", escape(&text)),
            Block::Text(text, _) => format!("{}\n", escape(&text)),
            Block::Item(mark, text) => {
                format!("- {}\n", escape(format!("{} {text}", mark.text().trim().replace('·', "")).trim()))
            }
            Block::Detail(text) => format!("  - {}\n", escape(&text)),
            Block::Formula(text) => format!("- {}\n", escape(&text)),
            Block::Table(cells) => table(&cells),
        };
    }
    // An indented block has no fence that the user's text could close.
    page + &format!("\nMade by:\n\n    {}\n", report.command(Format::Markdown))
}

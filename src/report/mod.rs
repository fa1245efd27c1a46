//! Results that leave the program: text, JSON, CSV, Markdown, HTML and R. One file for each format.

pub mod calibration;
mod contents;
pub mod draft;
pub mod figure;
mod format;
pub mod groups;
mod html;
pub mod json;
mod markdown;
pub mod output;
pub mod pairs;
mod r_script;
pub mod rows;
pub mod text;

#[cfg(test)]
mod tests;

use crate::present::Style;
use crate::request::command;
pub use contents::{Report, Section};
pub use format::Format;

/// A report in one of [`Format::REPORTS`]. Only text takes a style.
pub fn render(report: &Report, format: Format, style: Style) -> String {
    match format {
        Format::Json => json::fit(report),
        Format::Markdown => markdown::render(report),
        Format::Html => html::render(report),
        Format::R => r_script::render(&report.analysis),
        Format::Arguments => command::argument_file(report.analysis.table.source(), &report.analysis.spec),
        Format::Text | Format::Svg | Format::Png | Format::Csv => text::fit(report, style),
    }
}

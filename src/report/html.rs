//! One HTML page that needs nothing outside itself.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::contents::{Report, Section};
use super::format::Format;
use crate::analysis::Check;
use crate::draw::svg;
use crate::plot::{Point, View, ViewOptions};
use crate::present::document::TextTable;
use crate::present::verdicts::{self, Means};
use crate::present::{Element, Ink, names};

const STYLE: &str = include_str!("../../assets/report.css");
/// In pixels.
const SCATTER_SIZE: Point = Point { x: 560.0, y: 370.0 };
const CHECK_SIZE: Point = Point { x: 400.0, y: 250.0 };

fn class(ink: Ink) -> &'static str {
    match ink {
        Ink::Faint => "faint",
        Ink::Good | Ink::Series(1) => "good",
        Ink::Doubt => "doubt",
        Ink::Bad => "bad",
        _ => "",
    }
}

fn table(table: &TextTable) -> Markup {
    html! {
        div.scroll {
            table {
                thead { tr { @for heading in table.header() { th { (heading) } } } }
                tbody { @for row in table.rows() { "\n" tr { @for cell in row { td { (cell) } } } } }
            }
        }
    }
}

fn elements(elements: &[Element]) -> Markup {
    html! {
        @for element in elements {
            @match element {
                Element::Heading(text) => h2 { (text) },
                Element::Text(text, ink) => p class=(class(*ink)) { (text) },
                Element::Bullet(text) => p.item { span { b { "·" } } span { (text) } },
                Element::Item(mark, text) => p.item {
                    span { @for run in &mark.runs { b class=(class(run.ink)) { (run.text) } } }
                    span { (text) }
                },
                Element::Detail(text) => p.faint { (text) },
                Element::Formula(text) => p.formula { (text) },
                Element::Table(cells) => (table(cells)),
            }
            "\n"
        }
    }
}

/// A verdict beside the plot that shows it.
fn check(report: &Report, check: Check) -> Markup {
    let analysis = &report.analysis;
    let verdict = analysis.finding(check).verdict;
    let mark = verdicts::mark(verdict);
    let view = View::showing(check);
    html! {
        section.check {
            div {
                h3 { (verdicts::name(check)) " " span class=(class(mark.ink)) { (mark.text) " " (verdict.name()) } }
                p { (verdicts::message(analysis, check)) }
                @if let Some(advice) = verdicts::advice(analysis, check, Means::Flags) {
                    p { (verdicts::effect(check)) " " (advice) }
                }
                @for figures in verdicts::figures(analysis, check) { p.faint { (figures) } }
            }
            figure {
                (svg::inline(analysis, ViewOptions::new(view), CHECK_SIZE))
                figcaption { (names::reading_tip(analysis, view)) }
            }
        }
        "\n"
    }
}

fn section(report: &Report, section: Section) -> Markup {
    html! {
        @if section == Section::Checks && !verdicts::have_too_few_rows(&report.analysis) {
            @if report.analysis.spec.model.is_least_squares() {
                h2 { "Can the " (names::pooled("fit", &report.analysis)) " be trusted?" }
            } @else {
                h2 { "Checks of least squares" }
                p.faint { "The verdicts are on the least-squares line. The plots show the residuals of the line above." }
            }
            @for one in Check::ALL { (check(report, one)) }
        } @else {
            (elements(&report.section(section)))
            @if section == Section::Agreement {
                figure.scatter { (svg::inline(&report.analysis, ViewOptions::new(View::Difference), SCATTER_SIZE)) }
            }
        }
    }
}

pub fn render(report: &Report) -> String {
    let analysis = &report.analysis;
    let title = names::subject(analysis);
    let shows_cause = report.shows(Section::Diagnosis) && analysis.diagnosis().is_open();
    let scatter =
        ViewOptions { other_lines: report.shows(Section::OtherLines), shows_cause, ..ViewOptions::new(View::Fit) };
    svg::finish(html! {
        (DOCTYPE) "\n"
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { "\n" (PreEscaped(STYLE)) }
            }
            body {
                main {
                    h1 { (title) } "\n"
                    p.finding { (report.finding()) } "\n"
                    (elements(&report.opening()))
                    figure.scatter {
                        (svg::inline(analysis, scatter, SCATTER_SIZE))
                        figcaption { (names::equation(analysis)) }
                    }
                    @for one in report.sections_as_read() { (section(report, one)) }
                    (elements(&report.closing()))
                    p { "This command makes the report again:" }
                    pre { (report.command(Format::Html)) }
                }
            }
        }
    })
}

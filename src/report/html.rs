//! One HTML page that needs nothing outside itself.

use super::svg::{self, escape};
use super::{Format, Report, Section};
use crate::analysis::Check;
use crate::plot::{Request, View};
use crate::present::document::Table;
use crate::present::{Block, Ink, names, sentences, verdicts};

const STYLE: &str = include_str!("../../assets/report.css");

fn class(ink: Ink) -> &'static str {
    match ink {
        Ink::Faint => "faint",
        Ink::Good | Ink::Series(1) => "good",
        Ink::Doubt => "doubt",
        Ink::Bad => "bad",
        _ => "",
    }
}

fn table(table: &Table) -> String {
    let row = |cells: &Vec<String>, tag: &str| {
        format!(
            "<tr>{}</tr>\n",
            cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).collect::<String>()
        )
    };
    let rows: String = table.rows.iter().map(|cells| row(cells, "td")).collect();
    format!(
        "<div class=\"scroll\"><table>\n<thead>{}</thead>\n<tbody>\n{rows}</tbody></table></div>\n",
        row(&table.header, "th")
    )
}

fn blocks(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Heading(text) => format!("<h2>{}</h2>\n", escape(text)),
        Block::Text(text, ink) => format!("<p class=\"{}\">{}</p>\n", class(*ink), escape(text)),
        Block::Item(mark, text) => {
            let mark: String =
                mark.0.iter().map(|(text, ink)| format!("<b class=\"{}\">{}</b>", class(*ink), escape(text))).collect();
            format!("<p class=\"item\"><span>{mark}</span><span>{}</span></p>\n", escape(text))
        }
        Block::Detail(text) => format!("<p class=\"faint\">{}</p>\n", escape(text)),
        Block::Formula(text) => format!("<p class=\"formula\">{}</p>\n", escape(text)),
        Block::Table(cells) => table(cells),
    };
    blocks.iter().map(block).collect()
}

/// Each verdict beside the plot that shows it.
fn checks(report: &Report) -> String {
    let analysis = &report.analysis;
    let card = |check: Check| {
        let (verdict, view) = (analysis.checks().finding(check).verdict, verdicts::evidence(check));
        let (mark, ink) = verdicts::mark(verdict).0.swap_remove(0);
        let mut words = vec![Block::text(verdicts::message(analysis, check))];
        words.extend(
            verdicts::advice(analysis, check, None)
                .map(|advice| Block::text(format!("{} {advice}", verdicts::effect(check)))),
        );
        words.extend(verdicts::figures(analysis, check).into_iter().map(Block::Detail));
        let (plot, tip) =
            (svg::inline(analysis, Request::new(view), (400.0, 250.0)), escape(&names::reading_tip(analysis, view)));
        let heading = format!(
            "<h3>{} <span class=\"{}\">{mark} {}</span></h3>",
            verdicts::name(check),
            class(ink),
            verdict.name()
        );
        format!(
            "<section class=\"check\"><div>{heading}\n{}</div>\n<figure>{plot}<figcaption>{tip}</figcaption></figure></section>\n",
            blocks(&words)
        )
    };
    format!("<h2>Can the {} be trusted?</h2>\n{}", names::pooled("fit", analysis), Check::ALL.map(card).concat())
}

pub fn render(report: &Report) -> String {
    let analysis = &report.analysis;
    let title = escape(&format!("{} against {}", names::y(analysis), names::x(analysis)));
    let (meaning, equation) = (escape(&sentences::meaning(analysis)), escape(&names::equation(analysis)));
    let scatter = svg::inline(
        analysis,
        Request { rivals: report.shows(Section::Alternatives), ..Request::new(View::Fit) },
        (560.0, 370.0),
    );
    let section =
        |&section: &Section| if section == Section::Checks { checks(report) } else { blocks(&report.blocks(section)) };
    let sections: String = report.sections.iter().map(section).collect();
    let (opening, closing, command) =
        (blocks(&report.opening()[1..]), blocks(&report.closing()), escape(&report.command(Format::Html)));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n\
         <body>\n<main>\n<h1>{title}</h1>\n<p class=\"finding\">{meaning}</p>\n{opening}\
         <figure class=\"scatter\">{scatter}<figcaption>{equation}</figcaption></figure>\n{sections}{closing}\
         <p>This command makes the report again:</p>\n<pre>{command}</pre>\n</main>\n</body>\n</html>\n"
    )
}

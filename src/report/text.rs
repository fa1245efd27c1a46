//! Plain text, for a terminal or a log.

use crossterm::style::{Attribute, Color, ContentStyle};

use super::contents::Report;

use crate::analysis::ranking::Ranking;
use crate::data::Schema;

use crate::present::document::lay_out;
use crate::present::{Colours, Element, Ink, Line, Run, Style, lab, number, sentences, tables};
use crate::stats::simulation::{Experiment, Tallies};

const WIDTH: usize = 80;

fn styled(run: &Run, style: Style) -> String {
    let text = style.charset.clean(&run.text);
    if style.colours == Colours::None {
        return text.into_owned();
    }
    let look = run.ink.look(style.colours);
    let mut content = ContentStyle::new();
    content.foreground_color = look.front.map(Color::AnsiValue);
    content.background_color = look.back.map(Color::AnsiValue);
    if look.bold {
        content.attributes.set(Attribute::Bold);
    }
    content.apply(text).to_string()
}

pub(super) fn write(lines: &[Line], style: Style) -> String {
    let mut text = String::new();
    for line in lines {
        text += line.runs.iter().map(|run| styled(run, style)).collect::<String>().trim_end();
        text.push('\n');
    }
    text
}

pub fn elements(elements: &[Element], style: Style) -> String {
    write(&lay_out(elements, WIDTH, style.charset), style)
}

pub(super) fn fit(report: &Report, style: Style) -> String {
    let title = vec![Element::Text(report.title(), Ink::Strong), Element::text("")];
    elements(&[title, report.elements()].concat(), style)
}

pub fn rank(ranking: &Ranking, schema: &Schema, y: &str, style: Style) -> String {
    let mut all =
        vec![Element::heading(format!("Correlation with {y}")), Element::Table(tables::ranking(ranking, schema))];
    let curved = ranking.contenders().next().and_then(|best| ranking.curve_beating(best));
    all.extend(curved.map(|curved| Element::text(sentences::better_curve(schema.name(curved.column)))));
    elements(&all, style)
}

pub fn simulation(experiment: &Experiment, tallies: &Tallies, style: Style) -> String {
    let title = format!("{} from {}", number::counted(tallies.samples as usize, "sample"), lab::truth(experiment));
    let mut all = vec![Element::heading(title), Element::Table(lab::table(experiment, tallies)), Element::text("")];
    all.extend(lab::findings(experiment, tallies).into_iter().map(Element::text));
    all.push(Element::aside(format!("--seed {} draws the same samples again.", experiment.truth.seed)));
    elements(&all, style)
}

//! Plain text, for a terminal or a log.

use std::sync::Arc;

use crossterm::style::{Attribute, Color, ContentStyle};

use super::contents::Report;
use crate::analysis::Analysis;
use crate::analysis::ranking::Ranking;
use crate::data::Schema;
use crate::draw::Annotations;
use crate::draw::cells::{self, Axes, YScale};
use crate::plot::{Plot, Size, View, ViewOptions};
use crate::present::document::lay_out;
use crate::present::{Charset, Colours, Element, Ink, Line, Run, Style, lab, names, number, sentences, tables};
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

fn write(lines: &[Line], style: Style) -> String {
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
    elements(
        &[Element::heading(format!("Correlation with {y}")), Element::Table(tables::ranking(ranking, schema))],
        style,
    )
}

pub fn simulation(experiment: &Experiment, tallies: &Tallies, style: Style) -> String {
    let title = format!("{} from {}", number::counted(tallies.samples as usize, "sample"), lab::truth(experiment));
    let mut all = vec![Element::heading(title), Element::Table(lab::table(experiment, tallies)), Element::text("")];
    all.extend(lab::findings(experiment, tallies).into_iter().map(Element::text));
    all.push(Element::aside(format!("--seed {} draws the same samples again.", experiment.truth.seed)));
    elements(&all, style)
}

/// What stands under a plot, the most needed first.
fn key(plot: &Plot, charset: Charset) -> Vec<Line> {
    match plot.options.view {
        View::Fit => {
            [cells::legend(&names::legend(plot), charset), vec![names::equation(&plot.analysis).into()]].concat()
        }
        view => vec![Line::new(names::reading_tip(&plot.analysis, view), Ink::Faint)],
    }
}

/// A view in so many columns and lines, with a title above and a key below.
pub fn plot(analysis: Arc<Analysis>, options: ViewOptions, size: Size, style: Style) -> String {
    let charset = style.charset;
    let inner = Size { height: size.height.saturating_sub(2), ..size };
    let plot = cells::plot(analysis, options, inner, charset);
    let left_out = sentences::left_out_in_brief(&plot.analysis).map(|rows| format!("   {rows}"));
    let title = Line::new(names::title(&plot), Ink::Strong).with(left_out.unwrap_or_default(), Ink::Doubt);
    let axes = Axes::new(&plot.figure, inner, YScale::Shown);
    let mut lines = vec![title.shortened(size.width, charset)];
    lines.extend(cells::paint(&plot.figure, &Annotations::default(), &axes, &names::axes(&plot), charset));
    lines.extend(
        Line::flow(key(&plot, charset), 3, size.width, charset).first().map(|line| line.shortened(size.width, charset)),
    );
    write(&lines, style)
}

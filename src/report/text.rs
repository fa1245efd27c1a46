//! Plain text, for a terminal or a log.

use std::sync::Arc;

use crossterm::style::{Attribute, Color, ContentStyle};

use super::Report;
use crate::analysis::Analysis;
use crate::analysis::choice::Ranking;
use crate::data::Schema;
use crate::plot::{Request, View};
use crate::present::document::lay_out;
use crate::present::{
    Axes, Block, Charset, Colours, Extras, Ink, Line, lab, legend, names, number, paint, sentences, tables,
};
use crate::stats::simulation::{Experiment, Tallies};

const WIDTH: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub charset: Charset,
    pub colours: Colours,
}

impl Style {
    pub const PLAIN: Self = Self { charset: Charset::Unicode, colours: Colours::None };

    fn write(self, lines: &[Line]) -> String {
        let span = |(text, ink): &(String, Ink)| {
            let (text, look) = (self.charset.clean(text), ink.look(self.colours));
            if self.colours == Colours::None {
                return text.into_owned();
            }
            let colours = (look.front.map(Color::AnsiValue), look.back.map(Color::AnsiValue));
            let mut style =
                ContentStyle { foreground_color: colours.0, background_color: colours.1, ..ContentStyle::new() };
            style.attributes = if look.bold { Attribute::Bold.into() } else { style.attributes };
            style.apply(text).to_string()
        };
        lines.iter().map(|line| line.0.iter().map(span).collect::<String>().trim_end().to_owned() + "\n").collect()
    }

    pub fn blocks(self, blocks: &[Block]) -> String {
        self.write(&lay_out(blocks, WIDTH, self.charset))
    }
}

pub(super) fn fit(report: &Report, style: Style) -> String {
    let title = [Block::Text(names::equation(&report.analysis), Ink::Strong), Block::text("")];
    style.blocks(&[title.to_vec(), report.document()].concat())
}

pub fn rank(ranking: &Ranking, schema: &Schema, y: &str, style: Style) -> String {
    style.blocks(&[Block::heading(format!("Correlation with {y}")), Block::Table(tables::ranking(ranking, schema))])
}

pub fn simulation(experiment: &Experiment, outcome: &Tallies, style: Style) -> String {
    let title = format!("{} from {}", number::counted(outcome.samples as usize, "sample"), lab::truth(experiment));
    let mut blocks = vec![Block::heading(title), Block::Table(lab::table(experiment, outcome)), Block::text("")];
    blocks.extend(lab::findings(experiment, outcome).into_iter().map(Block::text));
    blocks.push(Block::aside(format!("--seed {} draws the same samples again.", experiment.truth.seed)));
    style.blocks(&blocks)
}

/// A view in so many columns and lines, with a title above and a key below.
pub fn plot(analysis: Arc<Analysis>, request: Request, (width, height): (usize, usize), style: Style) -> String {
    let charset = style.charset;
    let size = (width, height.saturating_sub(2));
    let plot = Axes::plot(analysis, request, size, charset);
    let left_out = sentences::left_out(&plot.analysis, 3).join("; ");
    let left_out = if left_out.is_empty() { left_out } else { format!("   left out: {left_out}") };
    let mut lines =
        vec![Line::new(names::title(&plot), Ink::Strong).with(left_out, Ink::Doubt).shortened(width, charset)];
    lines.extend(paint(
        &plot.figure,
        &Extras { names: names::axes(&plot), ..Extras::default() },
        &Axes::new(&plot.figure, size, true),
        charset,
    ));
    let key = match request.view {
        View::Fit => {
            legend(&names::legend(&plot), charset).into_iter().chain([names::equation(&plot.analysis).into()]).collect()
        }
        view => vec![Line::new(names::reading_tip(&plot.analysis, view), Ink::Faint)],
    };
    lines.extend(Line::flow(key, 3, width, charset).first().map(|line| line.shortened(width, charset)));
    style.write(&lines)
}

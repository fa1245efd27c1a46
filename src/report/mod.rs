//! Results that leave the program: text, JSON, CSV, Markdown, HTML, SVG and R. One file for each format.

mod format;
mod html;
pub mod json;
pub mod markdown;
pub mod output;

mod r_script;
pub mod rows;
pub mod svg;
pub mod text;

use std::sync::Arc;

use crate::analysis::choice::Chosen;
use crate::analysis::{Analysis, Check};
use crate::present::{Block, command, names, number, sentences, tables, verdicts, working};

pub use format::Format;

/// In the order in which a report shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Coefficients,
    Summary,
    Anova,
    Correlation,
    Ranks,
    SlopeTest,
    Predictions,
    Solutions,
    Groups,
    Alternatives,
    Checks,
    Working,
}

impl Section {
    pub const ALL: [(Self, &str); 12] = [
        (Self::Coefficients, "coefficients"),
        (Self::Summary, "summary"),
        (Self::Anova, "anova"),
        (Self::Correlation, "correlation"),
        (Self::Ranks, "ranks"),
        (Self::SlopeTest, "slope_test"),
        (Self::Predictions, "predictions"),
        (Self::Solutions, "solutions"),
        (Self::Groups, "groups"),
        (Self::Alternatives, "alternatives"),
        (Self::Checks, "checks"),
        (Self::Working, "working"),
    ];
    pub const USUAL: [Self; 5] = [Self::Coefficients, Self::Summary, Self::Anova, Self::Correlation, Self::Checks];
}

/// An analysis, and which of its sections to show. No other section is computed.
pub struct Report {
    pub analysis: Arc<Analysis>,
    pub chosen: Chosen,
    sections: Vec<Section>,
}

impl Report {
    /// The wanted sections, and those that the spec asks for.
    pub fn new(analysis: Arc<Analysis>, chosen: Chosen, wanted: &[Section]) -> Self {
        let spec = &analysis.spec;
        let shown = |section: &Section| match section {
            Section::SlopeTest => spec.null_slope.is_some(),
            Section::Predictions => !spec.predict.is_empty(),
            Section::Solutions => !spec.solve.is_empty(),
            Section::Groups => spec.group.is_some(),
            _ => wanted.contains(section),
        };
        Self { sections: Section::ALL.iter().map(|section| section.0).filter(shown).collect(), analysis, chosen }
    }

    /// In one of [`Format::REPORTS`].
    pub fn render(&self, format: Format, style: text::Style) -> String {
        match format {
            Format::Json => json::fit(self),
            Format::Markdown => markdown::render(self),
            Format::Html => html::render(self),
            Format::R => r_script::render(&self.analysis),
            Format::Arguments => command::argument_file(self.analysis.table.source(), &self.analysis.spec),
            _ => text::fit(self, style),
        }
    }

    fn shows(&self, section: Section) -> bool {
        self.sections.contains(&section)
    }

    fn blocks(&self, section: Section) -> Vec<Block> {
        let analysis = &*self.analysis;
        let mut blocks = match section {
            Section::Coefficients => tables::coefficients(analysis),
            Section::Summary => tables::summary(analysis),
            Section::Anova => tables::anova(analysis),
            Section::Correlation => tables::correlation(analysis, self.shows(Section::Ranks)),
            Section::Ranks if self.shows(Section::Correlation) => Vec::new(),
            Section::Ranks => tables::correlation(analysis, true),
            Section::SlopeTest => tables::slope_test(analysis),
            Section::Predictions => tables::predictions(analysis),
            Section::Solutions => tables::solutions(analysis),
            Section::Groups => tables::groups(analysis),
            Section::Alternatives => tables::alternatives(analysis),
            Section::Checks => [Block::heading("Checks")]
                .into_iter()
                .chain(Check::ALL.into_iter().flat_map(|check| verdicts::blocks(analysis, check)))
                .collect(),
            Section::Working => working::page(analysis, None),
        };
        let is_by_group = matches!(section, Section::Predictions | Section::Solutions | Section::Groups);
        if let Some(Block::Heading(heading)) = blocks.first_mut().filter(|_| !is_by_group) {
            *heading = names::pooled(heading, analysis);
        }
        blocks
    }

    fn choice(&self) -> Option<String> {
        let (schema, spec) = (self.analysis.schema(), &self.analysis.spec);
        sentences::choice(self.chosen, schema.name(spec.x), schema.name(spec.y))
    }

    /// The finding, in sentences.
    fn opening(&self) -> Vec<Block> {
        let lead =
            [sentences::meaning(&self.analysis), sentences::citation(&self.analysis)].into_iter().chain(self.choice());
        lead.map(Block::text).collect()
    }

    /// The rows left out, the notes, and how the file was read.
    fn closing(&self) -> Vec<Block> {
        let (analysis, table) = (&*self.analysis, &*self.analysis.table);
        let (name, rows) = (table.origin().name(), number::counted(table.rows(), "row"));
        let source = format!("{name}, {rows}: {}.", sentences::reading(table, Some(analysis)));
        tables::notes(analysis).into_iter().chain([Block::heading("Data"), Block::text(source)]).collect()
    }

    /// All of a report that has no pictures.
    fn document(&self) -> Vec<Block> {
        [self.opening(), self.sections.iter().flat_map(|&section| self.blocks(section)).collect(), self.closing()]
            .concat()
    }

    /// The command that makes this report again.
    fn command(&self, format: Format) -> String {
        let names = self.sections.iter().map(|&section| Section::ALL[section as usize].1).collect::<Vec<_>>().join(",");
        let usual = self.sections == Self::new(self.analysis.clone(), self.chosen, &Section::USUAL).sections;
        let more = ["--format", format.name(), "--show", &names];
        command::subcommand("fit", &self.analysis, if usual { &more[..2] } else { &more })
    }
}

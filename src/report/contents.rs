//! What a report holds, whatever its format.

use std::sync::Arc;

use strum::VariantArray;

use super::format::Format;
use crate::analysis::choice::Chosen;
use crate::analysis::{Analysis, Check, Scatter};
use crate::present::answers::{predictions, solutions};
use crate::present::tables::{self, Correlations};
use crate::present::verdicts::Means;
use crate::present::{Element, calibration, diagnosis, groups, measured, names, number, sentences, verdicts, working};
use crate::request::command;

/// In the order of the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Section {
    Diagnosis,
    Calibration,
    Coefficients,
    Summary,
    ChiSquared,
    Agreement,
    Anova,
    Correlation,
    Ranks,
    SlopeTest,
    Predictions,
    Solutions,
    Groups,
    #[strum(serialize = "alternatives")]
    OtherLines,
    Checks,
    Working,
}

impl Section {
    pub const USUAL: [Self; 6] =
        [Self::Diagnosis, Self::Coefficients, Self::Summary, Self::Anova, Self::Correlation, Self::Checks];

    /// What a reader came for, the most particular first. A report gives these before the other sections.
    const ANSWERS: [Self; 9] = [
        Self::Diagnosis,
        Self::Groups,
        Self::Predictions,
        Self::Solutions,
        Self::SlopeTest,
        Self::Calibration,
        Self::Coefficients,
        Self::ChiSquared,
        Self::Agreement,
    ];

    /// As `--show` takes it, and as JSON gives it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// An analysis, and which of its sections to show. No other section is computed.
pub struct Report {
    pub analysis: Arc<Analysis>,
    pub chosen: Chosen,
    pub(super) sections: Vec<Section>,
}

/// The wanted sections, and those that the spec asks for.
fn sections(analysis: &Analysis, wanted: &[Section]) -> Vec<Section> {
    let spec = &analysis.spec;
    let is_shown = |section: &Section| match section {
        Section::SlopeTest => spec.questions.hypothesis.is_some(),
        Section::Predictions => !spec.questions.predict.is_empty(),
        Section::Solutions => !spec.questions.solve.is_empty(),
        Section::Groups => spec.model.group.is_some(),
        Section::Calibration if spec.rows.dilution.is_some() => true,
        // To ask for everything is not to say that the data are a calibration.
        Section::Calibration if wanted == Section::VARIANTS => analysis.is_calibration(),
        Section::ChiSquared => spec.model.has_error_bars(),
        Section::Agreement if spec.model.compares_methods() => true,
        Section::Agreement if wanted == Section::VARIANTS => false,
        Section::Working if !spec.model.is_simple_least_squares() => false,
        Section::Ranks if spec.model.is_adjusted() => false,
        _ => wanted.contains(section),
    };
    Section::VARIANTS.iter().copied().filter(is_shown).collect()
}

impl Report {
    pub fn new(analysis: Arc<Analysis>, chosen: Chosen, wanted: &[Section]) -> Self {
        Self { sections: sections(&analysis, wanted), analysis, chosen }
    }

    pub(super) fn shows(&self, section: Section) -> bool {
        self.sections.contains(&section)
    }

    fn answers(&self) -> Vec<Section> {
        let has_news = |section: &Section| *section != Section::Diagnosis || self.analysis.diagnosis().has_searched();
        Section::ANSWERS.into_iter().filter(|&section| self.shows(section)).filter(has_news).collect()
    }

    fn details(&self) -> Vec<Section> {
        let answers = self.answers();
        self.sections.iter().copied().filter(|section| !answers.contains(section)).collect()
    }

    pub(super) fn sections_as_read(&self) -> Vec<Section> {
        [self.answers(), self.details()].concat()
    }

    /// The verdicts on one line, where other details stand between the answers and the checks.
    fn verdicts_in_brief(&self) -> Vec<Element> {
        let is_far = self.shows(Section::Checks) && self.details().first() != Some(&Section::Checks);
        if !is_far || verdicts::have_too_few_rows(&self.analysis) {
            return Vec::new();
        }
        vec![self.heading_of_checks("Verdicts"), Element::text(verdicts::in_brief(&self.analysis))]
    }

    fn heading_of_checks(&self, title: &str) -> Element {
        let of_what = if self.analysis.spec.model.is_least_squares() { "" } else { " of least squares" };
        tables::heading(&format!("{title}{of_what}"), &self.analysis)
    }

    pub(super) fn section(&self, section: Section) -> Vec<Element> {
        let analysis = &*self.analysis;
        match section {
            Section::Diagnosis => {
                diagnosis::elements(analysis, |remedy| command::quoted(&command::remedy_flags(analysis, [remedy])))
            }
            Section::Calibration => {
                calibration::parts(analysis, Means::Flags).into_iter().flat_map(|part| part.elements).collect()
            }
            // The title is then about the groups, and has no equation.
            Section::Coefficients if analysis.groups().is_some() => {
                [tables::coefficients(analysis), vec![Element::text(names::equation(analysis))]].concat()
            }
            Section::Coefficients => tables::coefficients(analysis),
            Section::Summary => tables::summary(analysis),
            Section::ChiSquared => measured::chi_squared(analysis),
            Section::Agreement => measured::agreement(analysis),
            Section::Anova => tables::anova(analysis),
            // The table of the ranks holds Pearson's r too.
            Section::Correlation if self.shows(Section::Ranks) => Vec::new(),
            Section::Correlation => tables::correlation(analysis, Correlations::Pearson),
            Section::Ranks => tables::correlation(analysis, Correlations::WithRanks),
            Section::SlopeTest => tables::slope_test(analysis),
            Section::Predictions => predictions(analysis),
            Section::Solutions => solutions(analysis),
            Section::Groups => groups::section(analysis, verdicts::Means::Flags),
            Section::OtherLines => tables::other_lines(analysis),
            Section::Checks if verdicts::have_too_few_rows(analysis) => {
                vec![tables::heading("Checks", analysis), Element::text("There are too few rows for any check.")]
            }
            Section::Checks => {
                let verdicts = Check::ALL.into_iter().flat_map(|check| verdicts::elements(analysis, check));
                [self.heading_of_checks("Checks")].into_iter().chain(verdicts).collect()
            }
            Section::Working => working::page(analysis, None),
        }
    }

    /// How x was chosen, if the user did not say.
    pub(super) fn choice(&self) -> Option<String> {
        sentences::choice(self.chosen, &self.analysis.spec.model, self.analysis.schema())
    }

    /// What must be said before any figure. A report that leaves the diagnosis out has none.
    fn warning(&self) -> Option<String> {
        self.shows(Section::Diagnosis).then(|| diagnosis::warning(&self.analysis, self.analysis.diagnosis()))?
    }

    /// The equation, unless that would mislead.
    pub(super) fn title(&self) -> String {
        match self.warning().is_some() || self.analysis.groups().is_some() {
            true => names::subject(&self.analysis),
            false => names::equation(&self.analysis),
        }
    }

    /// The words that a reader wants first.
    pub(super) fn finding(&self) -> String {
        let analysis = &self.analysis;
        self.warning().or_else(|| groups::finding(analysis)).unwrap_or_else(|| sentences::meaning(analysis))
    }

    /// The sentences that follow the finding.
    pub(super) fn opening(&self) -> Vec<Element> {
        let citation = self.warning().is_none().then(|| sentences::citation(&self.analysis));
        // Error bars that the scatter belies make the cited interval wrong.
        let doubt = measured::scatter(&self.analysis).filter(|_| self.analysis.scatter() == Some(Scatter::TooWide));
        citation.into_iter().chain(doubt).chain(self.choice()).map(Element::text).collect()
    }

    /// The rows left out, the notes, and how the file was read.
    pub(super) fn closing(&self) -> Vec<Element> {
        let table = &self.analysis.table;
        let reading = sentences::reading(table, Some(&self.analysis));
        let data = format!("{}, {}: {reading}.", table.origin().name(), number::counted(table.rows(), "row"));
        [tables::notes(&self.analysis), vec![Element::heading("Data"), Element::text(data)]].concat()
    }

    /// All of a report that has no pictures.
    pub(super) fn elements(&self) -> Vec<Element> {
        let written = |sections: Vec<Section>| sections.into_iter().flat_map(|section| self.section(section)).collect();
        let finding = vec![Element::text(self.finding())];
        [
            finding,
            self.opening(),
            written(self.answers()),
            self.verdicts_in_brief(),
            written(self.details()),
            self.closing(),
        ]
        .concat()
    }

    /// The command that makes this report again.
    pub(super) fn command(&self, format: Format) -> String {
        let shown = self.sections.iter().map(|section| section.name()).collect::<Vec<_>>().join(",");
        let mut more = vec!["--format", format.name()];
        if self.sections != sections(&self.analysis, &Section::USUAL) {
            more.extend(["--show", &shown]);
        }
        command::subcommand("fit", &self.analysis, &more)
    }
}

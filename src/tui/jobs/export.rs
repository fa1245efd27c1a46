//! Writes a report, a picture or the rows from the explorer.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::shared::Shared;
use crate::analysis::choice::Chosen;
use crate::analysis::{Analysis, Part};
use crate::data::{Draft, Origin};
use crate::plot::{Size, ViewOptions};
use crate::present::Style;
use crate::present::calibration;
use crate::present::captions::Titles;
use crate::present::verdicts::Means;
use crate::report::figure::Drawing;
use crate::report::{self, Format, Report, Section, output, rows};

/// In cells, as `linefit plot` takes it.
const PICTURE_SIZE: Size = Size { width: 100, height: 30 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Product {
    Report(Format),
    Picture(ViewOptions, Format),
    Rows,
    Unknowns,
    /// As it was typed.
    Data,
}

/// What a product is made from.
#[derive(Clone, PartialEq)]
pub enum Subject {
    Fit(Shared<Analysis>),
    Draft(Arc<Draft>),
}

/// No shell has had the chance to expand a tilde.
pub fn with_home(path: &Path) -> PathBuf {
    let at_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
    at_home.map_or(path.to_owned(), |(rest, home)| home.join(rest))
}

impl Product {
    pub fn format(self) -> Format {
        match self {
            Self::Report(format) | Self::Picture(_, format) => format,
            Self::Rows | Self::Unknowns | Self::Data => Format::Csv,
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Export {
    pub subject: Subject,
    pub chosen: Chosen,
    pub product: Product,
    /// The other lines are on, so their figures go along.
    pub other_lines: bool,
    pub titles: Titles,
    pub path: PathBuf,
    /// The user has agreed to replace what is there.
    pub replace: bool,
}

pub enum Exported {
    Written {
        /// After any tilde has been expanded.
        path: PathBuf,
        warning: Option<String>,
    },
    /// Nothing was written, since a file has that name.
    InTheWay(Box<Export>),
    Failed(String),
}

impl Export {
    /// Gives any warning that the user should have of the file.
    fn write(&self, out: &mut (dyn Write + Send)) -> Result<Option<String>, output::Failure> {
        let analysis = match &self.subject {
            Subject::Fit(analysis) => analysis,
            Subject::Draft(draft) => {
                report::draft::write(draft, out)?;
                return Ok(None);
            }
        };
        match self.product {
            Product::Report(format) => {
                let mut sections = Section::USUAL.to_vec();
                if analysis.has(Part::Calibration) || !analysis.spec.rows.standards.is_empty() {
                    sections.push(Section::Calibration);
                }
                if analysis.has(Part::Working) {
                    sections.push(Section::Working);
                }
                if self.other_lines {
                    sections.extend([Section::Ranks, Section::OtherLines]);
                }
                let report = Report::new(analysis.arc(), self.chosen, &sections);
                out.write_all(report::render(&report, format, Style::PLAIN).as_bytes())?;
            }
            Product::Picture(_, Format::Png) if output::is_terminal(&self.path) => {
                return Err(output::Failure::Terminal);
            }
            Product::Picture(options, format) => {
                let titles = self.titles.clone();
                let drawing = Drawing { analysis: analysis.arc(), options, titles, size: PICTURE_SIZE };
                let picture = drawing.render(format, Style::PLAIN)?;
                out.write_all(&picture.bytes)?;
                return Ok(picture.warning);
            }
            Product::Unknowns => match calibration::why_no_unknowns(analysis, Means::Keys) {
                Some(reason) => return Err(output::Failure::Unsettled(reason)),
                None => report::calibration::write_unknowns(analysis, out)?,
            },
            Product::Rows | Product::Data => {
                let extras = rows::Extras { loess: self.other_lines, values: false };
                rows::write(analysis, extras, out, |_| ())?;
            }
        }
        Ok(None)
    }

    pub(super) fn run(self) -> Exported {
        let origin = &match &self.subject {
            Subject::Fit(analysis) => analysis.table.origin().clone(),
            Subject::Draft(draft) => Origin::Typed(draft.clone()),
        };
        let path = with_home(&self.path);
        if !self.replace && output::would_replace(&path, origin) {
            return Exported::InTheWay(Box::new(self));
        }
        match output::write_file(&path, Some(origin), |out| self.write(out)) {
            Ok(warning) => Exported::Written { path, warning },
            Err(failure) => Exported::Failed(format!("Cannot write {}: {failure}.", self.path.display())),
        }
    }
}

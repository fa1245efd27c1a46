//! Writes a report, a picture or the rows from the explorer.

use std::path::PathBuf;

use super::Shared;
use crate::analysis::Analysis;
use crate::analysis::choice::Chosen;
use crate::draw::svg;
use crate::plot::{Size, ViewOptions};
use crate::present::Style;
use crate::report::{self, Format, Report, Section, output, rows};

/// In cells, as `linefit plot` takes it.
const PICTURE_SIZE: Size = Size { width: 100, height: 30 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Product {
    Report(Format),
    Picture(ViewOptions),
    Rows,
}

impl Product {
    pub fn format(self) -> Format {
        match self {
            Self::Report(format) => format,
            Self::Picture(_) => Format::Svg,
            Self::Rows => Format::Csv,
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Export {
    pub analysis: Shared<Analysis>,
    pub chosen: Chosen,
    pub product: Product,
    /// The other lines are on, so their figures go along.
    pub other_lines: bool,
    pub path: PathBuf,
    /// The user has agreed to replace what is there.
    pub replace: bool,
}

pub enum Exported {
    /// With the path, after any tilde has been expanded.
    Written(PathBuf),
    /// Nothing was written, since a file has that name.
    InTheWay(Box<Export>),
    Failed(String),
}

impl Export {
    pub(super) fn run(self) -> Exported {
        let (analysis, origin) = (&self.analysis.0, self.analysis.table.origin());
        // No shell has had the chance to expand a tilde.
        let at_home = self.path.strip_prefix("~").ok().zip(std::env::home_dir());
        let path = at_home.map_or(self.path.clone(), |(rest, home)| home.join(rest));
        if !self.replace && output::would_replace(&path, origin) {
            return Exported::InTheWay(Box::new(self));
        }
        let more = [Section::Ranks, Section::OtherLines].into_iter().filter(|_| self.other_lines);
        let sections: Vec<Section> = Section::USUAL.into_iter().chain(more).collect();
        let written = output::write_file(&path, Some(origin), |out| match self.product {
            Product::Report(format) => {
                let report = Report::new(analysis.clone(), self.chosen, &sections);
                Ok(out.write_all(report::render(&report, format, Style::PLAIN).as_bytes())?)
            }
            Product::Picture(view) => Ok(out.write_all(svg::standalone(analysis, view, PICTURE_SIZE).as_bytes())?),
            Product::Rows => {
                rows::write(analysis, rows::Extras { loess: self.other_lines, values: false }, out, |_| ())
            }
        });
        match written {
            Ok(()) => Exported::Written(path),
            Err(failure) => Exported::Failed(format!("Cannot write {}: {failure}.", self.path.display())),
        }
    }
}

//! The formats that results are written in, and what a file's name asks for.

use std::path::Path;

use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Text,
    Json,
    Markdown,
    Html,
    R,
    /// The arguments that repeat the analysis, as `@FILE` reads them.
    #[strum(serialize = "args")]
    Arguments,
    Svg,
    Png,
    Csv,
}

/// A file's name ends in the extension of a well-known format that linefit does not write.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("linefit does not write .{extension} files; {instead}")]
pub struct UnwrittenFormat {
    extension: String,
    instead: &'static str,
}

/// The extensions of each kind of format that is not written, and what to do instead.
const UNWRITTEN: [(&str, &str); 7] = [
    ("pdf ps", "save .html and print it from a browser"),
    ("doc docx odt rtf ppt pptx odp", "save .html and open or paste it there"),
    ("tex ipynb rmd qmd", "save .md and convert it"),
    ("jpg jpeg gif webp bmp tif tiff eps emf", "save the plot as .png or .svg"),
    ("xls xlsx xlsm ods tsv parquet feather rds rdata sav dta sqlite", "save the rows as .csv"),
    ("xml yaml yml toml", "save .json"),
    ("gz bz2 xz zst zip 7z tar", "save the file unpacked, and then pack it"),
];

impl Format {
    pub const REPORTS: [Self; 6] = [Self::Text, Self::Json, Self::Markdown, Self::Html, Self::R, Self::Arguments];

    pub const GROUPS: [Self; 3] = [Self::Csv, Self::Text, Self::Json];

    pub const FIGURES: [Self; 3] = [Self::Text, Self::Svg, Self::Png];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Markdown => "md",
            Self::R => "R",
            _ => self.name(),
        }
    }

    /// `None` where the name says nothing about the format.
    pub fn of_path(path: &Path) -> Result<Option<Self>, UnwrittenFormat> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        for (extensions, instead) in UNWRITTEN {
            if extensions.split(' ').any(|known| known == extension) {
                return Err(UnwrittenFormat { extension, instead });
            }
        }
        if extension == "htm" {
            return Ok(Some(Self::Html));
        }
        Ok(Self::VARIANTS.iter().copied().find(|format| format.name() == extension || format.extension() == extension))
    }
}

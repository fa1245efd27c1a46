//! The part of an R script that reads the user's file as linefit did.

use std::collections::BTreeSet;

use crate::analysis::Analysis;
use crate::data::number::SIGNS;
use crate::data::{Column, Decimal, Format, Origin, Separator, Unit};
use crate::present::{Charset, command};

/// An R string. All but printable ASCII is escaped, so that it means the same in any locale.
pub fn string(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        ' '..='~' => character.to_string(),
        _ => format!("\\U{{{:x}}}", u32::from(character)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

pub fn comment(text: &str) -> String {
    format!("# {}\n", Charset::Ascii.clean(text))
}

/// A path by its bytes, which is how R must hand it to the system whatever its locale.
fn path(path: &std::path::Path) -> String {
    let byte = |&byte: &u8| {
        if byte.is_ascii() && !b"\"\\".contains(&byte) && byte >= b' ' {
            char::from(byte).to_string()
        } else {
            format!("\\x{byte:02x}")
        }
    };
    // R would expand a leading tilde, and gives some bare names meanings of their own.
    let here = if path.is_relative() { "./" } else { "" };
    format!("\"{here}{}\"", path.as_os_str().as_encoded_bytes().iter().map(byte).collect::<String>())
}

/// Builds the code that reads cells and columns, and remembers which helpers it has called.
pub struct Reader<'a> {
    analysis: &'a Analysis,
    helpers: BTreeSet<&'static str>,
    /// Why base R cannot read the source, in which case it reads what `linefit rows` wrote.
    pub obstacle: Option<&'static str>,
}

impl<'a> Reader<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let (index, container) = (&analysis.table.index, analysis.table.document.container());
        let obstacles = [
            (container.sheet.is_some(), "a workbook"),
            (container.piped, "data that came through a pipe"),
            (container.gzip && container.encoding.is_some(), "a packed file in this encoding"),
            (index.mended, "a file with stray quotes"),
            (analysis.layout().separator == Separator::Tabs, "columns that are lined up with tabs"),
            (index.skipped > index.skipped_at.len(), "a file with so many lines that are not rows"),
        ];
        Self {
            analysis,
            helpers: BTreeSet::new(),
            obstacle: obstacles.into_iter().find(|obstacle| obstacle.0).map(|obstacle| obstacle.1),
        }
    }

    /// Code that leaves each row's text in `cells`.
    pub fn cells(&self) -> String {
        let (table, layout) = (&self.analysis.table, self.analysis.layout());
        let as_text = "colClasses = \"character\", na.strings = character(), strip.white = TRUE";
        if let Some(obstacle) = self.obstacle {
            let save = command::subcommand("rows", self.analysis, &["-o", "linefit-rows.csv"]);
            return comment(&format!("Base R cannot read {obstacle}. Save the rows first:"))
                + &format!(
                    "#   {save}\nrows <- read.csv(\"linefit-rows.csv\", encoding = \"UTF-8\", {as_text})\ncells <- rows[-(1:2)]\n"
                );
        }
        let lines = match (&table.document.origin, table.document.container().encoding) {
            (Origin::Sample(sample), _) => {
                format!("c(\n  {}\n)", sample.text.lines().map(string).collect::<Vec<_>>().join(",\n  "))
            }
            (Origin::Path(file), None) => {
                format!("readLines(gzfile({}), encoding = \"UTF-8\", warn = FALSE)", path(file))
            }
            (Origin::Path(file), Some(encoding)) => {
                let name = encoding.name().replace("EUC-KR", "CP949").replace("Shift_JIS", "CP932");
                let bytes = format!("readBin({0}, \"raw\", file.size({0}))", path(file));
                format!("strsplit(iconv(list({bytes}), \"{name}\", \"UTF-8\"), \"\\r\\n|\\r|\\n\")[[1]]")
            }
            (Origin::Stdin, _) => "readLines(\"stdin\")".into(),
        };
        let offsets: Vec<u64> = [layout.body.start]
            .into_iter()
            .chain(table.index.skipped_at.iter().copied())
            .chain([layout.body.end - 1])
            .collect();
        let numbers = table.document.lines_at(&offsets);
        let (range, skipped) =
            (format!("{}:{}", numbers[0], numbers[numbers.len() - 1]), &numbers[1..numbers.len() - 1]);
        let skipped: Vec<String> = skipped.iter().map(usize::to_string).collect();
        let kept = if skipped.is_empty() { range } else { format!("setdiff({range}, c({}))", skipped.join(", ")) };
        let separator = if layout.separator == Separator::Spaces {
            String::new()
        } else {
            char::from(layout.separator.byte()).to_string()
        };
        let unmark =
            if numbers[0] == 1 || !skipped.is_empty() { "lines <- sub(\"^\\ufeff\", \"\", lines)\n" } else { "" };
        format!(
            "lines <- {lines}\n{unmark}cells <- read.table(\n  text = lines[{kept}], sep = {}, quote = \"\\\"\", comment.char = \"\", fill = TRUE, flush = TRUE, row.names = NULL,\n  \
             col.names = seq_len({}), {as_text}\n)\n",
            string(&separator),
            layout.stride + 1,
        )
    }

    pub fn text(column: usize) -> String {
        format!("cells[[{}]]", column + 1)
    }

    /// An expression for a column's values.
    pub fn values(&mut self, index: usize, column: &Column) -> String {
        let cells = Self::text(index);
        let plain = format!("suppressWarnings(as.numeric({cells}))");
        match column.format {
            Format::Number(decimal) if column.plain && (decimal == Decimal::Point || !column.format_mattered) => plain,
            Format::Number(decimal) => {
                self.helpers.insert(include_str!("../../assets/number.R"));
                let dressed = format!("number({cells}, \"{}\")", char::from(decimal.mark()));
                let typed = self.analysis.table.document.container().sheet.is_some();
                if typed { format!("ifelse(is.na({plain}), {dressed}, {plain})") } else { dressed }
            }
            Format::Date(order) => {
                self.helpers.insert(include_str!("../../assets/days.R"));
                let order = if column.unit == Unit::Time { "time" } else { order.name() };
                format!("vapply({cells}, days, 0, order = \"{order}\", USE.NAMES = FALSE)")
            }
        }
    }

    /// The functions that [`Reader::values`] has used.
    pub fn helpers(&self) -> String {
        let mut signs: Vec<String> = SIGNS.iter().map(|sign| sign.replace('$', "[$]")).collect();
        signs.sort_by_key(|sign| std::cmp::Reverse(sign.len()));
        self.helpers.iter().map(|helper| helper.replace("SIGNS", &string(&signs.join("|"))) + "\n").collect()
    }
}

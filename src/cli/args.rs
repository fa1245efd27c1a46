//! The command line as it is typed. Help, completions and the manual page all come from here.

use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand};

use super::values::{self, choice};
use crate::analysis::value::parse_level;
use crate::analysis::{RowSet, StdErrors, Transform};
use crate::data::samples::{BuiltIn, SAMPLES};
use crate::data::{DateOrder, Decimal, Header, Separator};
use crate::plot::View;
use crate::present::lab::ERRORS;
use crate::report::{Format, Section};
use crate::stats::simulation::{EXAMPLE_LINE, EXAMPLE_X, Errors};

const EXAMPLES: &str = "\
Examples:
  linefit --sample pizza                    explore a built-in sample
  linefit data.csv -y sales                 explore, with the best x for sales
  linefit fit data.csv -x dose -y response  print the results
  linefit fit data.csv -y mpg -o mpg.html   write a report
  cat log.csv | linefit -x 1 -y 3           read a pipe, and still take keys";

#[derive(Debug, Parser)]
#[command(name = "linefit", version, before_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(about = "Explore a simple linear regression: the line, whether to trust it, and what to do if not")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub fit: FitArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Print the results, or write them as a report
    Fit(FitArgs),
    /// Write every row as CSV, with its fitted value and diagnostics
    Rows(RowsArgs),
    /// List the other numeric columns by their correlation with y
    Rank(RankArgs),
    /// Draw one plot, as text or SVG
    Plot(PlotArgs),
    /// Draw repeated samples from a known line, and compare them with the theory
    Simulate(SimulateArgs),
    /// Print completions for a shell
    Completions {
        /// The shell that is to load them
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

#[derive(Debug, Args)]
pub struct FitArgs {
    #[command(flatten)]
    pub analysis: AnalysisArgs,
    /// The format of the results
    #[arg(long, help_heading = "Output", value_parser = choice(Format::REPORTS.map(|format| (format, format.name()))))]
    pub format: Option<Format>,
    /// The sections to compute and show, besides those that a flag asks for
    #[arg(long, help_heading = "Output", value_name = "SECTION,...", value_delimiter = ',')]
    #[arg(value_parser = choice(Section::ALL.map(|(section, name)| (Some(section), name)).into_iter().chain([(None, "all")])))]
    pub show: Vec<Option<Section>>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, Args)]
pub struct RowsArgs {
    #[command(flatten)]
    pub analysis: AnalysisArgs,
    /// Add the loess smooth, or the numbers that were read from the cells
    #[arg(long, help_heading = "Output", value_delimiter = ',', value_parser = ["loess", "values", "all"])]
    pub show: Vec<String>,
    /// The format of the rows
    #[arg(long, help_heading = "Output", value_parser = choice([(Format::Csv, "csv")]))]
    pub format: Option<Format>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, Args)]
pub struct RankArgs {
    /// The column to explain: a name, or a position from 1
    #[arg(short, value_name = "COL", allow_hyphen_values = true)]
    pub y: Option<String>,
    /// Compare with a transform of y
    #[arg(long, value_name = "T", value_parser = choice(Transform::ALL.map(|one| (one, one.name()))), default_value = "none")]
    pub y_transform: Transform,
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub rows: RowArgs,
    /// The format of the list
    #[arg(long, help_heading = "Output", value_parser = choice([(Format::Text, "text"), (Format::Json, "json")]))]
    pub format: Option<Format>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, Args)]
pub struct PlotArgs {
    #[command(flatten)]
    pub analysis: AnalysisArgs,
    #[command(flatten)]
    pub view: ViewArgs,
    /// Columns and lines; an SVG has 7 pixels to a column and 15 to a line
    #[arg(long, help_heading = "Plot", value_name = "WxH", default_value = "100x30", value_parser = values::size)]
    pub size: (usize, usize),
    /// The format of the plot
    #[arg(long, help_heading = "Output", value_parser = choice([(Format::Text, "text"), (Format::Svg, "svg")]))]
    pub format: Option<Format>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, Args)]

pub struct SimulateArgs {
    /// Of the true line
    #[arg(long, allow_hyphen_values = true, default_value_t = EXAMPLE_LINE.intercept, value_parser = values::moderate)]
    pub intercept: f64,
    /// Of the true line
    #[arg(long, allow_hyphen_values = true, default_value_t = EXAMPLE_LINE.slope, value_parser = values::moderate)]
    pub slope: f64,
    /// The errors' standard deviation
    #[arg(long, allow_hyphen_values = true, default_value_t = 1.0, value_parser = values::positive)]
    pub sigma: f64,
    /// The x values of each sample
    #[arg(long = "x", value_name = "X,...", value_delimiter = ',', allow_hyphen_values = true, value_parser = values::moderate)]
    #[arg(default_values_t = EXAMPLE_X)]
    pub design: Vec<f64>,
    /// How many samples to draw
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(2..=10_000_000_000))]
    pub samples: u64,
    /// The level of the intervals
    #[arg(long, default_value = "0.95", value_parser = parse_level)]
    pub level: f64,
    /// The law of the errors, each with mean 0 and average variance sigma^2
    #[arg(long, default_value = "normal", value_parser = choice(ERRORS))]
    pub errors: Errors,
    /// The same seed gives the same samples; without one, it is taken from the clock
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The format of the results
    #[arg(long, help_heading = "Output", value_parser = choice([(Format::Text, "text"), (Format::Json, "json")]))]
    pub format: Option<Format>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, Args)]
pub struct AnalysisArgs {
    /// The predictor: a name, or a position from 1
    #[arg(short, help_heading = "Columns", value_name = "COL", allow_hyphen_values = true)]
    pub x: Option<String>,
    /// The response; given alone, x is the column best correlated with it
    #[arg(short, help_heading = "Columns", value_name = "COL", allow_hyphen_values = true)]
    pub y: Option<String>,
    /// Fit a line for each value of this column too
    #[arg(long, help_heading = "Columns", value_name = "COL", allow_hyphen_values = true)]
    pub group: Option<String>,
    /// The column that names rows [default: the first of text]
    #[arg(long, help_heading = "Columns", value_name = "COL", allow_hyphen_values = true)]
    pub label: Option<String>,
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    pub rows: RowArgs,
    /// Leave out a box of the plot, in the file's own units; repeatable
    #[arg(long, help_heading = "Rows", value_name = "X1,X2,Y1,Y2", allow_hyphen_values = true, value_parser = values::corners)]
    pub exclude_box: Vec<[String; 4]>,
    #[command(flatten)]
    pub input: InputArgs,
}

#[derive(Debug, Args)]
pub struct ModelArgs {
    /// Fit a transform of x; log is the natural one
    #[arg(long, help_heading = "Model", value_name = "T", value_parser = choice(Transform::ALL.map(|one| (one, one.name()))))]
    pub x_transform: Option<Transform>,
    /// Fit a transform of y
    #[arg(long, help_heading = "Model", value_name = "T", value_parser = choice(Transform::ALL.map(|one| (one, one.name()))))]
    pub y_transform: Option<Transform>,
    /// Fit a polynomial
    #[arg(long, help_heading = "Model", value_name = "1..10", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=10))]
    pub degree: u8,
    /// Fit through the origin
    #[arg(long, help_heading = "Model")]
    pub no_intercept: bool,
    /// Weighted least squares; x is taken before its transform
    #[arg(long, help_heading = "Model", value_name = "COL|1/x|1/x^2", allow_hyphen_values = true)]
    pub weights: Option<String>,
    /// Standard errors: hc3 allows for unequal variance, hac (Newey-West) for serial errors too
    #[arg(long, help_heading = "Model", default_value = "classic", value_parser = choice(StdErrors::ALL.map(|one| (one, one.name()))))]
    pub se: StdErrors,
    /// The level of all intervals
    #[arg(long, help_heading = "Questions", default_value = "0.95", value_parser = parse_level)]
    pub level: f64,
    /// Test whether the slope is B
    #[arg(long, help_heading = "Questions", value_name = "B", allow_hyphen_values = true, value_parser = values::finite)]
    pub null_slope: Option<f64>,
    /// Predict y at this x; repeatable
    #[arg(long, help_heading = "Questions", value_name = "X", allow_hyphen_values = true)]
    pub predict: Vec<String>,
    /// Find the x at which the line reaches this y; repeatable
    #[arg(long, help_heading = "Questions", value_name = "Y", allow_hyphen_values = true)]
    pub solve: Vec<String>,
}

#[derive(Debug, Args)]
pub struct RowArgs {
    /// Leave out rows, such as 8,14,20-22; repeatable
    #[arg(long, help_heading = "Rows", value_name = "ROWS")]
    pub exclude: Vec<RowSet>,
    /// Keep only rows that pass one comparison, such as 'cyl > 4'; repeatable
    #[arg(long = "where", help_heading = "Rows", value_name = "TEST", allow_hyphen_values = true)]
    pub filters: Vec<String>,
    /// Fit only the rows that pass, such as 'type == standard', and still read the unknowns off the line; repeatable
    #[arg(long, help_heading = "Rows", value_name = "TEST", allow_hyphen_values = true)]
    pub standards: Vec<String>,
    /// Restore rows, a totals row too; repeatable
    #[arg(long, help_heading = "Rows", value_name = "ROWS")]
    pub include: Vec<RowSet>,
}

#[derive(Debug, Args)]
pub struct InputArgs {
    /// A text table, a workbook, or - for standard input; @FILE takes more arguments from a file, one on a line
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// A built-in data set, in place of a file
    #[arg(long, help_heading = "Reading", value_name = "NAME", conflicts_with = "file")]
    #[arg(value_parser = choice(SAMPLES.iter().map(|sample| (sample, sample.name))))]
    pub sample: Option<&'static BuiltIn>,
    /// comma, semicolon, tab, bar, space, or the character itself
    #[arg(long, help_heading = "Reading", value_name = "SEP", value_parser = values::separator)]
    pub delimiter: Option<Separator>,
    /// The decimal mark: point or comma
    #[arg(long, help_heading = "Reading", value_name = "MARK", value_parser = values::decimal)]
    pub decimal: Option<Decimal>,
    /// The line that names the columns
    #[arg(long, help_heading = "Reading", value_name = "LINE|none", value_parser = values::header)]
    pub header: Option<Header>,
    /// Of text that is not UTF-8, such as cp949 or windows-1252
    #[arg(long, help_heading = "Reading", value_name = "NAME", value_parser = values::encoding)]
    pub encoding: Option<&'static encoding_rs::Encoding>,
    /// Of a workbook: a name, or a position from 1 [default: the first with data]
    #[arg(long, help_heading = "Reading", value_name = "NAME", allow_hyphen_values = true)]
    pub sheet: Option<String>,
    /// What 01/02/03 means
    #[arg(long, help_heading = "Reading", value_name = "ORDER", value_parser = choice(DateOrder::ALL.map(|one| (one, one.name()))))]
    pub date_order: Option<DateOrder>,
}

#[derive(Debug, Args)]
pub struct ViewArgs {
    /// The plot to show
    #[arg(long, help_heading = "Plot", value_name = "NAME", default_value = "fit", value_parser = choice(View::ALL.map(|one| (one, one.name()))))]
    pub view: View,
    /// Leave out the confidence and prediction bands
    #[arg(long, help_heading = "Plot")]
    pub no_bands: bool,
    /// Add the loess, Theil-Sen and Deming lines
    #[arg(long, help_heading = "Plot")]
    pub other_lines: bool,
    /// Draw a transformed fit in the file's own units
    #[arg(long, help_heading = "Plot")]
    pub original_scale: bool,
}

#[derive(Debug, Args)]
pub struct OutputArgs {
    /// Write to a file, whose extension picks the format
    #[arg(short, long, help_heading = "Output", value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Draw with 7-bit characters only
    #[arg(long, help_heading = "Output")]
    pub ascii: bool,
    /// When to use colour; auto honours NO_COLOR
    #[arg(long, help_heading = "Output", value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}

//! The command line as it is typed. Help, completions and the manual page all come from here.

use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand};
use strum::VariantArray;

use crate::analysis::Transform;
use crate::analysis::value::parse_level;
use crate::plot::{Size, View};
use crate::report::{Format, Section};
use crate::request::{FigureRequest, InputRequest, Request, RowRequest, choice, finite, job, one_of};
use crate::stats::simulation::{EXAMPLE_LINE, EXAMPLE_X, Errors};
use crate::tui::Graphics;

/// It starts with what most people need, which fits one screen with the commands.
const HELP: &str = "\
Examples:
  linefit                                     pick a file or a sample, or type data
  linefit data.csv                            explore a file; ? lists the keys
  linefit data.csv -y sales                   explore, with the best x for sales
  linefit fit data.csv -x dose -y response    print the results, and with them:
      --predict 5                               the response at a dose of 5
      --mend                                    the remedy, if the line misleads
      -o report.html                            a report with plots

{about}

{usage-heading} {usage}

{all-args}";

#[derive(Debug, Parser)]
#[command(name = "linefit", version, help_template = HELP, args_conflicts_with_subcommands = true, max_term_width = 100)]
// So that a flag after `@FILE` wins over the one in the file.
#[command(args_override_self = true)]
#[command(about = "Explore a simple linear regression: the line, whether to trust it, and what to do if not")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub fit: FitArgs,
    #[command(flatten)]
    pub view: ViewArgs,
    /// How the explorer draws plots; auto takes pixels where the terminal surely shows them
    #[arg(long, help_heading = job::PLOTS, value_name = "HOW", default_value = "auto")]
    pub graphics: Graphics,
    /// Go on reading as the file grows; an open pipe is followed without it
    #[arg(long, help_heading = job::LOGS)]
    pub follow: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Print the results, or write them as a report
    Fit(FitArgs),
    /// Write every row as CSV, with its fitted value and diagnostics
    Rows(RowsArgs),
    /// Write a line for each group, with its own predictions and solutions
    Groups(GroupsArgs),
    /// List the other numeric columns by their correlation with y
    Rank(RankArgs),
    /// List every pair of numeric columns, strongest first
    Pairs(ListArgs),
    /// Draw one plot, as text, SVG or PNG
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
pub struct AnalysisArgs {
    #[command(flatten)]
    pub request: Request,
    /// Apply the remedies that the diagnosis finds; what you have chosen stays
    #[arg(long, help_heading = job::REMEDIES)]
    pub mend: bool,
    #[command(flatten)]
    pub input: InputRequest,
}

/// A value of `--show`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    One(Section),
    All,
}

impl Shown {
    fn choices() -> impl Iterator<Item = Self> {
        Section::VARIANTS.iter().copied().map(Self::One).chain([Self::All])
    }

    fn name(self) -> &'static str {
        match self {
            Self::One(section) => section.name(),
            Self::All => "all",
        }
    }
}

#[derive(Debug, Args)]
pub struct FitArgs {
    #[command(flatten)]
    pub analysis: AnalysisArgs,
    /// The format of the results
    #[arg(long, help_heading = job::OUTPUT, value_parser = choice(Format::REPORTS, Format::name))]
    pub format: Option<Format>,
    /// The sections to compute and show, besides those that a flag asks for
    #[arg(long, help_heading = job::OUTPUT, value_name = "SECTION,...", value_delimiter = ',')]
    #[arg(value_parser = choice(Shown::choices(), Shown::name))]
    pub show: Vec<Shown>,
    #[command(flatten)]
    pub output: OutputArgs,
}

/// A value of `rows --show`.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ExtraColumns {
    Loess,
    Values,
    All,
}

#[derive(Debug, Args)]
pub struct RowsArgs {
    #[command(flatten)]
    pub analysis: AnalysisArgs,
    /// Write a calibration's unknowns, one line for each sample, in place of the rows
    #[arg(long, conflicts_with = "show")]
    pub unknowns: bool,
    /// Add the loess smooth, or the numbers that were read from the cells
    #[arg(long, help_heading = job::OUTPUT, value_delimiter = ',', value_parser = one_of::<ExtraColumns>())]
    pub show: Vec<ExtraColumns>,
    /// The format of the rows
    #[arg(long, help_heading = job::OUTPUT, value_parser = choice([Format::Csv], Format::name))]
    pub format: Option<Format>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, Args)]
pub struct GroupsArgs {
    #[command(flatten)]
    pub analysis: AnalysisArgs,
    /// The format of the table
    #[arg(long, help_heading = job::OUTPUT, value_parser = choice(Format::GROUPS, Format::name))]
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
    #[arg(long, value_name = "T", value_parser = one_of::<Transform>(), default_value = "none")]
    pub y_transform: Transform,
    #[command(flatten)]
    pub list: ListArgs,
}

#[derive(Debug, Args)]
pub struct ListArgs {
    #[command(flatten)]
    pub input: InputRequest,
    #[command(flatten)]
    pub rows: RowRequest,
    /// The format of the list
    #[arg(long, help_heading = job::OUTPUT, value_parser = choice([Format::Text, Format::Json], Format::name))]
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
    /// Columns and lines; an SVG has 7 pixels to a column and 15 to a line, and a PNG twice that
    #[arg(long, help_heading = job::PLOTS, value_name = "WxH", default_value = "100x30", value_parser = size)]
    pub size: Size,
    /// The format of the plot
    #[arg(long, help_heading = job::OUTPUT, value_parser = choice(Format::FIGURES, Format::name))]
    pub format: Option<Format>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, Args)]
pub struct SimulateArgs {
    /// Of the true line
    #[arg(long, allow_hyphen_values = true, default_value_t = EXAMPLE_LINE.intercept, value_parser = moderate)]
    pub intercept: f64,
    /// Of the true line
    #[arg(long, allow_hyphen_values = true, default_value_t = EXAMPLE_LINE.slope, value_parser = moderate)]
    pub slope: f64,
    /// The errors' standard deviation
    #[arg(long, allow_hyphen_values = true, default_value_t = 1.0, value_parser = positive)]
    pub sigma: f64,
    /// The x values of each sample
    #[arg(long = "x", value_name = "X,...", value_delimiter = ',', allow_hyphen_values = true, value_parser = moderate)]
    #[arg(default_values_t = EXAMPLE_X)]
    pub design: Vec<f64>,
    /// How many samples to draw
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(2..=10_000_000_000))]
    pub samples: u64,
    /// The level of the intervals
    #[arg(long, default_value = "0.95", value_parser = parse_level)]
    pub level: f64,
    /// The law of the errors, each with mean 0 and average variance sigma^2
    #[arg(long, default_value = "normal", value_parser = one_of::<Errors>())]
    pub errors: Errors,
    /// The same seed gives the same samples; without one, it is taken from the clock
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The format of the results
    #[arg(long, help_heading = job::OUTPUT, value_parser = choice([Format::Text, Format::Json], Format::name))]
    pub format: Option<Format>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, Args)]
pub struct ViewArgs {
    /// The plot to show
    #[arg(long, help_heading = job::PLOTS, value_name = "NAME", default_value = "fit", value_parser = one_of::<View>())]
    pub view: View,
    /// Leave out the confidence and prediction bands
    #[arg(long, help_heading = job::PLOTS)]
    pub no_bands: bool,
    /// Add the loess, Theil-Sen and Deming lines
    #[arg(long, help_heading = job::PLOTS)]
    pub other_lines: bool,
    /// Draw a transformed fit in the file's own units
    #[arg(long, help_heading = job::PLOTS)]
    pub original_scale: bool,
    #[command(flatten)]
    pub figure: FigureRequest,
}

#[derive(Debug, Args)]
pub struct OutputArgs {
    /// Write to a file, whose extension picks the format
    #[arg(short, long, help_heading = job::OUTPUT, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Draw with 7-bit characters only
    #[arg(long, help_heading = job::OUTPUT)]
    pub ascii: bool,
    /// When to use colour; auto honours NO_COLOR
    #[arg(long, help_heading = job::OUTPUT, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}

/// Small enough that sums of its squares stay in range.
fn moderate(text: &str) -> Result<f64, &'static str> {
    let value = finite(text)?;
    if value.abs() <= 1e50 { Ok(value) } else { Err("must be no larger than 1e50") }
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let value = moderate(text)?;
    if value >= 1e-50 { Ok(value) } else { Err("must be above 0") }
}

fn size(text: &str) -> Result<Size, &'static str> {
    const ADVICE: &str = "give columns and lines, from 20x8 to 1000x500";
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or(ADVICE)?;
    match (width.parse(), height.parse()) {
        (Ok(width @ 20..=1000), Ok(height @ 8..=500)) => Ok(Size { width, height }),
        _ => Err(ADVICE),
    }
}

//! The flags of an analysis: how each is parsed, made from a spec, and printed.

use std::fmt::{self, Display};
use std::num::NonZeroUsize;
use std::str::FromStr;

use clap::Args;

use super::job;
use super::parsers::{finite, one_of};
use crate::analysis::Readings;
use crate::analysis::diagnosis::Remedy;
use crate::analysis::value::{parse_level, parse_tolerance};
use crate::analysis::{
    Alternative, Bucket, Filter, FitMethod, ModelSpec, Questions, Region, RowSet, Spec, StdErrors, Transform, Weights,
};
use crate::data::{Kind, MissingCodes, Schema, Unit};
use crate::present::number::{exact, given};
use crate::present::text::is_unsafe;

/// Linux refuses a single argument of 128 KiB, so a long list of rows is given in several.
const RUNS_PER_FLAG: usize = 1000;

/// An option that is `None` has its default. Help lists the jobs in the order in which they first appear here.
#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct Request {
    /// The predictor: a name, a position from 1, or a formula such as 'price / carat'
    #[arg(short, help_heading = job::COLUMNS, value_name = "COL", allow_hyphen_values = true)]
    pub x: Option<String>,
    /// The response; given alone, x is the column best correlated with it
    #[arg(short, help_heading = job::COLUMNS, value_name = "COL", allow_hyphen_values = true)]
    pub y: Option<String>,
    /// Fit a line for each value of this column too
    #[arg(long, help_heading = job::COLUMNS, value_name = "COL", allow_hyphen_values = true)]
    pub group: Option<String>,
    /// The column that names rows [default: the first of text]
    #[arg(long, help_heading = job::COLUMNS, value_name = "COL", allow_hyphen_values = true)]
    pub label: Option<String>,

    /// Predict y at this x, or over time at +30d after the last row; repeatable
    #[arg(long, help_heading = job::QUESTIONS, value_name = "X", allow_hyphen_values = true)]
    pub predict: Vec<String>,
    /// Find the x at which the line reaches this y; repeatable
    #[arg(long, help_heading = job::QUESTIONS, value_name = "Y", allow_hyphen_values = true)]
    pub solve: Vec<String>,
    /// Test whether the slope is B
    #[arg(long, help_heading = job::QUESTIONS, value_name = "B", allow_hyphen_values = true, value_parser = finite)]
    pub null_slope: Option<f64>,
    /// The side of the slope's test, which is against 0 unless B is given [default: two-sided]
    #[arg(long, help_heading = job::QUESTIONS, value_name = "SIDE", value_parser = one_of::<Alternative>())]
    pub alternative: Option<Alternative>,
    /// The level of all intervals [default: 0.95]
    #[arg(long, help_heading = job::QUESTIONS, value_parser = parse_level)]
    pub level: Option<f64>,

    #[command(flatten)]
    pub rows: RowRequest,
    /// Leave out a box of the plot, in the file's own units; repeatable
    #[arg(long, help_heading = job::ROWS, value_name = "X1,X2,Y1,Y2", allow_hyphen_values = true)]
    pub exclude_box: Vec<Corners>,

    /// Fit a transform of x; log is the natural one
    #[arg(long, help_heading = job::CURVES, value_name = "T", value_parser = one_of::<Transform>())]
    pub x_transform: Option<Transform>,
    /// Fit a transform of y
    #[arg(long, help_heading = job::CURVES, value_name = "T", value_parser = one_of::<Transform>())]
    pub y_transform: Option<Transform>,
    /// Fit a polynomial [default: 1]
    #[arg(long, help_heading = job::CURVES, value_name = "1..10")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=ModelSpec::MAX_DEGREE as i64))]
    pub degree: Option<u8>,
    /// Fit through the origin
    #[arg(long, help_heading = job::CURVES)]
    pub no_intercept: bool,

    /// robust resists stray rows, ar1 allows for errors that run on from row to row, and deming and
    /// passing-bablok compare two methods that both have errors [default: ols]
    #[arg(long, help_heading = job::REMEDIES, value_parser = one_of::<FitMethod>())]
    pub method: Option<FitMethod>,
    /// Weights from a column, or 1/x, 1/x^2, 1/y or 1/y^2, of x and y before their transforms
    #[arg(long, help_heading = job::REMEDIES, value_name = "COL|RULE", allow_hyphen_values = true)]
    pub weights: Option<String>,
    /// Standard errors: hc3 and hc4 allow for unequal variance, hac (Newey-West) for serial errors too [default: classic]
    #[arg(long, help_heading = job::REMEDIES, value_parser = one_of::<StdErrors>())]
    pub se: Option<StdErrors>,
    /// Standard errors (CR2) for rows that are alike where this column is the same
    #[arg(long, help_heading = job::REMEDIES, value_name = "COL", allow_hyphen_values = true)]
    pub cluster: Option<String>,
    /// Allow for another column, of numbers or of text; repeatable
    #[arg(long, help_heading = job::REMEDIES, value_name = "COL", allow_hyphen_values = true)]
    pub adjust: Vec<String>,
    /// Fit the changes from row to row, after any transforms
    #[arg(long, help_heading = job::REMEDIES)]
    pub differences: bool,

    /// For --solve: y is the mean of N readings, or with mean the line's own value, as for a shelf life [default: 1]
    #[arg(long, help_heading = job::LABORATORY, value_name = "N|mean")]
    pub readings: Option<Readings>,
    /// Multiply each unknown by this column
    #[arg(long, help_heading = job::LABORATORY, value_name = "COL", allow_hyphen_values = true)]
    pub dilution: Option<String>,
    /// By how many percent a standard may be off; the lowest may be off by a third more [default: 15]
    #[arg(long, help_heading = job::LABORATORY, value_name = "PERCENT", value_parser = parse_tolerance)]
    pub tolerance: Option<f64>,
    /// For Deming's line: y's error variance over x's [default: 1]
    #[arg(long, help_heading = job::LABORATORY, value_name = "R", allow_hyphen_values = true, value_parser = super::parsers::positive)]
    pub ratio: Option<f64>,
    /// The standard deviation of each y, for error bars and chi-squared
    #[arg(long, help_heading = job::LABORATORY, value_name = "COL", allow_hyphen_values = true)]
    pub y_error: Option<String>,
    /// The standard deviation of each x too, for York's line
    #[arg(long, help_heading = job::LABORATORY, value_name = "COL", allow_hyphen_values = true)]
    pub x_error: Option<String>,

    /// Fit the means of x and y in each such stretch of time
    #[arg(long, help_heading = job::LOGS, value_name = "STRETCH", value_parser = one_of::<Bucket>())]
    pub bucket: Option<Bucket>,
}

/// The choice of rows that needs no x, which `rank` takes too.
#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct RowRequest {
    /// Leave out rows, such as 8,14,20-22; repeatable
    #[arg(long, help_heading = job::ROWS, value_name = "ROWS")]
    pub exclude: Vec<RowSet>,
    /// Keep only rows that pass, such as 'cyl > 4 and gear in (3, 4)'; repeatable
    #[arg(long = "where", help_heading = job::ROWS, value_name = "TEST", allow_hyphen_values = true)]
    pub filters: Vec<String>,
    /// Fit only the rows that pass, such as 'type == standard', and still read the unknowns off the line; repeatable
    #[arg(long, help_heading = job::ROWS, value_name = "TEST", allow_hyphen_values = true)]
    pub standards: Vec<String>,
    /// Use only the last N rows of the table; with --follow, a moving window
    #[arg(long, help_heading = job::ROWS, value_name = "N")]
    pub last: Option<NonZeroUsize>,
    /// Restore rows, a totals row too; repeatable
    #[arg(long, help_heading = job::ROWS, value_name = "ROWS")]
    pub include: Vec<RowSet>,
    /// A number or text that stands for a missing value, such as -888, or none to guess at no codes; repeatable
    #[arg(long, help_heading = job::ROWS, value_name = "VALUE|none", allow_hyphen_values = true)]
    pub missing: Vec<String>,
}

/// A box, with its sides still text.
#[derive(Clone, Debug, PartialEq)]
pub struct Corners {
    pub x1: String,
    pub x2: String,
    pub y1: String,
    pub y2: String,
}

impl FromStr for Corners {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let values: Vec<String> = text.split(',').map(str::to_owned).collect();
        let [x1, x2, y1, y2] = values.try_into().map_err(|_| "give four values: X1,X2,Y1,Y2")?;
        Ok(Self { x1, x2, y1, y2 })
    }
}

impl Display for Corners {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{},{},{}", self.x1, self.x2, self.y1, self.y2)
    }
}

/// A command's arguments, as they are gathered.
#[derive(Default)]
pub(super) struct Words {
    words: Vec<String>,
}

impl Words {
    pub fn word(&mut self, word: impl Into<String>) {
        self.words.push(word.into());
    }

    /// The flag once for each of its values, and so not at all for `None`.
    pub fn flag(&mut self, name: &str, values: impl IntoIterator<Item = impl Display>) {
        for value in values {
            self.word(name);
            self.word(value.to_string());
        }
    }

    pub fn switch(&mut self, name: &str, is_on: bool) {
        if is_on {
            self.word(name);
        }
    }

    pub fn finish(self) -> Vec<String> {
        self.words
    }
}

fn unless_default<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

/// A column goes by position where its name would not come through whole.
fn column_name(column: usize, schema: &Schema) -> String {
    let position = (column + 1).to_string();
    let name = schema.name(column);
    if name.contains(is_unsafe) && schema.find(&position) == Ok(column) { position } else { name.to_owned() }
}

fn weights_name(weights: Weights, schema: &Schema) -> Option<String> {
    match weights {
        // By its name, this column would be taken for a rule.
        Weights::Column(column) if Weights::of_rule(schema.name(column)).is_some() => {
            Some(match schema.formula(column) {
                Some(_) => format!("({})", schema.name(column)),
                None => (column + 1).to_string(),
            })
        }
        Weights::Column(column) => Some(column_name(column, schema)),
        rule => rule.rule().map(str::to_owned),
    }
}

fn value_text(value: f64, column: usize, schema: &Schema) -> String {
    given(value, if schema.columns[column].kind == Kind::Date { Unit::Date } else { Unit::Number })
}

fn row_lists(rows: &RowSet) -> Vec<RowSet> {
    rows.runs().chunks(RUNS_PER_FLAG).map(|runs| RowSet::of_runs(runs.iter().cloned())).collect()
}

impl Request {
    /// The request that resolves to a spec.
    pub fn of(spec: &Spec, schema: &Schema) -> Self {
        let Spec { model, rows, questions } = spec;
        let name = |column: usize| column_name(column, schema);
        let x_text = |value: f64| value_text(value, model.x, schema);
        let y_text = |value: f64| value_text(value, model.y, schema);
        let corners = |&Region { x, y }: &Region| Corners {
            x1: x_text(x.low),
            x2: x_text(x.high),
            y1: y_text(y.low),
            y2: y_text(y.high),
        };
        let texts = |filters: &[Filter]| filters.iter().map(|filter| filter.text(schema)).collect();
        Self {
            x: Some(name(model.x)),
            y: Some(name(model.y)),
            group: model.group.map(name),
            label: rows.label.map(name),
            x_transform: unless_default(model.x_transform, Transform::None),
            y_transform: unless_default(model.y_transform, Transform::None),
            degree: unless_default(model.shape.degree as u8, 1),
            no_intercept: !model.shape.intercept,
            weights: weights_name(model.weights, schema),
            se: unless_default(model.std_errors, StdErrors::Classic),
            adjust: model.adjust.iter().copied().map(name).collect(),
            cluster: model.cluster.map(name),
            differences: model.differences,
            bucket: model.bucket,
            method: unless_default(model.method, FitMethod::Ols),
            ratio: model.ratio,
            y_error: model.errors.y.map(name),
            x_error: model.errors.x.map(name),

            level: unless_default(questions.level, Questions::DEFAULT_LEVEL),
            null_slope: questions.hypothesis.map(|hypothesis| hypothesis.null),
            alternative: questions
                .hypothesis
                .and_then(|hypothesis| unless_default(hypothesis.alternative, Alternative::TwoSided)),
            predict: questions.predict.iter().copied().map(x_text).collect(),
            solve: questions.solve.iter().copied().map(y_text).collect(),
            readings: unless_default(questions.readings, Readings::ONE),
            dilution: rows.dilution.map(name),
            tolerance: unless_default(questions.tolerance, Questions::DEFAULT_TOLERANCE),
            rows: RowRequest {
                exclude: row_lists(&rows.exclude),
                filters: texts(&rows.filters),
                standards: texts(&rows.standards),
                last: rows.last,
                include: row_lists(&rows.include),
                missing: code_words(&rows.missing),
            },
            exclude_box: rows.boxes.iter().map(corners).collect(),
        }
    }

    /// The request that holds a remedy and nothing else.
    pub fn of_remedy(remedy: Remedy, spec: &Spec, schema: &Schema) -> Self {
        let plain = Spec::new(spec.model.x, spec.model.y);
        Self { x: None, y: None, ..Self::of(&remedy.apply(&plain), schema) }
    }

    /// The arguments that parse to this request.
    pub fn flags(&self) -> Vec<String> {
        let mut words = Words::default();
        words.flag("-x", &self.x);
        words.flag("-y", &self.y);
        words.flag("--x-transform", self.x_transform.map(Transform::name));
        words.flag("--y-transform", self.y_transform.map(Transform::name));
        words.flag("--degree", self.degree);
        words.flag("--weights", &self.weights);
        words.flag("--se", self.se.map(StdErrors::name));
        words.flag("--adjust", &self.adjust);
        words.flag("--cluster", &self.cluster);
        words.switch("--differences", self.differences);
        words.flag("--bucket", self.bucket.map(Bucket::name));
        words.flag("--method", self.method.map(FitMethod::name));
        words.flag("--ratio", self.ratio.map(exact));
        words.flag("--y-error", &self.y_error);
        words.flag("--x-error", &self.x_error);
        words.flag("--missing", &self.rows.missing);
        words.flag("--level", self.level.map(exact));
        words.flag("--null-slope", self.null_slope.map(exact));
        words.flag("--alternative", self.alternative.map(Alternative::name));
        words.flag("--group", &self.group);
        words.flag("--label", &self.label);
        words.flag("--exclude", &self.rows.exclude);
        words.flag("--exclude-box", &self.exclude_box);
        words.flag("--where", &self.rows.filters);
        words.flag("--standards", &self.rows.standards);
        words.flag("--last", self.rows.last);
        words.flag("--include", &self.rows.include);
        words.flag("--predict", &self.predict);
        words.flag("--solve", &self.solve);
        words.flag("--readings", self.readings);
        words.flag("--dilution", &self.dilution);
        words.flag("--tolerance", self.tolerance.map(exact));
        words.switch("--no-intercept", self.no_intercept);
        words.finish()
    }
}

fn code_words(missing: &MissingCodes) -> Vec<String> {
    let no_others = missing.are_all.then(|| MissingCodes::NO_OTHERS.to_owned());
    no_others.into_iter().chain(missing.numbers.iter().copied().map(exact)).chain(missing.texts.clone()).collect()
}

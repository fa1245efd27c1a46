//! What a prompt may ask: its words, its example, and what follows from the answer.

use std::collections::VecDeque;
use std::path::Path;

use crate::analysis::{Alternative, Analysis, Comparison, Filter, FitMethod, Hypothesis, Questions, value};
use crate::data::{Column, Decimal, MissingCodes, Origin, Schema};
use crate::present::{names, sentences};
use crate::report::Format;
use crate::request::FigureRequest;
use crate::tui::jobs::{Export, Product, Subject};
use crate::tui::pane::PlotPane;
use crate::tui::session::Session;

/// Nobody wants an interval at a level this low, so it must have been meant as α.
const USUAL_ALPHAS: f64 = 0.2;
const NEEDS_A_FIT: &str = "That needs a fit.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Search,
    Filter,
    Standards,
    LastRows,
    Row,
    Predict,
    Solve,
    Level,
    NullSlope,
    Readings,
    Tolerance,
    MissingCode,
    Ratio,
    Path(Product),
    Caption(Caption),
}

/// Words that the user may give a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caption {
    Title,
    XLabel,
    YLabel,
}

impl Caption {
    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "Title",
            Self::XLabel => "Name of the x axis",
            Self::YLabel => "Name of the y axis",
        }
    }

    pub fn of(self, figure: &mut FigureRequest) -> &mut Option<String> {
        match self {
            Self::Title => &mut figure.title,
            Self::XLabel => &mut figure.x_label,
            Self::YLabel => &mut figure.y_label,
        }
    }
}

impl Question {
    pub fn takes_condition(self) -> bool {
        matches!(self, Self::Filter | Self::Standards)
    }

    pub fn words(self, session: &Session) -> String {
        let model = &session.spec.model;
        let analysis = session.analysis();
        let x = analysis.map_or_else(|| session.table.name(model.x).to_owned(), |analysis| names::asked_x(analysis));
        let y = analysis.map_or_else(|| session.table.name(model.y).to_owned(), |analysis| names::asked_y(analysis));
        let filters = &session.spec.rows.filters;
        match self {
            Self::Search => "Search for".into(),
            Self::Filter if filters.is_empty() => "Keep rows where".into(),
            Self::Filter => format!("Keep rows where {} and", sentences::filters(filters, session.table.schema())),
            Self::Standards => "The standards are the rows where".into(),
            Self::LastRows => "Use only the last how many rows?".into(),
            Self::Row => "Go to row".into(),
            Self::Predict => format!("Predict {y} at {x} ="),
            Self::Solve => format!("Find {x} where {y} ="),
            Self::Level => "Level of the intervals and tests".into(),
            Self::Readings => "A solved y is the mean of how many readings?".into(),
            Self::Tolerance => "A standard may be off by this many percent:".into(),
            Self::Ratio => format!("Error variance of {y} over that of {x}"),
            Self::NullSlope => "Test whether the slope is".into(),
            Self::MissingCode => "The code for a missing value is".into(),
            Self::Path(_) => "Save as".into(),
            Self::Caption(caption) => caption.name().into(),
        }
    }

    pub fn example(self, session: &Session) -> Option<String> {
        let data =
            |span, column: &Column| format!("data: {}; Enter alone clears", sentences::range(span, column.shown_unit));
        let analysis = session.shown_analysis();
        Some(match self {
            Self::Search | Self::Row | Self::Path(_) => return None,
            Self::Filter if session.spec.rows.filters.is_empty() => {
                format!("such as {} > 4; and, or, not and in join more", session.table.name(session.spec.model.x))
            }
            Self::Filter => "Enter alone clears the filters".into(),
            Self::Standards => "such as type == standard; Enter alone clears".into(),
            Self::Predict => data(analysis?.model.range.x, &analysis?.selection.x),
            Self::Solve => data(analysis?.model.range.y, &analysis?.selection.y),
            Self::Level => "such as 0.99 or 90%".into(),
            Self::Readings => "or mean, for the line's own value".into(),
            Self::Tolerance => format!("now {}", session.spec.questions.tolerance),
            Self::LastRows => "Enter alone uses them all".into(),
            Self::Ratio => "Enter alone is 1".into(),
            Self::MissingCode => "such as -999, or none; Enter alone clears".into(),
            Self::NullSlope => "such as 1, > 0 or < 2.5; Enter alone clears".into(),
            Self::Caption(_) => "for exported pictures; Enter alone leaves it out".into(),
        })
    }

    /// An empty answer clears what the prompt had added before.
    pub fn answer(self, text: &str, session: &mut Session, exports: &mut VecDeque<Export>) -> Result<(), String> {
        let mut spec = session.spec.clone();
        let analysis: Result<&Analysis, _> = session.analysis().map(|analysis| &**analysis).ok_or(NEEDS_A_FIT);
        let values = |column: &Column| value::parse_list(text, column).map_err(|bad| bad.to_string());

        let is_empty = text.is_empty();
        match self {
            Self::Search => session.sheet.search_for((!is_empty).then(|| text.to_owned())),
            Self::Row if is_empty => {}
            Self::Row => _ = session.go_to_row(text.replace(',', "").parse().ok())?,
            Self::Path(_) if is_empty => return Err("Give the file a name, or go back with Esc.".into()),
            Self::Path(product) => exports.push_back(export(product, text, session)?),
            Self::Caption(caption) => *caption.of(&mut session.figure) = Some(text.to_owned()),
            Self::Filter if is_empty => spec.rows.filters.clear(),
            Self::Filter => add_filter(&mut spec.rows.filters, text, session.table.schema())?,
            Self::Standards if is_empty => spec.rows.standards.clear(),
            Self::Standards => add_filter(&mut spec.rows.standards, text, session.table.schema())?,
            Self::LastRows if is_empty => spec.rows.last = None,
            Self::LastRows => {
                spec.rows.last = Some(text.replace(',', "").parse().map_err(|_| "Give a whole number above 0.")?)
            }
            Self::Predict if is_empty => spec.questions.predict.clear(),
            Self::Predict => spec.questions.predict.extend(values(&analysis?.selection.x)?),
            Self::Solve if is_empty => spec.questions.solve.clear(),
            Self::Solve => spec.questions.solve.extend(values(&analysis?.selection.y)?),
            Self::Level if is_empty => spec.questions.level = Questions::DEFAULT_LEVEL,
            Self::Level => spec.questions.level = level(text)?,
            Self::Readings | Self::Tolerance if is_empty => {}
            Self::Readings => spec.questions.readings = text.parse().map_err(sentences::capitalised)?,
            Self::Tolerance => {
                spec.questions.tolerance = value::parse_tolerance(text).map_err(sentences::capitalised)?
            }
            Self::Ratio => {
                spec = spec.with_classic_errors();
                spec.model.method = FitMethod::Deming;
                spec.model.ratio = if is_empty { None } else { Some(ratio(text)?) };
            }
            Self::NullSlope if is_empty => spec.questions.hypothesis = None,
            Self::NullSlope => spec.questions.hypothesis = Some(hypothesis(text)?),
            Self::MissingCode if is_empty => spec.rows.missing = MissingCodes::default(),
            Self::MissingCode => spec.rows.missing.add(text),
        }
        session.commit(spec);
        Ok(())
    }
}

/// A share, or a percentage with or without its sign.
fn level(text: &str) -> Result<f64, String> {
    let level = value::parse_level(text).or_else(|_| value::parse_level(&format!("{text}%")));
    let level = level.map_err(|bad| bad.to_string())?;
    if level <= USUAL_ALPHAS {
        return Err("That looks like α, and the level is 1 - α: for a test at 1%, give 99%.".into());
    }
    Ok(level)
}

fn ratio(text: &str) -> Result<f64, &'static str> {
    value::parse_number(text, Decimal::Point).filter(|&ratio| ratio > 0.0).ok_or("Give a number above 0.")
}

/// A number, after a sign if the test is one-sided.
fn hypothesis(text: &str) -> Result<Hypothesis, &'static str> {
    let alternative = match text.chars().next() {
        Some('>') => Alternative::Greater,
        Some('<') => Alternative::Less,
        _ => Alternative::TwoSided,
    };
    let null = value::parse_number(text.trim_start_matches(['>', '<', '!', '=', '≠', ' ']), Decimal::Point);
    Ok(Hypothesis { null: null.ok_or("That is not a number, nor one with > or < before it.")?, alternative })
}

fn add_filter(filters: &mut Vec<Filter>, text: &str, schema: &Schema) -> Result<(), String> {
    let new = Filter::parse(text, schema).map_err(|fault| sentences::capitalised(&fault.cause.to_string()))?;
    let equated = |filter: &Filter| match filter {
        Filter::One(test) if test.comparison == Comparison::Equal => Some(test.column),
        _ => None,
    };
    // A column cannot equal two things, so the newer filter stands.
    if let Some(column) = equated(&new) {
        filters.retain(|old| equated(old) != Some(column));
    }
    filters.push(new);
    Ok(())
}

/// A name's ending may ask for another product. A name with no ending is given one.
fn export(asked: Product, name: &str, session: &Session) -> Result<Export, String> {
    let path = Path::new(name);
    let product = match Format::of_path(path).map_err(|unwritten| format!("{unwritten}."))? {
        None => asked,
        Some(format) if format == asked.format() => asked,
        Some(_) if asked == Product::Data => return Err("The data is saved as CSV, so end its name in .csv.".into()),
        Some(format @ (Format::Svg | Format::Png)) => match asked {
            Product::Picture(options, _) => Product::Picture(options, format),
            _ => Product::Picture(session.view_options(PlotPane::Fit), format),
        },
        Some(Format::Csv) => Product::Rows,
        Some(format) => Product::Report(format),
    };
    let subject = match session.table.origin() {
        Origin::Typed(draft) if product == Product::Data => Subject::Draft(draft.clone()),
        _ => Subject::Fit(session.analysis().ok_or(NEEDS_A_FIT)?.clone()),
    };
    let path = match path.extension() {
        Some(_) => path.into(),
        None => format!("{name}.{}", product.format().extension()).into(),
    };
    Ok(Export {
        subject,
        chosen: session.chosen,
        product,
        other_lines: session.fit.options.other_lines,
        titles: session.figure.titles(),
        path,
        replace: false,
    })
}

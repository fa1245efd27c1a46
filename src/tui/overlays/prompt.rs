//! A question in the status line, and what follows from its answer.

use std::collections::VecDeque;
use std::path::Path;

use ratatui::layout::Rect;
use tui_input::{Input, InputRequest};

use super::overlay::{Context, Footer, Next, Overlay};
use super::typing::{self, KEYS, Key};
use crate::analysis::{Alternative, Analysis, Comparison, Filter, Hypothesis, Questions, Spec, value};
use crate::data::{Column, Decimal, MissingCodes, Origin, Schema};
use crate::present::{names, sentences};
use crate::report::Format;
use crate::request::FigureRequest;
use crate::tui::jobs::{Export, Product, Subject};
use crate::tui::keys::Reach;
use crate::tui::layout::{Placement, indented};
use crate::tui::pane::PlotPane;
use crate::tui::session::Session;
use crate::tui::surface::Surface;
use crate::tui::workspace::Workspace;

/// Nobody wants an interval at a level this low.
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

pub struct Prompt {
    question: Question,
    field: Input,
    sequel: Option<Sequel>,
}

/// Opens the overlay that takes a prompt's place once it is done.
type Sequel = Box<dyn FnOnce(&Spec) -> Box<dyn Overlay>>;

impl Prompt {
    pub fn open(question: Question) -> Box<dyn Overlay> {
        Self::with_answer(question, String::new())
    }

    pub fn with_answer(question: Question, answer: String) -> Box<dyn Overlay> {
        Box::new(Self::new(question, answer))
    }

    pub fn new(question: Question, answer: String) -> Self {
        Self { question, field: Input::new(answer), sequel: None }
    }

    /// The overlay comes back once the prompt is done.
    pub fn over(self, overlay: Box<dyn Overlay>) -> Self {
        Self { sequel: Some(Box::new(|_| overlay)), ..self }
    }

    pub fn before(question: Question, sequel: fn(&Spec) -> Box<dyn Overlay>) -> Box<dyn Overlay> {
        Box::new(Self { question, field: Input::default(), sequel: Some(Box::new(sequel)) })
    }
}

impl Overlay for Prompt {
    fn placement(&self) -> Placement {
        Placement::StatusLine
    }

    fn reach(&self) -> Reach {
        Reach::Typing
    }

    fn press(&mut self, key: &str, context: &mut Context) -> Option<Next> {
        let workspace = &mut *context.workspace;
        let answered = match KEYS.action(key)? {
            Key::Go(_) => return Some(Next::Stay),
            Key::Complete => {
                let schema = workspace.session.as_ref()?.table.schema();
                let completed =
                    schema.completions(self.field.value()).next().filter(|_| self.question.takes_condition());
                if let Some(text) = completed {
                    self.field = Input::new(text);
                }
                return Some(Next::Stay);
            }
            Key::Accept => {
                self.question.answer(self.field.value().trim(), workspace.session.as_mut()?, &mut workspace.exports)
            }
        };
        let Err(reason) = answered else { return Some(self.back(context)) };
        // The prompt stays, with its cursor on any slip, so that it can be mended.
        workspace.warn(reason);
        if self.question.takes_condition()
            && let Err(fault) = Filter::parse(self.field.value(), workspace.session.as_ref()?.table.schema())
        {
            self.field.handle(InputRequest::SetCursor(fault.place));
        }
        Some(Next::Stay)
    }

    fn back(&mut self, context: &mut Context) -> Next {
        match self.sequel.take().zip(context.workspace.session.as_ref()) {
            Some((open, session)) => Next::Open(open(&session.spec)),
            None => Next::Close,
        }
    }

    fn is_ready_for(&self, key: &str, session: Option<&Session>) -> Option<bool> {
        (KEYS.action(key)? == Key::Accept).then_some(session?.is_settled())
    }

    fn edit(&mut self, requests: &[InputRequest]) {
        typing::edit(&mut self.field, requests);
    }

    fn draw(&self, surface: &mut Surface, session: Option<&Session>, area: Rect) {
        let Some(session) = session else { return };
        let example = self.question.example(session).map(|example| format!("   ({example})")).unwrap_or_default();
        surface.field(indented(area), &self.question.words(session), &self.field, &example);
    }

    fn footer(&self, workspace: &Workspace) -> Footer {
        match &workspace.message {
            Some(message) => Footer { hints: vec![message.clone()], ways_out: &[] },
            None => Footer::with_back(KEYS.hints(&[Key::Accept])),
        }
    }
}

impl Question {
    fn takes_condition(self) -> bool {
        matches!(self, Self::Filter | Self::Standards)
    }

    fn words(self, session: &Session) -> String {
        let x = session
            .analysis()
            .map(|analysis| names::asked_x(analysis))
            .unwrap_or_else(|| session.table.name(session.spec.model.x).to_owned());
        let y = session
            .analysis()
            .map(|analysis| names::asked_y(analysis))
            .unwrap_or_else(|| session.table.name(session.spec.model.y).to_owned());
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

    fn example(self, session: &Session) -> Option<String> {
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
    fn answer(self, text: &str, session: &mut Session, exports: &mut VecDeque<Export>) -> Result<(), String> {
        let mut spec = session.spec.clone();
        let analysis: Result<&Analysis, _> = session.analysis().map(|analysis| &**analysis).ok_or(NEEDS_A_FIT);
        let values = |column: &Column| value::parse_list(text, column).map_err(|bad| bad.to_string());

        let is_empty = text.is_empty();
        match self {
            Self::Search => session.sheet.search_for((!is_empty).then(|| text.to_owned())),
            Self::Row if is_empty => {}
            Self::Row => drop(session.go_to_row(text.replace(',', "").parse().ok())?),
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
            Self::Level => {
                let level = value::parse_level(text).or_else(|_| value::parse_level(&format!("{text}%")));
                spec.questions.level = level.map_err(|bad| bad.to_string())?;
                if spec.questions.level <= USUAL_ALPHAS {
                    return Err("That looks like α, and the level is 1 - α: for a test at 1%, give 99%.".into());
                }
            }
            Self::Readings | Self::Tolerance if is_empty => {}
            Self::Readings => spec.questions.readings = text.parse().map_err(sentences::capitalised)?,
            Self::Tolerance => {
                spec.questions.tolerance = value::parse_tolerance(text).map_err(sentences::capitalised)?
            }
            Self::Ratio => {
                let ratio = value::parse_number(text, Decimal::Point).filter(|&ratio| ratio > 0.0);
                if ratio.is_none() && !is_empty {
                    return Err("Give a number above 0.".into());
                }
                spec = spec.with_classic_errors();
                spec.model.method = crate::analysis::FitMethod::Deming;
                spec.model.ratio = ratio;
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
    Ok(Export {
        subject: match session.table.origin() {
            Origin::Typed(draft) if product == Product::Data => Subject::Draft(draft.clone()),
            _ => Subject::Fit(session.analysis().ok_or(NEEDS_A_FIT)?.clone()),
        },
        chosen: session.chosen,
        product,
        other_lines: session.fit.options.other_lines,
        titles: session.figure.titles(),
        path: if path.extension().is_some() {
            path.into()
        } else {
            format!("{name}.{}", product.format().extension()).into()
        },
        replace: false,
    })
}

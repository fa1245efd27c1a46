//! All pairs of numeric columns, as a matrix or a list, beside the scatter of the pair under the cursor.

mod detail;
mod list;
mod matrix;
mod shade;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::overlay::{Context, Footer, Next, Overlay, Pointer};
use crate::analysis::pairs::{Overview, Pair};
use crate::analysis::{RowSpec, Spec};
use crate::data::Schema;
use crate::plot::Direction;
use crate::present::number::{count, counted};
use crate::present::{Ink, Line, pairs, sentences};
use crate::tui::jobs::Job;
use crate::tui::keys::{Action, KeyGroup, Motion, Opener, ProgramAction, Reach, hint, key};
use crate::tui::layout::{Placement, inside};
use crate::tui::session::Session;
use crate::tui::surface::{Surface, meter, scrolled_by};
use crate::tui::workspace::Workspace;
use matrix::Grid;

/// With more columns than this, it opens on the list.
const MOST_FOR_MATRIX: usize = 24;
/// What a key that pages moves by, in each half page.
const HALF_PAGE: isize = 8;
const TITLE: &str = "All pairs";

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Open,
    OtherPage,
    Close,
}

pub const KEYS: KeyGroup<Key> = KeyGroup {
    heading: "In all pairs",
    bindings: &[
        key("Enter", Key::Open, "fit this pair", "Fit the pair under the cursor"),
        key("Tab", Key::OtherPage, "", "The list, strongest first, or the matrix"),
        key("A", Key::Close, "", "Close"),
    ],
};

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Matrix,
    List,
}

/// A cell of the matrix, by places in the overview's columns.
#[derive(Clone, Copy, PartialEq)]
struct Cell {
    x: usize,
    y: usize,
}

impl Cell {
    fn of(pair: &Pair) -> Self {
        Self { x: pair.x, y: pair.y }
    }
}

/// What the pages draw from.
#[derive(Clone, Copy)]
struct Shown<'a> {
    overview: &'a Overview,
    schema: &'a Schema,
    cursor: Cell,
}

impl<'a> Shown<'a> {
    fn name(self, place: usize) -> &'a str {
        pairs::name(self.overview, self.schema, place)
    }

    fn pair(self) -> Option<Pair> {
        Some(self.overview.pair(self.cursor.x, self.cursor.y)?.explaining(self.cursor.y))
    }

    fn rank(self) -> usize {
        self.overview.rank(self.cursor.x, self.cursor.y).unwrap_or(0)
    }

    /// A column's place in the matrix.
    fn position(self, place: usize) -> usize {
        self.overview.order.iter().position(|&other| other == place).unwrap_or(0)
    }

    /// The column some steps from one in the matrix. It steps over `other`, since no column is paired with itself.
    fn stepped(self, place: usize, steps: isize, other: usize) -> usize {
        let others: Vec<usize> = self.overview.order.iter().copied().filter(|&column| column != other).collect();
        let from = others.iter().position(|&column| column == place).unwrap_or(0);
        others[scrolled_by(from, steps, others.len() - 1)]
    }
}

pub struct Pairs {
    page: Page,
    /// `None` until the user moves it.
    cursor: Option<Cell>,
}

/// The overview depends on the rows alone, so it outlasts a change of model.
fn wanted(session: &Session) -> Spec {
    Spec { rows: RowSpec { boxes: Vec::new(), ..session.spec.rows.clone() }, ..Spec::new(0, 0) }
}

fn overview(session: &Session) -> Option<&Overview> {
    session.results.overview.of(&wanted(session))
}

impl Pairs {
    pub fn new(session: &Session) -> Self {
        let columns = session.table.schema().columns.iter().filter(|column| column.is_numeric()).count();
        Self { page: if columns > MOST_FOR_MATRIX { Page::List } else { Page::Matrix }, cursor: None }
    }

    /// At first the matrix is on the pair that is being fitted, and the list on its top.
    fn first_cursor(&self, overview: &Overview, session: &Session) -> Cell {
        let model = &session.spec.model;
        let fitted = overview.place_of(model.x).zip(overview.place_of(model.y)).map(|(x, y)| Cell { x, y });
        let fitted = fitted.filter(|cell| cell.x != cell.y && self.page == Page::Matrix);
        fitted.or(overview.pairs.first().map(Cell::of)).unwrap_or(Cell { x: 0, y: 1 })
    }

    fn shown<'a>(&self, session: Option<&'a Session>) -> Option<Shown<'a>> {
        let session = session?;
        let overview = overview(session).filter(|overview| overview.columns.len() >= 2)?;
        let cursor = self.cursor.filter(|cell| cell.x.max(cell.y) < overview.columns.len());
        let cursor = cursor.unwrap_or_else(|| self.first_cursor(overview, session));
        Some(Shown { overview, schema: session.table.schema(), cursor })
    }

    /// The areas of the page and of the detail.
    fn areas(&self, shown: Shown, area: Rect) -> [Rect; 2] {
        let most = area.width - (area.width / 3).max(28).min(area.width / 2);
        let width = match self.page {
            Page::Matrix => matrix::width(shown, Rect { width: most, ..area }),
            Page::List => most.min(list::WIDEST),
        };
        area.layout(&Layout::horizontal([Length(width), Fill(1)]))
    }

    fn open_pair(&self, workspace: &mut Workspace) -> Option<Next> {
        let shown = self.shown(workspace.session.as_ref())?;
        let cell = shown.pair().as_ref().map_or(shown.cursor, Cell::of);
        let [x, y] = [cell.x, cell.y].map(|place| shown.overview.columns[place].column);
        let session = workspace.session.as_mut()?;
        session.commit(session.spec.with_columns(x, y));
        Some(Next::Close)
    }
}

fn why_nothing_shows(session: Option<&Session>) -> Line {
    match session.and_then(|session| session.results.overview.outcome(&wanted(session))) {
        Some(Err(refusal)) => Line::new(sentences::capitalised(&refusal.to_string()), Ink::Bad),
        Some(Ok(overview)) if overview.is_complete => "This table has fewer than two numeric columns.".into(),
        _ => Line::new("Reading the columns…", Ink::Faint),
    }
}

impl Overlay for Pairs {
    fn placement(&self) -> Placement {
        Placement::WholeBody
    }

    fn reach(&self) -> Reach {
        Reach::Moving
    }

    fn opener(&self) -> Option<Action> {
        Some(Action::Open(Opener::Pairs))
    }

    fn press(&mut self, key: &str, context: &mut Context) -> Option<Next> {
        Some(match KEYS.action(key)? {
            Key::Open => self.open_pair(context.workspace).unwrap_or(Next::Stay),
            Key::OtherPage => {
                self.page = if self.page == Page::Matrix { Page::List } else { Page::Matrix };
                Next::Stay
            }
            Key::Close => Next::Close,
        })
    }

    fn go(&mut self, motion: Motion, context: &mut Context) {
        let Some(shown) = self.shown(context.workspace.session.as_ref()) else { return };
        let Cell { x, y } = shown.cursor;
        let steps = match motion {
            Motion::Step(Direction::Up | Direction::Left) => -1,
            Motion::Step(Direction::Down | Direction::Right) => 1,
            Motion::HalfPages(halves) => halves * HALF_PAGE,
            Motion::First => isize::MIN,
            Motion::Last => isize::MAX,
        };
        let pairs = &shown.overview.pairs;
        self.cursor = match (self.page, motion) {
            (Page::List, _) => pairs.get(scrolled_by(shown.rank(), steps, pairs.len().saturating_sub(1))).map(Cell::of),
            (_, Motion::Step(Direction::Left | Direction::Right)) => Some(Cell { x: shown.stepped(x, steps, y), y }),
            _ => Some(Cell { x, y: shown.stepped(y, steps, x) }),
        };
    }

    fn point(&mut self, pointer: Pointer, context: &mut Context) -> Next {
        if let Pointer::Click(at) = pointer
            && let Some(area) = context.areas.overlay
            && let Some(shown) = self.shown(context.workspace.session.as_ref())
        {
            let [page, _] = self.areas(shown, area);
            let cell = match self.page {
                Page::Matrix => Grid::new(shown, inside(page)).cell_at(at),
                Page::List => list::cell_at(shown, page, at),
            };
            self.cursor = cell.or(self.cursor);
        }
        Next::Stay
    }

    fn job(&self, workspace: &Workspace) -> Option<Job> {
        let session = workspace.session.as_ref().filter(|session| session.table.is_complete())?;
        let spec = wanted(session);
        let is_over = |known: &Result<Overview, _>| !matches!(known, Ok(Overview { is_complete: false, .. }));
        (!session.results.overview.outcome(&spec).is_some_and(is_over)).then(|| Job::Survey(session.query(&spec)))
    }

    fn draw(&self, surface: &mut Surface, session: Option<&Session>, area: Rect) {
        let Some(shown) = self.shown(session) else {
            return surface.page(area, TITLE, &[why_nothing_shows(session)], 0);
        };
        let [page, beside] = self.areas(shown, area);
        match self.page {
            Page::Matrix => matrix::draw(surface, shown, page),
            Page::List => list::draw(surface, shown, page),
        }
        detail::draw(surface, shown, beside);
    }

    fn title(&self) -> Option<&'static str> {
        Some(TITLE)
    }

    fn status(&self, session: Option<&Session>) -> Option<Vec<Line>> {
        let Some(shown) = self.shown(session) else { return Some(Vec::new()) };
        let overview = shown.overview;
        if overview.is_complete {
            return Some(detail::summaries(shown));
        }
        let done = overview.pairs.len();
        let words = format!(" {} of {}", count(done), counted(overview.pairs_in_all(), "pair"));
        Some(vec![meter(done as f64 / overview.pairs_in_all() as f64).with(words, Ink::Plain)])
    }

    fn footer(&self, _: &Workspace) -> Footer {
        let other_page = hint("Tab", if self.page == Page::Matrix { "strongest first" } else { "matrix" });
        let help = Reach::Moving.hints(&[Action::Program(ProgramAction::Help)]);
        Footer::with_back([vec![hint("arrows", "move")], KEYS.hints(&[Key::Open]), vec![other_page], help].concat())
    }
}

//! The table of the groups' lines. The group under its cursor is lit in the plots.

use ratatui::layout::Rect;
use tui_input::{Input, InputRequest};

use super::overlay::{Context, Footer, Next, Overlay, Pointer};
use super::prompt::Prompt;
use super::question::Question;
use super::typing;
use crate::analysis::{Analysis, Comparison, Filter, GroupColumn, GroupLine, GroupSorting, Spec};
use crate::data::Test;
use crate::plot::{Direction, ViewOptions};
use crate::present::document::{TextTable, lay_out};
use crate::present::groups::{self, Row};
use crate::present::number::count;
use crate::present::text::pad_right;
use crate::present::{Charset, Ink, Line};
use crate::tui::jobs::{GroupOrder, GroupsOrdered, Job, OverlayNews};
use crate::tui::keys::{Action, KeyGroup, Motion, Opener, Reach, hint, key};
use crate::tui::layout::{Placement, inside};
use crate::tui::panes::absence;
use crate::tui::session::Session;
use crate::tui::surface::{Border, Surface, page_area, scrolled_by};
use crate::tui::workspace::Workspace;

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    OpenAlone,
    Reverse,
    Search,
    Predict,
    Solve,
}

pub const KEYS: KeyGroup<Key> = KeyGroup {
    heading: "In the table of groups",
    bindings: &[
        key("Enter", Key::OpenAlone, "open", "Open the group alone; u brings the others back"),
        key("s", Key::Reverse, "reverse", "Reverse the order; ← and → pick what to sort by"),
        key("/", Key::Search, "search", "Narrow the table to the names that hold some text"),
        key("p", Key::Predict, "predict", "Predict y for each group, and sort by that"),
        key("P", Key::Solve, "when y reaches…", "Find where each group reaches some y, soonest first"),
    ],
};

pub struct GroupTable {
    sorting: GroupSorting,
    search: Input,
    is_typing: bool,
    /// The last order to come in, which stays up while a newer one is made.
    ordered: Option<GroupsOrdered>,
    /// A place in that order.
    selected: usize,
}

impl GroupTable {
    /// Sorted by the last answer that was asked for, or else by the slope.
    pub fn open(spec: &Spec) -> Box<dyn Overlay> {
        let solution = spec.questions.solve.last().map(|&y| GroupColumn::Solution(y));
        Self::sorted_by(solution.or_else(|| Self::last_prediction(spec)))
    }

    fn open_on_prediction(spec: &Spec) -> Box<dyn Overlay> {
        Self::sorted_by(Self::last_prediction(spec))
    }

    fn last_prediction(spec: &Spec) -> Option<GroupColumn> {
        spec.questions.predict.last().map(|&x| GroupColumn::Prediction(x))
    }

    fn sorted_by(column: Option<GroupColumn>) -> Box<dyn Overlay> {
        let sorting = GroupSorting::by(column.unwrap_or(GroupColumn::Term(1)));
        Box::new(Self { sorting, search: Input::default(), is_typing: false, ordered: None, selected: 0 })
    }

    fn selected_line(&self) -> Option<&GroupLine> {
        self.ordered.as_ref()?.line(self.selected)
    }

    fn count(&self) -> usize {
        self.ordered.as_ref().map_or(0, |ordered| ordered.places.len())
    }

    /// The panes' cursor follows, so that it is on this group when the table closes.
    fn select(&mut self, place: usize, workspace: &mut Workspace) {
        self.selected = place;
        if let Some((line, session)) = self.selected_line().zip(workspace.session.as_mut()) {
            session.cursor = line.first_row;
        }
    }

    fn sort_by_neighbour(&mut self, steps: isize, spec: &Spec) {
        let columns = GroupColumn::all(spec);
        let place = columns.iter().position(|&column| column == self.sorting.column).unwrap_or(0);
        self.sorting = GroupSorting::by(columns[scrolled_by(place, steps, columns.len() - 1)]);
    }

    fn open_alone(&self, workspace: &mut Workspace) -> Option<Next> {
        let value = self.selected_line()?.name.clone();
        let session = workspace.session.as_mut()?;
        let mut spec = session.spec.clone();
        let column = spec.model.group.take()?;
        let message = format!("Only {value} is fitted; u brings the other groups back.");
        spec.rows.filters.push(Filter::One(Test { column, comparison: Comparison::Equal, value }));
        session.commit(spec);
        workspace.say(message);
        Some(Next::Close)
    }

    fn wanted_order(&self, session: &Session) -> Option<GroupOrder> {
        Some(GroupOrder {
            analysis: session.analysis()?.clone(),
            sorting: self.sorting,
            search: self.search.value().into(),
        })
    }

    /// The order that is wanted, unless it has come in.
    fn lacking_order(&self, session: &Session) -> Option<GroupOrder> {
        self.wanted_order(session).filter(|wanted| self.ordered.as_ref().is_none_or(|ordered| ordered.task != *wanted))
    }

    /// The places of the order that show in an area.
    fn visible(&self, area: Rect) -> std::ops::Range<usize> {
        let lines = usize::from(inside(area).height).saturating_sub(1);
        let top = self.selected.saturating_sub(lines * 2 / 3).min(self.count().saturating_sub(lines));
        top..self.count().min(top + lines)
    }

    fn lines(&self, ordered: &GroupsOrdered, area: Rect, charset: Charset) -> Vec<Line> {
        let room = usize::from(inside(area).width).saturating_sub(2);
        let visible = self.visible(area);
        let rows: Vec<Row> = visible.clone().filter_map(|place| ordered.line(place)).map(Row::of).collect();
        let table = fitting_table(&ordered.task.analysis, &rows, ordered.task.sorting, room, charset);
        let mut lines = table.lines(room, charset).into_iter();
        let header = lines.next().map(|header| Line::from(" ").join(header));
        let body = visible.zip(lines).map(|(place, line)| match place == self.selected {
            true => Line::new(format!("▸{}", pad_right(&line.text(), room + 1)), Ink::Selected),
            false => Line::from(" ").join(line),
        });
        header.into_iter().chain(body).collect()
    }
}

/// With as many columns as fit. The one that it is sorted by always stays.
fn fitting_table(analysis: &Analysis, rows: &[Row], sorting: GroupSorting, room: usize, charset: Charset) -> TextTable {
    let heading = |column: GroupColumn| {
        let arrow = if sorting.descending { " ↓" } else { " ↑" };
        groups::heading(analysis, column) + if column == sorting.column { arrow } else { "" }
    };
    let mut columns = GroupColumn::all(&analysis.spec);
    loop {
        let table = groups::table(analysis, rows, &columns, heading);
        match columns.iter().rposition(|&column| column != sorting.column) {
            Some(spare) if table.least_width(charset) > room => _ = columns.remove(spare),
            _ => return table,
        }
    }
}

impl Overlay for GroupTable {
    fn placement(&self) -> Placement {
        Placement::TableWithPlots
    }

    fn reach(&self) -> Reach {
        if self.is_typing { Reach::Typing } else { Reach::Panes }
    }

    fn opener(&self) -> Option<Action> {
        Some(Action::Open(Opener::Groups))
    }

    fn press(&mut self, key: &str, context: &mut Context) -> Option<Next> {
        if self.is_typing {
            match typing::KEYS.action(key)? {
                typing::Key::Accept | typing::Key::Complete => self.is_typing = false,
                typing::Key::Go(motion) => self.go(motion, context),
            }
            return Some(Next::Stay);
        }
        match KEYS.action(key)? {
            Key::OpenAlone => return Some(self.open_alone(context.workspace).unwrap_or(Next::Stay)),
            Key::Reverse => self.sorting.descending = !self.sorting.descending,
            Key::Search => self.is_typing = true,
            Key::Predict => return Some(Next::Open(Prompt::before(Question::Predict, Self::open_on_prediction))),
            // The panes say why a curve cannot be solved.
            Key::Solve if !context.workspace.session.as_ref()?.spec.model.is_straight() => return None,
            Key::Solve => return Some(Next::Open(Prompt::before(Question::Solve, Self::open))),
        }
        Some(Next::Stay)
    }

    /// Typed ahead, Enter must open the group that will be under the cursor.
    fn is_ready_for(&self, key: &str, session: Option<&Session>) -> Option<bool> {
        let session = session.filter(|_| !self.is_typing && KEYS.action(key) == Some(Key::OpenAlone))?;
        Some(session.is_answered(&session.spec) && self.lacking_order(session).is_none())
    }

    fn go(&mut self, motion: Motion, context: &mut Context) {
        if let Some(lines) = motion.lines(context.areas.table_rows()) {
            self.select(scrolled_by(self.selected, lines, self.count().saturating_sub(1)), context.workspace);
        } else if let Some(session) = &context.workspace.session {
            self.sort_by_neighbour(if motion == Motion::Step(Direction::Left) { -1 } else { 1 }, &session.spec);
        }
    }

    fn back(&mut self, _: &mut Context) -> Next {
        if !self.is_typing && self.search.value().is_empty() {
            return Next::Close;
        }
        self.is_typing = false;
        self.search.reset();
        Next::Stay
    }

    fn point(&mut self, pointer: Pointer, context: &mut Context) -> Next {
        if let (Pointer::Click(at), Some(area)) = (pointer, context.areas.overlay)
            && inside(area).contains(at)
            && let Some(line) = usize::from(at.y - inside(area).y).checked_sub(1)
            && let Some(place) = self.visible(area).nth(line)
        {
            self.select(place, context.workspace);
        }
        Next::Stay
    }

    fn edit(&mut self, requests: &[InputRequest]) {
        if self.is_typing {
            typing::edit(&mut self.search, requests);
        }
    }

    fn job(&self, workspace: &Workspace) -> Option<Job> {
        self.lacking_order(workspace.session.as_ref()?).map(Job::OrderGroups)
    }

    fn hear(&mut self, news: OverlayNews, context: &mut Context) -> Next {
        if let OverlayNews::GroupsOrdered(ordered) = news {
            self.ordered = Some(ordered);
            self.select(0, context.workspace);
        }
        Next::Stay
    }

    fn view_options(&self, own: ViewOptions) -> ViewOptions {
        ViewOptions { lit_group: self.selected_line().map(|line| line.code), labels_rows: false, ..own }
    }

    fn draw(&self, surface: &mut Surface, session: Option<&Session>, area: Rect) {
        let Some(session) = session else { return };
        let charset = surface.charset();
        let Some(ordered) = self.ordered.as_ref().filter(|_| session.results.refused.is_none()) else {
            return surface.page(area, "Groups", &lay_out(&absence(session), page_area(area).width.into(), charset), 0);
        };
        let position = match self.count() {
            0 => "nothing matches".to_owned(),
            all => format!("{} of {}", count(self.selected + 1), count(all)),
        };
        let searched = Some(self.search.value()).filter(|text| !text.is_empty());
        let grouped_by = groups::heading(&ordered.task.analysis, GroupColumn::Name);
        let border = Border {
            hints: vec![Line::new(position, Ink::Faint)],
            captions: Vec::from_iter(searched.map(|text| Line::new(format!("names with {text}"), Ink::Doubt))),
            ..Border::focused(&format!("A line for each {grouped_by}"))
        };
        surface.border(area, &border);
        surface.lines(inside(area), &self.lines(ordered, area, charset));
        if self.is_typing
            && let Some(edge) = area.rows().next_back()
        {
            surface.clear(edge);
            surface.field(edge, " Search for", &self.search, "");
        }
    }

    fn status(&self, _: Option<&Session>) -> Option<Vec<Line>> {
        let Some((ordered, line)) = self.ordered.as_ref().zip(self.selected_line()) else { return Some(Vec::new()) };
        let analysis = &ordered.task.analysis;
        let column = ordered.task.sorting.column;
        let ways = [groups::detail(analysis, line, column)]
            .into_iter()
            .chain(groups::interval_of_solution(analysis, line, column));
        Some(ways.map(Line::from).collect())
    }

    fn footer(&self, _: &Workspace) -> Footer {
        if self.is_typing {
            return Footer::with_back(typing::KEYS.hints(&[typing::Key::Accept]));
        }
        let own = KEYS.hints(&[Key::Solve, Key::Predict, Key::Search, Key::OpenAlone, Key::Reverse]);
        Footer::with_back([vec![hint("←→", "sort by")], own].concat())
    }
}

//! Help: the key tables, and what each figure on screen means.

use ratatui::layout::Rect;

use super::overlay::{Context, Footer, Next, Overlay};
use super::{checks, hand, lab, pairs, sheet, typing, working};
use crate::present::document::lay_out;
use crate::present::text::pad_right;
use crate::present::{Charset, Element, Ink, Line};
use crate::tui::keys::{Action, KeyGroup, KeyHelp, Motion, ProgramAction, Reach, hint, table};
use crate::tui::layout::Placement;
use crate::tui::session::Session;
use crate::tui::surface::{Surface, page_area, scrolled_by};
use crate::tui::workspace::Workspace;

/// From this width, the page has two columns.
const TWO_COLUMNS: usize = 130;
const TERM_WIDTH: usize = 11;

const FIGURES: [(&str, &str); 23] = [
    ("estimate", "The coefficient that makes the sum of squared residuals least."),
    ("intercept", "The fitted y where x is 0."),
    ("slope", "How much the fitted y differs between rows that are one unit of x apart."),
    ("s.e.", "How much an estimate would vary from one sample to the next."),
    ("t", "The estimate, counted in standard errors."),
    ("p", "How often chance alone would give so large a t if the true value were 0."),
    ("95%", "An interval made by a rule that catches the true value in 95% of samples."),
    ("r", "Pearson's correlation: from -1 to 1, how closely the points follow a line."),
    ("R²", "The share of y's variation that the fit accounts for."),
    ("s", "The typical size of a residual, which estimates the errors' σ."),
    ("F", "The variation accounted for over that left, for each degree of freedom."),
    ("df", "Degrees of freedom: the rows, less the coefficients."),
    ("AIC, BIC", "Scores for comparing models of the same y and rows; lower is better."),
    ("Spearman", "With Kendall, a correlation of ranks, which outliers hardly move."),
    ("residual", "A row's y less its fitted value."),
    ("studentized", "A residual over its own standard error; 95% should lie inside ±2."),
    ("leverage", "From 0 to 1, how much a row's own y decides its fitted value."),
    ("Cook", "How far the fit moves without the row; above 1 is a lot."),
    ("partial r", "The correlation that is left once the other columns are allowed for."),
    ("[column]", "In the equation, a shift for each value of that column of text."),
    ("95% mean", "The band that holds the true line, at each x."),
    ("95% new", "The band that holds one new observation."),
    ("✓ ? ✗ ·", "A check finds no sign of a fault, a doubt, a violation, or too few rows."),
];

fn general_keys() -> Vec<KeyHelp> {
    vec![table::ALWAYS.help(), table::MOVING.help()]
}

fn pane_keys() -> Vec<KeyHelp> {
    table::EXPLORER.iter().map(KeyGroup::help).collect()
}

fn first_keys() -> KeyHelp {
    let binding = |key: &str| pane_keys().into_iter().flat_map(|group| group.bindings).find(|binding| binding.has(key));
    KeyHelp { heading: "To start with", bindings: table::FIRST_KEYS.into_iter().filter_map(binding).collect() }
}

fn overlay_keys() -> Vec<KeyHelp> {
    vec![
        typing::KEYS.help(),
        sheet::KEYS.help(),
        pairs::KEYS.help(),
        checks::KEYS.help(),
        super::calibration::KEYS.help(),
        super::groups::KEYS.help(),
        working::KEYS.help(),
        hand::KEYS.help(),
        lab::KEYS.help(),
    ]
}

/// In the order of the manual.
#[cfg(test)]
pub fn key_groups() -> impl Iterator<Item = KeyHelp> {
    general_keys().into_iter().chain(pane_keys()).chain(overlay_keys())
}

fn term(name: &str, about: &str, charset: Charset) -> Element {
    Element::Item(Line::new(pad_right(&charset.clean(name), TERM_WIDTH), Ink::Strong), about.into())
}

fn keys(groups: Vec<KeyHelp>, charset: Charset) -> Vec<Element> {
    let mut elements = Vec::new();
    for group in groups {
        elements.push(Element::heading(group.heading));
        for binding in group.bindings {
            elements.push(term(if binding.keys.is_empty() { "via :" } else { binding.keys }, binding.about, charset));
        }
    }
    elements
}

fn side_by_side(left: &[Line], right: &[Line], left_width: usize, charset: Charset) -> Vec<Line> {
    let row = |index: usize| {
        let start = left.get(index).cloned().unwrap_or_default();
        let padding = " ".repeat(left_width.saturating_sub(start.width(charset)));
        start.with(padding, Ink::Plain).join(right.get(index).cloned().unwrap_or_default())
    };
    (0..left.len().max(right.len())).map(row).collect()
}

/// What a newcomer wants comes first, and the keys that anyone would guess later.
fn lines(area: Rect, charset: Charset) -> Vec<Line> {
    let room = usize::from(page_area(area).width);
    let mut first = keys(vec![first_keys()], charset);
    first.extend(keys(pane_keys(), charset));
    let mut rest = vec![Element::heading("What the figures mean")];
    rest.extend(FIGURES.map(|(name, about)| term(name, about, charset)));
    rest.extend(keys(general_keys(), charset));
    rest.extend(keys(overlay_keys(), charset));
    if room < TWO_COLUMNS {
        return lay_out(&[first, rest].concat(), room, charset);
    }
    let column = |elements: &[Element]| lay_out(elements, room / 2 - 2, charset);
    side_by_side(&column(&first), &column(&rest), room / 2 + 1, charset)
}

struct Help {
    scroll: usize,
    /// It comes back when help closes.
    under: Option<Box<dyn Overlay>>,
}

pub fn over(under: Option<Box<dyn Overlay>>) -> Box<dyn Overlay> {
    Box::new(Help { scroll: 0, under })
}

impl Overlay for Help {
    fn placement(&self) -> Placement {
        Placement::WholeBody
    }

    fn reach(&self) -> Reach {
        Reach::Moving
    }

    fn opener(&self) -> Option<Action> {
        Some(Action::Program(ProgramAction::Help))
    }

    fn press(&mut self, _: &str, _: &mut Context) -> Option<Next> {
        None
    }

    fn go(&mut self, motion: Motion, context: &mut Context) {
        let Some(steps) = motion.lines(context.areas.table_rows()) else { return };
        let area = context.areas.body;
        let hidden = lines(area, context.workspace.style.charset).len().saturating_sub(page_area(area).height.into());
        self.scroll = scrolled_by(self.scroll, steps, hidden);
    }

    fn back(&mut self, _: &mut Context) -> Next {
        self.under.take().map_or(Next::Close, Next::Open)
    }

    fn draw(&self, surface: &mut Surface, _: Option<&Session>, area: Rect) {
        surface.page(area, "Help", &lines(area, surface.charset()), self.scroll);
    }

    fn footer(&self, _: &Workspace) -> Footer {
        Footer {
            hints: vec![hint("↑↓", "scroll")], ways_out: &[Action::Back, Action::Program(ProgramAction::Quit)]
        }
    }
}

//! The keys of the panes. Dispatch, the footer, help, the list of actions and the manual all read these tables.

use super::actions::Action::{self, Back, Go, Open, Panes, Program, Rows, Spec};
use super::actions::PaneAction::*;
use super::actions::ProgramAction::*;
use super::actions::RowAction::*;
use super::actions::SpecAction::*;
use super::actions::Way::{Backward, Forward};
use super::actions::{Motion, Opener};
use super::binding::{KeyGroup, key};
use crate::plot::Direction::{Down, Left, Right, Up};
use crate::tui::pane::Pane;

pub const EXPLORER: [KeyGroup<Action>; 8] = [COLUMNS, MODEL, QUESTIONS, ROWS, PANES, LABORATORY, LEARNING, FILES];

/// The few keys that most people need, with which help starts.
pub const FIRST_KEYS: [&str; 14] = ["x", "y", "c", "F", "i", "e", "u", "p", "w", "B", "C", "I", "E", ":"];

#[rustfmt::skip]
pub const ALWAYS: KeyGroup<Action> = KeyGroup { heading: "Always", bindings: &[
    key("Esc", Back, "back", "Go back, or drop a mark"),
    key("Ctrl-c", Program(Quit), "quit", "Quit, even while typing"),
    key("Ctrl-z", Program(Suspend), "", "Suspend, except in the sheet; fg brings it back"),
] };

/// Wherever no text is being typed.
#[rustfmt::skip]
pub const MOVING: KeyGroup<Action> = KeyGroup { heading: "Moving", bindings: &[
    key("↑ k", Go(Motion::Step(Up)), "", "Up; in a plot, the next point up"),
    key("↓ j", Go(Motion::Step(Down)), "", "Down"),
    key("← h", Go(Motion::Step(Left)), "", "Left; in the table, scroll the columns"),
    key("→ l", Go(Motion::Step(Right)), "", "Right"),
    key("PgUp", Go(Motion::HalfPages(-2)), "", "Page up"),
    key("PgDn", Go(Motion::HalfPages(2)), "", "Page down"),
    key("Ctrl-u", Go(Motion::HalfPages(-1)), "", "Half a page up"),
    key("Ctrl-d", Go(Motion::HalfPages(1)), "", "Half a page down"),
    key("g Home", Go(Motion::First), "", "First row"),
    key("G End", Go(Motion::Last), "", "Last row"),
    key("a", Program(NextDrawing), "ASCII", "Draw in pixels, in cells or in ASCII"),
    key("? F1", Program(Help), "help", "Help"),
    key("q", Program(Quit), "quit", "Quit"),
] };

#[rustfmt::skip]
pub const COLUMNS: KeyGroup<Action> = KeyGroup { heading: "Choosing columns", bindings: &[
    key("x", Open(Opener::PickX), "best x", "Pick x, from columns ranked by strength"),
    key("y", Open(Opener::PickY), "pick y", "Pick y"),
    key("A", Open(Opener::Pairs), "all pairs", "All pairs of columns, and how strongly they are related"),
    key("]", Spec(StepX(Forward)), "", "Next column as x"),
    key("[", Spec(StepX(Backward)), "", "Previous column as x"),
    key("S", Spec(Swap), "swap", "Swap x and y"),
    key("B", Open(Opener::Groups), "by group", "The table of lines by group"),
    key("", Open(Opener::PickGroup), "", "Group: a line for each value of a column"),
    key("", Open(Opener::PickLabel), "", "Label rows by a column"),
] };

#[rustfmt::skip]
pub const MODEL: KeyGroup<Action> = KeyGroup { heading: "Checking and mending the line", bindings: &[
    key("c", Open(Opener::Checks), "checks", "Checks: can the line be trusted?"),
    key("F", Spec(Mend), "mend", "Mend: apply the diagnosis's remedy"),
    key("t", Open(Opener::Transforms), "transform", "Transforms, with the best selected"),
    key("m", Open(Opener::Model), "model", "Model: curve, weights, errors, groups, compare methods"),
    key("u", Spec(Undo), "undo", "Undo"),
    key("U", Spec(Redo), "redo", "Redo"),
    key("", Open(Opener::PickWeights), "", "Weights from a column"),
    key("", Open(Opener::PickAdjusting), "", "Adjust: allow for another column"),
    key("", Open(Opener::PickCluster), "", "Clusters: errors for rows that are alike"),
] };

#[rustfmt::skip]
pub const QUESTIONS: KeyGroup<Action> = KeyGroup { heading: "Asking questions", bindings: &[
    key("p", Open(Opener::Predict), "predict", "Predict y at some x"),
    key("P", Open(Opener::Solve), "solve", "Solve for x at some y (calibration)"),
    key("", Open(Opener::Level), "", "Level of the intervals"),
    key("", Open(Opener::TestSlope), "", "Test a hypothesis on the slope, one-sided or not"),
] };

#[rustfmt::skip]
pub const ROWS: KeyGroup<Action> = KeyGroup { heading: "Choosing rows", bindings: &[
    key("i", Rows(Influential), "influential", "The most influential row, then the next"),
    key("e", Rows(Exclude), "exclude", "Exclude or restore the row, or what is marked"),
    key("v", Rows(Mark), "mark", "Mark a range of rows, or a box in a plot"),
    key("V", Rows(KeepOnly), "keep only", "Keep only what is marked"),
    key("f", Open(Opener::Filter), "filter", "Filter, as in cyl > 4"),
    key("s", Open(Opener::Sort), "sort", "Sort by a column or a diagnostic"),
    key("/", Open(Opener::Search), "search", "Search"),
    key("n", Rows(NextMatch(Forward)), "next", "Next match"),
    key("N", Rows(NextMatch(Backward)), "", "Previous match"),
    key("#", Open(Opener::GoToRow), "go to", "Go to a row by its number"),
    key("", Open(Opener::LastRows), "", "Last rows: use only the newest, as a moving window"),
    key("", Open(Opener::MissingCode), "", "Missing: a code that stands for no value, or none"),
    key("", Rows(RestoreAll), "", "Restore all excluded and filtered rows"),
] };

#[rustfmt::skip]
pub const PANES: KeyGroup<Action> = KeyGroup { heading: "Panes and plots", bindings: &[
    key("Tab", Panes(NextPane(Forward)), "pane", "Next pane"),
    key("Shift-Tab", Panes(NextPane(Backward)), "", "Previous pane"),
    key("1", Panes(Focus(Pane::Data)), "", "The Data pane"),
    key("2", Panes(Focus(Pane::Fit)), "", "The Fit pane"),
    key("3", Panes(Focus(Pane::Coefficients)), "", "The Coefficients pane"),
    key("4", Panes(Focus(Pane::Residuals)), "", "The Residuals pane"),
    key("z", Panes(ZoomPane), "full", "Fill the screen; pane 3 adds ANOVA and correlation"),
    key("r", Panes(StepView(Forward)), "next view", "Next residual view"),
    key("R", Panes(StepView(Backward)), "", "Previous residual view"),
    key("b", Panes(Bands), "bands", "Confidence and prediction bands"),
    key("o", Panes(OtherLines), "other lines", "Other lines: loess, Theil-Sen, Deming; ranks"),
    key("T", Panes(OriginalScale), "own units", "A transformed fit on the original scale"),
    key("X", Panes(LogX), "log x", "Log axis for x; the fit stays as it is"),
    key("Z", Panes(LogY), "log y", "Log axis for y"),
    key("+ =", Panes(Magnify(0.5)), "zoom", "Zoom in on a plot"),
    key("-", Panes(Magnify(2.0)), "", "Zoom out"),
    key("0", Panes(ResetFrame), "reset", "Reset the zoom"),
    key("H", Panes(Pan(Left)), "", "Pan left, or move a marked box"),
    key("J", Panes(Pan(Down)), "", "Pan down"),
    key("K", Panes(Pan(Up)), "", "Pan up"),
    key("L", Panes(Pan(Right)), "", "Pan right"),
] };

#[rustfmt::skip]
pub const LABORATORY: KeyGroup<Action> = KeyGroup { heading: "In the laboratory", bindings: &[
    key("C", Open(Opener::Calibration), "calibration", "Calibration: standards, controls, unknowns and limits"),
    key("", Open(Opener::Standards), "", "Standards: the rows that make a calibration's line"),
    key("", Open(Opener::Readings), "", "Readings: what a solved y is the mean of"),
    key("", Open(Opener::PickDilution), "", "Dilution: the column that multiplies the unknowns"),
    key("", Open(Opener::Tolerance), "", "Tolerance: how far a standard may be off"),
    key("", Open(Opener::PickYErrors), "", "Error bars in y, from a column"),
    key("", Open(Opener::PickXErrors), "", "Error bars in x too, for York's line"),
    key("", Open(Opener::Ratio), "", "Deming's line with a ratio of error variances"),
] };

#[rustfmt::skip]
pub const LEARNING: KeyGroup<Action> = KeyGroup { heading: "Learning", bindings: &[
    key("w", Open(Opener::Working), "working", "Show the working"),
    key("d", Open(Opener::ByHand), "by hand", "Least squares by hand: draw your own line"),
    key("D", Open(Opener::Lab), "lab", "The sampling lab: draw samples from a known line"),
] };

#[rustfmt::skip]
pub const FILES: KeyGroup<Action> = KeyGroup { heading: "Files", bindings: &[
    key("E", Open(Opener::Export), "export", "Export a report, a picture, a script or the rows"),
    key("Y", Open(Opener::Copy), "copy", "Copy the sentence, command, table or row"),
    key("I", Open(Opener::Sheet), "edit", "Type or paste data, or edit a copy of a small file"),
    key("Ctrl-o", Open(Opener::OtherFile), "open", "Open another file, a sample or an empty sheet"),
    key("F5", Program(Reload), "reload", "Reload the file"),
    key("W", Program(Follow), "follow", "Follow the file as it grows, or pause"),
    key("O", Open(Opener::Reading), "reading", "How the file is read: sheet, separator, encoding"),
    key(":", Open(Opener::Palette), "actions", "Any action by name, or a row by number"),
] };

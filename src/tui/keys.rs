//! The one key table. Dispatch, the footer, help, the action list and the manual all read it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::lab::Knob;
use super::layout::Pane;
use crate::plot::Direction::{self, Down, Left, Right, Up};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Quit,
    Suspend,
    Back,
    Accept,
    Help,
    Palette,
    Focus(Pane),
    NextPane(isize),
    ZoomPane,
    Move(Direction),
    /// By so many half pages.
    Page(isize),
    First,
    Last,
    GoToRow,
    PickX,
    PickY,
    StepX(isize),
    Swap,
    PickGroup,
    PickLabel,
    PickWeights,
    StepView(isize),
    Bands,
    OtherLines,
    OriginalScale,
    Ascii,
    /// The frame becomes so many times as wide.
    Magnify(f64),
    ResetFrame,
    Pan(Direction),
    Influential,
    Exclude,
    Mark,
    KeepOnly,
    RestoreAll,
    Undo,
    Redo,
    Sort,
    Search,
    NextMatch(isize),
    Filter,
    Standards,
    Checks,
    Fix,
    Transforms,
    Model,
    Level,
    TestSlope,
    Predict,
    Solve,
    Working,
    ByHand,
    Lab,
    Export,
    Copy,
    Reload,
    Reading,
    Draw(u64),
    Turn(Knob, isize),
}

/// Where a key applies. A scope's keys come before those of the scopes under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everywhere,
    /// Wherever no text is being typed.
    Moving,
    Explorer,
    Checks,
    Working,
    Hand,
    Lab,
    Typing,
}

pub struct Binding {
    /// Their names, with spaces between. An action with none is reached through `:`.
    pub keys: &'static str,
    pub action: Action,
    /// For the footer.
    pub hint: &'static str,
    pub about: &'static str,
}

const fn key(keys: &'static str, action: Action, hint: &'static str, about: &'static str) -> Binding {
    Binding { keys, action, hint, about }
}

/// A heading, where its keys apply, and the keys.
pub type Group = (&'static str, Scope, &'static [Binding]);

#[rustfmt::skip]
pub const GROUPS: [Group; 12] = [
    ("Always", Scope::Everywhere, &[
        key("Esc", Action::Back, "back", "Go back, or drop a mark"),
        key("Ctrl-c", Action::Quit, "quit", "Quit, even while typing"),
        key("Ctrl-z", Action::Suspend, "", "Suspend; fg brings it back"),
    ]),
    ("Moving", Scope::Moving, &[
        key("↑ k", Action::Move(Up), "", "Up; in a plot, the next point up"),
        key("↓ j", Action::Move(Down), "", "Down"),
        key("← h", Action::Move(Left), "", "Left; in the table, scroll the columns"),
        key("→ l", Action::Move(Right), "", "Right"),
        key("PgUp", Action::Page(-2), "", "Page up"),
        key("PgDn", Action::Page(2), "", "Page down"),
        key("Ctrl-u", Action::Page(-1), "", "Half a page up"),
        key("Ctrl-d", Action::Page(1), "", "Half a page down"),
        key("g Home", Action::First, "", "First row"),
        key("G End", Action::Last, "", "Last row"),
        key("a", Action::Ascii, "ASCII", "Draw in ASCII, or in braille"),
        key("? F1", Action::Help, "help", "Help"),
        key("q", Action::Quit, "quit", "Quit"),
    ]),
    ("Columns and model", Scope::Explorer, &[
        key("x", Action::PickX, "best x", "Pick x, from columns ranked by correlation"),
        key("y", Action::PickY, "pick y", "Pick y"),
        key("]", Action::StepX(1), "", "Next column as x"),
        key("[", Action::StepX(-1), "", "Previous column as x"),
        key("S", Action::Swap, "swap", "Swap x and y"),
        key("c", Action::Checks, "checks", "Checks: can the line be trusted?"),
        key("t", Action::Transforms, "transform", "Transforms, with the best selected"),
        key("m", Action::Model, "model", "Model: curve, origin, weights, errors, groups"),
        key("p", Action::Predict, "predict", "Predict y at some x"),
        key("P", Action::Solve, "solve", "Solve for x at some y (calibration)"),
        key("u", Action::Undo, "undo", "Undo"),
        key("U", Action::Redo, "redo", "Redo"),
        key("", Action::PickGroup, "", "Group: a line for each value of a column"),
        key("", Action::PickWeights, "", "Weights from a column"),
        key("", Action::PickLabel, "", "Label rows by a column"),
        key("", Action::Level, "", "Level of the intervals"),
        key("", Action::TestSlope, "", "Test the slope against a value"),
    ]),
    ("Rows", Scope::Explorer, &[
        key("i", Action::Influential, "influential", "The most influential row, then the next"),
        key("e", Action::Exclude, "exclude", "Exclude or restore the row, or what is marked"),
        key("v", Action::Mark, "mark", "Mark a range of rows, or a box in a plot"),
        key("V", Action::KeepOnly, "keep only", "Keep only what is marked"),
        key("f", Action::Filter, "filter", "Filter, as in cyl > 4"),
        key("s", Action::Sort, "sort", "Sort by a column or a diagnostic"),
        key("/", Action::Search, "search", "Search"),
        key("n", Action::NextMatch(1), "next", "Next match"),
        key("N", Action::NextMatch(-1), "", "Previous match"),
        key("#", Action::GoToRow, "go to", "Go to a row by its number"),
        key("", Action::Standards, "", "Standards: the rows that make a calibration's line"),
        key("", Action::RestoreAll, "", "Restore all excluded and filtered rows"),
    ]),
    ("Panes and plots", Scope::Explorer, &[
        key("Tab", Action::NextPane(1), "pane", "Next pane"),
        key("Shift-Tab", Action::NextPane(-1), "", "Previous pane"),
        key("1", Action::Focus(Pane::Data), "", "The Data pane"),
        key("2", Action::Focus(Pane::Fit), "", "The Fit pane"),
        key("3", Action::Focus(Pane::Coefficients), "", "The Coefficients pane"),
        key("4", Action::Focus(Pane::Residuals), "", "The Residuals pane"),
        key("z", Action::ZoomPane, "full", "Fill the screen with the pane, or go back"),
        key("r", Action::StepView(1), "next view", "Next residual view"),
        key("R", Action::StepView(-1), "", "Previous residual view"),
        key("b", Action::Bands, "bands", "Confidence and prediction bands"),
        key("o", Action::OtherLines, "other lines", "Other lines: loess, Theil-Sen, Deming; ranks"),
        key("T", Action::OriginalScale, "own units", "A transformed fit on the original scale"),
        key("+ =", Action::Magnify(0.5), "zoom", "Zoom in on a plot"),
        key("-", Action::Magnify(2.0), "", "Zoom out"),
        key("0", Action::ResetFrame, "reset", "Reset the zoom"),
        key("H", Action::Pan(Left), "", "Pan left, or move a marked box"),
        key("J", Action::Pan(Down), "", "Pan down"),
        key("K", Action::Pan(Up), "", "Pan up"),
        key("L", Action::Pan(Right), "", "Pan right"),
    ]),
    ("Learning", Scope::Explorer, &[
        key("w", Action::Working, "working", "Show the working"),
        key("d", Action::ByHand, "by hand", "Least squares by hand: draw your own line"),
        key("D", Action::Lab, "lab", "The sampling lab: draw samples from a known line"),
    ]),
    ("Files", Scope::Explorer, &[
        key("E", Action::Export, "export", "Export a report, a picture, a script or the rows"),
        key("Y", Action::Copy, "copy", "Copy the sentence, command, table or row"),
        key("F5", Action::Reload, "reload", "Reload the file"),
        key("O", Action::Reading, "reading", "How the file is read: sheet, separator, encoding"),
        key(":", Action::Palette, "actions", "Any action by name, or a row by number"),
    ]),
    ("In a list or a prompt", Scope::Typing, &[
        key("Enter", Action::Accept, "take it", "Take it; typing narrows a list"),
        key("↑ Shift-Tab", Action::Move(Up), "", "Previous item"),
        key("↓ Tab", Action::Move(Down), "", "Next item"),
        key("PgUp", Action::Page(-2), "", "Page up"),
        key("PgDn", Action::Page(2), "", "Page down"),
    ]),
    ("In the checks", Scope::Checks, &[
        key("Enter", Action::Accept, "show me", "Go to the view or the row that shows it"),
        key("f", Action::Fix, "try the remedy", "Try the remedy"),
    ]),
    ("In the working", Scope::Working, &[
        key("Tab", Action::NextPane(1), "page or plot", "The page or the plot, where both do not fit"),
    ]),
    ("With your own line", Scope::Hand, &[
        key("Enter", Action::Accept, "show the best", "Show or hide the least-squares line"),
        key("-", Action::Magnify(0.5), "finer", "Finer steps"),
        key("+ =", Action::Magnify(2.0), "coarser", "Coarser steps"),
    ]),
    ("In the sampling lab", Scope::Lab, &[
        key("Space", Action::Draw(1), "draw 1", "Draw one sample"),
        key("Enter", Action::Draw(1000), "1,000", "Draw a thousand"),
        key("M", Action::Draw(1_000_000), "a million", "Draw a million; Esc stops"),
        key("e", Action::Turn(Knob::Errors, 1), "errors", "Errors: normal, skewed, heavy, fan, serial"),
        key("n", Action::Turn(Knob::Size, 1), "rows", "Twice the rows"),
        key("N", Action::Turn(Knob::Size, -1), "", "Half the rows"),
        key("s", Action::Turn(Knob::Sigma, 1), "σ", "Twice σ"),
        key("S", Action::Turn(Knob::Sigma, -1), "", "Half σ"),
        key("x", Action::Turn(Knob::Spread, 1), "spread", "Twice the spread of x"),
        key("X", Action::Turn(Knob::Spread, -1), "", "Half the spread of x"),
        key("f", Action::Turn(Knob::Source, 1), "your fit as the truth, or not", "Take your fit as the truth, or the example"),
        key("r", Action::Turn(Knob::Seed, 1), "restart", "Start again with other samples"),
        key("Tab", Action::NextPane(1), "more plots", "The other plots, where all do not fit"),
    ]),
];

/// The bindings of some scopes, in the order of the scopes.
pub fn bindings(scopes: &[Scope]) -> impl Iterator<Item = &'static Binding> {
    scopes.iter().flat_map(|&scope| GROUPS.iter().filter(move |group| group.1 == scope).flat_map(|group| group.2))
}

/// Windows reports AltGr as Ctrl and Alt together, with the character that it has typed, such as `[` or `@`.
pub fn without_alt_gr(key: KeyEvent) -> KeyEvent {
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    match key.code {
        KeyCode::Char(typed) if key.modifiers.contains(alt_gr) && !typed.is_ascii_alphanumeric() => {
            KeyEvent { modifiers: key.modifiers - alt_gr, ..key }
        }
        _ => key,
    }
}

/// A key as the table names it.
fn name(key: KeyEvent) -> Option<String> {
    let plain = match key.code {
        _ if key.modifiers.contains(KeyModifiers::ALT) => return None,
        KeyCode::Char(letter) if key.modifiers.contains(KeyModifiers::CONTROL) => {
            return Some(format!("Ctrl-{letter}"));
        }
        KeyCode::Char(' ') => "Space",
        KeyCode::Char(letter) => return letter.is_ascii().then(|| letter.to_string()),
        KeyCode::F(number) => return Some(format!("F{number}")),
        KeyCode::Up => "↑",
        KeyCode::Down => "↓",
        KeyCode::Left => "←",
        KeyCode::Right => "→",
        KeyCode::PageUp => "PgUp",
        KeyCode::PageDown => "PgDn",
        KeyCode::Home => "Home",
        KeyCode::End => "End",
        KeyCode::Tab => "Tab",
        KeyCode::BackTab => "Shift-Tab",
        KeyCode::Enter => "Enter",
        KeyCode::Esc => "Esc",
        _ => return None,
    };
    Some(plain.into())
}

pub fn action(scopes: &[Scope], key: KeyEvent) -> Option<Action> {
    let name = name(key)?;
    bindings(scopes).find(|binding| binding.keys.split(' ').any(|known| known == name)).map(|binding| binding.action)
}

//! What the shared keys do. Each kind has one handler, which matches it in full, so an action that nothing handles
//! does not compile.

use crate::plot::Direction;
use crate::tui::pane::Pane;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Back,
    Go(Motion),
    Open(Opener),
    Program(ProgramAction),
    Spec(SpecAction),
    Rows(RowAction),
    Panes(PaneAction),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Step(Direction),
    HalfPages(isize),
    First,
    Last,
}

impl Motion {
    /// How far it scrolls where a page has so many lines. `None` if it goes sideways.
    pub fn lines(self, page: usize) -> Option<isize> {
        match self {
            Self::Step(Direction::Up) => Some(-1),
            Self::Step(Direction::Down) => Some(1),
            Self::Step(Direction::Left | Direction::Right) => None,
            Self::HalfPages(halves) => Some(halves * page.max(2) as isize / 2),
            Self::First => Some(isize::MIN),
            Self::Last => Some(isize::MAX),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Forward,
    Backward,
}

impl Way {
    pub fn sign(self) -> isize {
        if self == Self::Forward { 1 } else { -1 }
    }

    /// The place after this one among so many in a ring.
    pub fn around(self, place: usize, count: usize) -> usize {
        (place + count).saturating_add_signed(self.sign()) % count
    }
}

/// An action that opens an overlay on a session.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opener {
    PickX,
    PickY,
    Pairs,
    PickGroup,
    PickLabel,
    PickWeights,
    PickYErrors,
    PickXErrors,
    Ratio,
    PickAdjusting,
    PickCluster,
    MissingCode,
    Transforms,
    Model,
    Level,
    TestSlope,
    Predict,
    Solve,
    Sort,
    Search,
    GoToRow,
    Filter,
    LastRows,
    Calibration,
    PickDilution,
    Tolerance,
    Readings,
    Standards,
    Checks,
    Groups,
    Working,
    ByHand,
    Lab,
    Export,
    Copy,
    Reading,
    Sheet,
    OtherFile,
    Palette,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProgramAction {
    Quit,
    Suspend,
    Help,
    NextDrawing,
    Reload,
    Follow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpecAction {
    StepX(Way),
    Swap,
    Mend,
    Undo,
    Redo,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowAction {
    Influential,
    Mark,
    Exclude,
    KeepOnly,
    RestoreAll,
    NextMatch(Way),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PaneAction {
    Focus(Pane),
    NextPane(Way),
    ZoomPane,
    StepView(Way),
    Bands,
    OtherLines,
    OriginalScale,
    LogX,
    LogY,
    /// The frame becomes so many times as wide.
    Magnify(f64),
    ResetFrame,
    Pan(Direction),
}

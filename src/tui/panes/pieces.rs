//! What the Coefficients pane gives up first where it cannot hold everything.

use crate::present::{Ink, Line};

/// From the first to be given room to the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Verdicts,
    /// Alone of all pieces, it is cut short where it does not fit.
    Table,
    CountOfGroupsAnswers,
    AskedFor,
    AskedOfOtherGroups,
    Cause,
    Remedy,
    FurtherCause,
    Warning,
    SlopeFigures,
    Summary,
    Meaning,
    Mended,
    FurtherFigures,
    AllClear,
    Intercept,
    CountOfAnswers,
    GroupTests,
    PreviousAnswer,
    Finding,
    Note,
    EarlierAnswer {
        age: usize,
    },
    Gap,
    GapBeforeAnswers,
    Anova,
}

pub struct Piece {
    priority: Priority,
    lines: Vec<Line>,
}

impl Priority {
    pub fn of(self, lines: Vec<Line>) -> Piece {
        Piece { priority: self, lines }
    }

    /// Figures that run past one line give way to the sentence that says what they mean.
    pub fn of_figures(self, mut lines: Vec<Line>) -> [Piece; 2] {
        let further = lines.split_off(lines.len().min(1));
        [self.of(lines), Self::FurtherFigures.of(further)]
    }

    pub fn blank(self) -> Piece {
        self.of(vec![Line::default()])
    }
}

/// The lines of as many pieces as fit, in the order in which they stand.
pub fn most_important(mut pieces: Vec<Piece>, mut height: usize) -> Vec<Line> {
    let mut by_priority: Vec<&mut Piece> = pieces.iter_mut().collect();
    by_priority.sort_by_key(|piece| piece.priority);
    for Piece { priority, lines } in by_priority {
        if *priority == Priority::Table && lines.len() > height {
            lines.truncate(height.saturating_sub(1));
            lines.push(Line::new("… z shows the rest", Ink::Faint));
        }
        if lines.len() > height {
            lines.clear();
        }
        height -= lines.len();
    }
    pieces.into_iter().flat_map(|piece| piece.lines).collect()
}

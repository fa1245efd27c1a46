//! What lies over the panes. Each overlay is one module, with its state, its keys, its jobs and its view.

mod calibration;
mod checks;
mod groups;
mod hand;
mod help;
mod lab;
mod lists;
mod overlay;
mod pairs;
mod prompt;
mod question;
mod sheet;
mod typing;
mod working;

#[cfg(test)]
pub use help::key_groups;
pub use help::over as help_over;
pub use lists::{abandon_file, offer_to_replace, offer_to_save_arguments, start_screen, ways_to_read};
pub use overlay::{Context, Footer, Next, Overlay, Pointer};
pub use sheet::Sheet;
pub use typing::LONGEST_FIELD;

use super::keys::Opener;
use super::session::Session;
use super::workspace::Workspace;
use crate::analysis::FitMethod;
use crate::stats::Shape;
use lists::{Actions, Clippings, GroupColumns, Leaving, Menu, Products, Sorts, SpecList};
use prompt::Prompt;
use question::Question;

const NEEDS_A_FIT: &str = "That needs a fit: x and y pick other columns, and u undoes.";

pub fn offer_to_save_before_quitting() -> Box<dyn Overlay> {
    Menu::open(Leaving::ToQuit, None)
}

/// Why an overlay does not go with the model or with its results.
fn obstacle(opener: Opener, session: &Session) -> Option<&'static str> {
    use Opener::*;
    let model = &session.spec.model;
    let turns_among_the_data =
        || model.group.is_none() && session.analysis().is_some_and(|analysis| !analysis.model.can_be_solved());
    Some(match opener {
        Export | Copy | Predict | Solve | TestSlope | Checks | Calibration | Working | ByHand
            if session.results.refused.is_some() =>
        {
            NEEDS_A_FIT
        }
        Solve if !model.may_be_solved() || turns_among_the_data() => {
            "That needs a straight line, or a quadratic that does not turn; m changes the model."
        }
        TestSlope if !model.is_straight() => "That needs a straight line; m changes the model.",
        TestSlope if model.method == FitMethod::PassingBablok => {
            "This line has no test; see whether the slope's interval holds the value."
        }
        ByHand if model.shape != Shape::LINE => "That needs a straight line with an intercept; m changes the model.",
        Working | ByHand if !model.is_simple_least_squares() => {
            "That is for least squares on x alone; m changes the model."
        }
        PickXErrors if !model.has_error_bars() => "Pick the error bars in y first; m lists them.",
        _ => return None,
    })
}

/// The overlay that an action opens, or why it cannot.
pub fn open(opener: Opener, session: &Session, workspace: &Workspace) -> Result<Box<dyn Overlay>, &'static str> {
    use Opener::*;
    if let Some(reason) = obstacle(opener, session) {
        return Err(reason);
    }
    let list = |list: SpecList| Menu::open(list, Some(session));
    Ok(match opener {
        PickYErrors => list(SpecList::YErrors),
        PickXErrors => list(SpecList::XErrors),
        Ratio => Prompt::open(Question::Ratio),
        PickAdjusting => list(SpecList::Adjusting),
        PickCluster => list(SpecList::Cluster),
        MissingCode => Prompt::open(Question::MissingCode),
        PickX => list(SpecList::X),
        PickY => list(SpecList::Y),
        Pairs => Box::new(pairs::Pairs::new(session)),
        PickGroup => list(SpecList::Group),
        PickLabel => list(SpecList::Label),
        PickWeights => list(SpecList::Weights),
        Transforms => list(SpecList::Transforms),
        Model => list(SpecList::Model),
        Sort => Menu::open(Sorts, Some(session)),
        Palette => Menu::open(Actions, Some(session)),
        Export => Menu::open(Products, Some(session)),
        Copy => Menu::open(Clippings, Some(session)),
        Reading => ways_to_read(None, session.table.source().options().clone(), Some(session)),
        Sheet => Box::new(sheet::Sheet::over(session)?),
        OtherFile if workspace.unsaved().is_some() => Menu::open(Leaving::ForAnotherFile, None),
        OtherFile => start_screen(workspace),
        Search => Prompt::open(Question::Search),
        Filter => Prompt::open(Question::Filter),
        LastRows => Prompt::open(Question::LastRows),
        Standards => Prompt::open(Question::Standards),
        GoToRow => Prompt::open(Question::Row),
        PickDilution => list(SpecList::Dilution),
        Tolerance => Prompt::open(Question::Tolerance),
        Readings => Prompt::open(Question::Readings),
        Calibration => Box::new(calibration::CalibrationPage::default()),
        Level => Prompt::open(Question::Level),
        Predict => Prompt::open(Question::Predict),
        Solve => Prompt::open(Question::Solve),
        TestSlope => Prompt::open(Question::NullSlope),
        Groups if session.spec.model.group.is_none() => Menu::open(GroupColumns, Some(session)),
        Groups => groups::GroupTable::open(&session.spec),
        Checks => Box::new(checks::Checks::new(session)),
        Working => Box::new(working::Working::default()),
        ByHand => Box::new(hand::Hand::new(session.results.analysis.as_deref().ok_or("The fit is not ready yet.")?)),
        Lab => Box::new(lab::Lab::new(session.spec.questions.level)),
    })
}

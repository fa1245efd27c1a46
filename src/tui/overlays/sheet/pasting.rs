//! Lays pasted cells in the sheet, and asks what commas mean where that is in doubt.

use super::{Place, Sheet};
use crate::data::{Draft, Pasted};
use crate::present::number::counted;
use crate::tui::overlays::lists::{List, Listing, Menu, item};
use crate::tui::overlays::overlay::Next;
use crate::tui::session::Session;
use crate::tui::workspace::Workspace;

impl Sheet {
    fn lay(&mut self, pasted: &Draft, workspace: &mut Workspace) {
        let Place { row, column } = self.place;
        let size = format!("{} of {}", counted(pasted.height(), "row"), counted(pasted.width(), "column"));
        workspace.say(format!("Pasted {size}; Ctrl-z undoes it, and Esc goes to the panes."));
        self.change(workspace, |draft| draft.paste(pasted, row.unwrap_or(0), column));
        // After one column comes the next, and after a table more rows.
        if pasted.width() == 1 {
            self.place.column += 1;
        } else {
            self.go_down(pasted.height() as isize);
        }
        self.keep_cursor_inside();
    }

    /// `None` where the text is one cell's.
    pub(super) fn take_paste(&mut self, text: &str, workspace: &mut Workspace) -> Option<Next> {
        let pasted = Pasted::read(text);
        if !matches!(pasted, Ok(Pasted::OneCell)) {
            self.take_field(workspace);
        }
        match pasted {
            Ok(Pasted::OneCell) => return None,
            Ok(Pasted::Cells(cells)) => self.lay(&cells, workspace),
            Ok(Pasted::PairsOrDecimals { pairs, decimals }) => {
                return Some(Next::Open(Menu::open(Commas { sheet: self.clone(), pairs, decimals }, None)));
            }
            Err(error) => workspace.warn(format!("That cannot be pasted: {error}.")),
        }
        Some(Next::Stay)
    }
}

struct Commas {
    sheet: Sheet,
    pairs: Draft,
    decimals: Draft,
}

impl List for Commas {
    type Choice = Draft;

    fn listing(&self, _: Option<&Session>) -> Option<Listing<Draft>> {
        let Self { pairs, decimals, .. } = self;
        let answers = [
            item("Two columns", format!("{} and {}", pairs.cell(0, 0), pairs.cell(0, 1)), pairs.clone()),
            item("One number in each line", decimals.cell(0, 0), decimals.clone()),
        ];
        Some(Listing::new("What have you pasted?", answers))
    }

    fn choose(&self, cells: Draft, workspace: &mut Workspace) -> Next {
        let mut sheet = self.sheet.clone();
        sheet.lay(&cells, workspace);
        Next::Open(Box::new(sheet))
    }

    fn back(&self, _: &mut Workspace) -> Next {
        Next::Open(Box::new(self.sheet.clone()))
    }
}

//! What to sort the table by.

use super::menu::{List, Listing};
use super::picker::item;
use crate::analysis::order::{SortKey, Sorting};
use crate::present::names;
use crate::tui::overlays::overlay::Next;
use crate::tui::session::Session;
use crate::tui::workspace::Workspace;

const DIAGNOSTICS: [SortKey; 5] =
    [SortKey::CooksDistance, SortKey::Studentized, SortKey::Residual, SortKey::Leverage, SortKey::Fitted];

pub struct Sorts;

impl List for Sorts {
    type Choice = Option<Sorting>;

    fn listing(&self, session: Option<&Session>) -> Option<Listing<Self::Choice>> {
        let schema = session?.table.schema();
        // Taking the same key again turns the order round.
        let reversed = session?.sheet.sorting.map(|sorting| Sorting { descending: !sorting.descending, ..sorting });
        let sort_by = |key: SortKey| {
            let usual = Sorting { key, descending: !matches!(key, SortKey::Column(_) | SortKey::Fitted) };
            let sorting = reversed.filter(|sorting| sorting.key == key).unwrap_or(usual);
            item(
                names::sort_key(key, schema),
                if sorting.descending { "largest first" } else { "smallest first" },
                Some(sorting),
            )
        };
        let keys = DIAGNOSTICS.into_iter().chain((0..schema.width()).map(SortKey::Column));
        let items = keys.map(sort_by).chain([item("row (the file's order)", "", None)]);
        Some(Listing { selected: reversed.map(Some), ..Listing::new("Sort by", items) })
    }

    fn choose(&self, sorting: Option<Sorting>, workspace: &mut Workspace) -> Next {
        if let Some(session) = &mut workspace.session {
            session.sheet.sort_by(sorting);
        }
        Next::Close
    }
}

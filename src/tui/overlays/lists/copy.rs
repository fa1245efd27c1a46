//! What to put on the clipboard.

use super::export::{ARGUMENTS, ask_for_path};
use super::menu::{List, Listing};
use super::picker::item;
use crate::analysis::Part;
use crate::present::tables::{self, CoefficientColumn};
use crate::present::{Element, Style, diagnosis};
use crate::report::{rows, text};
use crate::request::command::{self, LONG_COMMAND};
use crate::tui::overlays::overlay::Next;
use crate::tui::session::Session;
use crate::tui::workspace::Workspace;

pub struct Clippings;

#[derive(Clone, Copy, PartialEq)]
pub enum Clipping {
    Sentence,
    Command,
    Table,
    Row,
}

/// With tabs between the cells, as a spreadsheet takes it.
fn row_under_cursor(session: &Session) -> Option<String> {
    let mut line = Vec::new();
    for cell in session.sheet.records.rows.get(&session.cursor)? {
        rows::write_cell(cell, &mut line);
        line.push(b'\t');
    }
    line.pop();
    String::from_utf8(line).ok()
}

impl Clipping {
    fn text(self, session: &Session) -> Option<String> {
        let analysis = session.analysis().filter(|analysis| analysis.table.is_complete());
        Some(match self {
            Self::Command => command::explorer(session.table.source(), &session.spec, &session.figure),
            Self::Sentence => {
                let diagnosed = analysis.filter(|analysis| analysis.has(Part::Diagnosis))?;
                Style::PLAIN.charset.clean(&diagnosis::citation(diagnosed)).into_owned()
            }
            Self::Table => {
                let table = tables::coefficient_table(analysis?, &CoefficientColumn::ALL);
                text::elements(&[Element::Table(table)], Style::PLAIN)
            }
            Self::Row => row_under_cursor(session)?,
        })
    }
}

impl List for Clippings {
    type Choice = Clipping;

    fn listing(&self, _: Option<&Session>) -> Option<Listing<Clipping>> {
        let items = [
            item("The results sentence", "", Clipping::Sentence),
            item("The command that opens this", "", Clipping::Command),
            item("The coefficient table", "", Clipping::Table),
            item("The selected row", "", Clipping::Row),
        ];
        Some(Listing::new("Copy", items))
    }

    fn choose(&self, clipping: Clipping, workspace: &mut Workspace) -> Next {
        match workspace.session.as_ref().and_then(|session| clipping.text(session)) {
            Some(command) if clipping == Clipping::Command && command.len() > LONG_COMMAND => {
                workspace.warn("That command is too long to paste; save its arguments, and run linefit @FILE.");
                return ask_for_path(ARGUMENTS, workspace);
            }
            Some(text) => {
                workspace.effects.copy = Some(text);
                workspace.say("Sent to the terminal's clipboard.");
            }
            None => workspace.say("The fit is not ready yet."),
        }
        Next::Close
    }
}

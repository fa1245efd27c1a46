//! Changing the spec, and taking changes back.

use super::model::{Reply, Session};
use crate::analysis::Spec;
use crate::analysis::choice::Chosen;
use crate::data::Kind;
use crate::present::diagnosis;
use crate::tui::keys::{SpecAction, Way};

impl Session {
    /// Puts a spec in force, as a step that can be undone.
    pub fn commit(&mut self, spec: Spec) {
        if spec != self.spec {
            let before = self.replace(spec);
            self.history.undo.push(before);
            self.history.redo.clear();
        }
    }

    /// Puts a spec in force, and gives the one before.
    fn replace(&mut self, spec: Spec) -> Spec {
        let axes = |spec: &Spec| (spec.model.x, spec.model.y, spec.model.x_transform, spec.model.y_transform);
        if axes(&spec) != axes(&self.spec) {
            self.fit.options.zoom = None;
            self.residuals.options.zoom = None;
            self.chosen = Chosen::Clearly;
            self.sheet.left = 0;
        }
        self.catch_up();
        self.marking.visited = None;
        self.marking.brush = None;
        std::mem::replace(&mut self.spec, spec)
    }

    fn next_numeric_column(&self, way: Way) -> Option<usize> {
        let columns = &self.table.schema().columns;
        let ring = std::iter::successors(Some(self.spec.model.x), |&column| Some(way.around(column, columns.len())));
        ring.take(columns.len())
            .skip(1)
            .find(|&column| column != self.spec.model.y && columns[column].kind != Kind::Text)
    }

    fn mend(&mut self) -> Reply {
        let analysis = self.analysis().cloned().ok_or("That needs a fit.")?;
        let found = analysis.known_diagnosis().ok_or("There is no diagnosis of this fit.")?;
        let Some(spec) = found.mending() else {
            return Ok(Some(
                if found.is_open() { "No remedy can mend that." } else { "There is nothing to mend." }.into(),
            ));
        };
        self.commit(spec.clone());
        Ok(Some(format!("The model now {}; u undoes it.", diagnosis::actions(&analysis, found))))
    }

    pub fn change_spec(&mut self, action: SpecAction) -> Reply {
        match action {
            SpecAction::Mend => return self.mend(),
            SpecAction::Swap => self.commit(self.spec.with_columns(self.spec.model.y, self.spec.model.x)),
            SpecAction::StepX(way) => {
                let x = self.next_numeric_column(way).ok_or("There is no other numeric column.")?;
                self.commit(self.spec.with_columns(x, self.spec.model.y));
            }
            SpecAction::Undo => {
                let earlier = self.history.undo.pop().ok_or("There is nothing to undo.")?;
                let later = self.replace(earlier);
                self.history.redo.push(later);
            }
            SpecAction::Redo => {
                let later = self.history.redo.pop().ok_or("There is nothing to redo.")?;
                let earlier = self.replace(later);
                self.history.undo.push(earlier);
            }
        }
        Ok(None)
    }
}

//! A column that sorts rows into groups.

use foldhash::HashMap;

use crate::base::{Mask, Series, SeriesBuilder};
use crate::data::cells::missing::is_missing_text;
use crate::data::cells::text::composed;
use crate::data::split::coder::{BlockCodes, Coder};

/// The different values of a column, and which of them each row has.
pub struct Categories {
    /// In order of first appearance.
    pub names: Vec<String>,
    /// Each row's place in `names`, or NaN where its cell is missing.
    pub codes: Series,
}

impl Categories {
    /// The place in `names` of a row's value, if it has one.
    pub fn code(&self, row: usize) -> Option<usize> {
        if row >= self.codes.len() {
            return None;
        }
        let code = self.codes.get(row);
        if code.is_nan() { None } else { Some(code as usize) }
    }

    pub fn rows_with(&self, code: usize) -> Mask {
        Mask::matching(&self.codes, |own| own == code as f64)
    }

    pub fn rows_with_any(&self) -> Mask {
        Mask::matching(&self.codes, f64::is_finite)
    }
}

/// Joins the codes of the blocks. New values get theirs here, in order, so that codes do not depend on the threads.
#[derive(Default)]
pub struct CategoriesBuilder {
    names: Vec<String>,
    code_of_name: HashMap<String, usize>,
    codes: SeriesBuilder,
}

impl From<&Categories> for CategoriesBuilder {
    fn from(start: &Categories) -> Self {
        let code_of_name = start.names.iter().cloned().zip(0..).collect();
        Self { names: start.names.clone(), code_of_name, codes: (&start.codes).into() }
    }
}

impl CategoriesBuilder {
    /// `coder` is the one that made the block's codes.
    pub fn add(&mut self, block: BlockCodes, coder: &Coder) {
        let codes = coder.complete(block, |name| self.code_of(name));
        self.codes.extend(&codes);
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    pub fn finish(self) -> Categories {
        Categories { names: self.names, codes: self.codes.snapshot() }
    }

    /// The code of a name, which is added if it is new.
    fn code_of(&mut self, name: &str) -> f64 {
        if is_missing_text(name) {
            return f64::NAN;
        }
        let name = composed(name);
        if let Some(&code) = self.code_of_name.get(&*name) {
            return code as f64;
        }
        self.code_of_name.insert(name.to_string(), self.names.len());
        self.names.push(name.into_owned());
        (self.names.len() - 1) as f64
    }
}

//! A column that a formula makes from others.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::{Mask, Series};
use crate::data::cells::decimal::Decimal;
use crate::data::cells::parser::CellFormat;
use crate::data::expression::formula::Formula;
use crate::data::table::column::{Column, Unit};
use crate::data::table::measure::Measure;

/// So many rows are worked out at a time, which keeps the parts of a formula in the processor's cache.
const BLOCK: usize = 2048;

/// `inputs` has each column that the formula reads. A row lacks a value if one of its inputs does.
pub fn evaluate(formula: &Formula, inputs: &BTreeMap<usize, Arc<Column>>, rows: usize) -> Column {
    let values = Series::build(rows, |rows, page| {
        for (start, results) in rows.step_by(BLOCK).zip(page.chunks_mut(BLOCK)) {
            formula.evaluate(start..start + results.len(), &|column| &inputs[&column].values, results);
            results.iter_mut().for_each(|value| *value = if value.is_finite() { *value } else { f64::NAN });
        }
    });
    let without_value = Mask::of_gaps(&values);
    let in_any_input = |rows_of: fn(&Column) -> Mask| {
        inputs.values().fold(Mask::none(rows), |all, input| all.or(&rows_of(input))).and(&without_value)
    };
    let unreadable = in_any_input(Column::unreadable_rows);
    let missing = in_any_input(Column::missing_rows).minus(&unreadable);
    let undefined = without_value.minus(&unreadable).minus(&missing);
    Column {
        values,
        format: CellFormat::Number(Decimal::Point),
        unit: Unit::Number,
        shown_unit: Unit::Number,
        measure: Measure::default(),
        missing: missing.count(),
        codes: inputs.values().flat_map(|input| input.codes.clone()).collect(),
        unreadable: unreadable.count(),
        format_mattered: false,
        unreadable_mask: Some(unreadable),
        undefined_mask: Some(undefined),
        first_unreadable: inputs.values().flat_map(|input| input.first_unreadable.clone()).collect(),
    }
}

//! A calibration as JSON, and its unknowns as CSV.

use std::io::Write;

use serde_json::{Value, json};

use super::output::Failure;
use super::rows::{write_cell, write_figures};
use crate::analysis::Analysis;

use crate::analysis::calibration::readback::{Level, Readback, Readbacks};
use crate::analysis::calibration::unknowns::Unknown;
use crate::analysis::calibration::weightings::Weighting;
use crate::present::calibration::weights_name;

fn rows(readbacks: &Readbacks) -> Value {
    let row = |Readback { row, name, x, found, accuracy, fails }: &Readback| {
        json!({
            "row": row + 1,
            "name": name,
            "x": x,
            "found": found,
            "accuracy": accuracy,
            "fails": fails,
        })
    };
    readbacks.rows.iter().map(row).collect()
}

fn levels(readbacks: &Readbacks) -> Value {
    let level = |Level { x, n, mean, accuracy, cv }: &Level| json!({"x": x, "n": n, "mean": mean, "accuracy": accuracy, "cv": cv});
    readbacks.levels.iter().map(level).collect()
}

fn unknown(Unknown { name, rows, solution, reach, .. }: &Unknown) -> Value {
    json!({
        "name": name,
        "rows": rows.iter().map(|row| row + 1).collect::<Value>(),
        "readings": rows.len(),
        "y": solution.y,
        "x": solution.x,
        "low": solution.low,
        "high": solution.high,
        "range": <&str>::from(reach),
    })
}

/// That of a group, or with `None` that of the one line. It is null where there is no such calibration.
pub(super) fn json_of(analysis: &Analysis, group: Option<&str>) -> Value {
    let Some(analyte) = analysis.calibration().ok().and_then(|calibration| calibration.of_group(group)) else {
        return Value::Null;
    };
    let weighting = |one: &Weighting| json!({"weights": weights_name(one.weights), "sum_abs_error": one.sum_abs_error});
    json!({
        "standards": rows(&analyte.standards),
        "controls": rows(&analyte.controls),
        "standard_levels": levels(&analyte.standards),
        "control_levels": levels(&analyte.controls),
        "unknowns": analyte.unknowns.iter().map(unknown).collect::<Value>(),
        "weightings": analyte.weightings.iter().map(weighting).collect::<Value>(),
        "limits": analyte.limits,
        "efficiency": analysis.amplification(analyte.slope).and_then(|found| found.efficiency()),
    })
}

/// One line for each sample, after its group where there are groups.
pub fn write_unknowns(analysis: &Analysis, out: &mut dyn Write) -> Result<(), Failure> {
    let mut text = Vec::from(if analysis.spec.model.group.is_some() { "group," } else { "" });
    text.extend(b"name,rows,readings,y,x,low,high,range\n");
    for analyte in analysis.calibration().iter().flat_map(|calibration| &calibration.analytes) {
        for Unknown { name, rows, solution, reach, .. } in &analyte.unknowns {
            let numbers: Vec<String> = rows.iter().map(|row| (row + 1).to_string()).collect();
            for cell in analyte.name.iter().chain([name, &numbers.join(" ")]) {
                write_cell(cell, &mut text);
                text.push(b',');
            }
            write!(text, "{}", rows.len())?;
            write_figures([Some(solution.y), solution.x, solution.low, solution.high], &mut text);
            writeln!(text, ",{}", <&str>::from(reach))?;
        }
    }
    Ok(out.write_all(&text)?)
}

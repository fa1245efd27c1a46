//! All pairs of a table's numeric columns, as text or JSON.

use serde_json::json;

use super::{json, text};
use crate::analysis::pairs::{Overview, Pair};
use crate::data::Schema;
use crate::present::{Element, Style, pairs};

pub fn as_text(overview: &Overview, schema: &Schema, style: Style) -> String {
    let elements = [
        Element::heading("Pairs, strongest first"),
        Element::Table(pairs::table(overview, schema, style.charset)),
        Element::aside(pairs::about_strength(overview)),
        Element::heading("Columns"),
        Element::Table(pairs::columns_table(overview, schema, style.charset)),
    ];
    text::elements(&elements, style)
}

pub fn as_json(overview: &Overview, schema: &Schema) -> String {
    let entry = |pair: &Pair| {
        json!({
            "x": pairs::name(overview, schema, pair.x),
            "y": pairs::name(overview, schema, pair.y),
            "n": pair.n,
            "r": pair.r,
            "strength": pair.strength.map(|strength| strength.share),
            "curve": pair.is_curve(),
        })
    };
    json::text(&overview.pairs.iter().map(entry).collect::<Vec<_>>())
}

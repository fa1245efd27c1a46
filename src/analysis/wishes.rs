//! What the user asked for before any file was open, with columns still names and values still text.

use super::choice::{Choice, Chosen, Ranking};
use super::{Filter, Refusal, Region, Spec, Weights, value};
use crate::data::{Column, Document, Table};
use crate::stats::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Wishes {
    /// All that needs no file. Its columns stand for nothing yet.
    pub base: Spec,
    pub x: Option<String>,
    pub y: Option<String>,
    pub weights: Option<String>,
    pub group: Option<String>,
    pub label: Option<String>,
    pub filters: Vec<String>,
    pub standards: Vec<String>,
    pub boxes: Vec<[String; 4]>,
    pub predict: Vec<String>,
    pub solve: Vec<String>,
}

impl Default for Wishes {
    fn default() -> Self {
        let (filters, standards, boxes, predict, solve) = Default::default();
        Self {
            base: Spec::new(0, 0),
            x: None,
            y: None,
            weights: None,
            group: None,
            label: None,
            filters,
            standards,
            boxes,
            predict,
            solve,
        }
    }
}

impl Wishes {
    /// As much of a spec as the first rows allow, which says what to parse while the file is read.
    pub fn outline(&self, document: &Document) -> Result<(Spec, Chosen), Refusal> {
        let layout = &document.layout;
        let Choice { x, y, chosen } = Choice::new(document, self.x.as_deref(), self.y.as_deref())?;
        let column = |name: &Option<String>| name.as_deref().map(|name| layout.find(name)).transpose();
        let weights = match self.weights.as_deref() {
            Some("1/x") => Weights::InverseX,
            Some("1/x^2" | "1/x²" | "1/x2" | "1/x**2") => Weights::InverseXSquared,
            _ => column(&self.weights)?.map_or(Weights::None, Weights::Column),
        };
        let filters = self.filters.iter().map(|text| Filter::parse(text, layout)).collect::<Result<_, _>>()?;
        let standards = self.standards.iter().map(|text| Filter::parse(text, layout)).collect::<Result<_, _>>()?;
        Ok((
            Spec {
                x,
                y,
                weights,
                filters,
                standards,
                group: column(&self.group)?,
                label: column(&self.label)?,
                ..self.base.clone()
            },
            chosen,
        ))
    }

    /// The columns to parse on the first reading. Where all are to be ranked and the file is not huge, that is all of them.
    pub fn first_columns(document: &Document, spec: &Spec, ranks: bool) -> Vec<usize> {
        let layout = &document.layout;
        let ranks_all = ranks && layout.body.end < 128 << 20;
        (0..layout.width())
            .filter(|&column| ranks_all && layout.columns[column].is_numeric())
            .chain(spec.numeric_columns(layout))
            .collect()
    }

    /// The rest, which takes the whole columns: the best x, and values in their columns' units.
    pub fn complete(&self, table: &Table, (mut spec, mut chosen): (Spec, Chosen)) -> Result<(Spec, Chosen), Refusal> {
        if chosen.needs_ranking() {
            let ranking = Ranking::new(table, &spec)?;
            let mut contenders =
                ranking.contenders().filter(|ranked| Some(ranked.column) != spec.weights.column()).peekable();
            let none = || {
                Refusal::Data(format!(
                    "no column varies with \"{}\" on half of its rows; name one with -x",
                    table.name(spec.y)
                ))
            };
            spec.x = contenders.peek().ok_or_else(none)?.column;
            chosen = Chosen::ByCorrelation(contenders.count());
        }
        if self.boxes.is_empty() && self.predict.is_empty() && self.solve.is_empty() {
            return Ok((spec, chosen));
        }
        table.keep(&spec.numeric_columns(&table.document.layout))?;
        let (x, y) = (table.column(spec.x)?, table.column(spec.y)?);
        let parse = |text: &String, column: &Column| value::parse(text, column).map_err(Refusal::Request);
        let span = |ends: &[String], column| {
            Ok::<_, Refusal>(Span::between(parse(&ends[0], column)?, parse(&ends[1], column)?))
        };
        let region = |ends: &[String; 4]| Ok(Region { x: span(&ends[..2], &x)?, y: span(&ends[2..], &y)? });
        spec.boxes = self.boxes.iter().map(region).collect::<Result<_, Refusal>>()?;
        spec.predict = self.predict.iter().map(|text| parse(text, &x)).collect::<Result<_, _>>()?;
        spec.solve = self.solve.iter().map(|text| parse(text, &y)).collect::<Result<_, _>>()?;
        Ok((spec, chosen))
    }
}

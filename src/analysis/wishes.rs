//! What the user asked for before any file was open, with columns still names and values still text.

use super::choice::{Choice, Chosen, Ranking};
use super::{Filter, Refusal, Region, Spec, Weights, value};
use crate::data::{Column, Source, Table};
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

/// A flag that names something the file lacks.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejected {
    pub flag: &'static str,
    pub refusal: Refusal,
}

/// As much of the wishes as could be granted. One mistake costs only its own flag.
#[derive(Clone, Debug, PartialEq)]
pub struct Granted {
    pub spec: Spec,
    pub chosen: Chosen,
    pub rejected: Vec<Rejected>,
}

/// The value, or else `None` with the reason noted.
fn grant<T>(rejected: &mut Vec<Rejected>, flag: &'static str, wish: Result<T, impl Into<Refusal>>) -> Option<T> {
    wish.map_err(|refusal| rejected.push(Rejected { flag, refusal: refusal.into() })).ok()
}

impl Wishes {
    /// As much of a spec as the first rows allow, which says what to parse while the file is read.
    pub fn outline(&self, source: &Source) -> Result<Granted, Refusal> {
        let schema = source.schema();
        let mut rejected = Vec::new();
        let mut column = |flag, name: &Option<String>| grant(&mut rejected, flag, schema.find(name.as_deref()?));
        let Choice { x, y, chosen } = Choice::new(source, column("-x", &self.x), column("-y", &self.y))?;
        let weights = match self.weights.as_deref() {
            Some("1/x") => Weights::InverseX,
            Some("1/x^2" | "1/x²" | "1/x2" | "1/x**2") => Weights::InverseXSquared,
            _ => column("--weights", &self.weights).map_or(Weights::None, Weights::Column),
        };
        let group = column("--group", &self.group);
        let label = column("--label", &self.label);
        let mut filters = |flag, texts: &[String]| {
            texts.iter().filter_map(|text| grant(&mut rejected, flag, Filter::parse(text, schema))).collect()
        };
        let standards = filters("--standards", &self.standards);
        let filters = filters("--where", &self.filters);
        let spec = Spec { x, y, weights, filters, standards, group, label, ..self.base.clone() };
        Ok(Granted { spec, chosen, rejected })
    }

    /// The columns to parse on the first reading. Where all are to be ranked and the file is not huge, that is all of them.
    pub fn first_columns(source: &Source, spec: &Spec, ranks: bool) -> Vec<usize> {
        let schema = source.schema();
        let ranks_all = ranks && source.size_in_bytes() < 128 << 20;
        (0..schema.width())
            .filter(|&column| ranks_all && schema.columns[column].is_numeric())
            .chain(spec.numeric_columns(schema))
            .collect()
    }

    /// The rest, which takes the whole columns: the best x, and values in their columns' units.
    pub fn complete(&self, table: &Table, outline: Granted) -> Result<Granted, Refusal> {
        let Granted { mut spec, mut chosen, mut rejected } = outline;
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
            return Ok(Granted { spec, chosen, rejected });
        }
        table.keep(&spec.numeric_columns(table.schema()))?;
        let (x, y) = (table.column(spec.x)?, table.column(spec.y)?);
        let parse = |text: &String, column: &Column| value::parse(text, column).map_err(Refusal::Request);
        let span = |ends: &[String], column| {
            Ok::<_, Refusal>(Span::between(parse(&ends[0], column)?, parse(&ends[1], column)?))
        };
        let region = |ends: &[String; 4]| Ok(Region { x: span(&ends[..2], &x)?, y: span(&ends[2..], &y)? });
        let boxes = self.boxes.iter().map(region);
        spec.boxes = boxes.filter_map(|wish: Result<_, Refusal>| grant(&mut rejected, "--exclude-box", wish)).collect();
        spec.predict =
            self.predict.iter().filter_map(|text| grant(&mut rejected, "--predict", parse(text, &x))).collect();
        spec.solve = self.solve.iter().filter_map(|text| grant(&mut rejected, "--solve", parse(text, &y))).collect();
        Ok(Granted { spec, chosen, rejected })
    }
}

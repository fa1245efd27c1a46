//! From a request to a spec, in two steps: what the first rows allow, and then what takes the whole columns.

use super::flags::{Corners, Request};
use crate::analysis::choice::{Chosen, ChosenColumns};
use crate::analysis::guess;
use crate::analysis::ranking::{Ranked, Ranking};
use crate::analysis::{
    BadValue, Filter, Hypothesis, Mistake, ModelSpec, Obstacle, Questions, Readings, Refusal, Region, Rejected, RowSet,
    RowSpec, Spec, Weights, value,
};
use crate::data::{Column, ReadError, Schema, Source, Table};
use crate::stats::{Shape, Span};

/// Up to this size, columns that are to be ranked are all parsed on the first reading.
const PARSED_AT_ONCE: u64 = 128 << 20;

/// As much of a request as the table allows. One mistake costs only its own flag.
#[derive(Clone, Debug, PartialEq)]
pub struct Resolved {
    pub spec: Spec,
    pub chosen: Chosen,
    pub rejected: Vec<Rejected>,
}

/// Looks up what flags name, and notes each one that fails.
struct Lookup<'a> {
    schema: &'a Schema,
    rejected: Vec<Rejected>,
}

impl Lookup<'_> {
    fn reject(&mut self, flag: &'static str, refusal: impl Into<Refusal>) {
        self.rejected.push(Rejected { flag, refusal: refusal.into() });
    }

    fn accept<T>(&mut self, flag: &'static str, found: Result<T, impl Into<Refusal>>) -> Option<T> {
        found.map_err(|refusal| self.reject(flag, refusal)).ok()
    }

    /// None of them unless the table has them all.
    fn rows(&mut self, flag: &'static str, named: &RowSet, rows: usize) -> RowSet {
        if named.end() > rows {
            self.reject(flag, Mistake::NoSuchRow { row: named.end(), last: rows });
            return RowSet::default();
        }
        named.clone()
    }

    fn column(&mut self, flag: &'static str, name: &Option<String>) -> Option<usize> {
        self.accept(flag, self.schema.find(name.as_deref()?))
    }

    /// A column, or a formula.
    fn numbers(&mut self, flag: &'static str, text: &Option<String>) -> Option<usize> {
        self.accept(flag, self.schema.find_or_derive(text.as_deref()?))
    }

    /// Each of them once.
    fn columns(&mut self, flag: &'static str, names: &[String]) -> Vec<usize> {
        let mut columns = Vec::new();
        for name in names {
            let found = self.accept(flag, self.schema.find_or_derive(name));
            columns.extend(found.filter(|column| !columns.contains(column)));
        }
        columns
    }

    fn weights(&mut self, name: &Option<String>) -> Weights {
        let rule = name.as_deref().and_then(Weights::of_rule);
        rule.or_else(|| self.numbers("--weights", name).map(Weights::Column)).unwrap_or(Weights::None)
    }

    fn filters(&mut self, flag: &'static str, texts: &[String]) -> Vec<Filter> {
        texts.iter().filter_map(|text| self.accept(flag, Filter::parse(text, self.schema))).collect()
    }

    fn values(&mut self, flag: &'static str, texts: &[String], column: &Column) -> Vec<f64> {
        texts.iter().filter_map(|text| self.accept(flag, value::parse(text, column))).collect()
    }
}

fn union(sets: &[RowSet]) -> RowSet {
    RowSet::of_runs(sets.iter().flat_map(|set| set.runs().iter().cloned()))
}

fn region(corners: &Corners, x: &Column, y: &Column) -> Result<Region, BadValue> {
    Ok(Region {
        x: Span::between(value::parse(&corners.x1, x)?, value::parse(&corners.x2, x)?),
        y: Span::between(value::parse(&corners.y1, y)?, value::parse(&corners.y2, y)?),
    })
}

impl Request {
    /// The source with the columns of its later rows too, if those of its first rows will not do.
    pub fn widened(&self, source: Source) -> Result<Source, ReadError> {
        if self.outline(&source).and_then(Resolved::in_full).is_ok() {
            return Ok(source);
        }
        Ok(source.with_late_columns()?.unwrap_or(source))
    }

    fn hypothesis(&self) -> Option<Hypothesis> {
        let hypothesis =
            Hypothesis { null: self.null_slope.unwrap_or(0.0), alternative: self.alternative.unwrap_or_default() };
        (self.null_slope.is_some() || self.alternative.is_some()).then_some(hypothesis)
    }

    /// As much of a spec as the first rows allow, which says what to parse while the rest is read.
    pub fn outline(&self, source: &Source) -> Result<Resolved, Refusal> {
        let mut lookup = Lookup { schema: source.schema(), rejected: Vec::new() };
        let ChosenColumns { x, y, chosen } =
            ChosenColumns::new(source, lookup.numbers("-x", &self.x), lookup.numbers("-y", &self.y))?;
        let model = ModelSpec {
            x,
            y,
            x_transform: self.x_transform.unwrap_or_default(),
            y_transform: self.y_transform.unwrap_or_default(),
            shape: Shape { degree: self.degree.unwrap_or(1).into(), intercept: !self.no_intercept },
            weights: lookup.weights(&self.weights),
            std_errors: self.se.unwrap_or_default(),
            group: lookup.column("--group", &self.group),
            method: self.method.unwrap_or_default(),
            ratio: self.ratio,
            errors: crate::analysis::ErrorColumns {
                x: lookup.numbers("--x-error", &self.x_error),
                y: lookup.numbers("--y-error", &self.y_error),
            },
            adjust: lookup.columns("--adjust", &self.adjust),
            cluster: lookup.column("--cluster", &self.cluster),
            differences: self.differences,
            bucket: self.bucket,
        };
        let rows = RowSpec {
            exclude: union(&self.rows.exclude),
            boxes: Vec::new(),
            missing: self.rows.missing.iter().map(String::as_str).collect(),
            filters: lookup.filters("--where", &self.rows.filters),
            standards: lookup.filters("--standards", &self.rows.standards),
            last: self.rows.last,
            include: union(&self.rows.include),
            label: lookup.column("--label", &self.label),
            dilution: lookup.numbers("--dilution", &self.dilution),
        };
        let mut hypothesis = self.hypothesis();
        if hypothesis.take_if(|_| !model.is_straight()).is_some() {
            lookup.reject(
                if self.null_slope.is_some() { "--null-slope" } else { "--alternative" },
                Mistake::SlopeTestOnCurve,
            );
        }
        let questions = Questions {
            level: self.level.unwrap_or(Questions::DEFAULT_LEVEL),
            hypothesis,
            readings: self.readings.unwrap_or(Readings::ONE),
            tolerance: self.tolerance.unwrap_or(Questions::DEFAULT_TOLERANCE),
            ..Questions::default()
        };
        Ok(Resolved { spec: Spec { model, rows, questions }, chosen, rejected: lookup.rejected })
    }

    /// The rest of an outline: the best x, and values in their columns' units.
    pub fn complete(&self, table: &Table, mut outline: Resolved) -> Result<Resolved, Refusal> {
        if outline.chosen.needs_ranking() {
            outline.take_best_x(table)?;
        }
        if let Chosen::ByGuess { keeps_x } = outline.chosen
            && let Some(best) = guess::best_pair(table, &outline.spec, keeps_x.then_some(outline.spec.model.x))?
        {
            outline.spec.model.x = best.x;
            outline.spec.model.y = best.y;
        }
        let Resolved { mut spec, chosen, rejected } = outline;
        let mut lookup = Lookup { schema: table.schema(), rejected };
        spec.rows.exclude = lookup.rows("--exclude", &spec.rows.exclude, table.rows());
        spec.rows.include = lookup.rows("--include", &spec.rows.include, table.rows());
        if self.exclude_box.is_empty() && self.predict.is_empty() && self.solve.is_empty() {
            return Ok(Resolved { spec, chosen, rejected: lookup.rejected });
        }
        table.keep(&spec.numeric_columns(table.schema()), &spec.rows.missing)?;
        let x = table.column_without(spec.model.x, &spec.rows.missing)?;
        let y = table.column_without(spec.model.y, &spec.rows.missing)?;
        let boxes = self.exclude_box.iter().map(|corners| region(corners, &x, &y));
        spec.rows.boxes = boxes.filter_map(|found| lookup.accept("--exclude-box", found)).collect();
        spec.questions.predict = lookup.values("--predict", &self.predict, &x);
        if spec.model.may_be_solved() {
            spec.questions.solve = lookup.values("--solve", &self.solve, &y);
        } else if !self.solve.is_empty() {
            lookup.reject("--solve", Mistake::SolvingOnCurve);
        }
        Ok(Resolved { spec, chosen, rejected: lookup.rejected })
    }
}

impl Resolved {
    /// A spec that needs no more resolving.
    pub fn settled(spec: Spec) -> Self {
        Self { spec, chosen: Chosen::Clearly, rejected: Vec::new() }
    }

    /// The columns to parse on the first reading.
    pub fn columns_to_parse(&self, source: &Source) -> Vec<usize> {
        if self.chosen.needs_ranking() {
            self.columns_to_rank(source)
        } else if self.chosen.is_guess() && source.size_in_bytes() < PARSED_AT_ONCE {
            [self.spec.numeric_columns(source.schema()), guess::candidates(source.schema())].concat()
        } else {
            self.spec.numeric_columns(source.schema())
        }
    }

    /// The same where all the columns are to be ranked. Unless the source is huge, that is all of them.
    pub fn columns_to_rank(&self, source: &Source) -> Vec<usize> {
        let schema = source.schema();
        let mut columns = self.spec.numeric_columns(schema);
        if source.size_in_bytes() < PARSED_AT_ONCE {
            columns.extend((0..schema.width()).filter(|&column| schema.columns[column].is_numeric()));
        }
        columns
    }

    /// Refuses unless every flag was taken.
    pub fn in_full(mut self) -> Result<Self, Refusal> {
        if self.rejected.is_empty() { Ok(self) } else { Err(self.rejected.remove(0).refusal) }
    }

    fn take_best_x(&mut self, table: &Table) -> Result<(), Refusal> {
        let ranking = Ranking::new(table, &self.spec)?;
        let model = &self.spec.model;
        let is_free = |column: &usize| {
            ![model.weights.column(), model.cluster, model.errors.x, model.errors.y].contains(&Some(*column))
                && !model.adjust.contains(column)
        };
        let contenders: Vec<&Ranked> = ranking.contenders().filter(|ranked| is_free(&ranked.column)).collect();
        let y = table.name(self.spec.model.y).to_owned();
        let best = contenders.first().ok_or(Obstacle::NoPredictor { y })?;
        let curved = ranking.curve_beating(best).map(|curved| curved.column).filter(is_free);
        self.spec.model.x = best.column;
        self.chosen = Chosen::ByCorrelation { compared: contenders.len(), curved };
        Ok(())
    }
}

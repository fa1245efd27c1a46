//! Where each row falls in a view.

use super::cloud::{Cloud, Density, Dot, MAX_DOTS};
use super::figure::Figure;
use super::geometry::{Point, Size};
use super::groups::mark_of;
use super::scale::Scales;
use super::view::{View, ViewOptions};
use crate::analysis::{Analysis, Region};
use crate::base::{Mask, Series};
use crate::stats::distributions::normal_quantile;
use crate::stats::{Block, Digits, Residuals, Sample};

const SCORE_BINS: usize = 1 << 14;

/// The normal score of each row, for the Q–Q plot.
#[derive(Clone)]
enum NormalScores {
    /// Sorted by row.
    Exact(Vec<RowValue>),
    /// Of the middle rank in each narrow bin of the residuals, which spares a sort of all the rows.
    Binned(Vec<f64>),
}

#[derive(Clone, Copy)]
struct RowValue {
    row: usize,
    value: f64,
}

/// Bins are narrowest near zero, where the rows are, and still hold any residual.
fn score_bin(studentized: f64) -> usize {
    let squeezed = studentized / (2.0 + studentized.abs());
    (((squeezed + 1.0) * (SCORE_BINS / 2) as f64) as usize).min(SCORE_BINS - 1)
}

/// The expected place of the value of some rank, from 1, among n normal ones: Φ⁻¹((rank − a) / (n + 1 − 2a)), with the
/// a of R's `ppoints`.
pub fn normal_score(rank: f64, n: usize) -> f64 {
    let offset = if n <= 10 { 0.375 } else { 0.5 };
    normal_quantile((rank - offset) / (n as f64 + 1.0 - 2.0 * offset))
}

impl NormalScores {
    fn new(analysis: &Analysis) -> Self {
        if analysis.model.n <= MAX_DOTS { Self::exact(analysis) } else { Self::binned(analysis) }
    }

    fn exact(analysis: &Analysis) -> Self {
        let keep = |all: &mut Vec<RowValue>, block: &Block, points: Coordinates| {
            let rows = points.y.iter().enumerate().map(|(i, &value)| RowValue { row: block.row(i), value });
            all.extend(rows.filter(|row| !row.value.is_nan()));
        };
        let mut rows = Projection::of_residuals(analysis).fold(analysis, Vec::new, keep, |a, b| [a, b].concat());
        rows.sort_by(|a, b| a.value.total_cmp(&b.value));
        let n = rows.len();
        for (row, rank) in rows.iter_mut().zip(1..) {
            row.value = normal_score(f64::from(rank), n);
        }
        rows.sort_by_key(|row| row.row);
        Self::Exact(rows)
    }

    fn binned(analysis: &Analysis) -> Self {
        let count = |bins: &mut Vec<u32>, _: &Block, points: Coordinates| {
            points.y.iter().filter(|t| !t.is_nan()).for_each(|&t| bins[score_bin(t)] += 1);
        };
        let add = |a: Vec<u32>, b: Vec<u32>| a.into_iter().zip(b).map(|(a, b)| a + b).collect();
        let counts = Projection::of_residuals(analysis).fold(analysis, || vec![0; SCORE_BINS], count, add);
        let n = counts.iter().sum::<u32>() as usize;
        let mut last_rank = 0.0;
        let mut scores = Vec::with_capacity(SCORE_BINS);
        for count in counts.into_iter().map(f64::from) {
            last_rank += count;
            scores.push(if count == 0.0 { f64::NAN } else { normal_score(last_rank - (count - 1.0) / 2.0, n) });
        }
        Self::Binned(scores)
    }

    fn of(&self, row: usize, studentized: f64) -> f64 {
        match self {
            Self::Exact(rows) => {
                rows.binary_search_by_key(&row, |known| known.row).map_or(f64::NAN, |at| rows[at].value)
            }
            Self::Binned(scores) => scores[score_bin(studentized)],
        }
    }
}

/// Where the points of one block fall.
#[derive(Clone, Copy)]
pub struct Coordinates<'a> {
    pub x: &'a [f64],
    pub y: &'a [f64],
}

impl Coordinates<'_> {
    pub fn point(&self, index: usize) -> Point {
        Point { x: self.x[index], y: self.y[index] }
    }
}

/// Some rows, as one view places them.
#[derive(Clone)]
pub struct Projection {
    view: View,
    /// In the units that are drawn.
    pub sample: Sample,
    /// Where the residuals are drawn against x on another scale than the model's, each row's place on it.
    x_places: Option<Series>,
    scores: Option<NormalScores>,
    lit_group: Option<usize>,
}

/// Room to work out one block's coordinates.
#[derive(Default)]
struct Scratch {
    residuals: Box<Residuals>,
    /// A coordinate that is not among the residuals' own figures.
    derived: Vec<f64>,
    /// y − x
    differences: Vec<f64>,
}

struct Folding<T> {
    state: T,
    scratch: Scratch,
}

impl Projection {
    /// Of the used rows.
    pub fn new(analysis: &Analysis, options: &ViewOptions) -> Self {
        let view = options.view;
        let scales = Scales::drawn(analysis, options);
        let drawn = scales.sample(analysis);
        if view == View::Fit {
            return Self { view, sample: drawn, x_places: None, scores: None, lit_group: options.lit_group };
        }
        Self {
            view,
            sample: analysis.sample().clone(),
            x_places: (!scales.x.is_like(Scales::of_model(analysis).x)).then_some(drawn.x),
            scores: (view == View::Qq).then(|| NormalScores::new(analysis)),
            lit_group: options.lit_group,
        }
    }

    /// The rows with x as it is drawn, in a view that shows x.
    pub fn with_drawn_x(&self) -> Sample {
        Sample { x: self.x_places.as_ref().unwrap_or(&self.sample.x).clone(), ..self.sample.clone() }
    }

    /// How many of the rows have no place on the axes of the variables.
    pub fn count_unplaced(&self) -> usize {
        let count = |total: &mut usize, block: &Block| {
            *total += block.x.iter().zip(block.y).filter(|(x, y)| x.is_nan() || y.is_nan()).count();
        };
        self.with_drawn_x().fold_with_lead(0, || 0, count, |early, late| early + late)
    }

    fn of_residuals(analysis: &Analysis) -> Self {
        Self::new(analysis, &ViewOptions::new(View::Residuals))
    }

    /// Of the rows that the user has set aside, which only the scatter shows.
    pub fn of_rows_aside(&self, analysis: &Analysis) -> Self {
        let sample = Sample { used: analysis.selection.aside.clone(), ..self.sample.clone() };
        Self { view: View::Fit, sample, x_places: None, scores: None, lit_group: self.lit_group }
    }

    fn coordinates<'a>(
        &self,
        analysis: &Analysis,
        block: &Block<'a>,
        row_of: impl Fn(usize) -> usize,
        scratch: &'a mut Scratch,
    ) -> Coordinates<'a> {
        if self.view == View::Fit {
            return Coordinates { x: block.x, y: block.y };
        }
        let Scratch { residuals: rows, derived, differences } = scratch;
        rows.digits = Digits::Twelve;
        analysis.model.diagnose(block, rows);
        let points = 0..block.len();
        derived.clear();
        match (self.view, &self.scores) {
            (View::Order | View::Cooks, _) => derived.extend(points.map(|i| (row_of(i) + 1) as f64)),
            (View::Scale, _) => derived.extend(points.map(|i| rows.studentized[i].abs().sqrt())),
            (View::Difference, _) => {
                derived.extend(points.clone().map(|i| block.x[i].midpoint(block.y[i])));
                differences.clear();
                differences.extend(points.map(|i| block.y[i] - block.x[i]));
            }
            (View::Histogram, _) => derived.resize(block.len(), 0.0),
            (_, Some(scores)) => derived.extend(points.map(|i| scores.of(row_of(i), rows.studentized[i]))),
            _ => {
                if let Some(places) = &self.x_places {
                    derived.extend(points.map(|i| places.get(row_of(i))));
                }
            }
        }
        let Coordinates { x, y } = match self.view {
            View::Residuals if self.x_places.is_some() => Coordinates { x: derived, y: &rows.studentized },
            View::Fit | View::Residuals => Coordinates { x: block.x, y: &rows.studentized },
            View::Fitted => Coordinates { x: &rows.fitted, y: &rows.residual },
            View::Qq | View::Order => Coordinates { x: derived, y: &rows.studentized },
            View::Histogram => Coordinates { x: &rows.studentized, y: derived },
            View::Scale => Coordinates { x: &rows.fitted, y: derived },
            View::Leverage => Coordinates { x: &rows.leverage, y: &rows.studentized },
            View::Difference => Coordinates { x: derived, y: differences },
            View::Cooks => Coordinates { x: derived, y: &rows.cooks_d },
        };
        Coordinates { x: &x[..block.len()], y: &y[..block.len()] }
    }

    /// Passes over the rows' coordinates, on all threads. `merge` gets earlier rows first.
    pub fn fold<T: Send>(
        &self,
        analysis: &Analysis,
        start: impl Fn() -> T + Sync,
        step: impl Fn(&mut T, &Block, Coordinates) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T {
        let start = || Folding { state: start(), scratch: Scratch::default() };
        let step = |folding: &mut Folding<T>, block: &Block| {
            step(&mut folding.state, block, self.coordinates(analysis, block, |i| block.row(i), &mut folding.scratch))
        };
        let merge = |early: Folding<T>, late: Folding<T>| Folding { state: merge(early.state, late.state), ..early };
        self.sample.fold_with_lead(0, start, step, merge).state
    }

    /// Where one row falls, if it is drawn at all.
    pub fn locate(&self, analysis: &Analysis, row: usize) -> Option<Point> {
        let is_drawn =
            self.sample.used.contains(row) || (self.view == View::Fit && analysis.selection.aside.contains(row));
        let observation = is_drawn.then(|| self.sample.observation(row))?;
        let point = self.coordinates(analysis, &observation.as_block(), |_| row, &mut Scratch::default()).point(0);
        point.is_finite().then_some(point)
    }

    fn group_mark(&self, analysis: &Analysis, row: usize) -> Option<usize> {
        Some(mark_of(analysis.groups()?, self.lit_group, analysis.group_code(row)))
    }

    fn only(&self, rows: Mask) -> Self {
        Self { sample: self.sample.only(rows), ..self.clone() }
    }

    /// Gives a figure the rows, with those of a lit group apart from the rest.
    pub fn fill(&self, figure: &mut Figure, analysis: &Analysis, grid: Size) {
        let Some((categories, code)) = analysis.categories.as_ref().zip(self.lit_group) else {
            figure.cloud = self.cloud(analysis, figure.frame, grid);
            return;
        };
        let lit = categories.rows_with(code).and(&self.sample.used);
        figure.cloud = self.only(Mask::clone(&self.sample.used).minus(&lit)).cloud(analysis, figure.frame, grid);
        figure.lit = self.only(lit).cloud(analysis, figure.frame, grid);
    }

    /// The rows as dots or, if they are many, counted on a grid of this size.
    pub fn cloud(&self, analysis: &Analysis, frame: Region, grid: Size) -> Cloud {
        if self.sample.used.count() <= MAX_DOTS {
            return Cloud::Dots(self.dots(analysis, MAX_DOTS, Point::is_finite));
        }
        let count = |density: &mut Density, block: &Block, points: Coordinates| {
            density.add(frame, points.x, points.y, |i| block.row(i))
        };
        let mut density = self.fold(analysis, || Density::new(grid), count, Density::merge);
        if analysis.categories.is_some() {
            density.mark_groups(|row| self.group_mark(analysis, row));
        }
        Cloud::Density(density)
    }

    /// The first rows that fall where they are wanted, up to `most`.
    pub fn dots(&self, analysis: &Analysis, most: usize, is_wanted: impl Fn(Point) -> bool + Sync) -> Vec<Dot> {
        let keep = |dots: &mut Vec<Dot>, block: &Block, points: Coordinates| {
            for index in (0..block.len()).filter(|&index| is_wanted(points.point(index))).take(most - dots.len()) {
                let row = block.row(index);
                dots.push(Dot { at: points.point(index), row, group: self.group_mark(analysis, row) });
            }
        };
        self.fold(analysis, Vec::new, keep, |early, late| early.into_iter().chain(late).take(most).collect())
    }
}

//! Where each row falls in a view.

use super::{Cloud, Density, Dot, View};
use crate::analysis::{Analysis, Region};
use crate::stats::distributions::normal_quantile;
use crate::stats::{Block, Residuals, Sample};

/// Up to this many rows, each is a point of its own.
pub const MAX_DOTS: usize = 2000;
const SCORE_BINS: usize = 1 << 14;

/// The normal score of each row, for the Q–Q plot.
enum Scores {
    /// Sorted by row.
    Exact(Vec<(usize, f64)>),
    /// Of the middle rank in each narrow bin of the residuals, which spares a sort of all the rows.
    Binned(Vec<f64>),
}

/// Bins are narrowest near zero, where the rows are, and still hold any residual.
fn score_bin(studentized: f64) -> usize {
    (((studentized / (2.0 + studentized.abs()) + 1.0) * (SCORE_BINS / 2) as f64) as usize).min(SCORE_BINS - 1)
}

/// The expected place of the value of some rank, from 1, among n normal ones. R's `ppoints`.
pub fn normal_score(rank: f64, n: usize) -> f64 {
    let offset = if n <= 10 { 0.375 } else { 0.5 };
    normal_quantile((rank - offset) / (n as f64 + 1.0 - 2.0 * offset))
}

impl Scores {
    fn new(analysis: &Analysis) -> Self {
        let (fit, rows) = (analysis.fit(), analysis.sample());
        if fit.n <= MAX_DOTS {
            let keep = |all: &mut Vec<_>, block: &Block, rows: &Residuals| {
                all.extend((0..block.len()).map(|i| (block.row(i), rows.studentized[i])).filter(|row| !row.1.is_nan()));
            };
            let mut all = fit.fold_residuals(rows, Vec::new, keep, |a, b| [a, b].concat());
            all.sort_by(|a, b| a.1.total_cmp(&b.1));
            let n = all.len();
            all.iter_mut().zip(1..).for_each(|(row, rank)| row.1 = normal_score(f64::from(rank), n));
            all.sort_by_key(|row| row.0);
            return Self::Exact(all);
        }
        let count = |bins: &mut Vec<u32>, block: &Block, rows: &Residuals| {
            rows.studentized[..block.len()].iter().filter(|t| !t.is_nan()).for_each(|&t| bins[score_bin(t)] += 1);
        };
        let add = |a: Vec<u32>, b: Vec<u32>| a.into_iter().zip(b).map(|(a, b)| a + b).collect();
        let bins = fit.fold_residuals(rows, || vec![0; SCORE_BINS], count, add);
        let (n, mut below) = (bins.iter().sum::<u32>() as usize, 0.0);
        let score = |count: u32| {
            below += f64::from(count);
            if count == 0 { f64::NAN } else { normal_score(below - f64::from(count - 1) / 2.0, n) }
        };
        Self::Binned(bins.into_iter().map(score).collect())
    }

    fn of(&self, row: usize, studentized: f64) -> f64 {
        match self {
            Self::Exact(rows) => rows.binary_search_by_key(&row, |row| row.0).map_or(f64::NAN, |place| rows[place].1),
            Self::Binned(scores) => scores[score_bin(studentized)],
        }
    }
}

pub struct Placer {
    view: View,
    /// In the units that are drawn.
    pub sample: Sample,
    scores: Option<Scores>,
}

#[derive(Default)]
struct Scratch {
    rows: Box<Residuals>,
    made: Vec<f64>,
}

impl Placer {
    pub fn new(analysis: &Analysis, view: View, original_scale: bool) -> Self {
        let sample = if original_scale { analysis.selection.original() } else { analysis.sample().clone() };
        Self { view, sample, scores: (view == View::Qq).then(|| Scores::new(analysis)) }
    }

    /// The x and y of a block's points, whose rows `row` gives.
    fn place<'a>(
        &self,
        analysis: &Analysis,
        block: &Block<'a>,
        row: impl Fn(usize) -> usize,
        scratch: &'a mut Scratch,
    ) -> (&'a [f64], &'a [f64]) {
        if self.view == View::Fit {
            return (block.x, block.y);
        }
        let (Scratch { rows, made }, points) = (scratch, 0..block.len());
        rows.fill(analysis.fit(), block);
        made.clear();
        match (self.view, &self.scores) {
            (View::Order | View::Cooks, _) => made.extend(points.map(|i| (row(i) + 1) as f64)),
            (View::Scale, _) => made.extend(points.map(|i| rows.studentized[i].abs().sqrt())),
            (View::Histogram, _) => made.resize(block.len(), 0.0),
            (_, Some(scores)) => made.extend(points.map(|i| scores.of(row(i), rows.studentized[i]))),
            _ => {}
        }
        let (x, y): (&[f64], &[f64]) = match self.view {
            View::Fit | View::Residuals => (block.x, &rows.studentized),
            View::Fitted => (&rows.fitted, &rows.residual),
            View::Qq | View::Order => (made, &rows.studentized),
            View::Histogram => (&rows.studentized, made),
            View::Scale => (&rows.fitted, made),
            View::Leverage => (&rows.leverage, &rows.studentized),
            View::Cooks => (made, &rows.cooks_d),
        };
        (&x[..block.len()], &y[..block.len()])
    }

    /// Passes over the x and y of a sample's points.
    pub fn fold<T: Send>(
        &self,
        (analysis, sample): (&Analysis, &Sample),
        start: impl Fn() -> T + Sync,
        step: impl Fn(&mut T, &Block, (&[f64], &[f64])) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T {
        let step = |(state, scratch): &mut (T, Scratch), block: &Block| {
            step(state, block, self.place(analysis, block, |i| block.row(i), scratch))
        };
        sample.fold_with_lead(0, || (start(), Scratch::default()), step, |a, b| (merge(a.0, b.0), a.1)).0
    }

    /// Where one row falls, if it is drawn at all.
    pub fn locate(&self, analysis: &Analysis, row: usize) -> Option<(f64, f64)> {
        let drawn = self.sample.used.contains(row) || self.view == View::Fit && analysis.selection.aside.contains(row);
        let crate::stats::Observation { x, y, weight: w } = drawn.then(|| self.sample.observation(row))?;
        let (point, mut scratch) = (([x], [y], [w]), Scratch::default());
        let (x, y) = self.place(analysis, &Block::new(&point.0, &point.1, Some(&point.2)), |_| row, &mut scratch);
        (x[0].is_finite() && y[0].is_finite()).then(|| (x[0], y[0]))
    }

    /// The points of a sample, counted on a grid of this size if they are many.
    pub fn cloud(&self, analysis: &Analysis, sample: &Sample, frame: Region, size: (usize, usize)) -> Cloud {
        let group = |row: usize| analysis.group_code(row);
        if sample.used.count() <= MAX_DOTS {
            let keep = |dots: &mut Vec<Dot>, block: &Block, (x, y): (&[f64], &[f64])| {
                let drawn = (0..block.len()).filter(|&i| x[i].is_finite() && y[i].is_finite());
                dots.extend(drawn.map(|i| Dot { x: x[i], y: y[i], row: block.row(i), group: group(block.row(i)) }));
            };
            return Cloud::Dots(self.fold((analysis, sample), Vec::new, keep, |a, b| [a, b].concat()));
        }
        let count =
            |grid: &mut Density, block: &Block, points: (&[f64], &[f64])| grid.add(frame, points, |i| block.row(i));
        let mut grid = self.fold((analysis, sample), || Density::new(size), count, Density::merge);
        if analysis.categories.is_some() {
            grid.groups = grid
                .cells
                .iter()
                .map(|&(count, row)| (count > 0).then(|| group(row as usize))?.map(|code| code as u8))
                .collect();
        }
        Cloud::Density(grid)
    }
}

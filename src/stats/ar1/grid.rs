//! The posterior of ρ by the midpoint rule, on a grid that closes in on where the weight is.

use std::f64::consts::PI;

use super::gls::Gls;
use super::sums::LaggedSums;

const CELLS: usize = 128;
/// A cell whose log likelihood is this far below the highest does not count: 10 standard deviations of a normal.
const NEGLIGIBLE_DROP: f64 = 50.0;
/// Each round but the last at least halves the range, and can cut it by a factor of 40.
const MOST_ROUNDS: usize = 12;
/// The prior chance, in forecasts, that the errors are a random walk. Without it, a walk of 300 rows looks a little
/// like a series that returns to its trend, and the 95% interval 100 steps ahead holds only 88% of the time, not 93%.
const CHANCE_OF_WALK: f64 = 0.25;
/// So near to ρ = 1 that every figure of a forecast is at its limit.
const WALK_ANGLE: f64 = 1e-12;

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub weight: f64,
    pub fit: Gls,
}

pub struct Grid {
    /// By rising angle. Their weights add up to 1.
    pub cells: Vec<Cell>,
    /// Of one cell, as an angle.
    width: f64,
}

impl Grid {
    /// `None` where no ρ has a likelihood.
    pub fn new(sums: &LaggedSums) -> Option<Self> {
        let mut grid = Self::between(sums, 0.0, PI)?;
        for _ in 0..MOST_ROUNDS {
            // As far as the middles of the cells that were dropped, since a narrow peak may lie anywhere between.
            let low = (grid.cells.first()?.fit.angle - grid.width).max(0.0);
            let high = (grid.cells.last()?.fit.angle + grid.width).min(PI);
            if high - low > grid.width * CELLS as f64 / 2.0 {
                break;
            }
            grid = Self::between(sums, low, high)?;
        }
        Some(grid)
    }

    /// The cells that count, of those between two angles.
    fn between(sums: &LaggedSums, low: f64, high: f64) -> Option<Self> {
        let width = (high - low) / CELLS as f64;
        let mut fits: Vec<Gls> = (0..CELLS).map(|cell| Gls::new(sums, low + (cell as f64 + 0.5) * width)).collect();
        fits.retain(|fit| fit.ln_likelihood.is_finite());
        let highest = fits.iter().map(|fit| fit.ln_likelihood).reduce(f64::max)?;
        fits.retain(|fit| fit.ln_likelihood > highest - NEGLIGIBLE_DROP);
        let likelihood = |fit: &Gls| (fit.ln_likelihood - highest).exp();
        let total: f64 = fits.iter().map(likelihood).sum();
        Some(Self { cells: fits.iter().map(|&fit| Cell { weight: likelihood(&fit) / total, fit }).collect(), width })
    }

    /// The cells under a prior that sets aside a share for ρ = 1 itself, with one more cell for that.
    pub fn with_walk(&self, sums: &LaggedSums) -> Vec<Cell> {
        let fit = Gls::new(sums, WALK_ANGLE);
        let prior_of_cell = (1.0 - CHANCE_OF_WALK) * self.width / PI;
        let beside = |cell: &Cell| cell.weight * (fit.ln_likelihood - cell.fit.ln_likelihood).exp();
        let odds = self.cells.first().map_or(0.0, beside) * CHANCE_OF_WALK / prior_of_cell;
        let walk = Some(Cell { weight: odds, fit }).filter(|_| odds.is_finite());
        let total = 1.0 + walk.map_or(0.0, |walk| walk.weight);
        walk.iter().chain(&self.cells).map(|&cell| Cell { weight: cell.weight / total, ..cell }).collect()
    }

    /// With each cell's weight spread evenly over it.
    pub fn median_rho(&self) -> f64 {
        let mut to_go = 0.5;
        for cell in &self.cells {
            if cell.weight >= to_go {
                return (cell.fit.angle + (to_go / cell.weight - 0.5) * self.width).cos();
            }
            to_go -= cell.weight;
        }
        f64::NAN
    }
}

//! Where a crowd of rows is thick enough to be filled, and how deep its shade is, for each quarter of a cell's height.

use crate::draw::labels::Cell;
use crate::plot::{Figure, Size};

pub const QUARTERS: usize = 4;
/// With so many rows in each quarter, specks would fill a cell and say no more.
const CROWDED_FROM: u32 = 4;
/// In quarters. A line needs a whole cell, so it would cut steps into a thinner fill or a thinner core.
const THINNEST_CORE: usize = 9;
/// In quarters, for the shades on each side of the core. A cell has only two colours.
const THINNEST_BAND: usize = 3;
/// A quarter and its eight neighbours vote on whether it lies in a crowd. Its own column has 9 of the 15 votes, so a
/// stripe of rows is kept, and is not widened.
const VOTES_IN_OWN_COLUMN: u32 = 3;
const MAJORITY: u32 = 8;
pub const SHADES: usize = 6;

/// From 0 for the outskirts to one less than `SHADES` for the core.
pub type Shade = usize;

pub struct Shading {
    grid: Size,
    shades: Vec<Option<Shade>>,
}

/// The rows in each quarter.
struct Counts {
    grid: Size,
    rows: Vec<u32>,
}

/// The indices of a place and of its neighbours.
fn around(index: usize, grid: Size) -> impl Iterator<Item = usize> {
    let near = |centre: usize, count: usize| centre.saturating_sub(1)..count.min(centre + 2);
    let columns = near(index % grid.width, grid.width);
    near(index / grid.width, grid.height).flat_map(move |row| columns.clone().map(move |at| row * grid.width + at))
}

impl Counts {
    fn new(figure: &Figure, grid: Size) -> Self {
        let mut counts = Self { grid, rows: vec![0; grid.area()] };
        figure.cloud.each(figure.frame, |dot, rows| {
            if dot.at.is_in_frame() {
                counts.rows[Cell::holding(dot.at, grid).index(grid)] += rows;
            }
        });
        counts
    }

    /// The mean logarithm of the rows about a quarter, if it lies in a crowd. Its neighbours have a vote on that, which
    /// closes holes and leaves thin streaks to be specks.
    fn log_density(&self, index: usize) -> Option<f64> {
        let column = index % self.grid.width;
        let mut votes = 0;
        let mut crowded = 0;
        let mut product = 1.0;
        for near in around(index, self.grid).filter(|&near| self.rows[near] >= CROWDED_FROM) {
            votes += if near % self.grid.width == column { VOTES_IN_OWN_COLUMN } else { 1 };
            crowded += 1;
            product *= f64::from(self.rows[near]);
        }
        (votes >= MAJORITY).then(|| product.ln() / f64::from(crowded))
    }
}

/// The crowd's typical height in quarters: the mean of its upright runs, each weighted by its own length.
fn thickness(densities: &[Option<f64>], grid: Size) -> usize {
    let mut quarters = 0;
    let mut squares = 0;
    for column in 0..grid.width {
        let is_crowded: Vec<bool> = densities.iter().skip(column).step_by(grid.width).map(Option::is_some).collect();
        for run in is_crowded.split(|is_crowded| !is_crowded) {
            quarters += run.len();
            squares += run.len().pow(2);
        }
    }
    squares / quarters.max(1)
}

/// Turns the logarithm of a density into a shade.
struct Steps {
    floor: f64,
    peak: f64,
    /// The share of the crowd's thickness that its core takes.
    core: f64,
    /// How many shades lie around the core.
    bands: usize,
}

impl Steps {
    /// There are no more shades than the cells can part, or than the rows can tell from chance. Finer ones would show as
    /// light and dark patches.
    fn new(densities: &[Option<f64>], thickness: usize) -> Self {
        let floor = f64::from(CROWDED_FROM).ln();
        let highest = densities.iter().flatten().copied().fold(floor, f64::max);
        // Four standard errors of the logarithm of nine Poisson counts.
        let peak = highest - 4.0 / (9.0 * highest.exp()).sqrt();
        let doublings = ((peak - floor) / std::f64::consts::LN_2) as usize;
        let bands = ((thickness - THINNEST_CORE) / (2 * THINNEST_BAND)).min(doublings).min(SHADES - 1);
        let core = (THINNEST_CORE as f64 / thickness as f64).max(1.0 / (bands + 1) as f64);
        Self { floor, peak, core, bands }
    }

    /// A few shades are taken from the middle of the scale, where neighbours are alike.
    fn shade(&self, log_density: f64) -> Shade {
        // The logarithm of a normal density falls as a square, so this root makes its bands equally wide.
        let outwards = ((self.peak - log_density).max(0.0) / (self.peak - self.floor)).sqrt();
        let band = ((outwards - self.core) / (1.0 - self.core) * self.bands as f64).ceil() as usize;
        (SHADES - 1 + self.bands) / 2 - band.min(self.bands)
    }
}

impl Shading {
    /// `None` where specks show the rows better.
    pub fn new(figure: &Figure, area: Size) -> Option<Self> {
        let grid = Size { height: QUARTERS * area.height, ..area };
        let counts = Counts::new(figure, grid);
        let densities: Vec<Option<f64>> = (0..grid.area()).map(|index| counts.log_density(index)).collect();
        let thickness = thickness(&densities, grid);
        if thickness < THINNEST_CORE {
            return None;
        }
        let steps = Steps::new(&densities, thickness);
        Some(Self { grid, shades: densities.iter().map(|density| density.map(|log| steps.shade(log))).collect() })
    }

    /// The quarters of a cell, from its top.
    pub fn of(&self, cell: Cell) -> [Option<Shade>; QUARTERS] {
        std::array::from_fn(|quarter| self.shades[Cell { row: QUARTERS * cell.row + quarter, ..cell }.index(self.grid)])
    }
}

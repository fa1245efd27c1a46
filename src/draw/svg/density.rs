//! Many rows as a smooth field, which is drawn as translucent layers, one for each of its contours.

use std::collections::{BTreeMap, BTreeSet};

use contour::ContourBuilder;

use crate::draw::labels::Cell;
use crate::draw::patches::Patch;
use crate::plot::{Point, Size};

/// So many that the eye sees no steps.
const LAYERS: usize = 24;
/// The rows in a cell at which shading starts, and those up to which each is also a speck.
const SHADED_FROM: f64 = 0.6;
const SPECKS_UP_TO: f64 = 1.5;
/// The size of a file must have a bound, whatever the number of rows.
const MOST_SPECKS: usize = 6000;
/// A cell with so many rows is shaded in full, if none has more. A thin cloud thus stays pale.
const LEAST_PEAK: f64 = 8.0;
const PALEST: f64 = 0.2;
/// Passes of the blur. A cell counts for one group only, so the groups' shares need many more than the rows.
const PASSES_FOR_ROWS: usize = 2;
const PASSES_FOR_SHARES: usize = 30;

/// All of the plane where the rows lie at least so thick.
pub struct Layer {
    pub group: Option<usize>,
    pub opacity: f64,
    /// Closed outlines as shares of the frame. One inside another is a hole.
    pub rings: Vec<Vec<Point>>,
}

/// A number of rows for each cell of a grid.
#[derive(Clone)]
struct Field {
    grid: Size,
    rows: Vec<f64>,
}

impl Field {
    fn new(patches: &[Patch], grid: Size, passes: usize, count: impl Fn(&Patch) -> f64) -> Self {
        let mut field = Self { grid, rows: vec![0.0; grid.area()] };
        for patch in patches {
            field.rows[patch.cell.index(grid)] = count(patch);
        }
        (0..passes).for_each(|_| field.blur());
        field
    }

    /// Blurred, but not out over the edge of the data, where it would show rows that are not there.
    fn of_all_rows(patches: &[Patch], grid: Size) -> Self {
        let mut field = Self::new(patches, grid, PASSES_FOR_ROWS, |patch| patch.rows.into());
        // Just outside a straight edge this is a quarter, and just inside it three quarters.
        let occupied = Self::new(patches, grid, 1, |_| 1.0);
        for (rows, share) in field.rows.iter_mut().zip(occupied.rows) {
            *rows *= (4.0 * share - 1.0).clamp(0.0, 1.0);
        }
        field
    }

    /// One pass of the binomial filter 1, 2, 1 in each direction.
    fn blur(&mut self) {
        let Size { width, height } = self.grid;
        let mut across = self.rows.clone();
        for (blurred, row) in across.chunks_mut(width).zip(self.rows.chunks(width)) {
            for column in 0..width {
                let beside = row[column.saturating_sub(1)] + row[(column + 1).min(width - 1)];
                blurred[column] = row[column] / 2.0 + beside / 4.0;
            }
        }
        for (row, blurred) in self.rows.chunks_mut(width).enumerate() {
            let above = row.saturating_sub(1) * width;
            let below = (row + 1).min(height - 1) * width;
            for column in 0..width {
                let beside = across[above + column] + across[below + column];
                blurred[column] = across[row * width + column] / 2.0 + beside / 4.0;
            }
        }
    }

    fn rings(&self, level: f64) -> Vec<Vec<Point>> {
        let Size { width, height } = self.grid;
        let is_smoothed = true;
        // It fails only if the values do not fill the grid.
        let contours = ContourBuilder::new(width, height, is_smoothed).lines(&self.rows, &[level]).unwrap_or_default();
        let mut rings = Vec::new();
        for ring in contours.iter().flat_map(|contour| contour.geometry()) {
            let corners = ring.coords().map(|at| Point { x: at.x / width as f64, y: 1.0 - at.y / height as f64 });
            rings.push(corners.collect());
        }
        rings
    }
}

pub struct Density {
    /// One for each colour.
    fields: BTreeMap<Option<usize>, Field>,
    /// The rows in a cell at which the palest layer lies.
    floor: f64,
    specks_below: f64,
}

/// The rows about each cell, shared out among the colours that are found near it.
fn fields_by_colour(patches: &[Patch], grid: Size) -> BTreeMap<Option<usize>, Field> {
    let all = Field::of_all_rows(patches, grid);
    let colours: BTreeSet<Option<usize>> = patches.iter().map(|patch| patch.group).collect();
    if colours.len() <= 1 {
        return colours.into_iter().map(|colour| (colour, all.clone())).collect();
    }
    let any_near = Field::new(patches, grid, PASSES_FOR_SHARES, |_| 1.0);
    let mut fields = BTreeMap::new();
    for colour in colours {
        let mut field = Field::new(patches, grid, PASSES_FOR_SHARES, |patch| f64::from(patch.group == colour));
        for (index, near) in field.rows.iter_mut().enumerate().filter(|(_, near)| **near > 0.0) {
            *near *= all.rows[index] / any_near.rows[index];
        }
        fields.insert(colour, field);
    }
    fields
}

impl Density {
    pub fn new(patches: &[Patch], grid: Size) -> Self {
        let fields = fields_by_colour(patches, grid);
        let mut density = Self { fields, floor: SHADED_FROM, specks_below: SPECKS_UP_TO };
        let mut thicknesses: Vec<f64> = patches.iter().map(|patch| density.at(patch.cell)).collect();
        if thicknesses.len() > MOST_SPECKS {
            let (_, last, _) = thicknesses.select_nth_unstable_by(MOST_SPECKS, f64::total_cmp);
            density.specks_below = last.min(SPECKS_UP_TO);
            // Whatever is no speck must be shaded.
            density.floor = SHADED_FROM.min(0.9 * density.specks_below / density.fields.len() as f64);
        }
        density
    }

    fn at(&self, cell: Cell) -> f64 {
        self.fields.values().map(|field| field.rows[cell.index(field.grid)]).sum()
    }

    /// Whether the rows about a cell are so few that shading alone could lose them.
    pub fn is_thin_at(&self, cell: Cell) -> bool {
        self.at(cell) < self.specks_below
            || self.fields.values().all(|field| field.rows[cell.index(field.grid)] < self.floor)
    }

    /// From the palest up. Together their opacity grows as a root of the number of rows, which shows the core and keeps
    /// the outskirts apart.
    pub fn layers(&self) -> Vec<Layer> {
        let peak = self.fields.values().flat_map(|field| &field.rows).copied().fold(LEAST_PEAK, f64::max);
        let count = if self.fields.len() > 1 { LAYERS / 2 } else { LAYERS };
        // Groups must show through each other.
        let deepest = if self.fields.len() > 1 { 0.7 } else { 0.97 };
        let mut layers = Vec::new();
        let mut light_left = 1.0;
        for step in 0..count {
            let depth = step as f64 / count as f64;
            let level = self.floor + (peak - self.floor) * depth.powf(2.5);
            let light = 1.0 - PALEST - (deepest - PALEST) * depth;
            for (&group, field) in &self.fields {
                layers.push(Layer { group, opacity: 1.0 - light / light_left, rings: field.rings(level) });
            }
            light_left = light;
        }
        layers.retain(|layer| !layer.rings.is_empty());
        layers
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::patches::Weight;

    #[test]
    fn shading_stops_within_half_a_cell_of_the_rows() {
        let grid = Size { width: 20, height: 20 };
        let cells = (0..20).flat_map(|row| (5..10).map(move |column| Cell { column, row }));
        let patches: Vec<Patch> =
            cells.map(|cell| Patch { cell, rows: 5000, group: None, weight: Weight::Shaded, depth: 1.0 }).collect();
        let layers = Density::new(&patches, grid).layers();
        assert_eq!(layers.len(), LAYERS);
        let mut corners = layers.iter().flat_map(|layer| layer.rings.iter().flatten());
        assert!(corners.all(|corner| (4.5..=10.5).contains(&(20.0 * corner.x))));
    }
}

//! Running totals that can be merged.

use super::Double;

/// The weight, mean and sum of squared deviations of some values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Values are summed as distances from the first, so that equal values give exactly no spread.
    origin: f64,
    weight: Double,
    sum: Double,
    squares: Double,
}

impl Tally {
    pub fn add(&mut self, value: f64, weight: f64) {
        if self.weight.hi == 0.0 {
            self.origin = value;
        }
        let distance = value - self.origin;
        self.weight.accumulate(Double::new(weight));
        self.sum.accumulate(Double::new(weight * distance));
        self.squares.accumulate(Double::new(weight * distance * distance));
    }

    pub fn merge(self, other: Self) -> Self {
        if self.weight.hi == 0.0 || other.weight.hi == 0.0 {
            return if other.weight.hi == 0.0 { self } else { other };
        }
        let shift = other.origin - self.origin;
        let moved = other.sum + other.weight.times(shift);
        let squares = self.squares + other.squares + (other.sum + moved).times(shift);
        Self { origin: self.origin, weight: self.weight + other.weight, sum: self.sum + moved, squares }
    }

    pub fn weight(&self) -> f64 {
        self.weight.value()
    }

    pub fn mean(&self) -> f64 {
        self.origin + (self.sum / self.weight).value()
    }

    /// The weighted sum of squares about the mean.
    pub fn scatter(&self) -> f64 {
        (self.squares - self.sum * self.sum / self.weight).value().max(0.0)
    }

    /// The sample standard deviation, where each weight is 1.
    pub fn sd(&self) -> f64 {
        (self.scatter() / (self.weight() - 1.0)).sqrt()
    }
}

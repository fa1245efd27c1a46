//! Running totals that can be merged.

use super::double::Double;

/// The weight, mean and sum of squared deviations of some values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Values are summed as distances from the first, so that equal values give exactly no spread.
    origin: f64,
    /// Σw
    weight: Double,
    /// Σwd, where d is the distance from the origin.
    sum: Double,
    /// Σwd²
    squares: Double,
}

impl Tally {
    fn is_empty(&self) -> bool {
        self.weight.hi == 0.0
    }

    pub fn add(&mut self, value: f64, weight: f64) {
        if self.is_empty() {
            self.origin = value;
        }
        let distance = value - self.origin;
        self.weight.accumulate(Double::new(weight));
        self.sum.accumulate(Double::new(weight * distance));
        self.squares.accumulate(Double::new(weight * distance * distance));
    }

    /// The tally of both sets of values. The other's sums move to this origin by Σw(d + c) = Σwd + cΣw and
    /// Σw(d + c)² = Σwd² + c(Σwd + Σw(d + c)).
    pub fn merge(self, other: Self) -> Self {
        if other.is_empty() {
            return self;
        }
        if self.is_empty() {
            return other;
        }
        let shift = other.origin - self.origin;
        let moved = other.sum + other.weight.times(shift);
        let squares = self.squares + other.squares + (other.sum + moved).times(shift);
        Self { origin: self.origin, weight: self.weight + other.weight, sum: self.sum + moved, squares }
    }

    /// Σw, which is the count where each weight is 1.
    pub fn weight(&self) -> f64 {
        self.weight.value()
    }

    /// Σwx / Σw
    pub fn mean(&self) -> f64 {
        self.origin + (self.sum / self.weight).value()
    }

    /// The weighted sum of squares about the mean: Σwd² − (Σwd)² / Σw.
    pub fn scatter(&self) -> f64 {
        (self.squares - self.sum * self.sum / self.weight).value().max(0.0)
    }

    /// The sample standard deviation, where each weight is 1.
    pub fn sd(&self) -> f64 {
        (self.scatter() / (self.weight() - 1.0)).sqrt()
    }
}

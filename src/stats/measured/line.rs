//! A straight line with the errors of its height and its slope.

#[derive(Clone, Copy, Debug)]
pub struct UncertainLine {
    /// The x at which the errors of the height and the slope are uncorrelated.
    pub pivot: f64,
    pub height: f64,
    pub slope: f64,
    pub height_std_error: f64,
    pub slope_std_error: f64,
}

impl UncertainLine {
    pub fn at(&self, x: f64) -> f64 {
        self.height + self.slope * (x - self.pivot)
    }

    pub fn std_error_at(&self, x: f64) -> f64 {
        self.height_std_error.hypot(self.slope_std_error * (x - self.pivot))
    }
}

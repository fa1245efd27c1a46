//! Tukey's bisquare, as a function of u, a residual over the scale.

#[derive(Clone, Copy)]
pub struct Bisquare {
    /// c: a row with |u| beyond this has no weight.
    cutoff: f64,
}

impl Bisquare {
    /// Its loss averages ½ for normal errors, so the scale estimates σ and withstands half of the rows.
    pub const RESISTANT: Self = Self { cutoff: 1.547_64 };
    /// 95% as efficient as least squares for normal errors.
    pub const EFFICIENT: Self = Self { cutoff: 4.685_061 };

    /// 1 − (u / c)², and 0 beyond c.
    fn nearness(self, u: f64) -> f64 {
        (1.0 - u * u * self.cutoff.powi(-2)).max(0.0)
    }

    /// ρ(u) = 1 − (1 − (u / c)²)³
    pub fn loss(self, u: f64) -> f64 {
        1.0 - self.nearness(u).powi(3)
    }

    /// ρ′(u) = 6 ψ(u) / c²
    pub fn loss_derivative(self, u: f64) -> f64 {
        6.0 * self.psi(u) / self.cutoff.powi(2)
    }

    /// w(u) = (1 − (u / c)²)²
    pub fn weight(self, u: f64) -> f64 {
        self.nearness(u).powi(2)
    }

    /// ψ(u) = u w(u)
    pub fn psi(self, u: f64) -> f64 {
        u * self.weight(u)
    }

    /// ψ′(u) = (1 − (u / c)²) (1 − 5 (u / c)²)
    pub fn psi_derivative(self, u: f64) -> f64 {
        let nearness = self.nearness(u);
        nearness * (5.0 * nearness - 4.0)
    }
}

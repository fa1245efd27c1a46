//! Small, quick least squares on standardised values. It only chooses among models: no figure from here is reported.

use crate::stats::distributions::t_critical;

/// A term is left out when the terms before it leave less than this share of its sum of squares.
const ALIASED: f64 = 1e-10;
/// A fit that leaves less than this share of y's sum of squares is perfect. All such fits tie.
const PERFECT: f64 = 1e-13;

/// The weighted sums of products of `N` columns, of which the last is y. Only the upper triangle is kept.
#[derive(Clone, Copy)]
pub struct Products<const N: usize> {
    sums: [[f64; N]; N],
}

/// The least-squares fit of the last column on the others.
pub struct Solution<const N: usize> {
    /// The last is −1, so that the product with a row is its fitted value less its y.
    coefficients: [f64; N],
    pub sse: f64,
    /// The sum of squares of the last term that the terms before it leave unexplained.
    pub sxx: f64,
}

/// A slope and the half width of its 95% interval.
#[derive(Clone, Copy)]
pub struct Slope {
    pub estimate: f64,
    pub margin: f64,
}

impl<const N: usize> Products<N> {
    pub const ZERO: Self = Self { sums: [[0.0; N]; N] };

    pub fn of(rows: impl IntoIterator<Item = [f64; N]>) -> Self {
        let mut products = Self::ZERO;
        for row in rows {
            products.add_row(&row, 1.0);
        }
        products
    }

    pub fn add_row(&mut self, row: &[f64; N], weight: f64) {
        for i in 0..N {
            let weighted = weight * row[i];
            for (sum, value) in self.sums[i][i..].iter_mut().zip(&row[i..]) {
                *sum += weighted * value;
            }
        }
    }

    pub fn add(&mut self, other: &Self, weight: f64) {
        for (sum, value) in self.sums.as_flattened_mut().iter_mut().zip(other.sums.as_flattened()) {
            *sum += weight * value;
        }
    }

    /// Solves the normal equations X′WX b = X′Wy by Gaussian elimination.
    pub fn solve(&self) -> Solution<N> {
        let y = N - 1;
        let mut reduced = self.sums;
        let mut is_kept = [false; N];
        for term in 0..y {
            let pivot_row = reduced[term];
            is_kept[term] = pivot_row[term] > ALIASED * self.sums[term][term];
            if !is_kept[term] {
                continue;
            }
            for later in term + 1..N {
                let multiple = pivot_row[later] / pivot_row[term];
                for column in later..N {
                    reduced[later][column] -= multiple * pivot_row[column];
                }
            }
        }
        let mut coefficients = [0.0; N];
        coefficients[y] = -1.0;
        for term in (0..y).rev().filter(|&term| is_kept[term]) {
            let known: f64 = (term + 1..N).map(|later| reduced[term][later] * coefficients[later]).sum();
            coefficients[term] = -known / reduced[term][term];
        }
        Solution { coefficients, sse: reduced[y][y].max(PERFECT * self.sums[y][y]), sxx: reduced[y - 1][y - 1] }
    }

    /// Σ w e² over these rows, about a fit that may have been made to others.
    pub fn sse_about(&self, fit: &Solution<N>) -> f64 {
        let b = &fit.coefficients;
        let mut sse = 0.0;
        for i in 0..N {
            let off_diagonal: f64 = (i + 1..N).map(|j| self.sums[i][j] * b[j]).sum();
            sse += b[i] * (self.sums[i][i] * b[i] + 2.0 * off_diagonal);
        }
        sse.max(0.0)
    }
}

impl<const N: usize> Solution<N> {
    pub fn residual(&self, row: &[f64; N]) -> f64 {
        -row.iter().zip(&self.coefficients).map(|(value, b)| value * b).sum::<f64>()
    }

    pub fn coefficient(&self, term: usize) -> f64 {
        self.coefficients[term]
    }

    /// The coefficient of the last term: b ± t √(SSE / df / Sxx).
    pub fn slope(&self, df: f64) -> Slope {
        Slope { estimate: self.coefficients[N - 2], margin: margin((self.sse / df / self.sxx).sqrt(), df) }
    }

    /// −(n/2) ln(SSE/n): the normal log-likelihood at its maximum, less the constant (n/2) ln 2πe.
    pub fn log_likelihood(&self, n: f64) -> f64 {
        -n / 2.0 * (self.sse / n).ln()
    }
}

/// The half width of a 95% interval.
pub fn margin(std_error: f64, df: f64) -> f64 {
    if df >= 1.0 { t_critical(0.95, df) * std_error } else { f64::INFINITY }
}

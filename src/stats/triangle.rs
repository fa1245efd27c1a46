//! The R of a QR decomposition, built up from blocks of rows (Golub and Van Loan 2013, sections 5.2 and 6.5).

use crate::stats::matrix::dot;

/// An upper triangular R such that R′R = A′A, for the matrix A of all the rows added.
#[derive(Clone)]
pub struct Triangle {
    columns: Vec<Vec<f64>>,
}

impl Triangle {
    pub fn zero(size: usize) -> Self {
        Self { columns: vec![vec![0.0; size]; size] }
    }

    /// Adds rows, given as columns. One Householder reflection for each column folds them into R.
    pub fn add_rows(&mut self, mut block: Vec<Vec<f64>>) {
        for j in 0..self.columns.len() {
            let (done, later) = block.split_at_mut(j + 1);
            let tail = &done[j];
            let tail_squares = dot(tail, tail);
            if !tail_squares.is_normal() {
                continue;
            }
            // The reflection is in v = (head, tail), and its sign is the one for which head does not cancel.
            let old_pivot = self.columns[j][j];
            let new_pivot = -(old_pivot * old_pivot + tail_squares).sqrt().copysign(old_pivot);
            let head = old_pivot - new_pivot;
            let v_squares = head * head + tail_squares;
            self.columns[j][j] = new_pivot;
            for (above, below) in self.columns[j + 1..].iter_mut().zip(later) {
                let multiple = 2.0 * (head * above[j] + dot(tail, below)) / v_squares;
                above[j] -= multiple * head;
                for (entry, v) in below.iter_mut().zip(tail) {
                    *entry -= multiple * v;
                }
            }
        }
    }

    pub fn into_columns(self) -> Vec<Vec<f64>> {
        self.columns
    }

    /// The R of the rows of both.
    pub fn merge(mut self, other: Self) -> Self {
        self.add_rows(other.columns);
        self
    }

    /// The R of the same rows without one column.
    pub fn without(mut self, column: usize) -> Self {
        self.columns.remove(column);
        Self::zero(self.columns.len()).merge(self)
    }

    /// The norm of what the earlier columns leave of a column.
    pub fn pivot(&self, column: usize) -> f64 {
        self.columns[column][column].abs()
    }

    pub fn sum_of_squares(&self, column: usize) -> f64 {
        dot(&self.columns[column], &self.columns[column])
    }

    /// The norm of the residuals of a column on the first `count` columns.
    pub fn residual_norm(&self, column: usize, count: usize) -> f64 {
        let rest = &self.columns[column][count..];
        dot(rest, rest).sqrt()
    }

    /// The coefficients of a column on the first `count` columns, by back substitution.
    pub fn regression(&self, column: usize, count: usize) -> Vec<f64> {
        let mut b = self.columns[column][..count].to_vec();
        for j in (0..count).rev() {
            b[j] /= self.columns[j][j];
            for i in 0..j {
                b[i] -= self.columns[j][i] * b[j];
            }
        }
        b
    }

    /// g′(A′A)⁻¹g = |R⁻ᵀg|², over as many of the first columns as g has entries. It leaves R⁻ᵀg in g's place.
    pub fn variance_of_combination(&self, g: &mut [f64]) -> f64 {
        self.solve_transposed(g);
        dot(g, g)
    }

    /// Replaces g by R⁻ᵀg, by forward substitution.
    pub fn solve_transposed(&self, g: &mut [f64]) {
        for j in 0..g.len() {
            g[j] = (g[j] - dot(&self.columns[j][..j], &g[..j])) / self.columns[j][j];
        }
    }
}

//! Small symmetric matrices of inner products, with a row and a column for each term of a model.

use super::shape::Terms;

/// Boxed, since passes hand it from thread to thread.
#[derive(Clone, Debug, Default)]
pub struct GramMatrix {
    entries: Box<Terms<Terms<f64>>>,
}

impl GramMatrix {
    /// Adds X′X, for the matrix X with these columns.
    pub fn add_columns(&mut self, columns: &[Vec<f64>]) {
        for (j, one) in columns.iter().enumerate() {
            for (k, other) in columns[..=j].iter().enumerate() {
                self.entries[j][k] += dot(one, other);
                self.entries[k][j] = self.entries[j][k];
            }
        }
    }

    /// The sum of two matrices.
    pub fn merge(mut self, other: Self) -> Self {
        for (entry, more) in self.entries.as_flattened_mut().iter_mut().zip(other.entries.as_flattened()) {
            *entry += more;
        }
        self
    }

    pub fn multiply_by(&mut self, factor: f64) {
        for entry in self.entries.as_flattened_mut() {
            *entry *= factor;
        }
    }

    /// Entry j of the product with a vector.
    pub fn row_times(&self, j: usize, vector: &[f64]) -> f64 {
        dot(&self.entries[j][..vector.len()], vector)
    }

    /// tr(M)
    pub fn trace(&self) -> f64 {
        self.entries.iter().enumerate().map(|(k, row)| row[k]).sum()
    }

    /// tr(M²), which for a symmetric matrix is the sum of its squared entries.
    pub fn trace_of_square(&self) -> f64 {
        let entries = self.entries.as_flattened();
        dot(entries, entries)
    }
}

/// The inner product, in four partial sums so that the additions overlap.
pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    const WIDTH: usize = 4;
    let (one_chunks, one_rest) = one.as_chunks::<WIDTH>();
    let (other_chunks, other_rest) = other.as_chunks::<WIDTH>();
    let mut partial_sums = [0.0; WIDTH];
    for (one, other) in one_chunks.iter().zip(other_chunks) {
        for lane in 0..WIDTH {
            partial_sums[lane] += one[lane] * other[lane];
        }
    }
    let rest: f64 = one_rest.iter().zip(other_rest).map(|(a, b)| a * b).sum();
    partial_sums.iter().sum::<f64>() + rest
}

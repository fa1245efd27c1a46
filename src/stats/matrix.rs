//! Small symmetric matrices, with a row and a column for each term of a model.

use super::shape::Terms;
use crate::base::lanes::LANES;

/// Jacobi's method converges quadratically, and needs far fewer sweeps than this.
const MOST_SWEEPS: usize = 30;

/// Boxed, since passes hand it from thread to thread.
#[derive(Clone, Debug, Default)]
pub struct GramMatrix {
    entries: Box<Terms<Terms<f64>>>,
}

impl GramMatrix {
    /// Adds X′X, for the matrix X with these columns.
    #[inline(always)]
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

/// A symmetric matrix of any size, kept as its lower triangle, row by row.
#[derive(Clone, Debug)]
pub struct Symmetric {
    size: usize,
    triangle: Vec<f64>,
}

/// A symmetric matrix as Σ λ v v′.
pub struct Spectrum {
    values: Vec<f64>,
    /// One after another.
    vectors: Vec<f64>,
}

impl Symmetric {
    pub fn zero(size: usize) -> Self {
        Self { size, triangle: vec![0.0; size * (size + 1) / 2] }
    }

    /// Where an entry lies in the triangle.
    fn place(j: usize, k: usize) -> usize {
        let row = j.max(k);
        row * (row + 1) / 2 + j.min(k)
    }

    pub fn triangle(&self) -> &[f64] {
        &self.triangle
    }

    pub fn get(&self, j: usize, k: usize) -> f64 {
        self.triangle[Self::place(j, k)]
    }

    fn set(&mut self, j: usize, k: usize, entry: f64) {
        self.triangle[Self::place(j, k)] = entry;
    }

    /// Adds `entry(j, k)` to each entry.
    pub fn add_entries(&mut self, entry: impl Fn(usize, usize) -> f64) {
        for j in 0..self.size {
            for (k, sum) in self.triangle[Self::place(j, 0)..][..=j].iter_mut().enumerate() {
                *sum += entry(j, k);
            }
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.add_entries(|j, k| other.get(j, k));
    }

    /// Adds weight × v v′.
    pub fn add_outer(&mut self, weight: f64, vector: &[f64]) {
        self.add_entries(|j, k| weight * vector[j] * vector[k]);
    }

    /// Entry j of the product with a vector.
    pub fn row_times(&self, j: usize, vector: &[f64]) -> f64 {
        vector.iter().enumerate().map(|(k, part)| self.get(j, k) * part).sum()
    }

    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        (0..self.size).map(|j| self.row_times(j, vector)).collect()
    }

    /// v′Mv
    pub fn quadratic_form(&self, vector: &[f64]) -> f64 {
        dot(vector, &self.times(vector))
    }

    /// Eigenvalues and eigenvectors by cyclic Jacobi rotations: Golub and Van Loan (2013), section 8.5.
    pub fn spectrum(mut self) -> Spectrum {
        let size = self.size;
        let mut vectors = vec![0.0; size * size];
        vectors.iter_mut().step_by(size + 1).for_each(|diagonal| *diagonal = 1.0);
        let negligible = f64::EPSILON * dot(&self.triangle, &self.triangle).sqrt();
        for _ in 0..MOST_SWEEPS {
            let mut is_diagonal = true;
            for (j, k) in (0..size).flat_map(|k| (0..k).map(move |j| (j, k))) {
                if self.get(j, k).abs() > negligible {
                    self.rotate(j, k, &mut vectors);
                    is_diagonal = false;
                }
            }
            if is_diagonal {
                break;
            }
        }
        Spectrum { values: (0..size).map(|k| self.get(k, k)).collect(), vectors }
    }

    /// Turns axes j and k, and those two vectors, through the angle θ that makes entry (j, k) zero.
    fn rotate(&mut self, j: usize, k: usize, vectors: &mut [f64]) {
        let entry = self.get(j, k);
        let cot_twice = (self.get(k, k) - self.get(j, j)) / (2.0 * entry);
        let tan = cot_twice.signum() / (cot_twice.abs() + (1.0 + cot_twice * cot_twice).sqrt());
        let cos = (1.0 + tan * tan).sqrt().recip();
        let sin = tan * cos;
        let turn = |along_j: f64, along_k: f64| (cos * along_j - sin * along_k, sin * along_j + cos * along_k);
        self.set(j, j, self.get(j, j) - tan * entry);
        self.set(k, k, self.get(k, k) + tan * entry);
        self.set(j, k, 0.0);
        for other in 0..self.size {
            if other != j && other != k {
                let (along_j, along_k) = turn(self.get(other, j), self.get(other, k));
                self.set(other, j, along_j);
                self.set(other, k, along_k);
            }
            let in_j = j * self.size + other;
            let in_k = k * self.size + other;
            (vectors[in_j], vectors[in_k]) = turn(vectors[in_j], vectors[in_k]);
        }
    }
}

impl Spectrum {
    /// Each λ with its v.
    pub fn pairs(&self) -> impl Iterator<Item = (f64, &[f64])> {
        self.values.iter().copied().zip(self.vectors.chunks(self.values.len()))
    }
}

/// The inner product, in several partial sums so that the additions overlap.
#[inline(always)]
pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    const WIDTH: usize = 2 * LANES;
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

//! A straight line whose errors follow uₜ = ρ uₜ₋₁ + εₜ in file order, with the doubt about ρ carried into every interval.
//!
//! Generalised least squares at each ρ gives a t distribution for any figure. These are mixed by the restricted
//! likelihood of ρ, under a prior even in arcsin ρ (Zellner and Tiao 1964; Berger and Yang 1994).
//! Forecasts also give a share of the prior to ρ = 1, a random walk.

mod gls;
mod grid;
mod mixture;
mod posterior;
mod sums;

pub use posterior::{Marginal, Posterior};

//! Order statistics, and a key that sorts numbers as integers.

use super::defined::defined;

pub const SIGN_BIT: u64 = 1 << 63;

/// The value of rank `rank`, from 0. Reorders `values`, so that the smaller ones come before it.
pub fn order_statistic(values: &mut [f64], rank: usize) -> f64 {
    let (_, value, _) = values.select_nth_unstable_by(rank, f64::total_cmp);
    *value
}

/// The middle value, or the mean of the two in the middle.
pub fn median(mut values: Vec<f64>) -> Option<f64> {
    if values.is_empty() {
        return None;
    }
    let count = values.len();
    let upper = order_statistic(&mut values, count / 2);
    let lower_half = &values[..count.div_ceil(2)];
    let lower = lower_half.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    // Halving first keeps the sum in range.
    defined(lower / 2.0 + upper / 2.0)
}

/// An integer that sorts as the number does, with the two zeros equal.
pub fn sort_key(value: f64) -> u64 {
    // Adding zero turns −0 into +0.
    let bits = (value + 0.0).to_bits();
    let is_negative = bits & SIGN_BIT != 0;
    if is_negative { !bits } else { bits | SIGN_BIT }
}

//! Summaries of one column of finite numbers.

pub fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted
}

/// The upper of the two middle values. NaN if there are none.
pub fn median(mut values: Vec<f64>) -> f64 {
    if values.is_empty() {
        return f64::NAN;
    }
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}

pub fn least(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::INFINITY, f64::min)
}

pub fn greatest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}

/// How often each distinct value occurs.
pub struct Ties {
    pub distinct: usize,
    pub commonest: usize,
}

impl Ties {
    pub fn of(values: &[f64]) -> Self {
        let sizes: Vec<usize> = sorted(values).chunk_by(|a, b| a == b).map(<[f64]>::len).collect();
        Self { distinct: sizes.len(), commonest: sizes.into_iter().max().unwrap_or(0) }
    }
}

/// (rank − ½) / n for each value, where equal values share their mean rank.
pub fn rank_shares(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]));
    let mut shares = vec![0.0; values.len()];
    let mut below = 0.0;
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        for &point in tied {
            shares[point] = (below + tied.len() as f64 / 2.0) / values.len() as f64;
        }
        below += tied.len() as f64;
    }
    shares
}

/// Values with mean 0 and mean square 1.
pub struct Standardised {
    pub values: Vec<f64>,
    /// The logarithm of the standard deviation that they were divided by.
    pub ln_spread: f64,
}

impl Standardised {
    /// `None` if the values are constant, or any is not finite.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<f64> = values.into_iter().collect();
        let n = values.len() as f64;
        // Dividing by the greatest size first keeps the squares from overflowing or vanishing.
        let size = values.iter().fold(0.0, |size: f64, value| size.max(value.abs()));
        let origin = values.first()? / size;
        values.iter_mut().for_each(|value| *value = *value / size - origin);
        let mean = values.iter().sum::<f64>() / n;
        let spread = (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / n).sqrt();
        values.iter_mut().for_each(|value| *value = (*value - mean) / spread);
        (spread > 0.0).then(|| Self { values, ln_spread: size.ln() + spread.ln() })
    }
}

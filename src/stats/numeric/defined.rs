//! Where NaN ends. Inside a formula it stands for "undefined", and a result says so with `None`.

/// A figure that may be undefined: NaN and the infinities become `None`.
pub fn defined(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

//! Expected values are from `robustbase::lmrob`.

use super::MmLine;

/// The Hertzsprung-Russell diagram of the cluster CYG OB1 (Rousseeuw and Leroy 1987).
const LOG_TEMPERATURE: [f64; 47] = [
    4.37, 4.56, 4.26, 4.56, 4.30, 4.46, 3.84, 4.57, 4.26, 4.37, 3.49, 4.43, 4.48, 4.01, 4.29, 4.42, 4.23, 4.42, 4.23,
    3.49, 4.29, 4.29, 4.42, 4.49, 4.38, 4.42, 4.29, 4.38, 4.22, 3.48, 4.38, 4.56, 4.45, 3.49, 4.23, 4.62, 4.53, 4.45,
    4.53, 4.43, 4.38, 4.45, 4.50, 4.45, 4.55, 4.45, 4.42,
];
const LOG_LIGHT: [f64; 47] = [
    5.23, 5.74, 4.93, 5.74, 5.19, 5.46, 4.65, 5.27, 5.57, 5.12, 5.73, 5.45, 5.42, 4.05, 4.26, 4.58, 3.94, 4.18, 4.18,
    5.89, 4.38, 4.22, 4.42, 4.85, 5.02, 4.66, 4.66, 4.90, 4.39, 6.05, 4.42, 5.10, 5.22, 6.29, 4.34, 5.62, 5.10, 5.22,
    5.18, 5.57, 4.62, 5.06, 5.34, 5.34, 5.54, 4.98, 4.50,
];

#[test]
fn four_giants_do_not_turn_the_main_sequence() {
    let line = MmLine::of(&LOG_TEMPERATURE, &LOG_LIGHT).unwrap();
    assert!((line.slope - 2.25316).abs() < 1e-4, "{line:?}");
    assert!((line.slope_std_error - 0.76906).abs() < 1e-4, "{line:?}");
    let strays: Vec<usize> =
        (1..=47).filter(|row| line.is_stray(LOG_TEMPERATURE[row - 1], LOG_LIGHT[row - 1])).collect();
    assert_eq!(strays, [11, 20, 30, 34]);
}

#[test]
fn the_units_do_not_matter() {
    let line = MmLine::of(&LOG_TEMPERATURE.map(|x| x + 1e8), &LOG_LIGHT.map(|y| y * 1e200)).unwrap();
    assert!((line.slope / 1e200 - 2.25316).abs() < 1e-4, "{line:?}");
    assert!((line.slope_std_error / 1e200 - 0.76906).abs() < 1e-4, "{line:?}");
}

#[test]
fn most_points_exactly_on_a_line_give_it_with_a_scale_of_zero() {
    let x: Vec<f64> = (0..20).map(|row| f64::from(row) / 10.0).collect();
    let y: Vec<f64> = x.iter().map(|&x| if x < 1.25 { 0.7 + 0.3 * x } else { 9.0 * x * x }).collect();
    let line = MmLine::of(&x, &y).unwrap();
    assert!((line.slope - 0.3).abs() < 1e-12, "{line:?}");
    assert_eq!(line.scale, 0.0);
    assert_eq!(x.iter().zip(&y).filter(|&(&x, &y)| line.is_stray(x, y)).count(), 7);
    assert_eq!(MmLine::of(&x, &[4.0; 20]).unwrap().slope, 0.0);
}

#[test]
fn points_that_fix_no_line_give_none() {
    assert!(MmLine::of(&[], &[]).is_none());
    assert!(MmLine::of(&[1.0, 2.0], &[1.0, 2.0]).is_none());
    assert!(MmLine::of(&[1.0; 3], &[1.0, 2.0, 3.0]).is_none());
    assert!(MmLine::of(&[1.0, 2.0, 3.0], &[1.0, f64::NAN, 3.0]).is_none());
}

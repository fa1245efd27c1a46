//! Rank correlations, loess and Theil–Sen.

use super::common::{noisy_sample, observations};
use crate::base::Cancel;
use crate::stats::{Sample, loess, other_lines, ranks};
use crate::testing::assert_digits;

#[test]
fn kendall_matches_a_count_of_all_pairs() {
    let sample = noisy_sample(700, 4);
    let points = observations(&sample);
    let sign = |a: f64, b: f64| f64::from(a.total_cmp(&b) as i8);
    let mut score = 0.0;
    let mut untied_in_x = 0.0;
    let mut untied_in_y = 0.0;
    for one in &points {
        for other in &points {
            score += sign(one.x, other.x) * sign(one.y, other.y);
            untied_in_x += sign(one.x, other.x).abs();
            untied_in_y += sign(one.y, other.y).abs();
        }
    }
    assert_digits(ranks::ranks(&sample).kendall.estimate.unwrap(), score / (untied_in_x * untied_in_y).sqrt(), 14);
}

#[test]
fn few_ranks_have_exact_p_values_and_more_never_beat_the_count_of_pairings() {
    let p_values = |y: &[f64]| {
        let x: Vec<f64> = (0..y.len()).map(|i| i as f64).collect();
        let ranks = ranks::ranks(&Sample::new(&x, y));
        [ranks.spearman.p.unwrap(), ranks.kendall.p.unwrap()]
    };
    assert_eq!(p_values(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]), [2.0 / 720.0; 2]);
    // Of the 24 orders, the two ways to place the tie at the bottom, and the two at the top.
    assert_eq!(p_values(&[1.0, 1.0, 2.0, 3.0]), [4.0 / 24.0; 2]);
    // cor.test(1:9, y, method = ..., exact = TRUE)
    let [spearman, kendall] = p_values(&[2.0, 1.0, 5.0, 3.0, 9.0, 4.0, 8.0, 6.0, 7.0]);
    assert_digits(spearman, 0.0432539682539683, 12);
    assert_digits(kendall, 0.0751763668430334, 12);
    let rising: Vec<f64> = (0..10).map(f64::from).collect();
    assert_eq!(p_values(&rising)[0], 2.0 / 3_628_800.0);
}

#[test]
fn binned_loess_follows_a_parabola_as_the_exact_one_would() {
    let x: Vec<f64> = (0..20_000).map(|i| (f64::from(i) / 5000.0).powi(3)).collect();
    let smooth = loess::Loess::new(&Sample::new(&x, &x.iter().map(|x| 5.0 + x * x).collect::<Vec<_>>()));
    for x in [0.0, 0.5, 8.0, 40.0, 63.9] {
        assert!((smooth.at(x) - 5.0 - x * x).abs() < 0.02, "at {x}");
    }
}

#[test]
fn theil_sen_can_be_cancelled_on_all_pairs_and_on_random_ones() {
    for n in [100, other_lines::ALL_PAIRS_LIMIT + 1] {
        let sample = noisy_sample(n, 6);
        let cancel = Cancel::default();
        assert!(cancel.run(|| other_lines::theil_sen(&sample)).is_some(), "{n} rows");
        cancel.cancel();
        assert!(cancel.run(|| other_lines::theil_sen(&sample)).is_none(), "{n} rows");
    }
}

use rand::SeedableRng;
use rand_distr::{Distribution, LogNormal, StandardNormal, StudentT};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Course, Scaled, Strength};
use crate::testing::{assert_digits, table};

fn strength(x: &[f64], y: &[f64]) -> Strength {
    Strength::of(&Scaled::new(x), &Scaled::new(y))
}

const MTCARS: &str = include_str!("../../../assets/mtcars.csv");
const ANSCOMBE: &str = include_str!("../../../assets/anscombe.csv");

fn in_sample(text: &str, x: &str, y: &str) -> Strength {
    let table = table(text);
    let [x, y] = [x, y].map(|name| table.column(table.schema().find(name).unwrap()).unwrap());
    strength(x.values.slice(0..table.rows()), y.values.slice(0..table.rows()))
}

fn draw(law: impl Distribution<f64>, n: usize, random: &mut Xoshiro256PlusPlus) -> Vec<f64> {
    (0..n).map(|_| law.sample(random)).collect()
}

#[test]
fn strength_is_what_r_gives() {
    // summary(lm(mpg ~ qsec, mtcars))$adj.r.squared
    let line = in_sample(MTCARS, "qsec", "mpg");
    assert_digits(line.share, 0.147806197603046, 11);
    assert_eq!(line.course, Course::Rises);
    // 1 - PRESS / SST of lm(mpg ~ splines::bs(disp, knots = 167.6, degree = 1), mtcars)
    let curve = in_sample(MTCARS, "disp", "mpg");
    assert_digits(curve.share, 0.822956520271742, 11);
    assert_eq!(curve.course, Course::Curves);
}

#[test]
fn strength_tells_anscombes_four_apart() {
    let [cloud, curve, line_and_stray, stray_alone] =
        [1, 2, 3, 4].map(|set| in_sample(ANSCOMBE, &format!("x{set}"), &format!("y{set}")));
    assert!(!cloud.is_curve() && curve.is_curve() && !line_and_stray.is_curve());
    assert!(curve.share > 0.9 && line_and_stray.share > 0.999);
    assert_eq!(stray_alone.share, 0.0);
}

#[test]
fn one_outlier_neither_makes_nor_hides_strength() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut x = draw(StandardNormal, 100, random);
    let mut noise = draw(StandardNormal, 100, random);
    let mut falling: Vec<f64> = x.iter().zip(&noise).map(|(x, noise)| 0.1 * noise - x).collect();
    for column in [&mut x, &mut noise, &mut falling] {
        column[7] = 1e4;
    }
    assert!(strength(&x, &noise).share < 0.1);
    assert!(strength(&x, &falling).share > 0.98 && strength(&x, &falling).course == Course::Falls);
}

#[test]
fn strength_finds_no_curves_in_noise() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    for n in [5, 10, 20, 50, 300] {
        let mut curves = 0;
        for _ in 0..500 {
            let x = draw(LogNormal::new(0.0, 1.0).unwrap(), n, random);
            curves += usize::from(strength(&x, &draw(StudentT::new(3.0).unwrap(), n, random)).is_curve());
        }
        assert!(curves <= 5, "{curves} curves in 500 samples of {n}");
    }
}

#[test]
fn strength_of_a_wave_is_its_share_of_the_variance() {
    let x: Vec<f64> = (0..2000).map(|row| f64::from(row) / 2000.0 * 4.0 * std::f64::consts::PI).collect();
    let noise = draw(StandardNormal, x.len(), &mut Xoshiro256PlusPlus::seed_from_u64(3));
    let y: Vec<f64> = x.iter().zip(&noise).map(|(x, noise)| 2.0 * x.cos() + noise).collect();
    let mean = y.iter().sum::<f64>() / y.len() as f64;
    let total: f64 = y.iter().map(|y| (y - mean).powi(2)).sum();
    let of_true_wave = 1.0 - noise.iter().map(|noise| noise * noise).sum::<f64>() / total;
    let found = strength(&x, &y);
    assert!(found.is_curve() && (found.share - of_true_wave).abs() < 0.02, "{found:?} against {of_true_wave}");
}

//! Tails and quantiles against R.

use super::common::assert_case;
use crate::stats::assumptions::shapiro::shapiro_wilk;
use crate::stats::distributions::{chi_square_interval, f_tail, normal_quantile, t_critical, t_two_sided};
use crate::testing::assert_digits;

#[test]
fn t_and_chi_square_hold_from_one_to_a_hundred_million_degrees_of_freedom() {
    // df, qt(0.975), 2 * pt(-c(0.1, 2.5, 12)), qchisq(c(0.025, 0.975))
    #[rustfmt::skip]
    let from_r = [
        (1.0, 12.706204736174694, [0.9365489651388929, 0.2422378831816867, 0.05292935211917974], (0.0009820691171752562, 5.023886187314885)),
        (2.0, 4.302652729749462, [0.9294654384141401, 0.1296117202215108, 0.00687293367715846], (0.05063561596857975, 7.377758908227871)),
        (30.0, 2.042272456301238, [0.9210096117902711, 0.018115649068066706, 5.580185415199261e-13], (16.790772265566627, 46.97924224367115)),
        (1e3, 1.9623390808264076, [0.9203643690236042, 0.012578567801090797, 4.324057386774503e-31], (914.257153799259, 1089.5309127749135)),
        (1e6, 1.9599663568141066, [0.9203443454920432, 0.012419489502163233, 3.571685124765059e-33], (997230.0871432901, 1002773.701467926)),
        (1e7, 1.959964221767205, [0.9203443274505524, 0.012419346536578455, 3.55483205093466e-33], (9991236.669053895, 10008767.11955781)),
        (1e8, 1.9599640082627663, [0.920344325646403, 0.012419332240054535, 3.553150964268973e-33], (99972283.81786752, 100027719.97074424)),
    ];
    for (df, quantile, tails, (low, high)) in from_r {
        let case = format!("{df} degrees of freedom");
        assert_case(&case, t_critical(0.95, df), quantile, 13);
        for (t, tail) in [0.1, 2.5, 12.0].into_iter().zip(tails) {
            assert_case(&format!("{case}, t = {t}"), t_two_sided(t, df), tail, 12);
        }
        assert_case(&case, chi_square_interval(0.95, df).low, low, 12);
        assert_case(&case, chi_square_interval(0.95, df).high, high, 12);
    }
}

#[test]
fn the_f_tail_holds_where_both_degrees_of_freedom_are_large() {
    assert_digits(f_tail(3.2, 2.0, 10.0), 0.0842909133538738, 13);
    assert_digits(f_tail(1.002, 5e6, 5e6), 0.012746979373114465, 11);
    assert_digits(f_tail(1.05, 9998.0, 1e7), 0.00024994561760280083, 11);
    assert_digits(f_tail(40.0, 2.0, 1e8), 4.248422229467153e-18, 11);
}

#[test]
fn meaningless_arguments_give_nan_and_no_panic() {
    let figures = [
        t_two_sided(f64::NAN, 5.0),
        t_two_sided(1.0, 0.0),
        t_critical(0.95, 0.0),
        f_tail(-1.0, 1.0, 1.0),
        normal_quantile(f64::NAN),
    ];
    assert!(figures.iter().all(|figure| figure.is_nan()), "{figures:?}");
    assert_eq!([t_two_sided(f64::INFINITY, 3.0), t_two_sided(1e200, 30.0), t_two_sided(0.0, 3.0)], [0.0, 0.0, 1.0]);
}

#[test]
fn shapiro_wilk_matches_r_in_each_range_of_its_approximation() {
    // shapiro.test((i * i * 7) %% 13 + sqrt(i)) for i in 1:n
    for (n, w, p) in [
        (3, 0.9999178722500034, 0.9826917848557585),
        (4, 0.9807686394789442, 0.9065133234018505),
        (11, 0.9775947124151623, 0.9513100632923686),
        (12, 0.9837345629014457, 0.9944331775834879),
        (5000, 0.9581200799732781, 1.0829854477545671e-35),
    ] {
        let own = shapiro_wilk((1..=n).map(|i: u32| f64::from(i * i * 7 % 13) + f64::from(i).sqrt()).collect());
        assert_case(&format!("{n} values"), own.w, w, 10);
        assert_case(&format!("{n} values"), own.p, p, 7);
    }
}

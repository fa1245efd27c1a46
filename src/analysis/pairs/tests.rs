use super::survey::in_batches;
use super::{Overview, Pair, candidates, survey};
use crate::analysis::choice::Chosen;
use crate::analysis::{Spec, guess};
use crate::data::Table;
use crate::request::{Request, Resolved, RowRequest};
use crate::testing::{assert_digits, sample, table};

fn overview(table: &Table, filters: &[&str]) -> Overview {
    let rows = RowRequest { filters: filters.iter().map(|&filter| filter.into()).collect(), ..RowRequest::default() };
    let spec = Request { rows, ..Request::default() }.outline(table.source()).unwrap().spec;
    survey(table, &spec.rows, &candidates(table.schema()), |_| ()).unwrap()
}

fn written(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    (0..rows).fold(format!("{header}\n"), |text, number| text + &row(number) + "\n")
}

/// From 0 to 100 in no order, and in another for each `salt`.
fn scrambled(row: usize, salt: usize) -> usize {
    (row + 3).pow(2) * (salt + row) % 101
}

#[test]
fn each_pair_is_on_the_rows_that_both_have() {
    let air = sample("airquality", |_| ()).table.clone();
    // cor(Ozone, Solar.R, use = "complete")
    for (filters, n, r) in [(&[][..], 111, 0.348341692993603), (&["Month > 6"][..], 78, 0.404948750745337)] {
        let pair = overview(&air, filters).pair(0, 1).unwrap();
        assert_eq!(pair.n, n);
        assert_digits(pair.r.unwrap(), r, 13);
    }
}

#[test]
fn batches_of_columns_give_the_same_pairs() {
    let cars = sample("mtcars", |_| ());
    let columns = candidates(cars.schema());
    let batched = in_batches(&cars.table, &cars.spec.rows, columns.chunks(3).collect(), |_| ()).unwrap();
    assert_eq!(batched.pairs.len(), 55);
    assert_eq!(batched.pairs, overview(&cars.table, &[]).pairs);
}

#[test]
fn pairs_of_awkward_columns_keep_their_digits() {
    // On the three rows that `few` has, `far` is 1, 2, 3 above a billion and `few` is 1, 3, 2, so r is 1/2.
    let text = written("far,few,huge,same", 9000, |row| match row {
        8190..8193 => format!("{},{},{}e200,7", 1_000_000_000 + row - 8189, [1, 3, 2][row - 8190], row - 8189),
        _ => format!("{},,{}e200,7", row % 5, row % 5),
    });
    let found = overview(&table(text), &[]);
    for other in [0, 2] {
        assert_digits(found.pair(1, other).unwrap().r.unwrap(), 0.5, 12);
    }
    assert!(matches!(found.pair(0, 3), Some(Pair { n: 9000, r: None, strength: None, .. })));
}

#[test]
fn related_columns_stand_together_among_the_pairs() {
    let text = written("a1,b1,a2,b2", 60, |row| {
        let [a, b] = [1, 40].map(|salt| scrambled(row, salt));
        format!("{a},{b},{},{}", a + row % 3, b + row % 17)
    });
    let order = overview(&table(text), &[]).order;
    assert_eq!(order[..2], [0, 2]);
}

fn resolved(text: &str, y: Option<&str>) -> Resolved {
    let table = table(text);
    let request = Request { y: y.map(Into::into), ..Request::default() };
    request.complete(&table, request.outline(table.source()).unwrap()).unwrap()
}

#[test]
fn the_guess_passes_over_pairs_that_say_nothing() {
    let text = written("year,row,OrderId,km,miles,minutes,noise,other", 80, |row| {
        let km = scrambled(row, 1) * 10;
        let minutes = km + 2 * scrambled(row, 50);
        format!("2013,{row},{},{km},{},{minutes},{},{}", 3 * minutes + row, km * 5 / 8, scrambled(row, 20), row % 7)
    });
    let model = resolved(&text, None).spec.model;
    let mut taken = [model.x, model.y];
    taken.sort_unstable();
    assert!(taken == [3, 5] || taken == [4, 5], "{taken:?}");
}

#[test]
fn the_guess_among_pairs_takes_time_as_x() {
    let text =
        written("level,noise,year", 60, |row| format!("{},{},{}", 5 * row + row % 9, scrambled(row, 1), 1950 + row));
    let model = resolved(&text, None).spec.model;
    assert_eq!([model.x, model.y], [2, 0]);
}

#[test]
fn a_curve_among_the_pairs_is_hinted_at_and_x_has_no_claim() {
    let text = written("x,temp,humidity,power", 101, |row| {
        let power = row.abs_diff(50).pow(2);
        format!("{},{row},{},{power}", scrambled(row, 1), power / 40 + scrambled(row, 30))
    });
    let Resolved { spec, chosen, .. } = resolved(&text, Some("power"));
    assert_eq!((spec.model.x, chosen), (2, Chosen::ByCorrelation { compared: 3, curved: Some(1) }));
}

#[test]
fn a_guess_finds_the_pair_at_the_far_end_of_a_short_wide_table() {
    use rand::{RngExt, SeedableRng};
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut text = (0..60).map(|column| format!("noise {column},")).collect::<String>() + "dose,effect\n";
    for _ in 0..40 {
        let values: Vec<f64> = (0..62).map(|_| random.random_range(0.0..1.0)).collect();
        text.extend(values[..61].iter().map(|value| format!("{value},")));
        text += &format!("{}\n", values[60] + 0.3 * values[61]);
    }
    let guess = guess::best_pair(&table(text), &Spec::new(0, 1), None).unwrap().unwrap();
    assert_eq!([guess.x.min(guess.y), guess.x.max(guess.y)], [60, 61]);
}

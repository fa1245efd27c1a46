//! Formulas and conditions: what they mean, how they are written, and where their mistakes are.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::analysis::{Analysis, Spec, Status};
use crate::data::{CellState, Filter, ReadError, Table};
use crate::properties;
use crate::testing::table;

fn towns() -> Arc<Table> {
    table(
        "a,b,net mass,2020,land\n8,2,1,5,Trinidad and Tobago\n9,3,0,6,Peru\n4,,2,7,Chad\n1,?x,4,8,Peru\n6,1,3,9,Oman\n",
    )
}

#[test]
fn formulas_group_as_in_r_and_are_written_with_the_brackets_they_need() {
    let table = towns();
    for (text, name, first) in [
        ("a/b*2", "a / b * 2", 8.0),
        ("a-(b-1)", "a - (b - 1)", 7.0),
        ("-b^2", "-b^2", -4.0),
        ("(-b)**2", "(-b)^2", 4.0),
        ("b^3^-0", "b^3^-0", 2.0),
        ("SQRT((a * b)) + net mass", "sqrt(a * b) + net mass", 5.0),
        ("`2020` / 1e1", "`2020` / 10", 0.5),
    ] {
        let column = table.schema().find_or_derive(text).unwrap();
        assert_eq!((table.name(column), table.column(column).unwrap().values.get(0)), (name, first));
    }
}

#[test]
fn a_row_without_a_value_says_why() {
    let table = towns();
    let ratio = table.column(table.schema().find_or_derive("b / net mass").unwrap()).unwrap();
    let states = [0, 1, 2, 3].map(|row| ratio.state(row));
    assert_eq!(states, [CellState::Value, CellState::Undefined, CellState::Missing, CellState::Unreadable]);
}

#[test]
fn a_mistake_is_shown_at_its_place() {
    let table = towns();
    for (text, place, words) in [
        ("a / * b", 4, "a column, a number"),
        ("a / net mas", 4, "did you mean \"net mass\""),
        ("log(a", 5, "not closed"),
        ("sin(a)", 0, "no function"),
        ("a + land", 4, "holds text"),
        ("2020 - 1", 0, "backticks"),
        (&("(".repeat(99) + "a"), 100, "nested"),
        (&("a+".repeat(9999) + "a"), 19_999, "parts"),
    ] {
        let Err(ReadError::Expression(fault)) = table.schema().find_or_derive(text) else { panic!("{text} was read") };
        assert!(fault.place == place && fault.to_string().contains(words), "{fault:?}");
    }
    assert_eq!(Filter::parse("a > 1 and (bb < 3 or b > 4)", table.schema()).unwrap_err().place, 11);
}

#[test]
fn conditions_keep_the_rows_that_r_would() {
    let table = towns();
    for (text, rows) in [
        ("a > 7 or a < 5 and land == Chad", vec![0, 1, 2]),
        ("not b > 2", vec![0, 4]),
        ("not (b > 2 and a > 5)", vec![0, 2, 3, 4]),
        ("land in (Peru, Trinidad and Tobago)", vec![0, 1, 3]),
        ("b NOT IN (2)", vec![1, 4]),
        ("land != Trinidad and Tobago", vec![1, 2, 3, 4]),
        ("(a + 1) / b > 4 or net mass == 2", vec![0, 2, 4]),
    ] {
        let filter = Filter::parse(text, table.schema()).unwrap();
        let analysis =
            Analysis::new(table.clone(), Spec::new(0, 3).changed(|spec| spec.rows.filters.push(filter))).unwrap();
        let used: Vec<usize> = (0..5).filter(|&row| analysis.status(row) == Some(Status::Used)).collect();
        assert_eq!(used, rows, "{text}");
    }
}

#[test]
fn a_range_or_a_choice_in_shorthand_is_shown_how_to_be_written() {
    let table = towns();
    let message = |text: &str| Filter::parse(text, table.schema()).unwrap_err().to_string();
    assert!(message("10 < a < 50").ends_with("starts with its column, as in hp > 100 and hp < 200"));
    assert!(message("a = 4 or 6").contains("at \"6\": a comparison such as cyl > 4 or cyl in (4, 6)"));
}

#[test]
fn any_expression_that_is_read_reads_back() {
    let words: Vec<&str> =
        "x|x|2|1.5|`a<b`|광고비|`mass (kg)`| > | == | > 1| in (| not | and | or |(|)|)|,|+|-|^|/|log(|\"|'| "
            .split('|')
            .collect();
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(5);
    for _ in 0..2000 {
        let text: String = (0..random.random_range(1..9)).map(|_| *words.choose(&mut random).unwrap()).collect();
        properties::filters_read_back(&text);
        properties::filters_read_back(&format!("x > 1 and x{text} > 2"));
    }
}

#[test]
fn what_is_taken_can_be_read_back_at_any_depth() {
    for depth in 1..40 {
        properties::filters_read_back(&format!("{}x", "-".repeat(depth)));
        properties::filters_read_back(&format!("{}x > 1", "not ".repeat(depth)));
    }
}

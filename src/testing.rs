//! What the tests of several modules share.

use std::sync::Arc;

use crate::analysis::{Analysis, Spec};
use crate::data::{ReadError, ReadOptions, Source, Table, samples};

#[track_caller]
pub fn assert_digits(got: f64, want: f64, digits: i32) {
    assert!((got - want).abs() <= want.abs() * 10f64.powi(-digits), "{got:e} is not {want:e} to {digits} digits");
}

pub fn read(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Table, ReadError> {
    Table::load(Source::from_bytes(bytes.as_ref(), options)?, &[], |_| ())
}

pub fn table(text: impl AsRef<[u8]>) -> Arc<Table> {
    Arc::new(read(text, &ReadOptions::default()).unwrap())
}

/// A table with the columns x and y.
pub fn points(points: impl IntoIterator<Item = (f64, f64)>) -> Arc<Table> {
    table(points.into_iter().fold("x,y\n".to_owned(), |text, (x, y)| text + &format!("{x:e},{y:e}\n")))
}

/// A built-in sample, with its own columns and any changes to the spec.
pub fn sample(name: &str, change: impl FnOnce(&mut Spec)) -> Analysis {
    let sample = samples::SAMPLES.iter().find(|sample| sample.name == name).unwrap();
    let table = table(sample.text);
    let [x, y] = [sample.x, sample.y].map(|name| table.schema().find(name).unwrap());
    let mut spec = Spec::new(x, y);
    change(&mut spec);
    Analysis::new(table, spec).unwrap()
}

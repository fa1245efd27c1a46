//! Which groups a plot tells apart, and the mark that each is drawn with.

use crate::analysis::{GroupLine, Groups};

/// The mark of all the rows whose groups are not told apart. Every device draws it in one quiet colour.
pub const THE_REST: usize = usize::MAX;

/// The lit group alone, or else each of a few.
pub(super) fn told_apart(groups: &Groups, lit: Option<usize>) -> &[GroupLine] {
    match lit.and_then(|code| groups.with_code(code)) {
        Some(line) => std::slice::from_ref(line),
        None => groups.in_view(None),
    }
}

/// One of a few groups keeps its own mark when it is lit.
pub(super) fn mark_of(groups: &Groups, lit: Option<usize>, code: Option<usize>) -> usize {
    let line = told_apart(groups, lit).iter().find(|line| Some(line.code) == code);
    match line.and_then(|line| groups.place_of(line.code)) {
        Some(place) if groups.are_few() => place,
        Some(_) => 0,
        None => THE_REST,
    }
}

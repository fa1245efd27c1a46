//! What the user has said about how to read a file.

use encoding_rs::Encoding;

use crate::data::cells::date_order::DateOrder;
use crate::data::cells::decimal::Decimal;
use crate::data::split::separator::Separator;

/// Where the column names are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// Counted from 1, as an editor does.
    Line(usize),
    None,
}

/// The ways of reading that the user has chosen. Whatever is `None` here is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    pub separator: Option<Separator>,
    pub decimal: Option<Decimal>,
    pub header: Option<Header>,
    pub encoding: Option<&'static Encoding>,
    /// A name, or a position from 1.
    pub sheet: Option<String>,
    pub date_order: Option<DateOrder>,
}

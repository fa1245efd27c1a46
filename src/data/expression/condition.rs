//! Comparisons of columns with values, joined by `and`, `or` and `not`.

use strum::VariantArray;

use crate::data::schema::Schema;

pub const QUOTES: [char; 3] = ['"', '\'', '`'];
pub const SIGNS: [char; 4] = ['=', '!', '<', '>'];
const KEYWORDS: [&str; 4] = ["and", "or", "not", "in"];

/// The longer signs come first, so that `<=` is not taken for `<`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, VariantArray)]
pub enum Comparison {
    #[strum(serialize = "==")]
    Equal,
    #[strum(serialize = "!=")]
    Unequal,
    #[strum(serialize = "<=")]
    AtMost,
    #[strum(serialize = ">=")]
    AtLeast,
    #[strum(serialize = "<")]
    Less,
    #[strum(serialize = ">")]
    Greater,
}

impl Comparison {
    pub fn sign(self) -> &'static str {
        self.into()
    }

    /// The comparison that some text starts with, and the text after it. A single `=` will do for `==`.
    pub(super) fn split_off(text: &str) -> Option<(Self, &str)> {
        let signed = Self::VARIANTS.iter().find_map(|&known| Some((known, text.strip_prefix(known.sign())?)));
        signed.or_else(|| Some((Self::Equal, text.strip_prefix('=')?)))
    }

    pub fn is_about_equality(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal)
    }
}

/// One comparison of a column with a number, a date or text, such as `cyl > 4`.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub column: usize,
    pub comparison: Comparison,
    /// Without its quotes.
    pub value: String,
}

/// What a row must meet. Each list has two or more in it, but that of values may have one.
#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    One(Test),
    /// Tests of one column for equality, any of which may pass.
    Among(Vec<Test>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Filter {
    pub fn comparing(column: usize, comparison: Comparison, value: impl Into<String>) -> Self {
        Self::One(Test { column, comparison, value: value.into() })
    }

    pub fn tests(&self) -> Vec<&Test> {
        match self {
            Self::One(test) => vec![test],
            Self::Among(tests) => tests.iter().collect(),
            Self::Not(inner) => inner.tests(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::tests).collect(),
        }
    }

    pub fn columns_mut(&mut self) -> Vec<&mut usize> {
        match self {
            Self::One(test) => vec![&mut test.column],
            Self::Among(tests) => tests.iter_mut().map(|test| &mut test.column).collect(),
            Self::Not(inner) => inner.columns_mut(),
            Self::All(parts) | Self::Any(parts) => parts.iter_mut().flat_map(Self::columns_mut).collect(),
        }
    }

    /// As [`Filter::parse`] takes it.
    pub fn text(&self, schema: &Schema) -> String {
        let joined = |parts: &[Self], word: &str| {
            parts.iter().map(|part| part.text_as_part(schema)).collect::<Vec<_>>().join(word)
        };
        match self {
            Self::One(test) => {
                format!("{} {} {}", name(test.column, schema), test.comparison.sign(), quote(&test.value))
            }
            Self::Among(tests) => among(tests, "in", schema),
            Self::Not(inner) => match &**inner {
                Self::Among(tests) => among(tests, "not in", schema),
                _ => format!("not {}", inner.text_as_part(schema)),
            },
            Self::All(parts) => joined(parts, " and "),
            Self::Any(parts) => joined(parts, " or "),
        }
    }

    /// In brackets if it joins others.
    fn text_as_part(&self, schema: &Schema) -> String {
        if matches!(self, Self::All(_) | Self::Any(_)) { format!("({})", self.text(schema)) } else { self.text(schema) }
    }
}

fn among(tests: &[Test], word: &str, schema: &Schema) -> String {
    let values: Vec<String> = tests.iter().map(|test| quote(&test.value)).collect();
    format!("{} {word} ({})", name(tests[0].column, schema), values.join(", "))
}

fn name(column: usize, schema: &Schema) -> String {
    let name = schema.name(column);
    let has_keyword = name.split_whitespace().any(|word| KEYWORDS.contains(&&*word.to_lowercase()));
    let is_plain = !name.contains(SIGNS) && !name.contains(QUOTES) && !has_keyword;
    if is_plain || schema.formula(column).is_some() { name.to_owned() } else { enclosed(name, '`') }
}

/// A quote inside is doubled.
pub fn enclosed(text: &str, quote: char) -> String {
    format!("{quote}{}{quote}", text.replace(quote, &format!("{quote}{quote}")))
}

/// In quotes that read back, unless it needs none.
fn quote(value: &str) -> String {
    let is_plain = !value.is_empty() && value.chars().all(|part| part.is_alphanumeric() || "._-:+".contains(part));
    let unused = QUOTES.into_iter().find(|&quote| !value.contains(quote));
    if is_plain { value.to_owned() } else { enclosed(value, unused.unwrap_or('"')) }
}

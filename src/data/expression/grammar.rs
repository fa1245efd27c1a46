//! Reads formulas and conditions. Names and values may have spaces in them, and need quotes only around signs.

use winnow::Parser;
use winnow::ascii::{Caseless, float, multispace0};
use winnow::combinator::{alt, delimited, not, opt, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::token::{none_of, one_of, take_till};

use crate::data::expression::condition::{Comparison, Filter, QUOTES, SIGNS, Test, enclosed};
use crate::data::expression::fault::{Cause, Fault};
use crate::data::expression::formula::{Formula, Function, Operator};
use crate::data::limits::{MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_PARTS};
use crate::data::schema::{Kind, Schema};

/// These end a name that has no backticks.
pub const ENDS_OF_NAMES: [char; 13] = ['+', '-', '*', '/', '^', '(', ')', ',', '`', '=', '!', '<', '>'];

/// A mistake, by the number of bytes that were still unread.
/// Of two ways to read a text, the one that got further is reported.
struct Stuck {
    unread: usize,
    cause: Cause,
}

type Parsed<T> = Result<T, Stuck>;

/// Some text that is being read.
struct Reader<'a> {
    rest: &'a str,
    schema: &'a Schema,
    depth: usize,
    parts: usize,
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_.".contains(letter)
}

fn keyword<'a>(word: &'static str) -> impl Parser<&'a str, &'a str, EmptyError> {
    terminated(Caseless(word), not(one_of(is_in_name)))
}

fn quoted<'a>(quote: char) -> impl Parser<&'a str, String, EmptyError> {
    delimited(quote, repeat(0.., alt((none_of(quote), (quote, quote).value(quote)))), quote)
}

/// What starts the rest of a comparison: a sign, `in (` or `not in (`.
#[derive(Clone, Copy)]
enum Relation {
    Sign(Comparison),
    In,
    NotIn,
}

fn relation(rest: &mut &str) -> Result<Relation, EmptyError> {
    if let Some((comparison, after)) = Comparison::split_off(rest) {
        *rest = after;
        return Ok(Relation::Sign(comparison));
    }
    let list = || (keyword("in"), multispace0, '(');
    alt((list().value(Relation::In), (keyword("not"), multispace0, list()).value(Relation::NotIn))).parse_next(rest)
}

impl<'a> Reader<'a> {
    /// Reads all of a text in one way.
    fn whole<T>(text: &'a str, schema: &'a Schema, read: fn(&mut Self) -> Parsed<T>, after: Cause) -> Result<T, Fault> {
        let mut reader = Self { rest: text, schema, depth: 0, parts: 0 };
        let read = read(&mut reader)
            .and_then(|found| if reader.rest.trim().is_empty() { Ok(found) } else { Err(reader.stuck(after)) });
        read.map_err(|Stuck { unread, cause }| Fault {
            text: text.to_owned(),
            place: text[..text.len() - unread].chars().count(),
            cause,
        })
    }

    fn stuck(&self, cause: Cause) -> Stuck {
        Stuck { unread: self.rest.trim_start().len(), cause }
    }

    /// Takes a token, after any spaces, if it comes next.
    fn take<T>(&mut self, token: impl Parser<&'a str, T, EmptyError>) -> Option<T> {
        opt(preceded(multispace0, token)).parse_next(&mut self.rest).ok().flatten()
    }

    fn nested<T>(&mut self, read: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.parts += 1;
        if self.depth == MAX_EXPRESSION_DEPTH || self.parts > MAX_EXPRESSION_PARTS {
            return Err(Stuck { unread: 0, cause: Cause::TooComplex });
        }
        self.depth += 1;
        let found = read(self);
        self.depth -= 1;
        found
    }

    /// What stands after an opening bracket, and the closing one.
    fn in_brackets<T>(&mut self, read: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let found = self.nested(read)?;
        self.take(')').map(|_| found).ok_or_else(|| self.stuck(Cause::OpenBracket))
    }

    fn sum(&mut self) -> Parsed<Formula> {
        let mut sum = self.product()?;
        while let Some(operator) = self.take(alt(('+'.value(Operator::Plus), '-'.value(Operator::Minus)))) {
            sum = Formula::Binary(sum.into(), operator, self.nested(Self::product)?.into());
        }
        Ok(sum)
    }

    fn product(&mut self) -> Parsed<Formula> {
        let mut product = self.signed()?;
        while let Some(operator) = self.take(alt(('*'.value(Operator::Times), '/'.value(Operator::Over)))) {
            product = Formula::Binary(product.into(), operator, self.nested(Self::signed)?.into());
        }
        Ok(product)
    }

    /// As in R, `-a^2` is `-(a^2)`, and `a^-2` needs no brackets.
    fn signed(&mut self) -> Parsed<Formula> {
        if self.take('-').is_some() {
            return Ok(Formula::Negative(self.nested(Self::signed)?.into()));
        }
        let base = self.operand()?;
        Ok(match self.take(alt(("^", "**"))) {
            Some(_) => Formula::Binary(base.into(), Operator::Power, self.nested(Self::signed)?.into()),
            None => base,
        })
    }

    fn operand(&mut self) -> Parsed<Formula> {
        let unread = self.rest.trim_start().len();
        let here = |cause: Cause| Stuck { unread, cause };
        if self.take('(').is_some() {
            return self.in_brackets(Self::sum);
        } else if let Some(name) = self.take(quoted('`')) {
            return self.column(&name).map_err(here);
        } else if let Some(number) = self.take(terminated(
            float.verify(|number: &f64| number.is_finite() && *number >= 0.0),
            not(one_of(is_in_name)),
        )) {
            return Ok(Formula::Number(number));
        }
        let unnamed = if self.rest.trim_start().starts_with('`') { Cause::OpenQuote } else { Cause::NoOperand };
        let name = self.take(take_till(1.., ENDS_OF_NAMES)).ok_or(here(unnamed))?.trim_end();
        if self.take('(').is_none() {
            return self.column(name).map_err(here);
        }
        let function: Function = name.parse().map_err(|_| here(Cause::NoFunction(name.to_owned())))?;
        Ok(Formula::Call(function, self.in_brackets(Self::sum)?.into()))
    }

    fn column(&self, name: &str) -> Result<Formula, Cause> {
        let column = self
            .schema
            .find(name)
            .map_err(|_| Cause::NoColumn { name: name.to_owned(), nearest: self.schema.nearest_name(name) })?;
        match self.schema.columns[column].kind {
            Kind::Text => Err(Cause::Text(name.to_owned())),
            _ => Ok(Formula::Column(column)),
        }
    }

    fn any(&mut self) -> Parsed<Filter> {
        let mut parts = vec![self.all()?];
        while self.take(keyword("or")).is_some() {
            parts.push(self.nested(Self::all)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Filter::Any(parts) })
    }

    fn all(&mut self) -> Parsed<Filter> {
        let mut parts = vec![self.condition()?];
        while self.take(keyword("and")).is_some() {
            parts.push(self.nested(Self::condition)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Filter::All(parts) })
    }

    /// A comparison is tried first, since a name may start with "not" and a formula with a bracket.
    fn condition(&mut self) -> Parsed<Filter> {
        let start = self.rest;
        let stuck = match self.comparison() {
            Ok(filter) => return Ok(filter),
            Err(stuck) => stuck,
        };
        self.rest = start;
        let other_way = if self.take(keyword("not")).is_some() {
            self.nested(Self::condition).map(|inner| Filter::Not(inner.into()))
        } else if self.take('(').is_some() {
            self.in_brackets(Self::any)
        } else {
            return Err(stuck);
        };
        other_way.map_err(|other| if other.unread <= stuck.unread { other } else { stuck })
    }

    fn comparison(&mut self) -> Parsed<Filter> {
        let start = self.rest.trim_start();
        let (side, relation) =
            self.up_to_relation().ok_or(Stuck { unread: start.len(), cause: Cause::NoComparison })?;
        let column = side_of_comparison(side.trim_end(), self.schema).map_err(|Fault { text, place, cause }| {
            let cause = if cause == Cause::Constant { Cause::NumberFirst } else { cause };
            Stuck { unread: start.len() - text.chars().take(place).map(char::len_utf8).sum::<usize>(), cause }
        })?;
        if let Relation::Sign(comparison) = relation {
            return Ok(Filter::comparing(column, comparison, self.value(&[')'])?));
        }
        let mut tests = Vec::new();
        while tests.is_empty() || self.take(',').is_some() {
            tests.push(Test {
                column,
                comparison: Comparison::Equal,
                value: self.nested(|reader| reader.value(&[')', ',']))?,
            });
        }
        self.take(')').ok_or_else(|| self.stuck(Cause::OpenBracket))?;
        Ok(if matches!(relation, Relation::In) {
            Filter::Among(tests)
        } else {
            Filter::Not(Filter::Among(tests).into())
        })
    }

    /// The text before the next relation that stands outside backticks, and that relation.
    fn up_to_relation(&mut self) -> Option<(&'a str, Relation)> {
        let start = self.rest.trim_start();
        loop {
            let side = &start[..start.len().saturating_sub(self.rest.len())];
            if let Some(relation) = self.take(relation) {
                return Some((side, relation));
            }
            self.take(alt((
                quoted('`').void(),
                take_till(1.., |letter| !is_in_name(letter)).void(),
                winnow::token::any.void(),
            )))?;
        }
    }

    /// In quotes, or else bare up to `and`, `or` or one of `ends`.
    fn value(&mut self, ends: &[char]) -> Parsed<String> {
        if let Some(value) = self.take(alt(QUOTES.map(quoted))) {
            return Ok(value);
        }
        let start = self.rest.trim_start();
        let word = || {
            take_till(1.., |letter: char| letter.is_whitespace() || ends.contains(&letter) || "=<>".contains(letter))
        };
        self.take(word()).ok_or_else(|| self.stuck(Cause::NoValue))?;
        let is_in_list = ends.contains(&',');
        while self
            .take(preceded(not(alt((keyword("and"), keyword("or"))).verify(|_: &str| !is_in_list)), word()))
            .is_some()
        {}
        Ok(start[..start.len() - self.rest.len()].to_owned())
    }
}

/// A column, perhaps in quotes, or a formula.
fn side_of_comparison(text: &str, schema: &Schema) -> Result<usize, Fault> {
    let unquoted = alt(QUOTES.map(quoted)).parse(text).ok();
    match unquoted.and_then(|name| schema.find(&name).ok()).or_else(|| schema.find(text).ok()) {
        Some(column) => Ok(column),
        None => derive(text, schema),
    }
}

/// What is written back may have more brackets than what was typed, and the reopening command must still be read.
fn refuse_if_too_complex(typed: &str, of_written: Option<Fault>) -> Result<(), Fault> {
    match of_written {
        Some(Fault { cause: Cause::TooComplex, .. }) => {
            Err(Fault { text: typed.to_owned(), place: typed.chars().count(), cause: Cause::TooComplex })
        }
        _ => Ok(()),
    }
}

/// The column that a formula makes.
pub fn derive(text: &str, schema: &Schema) -> Result<usize, Fault> {
    match Reader::whole(text, schema, Reader::sum, Cause::NoOperator)? {
        Formula::Column(column) => Ok(column),
        formula if formula.columns().is_empty() => {
            Err(Fault { text: text.to_owned(), place: 0, cause: Cause::Constant })
        }
        formula => {
            let name = formula.text(&|column| name_in_formula(schema.name(column)));
            refuse_if_too_complex(text, Reader::whole(&name, schema, Reader::sum, Cause::NoOperator).err())?;
            Ok(schema.derived(name, formula))
        }
    }
}

/// In backticks, unless it reads back without them.
pub fn name_in_formula(name: &str) -> String {
    let starts_as_number = name.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    if starts_as_number || name.contains(ENDS_OF_NAMES) || name.contains(QUOTES) {
        enclosed(name, '`')
    } else {
        name.to_owned()
    }
}

/// One comparison whose name or value holds signs, brackets or keywords, as `country == Trinidad and Tobago` does.
fn lone_comparison(text: &str, schema: &Schema) -> Option<Filter> {
    text.match_indices(SIGNS).find_map(|(place, _)| {
        let (comparison, value) = Comparison::split_off(&text[place..])?;
        let column = side_of_comparison(text[..place].trim(), schema).ok()?;
        let value = value.trim();
        // Among numbers, "4 or 6" is a mistake that the grammar explains better.
        if schema.columns[column].kind == Kind::Number
            && value.split_whitespace().any(|word| word == "or" || word == "and")
        {
            return None;
        }
        let is_bare = !value.is_empty() && !value.contains(['=', '<', '>']);
        let inner = QUOTES.into_iter().find_map(|quote| {
            value.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| is_bare || !inner.contains(quote))
        });
        Some(Filter::comparing(column, comparison, inner.or(is_bare.then_some(value))?))
    })
}

impl Filter {
    pub fn parse(text: &str, schema: &Schema) -> Result<Self, Fault> {
        let filter = Self::read(text, schema)?;
        refuse_if_too_complex(text, Self::read(&filter.text(schema), schema).err())?;
        Ok(filter)
    }

    fn read(text: &str, schema: &Schema) -> Result<Self, Fault> {
        Reader::whole(text, schema, Reader::any, Cause::NoJoin)
            .or_else(|fault| lone_comparison(text, schema).ok_or(fault))
    }
}

//! Reads the commonest numbers, such as `-12.5` and `1.5e-07`, as [`super::number::read`] would but many times faster.
//!
//! One number is a long chain of steps that each wait for the last. So a batch of cells is first copied into arrays,
//! and then converted by a loop with no branches, which the compiler turns into vector code. That is why conditions
//! here are joined by `&` and `|`, and why choices are made with masks.

use std::ops::Range;

use crate::base::lanes::to_double;
use crate::data::cells::decimal::{Decimal, MarkCounts};

/// Bytes that may be looked at before the end of a cell. They make three words of eight.
pub const WINDOW: usize = 24;
/// Cells that are read at once.
pub const BATCH: usize = 64;

/// For [`Batch::read`]: only a sign, digits and a decimal mark.
pub const QUICK: bool = false;
/// For [`Batch::read`]: spaces around the number and an exponent too, which takes longer.
pub const WITH_SPACES_AND_EXPONENTS: bool = true;

const NO_EXPONENT: i64 = i64::MIN;
const LAST_EXACT_POWER: usize = 22;

/// The powers of ten that a double holds exactly, and then some that mark a cell as out of reach.
const POWERS: [f64; 32] = {
    let mut powers = [f64::NAN; 32];
    powers[0] = 1.0;
    let mut index = 1;
    while index <= LAST_EXACT_POWER {
        powers[index] = 10.0 * powers[index - 1];
        index += 1;
    }
    powers
};

/// What was found in a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    /// Cells with a decimal mark.
    marked: usize,
    /// Those of them such as `1.400`, where it could also part thousands.
    doubtful: usize,
    /// Cells that are left to the general reader.
    pub left: usize,
}

impl Counts {
    #[inline(always)]
    pub fn marks(self) -> MarkCounts {
        MarkCounts { certain: self.marked - self.doubtful, doubtful: self.doubtful }
    }
}

/// The cells of one batch, with an array for each of their parts.
pub struct Batch {
    /// The bytes before the end of each cell's digits, as three words.
    words: [[u64; BATCH]; 3],
    /// Of the digits and the mark.
    lengths: [u64; BATCH],
    first_bytes: [u64; BATCH],
    /// The sign bit of each double.
    signs: [u64; BATCH],
    /// `NO_EXPONENT` where none is written.
    exponents: [i64; BATCH],
    /// NaN for a cell that is left to the general reader.
    pub values: [f64; BATCH],
}

/// The digits of one cell, with its decimal mark taken out.
struct Mantissa {
    /// The value of each eight digits, the highest first.
    groups: [f64; 3],
    /// How many digits follow the mark.
    decimals: u64,
    has_mark: bool,
    /// It has digits, at most one mark and nothing else, and it fits the words that were looked at.
    is_valid: bool,
}

/// The exponent at the end of a cell.
struct Exponent {
    value: i64,
    /// In bytes, with its `e`. It is 0 where there is none.
    length: u64,
}

const fn each_byte(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// All ones or all zeros.
#[inline(always)]
fn mask_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

/// The value of eight digits, one in each byte and the first in the lowest.
#[inline(always)]
fn eight_digits(digits: u64) -> f64 {
    let pairs = ((digits << 3).wrapping_add(digits << 1).wrapping_add(digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100).wrapping_add(pairs >> 16)) & 0x0000_ffff_0000_ffff;
    to_double((fours & 0xffff_ffff) * 10_000 + (fours >> 32))
}

/// The top bit of each byte that is above 9. Adding 0x76 carries just those into it.
#[inline(always)]
fn non_digit_flags(word: u64) -> u64 {
    (word.wrapping_add(each_byte(0x76)) | word) & each_byte(0x80)
}

/// Reads an exponent of up to two digits backwards, from a word that has the cell's last byte as its highest.
#[inline(always)]
fn exponent(word: u64, cell_length: u64) -> Exponent {
    let from_end = |bytes: u64| (word << (8 * bytes)) >> 56;
    let ones = from_end(0) ^ u64::from(b'0');
    let tens = from_end(1) ^ u64::from(b'0');
    let digits = 1 + u64::from(tens < 10);
    let is_negative = from_end(digits) == u64::from(b'-');
    let after_letter = digits + u64::from(is_negative | (from_end(digits) == u64::from(b'+')));
    let letter = from_end(after_letter);
    let has_letter = (letter == u64::from(b'e')) | (letter == u64::from(b'E'));
    let is_exponent = (ones < 10) & has_letter & (after_letter < cell_length);
    let size = (ones + ((10 * tens) & mask_if(tens < 10))) as i64;
    let value = if is_negative { -size } else { size };
    Exponent { value: if is_exponent { value } else { NO_EXPONENT }, length: (after_letter + 1) & mask_if(is_exponent) }
}

impl Batch {
    pub fn new() -> Self {
        Self {
            words: [[0; BATCH]; 3],
            lengths: [0; BATCH],
            first_bytes: [0; BATCH],
            signs: [0; BATCH],
            exponents: [NO_EXPONENT; BATCH],
            values: [0.0; BATCH],
        }
    }

    /// Reads up to [`BATCH`] cells, which end at least [`WINDOW`] into the text.
    /// `THOROUGH` is [`QUICK`] or [`WITH_SPACES_AND_EXPONENTS`].
    #[inline(always)]
    pub fn read<const THOROUGH: bool>(
        &mut self,
        text: &[u8],
        cells: impl Iterator<Item = Range<usize>>,
        decimal: Decimal,
    ) -> Counts {
        let mut count = 0;
        for (index, Range { mut start, mut end }) in (0..BATCH).zip(cells) {
            if THOROUGH && (text[start] <= b' ' || text[end - 1] <= b' ') {
                start = end - text[start..end].trim_ascii_start().len();
                end = start + text[start..end].trim_ascii_end().len();
            }
            let (window, _) = text[end - WINDOW..end].as_chunks::<8>();
            for (words, bytes) in self.words.iter_mut().zip(window) {
                words[index] = u64::from_le_bytes(*bytes);
            }
            self.lengths[index] = (end - start) as u64;
            self.first_bytes[index] = u64::from(text[start]);
            count = index + 1;
        }
        self.lengths[count..].fill(0);
        if THOROUGH {
            self.take_exponents();
        }
        let mark = each_byte(decimal.mark() ^ b'0');
        let counts = match self.take_signs() {
            ..=8 => self.convert::<1, THOROUGH>(mark),
            9..=16 => self.convert::<2, THOROUGH>(mark),
            _ => self.convert::<3, THOROUGH>(mark),
        };
        // The unused places at the end of a short batch were counted as left.
        Counts { left: counts.left - (BATCH - count), ..counts }
    }

    /// Takes each exponent off its cell, whose digits then move up to the end of its words.
    #[inline(always)]
    fn take_exponents(&mut self) {
        let [first, second, last] = &mut self.words;
        for index in 0..BATCH {
            let Exponent { value, length } = exponent(last[index], self.lengths[index]);
            let bits = 8 * length;
            // In two steps, since a word cannot be shifted by all its 64 bits.
            let overflow = |word: u64| (word >> 1) >> (63 - bits);
            last[index] = last[index] << bits | overflow(second[index]);
            second[index] = second[index] << bits | overflow(first[index]);
            first[index] <<= bits;
            self.exponents[index] = value;
            self.lengths[index] -= length;
        }
    }

    /// Takes each minus off its cell's length, and gives the longest that is left.
    #[inline(always)]
    fn take_signs(&mut self) -> u64 {
        let mut longest = 0;
        for ((length, sign), &first_byte) in self.lengths.iter_mut().zip(&mut self.signs).zip(&self.first_bytes) {
            let negative = u64::from((first_byte == u64::from(b'-')) & (*length > 0));
            *length -= negative;
            *sign = negative << 63;
            longest = longest.max(*length);
        }
        longest
    }

    /// A bit for each cell that is left to the general reader.
    #[inline(always)]
    pub fn left(&self) -> u64 {
        self.values.iter().enumerate().fold(0, |bits, (index, value)| bits | u64::from(value.is_nan()) << index)
    }

    /// The digits of one cell, from the last `WORDS` of its three words. `mark` has the decimal mark in each byte.
    #[inline(always)]
    fn mantissa<const WORDS: usize>(&self, index: usize, mark: u64) -> Mantissa {
        let length = self.lengths[index];
        // Each digit becomes its value, and each byte before the cell becomes 0.
        let mut words = [0; 3];
        let mut non_digits = [0; 3];
        let mut faults = 0;
        let mut found = 0;
        for word in 3 - WORDS..3 {
            let outside = (8 * (3 - word) as u64).saturating_sub(length);
            let inside = u64::MAX << (8 * (outside & 7)) & mask_if(outside < 8);
            words[word] = (self.words[word][index] ^ each_byte(b'0')) & inside;
            // There may be one byte that is not a digit, and it must be the mark.
            let flags = non_digit_flags(words[word]);
            let is_not_the_mark = (words[word] ^ mark) & (flags << 1).wrapping_sub(flags >> 7);
            let second_in_word = flags & flags.wrapping_sub(1);
            let second_in_cell = flags & mask_if(found != 0);
            faults |= is_not_the_mark | second_in_word | second_in_cell;
            non_digits[word] = flags;
            found |= flags;
        }
        let mut groups = [0.0; 3];
        let mut bits_after_mark = 0;
        let mut mark_is_later = 0;
        for word in (3 - WORDS..3).rev() {
            // The bytes up to the mark move on by one, over it.
            let moving = mark_is_later | (non_digits[word] << 1).wrapping_sub(1) & mask_if(non_digits[word] != 0);
            let moved = words[word] << 8 | if word > 0 { words[word - 1] >> 56 } else { 0 };
            groups[word] = eight_digits(moved & moving | words[word] & !moving);
            bits_after_mark += u64::from((!moving).count_ones());
            mark_is_later = mask_if(moving != 0);
        }
        let has_mark = found != 0;
        Mantissa {
            groups,
            decimals: (bits_after_mark / 8) & mask_if(has_mark),
            has_mark,
            is_valid: (faults == 0) & (length > u64::from(has_mark)) & (length <= 8 * WORDS as u64),
        }
    }

    /// Turns the copied cells into values.
    #[inline(always)]
    fn convert<const WORDS: usize, const THOROUGH: bool>(&mut self, mark: u64) -> Counts {
        let mut counts = Counts::default();
        for index in 0..BATCH {
            let Mantissa { groups: [first, second, last], decimals, has_mark, mut is_valid } =
                self.mantissa::<WORDS>(index, mark);
            let scientific = THOROUGH && self.exponents[index] != NO_EXPONENT;
            let places = decimals as i64 - if scientific { self.exponents[index] } else { 0 };
            let power = POWERS[places.unsigned_abs().min(POWERS.len() as u64 - 1) as usize];
            // The digits as a whole number: `whole`, and exactly `lost` more.
            let top = if WORDS == 3 { first * 1e8 + second } else { second };
            let high = top * 1e8;
            let whole = high + last;
            let lost = (high - whole + last) + if WORDS == 3 { top.mul_add(1e8, -high) } else { 0.0 };
            // Where nothing is lost, one division or product rounds correctly (Clinger 1990).
            let mut value = if THOROUGH && places < 0 { whole * power } else { whole / power };
            if WORDS == 3 {
                let correction = (value.mul_add(-power, whole) + lost) / power;
                let lower = value + correction * (1.0 - 1e-9);
                let upper = value + correction * (1.0 + 1e-9);
                // The rare value that lies too near half way between two doubles is left to the general reader.
                is_valid &= (first < 1e7) & ((lost == 0.0) | (lower == upper) & (places >= 0));
                value = if lost == 0.0 { value } else { lower };
            } else if THOROUGH {
                is_valid &= (lost == 0.0) | (places == 0);
            }
            is_valid &= !value.is_nan();
            // One to three digits before the mark, the first of which is not 0, given that three follow it.
            let length = self.lengths[index];
            let leads_thousands =
                (length == 5) & (whole >= 1e3) | (length == 6) & (whole >= 1e4) | (length == 7) & (whole >= 1e5);
            counts.marked += usize::from(is_valid & has_mark);
            counts.doubtful += usize::from(is_valid & (decimals == 3) & leads_thousands & !scientific);
            counts.left += usize::from(!is_valid);
            self.values[index] = if is_valid { f64::from_bits(value.to_bits() | self.signs[index]) } else { f64::NAN };
        }
        counts
    }
}

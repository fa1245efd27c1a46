//! Reads the commonest numbers, such as `-12.5` and `1.5e-07`, as [`super::number::read`] would but many times faster.
//!
//! One number is a long chain of steps that each wait for the last. So a batch of cells is first copied into arrays,
//! and then converted by a loop with no branches, which the compiler turns into vector code.

use super::Decimal;

/// Bytes that may be looked at before the end of a cell.
pub const WINDOW: usize = 24;
pub const BATCH: usize = 64;

/// The powers of ten that a double holds exactly, and then some that mark a cell as out of reach.
const POWERS: [f64; 32] = {
    let (mut powers, mut index) = ([f64::NAN; 32], 1);
    powers[0] = 1.0;
    while index <= 22 {
        powers[index] = 10.0 * powers[index - 1];
        index += 1;
    }
    powers
};

/// What was found in a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    /// Cells with a decimal mark, and those of them such as `1.400` where it could also part thousands.
    pub marked: usize,
    pub doubtful: usize,
    /// Cells that are left to the general reader.
    pub left: usize,
}

pub struct Batch {
    /// The bytes before the end of each cell's digits, as three words.
    words: [[u64; BATCH]; 3],
    /// Of the digits and the mark.
    lengths: [u64; BATCH],
    /// The sign bit of a double.
    signs: [u64; BATCH],
    /// `NO_EXPONENT` where none is written.
    exponents: [i64; BATCH],
    /// NaN for a cell that is left to the general reader.
    pub values: [f64; BATCH],
}

const NO_EXPONENT: i64 = i64::MIN;

const fn each_byte(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// All ones or all zeros.
#[inline(always)]
fn all(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

/// The value of eight digits, one in each byte and the first in the lowest.
#[inline(always)]
fn eight_digits(digits: u64) -> f64 {
    let pairs = ((digits << 3).wrapping_add(digits << 1).wrapping_add(digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100).wrapping_add(pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let value = (fours & 0xffff_ffff) * 10_000 + (fours >> 32);
    // Written into the fraction of 2^52, which every processor can do for several numbers at once.
    f64::from_bits(value | 0x4330 << 48) - 4_503_599_627_370_496.0
}

/// Splits an exponent of up to two digits off the end of a cell: its value, and where the rest ends.
#[inline(always)]
fn exponent(text: &[u8], start: usize, end: usize) -> (i64, usize) {
    let digit = |byte: u8| i64::from(byte - b'0');
    let (size, rest) = match text[start..end] {
        [ref rest @ .., tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => (10 * digit(tens) + digit(ones), rest),
        [ref rest @ .., ones @ b'0'..=b'9'] => (digit(ones), rest),
        _ => return (NO_EXPONENT, end),
    };
    match rest {
        [rest @ .., b'e' | b'E', sign @ (b'-' | b'+')] => {
            (if *sign == b'-' { -size } else { size }, start + rest.len())
        }
        [rest @ .., b'e' | b'E'] => (size, start + rest.len()),
        _ => (NO_EXPONENT, end),
    }
}

impl Batch {
    pub fn new() -> Self {
        Self {
            words: [[0; BATCH]; 3],
            lengths: [0; BATCH],
            signs: [0; BATCH],
            exponents: [NO_EXPONENT; BATCH],
            values: [0.0; BATCH],
        }
    }

    /// Reads up to [`BATCH`] cells, given by their starts and ends, which lie at least [`WINDOW`] into the text.
    /// Only when `DRESSED` does it look for spaces around them and for exponents.
    #[inline(always)]
    pub fn read<const DRESSED: bool>(
        &mut self,
        text: &[u8],
        cells: impl Iterator<Item = (usize, usize)>,
        decimal: Decimal,
    ) -> Counts {
        let (mut count, mut longest) = (0, 0);
        for (index, (mut start, mut end)) in (0..BATCH).zip(cells) {
            if DRESSED {
                start = end - text[start..end].trim_ascii_start().len();
                (self.exponents[index], end) = exponent(text, start, start + text[start..end].trim_ascii_end().len());
            }
            let negative = text[start] == b'-' && start < end;
            for (words, bytes) in self.words.iter_mut().zip(text[end - WINDOW..end].as_chunks::<8>().0) {
                words[index] = u64::from_le_bytes(*bytes);
            }
            let length = (end - start) as u64 - u64::from(negative);
            (self.lengths[index], self.signs[index]) = (length, u64::from(negative) << 63);
            (count, longest) = (index + 1, longest.max(length));
        }
        self.lengths[count..].fill(0);
        let mark = each_byte(decimal.mark() ^ b'0');
        let counts = if longest <= 16 { self.convert::<2, DRESSED>(mark) } else { self.convert::<3, DRESSED>(mark) };
        Counts { left: counts.left - (BATCH - count), ..counts }
    }

    /// A bit for each cell that is left to the general reader.
    #[inline(always)]
    pub fn left(&self) -> u64 {
        self.values.iter().enumerate().fold(0, |bits, (index, value)| bits | u64::from(value.is_nan()) << index)
    }

    /// The digits of one cell with its mark taken out, how many follow the mark, whether it has one, and whether it is sound.
    #[inline(always)]
    fn digits<const WORDS: usize>(&self, index: usize, mark: u64) -> ([f64; 3], u64, bool, bool) {
        let length = self.lengths[index];
        let (mut words, mut strangers, mut wrong, mut found) = ([0; 3], [0; 3], 0, 0);
        for word in 3 - WORDS..3 {
            let outside = (8 * (3 - word) as u64).saturating_sub(length);
            words[word] =
                (self.words[word][index] ^ each_byte(b'0')) & u64::MAX << (8 * (outside & 7)) & all(outside < 8);
            // The top bit of each byte that is not a digit. There may be one, and it must be the mark.
            let flags = (words[word].wrapping_add(each_byte(0x76)) | words[word]) & each_byte(0x80);
            wrong |= (words[word] ^ mark) & (flags << 1).wrapping_sub(flags >> 7)
                | flags & flags.wrapping_sub(1)
                | flags & all(found != 0);
            (strangers[word], found) = (flags, found | flags);
        }
        let (mut values, mut after, mut later) = ([0.0; 3], 0, 0);
        for word in (3 - WORDS..3).rev() {
            // The bytes up to the mark move on by one, over it.
            let moving = later | (strangers[word] << 1).wrapping_sub(1) & all(strangers[word] != 0);
            let moved = words[word] << 8 | if word > 0 { words[word - 1] >> 56 } else { 0 };
            values[word] = eight_digits(moved & moving | words[word] & !moving);
            (after, later) = (after + u64::from((!moving).count_ones()), all(moving != 0));
        }
        let marked = found != 0;
        (
            values,
            (after / 8) & all(marked),
            marked,
            (wrong == 0) & (length > u64::from(marked)) & (length <= 8 * WORDS as u64),
        )
    }

    #[inline(always)]
    fn convert<const WORDS: usize, const DRESSED: bool>(&mut self, mark: u64) -> Counts {
        let mut counts = Counts::default();
        for index in 0..BATCH {
            let ([first, second, last], after, marked, mut sound) = self.digits::<WORDS>(index, mark);
            let scientific = DRESSED && self.exponents[index] != NO_EXPONENT;
            let places = after as i64 - if scientific { self.exponents[index] } else { 0 };
            let power = POWERS[places.unsigned_abs().min(31) as usize];
            // The digits as a whole number: `whole`, and exactly `lost` more.
            let top = if WORDS == 3 { first * 1e8 + second } else { second };
            let (high, whole) = (top * 1e8, top * 1e8 + last);
            let lost = (high - whole + last) + if WORDS == 3 { top.mul_add(1e8, -high) } else { 0.0 };
            // Where nothing is lost, one division or product rounds correctly (Clinger 1990).
            let mut value = if DRESSED && places < 0 { whole * power } else { whole / power };
            if WORDS == 3 {
                let correction = (value.mul_add(-power, whole) + lost) / power;
                let (low, high) = (value + correction * (1.0 - 1e-9), value + correction * (1.0 + 1e-9));
                // The rare value that lies too near half way between two doubles is left to the general reader.
                sound &= (first < 1e7) & ((lost == 0.0) | (low == high) & (places >= 0));
                value = if lost == 0.0 { value } else { low };
            } else if DRESSED {
                sound &= (lost == 0.0) | (places == 0);
            }
            sound &= !value.is_nan();
            let length = self.lengths[index];
            let leads_thousands =
                (length == 5) & (whole >= 1e3) | (length == 6) & (whole >= 1e4) | (length == 7) & (whole >= 1e5);
            counts.marked += usize::from(sound & marked);
            counts.doubtful += usize::from(sound & (after == 3) & leads_thousands & !scientific);
            counts.left += usize::from(!sound);
            self.values[index] = if sound { f64::from_bits(value.to_bits() | self.signs[index]) } else { f64::NAN };
        }
        counts
    }
}

//! Lets a strict parser past the bare `NaN` and `Infinity` that Python writes, by showing it digits in their place.

use std::io::{self, Read};

use serde::de::IgnoredAny;
use serde_json::Deserializer;

const DIGIT: u8 = b'1';
/// It ends a word that only starts like one of those.
const NEVER_VALID: u8 = b'!';

/// JSON text in which every byte keeps its place.
pub struct Masked<R> {
    stream: R,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Outside,
    InString,
    AfterBackslash,
    /// With the letters that are still to come.
    InWord(&'static [u8]),
}

impl<R: Read> Masked<R> {
    pub fn new(stream: R) -> Self {
        Self { stream, state: State::Outside }
    }
}

impl<R: Read> Read for Masked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.state = mask(&mut buffer[..count], self.state);
        Ok(count)
    }
}

fn mask(bytes: &mut [u8], mut state: State) -> State {
    for byte in bytes {
        if matches!(state, State::InWord([next, ..]) if byte != next) {
            *byte = NEVER_VALID;
        }
        state = match (state, *byte) {
            (State::InString, b'\\') => State::AfterBackslash,
            (State::InString, b'"') => State::Outside,
            (State::InString | State::AfterBackslash, _) | (_, b'"') => State::InString,
            (State::InWord([_, rest @ ..]), letter) if letter != NEVER_VALID => State::InWord(rest),
            (_, b'N') => State::InWord(b"aN"),
            (_, b'I') => State::InWord(b"nfinity"),
            _ => State::Outside,
        };
        if matches!(state, State::InWord(_)) {
            *byte = DIGIT;
        }
    }
    state
}

pub fn masked(text: &[u8]) -> Vec<u8> {
    let mut copy = text.to_vec();
    mask(&mut copy, State::Outside);
    copy
}

/// The length of the first value in some text, if that is whole.
pub fn value_length(text: &[u8]) -> Option<usize> {
    let mut strict = Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    if strict.next()?.is_ok() {
        return Some(strict.byte_offset());
    }
    let mut lenient = Deserializer::from_reader(Masked::new(text)).into_iter::<IgnoredAny>();
    lenient.next()?.ok()?;
    Some(lenient.byte_offset())
}

//! The keys that were pressed, where a Korean input method has turned them into Hangul (the 2-set schema).

const INITIALS: &str = "r R s e E f a q Q t T d w W c z x v g";
const VOWELS: &str = "k o i O j p u P h hk ho hl y n nj np nl b m ml l";
const FINALS: &str = " r R rt s sw sg e f fr fa fq ft fx fv fg a q qt t T d w c z x v g";
/// The consonants that stand alone, from U+3131.
const CONSONANTS: &str = "r R rt s sw sg e E f fr fa fq ft fx fv fg a q Q qt t T d w W c z x v g";

/// Two quick keys arrive as one syllable, so there may be several. `None` for any other character.
pub fn keys_of(character: char) -> Option<String> {
    let nth = |list: &'static str, place: u32| list.split(' ').nth(place as usize).unwrap_or_default();
    match u32::from(character) {
        code @ 0x3131..=0x314e => Some(nth(CONSONANTS, code - 0x3131).into()),
        code @ 0x314f..=0x3163 => Some(nth(VOWELS, code - 0x314f).into()),
        code @ 0xac00..=0xd7a3 => {
            let place = code - 0xac00;
            Some([nth(INITIALS, place / 588), nth(VOWELS, place / 28 % 21), nth(FINALS, place % 28)].concat())
        }
        _ => None,
    }
}

//! The codes that a file's own text declares, as in "missing values are -99.99" or `NODATA_value -9999`.

use crate::data::cells::codes::is_nines;
use crate::data::cells::decimal::Decimal;
use crate::data::cells::number;
use crate::data::cells::text::fold;

/// A clause is about missing values if one of its words starts with one of these. Two words may be run together.
const STEMS: &str = "missing missval gap nodata novalue noreading nomeasure noobs nodatum fillval null invalid \
    unavailable notavailable notmeasured notrecorded notreported notobserved absent unknown undef badval baddata sentinel \
    fehlw fehlend ausfall manquant faltante mancant ontbrek 결측 欠測 缺失 缺测";

/// What may stand between such a word and its code: "are -99", "coded as 999".
const LINKS_BEFORE: &str = "= : as by with is are be to value values code codes coded flag flagged marked written";
/// And what may follow a code that comes first: "999 means missing".
const LINKS_AFTER: &str = "= : is are if for means mean marks indicates indicate denotes denote represents stands";
const LIST_WORDS: &str = "or and";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// The numbers that some lines give as codes.
pub fn codes(lines: &[String]) -> Vec<f64> {
    let mut codes: Vec<f64> = clauses(lines).iter().flat_map(|clause| codes_in(clause)).collect();
    codes.sort_by(f64::total_cmp);
    codes.dedup();
    codes
}

/// Folded. A sentence may be wrapped over lines, but a setting ends with its line.
fn clauses(lines: &[String]) -> Vec<String> {
    let mut text = String::new();
    for line in lines {
        let line = line.trim_start_matches(|first: char| !first.is_alphanumeric() && !"-−".contains(first));
        let is_setting = line.contains([':', '=']);
        let goes_on = !is_setting && !line.starts_with(char::is_uppercase);
        text += if goes_on { " " } else { "\n" };
        text += &fold(line);
    }
    text.replace(". ", "\n").replace("; ", "\n").lines().map(str::to_owned).collect()
}

fn words_of(clause: &str) -> Vec<String> {
    let spaced = clause.replace('=', " = ").replace(':', " : ").replace(", ", " ");
    let words = spaced.split(|part: char| part.is_whitespace() || "_;/|()[]\"'`".contains(part));
    // A comma parts the cells of a setting, unless it is a decimal mark.
    let words = words.flat_map(|word| word.split(if value_of(word).is_some() { ' ' } else { ',' }));
    words.map(|word| word.trim_end_matches(['.', ','])).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A share or a price is no code.
fn value_of(word: &str) -> Option<f64> {
    let is_bare = word.chars().all(|part| part.is_ascii_digit() || "+-−.,e".contains(part));
    let readings = number::read(word).filter(|_| is_bare)?;
    readings.under(Decimal::Point).or(readings.under(Decimal::Comma))
}

fn is_about_missing_values(words: &[String]) -> bool {
    let pairs = words.windows(2).map(|pair| pair.concat());
    let mut phrases = words.iter().cloned().chain(pairs).map(|phrase| phrase.replace('-', ""));
    phrases.any(|phrase| STEMS.split(' ').any(|stem| phrase.starts_with(stem)))
}

fn codes_in(clause: &str) -> Vec<f64> {
    let words = words_of(clause);
    let mut codes = Vec::new();
    if !is_about_missing_values(&words) {
        return codes;
    }
    let mut follows_link = false;
    for (place, word) in words.iter().enumerate() {
        let Some(value) = value_of(word) else {
            follows_link = is_among(LINKS_BEFORE, word) || follows_link && is_among(LIST_WORDS, word);
            continue;
        };
        let next = words.get(place + 1);
        let ends_setting = next.is_none() && is_about_missing_values(&words[place.saturating_sub(2)..place]);
        let is_linked = follows_link || ends_setting || next.is_some_and(|next| is_among(LINKS_AFTER, next));
        // Any other positive number is more likely a count, as in "missing values: 12".
        let could_be_code = value < 0.0 || is_nines(value) || repeats_one_digit(word);
        if is_linked && could_be_code || value < 0.0 && is_nines(value) {
            codes.push(value);
        }
    }
    codes
}

/// As 888 does.
fn repeats_one_digit(word: &str) -> bool {
    word.len() >= 3 && word.as_bytes().windows(2).all(|pair| pair[0] == pair[1])
}

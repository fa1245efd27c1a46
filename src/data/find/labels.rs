//! The labels that rows of totals and averages have, in several languages.

use crate::data::cells::text::fold;

/// A Korean word of two syllables has this many bytes. One syllable ends too many other words to count.
const LEAST_SUFFIX_BYTES: usize = 6;

/// What a label says that its row holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Statistic {
    Sum,
    Mean,
    Spread,
    Extreme,
    Count,
    /// One that is not worked out here, and that counts only after a row that has been borne out.
    Other,
}

impl Statistic {
    /// Sums come last, so that "Overall mean" is a mean.
    const IN_ORDER_TRIED: [Self; 6] = [Self::Other, Self::Count, Self::Extreme, Self::Spread, Self::Mean, Self::Sum];

    pub fn named_by(label: &str) -> Option<Self> {
        let label = Label::new(label);
        Self::IN_ORDER_TRIED.into_iter().find(|statistic| statistic.is_named_by(&label))
    }

    fn is_named_by(self, label: &Label) -> bool {
        // Only the words for sums and means count as part of a longer label, as in "Grand total".
        let may_be_part = matches!(self, Self::Sum | Self::Mean);
        self.words().split(' ').any(|word| label.letters == word || may_be_part && label.contains(word))
    }

    fn words(self) -> &'static str {
        match self {
            Self::Sum => {
                "total totals subtotal sum all overall totaal totale summe gesamt insgesamt somme suma σ ∑ \
                 합계 총계 소계 총합 계 합 전체 전국 누계 총액 合計 合计"
            }
            Self::Mean => "mean means average averages avg mittelwert durchschnitt moyenne promedio 평균 平均",
            Self::Spread => "sd stdev std stddev standarddeviation 표준편차",
            Self::Extreme => "min max minimum maximum 최소 최대 최솟값 최댓값",
            Self::Count => "count n 개수",
            Self::Other => "median mode sem se stderr standarderror rsd cv var variance range change 중앙값 분산",
        }
    }
}

/// A label as it is compared.
struct Label {
    folded: String,
    /// Its letters alone. Korean tables space a short label out to fill its cell, and run a longer one together.
    letters: String,
}

impl Label {
    fn new(text: &str) -> Self {
        let folded = fold(text);
        let letters = folded.chars().filter(|character| character.is_alphabetic() || *character == '∑').collect();
        Self { folded, letters }
    }

    fn contains(&self, word: &str) -> bool {
        let is_own_word = self.folded.split(|character: char| !character.is_alphabetic()).any(|own| own == word);
        let is_suffix = word.len() >= LEAST_SUFFIX_BYTES && !word.is_ascii() && self.letters.ends_with(word);
        is_own_word || is_suffix
    }
}

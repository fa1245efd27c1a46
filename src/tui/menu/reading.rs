//! The ways in which a file can be read, as answers to a refusal or as options to change.

use super::items::{Listing, item, titled};
use super::{Choice, Item};
use crate::data::{DateOrder, Decimal, Header, ReadError, ReadOptions, Separator, Setting, Unit, date, number};
use crate::present::number::{exact, given};
use crate::present::sentences;
use crate::tui::session::Session;

const ENCODINGS: [(&str, &encoding_rs::Encoding); 10] = [
    ("Western (windows-1252)", encoding_rs::WINDOWS_1252),
    ("Korean (cp949)", encoding_rs::EUC_KR),
    ("Japanese (shift_jis)", encoding_rs::SHIFT_JIS),
    ("Chinese (gbk)", encoding_rs::GBK),
    ("Chinese (big5)", encoding_rs::BIG5),
    ("Central European (windows-1250)", encoding_rs::WINDOWS_1250),
    ("Cyrillic (windows-1251)", encoding_rs::WINDOWS_1251),
    ("UTF-16LE", encoding_rs::UTF_16LE),
    ("UTF-16BE", encoding_rs::UTF_16BE),
    ("UTF-8", encoding_rs::UTF_8),
];

pub fn listing(refusal: Option<&ReadError>, options: &ReadOptions, session: Option<&Session>) -> Listing {
    let (example, sheets) = match refusal {
        Some(ReadError::AmbiguousDecimal { example, .. } | ReadError::AmbiguousDate { example, .. }) => {
            (example.as_str(), &[][..])
        }
        Some(ReadError::NoSheet { sheets, .. }) => ("", &sheets[..]),
        _ => ("", session.map_or(&[][..], |session| session.table.source().sheets())),
    };
    let with = |label: String, meaning: Option<String>, change: &dyn Fn(&mut ReadOptions)| {
        let mut changed = options.clone();
        change(&mut changed);
        item(label, meaning.map(|meaning| format!("{example} is {meaning}")).unwrap_or_default(), Choice::Read(changed))
    };
    let answers = |remedy: Setting| -> Vec<Item> {
        match remedy {
            Setting::Sheet => sheets
                .iter()
                .map(|sheet| with(format!("sheet {sheet}"), None, &|options| options.sheet = Some(sheet.clone())))
                .collect(),
            Setting::Encoding => ENCODINGS
                .map(|(name, encoding)| {
                    with(format!("encoding {name}"), None, &|options| options.encoding = Some(encoding))
                })
                .into(),
            Setting::Decimal => {
                let meaning = |decimal| number::read(example)?.under(decimal).map(exact);
                Decimal::BOTH
                    .map(|mark| {
                        with(format!("decimal {}", mark.name()), meaning(mark), &|options| options.decimal = Some(mark))
                    })
                    .into()
            }
            Setting::DateOrder => {
                let meaning = |order| date::parse(example, order).map(|days| given(days, Unit::Date));
                let possible = DateOrder::ALL
                    .into_iter()
                    .filter(|&order| order != DateOrder::Ymd || example.is_empty() || meaning(order).is_some());
                possible
                    .map(|order| {
                        with(format!("dates {}", sentences::date_order(order)), meaning(order), &|options| {
                            options.date_order = Some(order)
                        })
                    })
                    .collect()
            }
            Setting::Layout => {
                let separators = Separator::usual().map(|separator| {
                    with(format!("separator {}", separator.name()), None, &|options| {
                        options.separator = Some(separator)
                    })
                });
                let lines = (1..=30).map(|line| {
                    with(format!("header on line {line}"), None, &|options| options.header = Some(Header::Line(line)))
                });
                separators
                    .into_iter()
                    .chain([with("no header".into(), None, &|options| options.header = Some(Header::None))])
                    .chain(lines)
                    .collect()
            }
        }
    };
    match refusal.map(|refusal| refusal.setting().unwrap_or(Setting::Layout)) {
        Some(remedy) => titled("How should this be read?", answers(remedy)),
        None => titled(
            "How the file is read",
            [Setting::Sheet, Setting::Decimal, Setting::DateOrder, Setting::Encoding, Setting::Layout]
                .into_iter()
                .flat_map(answers),
        ),
    }
}

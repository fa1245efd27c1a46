//! The ways in which a file can be read, as answers to a refusal or as options to change.

use super::menu::{Introduction, List, Listing, Look, Menu};
use super::picker::{Item, item};
use super::start::abandon_file;
use crate::data::{
    DateOrder, Decimal, Header, ReadError, ReadOptions, Separator, Setting, TableChoice, Unit, date, number,
};
use crate::present::document::lay_out;
use crate::present::number::{exact, given};
use crate::present::text::{pad_right, width};
use crate::present::{Charset, Element, Ink, Line, catalog, sentences};
use crate::tui::jobs::{Job, OverlayNews, Preview, Reason, RowCheck};
use crate::tui::overlays::overlay::{Next, Overlay};
use crate::tui::session::Session;
use crate::tui::workspace::Workspace;

const SETTINGS: [Setting; 6] =
    [Setting::Table, Setting::Sheet, Setting::Decimal, Setting::DateOrder, Setting::Encoding, Setting::Layout];
const LAST_HEADER_LINE: usize = 30;
const LONGEST_CELL: usize = 24;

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

struct Reading {
    /// Without one, the user has asked.
    refusal: Option<ReadError>,
    options: ReadOptions,
    preview: Option<Preview>,
}

pub fn ways_to_read(refusal: Option<ReadError>, options: ReadOptions, session: Option<&Session>) -> Box<dyn Overlay> {
    Menu::open(Reading { refusal, options, preview: None }, session)
}

fn complaint(error: &impl ToString) -> Element {
    Element::Text(sentences::capitalised(&error.to_string()), Ink::Doubt)
}

fn as_table(rows: &[Vec<String>], room: usize, charset: Charset) -> Vec<Line> {
    let cell = |row: &[String], column: usize| charset.shorten(&row[column], LONGEST_CELL);
    let columns = 0..rows.first().map_or(0, Vec::len);
    let widths: Vec<usize> =
        columns.map(|column| rows.iter().map(|row| width(&cell(row, column))).max().unwrap_or(0)).collect();
    let line = |(index, row): (usize, &Vec<String>)| {
        let cells: Vec<String> =
            widths.iter().enumerate().map(|(column, &width)| pad_right(&cell(row, column), width)).collect();
        Line::new(cells.join(" │ "), if index == 0 { Ink::Accent } else { Ink::Plain }).shortened(room, charset)
    };
    rows.iter().enumerate().map(line).collect()
}

impl Reading {
    /// The cell that can be read in more than one way.
    fn example(&self) -> Option<&str> {
        match &self.refusal {
            Some(ReadError::AmbiguousDecimal { example, .. } | ReadError::AmbiguousDate { example, .. }) => {
                Some(example)
            }
            _ => None,
        }
    }

    fn way(&self, label: String, meaning: Option<String>, change: impl FnOnce(&mut ReadOptions)) -> Item<ReadOptions> {
        let mut options = self.options.clone();
        change(&mut options);
        let detail = self.example().zip(meaning).map(|(example, meaning)| format!("{example} is {meaning}"));
        item(label, detail.unwrap_or_default(), options)
    }

    fn ways(&self, setting: Setting, session: Option<&Session>) -> Vec<Item<ReadOptions>> {
        let mut ways = Vec::new();
        match setting {
            Setting::Sheet => {
                let sheets = match &self.refusal {
                    Some(ReadError::NoSheet { sheets, .. }) => &sheets[..],
                    _ => session.map(|session| session.table.source().sheets()).unwrap_or_default(),
                };
                for sheet in sheets {
                    ways.push(self.way(format!("sheet {sheet}"), None, |options| {
                        options.sheet = Some(sheet.clone());
                        options.table = None;
                    }));
                }
            }
            Setting::Table => ways = self.tables(session),
            Setting::Encoding => {
                for (name, encoding) in ENCODINGS {
                    ways.push(self.way(format!("encoding {name}"), None, |options| options.encoding = Some(encoding)));
                }
            }
            Setting::Decimal => {
                for mark in Decimal::BOTH {
                    let meaning = self.example().and_then(|example| number::read(example)?.under(mark)).map(exact);
                    ways.push(
                        self.way(format!("decimal {}", mark.name()), meaning, |options| options.decimal = Some(mark)),
                    );
                }
            }
            Setting::DateOrder => {
                for order in DateOrder::ALL {
                    let days = self.example().and_then(|example| date::parse(example, order));
                    let meaning = days.map(|days| given(days, Unit::Date));
                    if order != DateOrder::Ymd || self.example().is_none() || meaning.is_some() {
                        let label = format!("dates {}", sentences::date_order(order));
                        ways.push(self.way(label, meaning, |options| options.date_order = Some(order)));
                    }
                }
            }
            Setting::Layout => {
                for separator in Separator::usual() {
                    ways.push(self.way(format!("separator {}", separator.name()), None, |options| {
                        options.separator = Some(separator)
                    }));
                }
                ways.push(self.way("no header".into(), None, |options| options.header = Some(Header::None)));
                for line in 1..=LAST_HEADER_LINE {
                    ways.push(self.way(format!("header on line {line}"), None, |options| {
                        options.header = Some(Header::Line(line))
                    }));
                }
            }
        }
        ways
    }

    fn with_table(&self, table: TableChoice) -> ReadOptions {
        ReadOptions { table: Some(table), ..self.options.clone() }
    }

    fn tables(&self, session: Option<&Session>) -> Vec<Item<ReadOptions>> {
        if let Some(ReadError::NoTable { tables, .. }) = self.refusal {
            return (1..=tables)
                .map(|number| item(format!("table {number}"), "", self.with_table(TableChoice::Number(number))))
                .collect();
        }
        let Some(catalog) = session.and_then(|session| session.table.source().catalog()) else { return Vec::new() };
        let mut ways = Vec::new();
        for (number, table) in (1..).zip(&catalog.tables) {
            let label = format!("table {number}, {}", catalog::place(table));
            ways.push(item(label, table.names.join(", "), self.with_table(TableChoice::Number(number))));
        }
        ways.push(item("all tables with this header", "", self.with_table(TableChoice::All)));
        ways
    }

    fn preview_of(&self, options: &ReadOptions) -> Option<&Preview> {
        self.preview.as_ref().filter(|preview| preview.options == *options)
    }
}

impl List for Reading {
    type Choice = ReadOptions;
    const LOOK: Look = Look::PageWithSample;

    fn listing(&self, session: Option<&Session>) -> Option<Listing<ReadOptions>> {
        Some(match &self.refusal {
            Some(refusal) => Listing::new(
                "How should this be read?",
                self.ways(refusal.setting().unwrap_or(Setting::Layout), session),
            ),
            None => Listing {
                selected: session
                    .and_then(|session| session.table.source().catalog()?.number_read())
                    .map(|number| self.with_table(TableChoice::Number(number))),
                ..Listing::new(
                    "How the file is read",
                    SETTINGS.into_iter().flat_map(|setting| self.ways(setting, session)),
                )
            },
        })
    }

    fn choose(&self, options: ReadOptions, workspace: &mut Workspace) -> Next {
        let before = &self.options;
        let keeps_rows =
            ReadOptions { decimal: before.decimal, date_order: before.date_order, ..options.clone() } == *before;
        // Unless the user has changed the spec, the columns are chosen afresh.
        workspace.session.take_if(|session| session.history.undo.is_empty());
        let row_check = if keeps_rows { RowCheck::Needless } else { workspace.row_check() };
        workspace.read_again(options, row_check, Reason::Asked);
        Next::Close
    }

    fn back(&self, workspace: &mut Workspace) -> Next {
        if workspace.session.is_some() { Next::Close } else { abandon_file(workspace).map_or(Next::Stay, Next::Open) }
    }

    fn job(&self, options: Option<&ReadOptions>, workspace: &Workspace) -> Option<Job> {
        let options = options.filter(|options| self.preview_of(options).is_none() && workspace.progress.is_none())?;
        Some(Job::Preview(workspace.opening.as_ref()?.input.clone(), options.clone()))
    }

    fn hear(&mut self, news: OverlayNews) {
        if let OverlayNews::Preview(preview) = news {
            self.preview = Some(preview);
        }
    }

    fn introduction(&self) -> Option<Introduction> {
        self.refusal.as_ref().map(|refusal| Introduction { words: complaint(refusal), lines: 3 })
    }

    fn sample(&self, options: &ReadOptions, room: usize, charset: Charset) -> Vec<Line> {
        match self.preview_of(options).map(|preview| &preview.rows) {
            Some(Ok(rows)) => as_table(rows, room, charset),
            Some(Err(refusal)) => lay_out(&[complaint(refusal)], room, charset),
            None => Vec::new(),
        }
    }
}

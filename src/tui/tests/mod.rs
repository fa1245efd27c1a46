//! Keys in, screens out: the real update, jobs and views, with the jobs run on the spot.

mod following;
mod manual;
mod pairs;
#[cfg(unix)]
mod panic;
mod random;
mod screens;
mod sheet;
mod walks;

use std::sync::Mutex;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;

use super::event::{Effects, Event};
use super::jobs::{Job, Jobs};
use super::state::State;
use super::{Launch, update, view};
use crate::analysis::Spec;
use crate::data::samples::SAMPLES;
use crate::data::{Origin, ReadOptions};
use crate::plot::{View, ViewOptions};
use crate::present::Style;
use crate::present::text::width;
use crate::request::Request;

struct Explorer {
    state: State,
    effects: Effects,
    copied: Option<String>,
    /// Jobs wait until `settle`, as they would behind a large file.
    lazy: bool,
    _folder: Option<tempfile::TempDir>,
}

fn key(name: &str) -> Option<KeyEvent> {
    let code = match name {
        "Enter" => KeyCode::Enter,
        "Esc" => KeyCode::Esc,
        "Tab" => KeyCode::Tab,
        "Space" => KeyCode::Char(' '),
        "Backspace" => KeyCode::Backspace,
        "↑" => KeyCode::Up,
        "↓" => KeyCode::Down,
        "←" => KeyCode::Left,
        "→" => KeyCode::Right,
        "PgDn" => KeyCode::PageDown,
        "Delete" => KeyCode::Delete,
        "F5" => KeyCode::F(5),
        _ => {
            return name
                .strip_prefix("Ctrl-")
                .and_then(|letter| letter.chars().next())
                .map(|letter| KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL));
        }
    };
    Some(code.into())
}

impl Explorer {
    fn launch(origin: Option<Origin>, request: Request) -> Self {
        let launch = Launch {
            origin,
            options: ReadOptions::default(),
            request,
            view: ViewOptions::new(View::Fit),
            figure: Default::default(),
            mend: false,
            style: Style::PLAIN,
            graphics: super::Graphics::Auto,
            kept: Vec::new(),
        };
        let mut explorer =
            Self { state: State::new(launch), effects: Effects::default(), copied: None, lazy: false, _folder: None };
        explorer.resize(80, 24);
        explorer
    }

    fn sample(name: &str) -> Self {
        Self::launch(SAMPLES.iter().find(|sample| sample.name == name).map(Origin::BuiltIn), Request::default())
    }

    fn file(bytes: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("data.csv"), bytes).unwrap();
        let explorer = Self::launch(Some(Origin::Path(folder.path().join("data.csv"))), Request::default());
        Self { _folder: Some(folder), ..explorer }
    }

    fn path(&self) -> std::path::PathBuf {
        let Some(Origin::Path(path)) = &self.state.workspace.launch.origin else { panic!("not a file") };
        path.clone()
    }

    fn update(&mut self, event: Event) {
        self.effects = update::update(&mut self.state, event);
        self.copied = self.effects.copy.take().or(self.copied.take());
    }

    /// Runs one job, and tells whether there was one.
    fn step(&mut self) -> bool {
        let jobs = Jobs { watch: None, ..self.effects.jobs.clone() };
        let Some(job) = jobs.by_lane().into_iter().flatten().next().filter(|_| !self.effects.quit) else {
            return false;
        };
        self.run(job);
        true
    }

    /// Has the watcher report what has become of the file, with no rest before the refit.
    fn notices(&mut self) -> &mut Self {
        self.state.workspace.session.as_mut().unwrap().growth.rests_until = None;
        self.run(self.effects.jobs.watch.clone().expect("nothing is watched"));
        self.settle()
    }

    fn run(&mut self, job: Job) {
        let outcomes = Mutex::new(Vec::new());
        job.run(&|outcome| outcomes.lock().unwrap().push(outcome));
        let outcomes = outcomes.into_inner().unwrap().into_iter().chain([super::Outcome::Nothing]);
        outcomes.for_each(|outcome| {
            if !self.effects.quit {
                self.update(Event::Outcome(Box::new(outcome)));
            }
        });
    }

    fn settle(&mut self) -> &mut Self {
        assert!((0..500).any(|_| !self.step()), "the jobs never end");
        self
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.update(event);
        if self.lazy { self } else { self.settle() }
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.send(Event::Resize { width, height })
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    /// Words are the names of keys, or else letters to type.
    fn press(&mut self, keys: &str) -> &mut Self {
        for word in keys.split_whitespace() {
            let events = key(word)
                .map_or_else(|| word.chars().map(|letter| KeyCode::Char(letter).into()).collect(), |key| vec![key]);
            events.into_iter().for_each(|key| _ = self.send(Event::Key(key)));
        }
        self
    }

    fn screen(&self) -> String {
        let mut buffer = Buffer::empty(self.state.workspace.screen);
        view::draw(&self.state, &mut buffer);
        let line = |row: ratatui::layout::Rect| {
            // The cell after a wide character is part of it.
            let text = row.positions().fold(String::new(), |text, place| {
                if width(&text) > usize::from(place.x) { text } else { text + buffer[place].symbol() }
            });
            text.trim_end().to_owned() + "\n"
        };
        self.state.workspace.screen.rows().map(line).collect()
    }

    #[track_caller]
    fn shows(&mut self, texts: &[&str]) -> &mut Self {
        let screen = self.screen();
        texts.iter().for_each(|text| assert!(screen.contains(text), "no {text:?} in\n{screen}"));
        self
    }

    fn spec(&self) -> &Spec {
        &self.state.workspace.session.as_ref().unwrap().spec
    }
}

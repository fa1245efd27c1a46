//! Random keys, clicks and resizes, with jobs finishing at random moments, never panic and never leave work undone.

use crossterm::event::{MouseButton, MouseEventKind};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::Explorer;
use crate::present::Charset;
use crate::tui::Event;

/// All but those that quit, write a file or draw a million samples.
const KEYS: &str = "Enter Enter Enter Enter Esc Esc Esc Esc Tab Space Backspace ↑ ↑ ↓ ↓ ↓ ← → → PgDn F5 Ctrl-u g G x y [ ] S c t m m F F p P u U i \
    e e v V f s / n N # 1 2 3 4 z r r R b o T + + - 0 H J K L w d D Y O ? a X . 9 x>2 1e308 -1 \
    A B C I I Delete Ctrl-n Ctrl-d Ctrl-t Ctrl-y";
const PASTES: [&str; 4] = ["한\x1b글 2", "1\t2\n3\t5\n", "(1, 2, 3), (4, 5, 7)", "a 1 2 3\nb 4 5 9"];
const WHEEL_AND_BUTTON: [MouseEventKind; 4] = [
    MouseEventKind::Down(MouseButton::Left),
    MouseEventKind::Drag(MouseButton::Left),
    MouseEventKind::ScrollUp,
    MouseEventKind::ScrollDown,
];

fn shake(mut explorer: Explorer, seed: u64) {
    let (mut random, keys) = (Random::seed_from_u64(seed), KEYS.split_whitespace().collect::<Vec<_>>());
    explorer.lazy = true;
    for _ in 0..std::env::var("LINEFIT_SHAKES").map_or(1200, |count| count.parse().unwrap()) {
        let place = (random.random_range(0..130), random.random_range(0..40));
        match random.random_range(0..24) {
            0 => explorer.resize(random.random_range(1..14), random.random_range(1..9)),
            1 | 2 => explorer.resize(place.0 + 20, place.1 + 8),
            3..=5 => explorer.mouse(*WHEEL_AND_BUTTON.choose(&mut random).unwrap(), place),
            6 => explorer.send(Event::Paste(PASTES.choose(&mut random).unwrap().to_string())),
            _ => explorer.press(keys.choose(&mut random).unwrap()),
        };
        (0..random.random_range(0..9)).for_each(|_| _ = explorer.step());
        let screen = explorer.screen();
        assert!(
            !screen.contains("NaN")
                && (explorer.state.workspace.style.charset == Charset::Unicode || screen.is_ascii()),
            "seed {seed}:\n{screen}"
        );
    }
    explorer.update(Event::Resize { width: 80, height: 24 });
    assert!(explorer.settle().effects.quit || explorer.state.held.is_empty(), "seed {seed}: keys still wait");
}

#[test]
fn on_ordinary_data() {
    for (name, seed) in ["pizza", "mtcars", "iris", "airquality", "anscombe4"].into_iter().zip(0..) {
        shake(Explorer::sample(name), seed);
    }
    shake(
        Explorer::file((0..2500).fold("day,y,g\n".to_owned(), |text, i| {
            text + &format!("2024-03-{:02} 10:{:02},{},{}\n", i % 28 + 1, i % 60, i * i % 97, i % 3)
        })),
        9,
    );
}

#[test]
fn on_degenerate_data() {
    let files = [
        "x,y\n1,2\n",
        "x,y\n1,2\n3,4\n",
        "x,y,z\n1,5,1\n2,5,1\n3,5,1\n",
        "x,y\n0,0\n1,3\n2,6\n-4,-12\n",
        "x,y,z\n1.7e308,5e-324,1e308\n-1.7e308,0,-1e308\n0,1e-323,3\n1e307,2e-323,1.5e308\n",
        "x,y\n1800000000000000.25,1\n1800000000000000.5,2\n1800000000000001,2.5\n1800000000000001,4\n",
        "x,y,w\n,,1\na,b,0\n1,,-1\n,2,\n3,4,\n",
        "x,y\n0001-01-01,00:00\n9999-12-31,23:59:59.5\n1970-01-01,99:00\n2000-02-29,12:00\n",
    ];
    files.into_iter().zip(10..).for_each(|(text, seed)| shake(Explorer::file(text), seed));
}

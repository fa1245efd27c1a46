//! From what the terminal reports to the names that the key tables use.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// Windows reports AltGr as Ctrl and Alt together, with the character that it has typed, such as `[` or `@`.
pub fn without_alt_gr(key: KeyEvent) -> KeyEvent {
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    match key.code {
        KeyCode::Char(typed) if key.modifiers.contains(alt_gr) && !typed.is_ascii_alphanumeric() => {
            KeyEvent { modifiers: key.modifiers - alt_gr, ..key }
        }
        _ => key,
    }
}

/// A key as the tables name it.
pub fn name(key: KeyEvent) -> Option<String> {
    let plain = match key.code {
        _ if key.modifiers.contains(KeyModifiers::ALT) => return None,
        KeyCode::Char(letter) if key.modifiers.contains(KeyModifiers::CONTROL) => {
            return Some(format!("Ctrl-{letter}"));
        }
        KeyCode::Char(' ') => "Space",
        KeyCode::Char(letter) => return letter.is_ascii().then(|| letter.to_string()),
        KeyCode::F(number) => return Some(format!("F{number}")),
        KeyCode::Up => "↑",
        KeyCode::Down => "↓",
        KeyCode::Left => "←",
        KeyCode::Right => "→",
        KeyCode::PageUp => "PgUp",
        KeyCode::PageDown => "PgDn",
        KeyCode::Home => "Home",
        KeyCode::End => "End",
        KeyCode::Tab => "Tab",
        KeyCode::BackTab => "Shift-Tab",
        KeyCode::Enter => "Enter",
        KeyCode::Esc => "Esc",
        _ => return None,
    };
    Some(plain.into())
}

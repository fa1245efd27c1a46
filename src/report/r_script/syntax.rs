//! Values as R code, in which the user's text stays text.

use crate::analysis::Transform;
use crate::present::Charset;

/// A string. All but printable ASCII is escaped, so that it means the same in any locale.
pub fn string(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        ' '..='~' => character.to_string(),
        _ => format!("\\U{{{:x}}}", u32::from(character)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// A string of bytes, which is how R must hand a path or an argument to the system whatever its locale.
pub fn bytes(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\x{byte:02x}"),
    };
    format!("\"{}\"", bytes.iter().map(escape).collect::<String>())
}

pub fn comment(text: &str) -> String {
    format!("# {}\n", Charset::Ascii.clean(text))
}

/// `c(…)`, on as many lines as it needs.
pub fn vector(items: impl IntoIterator<Item = String>) -> String {
    const LINE: usize = 100;
    let mut lines = vec![String::new()];
    for item in items {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = item,
            Some(line) if line.len() + item.len() < LINE => *line += &format!(", {item}"),
            _ => lines.push(item),
        }
    }
    format!("c({})", lines.join(",\n  "))
}

pub fn transformed(name: &str, transform: Transform) -> String {
    match transform {
        Transform::None => name.into(),
        Transform::Inverse => format!("1 / {name}"),
        Transform::Square => format!("{name}^2"),
        _ => format!("{}({name})", transform.name()),
    }
}

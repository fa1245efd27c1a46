//! A table of keys, for actions of any kind.

use crate::present::{Ink, Line};

pub struct Binding<A> {
    /// Their names, with spaces between. An action with none is reached through `:`.
    pub keys: &'static str,
    pub action: A,
    /// For the footer.
    pub brief: &'static str,
    pub about: &'static str,
}

pub const fn key<A>(keys: &'static str, action: A, brief: &'static str, about: &'static str) -> Binding<A> {
    Binding { keys, action, brief, about }
}

/// A key and what it does, as the footer and the borders show it.
pub fn hint(key: &str, does: &str) -> Line {
    Line::new(key, Ink::Accent).with(format!(" {does}"), Ink::Plain)
}

impl<A> Binding<A> {
    pub fn has(&self, key: &str) -> bool {
        self.keys.split(' ').any(|known| known == key)
    }

    pub fn hint(&self) -> Option<Line> {
        self.keys.split(' ').next().map(|first| hint(first, self.brief))
    }
}

pub struct KeyGroup<A: 'static> {
    pub heading: &'static str,
    pub bindings: &'static [Binding<A>],
}

/// A group of keys as help lists it.
pub struct KeyHelp {
    pub heading: &'static str,
    pub bindings: Vec<Binding<()>>,
}

impl<A: Copy + PartialEq> KeyGroup<A> {
    pub fn action(&self, key: &str) -> Option<A> {
        self.bindings.iter().find(|binding| binding.has(key)).map(|binding| binding.action)
    }

    pub fn hints(&self, actions: &[A]) -> Vec<Line> {
        let binding_of = |action: A| self.bindings.iter().find(|binding| binding.action == action);
        actions.iter().filter_map(|&action| binding_of(action)?.hint()).collect()
    }

    pub fn help(&self) -> KeyHelp {
        let bindings = self.bindings.iter().map(|binding| key(binding.keys, (), binding.brief, binding.about));
        KeyHelp { heading: self.heading, bindings: bindings.collect() }
    }
}

//! What the player's controls are called, so that a game's own text can name them.

use std::fmt;

use super::action::{Action, Actions};

/// For each action, the label of a key or button that gives it.
#[derive(Clone, Debug, Default)]
pub struct Prompts([Option<String>; Action::COUNT]);

impl Prompts {
    pub fn new(label: impl Fn(Action) -> Option<String>) -> Self {
        let mut prompts = Self::default();
        for action in Actions::all() {
            prompts.0[action as usize] = label(action);
        }
        prompts
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flatten().map(String::as_str)
    }

    /// The text with each `{jump}` as the key or button that jumps. An action with none keeps its braces.
    pub fn fill(&self, text: &str) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            let mut pieces = text.split('{');
            out.write_str(pieces.next().unwrap_or_default())?;
            for piece in pieces {
                if let Some((name, rest)) = piece.split_once('}')
                    && let Some(label) = Action::named(name).and_then(|action| self.label_of(action))
                {
                    write!(out, "{label}{rest}")?;
                } else {
                    write!(out, "{{{piece}")?;
                }
            }
            Ok(())
        })
    }

    pub fn label_of(&self, action: Action) -> Option<&str> {
        self.0[action as usize].as_deref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_action_with_a_control_is_filled_in() {
        let prompts = Prompts::new(|action| (action == Action::Jump).then(|| "✕".into()));
        assert_eq!(prompts.fill("{Jump}, {lift} {x} {{jump}} {").to_string(), "✕, {lift} {x} {✕} {");
    }
}

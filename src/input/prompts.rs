//! What the player's controls are called, for a game's own words to name them.

use std::fmt;

use super::Action;

#[derive(Clone, Debug, Default)]
pub struct Prompts([Option<String>; Action::NAMES.len()]);

impl Prompts {
    pub fn new(label: impl Fn(Action) -> Option<String>) -> Self {
        Self(Action::NAMES.map(|(action, _)| label(action)))
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flatten().map(String::as_str)
    }

    /// The text with each `{jump}` as the key or button that jumps. An action with none keeps its braces.
    pub fn fill(&self, text: &str) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            let mut pieces = text.split('{');
            out.write_str(pieces.next().unwrap_or_default())?;
            pieces.try_for_each(|piece| {
                match piece.split_once('}').and_then(|(name, rest)| Some((self.label_of(name)?, rest))) {
                    Some((label, rest)) => write!(out, "{label}{rest}"),
                    None => write!(out, "{{{piece}"),
                }
            })
        })
    }

    fn label_of(&self, name: &str) -> Option<&str> {
        let (action, _) = Action::NAMES.into_iter().find(|named| named.1.eq_ignore_ascii_case(name))?;
        self.0[action as usize].as_deref()
    }
}

#[test]
fn only_an_action_with_a_control_is_filled_in() {
    let prompts = Prompts::new(|action| (action == Action::Jump).then(|| "✕".into()));
    assert_eq!(prompts.fill("{Jump}, {lift} {x} {{jump}} {").to_string(), "✕, {lift} {x} {✕} {");
}

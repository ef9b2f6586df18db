//! Writes a replay as text.

use std::fmt;

use super::{Hold, Replay, ReplayHeader, VERSION};
use crate::input::{Gesture, Pointer};

impl fmt::Display for Replay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}\n{}", self.header, lines_of(&self.holds))
    }
}

/// Each line comes after those that it depends on, since standard input is played a line at a time.
impl fmt::Display for ReplayHeader {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "replay {VERSION}")?;
        if let Some(game) = &self.game {
            writeln!(out, "game {game}")?;
        }
        for name in &self.mods {
            writeln!(out, "mod {}", quote_if_needed(name))?;
        }
        if let Some(digest) = self.content {
            writeln!(out, "content {digest:08x}")?;
        }
        for digest in &self.custom_levels {
            writeln!(out, "custom-level {digest:08x}")?;
        }
        if let Some(name) = &self.level_name {
            writeln!(out, "level-name {}", quote_if_needed(name))?;
        }
        if let Some(level) = self.level {
            writeln!(out, "level {level}")?;
        }
        if let Some(name) = &self.name {
            writeln!(out, "name {}", quote_if_needed(name))?;
        }
        if let Some(seed) = self.seed {
            writeln!(out, "seed {seed}")?;
        }
        if self.invulnerable {
            writeln!(out, "invulnerable")?;
        }
        for (slot, save) in &self.saves {
            writeln!(out, "save {} {save}", quote_if_needed(slot))?;
        }
        if let Some(slot) = &self.load {
            writeln!(out, "load {slot}")?;
        }
        Ok(())
    }
}

/// A line for each hold, except that a run of typed characters shares one.
pub fn lines_of(holds: &[Hold]) -> impl fmt::Display {
    fmt::from_fn(move |out| {
        for line in holds.chunk_by(|first, next| typed_in(first).is_some() && typed_in(next).is_some()) {
            let Hold { ticks, input } = line[0];
            match input.gesture {
                None => write!(out, "{ticks}")?,
                Some(Gesture::Point(Pointer { at, clicked })) => {
                    let verb = if clicked { "click" } else { "point" };
                    write!(out, "{verb} {} {}", at.x, at.y)?;
                }
                Some(Gesture::Type(_)) => {
                    let text: String = line.iter().filter_map(typed_in).collect();
                    write!(out, "type {}", quote_if_needed(&text))?;
                }
            }
            for action in input.actions {
                write!(out, " {}", action.name())?;
            }
            writeln!(out)?;
        }
        Ok(())
    })
}

fn typed_in(hold: &Hold) -> Option<char> {
    match hold.input.gesture {
        Some(Gesture::Type(letter)) => Some(letter),
        _ => None,
    }
}

fn quote_if_needed(text: &str) -> String {
    let can_be_bare = !text.is_empty() && text.chars().all(char::is_alphanumeric);
    if can_be_bare { text.into() } else { serde_json::Value::from(text).to_string() }
}

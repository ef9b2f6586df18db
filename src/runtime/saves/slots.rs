//! The names of save slots. A slot's name is its file's, and what `--load` takes.

use crate::text::Message;

pub const QUICK: &str = "quick";
/// With a number after it, this names the last save of an earlier run.
pub const AUTO: &str = "auto";
/// With a number after it, this names a file that was in a slot and is not this palcade's to replace.
pub const KEPT: &str = "kept";
/// The player's slots have letters, since a game writes to the numbered ones as it sees fit.
pub const LETTERED: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

/// What menus and notices call a slot.
pub fn title_of(slot: &str) -> Message {
    if let Some(number) = number_after(AUTO, slot) {
        return Message::from("Earlier run {}").with(number.to_string());
    }
    if let Some(number) = number_after(KEPT, slot) {
        return Message::from("Set aside {}").with(number.to_string());
    }
    match slot {
        QUICK => "Quick save".into(),
        AUTO => "Autosave".into(),
        _ if is_game_slot(slot) => Message::from("Game save {}").with(slot.to_owned()),
        _ => Message::from("Slot {}").with(slot.to_uppercase()),
    }
}

pub fn is_of_earlier_run(slot: &str) -> bool {
    number_after(AUTO, slot).is_some()
}

/// Whether it is one that a game writes to from its own menu or scripts.
pub fn is_game_slot(slot: &str) -> bool {
    slot.parse::<u8>().is_ok()
}

fn number_after(stem: &str, slot: &str) -> Option<u32> {
    slot.strip_prefix(stem)?.parse().ok()
}

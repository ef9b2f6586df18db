//! Notices a game's cheat codes among the letters that are pressed in play.

use enumset::enum_set;

use crate::game::Game;
use crate::input::{Action, Actions, InputBuffer};

/// What a code's letters must not set off, such as the P of Claw's `mpkfa`.
const SHORTCUTS: Actions =
    enum_set!(Action::NextPalette | Action::Rewind | Action::QuickSave | Action::QuickLoad);
const LONGEST_USUAL_CODE: usize = 64;

pub struct CheatListener {
    codes: Vec<String>,
    /// The longest run of the last letters that is the start of a code.
    prefix: String,
}

impl CheatListener {
    pub fn new(game: &dyn Game) -> Self {
        let codes = game.cheat_codes().into_iter().map(String::from).collect();
        Self { codes, prefix: String::with_capacity(LONGEST_USUAL_CODE) }
    }

    /// Reads the letters that have been pressed. A whole code goes to the game as typed text.
    pub fn listen(&mut self, input: &mut InputBuffer) {
        while let Some(letter) = input.next_letter() {
            self.prefix.push(letter);
            while !self.prefix.is_empty() && !self.is_start_of_a_code() {
                self.prefix.remove(0);
            }
            // One letter alone is more likely a shortcut than the start of a code.
            if self.prefix.len() > 1 {
                input.suppress(SHORTCUTS);
            }
            if let Some(code) = self.codes.iter().find(|code| code.eq_ignore_ascii_case(&self.prefix)) {
                input.type_text(code);
                self.prefix.clear();
            }
        }
    }

    fn is_start_of_a_code(&self) -> bool {
        let mut starts = self.codes.iter().filter_map(|code| code.get(..self.prefix.len()));
        starts.any(|start| start.eq_ignore_ascii_case(&self.prefix))
    }
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use super::*;
    use crate::draw::Layout;
    use crate::input::{Device, Gesture};

    #[test]
    fn a_code_is_typed_whole_and_its_letters_set_off_no_shortcut() {
        let mut cheats = CheatListener { codes: vec!["mpkfa".into()], prefix: String::new() };
        let mut input = InputBuffer::default();
        let mut palette_swaps = 0;
        for letter in ["p", "m", "m", "P", "k", "f", "a"] {
            input.push_letters(letter);
            let is_palette_key = letter.eq_ignore_ascii_case("p");
            input.set_held(
                Device::Keyboard,
                if is_palette_key { Action::NextPalette.into() } else { Actions::empty() },
            );
            cheats.listen(&mut input);
            if input.take_actions().contains(Action::NextPalette) {
                palette_swaps += 1;
            }
        }
        assert_eq!(palette_swaps, 1);

        let typed: Vec<_> =
            std::iter::from_fn(|| input.take_tick(Layout::unscaled(UVec2::ONE)).gesture).collect();
        assert_eq!(typed, ['m', 'p', 'k', 'f', 'a'].map(Gesture::Type));
    }
}

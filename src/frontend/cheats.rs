//! Notices a game's cheat codes among the letters that are pressed in play.

use crate::game::Game;
use crate::input::{Action, Actions};
use crate::runtime::window::Controls;

/// What must not go off by the way, such as the P of Claw's `mpkfa`.
const SHORTCUTS: Actions =
    enumset::enum_set!(Action::NextPalette | Action::Rewind | Action::QuickSave | Action::QuickLoad);

#[derive(Default)]
pub struct Cheats {
    pub codes: Vec<String>,
    /// The longest run of the last letters that starts a code.
    run: String,
}

impl Cheats {
    pub fn of(game: &dyn Game) -> Self {
        Self {
            codes: game.cheat_codes().into_iter().map(Into::into).collect(),
            run: String::with_capacity(64),
        }
    }

    /// A whole code goes to the game as typed text.
    pub fn listen(&mut self, controls: &mut Controls) {
        while !controls.spelled.is_empty() {
            self.run.push(controls.spelled.remove(0));
            while !self.run.is_empty() && self.begun().is_none() {
                self.run.remove(0);
            }
            if self.run.len() > 1 {
                controls.spend(SHORTCUTS);
            }
            if let Some(code) = self.codes.iter().find(|code| code.eq_ignore_ascii_case(&self.run)) {
                controls.typed.extend(code.chars());
                self.run.clear();
            }
        }
    }

    fn begun(&self) -> Option<&String> {
        self.codes.iter().find(|code| {
            code.get(..self.run.len()).is_some_and(|start| start.eq_ignore_ascii_case(&self.run))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::window::Device;

    #[test]
    fn a_code_is_typed_whole_and_its_letters_set_off_no_shortcut() {
        let (mut cheats, mut controls) =
            (Cheats { codes: vec!["mpkfa".into()], run: String::new() }, Controls::default());
        let mut palette_swaps = 0;
        for letter in "pmmPkfa".chars() {
            controls.spell(letter);
            let bound =
                if letter.eq_ignore_ascii_case(&'p') { Action::NextPalette.into() } else { Actions::empty() };
            controls.set(Device::Keyboard, bound);
            cheats.listen(&mut controls);
            palette_swaps += u32::from(controls.take() != Actions::empty());
        }
        assert_eq!((String::from_iter(controls.typed), palette_swaps), ("mpkfa".into(), 1));
    }
}

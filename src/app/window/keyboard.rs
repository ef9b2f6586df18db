//! Keys are bound by place, not by letter, so the layout does not matter.

use winit::keyboard::KeyCode;

use crate::game::{Action, Actions};

const BINDINGS: [(Action, &[KeyCode]); 15] = {
    use KeyCode::*;
    [
        (Action::Left, &[ArrowLeft, KeyA]),
        (Action::Right, &[ArrowRight, KeyD]),
        (Action::Up, &[ArrowUp, KeyW]),
        (Action::Down, &[ArrowDown, KeyS]),
        (Action::Jump, &[Space]),
        (Action::Attack, &[ControlLeft, ControlRight, KeyX, KeyJ]),
        (Action::Shoot, &[AltLeft, AltRight, KeyC, KeyK]),
        (Action::Weapon, &[ShiftLeft, ShiftRight, KeyV, KeyI]),
        (Action::Lift, &[KeyZ, KeyL]),
        (Action::Confirm, &[Enter, NumpadEnter]),
        (Action::Cancel, &[Backspace]),
        (Action::Menu, &[Escape]),
        (Action::QuickSave, &[F5]),
        (Action::QuickLoad, &[F9]),
        (Action::NextPalette, &[KeyP]),
    ]
};

/// The keys that are down, so that an action with two stays held until both are up.
pub struct Keyboard(Vec<KeyCode>);

impl Default for Keyboard {
    fn default() -> Self {
        Self(Vec::with_capacity(32))
    }
}

impl Keyboard {
    pub fn set(&mut self, key: KeyCode, down: bool) {
        self.0.retain(|&other| other != key);
        self.0.extend(down.then_some(key));
    }

    pub fn release_all(&mut self) {
        self.0.clear();
    }

    pub fn actions(&self) -> Actions {
        let held = BINDINGS.iter().filter(|(_, keys)| keys.iter().any(|key| self.0.contains(key)));
        held.fold(Actions::NONE, |all, &(action, _)| all | action.into())
    }
}

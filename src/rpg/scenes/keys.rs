//! A tick's input, as screens think of it.

use glam::IVec2;

use crate::input::{Action, Input};
use crate::rpg::content::Facing;
use crate::ui::{KeyRepeat, RepeatRate};

/// In ticks.
const REPEAT_RATE: RepeatRate = RepeatRate { delay: 20, interval: 4 };

pub struct Keys {
    pub input: Input,
    /// A direction that has just been pressed, or held long enough to repeat.
    pub direction: Option<Facing>,
    pub confirm: bool,
    pub back: bool,
}

impl Keys {
    /// Call it once in every tick.
    pub fn read(input: Input, repeat: &mut KeyRepeat<Facing>) -> Self {
        let mut keys = Self {
            input,
            direction: None,
            confirm: input.pressed(Action::Confirm) || input.pressed(Action::Jump),
            back: input.pressed(Action::Cancel) || input.pressed(Action::Menu),
        };
        if let Some(pressed) = keys.pressed_direction() {
            repeat.press(pressed);
            keys.direction = Some(pressed);
        } else if let Some(repeated) = repeat.advance(1, REPEAT_RATE, |facing| keys.is_held(facing)) {
            keys.direction = Some(repeated.key);
        }
        keys
    }

    pub fn is_held(&self, facing: Facing) -> bool {
        self.input.held(action_of(facing))
    }

    /// A direction that has just been pressed. Repeats do not count.
    pub fn pressed_direction(&self) -> Option<Facing> {
        Facing::ALL.into_iter().find(|&facing| self.input.pressed(action_of(facing)))
    }

    /// Where the mouse is, from the view's centre, if it has moved or clicked in this tick.
    pub fn pointer(&self) -> Option<IVec2> {
        self.input.pointer.map(|pointer| pointer.at)
    }

    pub fn click(&self) -> Option<IVec2> {
        self.input.pointer.filter(|pointer| pointer.clicked).map(|pointer| pointer.at)
    }

    /// Whether the player has confirmed, or clicked anywhere.
    pub fn confirms_or_clicks(&self) -> bool {
        self.confirm || self.click().is_some()
    }
}

fn action_of(facing: Facing) -> Action {
    match facing {
        Facing::Up => Action::Up,
        Facing::Right => Action::Right,
        Facing::Left => Action::Left,
        Facing::Down => Action::Down,
    }
}

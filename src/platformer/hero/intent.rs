//! The player's input, as the hero takes it.

use crate::input::{Action, Input};

/// A press of any of these helps him out of a hug.
const STRUGGLES: [Action; 8] = [
    Action::Left,
    Action::Right,
    Action::Up,
    Action::Down,
    Action::Jump,
    Action::Attack,
    Action::Shoot,
    Action::Lift,
];

/// What the player asks of the hero on one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// `LEFT`, `RIGHT` or 0.
    pub x: i32,
    /// `UP`, `DOWN` or 0.
    pub y: i32,
    pub jump: ButtonState,
    pub attack: ButtonState,
    pub shoot: ButtonState,
    pub lift: ButtonState,
    pub next_weapon: bool,
    pub struggles: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ButtonState {
    pub pressed: bool,
    pub held: bool,
}

impl From<Input> for Intent {
    fn from(input: Input) -> Self {
        let button = |action| ButtonState { pressed: input.pressed(action), held: input.held(action) };
        Self {
            x: input.axis(Action::Left, Action::Right),
            y: input.axis(Action::Up, Action::Down),
            jump: button(Action::Jump),
            attack: button(Action::Attack),
            shoot: button(Action::Shoot),
            lift: button(Action::Lift),
            next_weapon: input.pressed(Action::Weapon),
            struggles: STRUGGLES.into_iter().any(|action| input.pressed(action)),
        }
    }
}

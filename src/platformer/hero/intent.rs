use crate::input::{Action, Input};

/// What the player wants of the hero on one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// -1 is left.
    pub x: i32,
    /// -1 is up.
    pub y: i32,
    pub jump: Button,
    pub attack: Button,
    pub shoot: Button,
    pub lift: Button,
    pub next_weapon: bool,
    /// Any direction or button has just been pressed.
    pub struggles: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Button {
    pub pressed: bool,
    pub held: bool,
}

impl From<Input> for Intent {
    fn from(input: Input) -> Self {
        let button = |action| Button { pressed: input.pressed(action), held: input.held(action) };
        Self {
            x: input.axis(Action::Left, Action::Right),
            y: input.axis(Action::Up, Action::Down),
            jump: button(Action::Jump),
            attack: button(Action::Attack),
            shoot: button(Action::Shoot),
            lift: button(Action::Lift),
            next_weapon: input.pressed(Action::Weapon),
            struggles: [
                Action::Left,
                Action::Right,
                Action::Up,
                Action::Down,
                Action::Jump,
                Action::Attack,
                Action::Shoot,
                Action::Lift,
            ]
            .into_iter()
            .any(|action| input.pressed(action)),
        }
    }
}

//! What the player does, as plain data: actions, and the keys and buttons that give them.

mod action;
mod prompts;

pub use action::{Action, Actions};
use glam::IVec2;
pub use prompts::Prompts;

/// The actions of one tick, and of the one before, which tells a press from a hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    now: Actions,
    before: Actions,
    pub typed: Option<char>,
    /// The mouse, in a tick when it has moved or clicked. Its other button is [`Action::Cancel`].
    pub pointer: Option<Pointer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    /// In game pixels from the view's centre, so that a replay means the same in a view of any size.
    pub at: IVec2,
    pub clicked: bool,
}

/// What a tick may hold besides actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Type(char),
    Point(Pointer),
}

impl Input {
    /// The input of the next tick.
    pub fn then(self, now: Actions) -> Self {
        Self { now, before: self.now, typed: None, pointer: None }
    }

    pub fn with(self, gesture: Option<Gesture>) -> Self {
        match gesture {
            Some(Gesture::Type(letter)) => Self { typed: Some(letter), ..self },
            Some(Gesture::Point(pointer)) => Self { pointer: Some(pointer), ..self },
            None => self,
        }
    }

    pub fn held(self, action: Action) -> bool {
        self.now.contains(action)
    }

    pub fn pressed(self, action: Action) -> bool {
        self.now.contains(action) && !self.before.contains(action)
    }

    /// -1, 0 or 1.
    pub fn axis(self, negative: Action, positive: Action) -> i32 {
        i32::from(self.held(positive)) - i32::from(self.held(negative))
    }
}

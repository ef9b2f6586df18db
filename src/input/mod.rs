//! What the player means, whatever device it came from.

mod prompts;

pub use prompts::Prompts;
use std::ops::{BitOr, BitOrAssign};

use glam::IVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Attack,
    Shoot,
    Weapon,
    Lift,
    Confirm,
    Cancel,
    Menu,
    QuickSave,
    QuickLoad,
    Rewind,
    NextPalette,
}

impl Action {
    /// As replays spell them.
    pub const NAMES: [(Self, &'static str); 16] = [
        (Self::Left, "left"),
        (Self::Right, "right"),
        (Self::Up, "up"),
        (Self::Down, "down"),
        (Self::Jump, "jump"),
        (Self::Attack, "attack"),
        (Self::Shoot, "shoot"),
        (Self::Weapon, "weapon"),
        (Self::Lift, "lift"),
        (Self::Confirm, "confirm"),
        (Self::Cancel, "cancel"),
        (Self::Menu, "menu"),
        (Self::QuickSave, "quick-save"),
        (Self::QuickLoad, "quick-load"),
        (Self::Rewind, "rewind"),
        (Self::NextPalette, "next-palette"),
    ];
}

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actions(u32);

impl Actions {
    pub const NONE: Self = Self(0);
    pub const STEERING: Self = Self::of(&[Action::Left, Action::Right, Action::Up, Action::Down]);

    pub const fn of(mut actions: &[Action]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = actions {
            bits |= 1 << *first as u32;
            actions = rest;
        }
        Self(bits)
    }

    pub fn contains(self, action: Action) -> bool {
        self.0 & Self::from(action).0 != 0
    }

    pub fn shared_with(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl From<Action> for Actions {
    fn from(action: Action) -> Self {
        Self::of(&[action])
    }
}

impl FromIterator<Actions> for Actions {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl BitOr for Actions {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Actions {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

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
        self.now.without(self.before).contains(action)
    }

    /// -1, 0 or 1.
    pub fn axis(self, negative: Action, positive: Action) -> i32 {
        i32::from(self.held(positive)) - i32::from(self.held(negative))
    }
}

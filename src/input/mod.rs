//! What the player does, as plain data: actions, and the keys and buttons that give them.

mod action;
mod bindings;
mod buffer;
mod button;
mod devices;
mod key;
mod latch;
mod mouse;
mod pad;
mod prompts;
mod scheme;

pub use action::{Action, Actions};
pub use bindings::{Bindable, Bindings, ControlList, Rebinding};
pub use buffer::{Device, InputBuffer, Press, TakeInput};
pub use button::{PadButton, PadFamily};
pub use devices::{DeviceInput, Held, MAX_PLAYERS, PadAxes};
use glam::IVec2;
pub use key::Key;
pub use mouse::{KeyOrMouse, MouseButton};
pub use pad::{MappingOrigin, PadIdentity};
pub use prompts::Prompts;
pub use scheme::{ChangedRows, DefaultControls, NamedAction, Scheme, Side};

/// What a game is given in one tick. It remembers the tick before, which tells a press from a hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    now: Actions,
    before: Actions,
    pub typed: Option<char>,
    /// The mouse, in a tick when it has moved or clicked. Its right button is [`Action::Cancel`].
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

/// All that the player does in one tick, which is what a replay stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TickInput {
    pub actions: Actions,
    pub gesture: Option<Gesture>,
}

impl From<Actions> for TickInput {
    fn from(actions: Actions) -> Self {
        Self { actions, gesture: None }
    }
}

impl Input {
    /// The input of the next tick, in which these actions are held.
    pub fn then(self, held: Actions) -> Self {
        Self { now: held, before: self.now, typed: None, pointer: None }
    }

    /// The same input, with a typed character or the mouse added.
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

    /// Whether it is held now, and was not in the tick before.
    pub fn pressed(self, action: Action) -> bool {
        self.now.contains(action) && !self.before.contains(action)
    }

    /// -1 or 1 if one of two opposite actions is held, and 0 if both or neither is.
    pub fn axis(self, negative: Action, positive: Action) -> i32 {
        i32::from(self.held(positive)) - i32::from(self.held(negative))
    }
}

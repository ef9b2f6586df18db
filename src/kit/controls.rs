//! What a game can ask about in a tick, and the answers for all players or for one.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::actions::{Action, Direction};
use crate::input::{
    Action as EngineAction, DeviceInput, Held, Key, KeyOrMouse, MAX_PLAYERS, MouseButton, NamedAction,
    PadAxes, PadButton, PadFamily, Scheme, Side,
};

/// One of the controls that every palcade game has, on the keyboard or on any pad. They need no setting up,
/// and suit menus and games for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// The arrow, A, the d-pad or the left stick.
    Left,
    /// The arrow, D, the d-pad or the left stick.
    Right,
    /// The arrow, W, the d-pad or the left stick.
    Up,
    /// The arrow, S, the d-pad or the left stick.
    Down,
    /// Enter, or the pad's lower face button.
    Confirm,
    /// Backspace, the mouse's right button, or the pad's right face button.
    Cancel,
    /// Escape or Start. It reaches the game only while [`App::handles_menu`](super::App::handles_menu).
    Menu,
}

impl Button {
    pub(super) fn action(self) -> EngineAction {
        match self {
            Self::Left => EngineAction::Left,
            Self::Right => EngineAction::Right,
            Self::Up => EngineAction::Up,
            Self::Down => EngineAction::Down,
            Self::Confirm => EngineAction::Confirm,
            Self::Cancel => EngineAction::Cancel,
            Self::Menu => EngineAction::Menu,
        }
    }
}

/// Anything that can be held. Each kind converts into this, so a game seldom names it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Control {
    /// One that the game has named, and that the player can rebind.
    Action(Action),
    /// One that every palcade game has.
    Button(Button),
    /// A key by its place.
    Key(Key),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// A pad's button by its place.
    Pad(PadButton),
}

macro_rules! control_from {
    ($($kind:ty => $variant:ident),+) => {
        $(impl From<$kind> for Control {
            fn from(control: $kind) -> Self {
                Self::$variant(control)
            }
        })+
    };
}

control_from!(Action => Action, Button => Button, Key => Key, MouseButton => Mouse, PadButton => Pad);

/// The controls that each player has of their own: an [`Action`] or a [`PadButton`].
pub trait PlayerControl: Into<Control> {}

impl PlayerControl for Action {}
impl PlayerControl for PadButton {}

pub const ALL_PLAYERS: Range<usize> = 0..MAX_PLAYERS;

/// The input of a tick and of the one before, which tells a press from a hold.
#[derive(Default)]
pub struct TickControls {
    pub now: DeviceInput,
    pub before: DeviceInput,
    pub scheme: Arc<Scheme>,
    pub pad_families: [PadFamily; MAX_PLAYERS],
}

/// Whether one player holds a control in a tick, and whether they did in the one before.
#[derive(Clone, Copy)]
pub struct ControlState {
    pub is_held: bool,
    was_held: bool,
}

impl ControlState {
    pub fn is_pressed(self) -> bool {
        self.is_held && !self.was_held
    }

    pub fn is_released(self) -> bool {
        self.was_held && !self.is_held
    }
}

impl TickControls {
    #[track_caller]
    pub fn state(&self, control: Control, player: usize) -> ControlState {
        let held = match control {
            Control::Action(action) => Held::Named { player, action: self.position_of(action.named()) },
            Control::Key(key) => Held::Key(KeyOrMouse::Key(key)),
            Control::Mouse(button) => Held::Key(KeyOrMouse::Mouse(button)),
            Control::Pad(button) => Held::Button { player, button },
            Control::Button(button) => {
                let is_in = |input: &DeviceInput| input.actions.contains(button.action());
                return ControlState { is_held: is_in(&self.now), was_held: is_in(&self.before) };
            }
        };
        ControlState { is_held: self.now.held.contains(&held), was_held: self.before.held.contains(&held) }
    }

    /// Whether something is true of the control for any player.
    #[track_caller]
    pub fn is_for_anyone(&self, control: Control, is_so: impl Fn(ControlState) -> bool) -> bool {
        // A closure would hide the game's own line from a panic.
        for player in ALL_PLAYERS {
            if is_so(self.state(control, player)) {
                return true;
            }
        }
        false
    }

    /// The sum for some players, of a length up to 1.
    #[track_caller]
    pub fn direction(&self, direction: Direction, players: Range<usize>) -> Vec2 {
        let mut sum = Vec2::ZERO;
        for player in players {
            for side in Side::ALL {
                let action = self.position_of(direction.named(side));
                if self.now.held.contains(&Held::Named { player, action }) {
                    sum += side.vector();
                }
            }
            for stick in (0..2).filter(|&stick| direction.sticks[stick]) {
                sum += self.axes(player).stick(stick);
            }
        }
        sum.clamp_length_max(1.0)
    }

    pub fn axes(&self, player: usize) -> PadAxes {
        self.now.pads[player].unwrap_or_default()
    }

    #[track_caller]
    pub fn position_of(&self, action: NamedAction) -> usize {
        let Some(position) = self.scheme.actions.iter().position(|known| *known == action) else {
            let method = if action.side.is_some() { "direction" } else { "action" };
            panic!("the {method} {:?} was not given to `Setup::{method}`", action.title);
        };
        position
    }
}

/// What one player does in a tick. It borrows nothing, so the [`Tick`](super::Tick) is free to be used beside it.
///
/// A pad becomes a player's at its first press, and takes the lowest number that has no pad. It is theirs
/// until it is unplugged. Each [`Action`] and [`Direction`] says which keys are this player's.
///
/// A method that is given an action or a direction panics if the `Setup` lacks it.
#[derive(Clone)]
pub struct Player {
    pub(super) controls: Arc<TickControls>,
    pub(super) number: usize,
}

impl Player {
    /// The most players in a game.
    pub const MAX: usize = MAX_PLAYERS;

    /// From 0 to 3.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether a pad is theirs.
    pub fn has_pad(&self) -> bool {
        self.controls.now.pads[self.number].is_some()
    }

    /// Whether it is down.
    #[track_caller]
    pub fn held(&self, control: impl PlayerControl) -> bool {
        self.controls.state(control.into(), self.number).is_held
    }

    /// Whether it has gone down since the last tick.
    #[track_caller]
    pub fn pressed(&self, control: impl PlayerControl) -> bool {
        self.controls.state(control.into(), self.number).is_pressed()
    }

    /// Whether it has come up since the last tick.
    #[track_caller]
    pub fn released(&self, control: impl PlayerControl) -> bool {
        self.controls.state(control.into(), self.number).is_released()
    }

    /// The way that they point, to the right and down. Its length is up to 1, on a slant too.
    #[track_caller]
    pub fn direction(&self, direction: Direction) -> Vec2 {
        self.controls.direction(direction, self.number..self.number + 1)
    }

    /// To the right and down, of a length up to 1. It is zero at rest, and with no pad. The player sets its dead zone.
    pub fn left_stick(&self) -> Vec2 {
        self.controls.axes(self.number).stick(0)
    }

    /// As [`Self::left_stick`].
    pub fn right_stick(&self) -> Vec2 {
        self.controls.axes(self.number).stick(1)
    }

    /// From 0, at rest, to 1.
    pub fn left_trigger(&self) -> f32 {
        self.controls.axes(self.number).trigger(0)
    }

    /// From 0, at rest, to 1.
    pub fn right_trigger(&self) -> f32 {
        self.controls.axes(self.number).trigger(1)
    }

    /// What they press for an action, such as `Space` or `✕`: on their pad if they have one, or else on the
    /// keyboard. It is empty if nothing is bound. Replays do not hold it, so use it only in what is shown.
    #[track_caller]
    pub fn label(&self, action: Action) -> String {
        let TickControls { scheme, pad_families, .. } = &*self.controls;
        let action = self.controls.position_of(action.named());
        let key = scheme.keys.of(action, self.number).first();
        match scheme.buttons.of(action, self.number).first() {
            Some(button) if self.has_pad() || key.is_none() => button.label(pad_families[self.number]),
            _ => key.map(KeyOrMouse::to_string).unwrap_or_default(),
        }
    }
}

//! The actions and directions that a game names, with the controls that give them by default.

use crate::input::{
    DefaultControls, Key, KeyOrMouse, MAX_PLAYERS, MouseButton, NamedAction, PadButton, Side,
};

/// Something that a player does, such as firing, on whatever key or button they have bound to it.
///
/// Give it to `Setup::action`. The engine's menu then lists it by its title, and keeps what the player binds.
///
/// ```
/// use palcade::kit::{Action, Key, PadButton};
///
/// const FIRE: Action = Action::new("Fire")
///     .buttons(&[PadButton::South, PadButton::RightTrigger])
///     .keys(0, &[Key::Space])
///     .keys(1, &[Key::RightCtrl]);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Action {
    title: &'static str,
    keys: [&'static [Key]; MAX_PLAYERS],
    mouse: Option<MouseButton>,
    buttons: &'static [PadButton],
}

impl Action {
    /// An action with no controls yet. Bindings and replays know it by its title, so keep that as it is.
    pub const fn new(title: &'static str) -> Self {
        Self { title, keys: [&[]; MAX_PLAYERS], mouse: None, buttons: &[] }
    }

    /// Sets one player's keys.
    ///
    /// # Panics
    /// If `player` is over 3, or has keys already. In a constant, it then does not compile.
    pub const fn keys(mut self, player: usize, keys: &'static [Key]) -> Self {
        set_keys(&mut self.keys, player, keys);
        self
    }

    /// Sets a button of the mouse, which is player 0's.
    pub const fn mouse(self, button: MouseButton) -> Self {
        Self { mouse: Some(button), ..self }
    }

    /// Sets the buttons on each player's pad.
    pub const fn buttons(self, buttons: &'static [PadButton]) -> Self {
        Self { buttons, ..self }
    }

    pub(super) fn named(self) -> NamedAction {
        NamedAction { title: self.title, side: None, sticks: [false; 2] }
    }
}

/// A way that a player points, such as to move or to aim, by a stick or by four keys or buttons.
///
/// Give it to `Setup::direction`. The player can then rebind each of its four sides.
///
/// ```
/// use palcade::kit::{Direction, Key};
///
/// const MOVE: Direction = Direction::new("Move").left_stick().d_pad().keys(0, &[Key::WASD, Key::ARROWS]);
/// const AIM: Direction = Direction::new("Aim").right_stick().keys(0, &[[Key::I, Key::J, Key::K, Key::L]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Direction {
    title: &'static str,
    keys: [&'static [[Key; 4]]; MAX_PLAYERS],
    has_d_pad: bool,
    /// Whether it follows the left one, and the right.
    pub(super) sticks: [bool; 2],
}

impl Direction {
    /// A direction with no controls yet. Bindings and replays know it by its title, so keep that as it is.
    pub const fn new(title: &'static str) -> Self {
        Self { title, keys: [&[]; MAX_PLAYERS], has_d_pad: false, sticks: [false; 2] }
    }

    /// Sets one player's keys, in sets of up, left, down and right.
    ///
    /// # Panics
    /// If `player` is over 3, or has keys already. In a constant, it then does not compile.
    pub const fn keys(mut self, player: usize, keys: &'static [[Key; 4]]) -> Self {
        set_keys(&mut self.keys, player, keys);
        self
    }

    /// Follows each player's left stick.
    pub const fn left_stick(mut self) -> Self {
        self.sticks[0] = true;
        self
    }

    /// Follows each player's right stick.
    pub const fn right_stick(mut self) -> Self {
        self.sticks[1] = true;
        self
    }

    /// Follows each player's d-pad.
    pub const fn d_pad(self) -> Self {
        Self { has_d_pad: true, ..self }
    }

    pub(super) fn named(self, side: Side) -> NamedAction {
        NamedAction { title: self.title, side: Some(side), sticks: self.sticks }
    }
}

const fn set_keys<T>(of_players: &mut [&'static [T]; MAX_PLAYERS], player: usize, keys: &'static [T]) {
    assert!(player < MAX_PLAYERS, "players are numbered from 0 to 3");
    assert!(of_players[player].is_empty(), "give all of a player's keys in one call");
    of_players[player] = keys;
}

impl From<Action> for DefaultControls {
    fn from(action: Action) -> Self {
        let mut keys = action.keys.map(|keys| Vec::from_iter(keys.iter().copied().map(KeyOrMouse::Key)));
        keys[0].extend(action.mouse.map(KeyOrMouse::Mouse));
        Self { action: action.named(), keys, buttons: action.buttons.into() }
    }
}

/// Each side of a direction is an action of its own.
impl From<Direction> for [DefaultControls; 4] {
    fn from(direction: Direction) -> Self {
        let d_pad = [PadButton::Up, PadButton::Left, PadButton::Down, PadButton::Right];
        std::array::from_fn(|side| DefaultControls {
            action: direction.named(Side::ALL[side]),
            keys: direction.keys.map(|sets| sets.iter().map(|set| KeyOrMouse::Key(set[side])).collect()),
            buttons: Vec::from_iter(direction.has_d_pad.then_some(d_pad[side])),
        })
    }
}

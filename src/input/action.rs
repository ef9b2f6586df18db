//! The one table of actions: their names, their titles, and the keys and buttons that give them by default.

use enumset::{EnumSet, EnumSetType, enum_set};

use super::button::PadButton;
use super::key::Key;

/// What the player means, whatever key or button it came from.
#[derive(Debug, EnumSetType)]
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

pub type Actions = EnumSet<Action>;

/// One action's row of the table.
pub struct ActionInfo {
    /// As replays and the settings file spell it.
    pub name: &'static str,
    /// As menus show it.
    pub title: &'static str,
    pub default_keys: &'static [Key],
    pub default_buttons: &'static [PadButton],
}

// A modifier is a default only where the desktop leaves it alone. macOS takes Ctrl with the arrows, Linux's
// desktops take Alt with Space, and Windows takes five presses of Shift. A page may be on any of them, and is
// closed by Ctrl with W.
const ATTACK_KEYS: &[Key] = if cfg!(any(target_os = "macos", target_family = "wasm")) {
    &[Key::X, Key::J]
} else {
    &[Key::X, Key::J, Key::LeftCtrl, Key::RightCtrl]
};
const SHOOT_KEYS: &[Key] = if cfg!(any(windows, target_os = "macos")) {
    &[Key::C, Key::K, Key::LeftAlt, Key::RightAlt]
} else {
    &[Key::C, Key::K]
};
const WEAPON_KEYS: &[Key] = if cfg!(any(windows, target_family = "wasm")) {
    &[Key::V, Key::I]
} else {
    &[Key::V, Key::I, Key::LeftShift, Key::RightShift]
};

impl Action {
    pub const COUNT: usize = Actions::variant_count() as usize;
    pub const DIRECTIONS: Actions = enum_set!(Action::Left | Action::Right | Action::Up | Action::Down);
    /// These mean nothing in play.
    pub const ONLY_IN_MENUS: Actions = enum_set!(Action::Confirm | Action::Cancel);
    /// These mean nothing in a menu, and so can share a control with one of [`Self::ONLY_IN_MENUS`].
    pub const ONLY_IN_PLAY: Actions = enum_set!(
        Action::Jump | Action::Attack | Action::Shoot | Action::Weapon | Action::Lift | Action::Rewind
    );

    /// The others mean nothing in a library game, which names its own.
    pub const IN_LIBRARY_GAMES: Actions = enum_set!(
        Action::Left
            | Action::Right
            | Action::Up
            | Action::Down
            | Action::Confirm
            | Action::Cancel
            | Action::Menu
    );

    pub fn info(self) -> ActionInfo {
        use PadButton as Pad;

        let row = |name, title, default_keys, default_buttons| ActionInfo {
            name,
            title,
            default_keys,
            default_buttons,
        };
        match self {
            Self::Left => row("left", "Left", &[Key::Left, Key::A, Key::Num4], &[Pad::Left]),
            Self::Right => row("right", "Right", &[Key::Right, Key::D, Key::Num6], &[Pad::Right]),
            Self::Up => row("up", "Up", &[Key::Up, Key::W, Key::Num8], &[Pad::Up]),
            Self::Down => row("down", "Down", &[Key::Down, Key::S, Key::Num2], &[Pad::Down]),
            Self::Jump => row("jump", "Jump", &[Key::Space], &[Pad::South]),
            Self::Attack => row("attack", "Attack", ATTACK_KEYS, &[Pad::West]),
            Self::Shoot => row("shoot", "Shoot", SHOOT_KEYS, &[Pad::East, Pad::RightTrigger]),
            Self::Weapon => row("weapon", "Next weapon", WEAPON_KEYS, &[Pad::RightBumper, Pad::LeftBumper]),
            Self::Lift => row("lift", "Lift", &[Key::Z, Key::L], &[Pad::North]),
            Self::Confirm => row("confirm", "Confirm", &[Key::Enter, Key::NumEnter], &[Pad::South]),
            Self::Cancel => row("cancel", "Cancel", &[Key::Backspace], &[Pad::East]),
            Self::Menu => row("menu", "Menu", &[Key::Esc], &[Pad::Start]),
            Self::QuickSave => row("quick-save", "Quick save", &[Key::F5], &[]),
            Self::QuickLoad => row("quick-load", "Quick load", &[Key::F9], &[]),
            Self::Rewind => row("rewind", "Rewind", &[Key::R], &[Pad::LeftTrigger]),
            Self::NextPalette => row("next-palette", "Next palette", &[Key::P], &[Pad::Select]),
        }
    }

    pub fn name(self) -> &'static str {
        self.info().name
    }

    pub fn can_share_a_control(self, other: Self) -> bool {
        let both = self | other;
        !both.is_disjoint(Self::ONLY_IN_MENUS) && !both.is_disjoint(Self::ONLY_IN_PLAY)
    }

    /// The action with this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Actions::all().iter().find(|action| action.name().eq_ignore_ascii_case(name))
    }
}

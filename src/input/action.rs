//! The actions that a game understands, and their names in replays and settings.

use enumset::{EnumSet, EnumSetType, enum_set};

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

impl Action {
    pub const DIRECTIONS: Actions = enum_set!(Action::Left | Action::Right | Action::Up | Action::Down);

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

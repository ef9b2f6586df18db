//! What a scene asks of the stack.

use super::entries::{Entry, Page};
use crate::rpg::battle::BattleOption;
use crate::rpg::content::{Id, Speaker, Text};
use crate::rpg::script::{Answer, Machine};

pub enum Transition {
    Stay,
    Push(NewScene),
    Pop(Reply),
    Replace(NewScene),
    /// Closes all but the bottom scene, and opens this one.
    Unwind(NewScene),
    /// Closes every scene.
    Reset(Destination),
}

/// What a scene hands to the one below as it closes.
#[derive(Clone, Copy)]
pub enum Reply {
    None,
    /// For a script.
    Answer(Answer),
    /// For a battle.
    Order(BattleOption),
}

/// A scene that is to be opened.
pub enum NewScene {
    Naming,
    Script(Machine),
    Speech(Speaker, Text),
    /// The game's own words, with no speaker.
    Notice(Text),
    AnyKey,
    /// A menu that lists its own entries.
    Menu(Page),
    /// A menu that is given them.
    FixedMenu {
        page: Page,
        title: Text,
        entries: Vec<Entry>,
    },
    Combat {
        battle: Id,
        team: Vec<Id>,
        may_be_lost: bool,
    },
}

/// Where the game goes when all its scenes are closed.
pub enum Destination {
    Title,
    NewGame,
    Defeat,
    Ending(Id),
}

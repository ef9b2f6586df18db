//! Menus as data: which there are, their entries, and what an entry can do. Saves hold all of it.

use serde::{Deserialize, Serialize};

use crate::rpg::battle::{Aid, BattleOption};
use crate::rpg::content::{Id, Text};

#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Page {
    Title,
    /// The original program's saves.
    OldSaves,
    /// A new hero's abilities, to keep or to roll again.
    Roll,
    Defeat,
    #[default]
    Main,
    Members(MemberPurpose),
    Items,
    Journal,
    Shop {
        shop: Id,
        #[serde(rename = "bought")]
        has_bought: bool,
    },
    /// The choice of who fights.
    Team {
        battle: Id,
        #[serde(rename = "lenient")]
        may_be_lost: bool,
        picked: Vec<Id>,
    },

    // The rest are given their entries.
    /// A script's question.
    Choice,
    Confirm,
    /// What a fighter may do in a turn.
    Orders,
    /// Skills, items or fighters, in a battle.
    #[serde(rename = "Particulars")]
    BattleList,
}

/// Why a member of the party is being picked.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum MemberPurpose {
    Status,
    #[serde(rename = "Giver")]
    Healer(Aid),
    /// With the healer.
    Patient(Aid, Id),
    /// Of this item.
    #[serde(rename = "Hand")]
    Recipient(Id),
    Dismiss,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub label: Text,
    /// Shown on the right, such as a count or a price.
    pub note: Text,
    pub enabled: bool,
    pub topic: Topic,
    #[serde(rename = "act")]
    pub action: MenuAction,
}

impl Entry {
    pub fn new(label: impl Into<Text>, action: MenuAction) -> Self {
        Self { label: label.into(), note: Text::None, enabled: true, topic: Topic::None, action }
    }

    pub fn note(self, note: impl Into<Text>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn enabled_if(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn about(self, topic: Topic) -> Self {
        Self { topic, ..self }
    }
}

/// A note for an entry that is on or off.
pub fn check_mark(is_on: bool) -> &'static str {
    if is_on { "●" } else { "○" }
}

/// What is described beside the list while an entry is under the cursor.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Topic {
    #[default]
    None,
    Role(Id),
    /// By number, in the battle.
    Fighter(usize),
    Item(Id),
    /// With its rank.
    Skill(Id, usize),
    Text(Text),
}

/// What choosing an entry does.
#[derive(Clone, Serialize, Deserialize)]
pub enum MenuAction {
    None,
    Back,
    Open(Page),
    Answer(usize),
    Order(BattleOption),

    #[serde(rename = "Title")]
    ReturnToTitle,
    #[serde(rename = "Name")]
    NameHero,
    #[serde(rename = "Roll")]
    RollHero,
    #[serde(rename = "Begin")]
    BeginGame,
    /// Opens one of the original program's saves.
    Import(u8),
    #[serde(rename = "Language")]
    SwitchLanguage,
    /// Opens the engine's own menu.
    System,
    Quit,

    Treat {
        aid: Aid,
        #[serde(rename = "giver")]
        healer: Id,
        patient: Id,
    },
    /// Gives an item, but asks first if there is anything to warn of.
    Offer {
        item: Id,
        to: Id,
    },
    #[serde(rename = "Hand")]
    Give {
        item: Id,
        to: Id,
    },
    /// Shows a story item to whoever is faced.
    Present(Id),
    #[serde(rename = "Run")]
    RunScript(Id),
    /// By its number among the shop's wares.
    Buy(usize),
    /// Puts someone in the team, or takes them out.
    Pick(Id),
    Fight,
}

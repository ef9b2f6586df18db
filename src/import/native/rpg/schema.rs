//! The TOML that an author writes. `docs/making-an-rpg.md` explains each key.

use std::collections::BTreeMap;
use std::fmt;

use glam::{IVec2, UVec2};
use serde::de::{self, IgnoredAny, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::formats::cycle::Cycle;
use crate::rpg::content::{Effect, Facing, Footing, ItemKind, Shape, SkillEffect, Stats, Text};
use crate::text::Script;

/// A name, and where in its file it is.
pub type Name = Spanned<String>;
/// A TOML table whose keys are names.
pub type Named<T> = BTreeMap<Name, T>;

/// `rpg.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub format: Spanned<u32>,
    pub id: Name,
    pub title: Text,
    #[serde(default)]
    pub script: Script,
    pub view: Spanned<UVec2>,
    pub cell: Spanned<IVec2>,
    pub palette: Name,
    #[serde(default)]
    pub cycles: Vec<Spanned<StatedCycle>>,
    #[serde(default)]
    pub fringes: Vec<Name>,
    pub title_picture: Option<Name>,
    pub title_music: Option<Name>,
    pub mist: Option<Name>,
    pub icons: Option<Name>,
    pub world: Name,
    pub money: Name,
    pub party: Spanned<Vec<Name>>,
    #[serde(default)]
    pub bag: Named<i16>,
    /// A place and one of its marks.
    pub start: (Name, Name),
    pub prologue: Option<Name>,
}

/// A cycle's text, or a list of its first index, its last, and the ticks of a step.
pub struct StatedCycle(pub Cycle);

impl<'de> Deserialize<'de> for StatedCycle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CycleVisitor).map(Self)
    }
}

struct CycleVisitor;

impl<'de> Visitor<'de> for CycleVisitor {
    type Value = Cycle;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a cycle such as [224, 231, 7] or \"224-231 7 backwards blend\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Cycle, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Cycle, A::Error> {
        let wrong_shape = || de::Error::invalid_value(Unexpected::Other("this list"), &self);
        let first = list.next_element()?.ok_or_else(wrong_shape)?;
        let last = list.next_element()?.ok_or_else(wrong_shape)?;
        let ticks = list.next_element()?.ok_or_else(wrong_shape)?;
        match list.next_element::<IgnoredAny>()? {
            Some(_) => Err(wrong_shape()),
            None => Ok(Cycle::new(first..=last, ticks)),
        }
    }
}

/// Any file in `tables/` may have any of these.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tables {
    pub role: Named<Role>,
    pub item: Named<Item>,
    pub skill: Named<Skill>,
    /// Each is the prices of some items.
    pub shop: Named<Named<u16>>,
    pub battle: Named<Battle>,
    pub ending: Named<Ending>,
    pub effect: Named<Vec<Effect>>,
    /// Each names its effect.
    pub flourish: Named<Name>,
    pub tile: Named<Tile>,
    pub quest: Vec<Quest>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Role {
    pub name: Text,
    pub figure: Option<Name>,
    #[serde(default)]
    pub stats: Stats,
    #[serde(default)]
    pub skills: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: Text,
    #[serde(default)]
    pub about: Text,
    pub icon: Option<u16>,
    #[serde(default)]
    pub kind: ItemKind,
    #[serde(default)]
    pub adds: Stats,
    #[serde(default)]
    pub needs: Stats,
    pub only_for: Option<Name>,
    pub teaches: Option<Name>,
    pub flourish: Option<Name>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Skill {
    pub name: Text,
    pub about: Text,
    pub kind: SkillEffect,
    pub shape: Shape,
    pub power: i16,
    pub reach: Option<u8>,
    pub radius: Option<u8>,
    pub cost: u16,
    pub cooldown: u8,
    pub poison: u8,
    pub flourish: Option<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    #[serde(default)]
    pub name: Text,
    pub field: Name,
    /// The role that stands on each of the field's marks.
    pub enemies: Named<Name>,
    #[serde(default)]
    pub experience: u16,
    pub music: Option<Name>,
    pub flee: Option<bool>,
    #[serde(default)]
    pub party: Vec<Name>,
    #[serde(default)]
    pub level: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub music: Option<Name>,
    pub picture: Option<Name>,
    pub pages: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quest {
    pub title: Text,
    pub hint: Text,
    pub from: Option<Name>,
    pub until: Name,
}

/// What a character of a map stands for.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tile {
    pub ground: Option<Name>,
    pub prop: Option<Name>,
    /// The side of the square that its prop covers, in cells.
    pub size: u8,
    pub footing: Footing,
    /// No other ground's fringe grows over it.
    pub crisp: bool,
}

/// A file in `places/`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    #[serde(default)]
    pub name: Text,
    pub music: Option<Name>,
    pub weather: Option<Name>,
    #[serde(default)]
    pub mist: bool,
    /// The tile under props and marks.
    pub floor: Name,
    /// The tiles that lie beyond the map's edge.
    pub beyond: Option<Name>,
    /// Rows of tiles, or the name of a Tiled map.
    pub map: Spanned<String>,
    #[serde(default)]
    pub event: Named<Event>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a mark such as \"A\", a cell [x, y] or a region [x, y, x, y]")]
pub enum EventArea {
    Mark(String),
    Cell([i16; 2]),
    Region([i16; 4]),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub at: Spanned<EventArea>,
    #[serde(default, rename = "if")]
    pub when: Vec<Name>,
    pub person: Option<Name>,
    #[serde(default)]
    pub facing: Facing,
    pub picture: Option<Name>,
    pub blocks: Option<bool>,
    pub effect: Option<Name>,
    #[serde(default)]
    pub label: Text,
    pub talk: Option<Name>,
    pub step: Option<Name>,
    pub item: Option<Name>,
    #[serde(default)]
    pub once: bool,
    /// A place and one of its marks. It is short for a `step` script that goes there.
    pub go: Option<(Name, Name)>,
    /// A chest's items and their counts. It is short for a `talk` script that gives them once.
    #[serde(default)]
    pub holds: Named<i16>,
}

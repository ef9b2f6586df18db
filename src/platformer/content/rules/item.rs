//! The table of things to pick up.

use serde::{Deserialize, Serialize};

use super::{Rules, Weapon};
use crate::platformer::Key;
use crate::platformer::units::Millis;

const COLORS: [&str; 4] = ["RED", "GREEN", "BLUE", "PURPLE"];

/// Something to pick up. Its image set says which it is, and a loot id says what a container drops.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    ids: Vec<i32>,
    images: Key,
    /// There is one id and one image set for each of the four colours.
    #[serde(default)]
    colored: bool,
    pub gives: ItemEffect,
    pub sound: Key,
    pub line: Option<Key>,
    pub glitter: Option<Key>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ItemEffect {
    /// `label` is the frame that shows the points.
    Treasure {
        points: u32,
        label: i32,
        /// It is left out of the level's totals.
        #[serde(default)]
        untallied: bool,
    },
    Health(i32),
    Ammo(Weapon, i32),
    Power(Power, Millis),
    Life,
    Warp,
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Power {
    Catnip,
    Ghost,
    Invulnerable,
    /// With the projectile that each blow sends.
    Sword(Key),
}

impl Item {
    pub(super) fn variants(&self) -> impl Iterator<Item = ItemVariant> {
        self.ids.iter().zip(COLORS).map(|(&id, color)| ItemVariant {
            id,
            images: if self.colored { self.images.join(color) } else { self.images },
        })
    }
}

/// One of an item's loot ids, and the image set that goes with it.
pub(super) struct ItemVariant {
    pub id: i32,
    pub images: Key,
}

impl Rules {
    pub fn item_drawn_as(&self, images: Key) -> Option<&Item> {
        self.items.iter().find(|item| item.variants().any(|variant| variant.images == images))
    }

    /// The id that drops the item with this image set.
    pub fn loot_id(&self, images: Key) -> Option<i32> {
        let variant = self.items.iter().flat_map(Item::variants).find(|variant| variant.images == images)?;
        Some(variant.id)
    }

    /// The item with this loot id, and its image set.
    pub fn loot(&self, id: i32) -> Option<(&Item, Key)> {
        self.items.iter().find_map(|item| {
            let variant = item.variants().find(|variant| variant.id == id)?;
            Some((item, variant.images))
        })
    }
}

//! Who is in the story, and what they wear.

use super::weapons::Weapon;
use crate::palette::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Hair {
    Topknot,
    Buns,
    Bald,
    Ponytail,
    Headcloth(u8),
    Loose,
    StrawHat,
    Cap(u8),
    Masked,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Accessory {
    Beard,
    LongBeard,
    Basket,
    Beads,
    Quiver,
    Pelt,
    Cape,
    Apron,
    Stole,
    Scarf,
}

#[derive(Clone, Copy)]
pub struct Person {
    pub name: &'static str,
    pub skin: u8,
    pub hair_style: Hair,
    pub hair_color: u8,
    pub robe: u8,
    pub collar: u8,
    pub sash: u8,
    pub trousers: u8,
    /// How far the robe ends above the ground. Long robes have wide sleeves.
    pub hem: f64,
    /// As a share of the hero's, like `girth`.
    pub height: f64,
    pub girth: f64,
    pub weapon: Weapon,
    pub accessories: &'static [Accessory],
}

const BLACK_HAIR: u8 = INK.0 + 3;
const WHITE_HAIR: u8 = PLASTER.0 + 6;
const TANNED: u8 = TAN.0 + 6;

/// The others are described by how they differ from him.
pub const HERO: Person = Person {
    name: "hero",
    hair_style: Hair::Topknot,
    robe: JADE.0 + 5,
    collar: PLASTER.0 + 7,
    sash: RED.0 + 4,
    trousers: PLASTER.0 + 5,
    hem: 8.0,
    weapon: Weapon::Sword,
    hair_color: BLACK_HAIR,
    skin: SKIN.0 + 6,
    height: 1.0,
    girth: 1.0,
    accessories: &[],
};

pub const PEOPLE: [Person; 17] = [
    HERO,
    Person {
        name: "xiaoman",
        hair_style: Hair::Buns,
        robe: APRICOT.0 + 5,
        collar: PLASTER.0 + 7,
        sash: LEAF.0 + 4,
        trousers: JADE.0 + 3,
        hem: 11.0,
        height: 0.88,
        girth: 0.92,
        weapon: Weapon::Needles,
        accessories: &[Accessory::Basket],
        ..HERO
    },
    Person {
        name: "liaochen",
        hair_style: Hair::Bald,
        skin: TANNED,
        robe: GOLD.0 + 4,
        collar: TAN.0 + 6,
        sash: WOOD.0 + 3,
        trousers: STONE.0 + 5,
        hem: 8.0,
        height: 1.16,
        girth: 1.55,
        weapon: Weapon::Staff,
        accessories: &[Accessory::Beads],
        ..HERO
    },
    Person {
        name: "yanqi",
        hair_style: Hair::Ponytail,
        robe: RED.0 + 4,
        collar: INK.0 + 3,
        sash: INK.0 + 3,
        trousers: INK.0 + 4,
        hem: 11.0,
        height: 1.03,
        girth: 0.9,
        weapon: Weapon::Bow,
        accessories: &[Accessory::Quiver],
        ..HERO
    },
    Person {
        name: "bandit",
        hair_style: Hair::Headcloth(RED.0 + 3),
        skin: TANNED,
        robe: WOOD.0 + 5,
        collar: TAN.0 + 5,
        sash: INK.0 + 4,
        trousers: STONE.0 + 3,
        hem: 13.0,
        height: 1.0,
        girth: 1.1,
        weapon: Weapon::Sabre,
        ..HERO
    },
    Person {
        name: "archer",
        hair_style: Hair::Headcloth(STRAW.0 + 4),
        skin: TANNED,
        robe: EARTH.0 + 3,
        collar: STRAW.0 + 6,
        sash: RED.0 + 3,
        trousers: PINE.0 + 4,
        hem: 13.0,
        weapon: Weapon::Bow,
        accessories: &[Accessory::Quiver],
        ..HERO
    },
    Person {
        name: "chief",
        hair_style: Hair::Topknot,
        skin: TANNED,
        robe: WOOD.0 + 3,
        collar: TAN.0 + 5,
        sash: RED.0 + 4,
        trousers: INK.0 + 4,
        hem: 11.0,
        height: 1.16,
        girth: 1.5,
        weapon: Weapon::GreatSabre,
        accessories: &[Accessory::Beard, Accessory::Pelt],
        ..HERO
    },
    Person {
        name: "guard",
        hair_style: Hair::StrawHat,
        robe: BLUE.0 + 4,
        collar: SILVER.0 + 5,
        sash: INK.0 + 4,
        trousers: TILE.0 + 3,
        hem: 10.0,
        height: 1.03,
        girth: 1.05,
        weapon: Weapon::Spear,
        ..HERO
    },
    Person {
        name: "assassin",
        hair_style: Hair::Masked,
        robe: INK.0 + 4,
        collar: INK.0 + 6,
        sash: DUSK.0 + 4,
        trousers: INK.0 + 4,
        hem: 14.0,
        height: 1.0,
        girth: 0.88,
        weapon: Weapon::Knives,
        accessories: &[Accessory::Scarf],
        ..HERO
    },
    Person {
        name: "lu",
        hair_style: Hair::Loose,
        robe: SILVER.0 + 6,
        collar: BLUE.0 + 4,
        sash: BLUE.0 + 3,
        trousers: SILVER.0 + 3,
        hem: 3.0,
        height: 1.14,
        girth: 0.92,
        weapon: Weapon::Sword,
        ..HERO
    },
    Person {
        name: "master",
        hair_style: Hair::Topknot,
        hair_color: WHITE_HAIR,
        robe: STONE.0 + 4,
        collar: TILE.0 + 3,
        sash: TILE.0 + 3,
        trousers: STONE.0 + 3,
        hem: 2.5,
        height: 0.97,
        girth: 1.0,
        weapon: Weapon::Cane,
        accessories: &[Accessory::LongBeard],
        ..HERO
    },
    Person {
        name: "aunt",
        hair_style: Hair::Headcloth(BLUE.0 + 4),
        robe: DUSK.0 + 4,
        collar: PLASTER.0 + 6,
        sash: BLUE.0 + 3,
        trousers: WOOD.0 + 3,
        hem: 3.0,
        height: 0.94,
        girth: 1.15,
        weapon: Weapon::None,
        accessories: &[Accessory::Apron],
        ..HERO
    },
    Person {
        name: "child",
        hair_style: Hair::Buns,
        robe: RED.0 + 5,
        collar: GOLD.0 + 6,
        sash: GOLD.0 + 5,
        trousers: BLUE.0 + 4,
        hem: 12.0,
        height: 0.62,
        girth: 1.1,
        weapon: Weapon::None,
        ..HERO
    },
    Person {
        name: "innkeeper",
        hair_style: Hair::Cap(INK.0 + 4),
        robe: BLUE.0 + 3,
        collar: PLASTER.0 + 6,
        sash: PLASTER.0 + 5,
        trousers: WOOD.0 + 3,
        hem: 6.0,
        height: 0.96,
        girth: 1.35,
        weapon: Weapon::None,
        accessories: &[Accessory::Apron],
        ..HERO
    },
    Person {
        name: "merchant",
        hair_style: Hair::Cap(JADE.0 + 2),
        robe: DUSK.0 + 3,
        collar: GOLD.0 + 5,
        sash: GOLD.0 + 5,
        trousers: INK.0 + 4,
        hem: 3.0,
        height: 1.0,
        girth: 1.1,
        weapon: Weapon::None,
        accessories: &[Accessory::Beard],
        ..HERO
    },
    Person {
        name: "ferryman",
        hair_style: Hair::StrawHat,
        hair_color: WHITE_HAIR,
        skin: TANNED,
        robe: TILE.0 + 4,
        collar: STRAW.0 + 4,
        sash: WOOD.0 + 3,
        trousers: TAN.0 + 5,
        hem: 12.0,
        weapon: Weapon::Pole,
        accessories: &[Accessory::Cape, Accessory::Beard],
        ..HERO
    },
    Person {
        name: "abbot",
        hair_style: Hair::Bald,
        hair_color: WHITE_HAIR,
        robe: STRAW.0 + 5,
        collar: PLASTER.0 + 6,
        sash: RED.0 + 3,
        trousers: STONE.0 + 3,
        hem: 2.5,
        height: 0.94,
        girth: 0.9,
        weapon: Weapon::None,
        accessories: &[Accessory::Stole, Accessory::LongBeard],
        ..HERO
    },
];

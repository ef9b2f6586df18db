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
pub enum Extra {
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
    pub hair: (Hair, u8),
    pub robe: u8,
    pub collar: u8,
    pub sash: u8,
    pub trousers: u8,
    /// How far the robe ends above the ground. Long robes have wide sleeves.
    pub hem: f64,
    pub height: f64,
    pub girth: f64,
    pub weapon: Weapon,
    pub extras: &'static [Extra],
}

const BLACK: u8 = INK.0 + 3;
const WHITE: u8 = PLASTER.0 + 6;

/// Ramps and shades of the robe, collar, sash and trousers.
const fn dressed(
    name: &'static str,
    hair: Hair,
    clothes: [(Ramp, u8); 4],
    hem: f64,
    weapon: Weapon,
) -> Person {
    const fn index((ramp, shade): (Ramp, u8)) -> u8 {
        ramp.0 + shade
    }
    let [robe, collar, sash, trousers] =
        [index(clothes[0]), index(clothes[1]), index(clothes[2]), index(clothes[3])];
    Person {
        name,
        skin: SKIN.0 + 6,
        hair: (hair, BLACK),
        robe,
        collar,
        sash,
        trousers,
        hem,
        height: 1.0,
        girth: 1.0,
        weapon,
        extras: &[],
    }
}

impl Person {
    const fn sized(self, height: f64, girth: f64) -> Self {
        Self { height, girth, ..self }
    }

    const fn with(self, extras: &'static [Extra]) -> Self {
        Self { extras, ..self }
    }

    const fn tanned(self) -> Self {
        Self { skin: TAN.0 + 6, ..self }
    }

    const fn aged(self) -> Self {
        Self { hair: (self.hair.0, WHITE), ..self }
    }
}

pub const HERO: Person =
    dressed("hero", Hair::Topknot, [(JADE, 5), (PLASTER, 7), (RED, 4), (PLASTER, 5)], 8.0, Weapon::Sword);

#[rustfmt::skip]
pub const PEOPLE: [Person; 17] = [
    HERO,
    dressed("xiaoman", Hair::Buns, [(APRICOT, 5), (PLASTER, 7), (LEAF, 4), (JADE, 3)], 11.0, Weapon::Needles).sized(0.88, 0.92).with(&[Extra::Basket]),
    dressed("liaochen", Hair::Bald, [(GOLD, 4), (TAN, 6), (WOOD, 3), (STONE, 5)], 8.0, Weapon::Staff).sized(1.16, 1.55).tanned().with(&[Extra::Beads]),
    dressed("yanqi", Hair::Ponytail, [(RED, 4), (INK, 3), (INK, 3), (INK, 4)], 11.0, Weapon::Bow).sized(1.03, 0.9).with(&[Extra::Quiver]),
    dressed("bandit", Hair::Headcloth(RED.0 + 3), [(WOOD, 5), (TAN, 5), (INK, 4), (STONE, 3)], 13.0, Weapon::Sabre).sized(1.0, 1.1).tanned(),
    dressed("archer", Hair::Headcloth(STRAW.0 + 4), [(EARTH, 3), (STRAW, 6), (RED, 3), (PINE, 4)], 13.0, Weapon::Bow).tanned().with(&[Extra::Quiver]),
    dressed("chief", Hair::Topknot, [(WOOD, 3), (TAN, 5), (RED, 4), (INK, 4)], 11.0, Weapon::GreatSabre).sized(1.16, 1.5).tanned().with(&[Extra::Beard, Extra::Pelt]),
    dressed("guard", Hair::StrawHat, [(BLUE, 4), (SILVER, 5), (INK, 4), (TILE, 3)], 10.0, Weapon::Spear).sized(1.03, 1.05),
    dressed("assassin", Hair::Masked, [(INK, 4), (INK, 6), (DUSK, 4), (INK, 4)], 14.0, Weapon::Knives).sized(1.0, 0.88).with(&[Extra::Scarf]),
    dressed("lu", Hair::Loose, [(SILVER, 6), (BLUE, 4), (BLUE, 3), (SILVER, 3)], 3.0, Weapon::Sword).sized(1.14, 0.92),
    dressed("master", Hair::Topknot, [(STONE, 4), (TILE, 3), (TILE, 3), (STONE, 3)], 2.5, Weapon::Cane).sized(0.97, 1.0).aged().with(&[Extra::LongBeard]),
    dressed("aunt", Hair::Headcloth(BLUE.0 + 4), [(DUSK, 4), (PLASTER, 6), (BLUE, 3), (WOOD, 3)], 3.0, Weapon::None).sized(0.94, 1.15).with(&[Extra::Apron]),
    dressed("child", Hair::Buns, [(RED, 5), (GOLD, 6), (GOLD, 5), (BLUE, 4)], 12.0, Weapon::None).sized(0.62, 1.1),
    dressed("innkeeper", Hair::Cap(INK.0 + 4), [(BLUE, 3), (PLASTER, 6), (PLASTER, 5), (WOOD, 3)], 6.0, Weapon::None).sized(0.96, 1.35).with(&[Extra::Apron]),
    dressed("merchant", Hair::Cap(JADE.0 + 2), [(DUSK, 3), (GOLD, 5), (GOLD, 5), (INK, 4)], 3.0, Weapon::None).sized(1.0, 1.1).with(&[Extra::Beard]),
    dressed("ferryman", Hair::StrawHat, [(TILE, 4), (STRAW, 4), (WOOD, 3), (TAN, 5)], 12.0, Weapon::Pole).tanned().aged().with(&[Extra::Cape, Extra::Beard]),
    dressed("abbot", Hair::Bald, [(STRAW, 5), (PLASTER, 6), (RED, 3), (STONE, 3)], 2.5, Weapon::None).sized(0.94, 0.9).aged().with(&[Extra::Stole, Extra::LongBeard]),
];

//! Items and shops.

use serde::{Deserialize, Serialize};

use super::{Id, Pic, Stats, Text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemKind {
    #[default]
    Story,
    Weapon,
    Armour,
    Book,
    Medicine,
    Thrown,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    pub name: Text,
    pub about: Text,
    pub icon: Option<Pic>,
    pub purpose: ItemKind,
    pub adds: Stats,
    /// The least of each; a negative aptitude is the most. The MP's nature must match,
    /// unless either is [`super::ANY_MP_NATURE`].
    pub needs: Stats,
    pub only_for: Option<Id>,
    pub teaches: Option<Id>,
    /// What is seen when it is thrown.
    pub flourish: Option<Id>,
    pub study_cost: i32,
    pub crafting_cost: i32,
    pub material: Option<Id>,
    /// What a book's reader can make, and how much material each takes.
    pub products: Vec<(Id, i32)>,
    /// A book that no woman can read, and that unmans a man.
    pub unmans: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ware {
    pub item: Id,
    pub price: i32,
    /// With none, it never runs out.
    pub stock: Option<i32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shop {
    pub wares: Vec<Ware>,
}

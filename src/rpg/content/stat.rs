//! The numbers that a role has.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Text, words};

/// The values of [`Stat::Sex`].
pub const MALE: i32 = 0;
pub const FEMALE: i32 = 1;
pub const NEUTER: i32 = 2;
/// The value of [`Stat::MpNature`] that goes with both of the others.
pub const ANY_MP_NATURE: i32 = 2;

macro_rules! stats {
    ($($stat:ident $chinese:literal $english:literal $cap:literal,)*) => {
        /// A number that a role has, and an item may add to or ask for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Stat { $($stat),* }

        impl Stat {
            pub const ALL: &[Self] = &[$(Self::$stat),*];

            pub fn name(self) -> Text {
                match self { $(Self::$stat => words($chinese, $english)),* }
            }

            /// The most that the original lets it reach.
            pub fn cap(self) -> i32 {
                match self { $(Self::$stat => $cap),* }
            }
        }
    };
}

// Each has its name in both languages, and its cap.
stats! {
    Level "等級" "Level" 30,
    Experience "經驗" "Exp" 60000,
    Hp "生命" "HP" 999,
    MaxHp "生命上限" "Max HP" 999,
    Mp "內力" "MP" 999,
    MaxMp "內力上限" "Max MP" 999,
    MpNature "內力屬性" "Nature" 2,
    Stamina "體力" "Stamina" 100,
    Injury "內傷" "Injury" 99,
    Poison "中毒" "Poison" 99,
    Attack "攻擊" "Attack" 100,
    Defence "防禦" "Defence" 100,
    Speed "輕功" "Speed" 100,
    Steps "步數" "Steps" 15,
    Range "射程" "Range" 15,
    Medicine "醫療" "Healing" 100,
    Poisoning "用毒" "Poisons" 100,
    Curing "解毒" "Curing" 100,
    Resistance "抗毒" "Resist" 100,
    Fist "拳掌" "Fist" 100,
    Sword "御劍" "Sword" 100,
    Blade "耍刀" "Blade" 100,
    Special "特殊" "Special" 100,
    Throwing "暗器" "Throwing" 100,
    Lore "常識" "Lore" 100,
    Morality "品德" "Morality" 100,
    Venom "帶毒" "Venom" 100,
    DoubleStrike "左右互搏" "Twin strike" 1,
    Fame "聲望" "Fame" 32767,
    Aptitude "資質" "Aptitude" 100,
    Study "修練" "Study" 60000,
    Crafting "煉製" "Crafting" 60000,
    Growth "成長" "Growth" 100,
    Sex "性別" "Sex" 2,
}

/// Written as a map of those that are not zero.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Stat, i32>", into = "BTreeMap<Stat, i32>")]
pub struct Stats([i32; Stat::ALL.len()]);

impl Stats {
    /// Keeps the product of any two within 32 bits, but for the three kinds of experience.
    pub const LIMIT: i32 = 32_767;

    pub fn nonzero(&self) -> impl Iterator<Item = (Stat, i32)> {
        Stat::ALL.iter().map(|&stat| (stat, self[stat])).filter(|&(_, value)| value != 0)
    }
}

impl Default for Stats {
    fn default() -> Self {
        Self([0; Stat::ALL.len()])
    }
}

impl From<BTreeMap<Stat, i32>> for Stats {
    fn from(map: BTreeMap<Stat, i32>) -> Self {
        let mut stats = Self::default();
        for (stat, value) in map {
            stats[stat] = value.clamp(-Self::LIMIT, Self::LIMIT.max(stat.cap()));
        }
        stats
    }
}

impl From<Stats> for BTreeMap<Stat, i32> {
    fn from(stats: Stats) -> Self {
        stats.nonzero().collect()
    }
}

impl Index<Stat> for Stats {
    type Output = i32;

    fn index(&self, stat: Stat) -> &i32 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut i32 {
        &mut self.0[stat as usize]
    }
}

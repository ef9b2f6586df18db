//! The formula of a blow under the simple rules, which a program may replace, and the figures of `rules.toml`.

use serde::Deserialize;

use crate::rpg::content::{Item, Role, Stat, Stats, Table};
use crate::rpg::dice::Dice;

const MAX_FIGURE: i32 = 1000;

/// A fighter's numbers as a blow lands, with those of its equipment.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Combatant {
    /// From 1.
    pub level: i32,
    /// What it has left.
    pub hp: i32,
    /// The most that it can have.
    pub max_hp: i32,
    /// How hard it hits.
    pub attack: i32,
    /// How well it bears a hit.
    pub defence: i32,
    /// How soon it acts, and how well it dodges.
    pub speed: i32,
}

impl Combatant {
    pub(super) fn of(role: &Role, items: &Table<Item>) -> Self {
        Self {
            level: role[Stat::Level],
            hp: role[Stat::Hp],
            max_hp: role[Stat::MaxHp],
            attack: role.equipped(Stat::Attack, items),
            defence: role.equipped(Stat::Defence, items),
            speed: role.equipped(Stat::Speed, items),
        }
    }
}

/// What a blow does. Take all chance from `dice`, and replays and saves stay exact.
pub trait Formula: Send + Sync {
    /// The HP that a blow takes. `power` is the skill's, and 0 for a plain attack.
    fn damage(&self, attacker: &Combatant, defender: &Combatant, power: i32, dice: &mut Dice) -> i32;

    /// Whether it lands at all.
    fn hits(&self, _attacker: &Combatant, _defender: &Combatant, _dice: &mut Dice) -> bool {
        true
    }
}

/// Reads a figure that cannot overflow a formula.
fn figure<'de, D: serde::Deserializer<'de>>(from: D) -> Result<i32, D::Error> {
    let value = i32::deserialize(from)?;
    if !(0..=MAX_FIGURE).contains(&value) {
        return Err(serde::de::Error::custom(format_args!("it must be from 0 to {MAX_FIGURE}")));
    }
    Ok(value)
}

macro_rules! tuning {
    ($($figure:ident = $default:literal,)*) => {
        /// `rules.toml`, where each is explained.
        #[derive(Clone, Debug, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Tuning {
            $(#[serde(deserialize_with = "figure")] pub $figure: i32,)*
            pub levels: Vec<i32>,
            pub growth: Stats,
            pub blow_effect: String,
            pub shot_effect: String,
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self {
                    $($figure: $default,)*
                    levels: Vec::new(),
                    growth: Stats::default(),
                    blow_effect: String::new(),
                    shot_effect: String::new(),
                }
            }
        }
    };
}

tuning! {
    defence_percent = 60,
    least_damage = 1,
    spread_percent = 10,
    miss_percent = 5,
    miss_per_speed = 1,
    most_miss_percent = 30,
    heal_percent = 50,
    poison_fades = 1,
    rest_mp = 4,
    throw_range = 4,
    flee_percent = 70,
    whim_percent = 20,
    recover_percent = 25,
}

impl Formula for Tuning {
    fn damage(&self, attacker: &Combatant, defender: &Combatant, power: i32, dice: &mut Dice) -> i32 {
        let hundredths = 100 * (attacker.attack + power) - self.defence_percent * defender.defence;
        let luck_percent = dice.within(100 - self.spread_percent..=100 + self.spread_percent);
        let ten_thousandths = i64::from(hundredths) * i64::from(luck_percent);
        let rounded = (ten_thousandths + 5000) / 10_000;
        (rounded as i32).max(self.least_damage)
    }

    fn hits(&self, attacker: &Combatant, defender: &Combatant, dice: &mut Dice) -> bool {
        let miss_percent = self.miss_percent + self.miss_per_speed * (defender.speed - attacker.speed);
        dice.roll(100) >= miss_percent.min(self.most_miss_percent)
    }
}

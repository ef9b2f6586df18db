//! Battles. A [`Fight`] is their state and geometry, and a set of [`BattleRules`] gives them formulas and an AI.
//!
//! There are two sets: [`Classic`] for Heroes of Jin Yong, and [`Simple`] for games of one's own.

mod classic;
mod command;
mod common;
mod fight;
mod positioning;
mod rules;
mod simple;
#[cfg(test)]
mod tests;
mod turns;

pub use classic::Classic;
pub use command::{
    ActionResult, Aid, BattleAction, BattleOption, Command, MenuLine, Plan, SkillCost, StatChange,
};
pub use fight::{Area, Fight, Fighter, Outcome, Side};
pub use rules::BattleRules;
pub use simple::{Combatant, Formula, SharedFormula, Simple};

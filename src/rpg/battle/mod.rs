//! Battles. A [`Fight`] is their state and geometry, and a set of [`BattleRules`] gives them numbers and wits.

mod classic;
mod common;
mod fight;
mod rules;
mod simple;
mod tactics;
#[cfg(test)]
mod tests;

pub use classic::Classic;
pub use fight::{Area, Fight, Fighter, Outcome, Side};
pub use rules::{
    ActionResult, Aid, BattleAction, BattleOption, BattleRules, Command, MenuLine, Plan, SkillCost,
    StatChange,
};
pub use simple::{Combatant, Formula, SharedFormula, Simple};

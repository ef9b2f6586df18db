//! Battles. A [`Fight`] is their state and geometry, and a set of [`Rules`] gives them numbers and wits.

mod classic;
mod common;
mod fight;
mod rules;
mod simple;
mod standoff;
mod tactics;
#[cfg(test)]
mod tests;

pub use classic::Classic;
pub use fight::{Area, Fight, Fighter, Outcome, Side};
pub use rules::{Aid, Blow, Command, Deed, Mark, Offer, Plan, Rules};
pub use simple::{Combatant, Formula, SharedFormula, Simple};
pub use standoff::standoffs;

//! What a rule set must provide.

use super::{
    ActionResult, Aid, Area, BattleAction, Command, Fight, Fighter, MenuLine, Plan, SkillCost, StatChange,
};
use crate::rpg::content::{Bag, Id, Item, Role, Stat, Text};
use crate::rpg::dice::Dice;

/// All of a game's formulas. Each depends only on its arguments, among which are the dice.
pub trait BattleRules: Send + Sync {
    /// The menu of whoever's turn it is, and whether each line can be chosen.
    fn menu(&self, fight: &Fight) -> Vec<MenuLine>;

    /// How much MP a skill takes, and whether the actor can use it now.
    fn skill_cost(&self, fight: &Fight, skill: Id) -> SkillCost;

    /// Where an action can land; `None` if it needs no aiming.
    fn area(&self, fight: &Fight, action: BattleAction) -> Option<Area>;

    /// Sets the order, and gives each fighter steps.
    fn begin_round(&self, fight: &mut Fight);

    /// Any cost of a step, besides the step itself.
    fn pay_for_step(&self, _: &mut Fighter) {}

    fn perform(&self, fight: &mut Fight, command: Command) -> Vec<ActionResult>;

    fn end_round(&self, fight: &mut Fight) -> Vec<StatChange>;

    /// Decides the turn of a fighter whom the computer plays.
    fn plan(&self, fight: &mut Fight) -> Plan;

    /// Patches up and rewards the party, and says what they gained. A lenient battle teaches even the loser.
    fn award(&self, fight: &mut Fight, lenient: bool) -> Vec<Text>;

    /// Returns what changed. If nothing did, the medicine is not used up.
    fn take_medicine(&self, item: &Item, role: &mut Role, dice: &mut Dice) -> Vec<(Stat, i32)>;

    /// Says what came of it.
    fn read_book(&self, id: Id, book: &Item, reader: &mut Role, bag: &mut Bag) -> Text;

    /// Treats someone outside battle (the giver, with no patient), and returns by how much. `None` if the giver cannot.
    fn treat(&self, _: Aid, _giver: &mut Role, _patient: Option<&mut Role>, _: &mut Dice) -> Option<i32> {
        None
    }

    /// Rolls a new hero's stats, and returns whether another roll might differ.
    fn roll_hero(&self, _: &mut Role, _: &mut Dice) -> bool {
        false
    }

    /// For each of the party, after each step on the world map. `steps` counts them all.
    fn after_step(&self, _: &mut Role, _steps: i32) {}

    /// For each of the party, on each tick of standing still. `ticks` counts those since the last step.
    fn while_idle(&self, _: &mut Role, _ticks: i32) {}

    fn level_up(&self, role: &mut Role, levels: i32, dice: &mut Dice);

    /// The total experience that the next level needs.
    fn next_level(&self, level: i32) -> Option<i32>;

    /// Whether skills have ranks, which rise with use even when they hit nobody.
    fn has_ranks(&self) -> bool {
        false
    }

    /// The abilities that a status sheet lists.
    fn abilities(&self) -> &[Stat];
}

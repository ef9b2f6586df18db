//! What a rule set must provide, and the commands and results that pass through it.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Area, Fight, Fighter, Simple};
use crate::rpg::content::{Bag, Id, Item, Role, Stat, Text};
use crate::rpg::dice::Dice;

/// The uses of an ability on one fighter, which the classic rules have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aid {
    Poison,
    /// Takes poison away.
    Cure,
    /// Gives HP, and takes injury away.
    Heal,
}

/// The one thing that a fighter does in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattleAction {
    /// With no skill.
    Attack,
    Skill(Id),
    Aid(Aid),
    Item(Id),
    /// Acts after everyone else.
    Wait,
    Rest,
    Flee,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    #[serde(rename = "deed")]
    pub action: BattleAction,
    pub at: IVec2,
}

/// A line of the battle menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattleOption {
    Move,
    Do(BattleAction),
    Skills,
    Items,
    Status,
    Auto,
    Hurry,
}

/// A [`BattleOption`] as the menu shows it.
pub struct MenuLine {
    pub option: BattleOption,
    pub label: Text,
    pub is_enabled: bool,
}

impl MenuLine {
    pub(super) fn new(option: BattleOption, label: Text, is_enabled: bool) -> Self {
        Self { option, label, is_enabled }
    }

    pub(super) fn enabled(option: BattleOption, label: Text) -> Self {
        Self { option, label, is_enabled: true }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct SkillCost {
    pub mp: i32,
    /// Whether the actor can use the skill now.
    pub is_usable: bool,
}

/// What the computer does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub walk_to: IVec2,
    pub command: Command,
}

/// A number over a fighter: a change in a stat, or with none a miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatChange {
    pub fighter: usize,
    pub change: Option<(Stat, i32)>,
}

/// What there is to see of something that has already been done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ActionResult {
    pub title: Text,
    /// Which of the actor's swings, if any.
    pub swing: Option<usize>,
    pub sound: Option<Id>,
    pub flourish: Option<Id>,
    pub cells: Vec<IVec2>,
    pub marks: Vec<StatChange>,
}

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

impl Default for Box<dyn BattleRules> {
    fn default() -> Self {
        Box::new(Simple::default())
    }
}

//! The rules of Heroes of Jin Yong.
//!
//! The formulas follow published disassemblies and remakes of the DOS program, and were not compared with it
//! running. "The original" in these files means what those say. Every division rounds towards zero.

mod ai;
mod growth;
mod remedies;
mod strike;

use serde::Deserialize;

use super::{
    ActionResult, Aid, Area, BattleAction, BattleOption, BattleRules, Command, Fight, Fighter, MenuLine,
    Plan, SkillCost, StatChange,
};
use crate::rpg::content::Stat::*;
use crate::rpg::content::{Bag, Id, Item, ItemKind, NEUTER, Role, Stat, TICKS_PER_DOS_TICK, Text, words};
use crate::rpg::dice::Dice;

/// Poisoning, curing and healing need this much of their ability: in battle, and outside it.
const LEAST_ABILITY: i32 = 20;
const LEAST_ABILITY_OUTSIDE_BATTLE: i32 = 10;
/// In battle, a fighter needs more stamina than these. Attacking and poisoning are both fighting.
const STAMINA_TO_MOVE: i32 = 5;
const STAMINA_TO_FIGHT: i32 = 10;
const STAMINA_TO_TREAT: i32 = 50;
const HEALING_STAMINA_OUTSIDE_BATTLE: i32 = 2;
/// With this much stamina, a rest restores HP and MP too.
const STAMINA_TO_RECOVER: i32 = 30;

const ABILITY_PER_CELL_OF_RANGE: i32 = 15;
const SPEED_PER_STEP: i32 = 15;
const INJURY_PER_LOST_STEP: i32 = 40;

/// A traveller with more injury or poison than this loses a point of HP, MP and stamina now and then.
const AILING_OVER: i32 = 50;
const STEPS_BETWEEN_PAINS: i32 = 50;
const IDLE_TICKS_PER_STAMINA: i32 = 200 * TICKS_PER_DOS_TICK;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Classic {
    /// The total experience for each level from the second.
    pub levels: Vec<i32>,
    /// A weapon, a skill, and what they add to attack together.
    pub pairs: Vec<(Id, Id, i32)>,
}

impl Aid {
    pub fn ability(self) -> Stat {
        match self {
            Self::Poison => Poisoning,
            Self::Cure => Curing,
            Self::Heal => Medicine,
        }
    }

    fn is_friendly(self) -> bool {
        self != Self::Poison
    }
}

fn can_give(aid: Aid, role: &Role) -> bool {
    let stamina_to_pass = if aid.is_friendly() { STAMINA_TO_TREAT } else { STAMINA_TO_FIGHT };
    role[aid.ability()] >= LEAST_ABILITY && role[Stamina] > stamina_to_pass
}

/// In cells, of an aid or a throw.
fn range_of(ability: i32) -> i32 {
    ability / ABILITY_PER_CELL_OF_RANGE + 1
}

/// The original means "has not moved", but works the steps out by another formula than the round does.
fn seems_unmoved(fighter: &Fighter) -> bool {
    fighter.steps == fighter.role[Speed] / 10
}

fn rest(fighter: &mut Fighter, dice: &mut Dice) {
    let stamina = if seems_unmoved(fighter) { dice.within(3..=5) } else { dice.within(2..=4) };
    let role = &mut fighter.role;
    role.raise(Stamina, stamina);
    if role[Stamina] >= STAMINA_TO_RECOVER {
        role.raise(Hp, dice.within(3..=role[Stamina] / 10));
        role.raise(Mp, dice.within(3..=role[Stamina] / 10));
    }
}

/// Quickest first, by the original's sort. That is not stable, so it decides the order of equals.
fn sort_by_speed(queue: &mut [usize], speeds: &[i32]) {
    for first in 0..queue.len() {
        for later in first + 1..queue.len() {
            if speeds[queue[later]] > speeds[queue[first]] {
                queue.swap(first, later);
            }
        }
    }
}

impl Classic {
    fn can_attack(&self, fight: &Fight) -> bool {
        fight.actor().role.skills.iter().any(|known| self.skill_cost(fight, known.skill).is_usable)
    }
}

impl BattleRules for Classic {
    fn menu(&self, fight: &Fight) -> Vec<MenuLine> {
        let Fighter { role, steps, .. } = fight.actor();
        let mut lines = vec![
            MenuLine::new(
                BattleOption::Move,
                words("移動", "Move"),
                role[Stamina] > STAMINA_TO_MOVE && *steps > 0,
            ),
            MenuLine::new(BattleOption::Skills, words("攻擊", "Attack"), self.can_attack(fight)),
        ];
        for aid in [Aid::Poison, Aid::Cure, Aid::Heal] {
            if can_give(aid, role) {
                lines.push(MenuLine::enabled(BattleOption::Do(BattleAction::Aid(aid)), aid.ability().name()));
            }
        }
        lines.extend([
            MenuLine::enabled(BattleOption::Items, words("物品", "Item")),
            MenuLine::new(BattleOption::Do(BattleAction::Wait), words("等待", "Wait"), fight.queue.len() > 1),
            MenuLine::enabled(BattleOption::Status, words("狀態", "Status")),
            MenuLine::enabled(BattleOption::Do(BattleAction::Rest), words("休息", "Rest")),
        ]);
        lines
    }

    fn skill_cost(&self, fight: &Fight, skill: Id) -> SkillCost {
        let role = &fight.actor().role;
        let base_cost = fight.tables.skills[skill].cost;
        SkillCost {
            mp: strike::mp_cost(base_cost, strike::affordable_rank(role, skill, base_cost)),
            is_usable: role[Stamina] > STAMINA_TO_FIGHT && role[Mp] >= base_cost,
        }
    }

    fn area(&self, fight: &Fight, action: BattleAction) -> Option<Area> {
        let role = &fight.actor().role;
        match action {
            BattleAction::Skill(id) => {
                let skill = &fight.tables.skills[id];
                let rank = role.known(id)?.rank();
                Some(Area {
                    shape: skill.shape,
                    reach: skill.reach[rank],
                    radius: skill.radius[rank],
                    friendly: false,
                })
            }
            BattleAction::Aid(aid) => {
                Some(Area { friendly: aid.is_friendly(), ..Area::one_foe(range_of(role[aid.ability()])) })
            }
            BattleAction::Item(item) if fight.tables.items[item].purpose == ItemKind::Thrown => {
                Some(Area::one_foe(range_of(role[Throwing])))
            }
            _ => None,
        }
    }

    fn begin_round(&self, fight: &mut Fight) {
        let items = &fight.tables.items;
        let speeds = Vec::from_iter(fight.fighters.iter().map(|fighter| fighter.role.equipped(Speed, items)));
        sort_by_speed(&mut fight.queue, &speeds);
        for (fighter, speed) in fight.fighters.iter_mut().zip(speeds) {
            fighter.steps = (speed / SPEED_PER_STEP - fighter.role[Injury] / INJURY_PER_LOST_STEP).max(0);
        }
    }

    fn pay_for_step(&self, fighter: &mut Fighter) {
        let cost = if seems_unmoved(fighter) { 1 } else { 0 };
        fighter.role.raise(Stamina, -cost);
    }

    fn perform(&self, fight: &mut Fight, Command { action, at }: Command) -> Vec<ActionResult> {
        let turn = fight.turn();
        match (action, self.area(fight, action)) {
            (BattleAction::Skill(skill), Some(area)) => {
                self.use_skill(fight, skill, &area.cells(fight.actor().cell, at))
            }
            (BattleAction::Aid(aid), _) => vec![remedies::give_aid(fight, aid, at)],
            (BattleAction::Item(item), Some(_)) => Vec::from_iter(remedies::throw(fight, item, at)),
            (BattleAction::Item(item), None) => vec![fight.give_medicine(item, turn, self)],
            _ => {
                rest(&mut fight.fighters[turn], &mut fight.dice);
                Vec::new()
            }
        }
    }

    /// Injury and poison take HP. The original can leave a fighter at exactly 0, to die after the next action;
    /// here 1 is always left.
    fn end_round(&self, fight: &mut Fight) -> Vec<StatChange> {
        fight.drain_hp(|role| role[Injury] / 20 + role[Poison] / 10)
    }

    fn plan(&self, fight: &mut Fight) -> Plan {
        // The AI reads the whole fight while it rolls, so it rolls a copy of the dice.
        let mut dice = fight.dice.clone();
        let decision = ai::ClassicAi { rules: self, fight, dice: &mut dice }.decide();
        fight.dice = dice;
        fight.actor_mut().asks_for = decision.asks_for;
        decision.plan
    }

    fn award(&self, fight: &mut Fight, lenient: bool) -> Vec<Text> {
        growth::award(self, fight, lenient)
    }

    fn take_medicine(&self, item: &Item, role: &mut Role, dice: &mut Dice) -> Vec<(Stat, i32)> {
        remedies::take_medicine(item, role, dice)
    }

    /// A book is studied over many battles, and a change of book starts that afresh.
    fn read_book(&self, id: Id, book: &Item, reader: &mut Role, _: &mut Bag) -> Text {
        if reader.book != Some(id) {
            reader.book = Some(id);
            reader[Study] = 0;
            reader[Crafting] = 0;
        }
        if book.unmans {
            reader[Sex] = NEUTER;
        }
        words("{}開始修練{}。", "{} begins to study {}.").with(&reader.name).with(&book.name)
    }

    fn treat(&self, aid: Aid, giver: &mut Role, patient: Option<&mut Role>, dice: &mut Dice) -> Option<i32> {
        let ability = giver[aid.ability()];
        let is_too_tired = aid == Aid::Heal && giver[Stamina] < STAMINA_TO_TREAT;
        if ability < LEAST_ABILITY_OUTSIDE_BATTLE || is_too_tired {
            return None;
        }
        let amount = remedies::apply(aid, ability, patient.unwrap_or(giver), dice);
        let cost = if aid == Aid::Heal { HEALING_STAMINA_OUTSIDE_BATTLE } else { 0 };
        giver.raise(Stamina, -cost);
        Some(amount)
    }

    fn roll_hero(&self, hero: &mut Role, dice: &mut Dice) -> bool {
        growth::roll_hero(hero, dice);
        true
    }

    /// The original reads the poison of the wrong role here. This reads the traveller's own.
    fn after_step(&self, role: &mut Role, steps: i32) {
        let is_ailing = role[Injury] > AILING_OVER || role[Poison] > AILING_OVER;
        if !is_ailing || steps % STEPS_BETWEEN_PAINS != 0 {
            return;
        }
        for stat in [Hp, Mp, Stamina] {
            if role[stat] > 1 {
                role[stat] -= 1;
            }
        }
    }

    fn while_idle(&self, role: &mut Role, ticks: i32) {
        let gain = if ticks > 0 && ticks % IDLE_TICKS_PER_STAMINA == 0 { 1 } else { 0 };
        role.raise(Stamina, gain);
    }

    fn level_up(&self, role: &mut Role, levels: i32, dice: &mut Dice) {
        growth::level_up(role, levels, dice);
    }

    fn next_level(&self, level: i32) -> Option<i32> {
        self.levels.get(level.max(1) as usize - 1).copied()
    }

    fn has_ranks(&self) -> bool {
        true
    }

    fn abilities(&self) -> &[Stat] {
        &[Stamina, Attack, Defence, Speed, Medicine, Poisoning, Curing, Fist, Sword, Blade, Special, Throwing]
    }
}

//! The rules of Heroes of Jin Yong.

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
use crate::rpg::content::{Bag, Id, Item, ItemKind, Role, Stat, TICKS_PER_DOS_TICK, Text, words};
use crate::rpg::dice::Dice;

const STEPS_BETWEEN_PAINS: i32 = 50;
const TICKS_TO_GET_BREATH: i32 = 200 * TICKS_PER_DOS_TICK;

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
}

fn can_give(aid: Aid, role: &Role) -> bool {
    role[aid.ability()] >= 20 && role[Stamina] > if aid == Aid::Poison { 10 } else { 50 }
}

impl Classic {
    fn can_attack(&self, fight: &Fight) -> bool {
        fight.actor().role.skills.iter().any(|known| self.skill_cost(fight, known.skill).is_usable)
    }

    /// The original means "has not moved", but works the steps out by another formula than the round does.
    fn seems_unmoved(fighter: &Fighter) -> bool {
        fighter.steps == fighter.role[Speed] / 10
    }

    fn rest(fight: &mut Fight) {
        let mut dice = fight.dice.clone();
        let actor = fight.actor_mut();
        actor.role.raise(Stamina, dice.roll(3) + 2 + i32::from(Self::seems_unmoved(actor)));
        for stat in [Hp, Mp] {
            if actor.role[Stamina] >= 30 {
                actor.role.raise(stat, 3 + dice.roll(actor.role[Stamina] / 10 - 2));
            }
        }
        fight.dice = dice;
    }
}

impl BattleRules for Classic {
    fn menu(&self, fight: &Fight) -> Vec<MenuLine> {
        let Fighter { role, steps, .. } = fight.actor();
        let aids = [Aid::Poison, Aid::Cure, Aid::Heal].into_iter().filter(|&aid| can_give(aid, role));
        let mut offers = vec![
            MenuLine::new(BattleOption::Move, words("移動", "Move"), role[Stamina] > 5 && *steps > 0),
            MenuLine::new(BattleOption::Skills, words("攻擊", "Attack"), self.can_attack(fight)),
        ];
        offers.extend(
            aids.map(|aid| {
                MenuLine::new(BattleOption::Do(BattleAction::Aid(aid)), aid.ability().name(), true)
            }),
        );
        offers.extend([
            MenuLine::new(BattleOption::Items, words("物品", "Item"), true),
            MenuLine::new(BattleOption::Do(BattleAction::Wait), words("等待", "Wait"), fight.queue.len() > 1),
            MenuLine::new(BattleOption::Status, words("狀態", "Status"), true),
            MenuLine::new(BattleOption::Do(BattleAction::Rest), words("休息", "Rest"), true),
        ]);
        offers
    }

    fn skill_cost(&self, fight: &Fight, skill: Id) -> SkillCost {
        let (role, cost) = (&fight.actor().role, fight.tables.skills[skill].cost);
        SkillCost {
            mp: strike::cost(cost, strike::affordable_rank(role, skill, cost)),
            is_usable: role[Stamina] > 10 && role[Mp] >= cost,
        }
    }

    fn area(&self, fight: &Fight, deed: BattleAction) -> Option<Area> {
        let role = &fight.actor().role;
        match deed {
            BattleAction::Skill(id) => {
                let (skill, rank) = (&fight.tables.skills[id], role.known(id)?.rank());
                Some(Area {
                    shape: skill.shape,
                    reach: skill.reach[rank],
                    radius: skill.radius[rank],
                    friendly: false,
                })
            }
            BattleAction::Aid(aid) => Some(Area::single(role[aid.ability()] / 15 + 1, aid != Aid::Poison)),
            BattleAction::Item(item) if fight.tables.items[item].purpose == ItemKind::Thrown => {
                Some(Area::single(role[Throwing] / 15 + 1, false))
            }
            _ => None,
        }
    }

    fn begin_round(&self, fight: &mut Fight) {
        let quick = Vec::from_iter(
            fight.fighters.iter().map(|fighter| fighter.role.equipped(Speed, &fight.tables.items)),
        );
        // The original's sort, which is not stable.
        for first in 0..fight.queue.len() {
            for later in first + 1..fight.queue.len() {
                if quick[fight.queue[later]] > quick[fight.queue[first]] {
                    fight.queue.swap(first, later);
                }
            }
        }
        for (fighter, quick) in fight.fighters.iter_mut().zip(quick) {
            fighter.steps = (quick / 15 - fighter.role[Injury] / 40).max(0);
        }
    }

    fn pay_for_step(&self, fighter: &mut Fighter) {
        fighter.role.raise(Stamina, -i32::from(Self::seems_unmoved(fighter)));
    }

    fn perform(&self, fight: &mut Fight, Command { deed, at }: Command) -> Vec<ActionResult> {
        let cells = self.area(fight, deed).map(|area| area.cells(fight.actor().cell, at));
        match (deed, cells) {
            (BattleAction::Skill(skill), Some(cells)) => self.strike(fight, skill, &cells),
            (BattleAction::Aid(aid), _) => vec![remedies::aid(fight, aid, at)],
            (BattleAction::Item(item), Some(_)) => Vec::from_iter(remedies::throw(fight, item, at)),
            (BattleAction::Item(item), None) => vec![fight.swallow(item, fight.turn(), self)],
            _ => {
                Self::rest(fight);
                Vec::new()
            }
        }
    }

    /// The original leaves a fighter at exactly 0, to die after the next action. Here that is 1 too.
    fn end_round(&self, fight: &mut Fight) -> Vec<StatChange> {
        fight.wear_down(|role| role[Injury] / 20 + role[Poison] / 10)
    }

    fn plan(&self, fight: &mut Fight) -> Plan {
        let mut dice = fight.dice.clone();
        let (plan, plea) = ai::Mind { rules: self, fight, dice: &mut dice }.plan();
        (fight.actor_mut().plea, fight.dice) = (plea, dice);
        plan
    }

    fn award(&self, fight: &mut Fight, lenient: bool) -> Vec<Text> {
        self.reward(fight, lenient)
    }

    fn swallow(&self, item: &Item, role: &mut Role, dice: &mut Dice) -> Vec<(Stat, i32)> {
        remedies::swallow(item, role, dice)
    }

    fn open_book(&self, id: Id, book: &Item, reader: &mut Role, _: &mut Bag) -> Text {
        if reader.book.replace(id) != Some(id) {
            (reader[Study], reader[Crafting]) = (0, 0);
        }
        if book.unmans {
            reader[Sex] = 2;
        }
        words("{}開始修練{}。", "{} begins to study {}.").with(&reader.name).with(&book.name)
    }

    fn treat(&self, aid: Aid, giver: &mut Role, patient: Option<&mut Role>, dice: &mut Dice) -> Option<i32> {
        let ability = Some(giver[aid.ability()])
            .filter(|&ability| ability >= 10 && (aid != Aid::Heal || giver[Stamina] >= 50))?;
        let amount = remedies::apply(aid, ability, patient.unwrap_or(giver), dice);
        giver.raise(Stamina, if aid == Aid::Heal { -2 } else { 0 });
        Some(amount)
    }

    fn roll_hero(&self, hero: &mut Role, dice: &mut Dice) -> bool {
        growth::roll(hero, dice);
        true
    }

    /// The original reads the poison of the wrong role.
    fn travel(&self, role: &mut Role, steps: i32) {
        if steps % STEPS_BETWEEN_PAINS == 0 && (role[Injury] > 50 || role[Poison] > 50) {
            [Hp, Mp, Stamina].into_iter().for_each(|stat| role[stat] -= i32::from(role[stat] > 1));
        }
    }

    fn idle(&self, role: &mut Role, ticks: i32) {
        role.raise(Stamina, (ticks > 0 && ticks % TICKS_TO_GET_BREATH == 0).into());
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

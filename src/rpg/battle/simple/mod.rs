//! A small rule set for games of one's own, whose every figure is in `rules.toml`.

mod ai;
mod formula;

pub use formula::{Combatant, Formula, Tuning};

use std::cmp::Reverse;
use std::sync::Arc;

use super::{
    ActionResult, Area, BattleAction, BattleOption, BattleRules, Command, Fight, Fighter, MenuLine, Outcome,
    Plan, Side, SkillCost, StatChange,
};
use crate::rpg::content::Stat::*;
use crate::rpg::content::{
    Bag, Id, Item, ItemKind, KnownSkill, Role, Skill, SkillEffect, Stat, Stats, Text, words,
};
use crate::rpg::dice::Dice;

/// In cells: a medicine can be given to a neighbour.
const MEDICINE_REACH: i32 = 1;

pub type SharedFormula = Option<Arc<dyn Formula>>;

#[derive(Default)]
pub struct Simple {
    pub tuning: Tuning,
    /// A program's own, in place of the tuned one.
    pub formula: SharedFormula,
}

/// These rules have no ranks, and read only the first of each of a skill's lists.
fn area_of(skill: &Skill) -> Area {
    Area {
        shape: skill.shape,
        reach: skill.reach[0],
        radius: skill.radius[0],
        friendly: skill.harm == SkillEffect::Heal,
    }
}

impl Simple {
    fn formula(&self) -> &dyn Formula {
        self.formula.as_deref().unwrap_or(&self.tuning)
    }

    /// A plain attack and a thrown item are worked out as skills too.
    fn skill_for(&self, fight: &Fight, action: BattleAction) -> Option<Skill> {
        match action {
            BattleAction::Skill(skill) => Some(fight.tables.skills[skill].clone()),
            BattleAction::Attack => {
                Some(self.plain_attack(fight.actor().role.equipped(Range, &fight.tables.items)))
            }
            BattleAction::Item(item) => self.thrown(&fight.tables.items[item]),
            _ => None,
        }
    }

    fn plain_attack(&self, range: i32) -> Skill {
        let flourish = if range > 1 { &self.tuning.shot_effect } else { &self.tuning.blow_effect };
        Skill {
            reach: [range.max(1); Skill::RANKS],
            flourish: Some(Id::of(flourish)),
            sound: Some(Id::of("swing")),
            ..Skill::default()
        }
    }

    fn thrown(&self, item: &Item) -> Option<Skill> {
        (item.purpose == ItemKind::Thrown).then(|| Skill {
            name: item.name.clone(),
            flourish: item.flourish,
            power: [-item.adds[Hp]; Skill::RANKS],
            poison: item.adds[Poison],
            reach: [self.tuning.throw_range; Skill::RANKS],
            radius: [item.adds[Range]; Skill::RANKS],
            ..Skill::default()
        })
    }

    fn use_skill(&self, fight: &mut Fight, skill: &Skill, command: Command) -> ActionResult {
        match command.action {
            BattleAction::Item(item) => fight.spend(item),
            BattleAction::Skill(id) if skill.cooldown > 0 => {
                // The end of this very round takes one off.
                fight.actor_mut().cooldowns.insert(id, skill.cooldown + 1);
            }
            _ => {}
        }
        fight.actor_mut().role.raise(Mp, -skill.cost);

        let area = area_of(skill);
        let cells = area.cells(fight.actor().cell, command.at);
        let mut result = ActionResult::of(skill, &cells);
        for target in fight.targets_on(&cells, area.friendly) {
            result.marks.push(self.hit(fight, skill, command.action, target));
        }
        result
    }

    /// A thrown item never misses, and does exactly its own damage.
    fn hit(&self, fight: &mut Fight, skill: &Skill, action: BattleAction, number: usize) -> StatChange {
        let is_thrown = matches!(action, BattleAction::Item(_));
        let attacker = Combatant::of(&fight.actor().role, &fight.tables.items);
        let defender = Combatant::of(&fight.fighters[number].role, &fight.tables.items);
        let can_miss = !is_thrown && skill.harm != SkillEffect::Heal;
        if can_miss && !self.formula().hits(&attacker, &defender, &mut fight.dice) {
            return StatChange { fighter: number, change: None };
        }

        let power = skill.power[0];
        let target = &mut fight.fighters[number].role;
        match skill.harm {
            SkillEffect::Heal => {
                target[Poison] = 0;
                let healed = target.raise(Hp, power + attacker.attack * self.tuning.heal_percent / 100);
                StatChange::new(number, Hp, healed)
            }
            SkillEffect::Drain => StatChange::new(number, Mp, target.raise(Mp, -power)),
            SkillEffect::Wound => {
                let damage = if is_thrown {
                    power
                } else {
                    self.formula().damage(&attacker, &defender, power, &mut fight.dice)
                };
                let damage = damage.clamp(0, Stats::LIMIT);
                target[Poison] = target[Poison].max(skill.poison);
                target.raise(Hp, -damage);
                StatChange::new(number, Hp, -damage)
            }
        }
    }

    fn flee(&self, fight: &mut Fight) -> ActionResult {
        let fastest_foe = fight.foes().map(|(_, foe)| foe.role[Speed]).max().unwrap_or(0);
        let percent =
            self.tuning.flee_percent + self.tuning.miss_per_speed * (fight.actor().role[Speed] - fastest_foe);
        let title = if fight.dice.roll(100) < percent {
            fight.outcome = Some(Outcome::Fled);
            words("脫身了", "Got away")
        } else {
            words("走不脫！", "No way out!")
        };
        ActionResult { title, ..ActionResult::default() }
    }

    /// There is nothing to see if no MP comes of it.
    fn rest(&self, fight: &mut Fight) -> Option<ActionResult> {
        let gain = fight.actor_mut().role.raise(Mp, self.tuning.rest_mp);
        (gain > 0).then(|| ActionResult {
            marks: vec![StatChange::new(fight.turn(), Mp, gain)],
            ..ActionResult::default()
        })
    }
}

impl BattleRules for Simple {
    fn menu(&self, fight: &Fight) -> Vec<MenuLine> {
        vec![
            MenuLine::new(BattleOption::Move, words("移動", "Move"), fight.actor().steps > 0),
            MenuLine::enabled(BattleOption::Do(BattleAction::Attack), words("攻擊", "Attack")),
            MenuLine::new(
                BattleOption::Skills,
                words("武功", "Skill"),
                !fight.actor().role.skills.is_empty(),
            ),
            MenuLine::enabled(BattleOption::Items, words("物品", "Item")),
            MenuLine::enabled(BattleOption::Do(BattleAction::Rest), words("調息", "Breathe")),
            MenuLine::new(BattleOption::Do(BattleAction::Flee), words("逃跑", "Flee"), fight.setup.can_flee),
            MenuLine::enabled(BattleOption::Status, words("狀態", "Status")),
        ]
    }

    fn skill_cost(&self, fight: &Fight, skill: Id) -> SkillCost {
        let actor = fight.actor();
        let mp = fight.tables.skills[skill].cost;
        SkillCost { mp, is_usable: actor.role[Mp] >= mp && !actor.cooldowns.contains_key(&skill) }
    }

    fn area(&self, fight: &Fight, action: BattleAction) -> Option<Area> {
        match (self.skill_for(fight, action), action) {
            (Some(skill), _) => Some(area_of(&skill)),
            (None, BattleAction::Item(_)) => Some(Area { friendly: true, ..Area::one_foe(MEDICINE_REACH) }),
            (None, _) => None,
        }
    }

    fn begin_round(&self, fight: &mut Fight) {
        let Fight { queue, fighters, tables, .. } = fight;
        queue.sort_by_key(|&number| Reverse(fighters[number].role.equipped(Speed, &tables.items)));
        for fighter in fighters {
            fighter.steps = fighter.role.equipped(Steps, &tables.items);
        }
    }

    fn perform(&self, fight: &mut Fight, command: Command) -> Vec<ActionResult> {
        if let Some(skill) = self.skill_for(fight, command.action) {
            return vec![self.use_skill(fight, &skill, command)];
        }
        match command.action {
            BattleAction::Item(medicine) => {
                let patient = fight.ally_at(command.at).unwrap_or(fight.turn());
                vec![fight.give_medicine(medicine, patient, self)]
            }
            BattleAction::Flee => vec![self.flee(fight)],
            _ => Vec::from_iter(self.rest(fight)),
        }
    }

    fn end_round(&self, fight: &mut Fight) -> Vec<StatChange> {
        let marks = fight.drain_hp(|role| role[Poison]);
        for Fighter { role, cooldowns, .. } in &mut fight.fighters {
            role.raise(Poison, -self.tuning.poison_fades);
            for rounds in cooldowns.values_mut() {
                *rounds -= 1;
            }
            cooldowns.retain(|_, rounds| *rounds > 0);
        }
        marks
    }

    fn plan(&self, fight: &mut Fight) -> Plan {
        self.choose_plan(fight)
    }

    /// Each of the party, fallen or not, gains all of a victory's experience.
    fn award(&self, fight: &mut Fight, _: bool) -> Vec<Text> {
        let mut lines = Vec::new();
        let mut experience = 0;
        if fight.outcome == Some(Outcome::Won) {
            experience = fight.setup.experience;
            lines.push(words("各得經驗 {}", "Each gains {} experience").with(experience));
        }
        for Fighter { role, .. } in fight.fighters.iter_mut().filter(|fighter| fighter.side == Side::Party) {
            role.raise(Hp, (role[MaxHp] * self.tuning.recover_percent / 100).max(1));
            role.raise(Mp, role[MaxMp] * self.tuning.recover_percent / 100);
            role[Poison] = 0;
            role.raise(Experience, experience);
            lines.extend(role.take_earned_levels(self, &mut fight.dice));
        }
        Vec::from_iter(Text::lines(lines))
    }

    fn take_medicine(&self, item: &Item, role: &mut Role, _: &mut Dice) -> Vec<(Stat, i32)> {
        let mut changes = Vec::new();
        for (stat, adds) in item.adds.nonzero() {
            let change = role.raise(stat, adds);
            if change != 0 {
                changes.push((stat, change));
            }
        }
        changes
    }

    /// A book is learnt at one reading, and used up.
    fn read_book(&self, id: Id, book: &Item, reader: &mut Role, bag: &mut Bag) -> Text {
        if let Some(skill) = book.teaches {
            if reader.known(skill).is_some() {
                return words("{}早已讀通{}。", "{} knows the {} by heart.")
                    .with(&reader.name)
                    .with(&book.name);
            }
            reader.learn(KnownSkill { skill, mastery: 0 }, None);
        }
        for (stat, adds) in book.adds.nonzero() {
            reader.raise(stat, adds);
        }
        bag.add(id, -1);
        words("{}讀通了{}。", "{} masters the {}.").with(&reader.name).with(&book.name)
    }

    fn level_up(&self, role: &mut Role, levels: i32, _: &mut Dice) {
        role[Level] += levels;
        for (stat, adds) in self.tuning.growth.nonzero() {
            role.raise(stat, adds.saturating_mul(levels));
        }
        role.restore();
    }

    fn next_level(&self, level: i32) -> Option<i32> {
        self.tuning.levels.get(level.max(1) as usize - 1).copied()
    }

    fn abilities(&self) -> &[Stat] {
        &[Attack, Defence, Speed, Steps, Range]
    }
}

impl Default for Box<dyn BattleRules> {
    fn default() -> Self {
        Box::new(Simple::default())
    }
}

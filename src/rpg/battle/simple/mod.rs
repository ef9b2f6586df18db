//! A small rule set for games of one's own, whose every figure is in `rules.toml`.

mod ai;
mod formula;

pub use formula::{Combatant, Formula, Tuning};

use super::{
    ActionResult, Area, BattleAction, BattleOption, BattleRules, Command, Fight, Fighter, MenuLine, Outcome,
    Plan, Side, SkillCost, StatChange,
};
use crate::rpg::content::Stat::*;
use crate::rpg::content::{Bag, Id, Item, ItemKind, KnownSkill, Role, Skill, SkillEffect, Stat, Text, words};
use crate::rpg::dice::Dice;

pub type SharedFormula = Option<std::sync::Arc<dyn Formula>>;

#[derive(Default)]
pub struct Simple {
    pub tuning: Tuning,
    /// A program's own, in place of the tuned one.
    pub formula: SharedFormula,
}

impl Simple {
    fn formula(&self) -> &dyn Formula {
        self.formula.as_deref().unwrap_or(&self.tuning)
    }

    /// A plain attack and a thrown item are skills too.
    fn skill(&self, fight: &Fight, deed: BattleAction) -> Option<Skill> {
        let role = &fight.actor().role;
        match deed {
            BattleAction::Skill(skill) => Some(fight.tables.skills[skill].clone()),
            BattleAction::Attack => {
                let reach = role.equipped(Range, &fight.tables.items).max(1);
                let flourish =
                    Id::of(if reach > 1 { &self.tuning.shot_effect } else { &self.tuning.blow_effect });
                Some(Skill {
                    reach: [reach; 10],
                    flourish: Some(flourish),
                    sound: Some(Id::of("swing")),
                    ..Skill::default()
                })
            }
            BattleAction::Item(item) => Some(&fight.tables.items[item])
                .filter(|item| item.purpose == ItemKind::Thrown)
                .map(|item| Skill {
                    name: item.name.clone(),
                    flourish: item.flourish,
                    power: [-item.adds[Hp]; 10],
                    poison: item.adds[Poison],
                    reach: [self.tuning.throw_range; 10],
                    radius: [item.adds[Range]; 10],
                    ..Skill::default()
                }),
            _ => None,
        }
    }

    fn hit(&self, fight: &mut Fight, skill: &Skill, is_thrown: bool, victim: usize) -> Option<(Stat, i32)> {
        let [attacker, defender] = [fight.turn(), victim]
            .map(|number| Combatant::of(&fight.fighters[number].role, &fight.tables.items));
        let (power, target) = (skill.power[0], &mut fight.fighters[victim].role);
        match skill.harm {
            SkillEffect::Heal => {
                target[Poison] = 0;
                return Some((
                    Hp,
                    target.raise(Hp, power + attacker.attack * self.tuning.heal_percent / 100),
                ));
            }
            _ if !is_thrown && !self.formula().hits(&attacker, &defender, &mut fight.dice) => return None,
            SkillEffect::Drain => return Some((Mp, target.raise(Mp, -power))),
            SkillEffect::Wound => {}
        }
        let harm = if is_thrown {
            power
        } else {
            self.formula().damage(&attacker, &defender, power, &mut fight.dice)
        };
        let harm = harm.clamp(0, i16::MAX.into());
        target[Poison] = target[Poison].max(skill.poison);
        target.raise(Hp, -harm);
        Some((Hp, -harm))
    }

    fn flee(&self, fight: &mut Fight) -> ActionResult {
        let fastest = fight.foes().map(|foe| foe.1.role[Speed]).max().unwrap_or(0);
        let chance =
            self.tuning.flee_percent + self.tuning.miss_per_speed * (fight.actor().role[Speed] - fastest);
        let escapes = fight.dice.roll(100) < chance;
        fight.outcome = escapes.then_some(Outcome::Fled);
        ActionResult {
            title: if escapes {
                words("脫身了", "Got away")
            } else {
                words("走不脫！", "No way out!")
            },
            ..ActionResult::default()
        }
    }
}

impl BattleRules for Simple {
    fn menu(&self, fight: &Fight) -> Vec<MenuLine> {
        vec![
            MenuLine::new(BattleOption::Move, words("移動", "Move"), fight.actor().steps > 0),
            MenuLine::new(BattleOption::Do(BattleAction::Attack), words("攻擊", "Attack"), true),
            MenuLine::new(
                BattleOption::Skills,
                words("武功", "Skill"),
                !fight.actor().role.skills.is_empty(),
            ),
            MenuLine::new(BattleOption::Items, words("物品", "Item"), true),
            MenuLine::new(BattleOption::Do(BattleAction::Rest), words("調息", "Breathe"), true),
            MenuLine::new(BattleOption::Do(BattleAction::Flee), words("逃跑", "Flee"), fight.setup.can_flee),
            MenuLine::new(BattleOption::Status, words("狀態", "Status"), true),
        ]
    }

    fn skill_cost(&self, fight: &Fight, skill: Id) -> SkillCost {
        let (actor, cost) = (fight.actor(), fight.tables.skills[skill].cost);
        SkillCost { mp: cost, is_usable: actor.role[Mp] >= cost && !actor.cooldowns.contains_key(&skill) }
    }

    fn area(&self, fight: &Fight, deed: BattleAction) -> Option<Area> {
        let Some(Skill { shape, reach, radius, harm, .. }) = self.skill(fight, deed) else {
            return matches!(deed, BattleAction::Item(_)).then_some(Area::single(1, true));
        };
        Some(Area { shape, reach: reach[0], radius: radius[0], friendly: harm == SkillEffect::Heal })
    }

    fn begin_round(&self, fight: &mut Fight) {
        let (fighters, items) = (&mut fight.fighters, &fight.tables.items);
        fight.queue.sort_by_key(|&number| -fighters[number].role.equipped(Speed, items));
        fighters.iter_mut().for_each(|fighter| fighter.steps = fighter.role.equipped(Steps, items));
    }

    fn perform(&self, fight: &mut Fight, Command { deed, at }: Command) -> Vec<ActionResult> {
        let turn = fight.turn();
        let Some((skill, area)) = self.skill(fight, deed).zip(self.area(fight, deed)) else {
            return match deed {
                BattleAction::Item(item) => {
                    vec![fight.swallow(item, fight.targets_on(&[at], true).pop().unwrap_or(turn), self)]
                }
                BattleAction::Flee => vec![self.flee(fight)],
                _ => {
                    let gain = fight.actor_mut().role.raise(Mp, self.tuning.rest_mp);
                    let marks = vec![StatChange { fighter: turn, change: Some((Mp, gain)) }];
                    Vec::from_iter((gain > 0).then(|| ActionResult { marks, ..ActionResult::default() }))
                }
            };
        };
        match deed {
            BattleAction::Item(item) => fight.spend(item),
            BattleAction::Skill(id) if skill.cooldown > 0 => {
                _ = fight.actor_mut().cooldowns.insert(id, skill.cooldown + 1)
            }
            _ => {}
        }
        fight.actor_mut().role.raise(Mp, -skill.cost);
        let cells = area.cells(fight.actor().cell, at);
        let victims = fight.targets_on(&cells, area.friendly).into_iter();
        let marks = victims.map(|fighter| StatChange {
            fighter,
            change: self.hit(fight, &skill, matches!(deed, BattleAction::Item(_)), fighter),
        });
        vec![ActionResult { marks: marks.collect(), ..ActionResult::of(&skill, &cells) }]
    }

    fn end_round(&self, fight: &mut Fight) -> Vec<StatChange> {
        let marks = fight.wear_down(|role| role[Poison]);
        for Fighter { role, cooldowns, .. } in &mut fight.fighters {
            role.raise(Poison, -self.tuning.poison_fades);
            cooldowns.retain(|_, rounds| {
                *rounds -= 1;
                *rounds > 0
            });
        }
        marks
    }

    fn plan(&self, fight: &mut Fight) -> Plan {
        let is_whim = fight.dice.roll(100) < self.tuning.whim_percent;
        let mut options = self.options(fight);
        let choice = if is_whim { fight.dice.roll(options.len().min(ai::WHIMS) as i32) as usize } else { 0 };
        if choice < options.len() { options.swap_remove(choice) } else { Self::close_in(fight) }
    }

    fn award(&self, fight: &mut Fight, _: bool) -> Vec<Text> {
        let (won, mut news) = (fight.outcome == Some(Outcome::Won), Vec::new());
        for Fighter { role, .. } in fight.fighters.iter_mut().filter(|fighter| fighter.side == Side::Party) {
            role.raise(Hp, (role[MaxHp] * self.tuning.recover_percent / 100).max(1));
            role.raise(Mp, role[MaxMp] * self.tuning.recover_percent / 100);
            role[Poison] = 0;
            role.raise(Experience, if won { fight.setup.experience } else { 0 });
            news.extend(role.advance(self, &mut fight.dice));
        }
        let gain = won.then(|| words("各得經驗 {}", "Each gains {} experience").with(fight.setup.experience));
        Vec::from_iter(Text::lines(gain.into_iter().chain(news)))
    }

    fn swallow(&self, item: &Item, role: &mut Role, _: &mut Dice) -> Vec<(Stat, i32)> {
        item.adds
            .nonzero()
            .map(|(stat, adds)| (stat, role.raise(stat, adds)))
            .filter(|change| change.1 != 0)
            .collect()
    }

    /// A book is learnt at one reading, and used up.
    fn open_book(&self, id: Id, book: &Item, reader: &mut Role, bag: &mut Bag) -> Text {
        let say =
            |chinese, english, reader: &Role| words(chinese, english).with(&reader.name).with(&book.name);
        if book.teaches.is_some_and(|skill| reader.known(skill).is_some()) {
            return say("{}早已讀通{}。", "{} knows the {} by heart.", reader);
        }
        book.teaches.into_iter().for_each(|skill| reader.learn(KnownSkill { skill, mastery: 0 }, None));
        book.adds.nonzero().for_each(|(stat, adds)| _ = reader.raise(stat, adds));
        bag.add(id, -1);
        say("{}讀通了{}。", "{} masters the {}.", reader)
    }

    fn level_up(&self, role: &mut Role, levels: i32, _: &mut Dice) {
        role[Level] += levels;
        self.tuning
            .growth
            .nonzero()
            .for_each(|(stat, adds)| _ = role.raise(stat, adds.saturating_mul(levels)));
        role.restore();
    }

    fn next_level(&self, level: i32) -> Option<i32> {
        self.tuning.levels.get(level.max(1) as usize - 1).copied()
    }

    fn abilities(&self) -> &[Stat] {
        &[Attack, Defence, Speed, Steps, Range]
    }
}

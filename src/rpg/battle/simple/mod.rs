//! A small rule set for games of one's own, whose every figure is in `rules.toml`.

mod ai;
mod formula;

pub use formula::{Combatant, Formula, Tuning};

use super::{Area, Blow, Command, Deed, Fight, Fighter, Mark, Offer, Outcome, Plan, Rules, Side};
use crate::rpg::content::Stat::*;
use crate::rpg::content::{Harm, Id, Item, Known, Purpose, Role, Skill, Stat, Text, words};
use crate::rpg::dice::Dice;
use crate::rpg::world::Bag;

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
    fn skill(&self, fight: &Fight, deed: Deed) -> Option<Skill> {
        let role = &fight.actor().role;
        match deed {
            Deed::Skill(skill) => Some(fight.tables.skills[skill].clone()),
            Deed::Attack => {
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
            Deed::Item(item) => Some(&fight.tables.items[item])
                .filter(|item| item.purpose == Purpose::Thrown)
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
            Harm::Heal => {
                target[Poison] = 0;
                return Some((
                    Hp,
                    target.raise(Hp, power + attacker.attack * self.tuning.heal_percent / 100),
                ));
            }
            _ if !is_thrown && !self.formula().hits(&attacker, &defender, &mut fight.dice) => return None,
            Harm::Drain => return Some((Mp, target.raise(Mp, -power))),
            Harm::Wound => {}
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

    fn flee(&self, fight: &mut Fight) -> Blow {
        let fastest = fight.side(false).map(|foe| foe.1.role[Speed]).max().unwrap_or(0);
        let chance =
            self.tuning.flee_percent + self.tuning.miss_per_speed * (fight.actor().role[Speed] - fastest);
        let escapes = fight.dice.roll(100) < chance;
        fight.outcome = escapes.then_some(Outcome::Fled);
        Blow {
            title: if escapes {
                words("脫身了", "Got away")
            } else {
                words("走不脫！", "No way out!")
            },
            ..Blow::default()
        }
    }
}

impl Rules for Simple {
    fn offers(&self, fight: &Fight) -> Vec<(Offer, Text, bool)> {
        vec![
            (Offer::Move, words("移動", "Move"), fight.actor().steps > 0),
            (Offer::Do(Deed::Attack), words("攻擊", "Attack"), true),
            (Offer::Skills, words("武功", "Skill"), !fight.actor().role.skills.is_empty()),
            (Offer::Items, words("物品", "Item"), true),
            (Offer::Do(Deed::Rest), words("調息", "Breathe"), true),
            (Offer::Do(Deed::Flee), words("逃跑", "Flee"), fight.setup.can_flee),
            (Offer::Status, words("狀態", "Status"), true),
        ]
    }

    fn price(&self, fight: &Fight, skill: Id) -> (i32, bool) {
        let (actor, cost) = (fight.actor(), fight.tables.skills[skill].cost);
        (cost, actor.role[Mp] >= cost && !actor.cooling.contains_key(&skill))
    }

    fn area(&self, fight: &Fight, deed: Deed) -> Option<Area> {
        let Some(Skill { shape, reach, radius, harm, .. }) = self.skill(fight, deed) else {
            return matches!(deed, Deed::Item(_)).then_some(Area::single(1, true));
        };
        Some(Area { shape, reach: reach[0], radius: radius[0], friendly: harm == Harm::Heal })
    }

    fn begin_round(&self, fight: &mut Fight) {
        let (fighters, items) = (&mut fight.fighters, &fight.tables.items);
        fight.queue.sort_by_key(|&number| -fighters[number].role.equipped(Speed, items));
        fighters.iter_mut().for_each(|fighter| fighter.steps = fighter.role.equipped(Steps, items));
    }

    fn perform(&self, fight: &mut Fight, Command { deed, at }: Command) -> Vec<Blow> {
        let turn = fight.turn();
        let Some((skill, area)) = self.skill(fight, deed).zip(self.area(fight, deed)) else {
            return match deed {
                Deed::Item(item) => {
                    vec![fight.swallow(item, fight.caught(&[at], true).pop().unwrap_or(turn), self)]
                }
                Deed::Flee => vec![self.flee(fight)],
                _ => {
                    let gain = fight.actor_mut().role.raise(Mp, self.tuning.rest_mp);
                    let marks = vec![Mark { fighter: turn, change: Some((Mp, gain)) }];
                    Vec::from_iter((gain > 0).then(|| Blow { marks, ..Blow::default() }))
                }
            };
        };
        match deed {
            Deed::Item(item) => fight.spend(item),
            Deed::Skill(id) if skill.cooldown > 0 => {
                _ = fight.actor_mut().cooling.insert(id, skill.cooldown + 1)
            }
            _ => {}
        }
        fight.actor_mut().role.raise(Mp, -skill.cost);
        let cells = area.cells(fight.actor().cell, at);
        let victims = fight.caught(&cells, area.friendly).into_iter();
        let marks = victims.map(|fighter| Mark {
            fighter,
            change: self.hit(fight, &skill, matches!(deed, Deed::Item(_)), fighter),
        });
        vec![Blow { marks: marks.collect(), ..Blow::of(&skill, &cells) }]
    }

    fn end_round(&self, fight: &mut Fight) -> Vec<Mark> {
        let marks = fight.wear_down(|role| role[Poison]);
        for Fighter { role, cooling, .. } in &mut fight.fighters {
            role.raise(Poison, -self.tuning.poison_fades);
            cooling.retain(|_, rounds| {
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

    fn settle(&self, fight: &mut Fight, _: bool) -> Vec<Text> {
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
        book.teaches.into_iter().for_each(|skill| reader.learn(Known { skill, mastery: 0 }, None));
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

//! The battle's menus, which only yield commands.

use super::{Aim, Combat, Phase};
use crate::rpg::battle::{BattleAction, BattleOption, Command, SkillCost};
use crate::rpg::content::{ItemKind, Text, words};
use crate::rpg::scenes::menu::{Act, Entry, Menu, Page, Topic, sorted_items};
use crate::rpg::scenes::{Reply, Scene, Turn};
use crate::rpg::world::World;

impl Combat {
    pub(super) fn orders(&self, world: &World) -> Scene {
        let offers = world.content.rules.menu(&self.fight).into_iter();
        let mut entries = Vec::from_iter(
            offers.map(|line| Entry::new(line.label, Act::Order(line.option)).only_if(line.is_enabled)),
        );
        entries.push(Entry::new(words("自動", "Auto"), Act::Order(BattleOption::Auto)));
        entries.push(
            Entry::new(words("加速", "Fast"), Act::Order(BattleOption::Hurry))
                .note(if world.state.fast_battles { "●" } else { "○" }),
        );
        Menu::fixed(Page::Orders, Text::None, entries)
    }

    pub(in crate::rpg::scenes) fn resume(&mut self, reply: Reply, world: &mut World) -> Turn {
        let (fight, rules) = (&self.fight, &*world.content.rules);
        let list = |title, entries| Turn::Push(Menu::fixed(Page::Particulars, title, entries));
        let order = |deed| Act::Order(BattleOption::Do(deed));
        match reply {
            Reply::Offer(BattleOption::Move) => self.enter(Phase::Aiming(Aim::walk(fight))),
            Reply::Offer(BattleOption::Do(deed)) => match rules.area(fight, deed) {
                Some(area) => self.enter(Phase::Aiming(Aim::strike(deed, area, fight))),
                None => self.act(Command { deed, at: fight.actor().cell }, world),
            },
            Reply::Offer(BattleOption::Skills) => {
                let skills = fight.actor().role.skills.iter().map(|known| {
                    let SkillCost { mp: cost, is_usable: can } = rules.skill_cost(fight, known.skill);
                    let note = fight
                        .actor()
                        .cooldowns
                        .get(&known.skill)
                        .map_or(cost.into(), |&rounds| words("候{}", "in {}").with(rounds));
                    let entry = Entry::new(
                        &fight.tables.skills[known.skill].name,
                        order(BattleAction::Skill(known.skill)),
                    );
                    entry.note(note).only_if(can).about(Topic::Skill(known.skill, known.rank()))
                });
                list(words("武功", "Skills"), skills.collect())
            }
            Reply::Offer(BattleOption::Items) => {
                let items = sorted_items(fight.inventory(), world).into_iter();
                let items =
                    items.filter(|entry| matches!(entry.2.purpose, ItemKind::Medicine | ItemKind::Thrown));
                let entries = items.map(|(id, count, item)| {
                    Entry::new(&item.name, order(BattleAction::Item(id))).note(count).about(Topic::Item(id))
                });
                list(words("物品", "Items"), entries.collect())
            }
            Reply::Offer(BattleOption::Status) => {
                let entries = fight.living().map(|(number, fighter)| {
                    Entry::new(&fighter.role.name, Act::None).about(Topic::Fighter(number))
                });
                list(words("狀態", "Status"), entries.collect())
            }
            Reply::Offer(BattleOption::Auto) => {
                self.auto = true;
                self.enter(Phase::Thinking)
            }
            Reply::Offer(BattleOption::Hurry) => {
                world.state.fast_battles ^= true;
                Turn::Push(self.orders(world))
            }
            _ => self.advance(world),
        }
    }
}

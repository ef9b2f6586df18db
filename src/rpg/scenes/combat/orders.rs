//! The battle's menus, which only yield commands.

use super::{Aim, Combat, Phase};
use crate::rpg::battle::{Command, Deed, Offer};
use crate::rpg::content::{Purpose, Text, words};
use crate::rpg::scenes::menu::{Act, Entry, Menu, Page, Topic, sorted_items};
use crate::rpg::scenes::{Reply, Scene, Turn};
use crate::rpg::world::World;

impl Combat {
    pub(super) fn orders(&self, world: &World) -> Scene {
        let offers = world.content.rules.offers(&self.fight).into_iter();
        let mut entries = Vec::from_iter(
            offers.map(|(offer, label, can)| Entry::new(label, Act::Order(offer)).only_if(can)),
        );
        entries.push(Entry::new(words("自動", "Auto"), Act::Order(Offer::Auto)));
        entries.push(
            Entry::new(words("加速", "Fast"), Act::Order(Offer::Hurry)).note(if world.now.hurried {
                "●"
            } else {
                "○"
            }),
        );
        Menu::fixed(Page::Orders, Text::None, entries)
    }

    pub(in crate::rpg::scenes) fn resume(&mut self, reply: Reply, world: &mut World) -> Turn {
        let (fight, rules) = (&self.fight, &*world.content.rules);
        let list = |title, entries| Turn::Push(Menu::fixed(Page::Particulars, title, entries));
        let order = |deed| Act::Order(Offer::Do(deed));
        match reply {
            Reply::Offer(Offer::Move) => self.enter(Phase::Aiming(Aim::walk(fight))),
            Reply::Offer(Offer::Do(deed)) => match rules.area(fight, deed) {
                Some(area) => self.enter(Phase::Aiming(Aim::strike(deed, area, fight))),
                None => self.act(Command { deed, at: fight.actor().cell }, world),
            },
            Reply::Offer(Offer::Skills) => {
                let skills = fight.actor().role.skills.iter().map(|known| {
                    let (cost, can) = rules.price(fight, known.skill);
                    let note = fight
                        .actor()
                        .cooling
                        .get(&known.skill)
                        .map_or(cost.into(), |&rounds| words("候{}", "in {}").with(rounds));
                    let entry =
                        Entry::new(&fight.tables.skills[known.skill].name, order(Deed::Skill(known.skill)));
                    entry.note(note).only_if(can).about(Topic::Skill(known.skill, known.rank()))
                });
                list(words("武功", "Skills"), skills.collect())
            }
            Reply::Offer(Offer::Items) => {
                let items = sorted_items(fight.supplies(), world).into_iter();
                let items =
                    items.filter(|entry| matches!(entry.2.purpose, Purpose::Medicine | Purpose::Thrown));
                let entries = items.map(|(id, count, item)| {
                    Entry::new(&item.name, order(Deed::Item(id))).note(count).about(Topic::Item(id))
                });
                list(words("物品", "Items"), entries.collect())
            }
            Reply::Offer(Offer::Status) => {
                let entries = fight.living().map(|(number, fighter)| {
                    Entry::new(&fighter.role.name, Act::None).about(Topic::Fighter(number))
                });
                list(words("狀態", "Status"), entries.collect())
            }
            Reply::Offer(Offer::Auto) => {
                self.auto = true;
                self.enter(Phase::Thinking)
            }
            Reply::Offer(Offer::Hurry) => {
                world.now.hurried ^= true;
                Turn::Push(self.orders(world))
            }
            _ => self.advance(world),
        }
    }
}

//! Joining, leaving, resting, and using things outside battle.

use super::World;
use crate::rpg::content::{Id, ItemKind, Role, Stat, Text, words};

impl World {
    pub const MAX_PARTY: usize = 6;

    pub fn role(&self, id: Id) -> &Role {
        &self.state.tables.roles[id]
    }

    pub fn role_mut(&mut self, id: Id) -> &mut Role {
        &mut self.state.tables.roles[id]
    }

    pub fn hero(&self) -> Id {
        self.state.party.first().copied().unwrap_or_default()
    }

    pub fn members(&self) -> impl Iterator<Item = (Id, &Role)> {
        self.state.party.iter().map(|&id| (id, self.role(id)))
    }

    pub fn for_each_member(&mut self, mut change: impl FnMut(&mut Role)) {
        self.state.party.iter().for_each(|&id| change(&mut self.state.tables.roles[id]));
    }

    /// Names and rolls the hero, and says whether another roll might differ. No name keeps the one he has.
    pub fn name_and_roll_hero(&mut self, name: &str) -> bool {
        let hero = self.hero();
        let hero = &mut self.state.tables.roles[hero];
        if !name.trim().is_empty() {
            hero.name = name.trim().into();
        }
        self.content.rules.roll_hero(hero, &mut self.state.dice)
    }

    pub fn buy(&mut self, shop: Id, number: usize) -> Option<()> {
        let ware = *self.state.tables.shops[shop].wares.get(number)?;
        self.state.bag.add(self.content.money, -ware.price);
        self.state.bag.add(ware.item, 1);
        if let Some(stock) = ware.stock {
            self.state.tables.shops[shop].wares[number].stock = Some(stock - 1);
        }
        self.sound("coins");
        Some(())
    }

    /// Returns what the newcomer was carrying, for the bag.
    pub fn join(&mut self, id: Id) -> Vec<(Id, i32)> {
        if self.state.party.len() < Self::MAX_PARTY && !self.state.party.contains(&id) {
            self.state.party.push(id);
        }
        self.strip(id);
        std::mem::take(&mut self.role_mut(id).carried)
    }

    pub fn leave(&mut self, id: Id) {
        if id != self.hero() {
            self.state.party.retain(|&member| member != id);
            self.strip(id);
        }
    }

    fn strip(&mut self, id: Id) {
        let role = self.role_mut(id);
        (role.weapon, role.armour, role.book, role[Stat::Study]) = (None, None, None, 0);
    }

    /// Those who wear or read an item, which stays in the bag meanwhile.
    pub fn users(&self, item: Id) -> impl Iterator<Item = Id> {
        let uses = move |role: &Role| [role.weapon, role.armour, role.book].contains(&Some(item));
        self.members().filter(move |member| uses(member.1)).map(|member| member.0)
    }

    /// Who would have to give it up, if there is none to spare.
    pub fn displaced_user(&self, item: Id, taker: Id) -> Option<Id> {
        let others: Vec<_> = self.users(item).filter(|&user| user != taker).collect();
        others.first().copied().filter(|_| others.len() as i32 >= self.state.bag.count(item))
    }

    /// Gives a member something from the bag to wear, read or swallow, and says what came of it.
    pub fn use_item(&mut self, id: Id, to: Id) -> Text {
        let (item, content) = (self.state.tables.items[id].clone(), self.content.clone());
        let say = |chinese, english, world: &Self| {
            words(chinese, english).with(&world.role(to).name).with(&item.name)
        };
        if item.purpose == ItemKind::Medicine {
            let mut role = self.role(to).clone();
            let changes = content.rules.swallow(&item, &mut role, &mut self.state.dice);
            if changes.is_empty() {
                return say("{}現在用不著{}。", "{} has no need of the {} now.", self);
            }
            *self.role_mut(to) = role;
            self.state.bag.add(id, -1);
            let add = |text: Text, (stat, by): (Stat, i32)| {
                Text::from("{}  {} {}").with(text).with(stat.name()).with(format!("{by:+}"))
            };
            return changes.into_iter().fold(self.role(to).name.clone(), add);
        }
        let is_new = |skill| self.role(to).known(skill).is_none();
        if item.teaches.is_some_and(is_new) && self.role(to).skills.len() >= Role::MAX_SKILLS {
            return say(
                "{}已學滿十種武功，練不了{}。",
                "{} knows ten skills already, and cannot study {}.",
                self,
            );
        }
        if let Some(rival) = self.displaced_user(id, to) {
            let rival = self.role_mut(rival);
            for held in [&mut rival.weapon, &mut rival.armour, &mut rival.book] {
                held.take_if(|held| *held == id);
            }
        }
        let role = &mut self.state.tables.roles[to];
        match item.purpose {
            ItemKind::Weapon => role.weapon = Some(id),
            ItemKind::Armour => role.armour = Some(id),
            _ => return content.rules.open_book(id, &item, role, &mut self.state.bag),
        }
        say("{}裝備了{}。", "{} takes up the {}.", self)
    }
}

//! Joining, leaving, resting, and using things outside battle.

use super::World;
use crate::rpg::content::{Id, Item, ItemKind, Role, Stat, Text, words};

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
        for &id in &self.state.party {
            change(&mut self.state.tables.roles[id]);
        }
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

    /// Buys one of a shop's wares, by its place in the list. `None` if there is no such ware.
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
        self.unequip(id);
        std::mem::take(&mut self.role_mut(id).carried)
    }

    pub fn leave(&mut self, id: Id) {
        if id != self.hero() {
            self.state.party.retain(|&member| member != id);
            self.unequip(id);
        }
    }

    fn unequip(&mut self, id: Id) {
        let role = self.role_mut(id);
        role.weapon = None;
        role.armour = None;
        role.book = None;
        role[Stat::Study] = 0;
    }

    /// Those who wear or read an item, which stays in the bag meanwhile.
    pub fn users(&self, item: Id) -> impl Iterator<Item = Id> {
        let uses = move |role: &Role| [role.weapon, role.armour, role.book].contains(&Some(item));
        self.members().filter(move |(_, role)| uses(role)).map(|(id, _)| id)
    }

    /// Who would have to give it up, if there is none to spare.
    pub fn displaced_user(&self, item: Id, taker: Id) -> Option<Id> {
        let others: Vec<_> = self.users(item).filter(|&user| user != taker).collect();
        let has_one_to_spare = self.state.bag.count(item) > others.len() as i32;
        if has_one_to_spare { None } else { others.first().copied() }
    }

    /// Gives a member something from the bag to wear, read or swallow, and says what came of it.
    pub fn use_item(&mut self, id: Id, member: Id) -> Text {
        let item = self.state.tables.items[id].clone();
        if item.purpose == ItemKind::Medicine {
            return self.give_medicine(id, &item, member);
        }
        let role = self.role(member);
        let teaches_new_skill = item.teaches.is_some_and(|skill| role.known(skill).is_none());
        if teaches_new_skill && role.skills.len() >= Role::MAX_SKILLS {
            let refusal =
                words("{}已學滿十種武功，練不了{}。", "{} knows ten skills already, and cannot study {}.");
            return refusal.with(&role.name).with(&item.name);
        }

        if let Some(user) = self.displaced_user(id, member) {
            self.role_mut(user).put_down(id);
        }
        let role = &mut self.state.tables.roles[member];
        match item.purpose {
            ItemKind::Weapon => role.weapon = Some(id),
            ItemKind::Armour => role.armour = Some(id),
            _ => return self.content.rules.read_book(id, &item, role, &mut self.state.bag),
        }
        words("{}裝備了{}。", "{} takes up the {}.").with(&role.name).with(&item.name)
    }

    /// One that would change nothing is not used up.
    fn give_medicine(&mut self, id: Id, item: &Item, member: Id) -> Text {
        let mut role = self.role(member).clone();
        let changes = self.content.rules.take_medicine(item, &mut role, &mut self.state.dice);
        if changes.is_empty() {
            return words("{}現在用不著{}。", "{} has no need of the {} now.")
                .with(&role.name)
                .with(&item.name);
        }
        let mut text = role.name.clone();
        for (stat, by) in changes {
            text = Text::from("{}  {} {}").with(text).with(stat.name()).with(format!("{by:+}"));
        }
        *self.role_mut(member) = role;
        self.state.bag.add(id, -1);
        text
    }
}

//! The instructions that ask or change something at once.

use glam::IVec2;

use super::Machine;
use crate::rpg::content::{Condition, EventEdit, Id, Op, Plane, Role, Stat, cells_between, words};
use crate::rpg::dos::Record;
use crate::rpg::world::{CellMotion, Passage, Signal, World};

impl Machine {
    fn event_key(&self, place: Option<Id>, event: Option<Id>, world: &World) -> Option<(Id, Id)> {
        Some((place.unwrap_or(world.state.place), event.or(self.event)?))
    }

    pub(super) fn holds(&self, test: &Condition, world: &World) -> bool {
        let event =
            |place, event| self.event_key(place, event, world).map(|key| &world.state.tables.events[key]);
        match *test {
            Condition::Not(ref test) => !self.holds(test, world),
            Condition::All(ref tests) => tests.iter().all(|test| self.holds(test, world)),
            Condition::Flag(flag) => world.state.flags.contains(&flag),
            Condition::Using(item) => self.item == Some(item),
            Condition::Has(item, count) => world.state.bag.count(item) >= count,
            Condition::InParty(role) => world.state.party.contains(&role),
            Condition::PartyIsFull => world.state.party.len() >= World::MAX_PARTY,
            Condition::AnyWoman => world.members().any(|(_, role)| role[Stat::Sex] == 1),
            Condition::Within { role, stat, least, most } => (least..=most).contains(&world.role(role)[stat]),
            Condition::At(place) => world.state.place == place,
            Condition::TalksBy { event: id, script } => {
                event(None, id).is_some_and(|event| event.on_talk == script)
            }
            Condition::Shows { place, event: id, frame } => {
                event(place, id).is_some_and(|event| event.first == frame)
            }
            Condition::Compared => world.state.memory.flag(),
        }
    }

    /// Returns whatever follows from it, such as an announcement.
    pub(super) fn act(&self, op: Op, world: &mut World) -> Vec<Op> {
        let here = world.state.place;
        match op {
            Op::Flag(flag, true) => return set_flag(flag, world),
            Op::Flag(flag, false) => _ = world.state.flags.remove(&flag),
            Op::Give(item, count) => return give(item, count, world),
            Op::Adjust(item, count) => {
                world.state.bag.add(item, count);
                if world.state.bag.count(item) == 0 {
                    for user in Vec::from_iter(world.users(item)) {
                        let role = world.role_mut(user);
                        for held in [&mut role.weapon, &mut role.armour, &mut role.book] {
                            held.take_if(|held| *held == item);
                        }
                    }
                }
            }
            Op::Carry { role, item, count } => carry(world.role_mut(role), item, count),
            Op::Join(role) => {
                return world.join(role).into_iter().map(|(item, count)| Op::Give(item, count)).collect();
            }
            Op::Leave(role) => world.leave(role),
            Op::Rest(limit) => world.for_each_member(|role| {
                if limit.is_none_or(|limit| role[Stat::Injury] < limit && role[Stat::Poison] == 0) {
                    role.restore();
                }
            }),
            Op::DrainParty => world.for_each_member(|role| role[Stat::Mp] = 0),
            Op::Set(role, stat, value) => world.role_mut(role)[stat] = value,
            Op::Raise { role, stat, by, announce } => {
                let gain = raise(world.role_mut(role), stat, by);
                if announce && gain > 0 && (stat != Stat::MaxHp || world.state.party.contains(&role)) {
                    let notice = words("{} {}增加 {}", "{}: {} up by {}").with(&world.role(role).name);
                    return vec![Op::Notice(notice.with(stat.name()).with(gain))];
                }
            }
            Op::Report(role, stat) => {
                let notice = words("你現在的{}指數為 {}", "Your {} stands at {}");
                return vec![Op::Notice(notice.with(stat.name()).with(world.role(role)[stat]))];
            }
            Op::Learn { role, known, place, announce } => {
                world.role_mut(role).learn(known, place);
                let notice = words("{} 學會 {}", "{} learns {}").with(&world.role(role).name);
                let notice = Op::Notice(notice.with(&world.state.tables.skills[known.skill].name));
                return Vec::from_iter(announce.then_some(notice));
            }

            Op::Event { place, event, edit } => {
                if let Some(key) = self.event_key(place, event, world) {
                    edit_event(key, &edit, world);
                }
            }
            Op::Cell { place, plane, cell, value } => {
                world.set_cell(place.unwrap_or(here), plane, cell, value)
            }
            Op::Replace { place, plane, old, new } => {
                let map = world.map_of(place.unwrap_or(here));
                for cell in cells_between(IVec2::ZERO, map.size - 1)
                    .filter(|&cell| map.get(plane, cell) == i32::from(old))
                {
                    world.set_cell(place.unwrap_or(here), plane, cell, new);
                }
            }
            Op::Admit(only, access) => {
                let places = world.state.tables.places.iter().map(|entry| entry.0);
                for place in Vec::from_iter(places.filter(|&place| only.is_none_or(|only| only == place))) {
                    world.state.tables.places[place].access = access;
                }
            }
            Op::Go(place, cell, facing) => {
                world.go(Passage { place, cell, facing: facing.unwrap_or(world.state.facing) })
            }
            Op::Put(cell) => (world.state.hero, world.state.camera) = (CellMotion::at(cell), None),
            Op::Face(facing) => (world.state.facing, world.state.pose) = (facing, None),
            Op::Hide => world.state.pose = Some(-1),

            Op::Redraw => world.state.memory.sketches.clear(),
            Op::Music(music) => world.state.music = Some(music),
            Op::PartingMusic(music) => world.state.parting_music = Some(music),
            Op::Sound(sound) => world.signals.push(Signal::Sound(sound)),
            Op::Effect(effect) => {
                world.signals.push(Signal::Effect(effect, world.state.hero.cell + world.state.facing.step()))
            }
            _ => {}
        }
        Vec::new()
    }
}

fn set_flag(flag: Id, world: &mut World) -> Vec<Op> {
    let is_new = world.state.flags.insert(flag);
    let begun = world
        .content
        .journal
        .iter()
        .filter(|quest| quest.from == Some(flag) && quest.is_open(&world.state.flags));
    begun
        .filter(|_| is_new)
        .map(|quest| Op::Notice(words("札記：{}", "Journal: {}").with(&quest.title)))
        .collect()
}

fn give(item: Id, count: i32, world: &mut World) -> Vec<Op> {
    world.sound(if item == world.content.money { "coins" } else { "item" });
    let notice = if count == 1 {
        words("得到 {}", "Received {}")
    } else {
        words("得到 {} ×{}", "Received {} ×{}")
    };
    vec![Op::Adjust(item, count), Op::Notice(notice.with(&world.state.tables.items[item].name).with(count))]
}

fn carry(role: &mut Role, item: Id, count: i32) {
    match role.carried.iter().position(|slot| slot.0 == item) {
        Some(slot) => role.carried[slot].1 = role.carried[slot].1.saturating_add(count),
        None if role.carried.len() < Role::MAX_CARRIED => role.carried.push((item, count)),
        None => {}
    }
    role.carried.retain(|slot| slot.1 > 0);
}

/// A greater maximum has no cap, and is filled.
fn raise(role: &mut Role, stat: Stat, by: i32) -> i32 {
    let filled = match stat {
        Stat::MaxHp => Stat::Hp,
        Stat::MaxMp => Stat::Mp,
        _ => return role.raise(stat, by),
    };
    role[stat] = (role[stat] + by).clamp(0, i16::MAX.into());
    role[filled] = role[stat];
    by
}

/// The original moves the mark in whichever scene the hero is in. This moves it in the event's own.
fn edit_event(key @ (place, id): (Id, Id), edit: &EventEdit, world: &mut World) {
    let before = world.state.tables.events[key].clone();
    let mut words = before.to_words(world.content.codepage);
    match edit {
        EventEdit::Words(new) => {
            words.iter_mut().zip(new).for_each(|(word, new)| *word = new.unwrap_or(*word))
        }
        EventEdit::Advance(by) => {
            words[2..].iter_mut().zip(by).for_each(|(word, by)| *word = word.wrapping_add(*by))
        }
        EventEdit::Unmark => return world.set_cell(place, Plane::Mark, before.cell, -1),
    }
    let after = before.clone().with_words(&words, world.content.codepage);
    if after.cell != before.cell {
        world.set_cell(place, Plane::Mark, before.cell, -1);
        world.set_cell(place, Plane::Mark, after.cell, id.0 as i16);
    }
    world.state.tables.events.set(key, after);
}

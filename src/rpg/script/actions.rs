//! The instructions that change something at once.

use glam::IVec2;

use super::Machine;
use crate::rpg::content::{Access, EventEdit, Id, Op, Plane, Role, Stat, Stats, cells_between, words};
use crate::rpg::dos::Record;
use crate::rpg::world::{Passage, Signal, World};

/// Where the numbers of an event's three scripts begin, among the words of its DOS record.
const FIRST_SCRIPT_WORD: usize = 2;
/// A pose that shows nothing.
const HIDDEN_POSE: i32 = -1;

impl Machine {
    /// Returns the instructions that follow from it, such as an announcement.
    pub(super) fn act(&self, op: Op, world: &mut World) -> Vec<Op> {
        let here = world.state.place;
        match op {
            Op::Flag(flag, true) => return set_flag(flag, world),
            Op::Flag(flag, false) => {
                world.state.flags.remove(&flag);
            }
            Op::Give(item, count) => return give(item, count, world),
            Op::Adjust(item, count) => adjust_bag(item, count, world),
            Op::Carry { role, item, count } => carry(world.role_mut(role), item, count),
            Op::Join(role) => {
                let brought = world.join(role);
                return brought.into_iter().map(|(item, count)| Op::Give(item, count)).collect();
            }
            Op::Leave(role) => world.leave(role),
            Op::Rest(injury_limit) => world.for_each_member(|role| rest(role, injury_limit)),
            Op::DrainParty => world.for_each_member(|role| role[Stat::Mp] = 0),
            Op::Set(role, stat, value) => world.role_mut(role)[stat] = value,
            Op::Raise { role, stat, by, announce } => {
                let gain = raise(world.role_mut(role), stat, by);
                // As in the original, more HP is announced only for one of the party.
                let is_of_interest = stat != Stat::MaxHp || world.state.party.contains(&role);
                if announce && gain > 0 && is_of_interest {
                    let notice = words("{} {}增加 {}", "{}: {} up by {}");
                    return vec![Op::Notice(
                        notice.with(&world.role(role).name).with(stat.name()).with(gain),
                    )];
                }
            }
            Op::Report(role, stat) => {
                let notice = words("你現在的{}指數為 {}", "Your {} stands at {}");
                return vec![Op::Notice(notice.with(stat.name()).with(world.role(role)[stat]))];
            }
            Op::Learn { role, known, place, announce } => {
                world.role_mut(role).learn(known, place);
                if announce {
                    let notice = words("{} 學會 {}", "{} learns {}").with(&world.role(role).name);
                    return vec![Op::Notice(notice.with(&world.state.tables.skills[known.skill].name))];
                }
            }

            Op::Event { place, event, edit } => {
                if let Some((place, event)) = self.event_key(place, event, world) {
                    edit_event(place, event, &edit, world);
                }
            }
            Op::Cell { place, plane, cell, value } => {
                world.set_cell(place.unwrap_or(here), plane, cell, value)
            }
            Op::Replace { place, plane, old, new } => {
                replace_cells(place.unwrap_or(here), plane, old, new, world)
            }
            Op::Admit(place, access) => set_access(place, access, world),
            Op::Go(place, cell, facing) => {
                world.go(Passage { place, cell, facing: facing.unwrap_or(world.state.facing) });
            }
            Op::Put(cell) => world.put_hero(cell),
            Op::Face(facing) => world.face(facing),
            Op::Hide => world.state.pose = Some(HIDDEN_POSE),

            Op::Redraw => world.state.memory.sketches.clear(),
            Op::Music(music) => world.state.music = Some(music),
            Op::PartingMusic(music) => world.state.parting_music = Some(music),
            Op::Sound(sound) => world.signals.push(Signal::Sound(sound)),
            Op::Effect(effect) => {
                let faced_cell = world.state.hero.cell + world.state.facing.step();
                world.signals.push(Signal::Effect(effect, faced_cell));
            }
            // The machine has dealt with the rest: those that jump, wait or take time.
            _ => {}
        }
        Vec::new()
    }
}

/// Announces each line of the journal that it opens.
fn set_flag(flag: Id, world: &mut World) -> Vec<Op> {
    let is_new = world.state.flags.insert(flag);
    if !is_new {
        return Vec::new();
    }
    let journal = world.content.journal.iter();
    let opened = journal.filter(|quest| quest.from == Some(flag) && quest.is_open(&world.state.flags));
    opened.map(|quest| Op::Notice(words("札記：{}", "Journal: {}").with(&quest.title))).collect()
}

fn give(item: Id, count: i32, world: &mut World) -> Vec<Op> {
    world.sound(if item == world.content.money { "coins" } else { "item" });
    let name = &world.state.tables.items[item].name;
    let notice = match count {
        1 => words("得到 {}", "Received {}").with(name),
        _ => words("得到 {} ×{}", "Received {} ×{}").with(name).with(count),
    };
    vec![Op::Adjust(item, count), Op::Notice(notice)]
}

/// Nobody goes on using an item that the bag has run out of.
fn adjust_bag(item: Id, count: i32, world: &mut World) {
    world.state.bag.add(item, count);
    if world.state.bag.count(item) == 0 {
        for user in Vec::from_iter(world.users(item)) {
            world.role_mut(user).put_down(item);
        }
    }
}

/// An item that there is no room for is lost, as in the original.
fn carry(role: &mut Role, item: Id, count: i32) {
    let has_room = role.carried.len() < Role::MAX_CARRIED;
    match role.carried.iter_mut().find(|(held, _)| *held == item) {
        Some((_, held_count)) => *held_count = held_count.saturating_add(count),
        None if has_room => role.carried.push((item, count)),
        None => {}
    }
    role.carried.retain(|&(_, count)| count > 0);
}

fn rest(role: &mut Role, injury_limit: Option<i32>) {
    if injury_limit.is_none_or(|limit| role[Stat::Injury] < limit && role[Stat::Poison] == 0) {
        role.restore();
    }
}

/// Returns the gain. A greater maximum has no cap, and is filled.
fn raise(role: &mut Role, stat: Stat, by: i32) -> i32 {
    let filled = match stat {
        Stat::MaxHp => Stat::Hp,
        Stat::MaxMp => Stat::Mp,
        _ => return role.raise(stat, by),
    };
    role[stat] = (role[stat] + by).clamp(0, Stats::LIMIT);
    role[filled] = role[stat];
    by
}

fn replace_cells(place: Id, plane: Plane, old: i16, new: i16, world: &mut World) {
    let map = world.map_of(place);
    for cell in cells_between(IVec2::ZERO, map.size - 1) {
        if map.get(plane, cell) == i32::from(old) {
            world.set_cell(place, plane, cell, new);
        }
    }
}

/// Of one place, or with none of all.
fn set_access(only: Option<Id>, access: Access, world: &mut World) {
    let places = &mut world.state.tables.places;
    for id in Vec::from_iter(places.iter().map(|(id, _)| id)) {
        if only.is_none_or(|only| only == id) {
            places[id].access = access;
        }
    }
}

/// The original moves the mark in whichever scene the hero is in. This moves it in the event's own.
fn edit_event(place: Id, id: Id, edit: &EventEdit, world: &mut World) {
    let before = world.state.tables.events[(place, id)].clone();
    let mut record = before.to_words(world.content.codepage);
    match edit {
        EventEdit::Words(new_words) => {
            for (word, new_word) in record.iter_mut().zip(new_words) {
                *word = new_word.unwrap_or(*word);
            }
        }
        EventEdit::Advance(steps) => {
            for (script, step) in record[FIRST_SCRIPT_WORD..].iter_mut().zip(steps) {
                *script = script.wrapping_add(*step);
            }
        }
        EventEdit::Unmark => return world.set_cell(place, Plane::Mark, before.cell, Plane::NO_MARK),
    }

    let after = before.clone().with_words(&record, world.content.codepage);
    if after.cell != before.cell {
        world.set_cell(place, Plane::Mark, before.cell, Plane::NO_MARK);
        world.set_cell(place, Plane::Mark, after.cell, id.0 as i16);
    }
    world.state.tables.events.set((place, id), after);
}

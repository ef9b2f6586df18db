//! Walking about, on the world map or in a place.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::dialog::Dialog;
use super::menu::{Menu, Page};
use super::{Keys, Scene, Turn};
use crate::input::Action;
use crate::rpg::content::{Access, Event, Facing, Id, words};
use crate::rpg::flood_fill::FloodFill;
use crate::rpg::script::Machine;
use crate::rpg::world::{Passage, World};

/// A step from rest is slow, so that a tap of a key is one cell.
const FIRST_STEP_TICKS: i32 = 9;
const LONGEST_ROUTE: i32 = 80;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Explore {
    /// The trigger underfoot, which does not fire again until the hero has left it or its script changes.
    fired: Option<(IVec2, Id)>,
    /// A direction pressed in mid-step, and the last that was pressed at all.
    queued: Option<Facing>,
    latest: Facing,
    /// Where a click has sent him, the last cell first. The end may be someone to talk to, or a door.
    pub route: Vec<IVec2>,
    leaving: Option<Passage>,
    /// He has taken a step since he came, and so an exit is meant.
    has_walked: bool,
    in_stride: bool,
}

/// Runs one of the scripts of an event on a cell.
pub(super) fn trigger(
    cell: IVec2,
    script: fn(&Event) -> Option<Id>,
    item: Option<Id>,
    world: &mut World,
) -> Option<Scene> {
    let (id, script, spends) =
        world.events_at(cell).find_map(|(id, event)| Some((id, live(script(event))?, event.spends)))?;
    world.state.flags.extend(spends);
    world.state.listener = Some(id);
    Some(Scene::Script(Machine::new(script, Some(id), item)))
}

fn live(script: Option<Id>) -> Option<Id> {
    script.filter(|script| script.0 > 0)
}

impl Explore {
    pub fn is_busy(&self, world: &World) -> bool {
        world.state.hero.is_moving()
            || world.state.shade > 0
            || self.leaving.is_some()
            || !self.route.is_empty()
    }

    pub(super) fn resume(&mut self, world: &mut World) -> Turn {
        (self.queued, self.in_stride, world.state.listener) = (None, false, None);
        self.route.clear();
        self.stand(world).unwrap_or(Turn::Stay)
    }

    pub(super) fn update(&mut self, keys: &Keys, world: &mut World) -> Turn {
        if let Some(passage) = self.leaving {
            if world.fade_out() {
                world.go(passage);
                *self = Self::default();
            }
            return Turn::Stay;
        }
        if !world.fade_in() {
            return Turn::Stay;
        }
        if let Some(facing) = keys.pressed() {
            (self.queued, self.latest, self.route) = (Some(facing), facing, Vec::new());
        }
        if let Some(point) = keys.click() {
            self.route = route_to(world.content.style.iso.pointed_at(point, world.focus().cell), world);
        }
        world.state.lamp ^= keys.input.pressed(Action::Lift);
        if keys.back {
            world.state.hero.tick = world.state.hero.ticks;
        } else if world.state.hero.is_moving() {
            return Turn::Stay;
        }
        self.stand(world).or_else(|| self.obey(keys, world)).unwrap_or(Turn::Stay)
    }

    /// Whatever comes of being on this cell.
    fn stand(&mut self, world: &mut World) -> Option<Turn> {
        let cell = world.state.hero.cell;
        let underfoot = |(_, event): (Id, &Event)| {
            Some((event.area.map_or(cell, |area| area.min()), live(event.on_step)?))
        };
        let underfoot = world.events_at(cell).find_map(underfoot);
        if std::mem::replace(&mut self.fired, underfoot) != underfoot && underfoot.is_some() {
            return trigger(cell, |event| event.on_step, None, world).map(Turn::Push);
        }
        self.leaving = world.exit_at(cell).filter(|_| self.has_walked);
        self.leaving.map(|_| Turn::Stay)
    }

    fn obey(&mut self, keys: &Keys, world: &mut World) -> Option<Turn> {
        let here = world.state.hero.cell;
        let talk = |world: &mut World| {
            trigger(here + world.state.facing.step(), |event| event.on_talk, None, world).map(Turn::Push)
        };
        if keys.back {
            return Some(Turn::Push(Menu::open(Page::Main, world)));
        }
        if keys.confirm {
            return talk(world);
        }
        // With two keys held, the later leads and the other slides along walls.
        let held =
            Vec::from_iter([self.latest].into_iter().chain(Facing::ALL).filter(|&facing| keys.holds(facing)));
        let is_open = |facing: &Facing| world.gait(here, here + facing.step()).is_some();
        let held = held.iter().copied().find(is_open).or(held.first().copied());
        let (tapped, routed) =
            (self.queued.take(), self.route.pop().and_then(|next| Facing::along(next - here)));
        let Some(facing) = tapped.or(routed).or(held) else {
            self.in_stride = false;
            let (content, ticks) = (world.content.clone(), world.state.clock - world.state.last_moved_at);
            world.for_each_member(|role| content.rules.idle(role, ticks));
            return None;
        };
        if let Some(place) = world.door_at(here + facing.step()) {
            world.state.facing = facing;
            // Only a fresh try is answered, or a held key would be without end.
            let is_fresh = std::mem::take(&mut self.in_stride) || tapped.is_some();
            return self.knock(place, world).filter(|_| is_fresh);
        }
        let is_swift = routed.is_some() || self.in_stride && tapped.is_none();
        self.in_stride = world
            .step(facing, world.content.style.step_ticks.max(if is_swift { 1 } else { FIRST_STEP_TICKS }));
        self.has_walked |= self.in_stride;
        world.state.steps = world.state.steps.wrapping_add(1);
        if world.is_outdoors() {
            let (content, steps) = (world.content.clone(), world.state.steps);
            world.for_each_member(|role| content.rules.travel(role, steps));
        }
        if routed.is_some() && !self.in_stride { talk(world) } else { None }
    }

    fn knock(&mut self, place: Id, world: &World) -> Option<Turn> {
        let there = &world.state.tables.places[place];
        if world.may_enter(place) {
            self.leaving = Some(Passage { place, cell: there.entry, facing: world.state.facing });
            return None;
        }
        let refusal = match there.access {
            Access::Steep => {
                words("{}：山路險峻，輕功不足。", "{}: no one here is nimble enough for the climb.")
            }
            _ => words("{}：現在還進不去。", "{}: there is no way in yet."),
        };

        Some(Turn::Push(Dialog::notice(&refusal.with(&there.name), world)))
    }
}

/// To a cell, or as near as can be. A click on someone's body, or on a house with a door, means them.
fn route_to(clicked: IVec2, world: &World) -> Vec<IVec2> {
    let here = world.state.hero.cell;
    let is_goal = |cell: &IVec2| {
        world.door_at(*cell).is_some()
            || world.events_at(*cell).any(|(_, event)| event.blocks && live(event.on_talk).is_some())
    };
    let body = [(0, 0), (1, 1), (1, 0), (0, 1), (2, 2)].map(|offset| clicked + IVec2::from(offset));
    let is_doorway = world.events_at(clicked).any(|(_, event)| !event.label.is_empty());
    let goal = body.into_iter().find(is_goal).filter(|_| !is_doorway).unwrap_or(clicked);
    let flood = |is_wary: bool| {
        FloodFill::new(here, LONGEST_ROUTE, |from, to| {
            let is_trap = is_wary && world.events_at(from).any(|(_, event)| live(event.on_step).is_some());
            let is_through = from == here || from != goal && !is_trap && world.exit_at(from).is_none();
            is_through && (world.gait(from, to).is_some() || to == goal && is_goal(&to))
        })
    };
    // He goes round doorways and other triggers, if there is a way round.
    let flood =
        Some(flood(true)).filter(|flood| flood.distance(goal).is_some()).unwrap_or_else(|| flood(false));
    flood.route(flood.cells().min_by_key(|cell| cell.distance_squared(goal)).unwrap_or(here))
}

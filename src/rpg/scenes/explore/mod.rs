//! Walking about, on the world map or in a place.

mod route;
mod triggers;

use glam::IVec2;
use serde::{Deserialize, Serialize};
pub(super) use triggers::Trigger;

use super::entries::Page;
use super::keys::Keys;
use super::transition::{NewScene, Transition};
use crate::input::Action;
use crate::rpg::content::{Access, Facing, Id, words};
use crate::rpg::script::Machine;
use crate::rpg::world::{Passage, World};

/// A step from rest is slow, so that a tap of a key is one cell.
const FIRST_STEP_TICKS: i32 = 9;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Explore {
    /// The corner and the script of the trigger underfoot. It does not fire again until the hero has left it
    /// or its script changes.
    fired: Option<(IVec2, Id)>,
    /// A direction that was pressed in mid-step.
    queued: Option<Facing>,
    /// The last direction that was pressed at all.
    latest: Facing,
    /// Where a click has sent him, the last cell first. The end may be someone to talk to, or a door.
    pub route: Vec<IVec2>,
    /// Where he goes once the picture has faded out.
    leaving: Option<Passage>,
    /// He has taken a step since he came, and so an exit is meant.
    has_walked: bool,
    /// He has not stopped since his last step.
    in_stride: bool,
}

impl Explore {
    pub fn is_busy(&self, world: &World) -> bool {
        world.state.hero.is_moving()
            || world.state.shade > 0
            || self.leaving.is_some()
            || !self.route.is_empty()
    }

    pub(super) fn resume(&mut self, world: &mut World) -> Transition {
        self.queued = None;
        self.in_stride = false;
        self.route.clear();
        world.state.listener = None;
        self.check_cell(world).unwrap_or(Transition::Stay)
    }

    pub(super) fn update(&mut self, keys: &Keys, world: &mut World) -> Transition {
        if let Some(passage) = self.leaving {
            if world.fade_out() {
                world.go(passage);
                *self = Self::default();
            }
            return Transition::Stay;
        }
        if !world.fade_in() {
            return Transition::Stay;
        }

        self.take_input(keys, world);
        if keys.back {
            // The menu does not wait for the step to end.
            world.state.hero.tick = world.state.hero.ticks;
        } else if world.state.hero.is_moving() {
            return Transition::Stay;
        }

        if let Some(transition) = self.check_cell(world) {
            transition
        } else if keys.back {
            Transition::Push(NewScene::Menu(Page::Main))
        } else if keys.confirm {
            open_script(Trigger::Talk.fire_ahead(world))
        } else {
            self.walk(keys, world)
        }
    }

    /// What counts even in mid-step.
    fn take_input(&mut self, keys: &Keys, world: &mut World) {
        if let Some(facing) = keys.pressed_direction() {
            self.queued = Some(facing);
            self.latest = facing;
            self.route.clear();
        }
        if let Some(point) = keys.click() {
            let cell = world.content.style.iso.pointed_at(point, world.focus().cell);
            self.route = route::route_to(cell, world);
        }
        if keys.input.pressed(Action::Lift) {
            world.state.lamp = !world.state.lamp;
        }
    }

    /// Fires a trigger underfoot, or takes an exit. With neither it returns `None`, and he is free to act.
    fn check_cell(&mut self, world: &mut World) -> Option<Transition> {
        let cell = world.state.hero.cell;
        let underfoot = world.events_at(cell).find_map(|(_, event)| {
            let script = Trigger::Step.script_of(event)?;
            Some((event.area.map_or(cell, |area| area.min()), script))
        });
        let is_new_trigger = underfoot.is_some() && underfoot != self.fired;
        self.fired = underfoot;
        if is_new_trigger {
            return Some(open_script(Trigger::Step.fire(cell, world)));
        }

        self.leaving = if self.has_walked { world.exit_at(cell) } else { None };
        if self.leaving.is_some() { Some(Transition::Stay) } else { None }
    }

    /// A tap of a key goes before a route, and a route before a key that is held.
    fn walk(&mut self, keys: &Keys, world: &mut World) -> Transition {
        let here = world.state.hero.cell;
        let tapped = self.queued.take();
        let routed = self.route.pop().and_then(|next| Facing::along(next - here));
        let Some(facing) = tapped.or(routed).or(self.held_direction(keys, world)) else {
            self.in_stride = false;
            let content = world.content.clone();
            let idle_ticks = world.state.clock - world.state.last_moved_at;
            world.for_each_member(|role| content.rules.while_idle(role, idle_ticks));
            return Transition::Stay;
        };

        if let Some(place) = world.door_at(here + facing.step()) {
            world.state.facing = facing;
            // Only a fresh try is refused in words, or a held key would open them without end.
            let is_fresh_try = self.in_stride || tapped.is_some();
            self.in_stride = false;
            if world.may_enter(place) {
                self.leaving = Some(Passage { place, cell: world.state.tables.places[place].entry, facing });
            } else if is_fresh_try {
                return Transition::Push(refusal(place, world));
            }
            return Transition::Stay;
        }

        let is_at_full_speed = routed.is_some() || (self.in_stride && tapped.is_none());
        let least_ticks = if is_at_full_speed { 1 } else { FIRST_STEP_TICKS };
        self.step(facing, world.content.style.step_ticks.max(least_ticks), world);

        let is_route_blocked = routed.is_some() && !self.in_stride;
        if is_route_blocked { open_script(Trigger::Talk.fire_ahead(world)) } else { Transition::Stay }
    }

    /// With two keys held, the later leads and the other slides along walls.
    fn held_direction(&self, keys: &Keys, world: &World) -> Option<Facing> {
        let here = world.state.hero.cell;
        let mut held = [self.latest].into_iter().chain(Facing::ALL).filter(|&facing| keys.is_held(facing));
        let open = held.clone().find(|facing| world.can_step(here, here + facing.step()));
        open.or(held.next())
    }

    /// A step into a wall counts as a step too.
    fn step(&mut self, facing: Facing, ticks: i32, world: &mut World) {
        self.in_stride = world.step(facing, ticks);
        self.has_walked |= self.in_stride;
        world.state.steps = world.state.steps.wrapping_add(1);
        if world.is_outdoors() {
            let content = world.content.clone();
            let steps = world.state.steps;
            world.for_each_member(|role| content.rules.after_step(role, steps));
        }
    }
}

fn open_script(machine: Option<Machine>) -> Transition {
    match machine {
        Some(machine) => Transition::Push(NewScene::Script(machine)),
        None => Transition::Stay,
    }
}

/// Why a place cannot be entered.
fn refusal(place: Id, world: &World) -> NewScene {
    let place = &world.state.tables.places[place];
    let text = match place.access {
        Access::Steep => words("{}：山路險峻，輕功不足。", "{}: no one here is nimble enough for the climb."),
        _ => words("{}：現在還進不去。", "{}: there is no way in yet."),
    };
    NewScene::Notice(text.with(&place.name))
}

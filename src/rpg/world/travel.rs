//! Walking, sailing, and going from place to place.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{CellMotion, World};
use crate::rpg::content::{Access, Facing, Footing, Id, Plane, Stat};

const STEEPEST_RISE_PX: i32 = 9;
const SPEED_FOR_STEEP_PLACES: i32 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Walk,
    Sail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub place: Id,
    pub cell: IVec2,
    pub facing: Facing,
}

impl World {
    pub fn is_sailing(&self) -> bool {
        self.is_outdoors() && self.state.boat.is_some_and(|boat| boat.boarded)
    }

    /// How the hero would get from a cell to the next, if he can.
    pub fn gait(&self, from: IVec2, to: IVec2) -> Option<Gait> {
        let map = &self.map;
        if self.is_sailing() {
            let afloat = [from, to].map(|cell| map.footing(cell)).contains(&Footing::Water);
            let is_quay =
                map.is_walkable(to) && map.footing(to) == Footing::Land && map.get(Plane::Decal, to) == 0;
            return match afloat && map.bounds.contains(to) && !(map.is_built_on(from) && map.is_built_on(to))
            {
                true => Some(Gait::Sail),
                false => is_quay.then_some(Gait::Walk),
            };
        }
        if self.is_outdoors() && self.state.boat.is_some_and(|boat| [boat.cell, boat.stern].contains(&to)) {
            return Some(Gait::Sail);
        }
        let is_free = map.is_walkable(to)
            && map.get(Plane::Lift, to) - map.get(Plane::Lift, from) <= STEEPEST_RISE_PX
            && !self.events_at(to).any(|(_, event)| event.blocks);
        is_free.then_some(Gait::Walk)
    }

    /// Turns the hero, and moves him if he can go.
    pub fn step(&mut self, facing: Facing, ticks: i32) -> bool {
        let (from, to) = (self.state.hero.cell, self.state.hero.cell + facing.step());
        (self.state.facing, self.state.pose, self.state.camera) = (facing, None, None);
        self.state.last_moved_at = self.state.clock;
        let Some(gait) = self.gait(from, to) else { return false };
        let was_sailing = self.is_sailing();
        if let Some(boat) = self.state.boat.as_mut().filter(|_| self.state.place == self.content.overworld) {
            boat.boarded = gait == Gait::Sail;
            if boat.boarded {
                (boat.stern, boat.cell, boat.facing) = (if was_sailing { from } else { to }, to, facing);
            }
        }
        self.state.hero.go(to, ticks);
        true
    }

    /// The place whose door on the world map is this cell.
    pub fn door_at(&self, cell: IVec2) -> Option<Id> {
        let mut places = self.state.tables.places.iter().filter(|_| self.is_outdoors());
        places.find(|(_, place)| place.doors.contains(&cell)).map(|entry| entry.0)
    }

    pub fn may_enter(&self, place: Id) -> bool {
        match self.state.tables.places[place].access {
            Access::Open => true,
            Access::Shut => false,
            Access::Steep => self.members().any(|(_, role)| role[Stat::Speed] >= SPEED_FOR_STEEP_PLACES),
        }
    }

    /// Where standing on this cell of a place leads.
    pub fn exit_at(&self, cell: IVec2) -> Option<Passage> {
        let (here, facing) = (self.place(), self.state.facing);
        if here.exits.contains(&cell) {
            // Having come by a link, he leaves by this place's own door.
            let is_beside = |door: &IVec2| door.manhattan_distance(self.state.outside) <= 1;
            let doorstep = here.doors.iter().flat_map(|door| Facing::ALL.map(|facing| door + facing.step()));
            let mut doorstep = doorstep.filter(|_| !here.doors.iter().any(is_beside));
            let outside = self.content.maps.get(&self.content.overworld)?;
            let cell = doorstep.find(|&cell| outside.is_walkable(cell)).unwrap_or(self.state.outside);
            let facing =
                here.doors.iter().find_map(|door| Facing::along(cell - door)).unwrap_or(facing.reversed());
            return Some(Passage { place: self.content.overworld, cell, facing });
        }
        let place = here.link.filter(|_| here.link_cell == cell)?;
        let there = &self.state.tables.places[place];
        let comes_back = here.doors.is_empty() && there.link_return != IVec2::ZERO;
        Some(Passage { place, cell: if comes_back { there.link_return } else { there.entry }, facing })
    }

    pub fn go(&mut self, Passage { place, cell, facing }: Passage) {
        if self.is_outdoors() {
            self.state.outside = self.state.hero.cell;
        } else if place == self.content.overworld {
            self.state.music =
                self.state.parting_music.take().or(self.place().parting_music).or(self.state.music);
        }
        if place != self.state.place {
            (self.state.place, self.state.arrived_at) = (place, self.state.clock);
            self.state.music = self.place().music.or(self.state.music);
            self.map = self.map_of(place);
        }
        (self.state.hero, self.state.facing, self.state.pose, self.state.camera) =
            (CellMotion::at(cell), facing, None, None);
    }

    /// The cell at the camera.
    pub fn focus(&self) -> CellMotion {
        let CellMotion { cell, from, .. } = self.state.camera.unwrap_or(self.state.hero);
        CellMotion {
            cell: self.map.clamp_camera(cell),
            from: self.map.clamp_camera(from),
            ..self.state.camera.unwrap_or(self.state.hero)
        }
    }
}

//! Walking, sailing, and going from place to place.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{CellMotion, World};
use crate::rpg::content::{Access, Facing, Footing, Id, Plane, Stat};

const STEEPEST_RISE_PX: i32 = 9;
const SPEED_FOR_STEEP_PLACES: i32 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TravelMode {
    Walk,
    Sail,
}

/// Where the hero arrives, on going to another place.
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

    pub fn can_step(&self, from: IVec2, to: IVec2) -> bool {
        self.travel_mode(from, to).is_some()
    }

    /// How the hero would get from a cell to the next, if he can.
    fn travel_mode(&self, from: IVec2, to: IVec2) -> Option<TravelMode> {
        if self.is_sailing() {
            if self.can_sail(from, to) {
                Some(TravelMode::Sail)
            } else {
                self.can_land_at(to).then_some(TravelMode::Walk)
            }
        } else if self.is_boat_at(to) {
            Some(TravelMode::Sail)
        } else {
            self.can_walk(from, to).then_some(TravelMode::Walk)
        }
    }

    /// As in the original, one of the two cells being water is enough.
    fn can_sail(&self, from: IVec2, to: IVec2) -> bool {
        let map = &self.map;
        let has_water = map.footing(from) == Footing::Water || map.footing(to) == Footing::Water;
        has_water && map.bounds.contains(to) && !(map.is_built_on(from) && map.is_built_on(to))
    }

    fn can_land_at(&self, cell: IVec2) -> bool {
        let map = &self.map;
        map.is_walkable(cell) && map.footing(cell) == Footing::Land && map.get(Plane::Decal, cell) == 0
    }

    fn is_boat_at(&self, cell: IVec2) -> bool {
        self.is_outdoors() && self.state.boat.is_some_and(|boat| cell == boat.cell || cell == boat.stern)
    }

    fn can_walk(&self, from: IVec2, to: IVec2) -> bool {
        self.map.is_walkable(to)
            && self.map.get(Plane::Lift, to) - self.map.get(Plane::Lift, from) <= STEEPEST_RISE_PX
            && !self.events_at(to).any(|(_, event)| event.blocks)
    }

    /// Turns the hero, and moves him if he can go. Returns whether he could.
    pub fn step(&mut self, facing: Facing, ticks: i32) -> bool {
        let from = self.state.hero.cell;
        let to = from + facing.step();
        self.face(facing);
        self.state.camera = None;
        self.state.last_moved_at = self.state.clock;
        let Some(mode) = self.travel_mode(from, to) else { return false };

        if self.is_outdoors()
            && let Some(boat) = &mut self.state.boat
        {
            if mode == TravelMode::Sail {
                boat.stern = if boat.boarded { from } else { to };
                boat.cell = to;
                boat.facing = facing;
            }
            boat.boarded = mode == TravelMode::Sail;
        }
        self.state.hero.go(to, ticks);
        true
    }

    /// This ends any pose that a script has put him in.
    pub fn face(&mut self, facing: Facing) {
        self.state.facing = facing;
        self.state.pose = None;
    }

    /// Moves him at once, and the camera with him.
    pub fn put_hero(&mut self, cell: IVec2) {
        self.state.hero = CellMotion::at(cell);
        self.state.camera = None;
    }

    /// The place whose door on the world map is this cell.
    pub fn door_at(&self, cell: IVec2) -> Option<Id> {
        if !self.is_outdoors() {
            return None;
        }
        self.state.tables.places.iter().find(|(_, place)| place.doors.contains(&cell)).map(|(id, _)| id)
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
        let here = self.place();
        if here.exits.contains(&cell) {
            return self.passage_outdoors();
        }
        if cell != here.link_cell {
            return None;
        }
        let place = here.link?;
        let there = &self.state.tables.places[place];
        // A place with no door of its own can only have been entered from the one that it links to.
        let comes_back = here.doors.is_empty() && there.link_return != IVec2::ZERO;
        let cell = if comes_back { there.link_return } else { there.entry };
        Some(Passage { place, cell, facing: self.state.facing })
    }

    /// To where he left the world map or, if he has come by a link since, to this place's own doorstep.
    fn passage_outdoors(&self) -> Option<Passage> {
        let doors = &self.place().doors;
        let overworld = self.content.maps.get(&self.content.overworld)?;
        let mut cell = self.state.outside;
        let came_by_door = doors.iter().any(|door| door.manhattan_distance(cell) <= 1);
        if !came_by_door {
            let mut doorsteps = doors.iter().copied().flat_map(Facing::neighbours);
            cell = doorsteps.find(|&step| overworld.is_walkable(step)).unwrap_or(cell);
        }
        let away_from_door = doors.iter().find_map(|door| Facing::along(cell - door));
        let facing = away_from_door.unwrap_or(self.state.facing.reversed());
        Some(Passage { place: self.content.overworld, cell, facing })
    }

    pub fn go(&mut self, Passage { place, cell, facing }: Passage) {
        if self.is_outdoors() {
            self.state.outside = self.state.hero.cell;
        } else if place == self.content.overworld {
            let parting_music = self.state.parting_music.take().or(self.place().parting_music);
            self.state.music = parting_music.or(self.state.music);
        }
        if place != self.state.place {
            self.state.place = place;
            self.state.arrived_at = self.state.clock;
            self.state.music = self.place().music.or(self.state.music);
            self.map = self.map_of(place);
        }
        self.put_hero(cell);
        self.face(facing);
    }

    /// What the camera is on: the hero, or where a script has turned it, within the map's limits for it.
    pub fn focus(&self) -> CellMotion {
        let mut focus = self.state.camera.unwrap_or(self.state.hero);
        focus.cell = self.map.clamp_camera(focus.cell);
        focus.from = self.map.clamp_camera(focus.from);
        focus
    }
}

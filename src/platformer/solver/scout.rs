//! Plays the real hero through an empty level in which every lift is at all of its stops at once.
//! That ignores timing and enemies, but no rule of movement is written twice.

use glam::IVec2;

use super::input_macro::{END, InputMacro};
use crate::base::{Rect, TICKS_PER_SECOND};
use crate::input::Action;
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Carrier, Landmarks, Service, Warp};
use crate::platformer::units::{FINE, Fine};
use crate::platformer::world::{ObjectId, Platform, World};

/// No macro takes him further than this, unless through a warp.
const REACH: Rect = Rect::new(-1100, -900, 1100, 2400);
/// From where he would hang.
const ROPE_CATCH_BOX: Rect = Rect::new(-10, -36, 10, -8);
const ESCORT_WITHIN_PX: i32 = 260;
/// A rider can jump an obstacle, and land on his own lift this many stops further on.
const STOPS_AHEAD: usize = 7;
/// What boarding a lift or a rope is taken to cost in waiting.
const WAIT_TICKS: u32 = 30;
/// A floor must be this far below another not to count as level with it.
const LEVEL_WITHIN_PX: i32 = 8;
/// Only floors this near to his feet are offered on a tick, which saves time.
const OFFERED_WITHIN_PX: i32 = 32;

/// One position of a carrier.
struct CarrierStop {
    carrier: usize,
    /// Its id is this stop's number.
    floor: Platform,
    position: IVec2,
    next: Option<usize>,
    is_boardable: bool,
}

/// Somewhere that he can rest.
pub struct RestingPlace {
    pub world: World,
    pub stop: Option<usize>,
    /// A lift that he has set going and is still beside, which he can board again anywhere.
    pub escort: Option<usize>,
}

/// What comes of one macro.
pub struct Trip {
    pub ticks: u32,
    /// `None` if he died, having passed an exit first.
    pub end: Option<RestingPlace>,
    pub passes_exit: bool,
}

/// What he can meet on one trip.
#[derive(Default)]
struct Nearby {
    floors: Vec<Platform>,
    /// The numbers of their stops.
    ropes: Vec<usize>,
    warps: Vec<Warp>,
}

pub struct Scout<'a> {
    pub marks: Landmarks<'a>,
    stops: Vec<CarrierStop>,
    walks: Vec<InputMacro>,
    jumps: Vec<InputMacro>,
    flights: Vec<InputMacro>,
    /// For when the floor gives way: with no input, and to each side.
    drops: Vec<InputMacro>,
    stand: InputMacro,
    duck: InputMacro,
}

fn stops_of(carriers: &[Carrier]) -> Vec<CarrierStop> {
    let mut stops = Vec::new();
    for (carrier, Carrier { surface, stops: positions, service, .. }) in carriers.iter().enumerate() {
        let first = stops.len();
        for (number, &position) in positions.iter().enumerate() {
            let next = if number + 1 < positions.len() {
                Some(first + number + 1)
            } else {
                let goes_round = positions.len() > 1 && *service != Service::OneWay;
                goes_round.then_some(first)
            };
            let floor = Platform {
                id: ObjectId(stops.len() as u32),
                left: position.x + surface.left,
                right: position.x + surface.right,
                top: (position.y + surface.top) * FINE,
                step: Fine::default(),
            };
            let is_boardable = number == 0 || matches!(service, Service::Circular | Service::Rope);
            stops.push(CarrierStop { carrier, floor, position, next, is_boardable });
        }
    }
    stops
}

impl<'a> Scout<'a> {
    pub fn new(marks: Landmarks<'a>) -> Self {
        let stand = || InputMacro::lasting(1);
        Self {
            stops: stops_of(&marks.carriers),
            marks,
            walks: InputMacro::walks(),
            jumps: InputMacro::jumps(),
            flights: InputMacro::flights(),
            drops: vec![stand(), stand().hold(Action::Left, 4..END), stand().hold(Action::Right, 4..END)],
            stand: stand(),
            duck: stand().hold(Action::Down, 0..END),
        }
    }

    fn carrier(&self, stop: usize) -> &Carrier {
        &self.marks.carriers[self.stops[stop].carrier]
    }

    fn is_rope(&self, stop: usize) -> bool {
        self.carrier(stop).service == Service::Rope
    }

    /// The height in pixels that a spring or a vent under him would send him.
    pub fn launch_pad_under(&self, world: &World) -> Option<i32> {
        let body = world.hero.object.body_area();
        let pad = self.marks.launch_pads.iter().find(|pad| pad.area.overlaps(body))?;
        Some(pad.height_px)
    }

    fn nearby(&self, world: &World, own_stop: Option<usize>, escort: Option<usize>) -> Nearby {
        let reach = REACH.moved(world.hero.object.px());
        let mut nearby = Nearby::default();
        if let Some(own_stop) = own_stop {
            nearby.floors.extend(self.level_stops_from(own_stop).map(|stop| self.stops[stop].floor));
        }

        let own_carrier = own_stop.map(|stop| self.stops[stop].carrier);
        for (number, stop) in self.stops.iter().enumerate() {
            let can_board = stop.is_boardable || Some(stop.carrier) == escort;
            if !can_board || Some(stop.carrier) == own_carrier || !reach.contains(stop.position) {
                continue;
            }
            if self.is_rope(number) {
                nearby.ropes.push(number);
            } else {
                nearby.floors.push(stop.floor);
            }
        }
        nearby.warps.extend(self.marks.warps.iter().filter(|warp| warp.area.overlaps(reach)));
        nearby
    }

    /// Of the carrier that he is on, only the next stops that are level with him count, so that he can drop off it.
    fn level_stops_from(&self, own: usize) -> impl Iterator<Item = usize> {
        let ahead = std::iter::successors(Some(own), |&stop| self.stops[stop].next).take(STOPS_AHEAD);
        let height = self.stops[own].floor.top;
        ahead.take_while(move |&stop| {
            stop == own || (self.stops[stop].floor.top == height && !self.is_rope(own))
        })
    }

    /// Everywhere that one macro can take him.
    pub fn trips_from(&self, place: &RestingPlace) -> Vec<Trip> {
        let RestingPlace { ref world, stop, escort } = *place;
        let nearby = self.nearby(world, stop, escort);
        let mut trips = Vec::new();
        if !stop.is_some_and(|stop| self.is_rope(stop)) {
            trips.extend(self.try_each(&self.walks, world, stop, &nearby));
        }
        trips.extend(self.try_each(&self.jumps, world, stop, &nearby));
        if let Some(height) = self.launch_pad_under(world) {
            let mut launched = world.clone();
            launched.hero.launch(height, &self.marks.level.rules.hero);
            trips.extend(self.try_each(&self.flights, &launched, stop, &nearby));
        }
        trips.extend(self.drops_from(place));
        if let Some(stop) = stop {
            trips.extend(self.ride(world, stop, &self.stand));
            trips.extend(self.ride(world, stop, &self.duck));
        }

        if let Some(lift) = self.lift_set_going(place) {
            for end in trips.iter_mut().filter_map(|trip| trip.end.as_mut()) {
                if end.stop.is_none() && self.is_beside(lift, end.world.hero.object.px()) {
                    end.escort = Some(lift);
                }
            }
        }
        trips
    }

    fn try_each(
        &self,
        macros: &[InputMacro],
        world: &World,
        from: Option<usize>,
        nearby: &Nearby,
    ) -> Vec<Trip> {
        macros.iter().filter_map(|input| self.travel(world.clone(), from, nearby, input)).collect()
    }

    /// The trips that begin with a foothold or a plank giving way under him.
    fn drops_from(&self, place: &RestingPlace) -> Vec<Trip> {
        let under_feet = place.world.hero.object.feet() + IVec2::Y;
        let cell = under_feet / self.marks.level.terrain().tile_size();
        let is_on_foothold = place.stop.is_some_and(|stop| self.carrier(stop).service == Service::Foothold);
        if !is_on_foothold && !self.marks.trapdoors.contains(&cell) {
            return Vec::new();
        }
        let mut unsupported = place.world.clone();
        let is_under_him = |trapdoor: &&IVec2| trapdoor.y == cell.y && (trapdoor.x - cell.x).abs() <= 1;
        unsupported.holes.extend(self.marks.trapdoors.iter().filter(is_under_him));
        let mut below = self.nearby(&place.world, None, place.escort);
        below.floors.retain(|floor| floor.top > (under_feet.y + LEVEL_WITHIN_PX) * FINE);
        self.try_each(&self.drops, &unsupported, None, &below)
    }

    /// The lift that he is on, if it moves only for him, or else the one that he was beside.
    fn lift_set_going(&self, place: &RestingPlace) -> Option<usize> {
        match place.stop {
            Some(stop) if matches!(self.carrier(stop).service, Service::OnDemand | Service::OneWay) => {
                Some(self.stops[stop].carrier)
            }
            _ => place.escort,
        }
    }

    fn is_beside(&self, lift: usize, position: IVec2) -> bool {
        self.marks.carriers[lift]
            .stops
            .iter()
            .any(|stop| (stop - position).abs().max_element() < ESCORT_WITHIN_PX)
    }

    /// To the carrier's next stop, standing or ducking.
    fn ride(&self, world: &World, stop: usize, posture: &InputMacro) -> Option<Trip> {
        let next = self.stops[stop].next?;
        let mut world = world.clone();
        let has_settled = posture.play(&mut world, self.marks.level, |world, _| {
            world.offer_platforms(std::iter::once(&self.stops[stop].floor));
            true
        });
        if !has_settled {
            return None;
        }

        let terrain = self.marks.level.terrain();
        let step = self.stops[next].position - self.stops[stop].position;
        let rider = &mut world.hero.object;
        if self.is_rope(stop) {
            rider.place(self.stops[next].position);
        } else {
            rider.move_sideways(step.x * FINE, terrain);
            if step.y < 0 {
                rider.move_up(-step.y * FINE, terrain);
            } else {
                rider.move_down_past_platforms(step.y * FINE, terrain);
            }
        }

        // Another carrier's stop at the same height must not take him off this one.
        let own_floor = self.stops[next].floor;
        let mut nearby = self.nearby(&world, Some(next), None);
        nearby
            .floors
            .retain(|floor| floor.id == own_floor.id || floor.top > own_floor.top + LEVEL_WITHIN_PX * FINE);
        let mut trip = self.travel(world, Some(next), &nearby, posture)?;
        trip.ticks += (step.abs().max_element() * TICKS_PER_SECOND as i32 / self.carrier(stop).speed) as u32;
        Some(trip)
    }

    /// Plays one macro from the stop `from`, doing for the hero what the objects nearby would.
    fn travel(
        &self,
        mut world: World,
        from: Option<usize>,
        nearby: &Nearby,
        input: &InputMacro,
    ) -> Option<Trip> {
        let level = self.marks.level;
        // What is nearby once a warp or a rope has moved him.
        let mut elsewhere = None;
        let mut passes_exit = false;
        let mut ticks = 0;
        let has_survived = input.play(&mut world, level, |world, _| {
            ticks += 1;
            passes_exit |= self.marks.exits.iter().any(|&exit| world.hero.touches(exit));
            let here = elsewhere.as_ref().unwrap_or(nearby);
            if let Some(warp) = here.warps.iter().find(|warp| world.hero.touches(warp.area)) {
                world.hero.teleport(warp.destination, level.terrain());
                elsewhere = Some(self.nearby(world, None, None));
            } else if let Some(rope) = self.rope_caught(&world.hero, here) {
                world.hero.teleport(self.stops[rope].position, level.terrain());
                elsewhere = Some(self.nearby(world, Some(rope), None));
                return false;
            }
            offer_floors(world, elsewhere.as_ref().unwrap_or(nearby));
            true
        });
        if !has_survived {
            return passes_exit.then_some(Trip { ticks, end: None, passes_exit });
        }

        if world.hero.is_airborne() {
            // He has caught a rope, and settles on the floor that stands in for it.
            let floors_only = Nearby { floors: elsewhere?.floors, ..Nearby::default() };
            let mut trip = self.travel(world, from, &floors_only, &self.stand)?;
            trip.ticks += ticks;
            trip.passes_exit |= passes_exit;
            return Some(trip);
        }
        let stop = world.hero.object.riding.map(|ObjectId(number)| number as usize);
        if stop.is_some_and(|stop| self.boards_a_lift(from, stop)) {
            ticks += WAIT_TICKS;
        }
        let end = RestingPlace { world: world.without_objects(), stop, escort: None };
        Some(Trip { ticks, end: Some(end), passes_exit })
    }

    fn rope_caught(&self, hero: &Hero, nearby: &Nearby) -> Option<usize> {
        let is_caught = |&stop: &usize| hero.touches(ROPE_CATCH_BOX.moved(self.stops[stop].position));
        if hero.is_airborne() { nearby.ropes.iter().copied().find(is_caught) } else { None }
    }

    fn boards_a_lift(&self, from: Option<usize>, to: usize) -> bool {
        let CarrierStop { carrier, next, .. } = self.stops[to];
        next.is_some() && from.is_none_or(|from| self.stops[from].carrier != carrier)
    }
}

fn offer_floors(world: &mut World, nearby: &Nearby) {
    let feet_y = world.hero.object.feet().y * FINE;
    world.offer_platforms(
        nearby.floors.iter().filter(|floor| (floor.top - feet_y).abs() < OFFERED_WITHIN_PX * FINE),
    );
}

//! Plays the real hero through an empty level in which every lift is at all of its stops at once.
//! That ignores timing and enemies, but no rule of movement is written twice.

use glam::{IVec2, ivec2};

use super::input_macro::InputMacro;
use crate::base::{Rect, TICKS_PER_SECOND};
use crate::input::Action;
use crate::platformer::World;
use crate::platformer::logic::{Carrier, Landmarks, Service};
use crate::platformer::units::{FINE, Fine};
use crate::platformer::world::{ObjectId, Platform};

/// No gambit takes him further than this, unless through a warp.
const REACH: Rect = Rect::new(-1100, -900, 1100, 2400);
const ROPE_CATCH: Rect = Rect::new(-10, -28, 10, 0);
const ESCORT_WITHIN_PX: i32 = 260;
/// A rider can jump an obstacle, and land on his own lift this many stops further on.
const STOPS_AHEAD: usize = 7;
/// What boarding a lift or a rope is taken to cost in waiting.
const WAIT_TICKS: u32 = 30;

/// One position of a carrier.
struct Stop {
    carrier: usize,
    floor: Platform,
    position: IVec2,
    next: Option<usize>,
    is_boardable: bool,
}

/// Somewhere that he can rest.
pub struct Place {
    pub world: World,
    pub stop: Option<usize>,
    /// A lift that he has set going and is still beside, which he can board again anywhere.
    pub escort: Option<usize>,
}

pub struct Trip {
    pub ticks: u32,
    pub end: Option<Place>,
    pub passes_exit: bool,
}

pub struct Scout<'a> {
    pub marks: Landmarks<'a>,
    stops: Vec<Stop>,
    walks: Vec<InputMacro>,
    jumps: Vec<InputMacro>,
    flights: Vec<InputMacro>,
    /// With no input, and to each side.
    drops: Vec<InputMacro>,
    duck: InputMacro,
}

/// What he can meet on one trip.
#[derive(Default)]
struct Surroundings {
    floors: Vec<Platform>,
    ropes: Vec<usize>,
    warps: Vec<(Rect, IVec2)>,
}

impl<'a> Scout<'a> {
    pub fn new(marks: Landmarks<'a>) -> Self {
        let mut stops = Vec::new();
        for (carrier, Carrier { surface, stops: positions, service, .. }) in marks.carriers.iter().enumerate()
        {
            let (first, count) = (stops.len(), positions.len());
            stops.extend(positions.iter().enumerate().map(|(number, &position)| {
                Stop {
                    carrier,
                    floor: Platform {
                        id: ObjectId((first + number) as u32),
                        left: position.x + surface.left,
                        right: position.x + surface.right,
                        top: (position.y + surface.top) * FINE,
                        step: Fine::default(),
                    },
                    position,
                    next: (count > 1 && (number + 1 < count || *service != Service::OneWay))
                        .then(|| first + (number + 1) % count),
                    is_boardable: number == 0 || matches!(service, Service::Circular | Service::Rope),
                }
            }));
        }
        let drops = vec![
            InputMacro::new(1, []),
            InputMacro::new(1, [(Action::Left, 4..u32::MAX)]),
            InputMacro::new(1, [(Action::Right, 4..u32::MAX)]),
        ];
        Self {
            marks,
            stops,
            walks: InputMacro::walks(),
            jumps: InputMacro::jumps(),
            flights: InputMacro::flights(),
            drops,
            duck: InputMacro::new(1, [(Action::Down, 0..u32::MAX)]),
        }
    }

    fn carrier(&self, stop: usize) -> &Carrier {
        &self.marks.carriers[self.stops[stop].carrier]
    }

    /// The height that a spring under him would send him.
    pub fn spring_under(&self, world: &World) -> Option<i32> {
        let body = world.hero.object.area(world.hero.object.body);
        self.marks.springs.iter().find(|spring| spring.0.overlaps(body)).map(|spring| spring.1)
    }

    /// Of the carrier that he is on, only the stops level with him count, so that he can drop off it.
    fn surroundings(&self, world: &World, own: Option<usize>, escort: Option<usize>) -> Surroundings {
        let (near, own_carrier) =
            (REACH.moved(world.hero.object.px()), own.map(|stop| self.stops[stop].carrier));
        let mut found = Surroundings::default();
        let ahead = std::iter::successors(own, |&stop| self.stops[stop].next).take(STOPS_AHEAD);
        let is_level = |stop: &usize| {
            own.is_some_and(|own| {
                *stop == own
                    || self.stops[*stop].floor.top == self.stops[own].floor.top
                        && self.carrier(own).service != Service::Rope
            })
        };
        found.floors.extend(ahead.take_while(is_level).map(|stop| self.stops[stop].floor));
        for (number, stop) in self.stops.iter().enumerate() {
            if (stop.is_boardable || Some(stop.carrier) == escort)
                && Some(stop.carrier) != own_carrier
                && near.contains(stop.position)
            {
                if self.carrier(number).service == Service::Rope {
                    found.ropes.push(number)
                } else {
                    found.floors.push(stop.floor)
                }
            }
        }
        found.warps.extend(self.marks.warps.iter().filter(|warp| warp.0.overlaps(near)));
        found
    }

    pub fn trips_from(&self, Place { world, stop, escort }: &Place) -> Vec<Trip> {
        let (level, around) = (self.marks.level, self.surroundings(world, *stop, *escort));
        let service = stop.map(|stop| self.carrier(stop).service);
        let walks = self.walks.iter().filter(|_| service != Some(Service::Rope));
        let mut trips: Vec<_> = walks
            .chain(&self.jumps)
            .filter_map(|gambit| self.travel(world.clone(), *stop, &around, gambit))
            .collect();

        if let Some(height) = self.spring_under(world) {
            let mut launched = world.clone();
            launched.hero.launch(height, &level.rules.hero);
            trips.extend(
                self.flights
                    .iter()
                    .filter_map(|gambit| self.travel(launched.clone(), *stop, &around, gambit)),
            );
        }
        let (feet, tile) = (world.hero.object.feet() + IVec2::Y, level.terrain().tile_size());
        if service == Some(Service::Foothold) || self.marks.trapdoors.contains(&(feet / tile)) {
            let mut unsupported = world.clone();
            unsupported.holes.extend(
                self.marks
                    .trapdoors
                    .iter()
                    .filter(|cell| cell.y == feet.y / tile.y && (cell.x - feet.x / tile.x).abs() <= 1),
            );
            let mut below = self.surroundings(world, None, *escort);
            below.floors.retain(|floor| floor.top > (feet.y + 8) * FINE);
            trips.extend(
                self.drops.iter().filter_map(|gambit| self.travel(unsupported.clone(), None, &below, gambit)),
            );
        }
        for posture in [&self.drops[0], &self.duck] {
            trips.extend(stop.and_then(|stop| self.ride(world, stop, posture)));
        }
        let escort = stop
            .map(|stop| self.stops[stop].carrier)
            .filter(|&lift| matches!(self.marks.carriers[lift].service, Service::OnDemand | Service::OneWay))
            .or(*escort);
        for end in trips.iter_mut().filter_map(|trip| trip.end.as_mut()) {
            let is_beside =
                |stop: &IVec2| (stop - end.world.hero.object.px()).abs().max_element() < ESCORT_WITHIN_PX;
            end.escort = escort
                .filter(|&lift| end.stop.is_none() && self.marks.carriers[lift].stops.iter().any(is_beside));
        }
        trips
    }

    fn ride(&self, world: &World, stop: usize, posture: &InputMacro) -> Option<Trip> {
        let (next, terrain) = (self.stops[stop].next?, self.marks.level.terrain());
        let (step, mut world) = (self.stops[next].position - self.stops[stop].position, world.clone());
        posture.play(&mut world, self.marks.level, |world, _| {
            world.offer_platforms([&self.stops[stop].floor].into_iter());
            true
        })?;
        let rider = &mut world.hero.object;
        if self.carrier(stop).service == Service::Rope {
            rider.place(self.stops[next].position);
        } else {
            rider.slide(step.x * FINE, terrain);
            _ = if step.y < 0 {
                rider.rise(-step.y * FINE, terrain)
            } else {
                rider.descend(step.y * FINE, terrain)
            };
        }
        // Another carrier's stop at the same height must not take him off this one.
        let mut around = self.surroundings(&world, Some(next), None);
        around
            .floors
            .retain(|floor| floor.id.0 as usize == next || floor.top > self.stops[next].floor.top + 8 * FINE);
        let trip = self.travel(world, Some(next), &around, posture)?;
        Some(Trip {
            ticks: trip.ticks
                + (step.abs().max_element() * TICKS_PER_SECOND as i32 / self.carrier(stop).speed) as u32,
            ..trip
        })
    }

    fn travel(
        &self,
        mut world: World,
        from: Option<usize>,
        around: &Surroundings,
        gambit: &InputMacro,
    ) -> Option<Trip> {
        let level = self.marks.level;
        let (mut elsewhere, mut passes_exit, mut ticks) = (None::<Surroundings>, false, 0);
        let survived = gambit.play(&mut world, level, |world, _| {
            let (here, hero) = (elsewhere.as_ref().unwrap_or(around), &world.hero);
            ticks += 1;
            passes_exit |= self.marks.exits.iter().any(|&exit| hero.touches(exit));
            let warp = here.warps.iter().find(|warp| hero.touches(warp.0)).map(|warp| (warp.1, None));
            let is_caught = |&&stop: &&usize| {
                hero.is_airborne() && hero.touches(ROPE_CATCH.moved(self.stops[stop].position + ivec2(0, -8)))
            };
            if let Some((destination, rope)) = warp.or_else(|| {
                here.ropes.iter().find(is_caught).map(|&stop| (self.stops[stop].position, Some(stop)))
            }) {
                world.hero.teleport(destination, level.terrain());
                elsewhere = Some(self.surroundings(world, rope, None));
                if rope.is_some() {
                    return false;
                }
            }
            let (here, feet) = (elsewhere.as_ref().unwrap_or(around), world.hero.object.feet());
            world.offer_platforms(
                here.floors.iter().filter(|floor| (floor.top - feet.y * FINE).abs() < 32 * FINE),
            );
            true
        });
        if survived.is_none() {
            return passes_exit.then_some(Trip { ticks, end: None, passes_exit });
        }
        if world.hero.is_airborne() {
            // He has caught a rope, and settles on the floor that stands in for it.
            let floors_only = Surroundings { floors: elsewhere?.floors, ..Surroundings::default() };
            let trip = self.travel(world, from, &floors_only, &self.drops[0])?;

            return Some(Trip {
                ticks: ticks + trip.ticks,
                passes_exit: passes_exit || trip.passes_exit,
                ..trip
            });
        }
        let stop = world.hero.object.riding.map(|id| id.0 as usize);
        let carrier_of = |stop: Option<usize>| stop.map(|stop| self.stops[stop].carrier);
        let boards =
            carrier_of(stop) != carrier_of(from) && stop.is_some_and(|stop| self.stops[stop].next.is_some());
        Some(Trip {
            ticks: ticks + if boards { WAIT_TICKS } else { 0 },
            end: Some(Place { world: world.deserted(), stop, escort: None }),
            passes_exit,
        })
    }
}

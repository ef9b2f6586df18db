//! A distance map: how many ticks each resting place is from the exit.
//!
//! It is measured by playing the real hero through an empty level in which every lift is everywhere
//! on its track at once. That ignores timing and enemies, but no rule of movement is written twice.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BinaryHeap, HashMap};

use glam::{IVec2, ivec2};
use rayon::prelude::*;

use super::gambit::Gambit;
use crate::base::Rect;
use crate::platformer::logic::Landmark;
use crate::platformer::units::{FINE, Fine};
use crate::platformer::world::{ObjectId, Platform};
use crate::platformer::{Level, World};

const CELL_PX: i32 = 16;
/// A lift that rises is stood in for by floors this far apart.
const RUNG_PX: usize = 48;
/// About the speed of a lift, in pixels for each ten ticks.
const LIFT_PACE: i32 = 25;
const EXIT: usize = 0;

pub struct Survey {
    ticks_by_cell: HashMap<IVec2, u32>,
    /// As the crow flies. In a level with no exit, the place furthest from the start.
    pub nearest_to_exit: IVec2,
}

fn cell_of(world: &World) -> IVec2 {
    world.hero.object.px() / CELL_PX
}

impl Survey {
    pub fn new(level: &Level, start: &World) -> Self {
        let landmarks = start.population.all().filter_map(|actor| {
            let picture = actor.object.area(actor.object.picture(&level.library));
            Some((actor.object.id, actor.logic.landmark(&actor.object, picture)?))
        });
        let landmarks: Vec<_> = landmarks.collect();
        let gambits = Gambit::travelling();

        // Place 0 is the exit. `arrivals[place]` lists where one can come from, and in how many ticks.
        let mut places = HashMap::from([(cell_of(start), 1)]);
        let mut arrivals = vec![Vec::new(); 2];
        let mut riders = BTreeMap::<ObjectId, Vec<(usize, IVec2)>>::new();
        let mut frontier = vec![(1, start.deserted())];
        while !frontier.is_empty() {
            let trips: Vec<_> = frontier
                .par_iter()
                .map(|(from, world)| (*from, trips_from(world, level, &landmarks, &gambits)))
                .collect();
            frontier.clear();
            for (from, (ticks, end)) in
                trips.into_iter().flat_map(|(from, trips)| trips.into_iter().map(move |trip| (from, trip)))
            {
                let to = end.map_or(EXIT, |world| match places.entry(cell_of(&world)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        let place = *new.insert(arrivals.len());
                        arrivals.push(Vec::new());
                        if let Some(lift) = world.hero.object.riding {
                            riders.entry(lift).or_default().push((place, world.hero.object.px()));
                        }
                        frontier.push((place, world));
                        place
                    }
                });
                arrivals[to].push((from, ticks));
            }
        }
        for riders in riders.values() {
            for (&(from, a), &(to, b)) in riders.iter().flat_map(|a| riders.iter().map(move |b| (a, b))) {
                if (a - b).abs().max_element() <= 2 * RUNG_PX as i32 {
                    arrivals[to].push((from, ((a - b).abs().max_element() * 10 / LIFT_PACE) as u32));
                }
            }
        }

        let ticks = ticks_to_exit(&arrivals);
        let exit = landmarks
            .iter()
            .find_map(|entry| if let Landmark::Exit(area) = entry.1 { Some(area.centre()) } else { None });
        let distance = |a: IVec2, b: IVec2| (a - b).as_i64vec2().length_squared();
        let remoteness = |&at: &IVec2| {
            (exit.map_or_else(|| -distance(at, level.start), |exit| distance(at, exit)), at.to_array())
        };
        Self {
            nearest_to_exit: places
                .keys()
                .map(|cell| cell * CELL_PX)
                .min_by_key(remoteness)
                .unwrap_or(level.start),
            ticks_by_cell: places
                .into_iter()
                .filter_map(|(cell, place)| Some((cell, ticks[place]?)))
                .collect(),
        }
    }

    /// `None` if no way is known from here. Places between those measured borrow from the nearest.
    pub fn ticks_from(&self, world: &World) -> Option<u32> {
        let cell = cell_of(world);
        let around = (-3..=3).flat_map(|y| (-2..=2).map(move |x| ivec2(x, y)));
        let known =
            around.filter_map(|step| Some((step.length_squared(), *self.ticks_by_cell.get(&(cell + step))?)));
        known.min().map(|(_, ticks)| ticks)
    }
}

/// Where each gambit ends, and in how many ticks. No world means the exit.
fn trips_from(
    start: &World,
    level: &Level,
    landmarks: &[(ObjectId, Landmark)],
    gambits: &[Gambit],
) -> Vec<(u32, Option<World>)> {
    let floors_near = |world: &World| -> Vec<Platform> {
        let near = Rect::around(world.hero.object.px(), ivec2(700, 2000));
        let footings = landmarks.iter().filter_map(|&(id, landmark)| match landmark {
            Landmark::Footing(area) if area.overlaps(near) => Some((id, area)),
            _ => None,
        });
        let rungs = footings.flat_map(|(id, area)| {
            let heights = (area.top..area.bottom).step_by(RUNG_PX).chain([area.bottom]);
            heights.map(move |y| Platform {
                id,
                left: area.left,
                right: area.right,
                top: y * FINE,
                step: Fine::default(),
            })
        });
        rungs.collect()
    };
    let doors: Vec<_> = landmarks
        .iter()
        .map(|entry| entry.1)
        .filter(|landmark| !matches!(landmark, Landmark::Footing(_)))
        .collect();
    let floors_here = floors_near(start);

    let trip = |gambit: &Gambit| {
        let (mut world, mut floors_there, mut exited) = (start.clone(), None, false);
        let ticks = gambit.play(&mut world, level, |world| {
            for &door in &doors {
                match door {
                    Landmark::Exit(area) => exited |= world.hero.touches(area),
                    Landmark::Warp(area, destination) if world.hero.touches(area) => {
                        world.hero.teleport(destination, level.terrain());
                        floors_there = Some(floors_near(world));
                    }
                    _ => {}
                }
            }
            world.offer_platforms(floors_there.as_ref().unwrap_or(&floors_here));
            !exited
        })?;
        Some((ticks, (!exited).then(|| world.deserted())))
    };
    gambits.iter().filter_map(trip).collect()
}

/// Dijkstra's algorithm, backwards from the exit.
fn ticks_to_exit(arrivals: &[Vec<(usize, u32)>]) -> Vec<Option<u32>> {
    let mut best = vec![None; arrivals.len()];
    let mut queue = BinaryHeap::from([Reverse((0, EXIT))]);
    while let Some(Reverse((ticks, place))) = queue.pop() {
        if best[place].is_none() {
            best[place] = Some(ticks);
            queue.extend(arrivals[place].iter().map(|&(from, more)| Reverse((ticks + more, from))));
        }
    }
    best
}

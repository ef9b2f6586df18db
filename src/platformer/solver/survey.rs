//! A graph of the places where the hero can rest, and distance maps over it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use glam::{IVec2, ivec2};
use rayon::prelude::*;

use super::scout::{Place, Scout};
use crate::platformer::World;

const CELL_PX: i32 = 16;
/// Places further than this from a target are not thought of as at it.
const AT_A_TARGET_PX: i32 = 400;

pub struct Survey {
    positions: Vec<IVec2>,
    /// For each place: where he can come from, and in how many ticks.
    arrivals: Vec<Vec<(usize, u32)>>,
    /// The places from which one gambit passes an exit, with its ticks.
    exits: Vec<(usize, u32)>,
}

/// Ticks to somewhere, by cell.
pub struct Distances(HashMap<IVec2, u32>);

fn identity(place: &Place) -> (IVec2, Option<usize>, Option<usize>) {
    (place.world.hero.object.px() / CELL_PX, place.stop, place.escort)
}

impl Survey {
    pub fn new(scout: &Scout, start: &World) -> Self {
        let start = Place { world: start.deserted(), stop: None, escort: None };
        let mut survey = Self {
            positions: vec![start.world.hero.object.px()],
            arrivals: vec![Vec::new()],
            exits: Vec::new(),
        };
        let mut known = HashMap::from([(identity(&start), 0)]);
        let mut frontier = vec![(0, start)];
        while !frontier.is_empty() {
            let trips: Vec<_> =
                frontier.par_drain(..).map(|(from, place)| (from, scout.trips_from(&place))).collect();
            for (from, trip) in
                trips.into_iter().flat_map(|(from, trips)| trips.into_iter().map(move |trip| (from, trip)))
            {
                survey.exits.extend(trip.passes_exit.then_some((from, trip.ticks)));
                let Some(place) = trip.end else { continue };
                let to = *known.entry(identity(&place)).or_insert(survey.positions.len());
                if to == survey.positions.len() {
                    survey.positions.push(place.world.hero.object.px());
                    survey.arrivals.push(Vec::new());
                    frontier.push((to, place));
                }
                survey.arrivals[to].push((from, trip.ticks));
            }
        }
        survey
    }

    /// The place that scores least.
    pub fn best_place(&self, score: impl Fn(IVec2) -> i64) -> IVec2 {
        self.positions.iter().copied().min_by_key(|&at| score(at)).unwrap_or_default()
    }

    pub fn to_exit(&self) -> Distances {
        self.spread(self.exits.iter().copied())
    }

    /// The last of the way is counted as the crow flies, but slowly, so that it is not preferred to walking.
    pub fn to(&self, target: IVec2) -> Distances {
        let gaps = self.positions.iter().map(|at| (at - target).abs().element_sum()).enumerate();
        self.spread(gaps.filter(|gap| gap.1 < AT_A_TARGET_PX).map(|(place, px)| (place, px as u32)))
    }

    /// Dijkstra's algorithm, backwards from these places.
    fn spread(&self, sources: impl Iterator<Item = (usize, u32)>) -> Distances {
        let (mut is_done, mut by_cell) = (vec![false; self.positions.len()], HashMap::new());
        let mut queue: BinaryHeap<_> = sources.map(|(place, ticks)| Reverse((ticks, place))).collect();
        while let Some(Reverse((ticks, place))) = queue.pop() {
            if !std::mem::replace(&mut is_done[place], true) {
                by_cell.entry(self.positions[place] / CELL_PX).or_insert(ticks);
                queue.extend(self.arrivals[place].iter().map(|&(from, more)| Reverse((ticks + more, from))));
            }
        }
        Distances(by_cell)
    }
}

impl Distances {
    /// `None` if no way is known from here. Places between those measured borrow from the nearest.
    pub fn from(&self, position: IVec2) -> Option<u32> {
        let cell = position / CELL_PX;
        self.0.get(&cell).copied().or_else(|| {
            let around = (-3..=3).flat_map(|y| (-2..=2).map(move |x| ivec2(x, y)));
            let known = around.filter_map(|step| Some((step.length_squared(), *self.0.get(&(cell + step))?)));
            known.min().map(|(_, ticks)| ticks)
        })
    }
}

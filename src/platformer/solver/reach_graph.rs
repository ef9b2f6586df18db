//! A graph of the places where the hero can rest, and maps of distances over it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use glam::{IVec2, ivec2};
use rayon::prelude::*;

use super::scout::{RestingPlace, Scout};
use crate::platformer::world::World;

/// Places within one cell of this size count as the same.
const CELL_PX: i32 = 16;
/// Places further than this from a target are not thought of as at it.
const AT_A_TARGET_PX: i32 = 400;
/// A cell that has not been measured takes the distance of the nearest within this many cells.
const BORROWS_WITHIN_CELLS: IVec2 = ivec2(2, 3);

/// Places are known by their numbers, in the order in which they were found.
pub struct ReachGraph {
    positions: Vec<IVec2>,
    /// For each place, those that he can come from.
    arrivals: Vec<Vec<Edge>>,
    /// The places from which one macro passes an exit.
    exits: Vec<Edge>,
}

/// The way from a place, and how long it takes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    ticks: u32,
    from: usize,
}

/// Ticks to somewhere, by cell.
pub struct Distances(HashMap<IVec2, u32>);

/// What tells one place from another.
#[derive(PartialEq, Eq, Hash)]
struct PlaceKey {
    cell: IVec2,
    stop: Option<usize>,
    escort: Option<usize>,
}

impl PlaceKey {
    fn of(place: &RestingPlace) -> Self {
        Self { cell: place.world.hero.object.px() / CELL_PX, stop: place.stop, escort: place.escort }
    }
}

impl ReachGraph {
    /// Breadth first, with each round's trips played in parallel.
    pub fn explore(scout: &Scout, start: &World) -> Self {
        let mut graph = Self { positions: Vec::new(), arrivals: Vec::new(), exits: Vec::new() };
        let start = RestingPlace { world: start.without_objects(), stop: None, escort: None };
        let first = graph.add_place(&start);
        let mut numbers = HashMap::from([(PlaceKey::of(&start), first)]);
        let mut frontier = vec![(first, start)];

        while !frontier.is_empty() {
            let round: Vec<_> =
                frontier.par_drain(..).map(|(from, place)| (from, scout.trips_from(&place))).collect();
            for (from, trips) in round {
                for trip in trips {
                    let edge = Edge { ticks: trip.ticks, from };
                    if trip.passes_exit {
                        graph.exits.push(edge);
                    }
                    let Some(place) = trip.end else { continue };
                    let to = *numbers.entry(PlaceKey::of(&place)).or_insert_with(|| {
                        let number = graph.add_place(&place);
                        frontier.push((number, place));
                        number
                    });
                    graph.arrivals[to].push(edge);
                }
            }
        }
        graph
    }

    fn add_place(&mut self, place: &RestingPlace) -> usize {
        self.positions.push(place.world.hero.object.px());
        self.arrivals.push(Vec::new());
        self.positions.len() - 1
    }

    /// The place that scores least.
    pub fn best_place(&self, score: impl Fn(IVec2) -> i64) -> IVec2 {
        self.positions.iter().copied().min_by_key(|&at| score(at)).unwrap_or_default()
    }

    pub fn distances_to_exit(&self) -> Distances {
        self.distances_through(&self.exits)
    }

    /// The last of the way is counted in a straight line at a pixel a tick, so that it is not preferred to walking.
    pub fn distances_to(&self, target: IVec2) -> Distances {
        let mut last_edges = Vec::new();
        for (from, position) in self.positions.iter().enumerate() {
            let px = (position - target).abs().element_sum();
            if px < AT_A_TARGET_PX {
                last_edges.push(Edge { ticks: px as u32, from });
            }
        }
        self.distances_through(&last_edges)
    }

    /// Dijkstra's algorithm, backwards from these edges.
    fn distances_through(&self, last_edges: &[Edge]) -> Distances {
        let mut is_done = vec![false; self.positions.len()];
        let mut by_cell = HashMap::new();
        let mut queue: BinaryHeap<_> = last_edges.iter().copied().map(Reverse).collect();
        while let Some(Reverse(Edge { ticks, from: place })) = queue.pop() {
            if is_done[place] {
                continue;
            }
            is_done[place] = true;
            by_cell.entry(self.positions[place] / CELL_PX).or_insert(ticks);
            for edge in &self.arrivals[place] {
                queue.push(Reverse(Edge { ticks: ticks + edge.ticks, from: edge.from }));
            }
        }
        Distances(by_cell)
    }
}

impl Distances {
    /// `None` if no way is known from here.
    pub fn from(&self, position: IVec2) -> Option<u32> {
        let cell = position / CELL_PX;
        if let Some(&ticks) = self.0.get(&cell) {
            return Some(ticks);
        }
        let IVec2 { x: across, y: down } = BORROWS_WITHIN_CELLS;
        let steps = (-down..=down).flat_map(|y| (-across..=across).map(move |x| ivec2(x, y)));
        let known = steps.filter_map(|step| Some((step.length_squared(), *self.0.get(&(cell + step))?)));
        known.min().map(|(_, ticks)| ticks)
    }
}

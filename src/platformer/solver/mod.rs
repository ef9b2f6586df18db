//! Finds inputs that finish a level: a best-first search over cloned worlds, steered by a [`Guide`].

mod guide;
mod input_macro;
mod scout;
mod survey;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::Range;

use glam::IVec2;
use guide::{Guide, Standing};
use input_macro::InputMacro;
use rayon::prelude::*;

use super::world::Tally;
use super::{Level, World};
use crate::input::Actions;

/// Costs are in ticks from the exit. This is for each hundredth of his health.
const COST_OF_A_WOUND: u32 = 12;
const COST_OF_A_RETURN: u32 = 60;
const COST_OF_LINGERING: u32 = 2;
/// A place counts as new at each of these moments in a cycle, so that waiting for a lift is cheap.
const MOMENTS: u32 = 16;
const TICKS_PER_MOMENT: u32 = 20;
const PLACE_PX: i32 = 32;

#[derive(Clone, Copy, Debug)]
pub struct SearchProgress {
    pub explored: usize,
    /// The nearest that the hero has come.
    pub best_position: IVec2,
    /// How much of the way that is.
    pub percent: u32,
    pub boss_percent: Option<i32>,
}

struct Node {
    world: World,
    origin: Option<Step>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    from: usize,
    gambit: usize,
}

/// A world that has been seen but not kept: it is played again if its turn comes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: u32,
    place: [i32; 3],
    moment: u32,
    step: Step,
}

/// All the gambits, and where those that are seldom of use are among them.
struct Repertoire {
    gambits: Vec<InputMacro>,
    blows: Range<usize>,
    flights: Range<usize>,
    tactics: Range<usize>,
}

impl Repertoire {
    fn new() -> Self {
        let mut gambits: Vec<_> =
            [InputMacro::walks(), InputMacro::jumps(), InputMacro::waits()].into_iter().flatten().collect();
        let [blows, flights, tactics] = [InputMacro::blows(), InputMacro::flights(), InputMacro::tactics()]
            .map(|more| {
                let first = gambits.len();
                gambits.extend(more);
                first..gambits.len()
            });
        Self { gambits, blows, flights, tactics }
    }

    fn worth_trying(&self, world: &World, is_on_spring: bool) -> Vec<usize> {
        let (is_in_fight, mut tried) = (world.shared.boss.is_some(), Vec::from_iter(0..self.blows.start));
        let has_target = world.population.awake.iter().any(|actor| {
            actor.object.hit_box.is_some()
                && (actor.object.px() - world.hero.object.px()).abs().max_element() < 400
        });
        for (range, applies) in
            [(&self.blows, has_target), (&self.flights, is_on_spring), (&self.tactics, is_in_fight)]
        {
            tried.extend(range.clone().filter(|_| applies));
        }
        tried
    }
}

pub struct Search<'a> {
    level: &'a Level,
    guide: Guide<'a>,
    repertoire: Repertoire,
    nodes: Vec<Node>,
    /// By cost, with the penalty for visits as it stood when the candidate was queued.
    queue: BinaryHeap<Reverse<(u32, Candidate)>>,
    visits: HashMap<[i32; 3], [u32; MOMENTS as usize]>,
    best: (u32, Standing, Option<Tally>),
    finish: Option<Step>,
}

impl<'a> Search<'a> {
    /// Fails, with the nearest place to it, if no exit can be reached even with no enemies and perfect timing.
    pub fn new(level: &'a Level, start: &World) -> Result<Self, IVec2> {
        let guide = Guide::new(level, start)?;
        let best = (u32::MAX, guide.standing(start), None);
        let (nodes, queue, visits) = Default::default();
        let mut search =
            Self { level, guide, repertoire: Repertoire::new(), nodes, queue, visits, best, finish: None };
        search.expand(Node { world: start.stripped(level), origin: None });
        Ok(search)
    }

    /// Explores one more world. Returns whether there is any point in going on.
    pub fn advance(&mut self) -> bool {
        while self.finish.is_none()
            && let Some(Reverse((queued_cost, candidate))) = self.queue.pop()
        {
            if self.cost_now(&candidate) > queued_cost {
                self.enqueue(candidate);
                continue;
            }
            self.visits.entry(candidate.place).or_default()[candidate.moment as usize] += 1;
            let world = self.take(candidate.step, |_| ());
            self.expand(Node { world, origin: Some(candidate.step) });
            return true;
        }
        false
    }

    pub fn progress(&self) -> SearchProgress {
        let (_, standing, boss) = self.best;
        let percent = self.guide.percent(self.nodes[0].world.hero.object.px(), standing);
        SearchProgress {
            explored: self.nodes.len(),
            best_position: standing.position,
            percent,
            boss_percent: boss.map(Tally::percent),
        }
    }

    /// The actions of every tick, once a way has been found.
    pub fn route(&self) -> Option<Vec<Actions>> {
        let steps: Vec<_> =
            std::iter::successors(Some(self.finish?), |step| self.nodes[step.from].origin).collect();
        let mut route = Vec::new();
        steps.into_iter().rev().for_each(|step| _ = self.take(step, |actions| route.push(actions)));
        Some(route)
    }

    fn take(&self, step: Step, mut note: impl FnMut(Actions)) -> World {
        let mut world = self.nodes[step.from].world.clone();
        self.repertoire.gambits[step.gambit].play(&mut world, self.level, |_, actions| {
            note(actions);
            true
        });
        world
    }

    fn expand(&mut self, node: Node) {
        let tried =
            self.repertoire.worth_trying(&node.world, self.guide.scout.spring_under(&node.world).is_some());
        let outcomes = tried.into_par_iter().filter_map(|gambit| {
            let mut world = node.world.clone();
            self.repertoire.gambits[gambit].play(&mut world, self.level, |_, _| true)?;
            Some((gambit, self.guide.standing(&world), world))
        });
        for (gambit, standing, world) in outcomes.collect::<Vec<_>>() {
            let step = Step { from: self.nodes.len(), gambit };
            if world.finished() {
                self.finish = self.finish.or(Some(step));
            }
            let Some(ticks_left) = self.guide.ticks_left(standing) else { continue };
            if ticks_left < self.best.0 {
                self.best = (ticks_left, standing, world.shared.boss);
            }
            let wounds = 100
                - Tally { now: world.hero.stats.health, full: self.level.rules.hero.health }.percent() as u32;
            self.enqueue(Candidate {
                cost: ticks_left + wounds * COST_OF_A_WOUND + world.shared.clock / 8,
                place: (standing.position / PLACE_PX).extend(standing.steps as i32).into(),
                moment: world.shared.clock / TICKS_PER_MOMENT % MOMENTS,
                step,
            });
        }
        self.nodes.push(node);
    }

    fn enqueue(&mut self, candidate: Candidate) {
        self.queue.push(Reverse((self.cost_now(&candidate), candidate)));
    }

    /// Going back to the same place costs more each time, which is what gets the search out of a dead end.
    fn cost_now(&self, candidate: &Candidate) -> u32 {
        let visits = self.visits.get(&candidate.place).copied().unwrap_or_default();
        candidate.cost
            + visits[candidate.moment as usize] * COST_OF_A_RETURN
            + visits.iter().sum::<u32>() * COST_OF_LINGERING
    }
}

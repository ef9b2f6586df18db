//! Finds inputs that finish a level: a best-first search over cloned worlds, steered by a [`Survey`].

mod gambit;
mod survey;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use gambit::Gambit;
use glam::IVec2;
use rayon::prelude::*;
use survey::Survey;

use super::{Level, World};
use crate::game::Actions;

/// Costs are in ticks from the exit.
/// For each hundredth of his health, and of a boss's.
const COST_OF_A_WOUND: u32 = 12;
const COST_OF_A_BOSS: u32 = 30;
const COST_OF_A_RETURN: u32 = 60;
const COST_OF_LINGERING: u32 = 2;
/// A place counts as new at each of these moments in a cycle, so that waiting for a lift is cheap.
const MOMENTS: u32 = 16;
const TICKS_PER_MOMENT: u32 = 20;
const PLACE_PX: i32 = 32;

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub explored: usize,
    /// The nearest that the hero has come.
    pub best_position: IVec2,
    /// How much of the way that is.
    pub percent: u32,
}

struct Node {
    world: World,
    /// The node before, the gambit from there, and its length.
    origin: Option<Step>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    from: usize,
    gambit: usize,
    ticks: u32,
}

/// A world that has been seen but not kept: it is played again if its turn comes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: u32,
    place: [i32; 3],
    moment: u32,
    step: Step,
}

pub struct Search<'a> {
    level: &'a Level,
    survey: Survey,
    gambits: Vec<Gambit>,
    nodes: Vec<Node>,
    /// By cost, with the penalty for visits as it stood when the candidate was queued.
    queue: BinaryHeap<Reverse<(u32, Candidate)>>,
    visits: HashMap<[i32; 3], [u32; MOMENTS as usize]>,
    whole_way: u32,
    best: (u32, IVec2),
    finish: Option<Step>,
}

impl<'a> Search<'a> {
    /// Fails, with the nearest place to it, if no exit can be reached even with no enemies and perfect timing.
    pub fn new(level: &'a Level, start: &World) -> Result<Self, IVec2> {
        let survey = Survey::new(level, start);
        let whole_way = survey.ticks_from(start).ok_or(survey.nearest_to_exit)?;
        let mut search = Self {
            level,
            survey,
            gambits: Gambit::travelling().into_iter().chain(Gambit::biding()).collect(),
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            visits: HashMap::new(),
            whole_way,
            best: (whole_way, start.hero.object.px()),
            finish: None,
        };
        search.expand(Node { world: start.clone(), origin: None });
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
            let mut world = self.nodes[candidate.step.from].world.clone();
            self.gambits[candidate.step.gambit].play(&mut world, self.level, |_| true);
            self.expand(Node { world, origin: Some(candidate.step) });
            return true;
        }
        false
    }

    pub fn progress(&self) -> Progress {
        let percent = 100 - 100 * self.best.0 / self.whole_way.max(1);
        Progress { explored: self.nodes.len(), best_position: self.best.1, percent }
    }

    /// The actions of every tick, once a way has been found.
    pub fn route(&self) -> Option<Vec<Actions>> {
        let mut steps: Vec<_> =
            std::iter::successors(Some(self.finish?), |step| self.nodes[step.from].origin).collect();
        steps.reverse();
        let actions = steps
            .into_iter()
            .flat_map(|step| (0..step.ticks).map(move |tick| self.gambits[step.gambit].actions_at(tick)));
        Some(actions.collect())
    }

    fn expand(&mut self, node: Node) {
        let from = self.nodes.len();
        let outcomes = self.gambits.par_iter().enumerate().filter_map(|(gambit, inputs)| {
            let mut world = node.world.clone();
            let step = Step { from, gambit, ticks: inputs.play(&mut world, self.level, |_| true)? };
            let ticks_left = if world.finished() { None } else { Some(self.survey.ticks_from(&world)?) };
            let percent =
                |now: i32, full: i32| (100 * i64::from(now) / i64::from(full.max(1))).clamp(0, 100) as u32;
            let wounds = 100 - percent(world.hero.stats.health, self.level.rules.hero.health);
            let boss = world.shared.boss.map_or(100, |boss| percent(boss.now, boss.full));
            let (position, clock) = (world.hero.object.px(), world.shared.clock);
            let cost = ticks_left.unwrap_or(0) + wounds * COST_OF_A_WOUND + boss * COST_OF_A_BOSS + clock / 8;
            let (place, moment) =
                ((position / PLACE_PX).extend(boss as i32).into(), clock / TICKS_PER_MOMENT % MOMENTS);
            Some((Candidate { cost, place, moment, step }, ticks_left, position))
        });
        for (candidate, ticks_left, position) in outcomes.collect::<Vec<_>>() {
            if ticks_left.unwrap_or(0) < self.best.0 {
                self.best = (ticks_left.unwrap_or(0), position);
            }
            match ticks_left {
                Some(_) => self.enqueue(candidate),
                None => self.finish = self.finish.or(Some(candidate.step)),
            }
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

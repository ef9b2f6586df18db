//! Finds inputs that finish a level.
//!
//! First a [`Scout`](scout::Scout) plays the hero through the empty level, which gives a graph of the places
//! that he can reach. From that a [`Guide`] estimates how far any world is from the exit. The [`Search`] is then
//! best-first over clones of the real world, one [`InputMacro`] at a time.

mod guide;
mod input_macro;
mod reach_graph;
mod scout;

use guide::{Guide, NoWayOut, Situation};
use input_macro::InputMacro;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use glam::IVec2;
use rayon::prelude::*;

use crate::input::Actions;
use crate::platformer::content::Level;
use crate::platformer::world::{Actor, Tally, World};

// Costs are in ticks from the exit.
const COST_PER_PERCENT_OF_HEALTH: u32 = 12;
/// For each earlier visit to a place at the same moment of the cycle, and at any moment.
const COST_OF_A_RETURN: u32 = 60;
const COST_OF_LINGERING: u32 = 2;
/// This many ticks of play cost as much as being one tick further from the exit.
const TICKS_PLAYED_PER_COST: u32 = 8;

/// A place counts as new at each of these moments in a cycle, so that waiting for a lift is cheap.
const MOMENTS: u32 = 16;
const TICKS_PER_MOMENT: u32 = 20;
const PLACE_PX: i32 = 32;
/// Attacks are tried only with something to hit within this.
const ATTACK_RANGE_PX: i32 = 400;

#[derive(Clone, Copy, Debug)]
pub struct SearchProgress {
    pub explored: usize,
    /// The nearest that the hero has come.
    pub best_position: IVec2,
    /// How much of the way that is.
    pub percent: u32,
    pub boss_percent: Option<i32>,
}

/// A world that has been explored.
struct SearchNode {
    world: World,
    origin: Option<SearchStep>,
}

/// One of the macros, played from one of the nodes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SearchStep {
    node: usize,
    input_macro: usize,
}

/// Roughly where the hero is, and how far a fight has got.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct CoarsePlace {
    x: i32,
    y: i32,
    fight_steps: u32,
}

/// A world that has been seen but not kept: it is played again if its turn comes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: u32,
    place: CoarsePlace,
    moment: u32,
    step: SearchStep,
}

/// The world that has come nearest to the exit.
struct Best {
    ticks_left: u32,
    situation: Situation,
    boss_health: Option<Tally>,
}

/// When a macro is worth trying.
#[derive(Clone, Copy)]
enum Usefulness {
    Always,
    NearATarget,
    OnASpring,
    InABossFight,
}

fn all_macros() -> Vec<(InputMacro, Usefulness)> {
    let groups = [
        (InputMacro::walks(), Usefulness::Always),
        (InputMacro::jumps(), Usefulness::Always),
        (InputMacro::waits(), Usefulness::Always),
        (InputMacro::attacks(), Usefulness::NearATarget),
        (InputMacro::flights(), Usefulness::OnASpring),
        (InputMacro::boss_tactics(), Usefulness::InABossFight),
    ];
    let mut all = Vec::new();
    for (group, usefulness) in groups {
        all.extend(group.into_iter().map(|input_macro| (input_macro, usefulness)));
    }
    all
}

pub struct Search<'a> {
    level: &'a Level,
    guide: Guide<'a>,
    macros: Vec<(InputMacro, Usefulness)>,
    nodes: Vec<SearchNode>,
    /// By cost, with the penalty for visits as it stood when the candidate was queued.
    queue: BinaryHeap<Reverse<(u32, Candidate)>>,
    /// By place, and then by moment.
    visits: HashMap<CoarsePlace, [u32; MOMENTS as usize]>,
    best: Best,
    finish: Option<SearchStep>,
}

impl<'a> Search<'a> {
    pub fn new(level: &'a Level, start: &World) -> Result<Self, NoWayOut> {
        let guide = Guide::new(level, start)?;
        let mut search = Self {
            level,
            best: Best { ticks_left: u32::MAX, situation: guide.situation(start), boss_health: None },
            guide,
            macros: all_macros(),
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            visits: HashMap::new(),
            finish: None,
        };
        search.expand(SearchNode { world: start.without_incidentals(level), origin: None });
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
            let world = self.play_again(candidate.step, |_| ());
            self.expand(SearchNode { world, origin: Some(candidate.step) });
            return true;
        }
        false
    }

    pub fn progress(&self) -> SearchProgress {
        let start = self.nodes[0].world.hero.object.px();
        SearchProgress {
            explored: self.nodes.len(),
            best_position: self.best.situation.position,
            percent: self.guide.percent_done(start, self.best.situation),
            boss_percent: self.best.boss_health.map(Tally::percent),
        }
    }

    /// The actions of every tick, once a way has been found.
    pub fn route(&self) -> Option<Vec<Actions>> {
        let last_first = std::iter::successors(Some(self.finish?), |step| self.nodes[step.node].origin);
        let mut route = Vec::new();
        for step in Vec::from_iter(last_first).into_iter().rev() {
            self.play_again(step, |actions| route.push(actions));
        }
        Some(route)
    }

    fn play_again(&self, step: SearchStep, mut on_tick: impl FnMut(Actions)) -> World {
        let mut world = self.nodes[step.node].world.clone();
        let (input_macro, _) = &self.macros[step.input_macro];
        input_macro.play(&mut world, self.level, |_, actions| {
            on_tick(actions);
            true
        });
        world
    }

    /// Plays every macro that is worth trying from a node, and queues those that the hero lives through.
    fn expand(&mut self, node: SearchNode) {
        let outcomes = self.macros_worth_trying(&node.world).into_par_iter().filter_map(|number| {
            let mut world = node.world.clone();
            let (input_macro, _) = &self.macros[number];
            let has_survived = input_macro.play(&mut world, self.level, |_, _| true);
            has_survived.then_some((number, world))
        });
        for (input_macro, world) in outcomes.collect::<Vec<_>>() {
            self.consider(&world, SearchStep { node: self.nodes.len(), input_macro });
        }
        self.nodes.push(node);
    }

    fn macros_worth_trying(&self, world: &World) -> Vec<usize> {
        let hero_at = world.hero.object.px();
        let is_near_a_target = world.population.awake.iter().any(|Actor { object, .. }| {
            object.hit_box.is_some() && (object.px() - hero_at).abs().max_element() < ATTACK_RANGE_PX
        });
        let is_on_a_spring = self.guide.scout.launch_pad_under(world).is_some();
        let is_useful = |usefulness| match usefulness {
            Usefulness::Always => true,
            Usefulness::NearATarget => is_near_a_target,
            Usefulness::OnASpring => is_on_a_spring,
            Usefulness::InABossFight => world.shared.boss.is_some(),
        };
        let useful = self.macros.iter().enumerate().filter(|(_, (_, usefulness))| is_useful(*usefulness));
        useful.map(|(number, _)| number).collect()
    }

    /// Queues the world that a step has led to, unless no way is known from there.
    fn consider(&mut self, world: &World, step: SearchStep) {
        if world.finished() {
            self.finish.get_or_insert(step);
        }
        let situation = self.guide.situation(world);
        let Some(ticks_left) = self.guide.ticks_left(situation) else { return };
        if ticks_left < self.best.ticks_left {
            self.best = Best { ticks_left, situation, boss_health: world.shared.boss };
        }

        let health = Tally { now: world.hero.stats.health, full: self.level.rules.hero.health };
        let percent_lost = 100 - health.percent() as u32;
        let cell = situation.position / PLACE_PX;
        self.enqueue(Candidate {
            cost: ticks_left
                + percent_lost * COST_PER_PERCENT_OF_HEALTH
                + world.shared.clock / TICKS_PLAYED_PER_COST,
            place: CoarsePlace { x: cell.x, y: cell.y, fight_steps: situation.steps },
            moment: world.shared.clock / TICKS_PER_MOMENT % MOMENTS,
            step,
        });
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

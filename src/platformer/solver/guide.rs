//! Estimates how far a world is from the end of its level, in ticks.

use std::collections::HashMap;

use glam::IVec2;

use super::reach_graph::{Distances, ReachGraph};
use super::scout::Scout;
use crate::platformer::content::Level;
use crate::platformer::content::rules::Weapon;
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Landmarks, Need, Objective};
use crate::platformer::world::{Actor, World};

/// For each of an [`Objective`]'s steps.
const TICKS_PER_STEP: u32 = 40;
/// More steps than any boss fight has, so that beginning one is always progress.
const STEPS_BEFORE_A_FIGHT: u32 = 1000;
const TICKS_FOR_AN_ERRAND: u32 = 700;
/// More than any way within an arena, or the search would prefer to be lost.
const TICKS_IF_OUT_OF_REACH: u32 = 3000;
/// Targets within one cell of this size share a map of distances.
const TARGET_CELL_PX: i32 = 48;

/// No exit can be reached, even with no enemies and perfect timing.
#[derive(Debug, thiserror::Error)]
#[error("no way leads to an exit; the nearest that the hero gets is {}, {}", nearest.x, nearest.y)]
pub struct NoWayOut {
    pub nearest: IVec2,
}

pub struct Guide<'a> {
    pub scout: Scout<'a>,
    graph: ReachGraph,
    to_exit: Distances,
    /// By cell.
    to_targets: HashMap<IVec2, Distances>,
}

/// What a world says of its progress.
#[derive(Clone, Copy)]
pub struct Situation {
    pub position: IVec2,
    /// What is left of a boss fight.
    pub steps: u32,
    target: Option<FightTarget>,
}

/// Where the hero is wanted in a fight.
#[derive(Clone, Copy)]
struct FightTarget {
    at: IVec2,
    /// He only fetches something there.
    is_errand: bool,
}

impl Situation {
    fn is_in_fight(self) -> bool {
        self.steps < STEPS_BEFORE_A_FIGHT
    }
}

impl<'a> Guide<'a> {
    pub fn new(level: &'a Level, start: &World) -> Result<Self, NoWayOut> {
        let mut marks = Landmarks::new(level);
        for Actor { object, logic } in start.population.all() {
            logic.add_landmarks(object, &mut marks);
        }
        let scout = Scout::new(marks);
        let graph = ReachGraph::explore(&scout, start);
        let to_exit = graph.distances_to_exit();
        if to_exit.from(start.hero.object.px()).is_none() {
            return Err(NoWayOut { nearest: graph.best_place(|place| remoteness(place, &scout.marks)) });
        }
        Ok(Self { scout, graph, to_exit, to_targets: HashMap::new() })
    }

    pub fn situation(&self, world: &World) -> Situation {
        let position = world.hero.object.px();
        let Some(boss) = world.shared.boss else {
            return Situation { position, steps: STEPS_BEFORE_A_FIGHT, target: None };
        };
        let is_won = boss.percent() == 0;
        let objectives = || {
            let all = world.population.awake.iter().filter_map(|actor| actor.logic.objective(&actor.object));
            all.filter(|objective| objective.is_after_victory == is_won)
        };
        let target = objectives().find_map(|objective| self.target_of(objective, &world.hero));
        // One who has run from the boss, so that he sleeps, has not beaten him.
        let steps = objectives().map(|objective| objective.steps).sum::<i32>().max(boss.percent());
        Situation { position, steps: (steps as u32).min(STEPS_BEFORE_A_FIGHT - 1), target }
    }

    /// The objective's own place, unless the hero must first fetch something for it.
    fn target_of(&self, objective: Objective, hero: &Hero) -> Option<FightTarget> {
        if let Some(need) = objective.needs
            && lacks(hero, need)
            && let Some(supply) = self.scout.marks.supplies.iter().find(|supply| supply.meets == need)
        {
            return Some(FightTarget { at: supply.area.centre(), is_errand: true });
        }
        Some(FightTarget { at: objective.at?, is_errand: false })
    }

    /// `None` if no way is known from there.
    pub fn ticks_left(&mut self, situation: Situation) -> Option<u32> {
        let way = match situation.target {
            _ if !situation.is_in_fight() => self.to_exit.from(situation.position)?,
            Some(target) => self.ticks_to(target, situation.position),
            None => 0,
        };
        Some(way + situation.steps * TICKS_PER_STEP)
    }

    fn ticks_to(&mut self, target: FightTarget, position: IVec2) -> u32 {
        let cell = target.at / TARGET_CELL_PX;
        let middle = cell * TARGET_CELL_PX + TARGET_CELL_PX / 2;
        let distances = self.to_targets.entry(cell).or_insert_with(|| self.graph.distances_to(middle));
        let ticks = distances.from(position).unwrap_or(TICKS_IF_OUT_OF_REACH);
        if target.is_errand { ticks + TICKS_FOR_AN_ERRAND } else { ticks }
    }

    /// How much of the way to the exit or the boss is behind him.
    pub fn percent_done(&self, start: IVec2, situation: Situation) -> u32 {
        if situation.is_in_fight() {
            return 100;
        }
        let whole = self.to_exit.from(start).unwrap_or(0);
        let left = self.to_exit.from(situation.position).unwrap_or(0);
        100 * whole.saturating_sub(left) / whole.max(1)
    }
}

fn lacks(hero: &Hero, need: Need) -> bool {
    match need {
        Need::Power(power) => !hero.has(power),
        Need::Dynamite => hero.stats.ammo(Weapon::Dynamite) <= 0,
    }
}

/// Less for a place that is nearer to an exit or, in a level with none, further from the start.
fn remoteness(place: IVec2, marks: &Landmarks) -> i64 {
    let distance_squared = |other: IVec2| (place - other).as_i64vec2().length_squared();
    let to_exits = marks.exits.iter().map(|exit| distance_squared(exit.centre()));
    to_exits.min().unwrap_or(-distance_squared(marks.level.start))
}

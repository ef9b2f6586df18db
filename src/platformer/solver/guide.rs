//! Estimates how far a world is from the end of its level, in ticks.

use std::collections::HashMap;

use glam::IVec2;

use super::scout::Scout;
use super::survey::{Distances, Survey};
use crate::platformer::content::rules::Weapon;
use crate::platformer::logic::{Landmarks, Need, Objective};
use crate::platformer::{Level, World};

const TICKS_PER_STEP: u32 = 40;
/// More steps than any boss fight has, so that beginning one is always progress.
const STEPS_BEFORE_A_FIGHT: u32 = 1000;
const TICKS_FOR_AN_ERRAND: u32 = 700;
/// More than any way within an arena, or the search would prefer to be lost.
const TICKS_IF_OUT_OF_REACH: u32 = 3000;
const TARGET_PX: i32 = 48;

pub struct Guide<'a> {
    pub scout: Scout<'a>,
    survey: Survey,
    to_exit: Distances,
    to_targets: HashMap<IVec2, Distances>,
}

/// What a world says of its progress.
#[derive(Clone, Copy)]
pub struct Standing {
    pub position: IVec2,
    pub steps: u32,
    /// In a fight: where he is wanted, and whether that is only to fetch something.
    target: Option<(IVec2, bool)>,
}

impl Standing {
    pub fn is_in_fight(self) -> bool {
        self.steps < STEPS_BEFORE_A_FIGHT
    }
}

impl<'a> Guide<'a> {
    /// Fails, with the nearest place to it, if no exit can be reached even with no enemies and perfect timing.
    pub fn new(level: &'a Level, start: &World) -> Result<Self, IVec2> {
        let mut marks = Landmarks::new(level);
        start.population.all().for_each(|actor| actor.logic.survey(&actor.object, &mut marks));
        let scout = Scout::new(marks);
        let survey = Survey::new(&scout, start);
        let to_exit = survey.to_exit();
        if to_exit.from(start.hero.object.px()).is_none() {
            let distance = |a: IVec2, b: IVec2| (a - b).as_i64vec2().length_squared();
            let exits = || scout.marks.exits.iter().map(|exit| exit.centre());
            let score =
                |at| exits().map(|exit| distance(at, exit)).min().unwrap_or(-distance(at, level.start));
            return Err(survey.best_place(score));
        }
        Ok(Self { scout, survey, to_exit, to_targets: HashMap::new() })
    }

    pub fn standing(&self, world: &World) -> Standing {
        let position = world.hero.object.px();
        if world.shared.boss.is_none() {
            return Standing { position, steps: STEPS_BEFORE_A_FIGHT, target: None };
        }
        let health = world.shared.boss.map_or(0, |boss| boss.percent());
        let objectives = || {
            let all = world.population.awake.iter().filter_map(|actor| actor.logic.objective(&actor.object));
            all.filter(|objective| objective.is_prize == (health == 0))
        };
        let lacks = |need: &Need| match *need {
            Need::Power(power) => !world.hero.has(power),
            Need::Dynamite => world.hero.stats.ammo(Weapon::Dynamite) <= 0,
        };
        let supply = |need| {
            self.scout.marks.supplies.iter().find(|supply| supply.0 == need).map(|supply| supply.1.centre())
        };
        let target = objectives().find_map(|Objective { at, needs, .. }| {
            needs.filter(lacks).and_then(supply).map(|supply| (supply, true)).or(Some((at?, false)))
        });
        // One who has run from the boss, so that he sleeps, has not beaten him.
        let steps = objectives().map(|objective| objective.steps).sum::<i32>().max(health);
        Standing { position, steps: (steps as u32).min(STEPS_BEFORE_A_FIGHT - 1), target }
    }

    /// `None` if no way is known from there.
    pub fn ticks_left(&mut self, standing: Standing) -> Option<u32> {
        let way = match standing.target {
            _ if !standing.is_in_fight() => self.to_exit.from(standing.position)?,
            None => 0,
            Some((target, is_errand)) => {
                let cell = target / TARGET_PX;
                let distances = self
                    .to_targets
                    .entry(cell)
                    .or_insert_with(|| self.survey.to(cell * TARGET_PX + TARGET_PX / 2));
                distances.from(standing.position).unwrap_or(TICKS_IF_OUT_OF_REACH)
                    + if is_errand { TICKS_FOR_AN_ERRAND } else { 0 }
            }
        };
        Some(way + standing.steps * TICKS_PER_STEP)
    }

    /// How much of the way to the exit or the boss is behind him.
    pub fn percent(&self, start: IVec2, standing: Standing) -> u32 {
        let [whole, left] = [start, standing.position].map(|at| self.to_exit.from(at).unwrap_or(0));
        if standing.is_in_fight() { 100 } else { 100 * whole.saturating_sub(left) / whole.max(1) }
    }
}

//! Lifting, carrying and throwing.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{Hero, Intent, State};
use crate::platformer::content::key;
use crate::platformer::content::rules::CheatToggle;
use crate::platformer::units::{Fine, between};
use crate::platformer::world::{Actor, Context, ObjectId};

const LOAD_LEAVES: i16 = 1;
/// He stoops for this long, and then the load swings up.
const STOOP_TICKS: u32 = 15;
const SWING_TICKS: u32 = 4;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Load {
    id: ObjectId,
    carried_at: IVec2,
    /// Its velocity, once he has let go.
    released: Option<IVec2>,
}

/// What the hero has just done with an object.
#[derive(Clone, Copy, Debug)]
pub enum Grip {
    Lifting,
    Overhead,
    Released(IVec2),
}

impl Hero {
    /// Returns whether there was anything to lift.
    pub(super) fn lift(&mut self, others: &[Actor], cx: &Context) -> bool {
        let (feet, reach) = (self.object.feet(), cx.rules.hero.lift_reach);
        let candidates = others.iter().filter_map(|Actor { object, .. }| {
            let offset = self.object.oriented(object.feet() - feet);
            let in_reach = (0..reach.x).contains(&offset.x) && offset.y.abs() <= reach.y;
            Some((offset.x, object.id, object.handling.carried_at.filter(|_| in_reach)?))
        });
        let Some((_, id, carried_at)) = candidates.min_by_key(|&(distance, id, _)| (distance, id)) else {
            return false;
        };
        self.load = Some(Load { id, carried_at, released: None });
        self.enter(State::Lift);
        self.pose("LIFT");
        true
    }

    pub(super) fn carry(&mut self, intent: Intent, cx: &mut Context) {
        let rules = &cx.rules.hero;
        let finished = self.object.animator.finished();
        match self.state {
            State::Lift if finished => self.enter(State::Carry),
            State::Carry if intent.attack.pressed || intent.lift.pressed => self.enter(State::WindUp),
            State::Carry if self.ticks > rules.max_carry.ticks() => self.enter(State::Throw { power: 0 }),
            State::Carry => {
                self.face(intent.x);
                self.object.slide(intent.x * rules.carry_speed, cx.terrain);
                self.pose(if intent.x == 0 { "LIFT2" } else { "LIFTWALK" });
            }
            State::WindUp if !intent.attack.held && !intent.lift.held => {
                self.enter(State::Throw { power: self.ticks })
            }
            State::Throw { power } => self.throw(power, cx),
            _ => {}
        }
        if !self.object.sink(0, cx) {
            self.let_go(ivec2(rules.air_speed, 0));
            self.fall();
        }
    }

    fn throw(&mut self, power: u32, cx: &mut Context) {
        let rules = &cx.rules.hero;
        self.pose("THROW");
        let finished = self.object.animator.finished();
        if self.load.is_some() && (finished || self.object.animator.at(LOAD_LEAVES)) {
            let velocity = between(rules.weakest_throw, rules.strongest_throw, power, rules.throw_charge);
            self.let_go(velocity.map(|speed| self.stats.boosted(speed, CheatToggle::StrongThrow)));
            cx.sound(key!("throw"));
        }
        if finished {
            self.enter(State::Stand);
        }
    }

    /// `velocity` is for a hero who faces right.
    pub(super) fn let_go(&mut self, velocity: IVec2) {
        if let Some(load) = &mut self.load {
            load.released = load.released.or(Some(self.object.oriented(velocity)));
        }
    }

    /// Runs after he has moved, so that the load never lags him.
    pub(super) fn move_load(&mut self, others: &mut [Actor], cx: &Context) {
        let Some(load) = self.load else { return };
        let carried = others.iter_mut().find(|actor| actor.object.id == load.id && !actor.object.gone);
        let Some(Actor { object, logic }) = carried else {
            self.load = None;
            if matches!(self.state, State::Lift | State::Carry | State::WindUp) {
                self.enter(State::Stand);
            }
            return;
        };
        let overhead = self.object.position + Fine::from_px(self.object.oriented(load.carried_at));
        let grip = match load.released {
            Some(velocity) => {
                self.load = None;
                Grip::Released(velocity)
            }
            None if self.state == State::Lift && self.ticks < STOOP_TICKS => Grip::Lifting,
            None => {
                let ticks_left = if self.state == State::Lift {
                    (STOOP_TICKS + SWING_TICKS).saturating_sub(self.ticks)
                } else {
                    0
                };
                object.position += Fine((overhead - object.position).0 / (ticks_left as i32 + 1));
                Grip::Overhead
            }
        };
        logic.gripped(object, grip, cx);
    }
}

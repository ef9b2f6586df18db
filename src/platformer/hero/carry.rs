//! Lifting, carrying and throwing.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{Hero, HeroState, Intent};
use crate::platformer::content::key;
use crate::platformer::content::rules::CheatToggle;
use crate::platformer::units::{Fine, between};
use crate::platformer::world::{Actor, Context, Handling, Object, ObjectId};

const LOAD_LEAVES_EVENT: i16 = 1;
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
        let reach = cx.rules.hero.lift_reach;
        let offset_of = |object: &Object| self.object.oriented(object.feet() - self.object.feet());
        let is_in_reach = |offset: IVec2| (0..reach.x).contains(&offset.x) && offset.y.abs() <= reach.y;
        let nearest = others
            .iter()
            .map(|actor| &actor.object)
            .filter(|object| object.handling.carried_at.is_some() && is_in_reach(offset_of(object)))
            .min_by_key(|object| (offset_of(object).x, object.id));
        let Some(&Object { id, handling: Handling { carried_at: Some(carried_at), .. }, .. }) = nearest
        else {
            return false;
        };
        self.load = Some(Load { id, carried_at, released: None });
        self.enter(HeroState::Lift);
        self.pose("LIFT");
        true
    }

    pub(super) fn carry(&mut self, intent: Intent, cx: &mut Context) {
        let rules = &cx.rules.hero;
        let finished = self.object.animator.finished();
        match self.state {
            HeroState::Lift if finished => self.enter(HeroState::Carry),
            HeroState::Carry if intent.attack.pressed || intent.lift.pressed => self.enter(HeroState::WindUp),
            HeroState::Carry if self.ticks > rules.max_carry.ticks() => {
                self.enter(HeroState::Throw { power: 0 })
            }
            HeroState::Carry => {
                self.face(intent.x);
                self.object.move_sideways(intent.x * rules.carry_speed, cx.terrain);
                self.pose(if intent.x == 0 { "LIFT2" } else { "LIFTWALK" });
            }
            HeroState::WindUp if !intent.attack.held && !intent.lift.held => {
                self.enter(HeroState::Throw { power: self.ticks })
            }
            HeroState::Throw { power } => self.throw(power, cx),
            _ => {}
        }
        if !self.object.check_support(cx) {
            self.let_go(ivec2(rules.air_speed, 0));
            self.fall();
        }
    }

    fn throw(&mut self, power: u32, cx: &mut Context) {
        let rules = &cx.rules.hero;
        self.pose("THROW");
        let finished = self.object.animator.finished();
        if self.load.is_some() && (finished || self.object.animator.at(LOAD_LEAVES_EVENT)) {
            let velocity = between(rules.weakest_throw, rules.strongest_throw, power, rules.throw_charge);
            self.let_go(velocity.map(|speed| self.stats.boosted(speed, CheatToggle::StrongThrow)));
            cx.sound(key!("throw"));
        }
        if finished {
            self.enter(HeroState::Stand);
        }
    }

    /// `velocity` is for a hero who faces right.
    pub(super) fn let_go(&mut self, velocity: IVec2) {
        if let Some(load) = &mut self.load {
            load.released.get_or_insert(self.object.oriented(velocity));
        }
    }

    /// Runs after he has moved, so that the load never lags him.
    pub(super) fn move_load(&mut self, others: &mut [Actor], cx: &Context) {
        let Some(load) = self.load else { return };
        let carried = others.iter_mut().find(|actor| actor.object.id == load.id && !actor.object.gone);
        let Some(Actor { object, logic }) = carried else {
            self.load = None;
            if matches!(self.state, HeroState::Lift | HeroState::Carry | HeroState::WindUp) {
                self.enter(HeroState::Stand);
            }
            return;
        };
        let overhead = self.object.position + Fine::from_px(self.object.oriented(load.carried_at));
        let grip = match load.released {
            Some(velocity) => {
                self.load = None;
                Grip::Released(velocity)
            }
            None if self.state == HeroState::Lift && self.ticks < STOOP_TICKS => Grip::Lifting,
            None => {
                let ticks_left = if self.state == HeroState::Lift {
                    (STOOP_TICKS + SWING_TICKS).saturating_sub(self.ticks)
                } else {
                    0
                };
                object.position += Fine((overhead - object.position).0 / (ticks_left as i32 + 1));
                Grip::Overhead
            }
        };
        logic.on_grip(object, grip, cx);
    }
}

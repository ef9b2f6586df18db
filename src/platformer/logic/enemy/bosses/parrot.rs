//! Marrow's parrot swoops at the hero, and carries Marrow when he whistles. It cannot die: the third hit sends
//! it to its perch, and the bridge over the pit shuts while it sits there.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::platformer::content::{Placement, key};
use crate::platformer::logic::Objective;
use crate::platformer::logic::enemy::{AiContext, Defence, EnemyAction, EnemyAi, Patrol, velocity_towards};
use crate::platformer::units::Fine;
use crate::platformer::world::{ArenaSignal, Context, Object, Strike, Tally};

const HITS_TO_PERCH: u8 = 3;
/// At each end of its patrol.
const SWOOP_PERCENT: u32 = 75;
/// Where it holds Marrow from.
const OVER_MARROW: IVec2 = ivec2(0, -85);
/// To each side, where the level gives it no limit.
const DEFAULT_PATROL_PX: i32 = 300;
const SOLVER_STEPS_PER_HIT: i32 = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Parrot {
    #[serde(rename = "act")]
    state: ParrotState,
    hits: u8,
    attempt: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum ParrotState {
    #[default]
    Cruising,
    Swooping {
        velocity: IVec2,
        /// The y at which it pulls up.
        down_to: i32,
    },
    Perching,
    Fetching,
}

/// Flies one step towards a place, and returns whether it was there already.
fn fly_to(place: IVec2, speed: i32, ai: &mut AiContext) -> bool {
    let way = Fine::from_px(place) - ai.me.position;
    let step = way.0.clamp(IVec2::splat(-speed), IVec2::splat(speed));
    ai.me.position += Fine(step);
    if step.x != 0 {
        ai.me.sprite.mirrored = step.x > 0;
    }
    step == IVec2::ZERO
}

/// It climbs back to the height of its perch as it goes.
fn cruise(ai: &mut AiContext) -> ParrotState {
    fly_to(ai.me.px().with_y(ai.patrol.home.y), ai.rules.pace_speed / 2, ai);
    let is_at_an_end = ai.cruise();
    if is_at_an_end
        && let Some(offset) = ai.hero_offset()
        && ai.is_ahead(offset)
        && offset.y > 0
        && let Some(dash) = &ai.rules.dash
        && ai.chance(SWOOP_PERCENT)
    {
        ai.cry(key!("swoop"));
        let velocity = velocity_towards(offset, dash.speed);
        return ParrotState::Swooping { velocity, down_to: ai.hero.object.px().y };
    }
    ParrotState::Cruising
}

fn fetch_marrow(ai: &mut AiContext) -> ParrotState {
    let place = ai.cx.shared.boss_at.unwrap_or_default() + OVER_MARROW;
    ai.keep_playing(&ai.rules.pace);
    if fly_to(place, 2 * ai.rules.pace_speed, ai) {
        ai.send(ArenaSignal::Grasp);
    }
    ParrotState::Fetching
}

fn perch(ai: &mut AiContext) -> ParrotState {
    if fly_to(ai.patrol.home, ai.rules.pace_speed, ai) {
        ai.idle();
    } else {
        ai.keep_playing(&ai.rules.pace);
    }
    ParrotState::Perching
}

impl EnemyAi for Parrot {
    fn configure(&mut self, _: &Placement, _: &mut Object, patrol: &mut Patrol, _: &mut Context) {
        patrol.limit_to(DEFAULT_PATROL_PX);
    }

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if ai.hears(ArenaSignal::Whistle) {
            self.hits = 0;
            self.state = fetch_marrow(ai);
        } else if self.hits >= HITS_TO_PERCH || !ai.notices_hero() {
            self.state = perch(ai);
        } else if let ParrotState::Swooping { velocity, down_to } = self.state
            && ai.me.px().y < down_to
            && ai.patrol.allows(ai.me.px().x, velocity.x)
        {
            ai.me.position += Fine(velocity);
            ai.peck();
        } else {
            self.state = cruise(ai);
        }
        EnemyAction::OneTick
    }

    fn every_tick(&mut self, ai: &mut AiContext) {
        if ai.cx.is_new_attempt(&mut self.attempt) {
            self.hits = 0;
        }
        // The bridge stays shut until Marrow is in the air, so that there is time to get off it.
        let marrow_is_down =
            ai.cx.shared.boss_at.is_some_and(|marrow| marrow.y + OVER_MARROW.y >= ai.patrol.home.y);
        if self.hits >= HITS_TO_PERCH || (self.state == ParrotState::Fetching && marrow_is_down) {
            ai.send(ArenaSignal::Bridge);
        }
    }

    fn defend(&mut self, strike: &Strike, ai: &mut AiContext) -> Defence {
        self.hits += 1;
        self.state = ParrotState::Cruising;
        ai.show_hit(strike);
        ai.cry(key!("hit"));
        ai.memory.recovers_at = ai.clock() + ai.rules.recovery.ticks();
        Defence::Absorb(ai.perform("HIT"))
    }

    fn is_untouchable(&self) -> bool {
        matches!(self.state, ParrotState::Perching | ParrotState::Fetching)
    }

    fn objective(&self, _: &Object, _: Tally) -> Option<Objective> {
        let hits_to_go = HITS_TO_PERCH.saturating_sub(self.hits);
        Some(Objective::elsewhere(SOLVER_STEPS_PER_HIT * i32::from(hits_to_go)))
    }
}

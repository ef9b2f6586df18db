//! Captain Marrow shoots and stabs from one of two ledges. After each quarter of his health he whistles, and
//! his parrot carries him to the ledge that is further from the hero.

use std::ops::RangeInclusive;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::logic::Objective;
use crate::platformer::logic::enemy::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::platformer::units::{Fine, Millis};
use crate::platformer::world::{ArenaSignal, Object, Strike, Tally};

const ROUNDS: i32 = 4;
const SECONDS_BETWEEN_SHOTS: RangeInclusive<i32> = 1..=4;
/// He is no slower with his sword for having just fired.
const LONGEST_COOLDOWN_UP_CLOSE: Millis = Millis(500);
const WAITS_FOR_PARROT: Millis = Millis(5000);
const CARRIED_HEIGHT_PX: i32 = 60;
const CARRIED_TICKS: u32 = 110;
const PAUSE_ON_LANDING_MS: RangeInclusive<i32> = 500..=500;
/// More than the parrot's three hits, which start again with each round.
const SOLVER_STEPS_PER_ROUND: i32 = 30;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Marrow {
    #[serde(rename = "act")]
    state: MarrowState,
    rounds_lost: i32,
    /// The bridge over the pit is shut, so the hero can get at him.
    is_bridged: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum MarrowState {
    #[default]
    Fighting,
    /// With the ticks until he gives up waiting.
    Whistling(u32),
    Carried,
}

impl Marrow {
    fn rounds_to_come(&self) -> i32 {
        ROUNDS - 1 - self.rounds_lost
    }

    fn health_left_in_round(&self, health: Tally) -> i32 {
        health.now - health.full * self.rounds_to_come() / ROUNDS
    }
}

fn fight(ai: &mut AiContext) -> EnemyAction {
    if !ai.notices_hero() {
        return ai.idle();
    }
    if ai.is_cooling_down() {
        return ai.stand_ready();
    }
    if ai.can_reach_hero() {
        return ai.melee();
    }
    let millis = 1000 * ai.roll(SECONDS_BETWEEN_SHOTS);
    ai.start_cooldown(millis..=millis);
    ai.shoot()
}

fn fly_to_far_ledge(ai: &AiContext) -> EnemyAction {
    let from_hero = |ledge: &IVec2| (ledge.x - ai.hero.object.px().x).abs();
    let ledge = std::cmp::max_by_key(ai.station(0), ai.station(1), from_hero);
    EnemyAction::Leap {
        from: ai.me.position,
        to: Fine::from_px(ledge),
        height: CARRIED_HEIGHT_PX,
        tick: 0,
        ticks: CARRIED_TICKS,
    }
}

impl EnemyAi for Marrow {
    const IS_BOSS: bool = true;

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        match self.state {
            MarrowState::Fighting if self.health_left_in_round(ai.health) > 0 => fight(ai),
            MarrowState::Fighting => {
                self.state = MarrowState::Whistling(WAITS_FOR_PARROT.ticks());
                self.rounds_lost += 1;
                ai.cry(key!("whistle"));
                ai.perform("IDLE1")
            }
            MarrowState::Whistling(ticks) if ticks > 0 && !ai.hears(ArenaSignal::Grasp) => {
                self.state = MarrowState::Whistling(ticks - 1);
                ai.keep_playing("IDLE2");
                EnemyAction::OneTick
            }
            MarrowState::Whistling(_) => {
                self.state = MarrowState::Carried;
                fly_to_far_ledge(ai)
            }
            MarrowState::Carried => {
                self.state = MarrowState::Fighting;
                ai.pause(PAUSE_ON_LANDING_MS)
            }
        }
    }

    fn every_tick(&mut self, ai: &mut AiContext) {
        self.is_bridged = ai.hears(ArenaSignal::Bridge);
        if self.state != MarrowState::Fighting {
            ai.send(ArenaSignal::Whistle);
        } else if ai.can_reach_hero() {
            let soon = ai.clock() + LONGEST_COOLDOWN_UP_CLOSE.ticks();
            ai.memory.cooldown_ends_at = ai.memory.cooldown_ends_at.min(soon);
        }
    }

    /// No wound takes him past the end of a round, and between rounds he blocks everything.
    fn defend(&mut self, strike: &Strike, ai: &mut AiContext) -> Defence {
        let left_in_round = self.health_left_in_round(ai.health);
        let is_between_rounds = self.state != MarrowState::Fighting || left_in_round <= 0;
        match ai.guard(strike) {
            Defence::TakeDamage(_) if is_between_rounds => ai.block(),
            Defence::TakeDamage(damage) => Defence::TakeDamage(damage.min(left_in_round)),
            other => other,
        }
    }

    fn objective(&self, me: &Object, health: Tally) -> Option<Objective> {
        let steps = health.percent() + SOLVER_STEPS_PER_ROUND * self.rounds_to_come();
        let can_be_reached = self.is_bridged && self.state == MarrowState::Fighting;
        Some(if can_be_reached { Objective::at(me, steps) } else { Objective::elsewhere(steps) })
    }
}

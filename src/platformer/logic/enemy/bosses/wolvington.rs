//! Wolvington casts volleys high and low, and sprints into an uppercut. He hops away from nearly every blow,
//! and so is caught only while he is busy.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::platformer::content::rules::StrikeKind;
use crate::platformer::logic::enemy::{AiContext, AttackHeight, EnemyAction, EnemyAi, NearThreat};
use crate::platformer::world::Strike;

const TACTIC_PERCENT: [(WolvingtonTactic, i32); 3] =
    [(WolvingtonTactic::Cast, 10), (WolvingtonTactic::Sprint, 20), (WolvingtonTactic::Approach, 70)];
const BETWEEN_TACTICS_MS: RangeInclusive<i32> = 300..=300;
/// Each cast draws a number up to this. An odd one is a low shot, and this one is the last of the volley.
const LAST_CAST_DRAW: i32 = 3;
const SPRINT_SPEED: i32 = 480;
const EVADES_PERCENT: u32 = 99;

#[derive(Clone, Copy)]
enum WolvingtonTactic {
    Cast,
    Sprint,
    Approach,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wolvington {
    #[default]
    Stalking,
    Casting,
    /// He has been hurt, and sprints next.
    Provoked,
    Sprinting,
}

impl Wolvington {
    fn stalk(&mut self, hero_distance: i32, ai: &mut AiContext) -> EnemyAction {
        if ai.can_reach_hero() {
            return if ai.coin_flip() { ai.melee() } else { ai.step_back() };
        }
        if ai.is_cooling_down() {
            return ai.approach();
        }
        ai.start_cooldown(BETWEEN_TACTICS_MS);
        match ai.choose(TACTIC_PERCENT) {
            WolvingtonTactic::Cast => self.cast(ai),
            WolvingtonTactic::Sprint => self.sprint(hero_distance, ai),
            WolvingtonTactic::Approach => ai.approach(),
        }
    }

    fn cast(&mut self, ai: &mut AiContext) -> EnemyAction {
        let draw = ai.roll(0..=LAST_CAST_DRAW);
        *self = if draw == LAST_CAST_DRAW { Self::Stalking } else { Self::Casting };
        ai.shoot_aimed(AttackHeight::low_if(draw % 2 == 1))
    }

    fn sprint(&mut self, hero_distance: i32, ai: &mut AiContext) -> EnemyAction {
        *self = Self::Sprinting;
        ai.run_at_hero((hero_distance - ai.rules.reach.x).max(0), SPRINT_SPEED)
    }
}

impl EnemyAi for Wolvington {
    const IS_BOSS: bool = true;

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        let Some(distance) = ai.hero_distance() else { return ai.idle() };
        match self {
            Self::Stalking => self.stalk(distance, ai),
            Self::Casting => self.cast(ai),
            Self::Provoked => self.sprint(distance, ai),
            Self::Sprinting => {
                *self = Self::Stalking;
                ai.melee()
            }
        }
    }

    fn evade(&mut self, threat: NearThreat, ai: &mut AiContext) -> Option<EnemyAction> {
        let hops = !threat.is_shot && *self == Self::Stalking && ai.chance(EVADES_PERCENT);
        if hops { ai.hop_back("JUMP") } else { None }
    }

    fn on_wound(&mut self, strike: &Strike) {
        *self = if strike.kind == StrikeKind::Thrown { Self::Casting } else { Self::Provoked };
    }
}

//! Katherine whips from afar, stabs up close, and somersaults over the hero.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::logic::enemy::{AiContext, EnemyAction, EnemyAi, NearThreat};

const WHIP_RANGE_PX: i32 = 200;
/// Within whip range, and too far to stab.
const TACTIC_PERCENT: [(KatherineTactic, i32); 3] =
    [(KatherineTactic::Whip, 40), (KatherineTactic::Somersault, 20), (KatherineTactic::CloseIn, 40)];
/// She closes in by one part in this many of the way.
const CLOSE_IN_DIVISOR: i32 = 3;

const FLIP_BEYOND_HERO_PX: RangeInclusive<i32> = 200..=400;
/// With less floor than this behind the hero, she flips backwards.
const LEAST_ROOM_BEYOND_HERO_PX: i32 = 50;
const BACK_FLIP_PX: i32 = 200;
const FLIP_HEIGHT_PX: i32 = 120;
const EVADES_BLOWS_WITHIN_PX: i32 = 100;
const EVADES_PERCENT: u32 = 20;

#[derive(Clone, Copy)]
enum KatherineTactic {
    Whip,
    Somersault,
    CloseIn,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Katherine {
    /// She is in the air, and has a landing to play.
    is_flipping: bool,
}

impl Katherine {
    /// To well beyond the hero, or else away from him. `None` if the floor allows neither.
    fn somersault(&mut self, hero_distance: i32, ai: &mut AiContext) -> Option<EnemyAction> {
        ai.face_hero();
        let wanted_px = hero_distance + ai.roll(FLIP_BEYOND_HERO_PX);
        let room = ai.room(ai.heading(), wanted_px);
        let px = if room > hero_distance + LEAST_ROOM_BEYOND_HERO_PX { room } else { -BACK_FLIP_PX };
        let flip = ai.hop("FLIP2", px, FLIP_HEIGHT_PX)?;
        self.is_flipping = true;
        ai.cry(key!("flip"));
        Some(flip)
    }
}

impl EnemyAi for Katherine {
    const IS_BOSS: bool = true;

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if self.is_flipping {
            self.is_flipping = false;
            return ai.perform("FLIP3");
        }
        let Some(distance) = ai.hero_distance() else { return ai.idle() };
        if distance >= WHIP_RANGE_PX {
            return ai.approach();
        }
        if ai.is_cooling_down() {
            return ai.stand_ready();
        }
        if ai.can_reach_hero() {
            return if ai.coin_flip() { ai.melee() } else { ai.step_back() };
        }
        match ai.choose(TACTIC_PERCENT) {
            KatherineTactic::Whip => ai.strike(key!("whip")),
            KatherineTactic::Somersault => self.somersault(distance, ai).unwrap_or(EnemyAction::OneTick),
            KatherineTactic::CloseIn => ai.run_at_hero(distance / CLOSE_IN_DIVISOR, ai.rules.pace_speed),
        }
    }

    fn evade(&mut self, threat: NearThreat, ai: &mut AiContext) -> Option<EnemyAction> {
        let flips =
            !threat.is_shot && threat.distance_px < EVADES_BLOWS_WITHIN_PX && ai.chance(EVADES_PERCENT);
        if flips { self.somersault(threat.distance_px, ai) } else { None }
    }
}

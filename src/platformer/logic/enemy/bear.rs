//! The bear sailor swipes at arm's length, and hugs anyone closer.

use std::ops::RangeInclusive;

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};

const HUGS_WITHIN: IVec2 = ivec2(50, 20);
const CLOSE_IN_PX: i32 = 40;
const CLOSE_IN_SPEED: i32 = 150;
const PAUSE_MS: RangeInclusive<i32> = 300..=600;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bear;

impl EnemyAi for Bear {
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if !ai.can_reach_hero() {
            return ai.chase_or_patrol();
        }
        if ai.is_cooling_down() {
            return ai.stand_ready();
        }
        if ai.hero_within(HUGS_WITHIN).is_some() {
            ai.face_hero();
            return ai.grab();
        }
        if ai.coin_flip() {
            return ai.melee();
        }
        if ai.coin_flip() { ai.run("ADVANCE", CLOSE_IN_PX, CLOSE_IN_SPEED) } else { ai.pause(PAUSE_MS) }
    }
}

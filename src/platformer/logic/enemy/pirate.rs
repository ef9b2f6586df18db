//! Red Tail's pirate slashes fast up close, and now and then at the air as he comes.

use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::units::Millis;

const FEINTS_WITHIN_PX: i32 = 200;
const BETWEEN_FEINTS: Millis = Millis(2000);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pirate {
    /// The clock from which he may slash at the air again.
    feints_at: u32,
}

impl EnemyAi for Pirate {
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if ai.can_reach_hero() {
            return if ai.is_cooling_down() { ai.stand_ready() } else { ai.melee() };
        }
        if ai.clock() >= self.feints_at && ai.hero_distance().is_some_and(|px| px < FEINTS_WITHIN_PX) {
            self.feints_at = ai.clock() + BETWEEN_FEINTS.ticks();
            return ai.melee();
        }
        ai.chase_or_patrol()
    }
}

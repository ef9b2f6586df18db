//! The mercat sends a bolt at anyone in sight, however near, and stabs only when it has no clear shot.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};

const BOLT_COOLDOWN_MS: RangeInclusive<i32> = 1300..=2300;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mercat;

impl EnemyAi for Mercat {
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if !ai.has_clear_shot() && !ai.can_reach_hero() {
            ai.chase_or_patrol()
        } else if ai.is_cooling_down() {
            ai.stand_ready()
        } else if ai.has_clear_shot() {
            ai.call_out();
            ai.start_cooldown(BOLT_COOLDOWN_MS);
            ai.shoot()
        } else {
            ai.melee()
        }
    }
}

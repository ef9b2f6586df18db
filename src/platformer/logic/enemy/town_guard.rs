//! The town guard closes in, and then strikes or gives ground at even odds.

use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TownGuard;

impl EnemyAi for TownGuard {
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if !ai.can_reach_hero() {
            ai.chase_or_patrol()
        } else if ai.is_cooling_down() {
            ai.stand_ready()
        } else if ai.coin_flip() {
            ai.melee()
        } else {
            ai.step_back()
        }
    }
}

//! The officer keeps to his patrol, and thrusts without pause at anyone in reach.

use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Officer;

impl EnemyAi for Officer {
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if !ai.can_reach_hero() {
            return ai.patrol();
        }
        ai.call_out();
        ai.melee()
    }
}

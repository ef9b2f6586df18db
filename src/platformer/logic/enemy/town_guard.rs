use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};

/// Closes in, and then strikes or gives ground at even odds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TownGuard;

impl EnemyAi for TownGuard {
    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        if !turn.can_reach() {
            turn.roam()
        } else if !turn.is_rested() {
            turn.square_up()
        } else if turn.percent(50) {
            turn.melee()
        } else {
            turn.step_back()
        }
    }
}

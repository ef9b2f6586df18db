use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};

/// A swordsman who minds his beat, and thrusts without pause at anyone in reach.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Officer;

impl EnemyAi for Officer {
    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        if !turn.can_reach() {
            return turn.patrol();
        }
        turn.call_out();
        turn.melee()
    }
}

use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};

/// Sends a bolt at anyone in sight, however near, and stabs only at those who are not.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mercat;

impl EnemyAi for Mercat {
    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        if !turn.has_sight() && !turn.can_reach() {
            turn.roam()
        } else if !turn.is_rested() {
            turn.square_up()
        } else if turn.has_sight() {
            turn.call_out();
            turn.tire(1300, 2300);
            turn.shoot(false)
        } else {
            turn.melee()
        }
    }
}

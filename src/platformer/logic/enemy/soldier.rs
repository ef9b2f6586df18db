use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};

/// Shoots on sight, and strikes anyone too close for that if he can. Knife throwers and archers are soldiers too.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Soldier;

impl EnemyAi for Soldier {
    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        if turn.can_reach() {
            turn.melee()
        } else if turn.has_sight() {
            turn.call_out();
            turn.shoot(turn.hero.is_ducking())
        } else {
            turn.roam()
        }
    }
}

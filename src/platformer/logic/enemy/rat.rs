use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};

/// Throws bombs on sight, and drops them on anyone who passes below.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rat;

impl EnemyAi for Rat {
    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        if turn.has_sight() {
            turn.shoot(false)
        } else if turn.hero_within(turn.cx.rules.world.enemy.bombing_reach).is_some_and(|offset| offset.y > 0)
        {
            turn.shoot(true)
        } else {
            turn.patrol()
        }
    }
}

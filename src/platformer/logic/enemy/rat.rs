use serde::{Deserialize, Serialize};

use super::{Mind, Move, Turn};

/// Throws bombs on sight, and drops them on anyone who passes below.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rat;

impl Mind for Rat {
    fn decide(&mut self, turn: &mut Turn) -> Move {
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

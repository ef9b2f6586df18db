use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::units::Millis;

const FEINTS_WITHIN_PX: i32 = 200;
const BETWEEN_FEINTS: Millis = Millis(2000);

/// Slashes fast up close, and now and then at the air as he comes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pirate {
    feints_at: u32,
}

impl EnemyAi for Pirate {
    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        let clock = turn.cx.shared.clock;
        if turn.can_reach() {
            return if turn.is_rested() { turn.melee() } else { turn.square_up() };
        }
        if clock >= self.feints_at && turn.range().is_some_and(|px| px < FEINTS_WITHIN_PX) {
            self.feints_at = clock + BETWEEN_FEINTS.ticks();
            return turn.melee();
        }
        turn.roam()
    }
}

use serde::{Deserialize, Serialize};

use super::{Mind, Move, Turn};

/// A swordsman who minds his beat, and thrusts without pause at anyone in reach.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Officer {
    has_spoken: bool,
}

impl Mind for Officer {
    fn decide(&mut self, turn: &mut Turn) -> Move {
        if turn.hero_within(turn.rules.reach).is_none() {
            return turn.patrol();
        }
        self.has_spoken = self.has_spoken || turn.call_out();
        turn.melee()
    }
}

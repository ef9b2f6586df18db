use serde::{Deserialize, Serialize};

use super::{Mind, Move, Turn};

/// A swordsman who minds his beat, and thrusts without pause at anyone in reach.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Officer;

impl Mind for Officer {
    fn decide(&mut self, turn: &mut Turn) -> Move {
        if !turn.can_reach() {
            return turn.patrol();
        }
        turn.call_out();
        turn.melee()
    }
}

use serde::{Deserialize, Serialize};

use super::{Mind, Move, Turn};

/// A musketeer who shoots on sight, and clubs anyone too close for that.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Soldier {
    has_spoken: bool,
}

impl Mind for Soldier {
    fn decide(&mut self, turn: &mut Turn) -> Move {
        if turn.hero_within(turn.rules.reach).is_some() {
            turn.melee()
        } else if turn.has_sight() {
            self.has_spoken = self.has_spoken || turn.call_out();
            turn.shoot(turn.hero.is_ducking())
        } else if turn.hero_within(turn.rules.notice).is_some() {
            turn.approach()
        } else {
            turn.patrol()
        }
    }
}

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};

const HUGS_WITHIN: IVec2 = ivec2(50, 20);

/// Swipes at arm's length, and hugs anyone closer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bear;

impl EnemyAi for Bear {
    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        if !turn.can_reach() {
            turn.roam()
        } else if !turn.is_rested() {
            turn.square_up()
        } else if turn.hero_within(HUGS_WITHIN).is_some() {
            turn.face_hero();
            turn.grab()
        } else if turn.percent(50) {
            turn.melee()
        } else if turn.percent(50) {
            turn.stride("ADVANCE", 40, 150, false)
        } else {
            turn.pause(300, 600)
        }
    }
}

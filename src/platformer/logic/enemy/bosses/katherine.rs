use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::logic::enemy::Threat;
use crate::platformer::logic::enemy::{AiContext, EnemyAction, EnemyAi};

const WHIP_RANGE_PX: i32 = 200;
const FLIPS_FROM_WITHIN_PX: i32 = 100;

/// Whips from afar, stabs up close, and somersaults over him.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Katherine {
    is_flipping: bool,
}

impl Katherine {
    /// To well beyond him, or else away from him, as the floor allows.
    fn somersault(&mut self, px: i32, turn: &mut AiContext) -> Option<EnemyAction> {
        turn.face_hero();
        let beyond = px + turn.roll(200, 400);
        let clears_him = turn.room(turn.heading(), beyond) > px + FLIPS_FROM_WITHIN_PX / 2;
        let flip = turn.hop(
            "FLIP2",
            if clears_him { turn.room(turn.heading(), beyond) } else { -WHIP_RANGE_PX },
            120,
        )?;
        self.is_flipping = true;
        turn.cry(key!("flip"));
        Some(flip)
    }
}

impl EnemyAi for Katherine {
    const IS_BOSS: bool = true;

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        if std::mem::take(&mut self.is_flipping) {
            return turn.perform("FLIP3");
        }
        match turn.range() {
            None => turn.stand(0),
            Some(WHIP_RANGE_PX..) => turn.approach(),
            Some(_) if !turn.is_rested() => turn.square_up(),
            Some(_) if turn.can_reach() => {
                if turn.percent(50) {
                    turn.melee()
                } else {
                    turn.step_back()
                }
            }
            Some(px) => match turn.roll(0, 99) {
                ..40 => turn.strike(key!("whip")),
                40..60 => self.somersault(px, turn).unwrap_or(EnemyAction::Patrol),
                _ => {
                    turn.face_hero();
                    turn.stride(&turn.rules.pace, px / 3, turn.rules.pace_speed, false)
                }
            },
        }
    }

    fn evade(&mut self, threat: Threat, turn: &mut AiContext) -> Option<EnemyAction> {
        let flips = !threat.is_shot && threat.range < FLIPS_FROM_WITHIN_PX && turn.percent(20);
        if flips { self.somersault(threat.range, turn) } else { None }
    }
}

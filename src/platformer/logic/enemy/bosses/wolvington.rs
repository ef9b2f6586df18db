use serde::{Deserialize, Serialize};

use crate::platformer::logic::enemy::Threat;
use crate::platformer::logic::enemy::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::world::{Strike, StrikeKind};

const SPRINT_SPEED: i32 = 480;

/// Casts volleys high and low, and sprints into an uppercut. He is caught only while he is busy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wolvington {
    #[default]
    Stalking,
    Casting,
    Provoked,
    Sprinting,
}

impl Wolvington {
    fn cast(&mut self, turn: &mut AiContext) -> EnemyAction {
        let draw = turn.roll(0, 3);
        *self = if draw == 3 { Self::Stalking } else { Self::Casting };
        turn.shoot(draw % 2 == 1)
    }

    fn sprint(&mut self, px: i32, turn: &mut AiContext) -> EnemyAction {
        *self = Self::Sprinting;
        turn.face_hero();
        turn.stride(&turn.rules.pace, (px - turn.rules.reach.x).max(0), SPRINT_SPEED, false)
    }
}

impl EnemyAi for Wolvington {
    const IS_BOSS: bool = true;

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        let Some(px) = turn.range() else { return turn.stand(0) };
        match std::mem::take(self) {
            Self::Casting => self.cast(turn),
            Self::Provoked => self.sprint(px, turn),
            Self::Sprinting => turn.melee(),
            Self::Stalking if turn.can_reach() => {
                if turn.percent(50) {
                    turn.melee()
                } else {
                    turn.step_back()
                }
            }
            Self::Stalking if !turn.is_rested() => turn.approach(),
            Self::Stalking => {
                turn.tire(300, 300);
                match turn.roll(0, 99) {
                    ..10 => self.cast(turn),
                    10..30 => self.sprint(px, turn),
                    _ => turn.approach(),
                }
            }
        }
    }

    fn evade(&mut self, threat: Threat, turn: &mut AiContext) -> Option<EnemyAction> {
        if !threat.is_shot && *self == Self::Stalking && turn.percent(99) {
            turn.hop_back("JUMP")
        } else {
            None
        }
    }

    fn wounded(&mut self, strike: &Strike) {
        *self = if strike.source == StrikeKind::Thrown { Self::Casting } else { Self::Provoked };
    }
}

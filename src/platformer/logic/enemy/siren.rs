use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::logic::Projectile;
use crate::platformer::units::Millis;

const SCREAMS: u32 = 4;
const BETWEEN_SCREAMS: Millis = Millis(300);

/// Sings, even through walls. Her screams do no harm, but leave him helpless.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Siren {
    /// Ticks since her song began.
    singing: Option<u32>,
}

impl EnemyAi for Siren {
    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        self.singing = None;
        let Some(shot) = turn.rules.shot.as_ref().filter(|_| turn.range().is_some()) else {
            return turn.patrol();
        };
        if !turn.is_rested() {
            return turn.pause(1000, 2000);
        }
        let wait = shot.wait.get(turn.cx.level.number).0;
        self.singing = Some(0);
        turn.tire(wait, wait);
        turn.face_hero();
        turn.cx.sound_at(shot.sound, turn.me.px());
        turn.perform(&shot.animation)
    }

    fn watch(&mut self, turn: &mut AiContext) {
        let Some((ticks, shot)) = self.singing.as_mut().zip(turn.rules.shot.as_ref()) else { return };
        if shot.frame == Some(turn.me.sprite.frame) {
            if ticks.is_multiple_of(BETWEEN_SCREAMS.ticks()) && *ticks / BETWEEN_SCREAMS.ticks() < SCREAMS {
                Projectile::launch(shot.projectile, turn.me, shot.muzzle, None, turn.cx);
            }
            *ticks += 1;
        }
    }
}

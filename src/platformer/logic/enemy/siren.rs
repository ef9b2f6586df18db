//! The siren sings, even through walls. Her screams do no harm, but take the hero's controls away.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::logic::Projectile;
use crate::platformer::units::Millis;

const SCREAMS_IN_A_SONG: u32 = 4;
const BETWEEN_SCREAMS: Millis = Millis(300);
const PAUSE_MS: RangeInclusive<i32> = 1000..=2000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Siren {
    /// While she sings: the ticks for which her shot's frame has been on show.
    singing: Option<u32>,
}

impl EnemyAi for Siren {
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        self.singing = None;
        let Some(scream) = &ai.rules.shot else { return ai.patrol() };
        if !ai.notices_hero() {
            return ai.patrol();
        }
        if ai.is_cooling_down() {
            return ai.pause(PAUSE_MS);
        }
        let Millis(wait) = scream.wait.get(ai.cx.level.number);
        self.singing = Some(0);
        ai.start_cooldown(wait..=wait);
        ai.face_hero();
        ai.cx.sound_at(scream.sound, ai.me.px());
        ai.perform(&scream.animation)
    }

    fn every_tick(&mut self, ai: &mut AiContext) {
        let Some(ticks) = &mut self.singing else { return };
        let Some(scream) = &ai.rules.shot else { return };
        if scream.frame != Some(ai.me.sprite.frame) {
            return;
        }
        let interval = BETWEEN_SCREAMS.ticks();
        if ticks.is_multiple_of(interval) && *ticks / interval < SCREAMS_IN_A_SONG {
            Projectile::launch(scream.projectile, ai.me, scream.muzzle, None, ai.cx);
        }
        *ticks += 1;
    }
}

//! One of Aquatis's tentacles swipes or grabs at anyone in front of it. One hit fells it for a while.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::logic::enemy::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::platformer::units::Millis;
use crate::platformer::world::{ArenaSignal, Strike};

const COOLDOWN_MS: RangeInclusive<i32> = 1000..=1300;
/// It grabs otherwise.
const SWIPE_PERCENT: u32 = 75;
const REGROWS_AFTER: Millis = Millis(20_000);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tentacle {
    /// The clock at which it grows again.
    felled_until: Option<u32>,
    attempt: u32,
}

impl Tentacle {
    fn fall(&mut self, ai: &mut AiContext) -> EnemyAction {
        self.felled_until = Some(ai.clock() + REGROWS_AFTER.ticks());
        ai.cx.any_sound_of(&ai.rules.death_sounds, ai.me);
        ai.perform(&ai.rules.dying)
    }

    fn regrow(&mut self, ai: &mut AiContext) -> EnemyAction {
        self.felled_until = None;
        ai.cry(key!("grow"));
        ai.perform("RESPAWN")
    }
}

impl EnemyAi for Tentacle {
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        let is_new_attempt = ai.cx.is_new_attempt(&mut self.attempt);
        let aquatis_is_dead = ai.cx.shared.is_boss_beaten();
        if let Some(until) = self.felled_until {
            let is_due = ai.clock() >= until || ai.hears(ArenaSignal::Frenzy) || is_new_attempt;
            let regrows = is_due && !aquatis_is_dead;
            ai.me.sprite.hidden = !regrows;
            return if regrows { self.regrow(ai) } else { EnemyAction::OneTick };
        }
        if aquatis_is_dead {
            return self.fall(ai);
        }

        let has_prey = ai.hero_within(ai.rules.reach).is_some_and(|offset| ai.is_ahead(offset));
        if !has_prey || ai.is_cooling_down() {
            return ai.idle();
        }
        ai.start_cooldown(COOLDOWN_MS);
        if ai.chance(SWIPE_PERCENT) { ai.melee() } else { ai.grab() }
    }

    fn defend(&mut self, strike: &Strike, ai: &mut AiContext) -> Defence {
        if ai.hears(ArenaSignal::Frenzy) {
            return Defence::Miss;
        }
        ai.show_hit(strike);
        Defence::Absorb(self.fall(ai))
    }

    fn is_untouchable(&self) -> bool {
        self.felled_until.is_some()
    }
}

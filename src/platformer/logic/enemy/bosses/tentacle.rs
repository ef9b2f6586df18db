use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::logic::Flash;
use crate::platformer::logic::enemy::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::platformer::units::Millis;
use crate::platformer::world::{ArenaSignal, Strike};

const REGROWS_AFTER: Millis = Millis(20_000);

/// One of Aquatis's. It swipes or grabs at anyone in front of it, and one hit fells it for a while.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tentacle {
    /// The clock at which it grows again.
    felled_until: Option<u32>,
    attempt: u32,
}

impl EnemyAi for Tentacle {
    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        let (shared, is_new_attempt) = (&turn.cx.shared, turn.cx.is_new_attempt(&mut self.attempt));
        let is_lost = shared.boss.is_some_and(|boss| boss.now == 0);
        if let Some(until) = self.felled_until {
            turn.me.sprite.hidden = is_lost
                || shared.clock < until && !shared.signals.hear(ArenaSignal::Frenzy) && !is_new_attempt;
            if turn.me.sprite.hidden {
                return EnemyAction::Patrol;
            }
            self.felled_until = None;
            turn.cry(key!("grow"));
            return turn.perform("RESPAWN");
        }
        if is_lost {
            return self.fall(turn);
        }
        if !turn.is_rested()
            || turn.hero_within(turn.rules.reach).is_none_or(|offset| offset.x.signum() != turn.heading())
        {
            return turn.stand(0);
        }
        turn.tire(1000, 1300);
        if turn.percent(75) { turn.melee() } else { turn.grab() }
    }

    fn defend(&mut self, strike: &Strike, turn: &mut AiContext) -> Defence {
        if turn.cx.shared.signals.hear(ArenaSignal::Frenzy) {
            return Defence::Miss;
        }
        Flash::of_hit(key!("enemy_hit"), turn.me, strike, turn.cx);
        Defence::Answer(self.fall(turn))
    }

    fn is_elusive(&self) -> bool {
        self.felled_until.is_some()
    }
}

impl Tentacle {
    fn fall(&mut self, turn: &mut AiContext) -> EnemyAction {
        self.felled_until = Some(turn.cx.shared.clock + REGROWS_AFTER.ticks());
        turn.cx.any_sound_of(&turn.rules.death_sounds, turn.me);
        turn.perform(&turn.rules.dying)
    }
}

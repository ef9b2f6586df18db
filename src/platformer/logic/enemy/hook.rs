use serde::{Deserialize, Serialize};

use super::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::base::TICKS_PER_SECOND;
use crate::platformer::content::key;
use crate::platformer::units::Millis;
use crate::platformer::world::{Strike, StrikeKind};

const SWINGS_WITHIN_PX: i32 = 300;
const HOLDS_OUT: Millis = Millis(2000);

/// Swings a hook from afar, stabs up close, and answers every wound at once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hook {
    counters: bool,
    holds_hook_out: bool,
}

impl EnemyAi for Hook {
    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        self.holds_hook_out = false;
        if std::mem::take(&mut self.counters) || turn.can_reach() && turn.is_rested() {
            turn.melee()
        } else if turn.can_reach() {
            turn.square_up()
        } else if !turn.is_rested() || turn.range().is_none_or(|px| px > SWINGS_WITHIN_PX) {
            turn.roam()
        } else if turn.chances(key!("hold_out")) {
            self.holds_hook_out = true;
            turn.face_hero();
            turn.perform("BLOCK");
            EnemyAction::Wait(HOLDS_OUT.ticks())
        } else {
            turn.strike(key!("hook"))
        }
    }

    fn watch(&mut self, turn: &mut AiContext) {
        if self.holds_hook_out {
            let area = turn.me.picture(&turn.cx.level.assets);
            turn.cx.strike(Strike::by(turn.me, StrikeKind::EnemyBlow, area, turn.rules.touch_damage, 0));
        }
    }

    fn defend(&mut self, strike: &Strike, turn: &mut AiContext) -> Defence {
        if self.holds_hook_out && strike.source == StrikeKind::Bullet {
            turn.block()
        } else {
            turn.guard(strike)
        }
    }

    fn wounded(&mut self, strike: &Strike) {
        (self.counters, self.holds_hook_out) = (strike.source == StrikeKind::Blow, false);
    }

    /// For one fifth of each second he slips out of the hero's hands.
    fn is_liftable(&self, clock: u32) -> bool {
        clock % TICKS_PER_SECOND >= TICKS_PER_SECOND / 5
    }
}

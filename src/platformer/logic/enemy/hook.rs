//! Crazy Hook swings a hook from afar, stabs up close, and answers every blow at once.

use serde::{Deserialize, Serialize};

use super::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::base::TICKS_PER_SECOND;
use crate::platformer::content::key;
use crate::platformer::content::rules::StrikeKind;
use crate::platformer::units::Millis;
use crate::platformer::world::Strike;

const SWINGS_WITHIN_PX: i32 = 300;
const HOLDS_HOOK_OUT_FOR: Millis = Millis(2000);
/// In the original one lift in five fails. Here a lift fails during the first fifth of each second.
const SLIPPERY_TICKS: u32 = TICKS_PER_SECOND / 5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hook {
    /// He has been hit, and strikes back next.
    counters: bool,
    /// Meanwhile his whole picture hurts, and he parries bullets.
    holds_hook_out: bool,
}

impl EnemyAi for Hook {
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        self.holds_hook_out = false;
        if self.counters {
            self.counters = false;
            return ai.melee();
        }
        if ai.can_reach_hero() {
            return if ai.is_cooling_down() { ai.stand_ready() } else { ai.melee() };
        }
        if ai.is_cooling_down() || ai.hero_distance().is_none_or(|px| px > SWINGS_WITHIN_PX) {
            return ai.chase_or_patrol();
        }
        if ai.table_chance(key!("hold_out")) {
            self.holds_hook_out = true;
            ai.face_hero();
            ai.play("BLOCK");
            return EnemyAction::Wait(HOLDS_HOOK_OUT_FOR.ticks());
        }
        ai.strike(key!("hook"))
    }

    fn every_tick(&mut self, ai: &mut AiContext) {
        if self.holds_hook_out {
            ai.hurt_on_touch(ai.me.picture_box(&ai.cx.level.assets), ai.rules.touch_damage);
        }
    }

    fn defend(&mut self, strike: &Strike, ai: &mut AiContext) -> Defence {
        if self.holds_hook_out && strike.kind == StrikeKind::Bullet { ai.block() } else { ai.guard(strike) }
    }

    fn on_wound(&mut self, strike: &Strike) {
        self.counters = strike.kind == StrikeKind::Blow;
        self.holds_hook_out = false;
    }

    fn is_liftable(&self, clock: u32) -> bool {
        clock % TICKS_PER_SECOND >= SLIPPERY_TICKS
    }
}

//! King Aquatis never moves. Weapons only make him flinch; what hurts him is his own roof, which the hero
//! brings down with dynamite (see `arena/grotto.rs`). Each wound sends him into a frenzy.

use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::content::rules::StrikeKind;
use crate::platformer::logic::Objective;
use crate::platformer::logic::enemy::{AiContext, AttackHeight, Defence, EnemyAction, EnemyAi};
use crate::platformer::units::{Millis, count_down};
use crate::platformer::world::{ArenaSignal, Object, Strike, Tally};

const PUNCHES_BACK_PERCENT: u32 = 85;
const FLINCHES_TO_COWER: u8 = 3;
const COWERS_FOR: Millis = Millis(4000);
const FRENZY: Millis = Millis(4000);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Aquatis {
    flinches: u8,
    punches_back: bool,
    /// Meanwhile he punches high and low in turn, and neither he nor his tentacles can be hurt by weapons.
    frenzy_ticks: u32,
    punched_low: bool,
}

impl Aquatis {
    /// He does not turn round.
    fn punch(&mut self, aim: AttackHeight, ai: &mut AiContext) -> EnemyAction {
        let was_mirrored = ai.me.sprite.mirrored;
        let punch = ai.melee_aimed(aim);
        ai.me.sprite.mirrored = was_mirrored;
        self.punched_low = aim == AttackHeight::Low;
        punch
    }
}

impl EnemyAi for Aquatis {
    const IS_BOSS: bool = true;

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if self.frenzy_ticks > 0 {
            return self.punch(AttackHeight::low_if(!self.punched_low), ai);
        }
        if self.flinches >= FLINCHES_TO_COWER {
            self.flinches = 0;
            self.punches_back = false;
            ai.keep_playing("IDLE3");
            return EnemyAction::Wait(COWERS_FOR.ticks());
        }
        if self.punches_back || (ai.can_reach_hero() && !ai.is_cooling_down()) {
            self.punches_back = false;
            return self.punch(AttackHeight::low_if(ai.coin_flip()), ai);
        }
        ai.idle()
    }

    fn every_tick(&mut self, ai: &mut AiContext) {
        if !count_down(&mut self.frenzy_ticks) {
            ai.send(ArenaSignal::Frenzy);
        }
    }

    fn defend(&mut self, strike: &Strike, ai: &mut AiContext) -> Defence {
        let is_stalactite = strike.kind == StrikeKind::Hazard;
        if is_stalactite {
            return Defence::TakeDamage(strike.damage);
        }
        let is_cowering = matches!(ai.current, EnemyAction::Wait(_));
        if self.frenzy_ticks > 0 || is_cowering {
            return Defence::Miss;
        }
        self.flinches += 1;
        self.punches_back = ai.chance(PUNCHES_BACK_PERCENT);
        ai.cry(key!("flinch"));
        Defence::Absorb(ai.perform("HITHIGH"))
    }

    fn on_wound(&mut self, _: &Strike) {
        self.frenzy_ticks = FRENZY.ticks();
    }

    fn objective(&self, _: &Object, health: Tally) -> Option<Objective> {
        Some(Objective::elsewhere(Objective::PER_HARD_WON_PERCENT * health.percent()))
    }
}

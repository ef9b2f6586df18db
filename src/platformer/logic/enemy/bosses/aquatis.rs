use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::logic::Objective;
use crate::platformer::logic::enemy::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::platformer::units::{Millis, count_down};
use crate::platformer::world::{ArenaSignal, Object, Strike, StrikeKind, Tally};

const FLINCHES_TO_COWER: u8 = 3;
const COWERS: Millis = Millis(4000);
const FRENZY: Millis = Millis(4000);

/// Never moves. Weapons only make him flinch; his own roof is what hurts him, and sends him into a frenzy.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Aquatis {
    flinches: u8,
    punches_back: bool,
    frenzy_ticks: u32,
    punched_low: bool,
}

impl Aquatis {
    /// He does not turn round.
    fn punch(&mut self, low: bool, turn: &mut AiContext) -> EnemyAction {
        let mirrored = turn.me.sprite.mirrored;
        let punch = turn.strike(if low { key!("low_melee") } else { key!("melee") });
        (self.punched_low, turn.me.sprite.mirrored) = (low, mirrored);
        punch
    }
}

impl EnemyAi for Aquatis {
    const IS_BOSS: bool = true;

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        if self.frenzy_ticks > 0 {
            self.punch(!self.punched_low, turn)
        } else if self.flinches >= FLINCHES_TO_COWER {
            (self.flinches, self.punches_back) = (0, false);
            turn.pose("IDLE3");
            EnemyAction::Wait(COWERS.ticks())
        } else if std::mem::take(&mut self.punches_back) || turn.can_reach() && turn.is_rested() {
            self.punch(turn.percent(50), turn)
        } else {
            turn.stand(0)
        }
    }

    fn watch(&mut self, turn: &mut AiContext) {
        if !count_down(&mut self.frenzy_ticks) {
            turn.cx.shared.signals.send(ArenaSignal::Frenzy);
        }
    }

    fn defend(&mut self, strike: &Strike, turn: &mut AiContext) -> Defence {
        if strike.source == StrikeKind::Hazard {
            return Defence::Suffer(strike.damage);
        }
        if self.frenzy_ticks > 0 || matches!(turn.current, EnemyAction::Wait(_)) {
            return Defence::Miss;
        }
        (self.flinches, self.punches_back) = (self.flinches + 1, turn.percent(85));
        turn.cry(key!("flinch"));
        Defence::Answer(turn.perform("HITHIGH"))
    }

    fn wounded(&mut self, _: &Strike) {
        self.frenzy_ticks = FRENZY.ticks();
    }

    fn objective(&self, _: &Object, health: Tally) -> Option<Objective> {
        Some(Objective::elsewhere(3 * health.percent()))
    }
}

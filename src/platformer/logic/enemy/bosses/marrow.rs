use serde::{Deserialize, Serialize};

use crate::base::TICKS_PER_SECOND;
use crate::platformer::content::key;
use crate::platformer::logic::Objective;
use crate::platformer::logic::enemy::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::platformer::units::{Fine, Millis};
use crate::platformer::world::{ArenaSignal, Object, Strike, Tally};

const ROUNDS: i32 = 4;
const WAITS_FOR_PARROT: Millis = Millis(5000);
const CARRIED_OVER_PX: i32 = 60;
const CARRIED_TICKS: u32 = 110;

/// Shoots and stabs from one of two ledges. After each quarter of his health, his parrot carries him to the other.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Marrow {
    act: Act,
    rounds_lost: i32,
    is_bridged: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Act {
    #[default]
    Fighting,
    Whistling(u32),
    Carried,
}

impl Marrow {
    /// The health at which this round ends.
    fn floor(&self, health: Tally) -> i32 {
        health.full * (ROUNDS - 1 - self.rounds_lost) / ROUNDS
    }
}

impl EnemyAi for Marrow {
    const IS_BOSS: bool = true;

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        match self.act {
            Act::Fighting if turn.health.now <= self.floor(turn.health) => {
                (self.act, self.rounds_lost) =
                    (Act::Whistling(WAITS_FOR_PARROT.ticks()), self.rounds_lost + 1);
                turn.cry(key!("whistle"));
                turn.perform("IDLE1")
            }
            Act::Whistling(ticks) if ticks > 0 && !turn.cx.shared.signals.hear(ArenaSignal::Grasp) => {
                self.act = Act::Whistling(ticks - 1);
                turn.pose("IDLE2");
                EnemyAction::Patrol
            }
            Act::Whistling(_) => {
                self.act = Act::Carried;
                let hero_x = turn.hero.object.px().x;
                let to = [0, 1]
                    .map(|ledge| turn.station(ledge))
                    .into_iter()
                    .max_by_key(|ledge| (ledge.x - hero_x).abs());
                let to = Fine::from_px(to.unwrap_or(turn.patrol.home));
                EnemyAction::Leap {
                    from: turn.me.position,
                    to,
                    height: CARRIED_OVER_PX,
                    tick: 0,
                    ticks: CARRIED_TICKS,
                }
            }
            Act::Carried => {
                self.act = Act::Fighting;
                turn.pause(500, 500)
            }
            Act::Fighting if turn.range().is_none() => turn.stand(0),
            Act::Fighting if !turn.is_rested() => turn.square_up(),
            Act::Fighting if turn.can_reach() => turn.melee(),
            Act::Fighting => {
                let seconds = turn.roll(1, 4);
                turn.tire(1000 * seconds, 1000 * seconds);
                turn.shoot(false)
            }
        }
    }

    fn watch(&mut self, turn: &mut AiContext) {
        self.is_bridged = turn.cx.shared.signals.hear(ArenaSignal::Bridge);
        if self.act != Act::Fighting {
            turn.cx.shared.signals.send(ArenaSignal::Whistle);
        } else if turn.can_reach() {
            // He is no slower with his sword for having just fired.
            let soon = turn.cx.shared.clock + TICKS_PER_SECOND / 2;
            turn.memory.rested_at = turn.memory.rested_at.min(soon);
        }
    }

    fn defend(&mut self, strike: &Strike, turn: &mut AiContext) -> Defence {
        let left_in_round = turn.health.now - self.floor(turn.health);
        match turn.guard(strike) {
            Defence::Suffer(_) if self.act != Act::Fighting || left_in_round <= 0 => turn.block(),
            Defence::Suffer(damage) => Defence::Suffer(damage.min(left_in_round)),
            other => other,
        }
    }

    fn objective(&self, me: &Object, health: Tally) -> Option<Objective> {
        let steps = health.percent() + 30 * (ROUNDS - 1 - self.rounds_lost);
        Some(Objective::at(me, steps).when(self.is_bridged && self.act == Act::Fighting))
    }
}

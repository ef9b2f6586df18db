use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::logic::enemy::Recruit;
use crate::platformer::logic::enemy::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::platformer::logic::{Objective, Projectile};
use crate::platformer::world::{ArenaSignal, Object, Strike, Tally};

const HAND: IVec2 = ivec2(-75, -75);
const LANES_PX: [i32; 4] = [100, 225, 350, 475];
/// A bomb is this many tenths of a second in the air, on its way down to the dock.
const BOMB_FLIGHT: i32 = 13;
const BOMB_RISE_SPEED: i32 = 400;
const LARGEST_CREW: u8 = 2;
const CREW_ENTERS_AT: IVec2 = ivec2(140, -20);
const CREW_LEAP: IVec2 = ivec2(-480, -680);

/// Stays on his deck, and throws bombs, calls a pirate or works the gun's lever. Only that gun can hurt him.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Gabriel {
    act: Act,
    crew: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Act {
    #[default]
    Recovering,
    Idling,
    Vengeful,
    Bombing,
    Calling,
    Pulling,
}

fn throw_bombs(turn: &mut AiContext) {
    let spared = turn.roll(0, 3) as usize;
    for (_, px) in LANES_PX.iter().enumerate().filter(|lane| lane.0 != spared) {
        let velocity = turn.me.oriented(ivec2(-px * 10 / BOMB_FLIGHT, -BOMB_RISE_SPEED));
        Projectile::fire(key!("deck_bomb"), turn.me.px() + turn.me.oriented(HAND), velocity, turn.cx);
    }
}

impl EnemyAi for Gabriel {
    const IS_BOSS: bool = true;

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        let next;
        (self.act, next) = match self.act {
            _ if turn.range().is_none() => (Act::Recovering, turn.stand(0)),
            Act::Recovering => {
                let idle = if turn.percent(50) { "IDLE1" } else { "IDLE2" };
                (Act::Idling, turn.perform(idle))
            }
            Act::Vengeful => (Act::Bombing, turn.perform("STRIKE4")),
            Act::Idling => match turn.roll(0, 2) {
                0 => (Act::Bombing, turn.perform("STRIKE4")),
                1 if self.crew < LARGEST_CREW => (Act::Calling, turn.perform("STRIKE1")),
                _ => (Act::Pulling, turn.perform("STRIKE7")),
            },
            Act::Bombing => {
                throw_bombs(turn);
                (Act::Recovering, turn.perform("STRIKE6"))
            }
            Act::Calling => {
                self.crew += 1;
                turn.cry(key!("call"));
                let (from, velocity) = (turn.patrol.home + CREW_ENTERS_AT, CREW_LEAP);
                Recruit { kind: key!("RedTailPirate"), images: key!("crew"), from, velocity, loot: None }
                    .send(turn.cx);
                (Act::Recovering, turn.perform("STRIKE3"))
            }
            Act::Pulling => {
                turn.cx.shared.signals.send(ArenaSignal::LeverPulled);
                (Act::Recovering, EnemyAction::Patrol)
            }
        };
        next
    }

    fn watch(&mut self, turn: &mut AiContext) {
        self.crew = self.crew.saturating_sub(turn.cx.shared.signals.hear(ArenaSignal::EnemyDied).into());
    }

    fn defend(&mut self, strike: &Strike, turn: &mut AiContext) -> Defence {
        if strike.projectile == Some(key!("rising_ball")) {
            return Defence::Suffer(strike.damage);
        }
        self.act = Act::Idling;
        turn.block()
    }

    fn wounded(&mut self, _: &Strike) {
        self.act = Act::Vengeful;
    }

    fn objective(&self, _: &Object, health: Tally) -> Option<Objective> {
        Some(Objective::elsewhere(3 * health.percent()))
    }
}

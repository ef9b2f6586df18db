//! Gabriel stays on his deck, where he throws bombs, calls a pirate or works the lever of his gun, at even
//! odds. Only that gun can hurt him (see `arena/deck.rs`).

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::logic::enemy::{AiContext, Defence, EnemyAction, EnemyAi, Reinforcement};
use crate::platformer::logic::{Objective, Projectile};
use crate::platformer::units::Millis;
use crate::platformer::world::{ArenaSignal, Object, Strike, Tally};

/// From his position, as his art faces.
const HAND: IVec2 = ivec2(-75, -75);
/// From his hand. He bombs all of these but one.
const LANES_PX: [i32; 4] = [100, 225, 350, 475];
/// How long a bomb takes on its way down to the dock.
const BOMB_FLIGHT: Millis = Millis(1300);
const BOMB_RISE_SPEED: i32 = 400;

const MAX_PIRATES: u8 = 2;
/// From where he is placed.
const PIRATE_ENTERS_AT: IVec2 = ivec2(140, -20);
const PIRATE_VELOCITY: IVec2 = ivec2(-480, -680);

const ATTACKS: [GabrielState; 3] = [GabrielState::Bombing, GabrielState::Calling, GabrielState::Pulling];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Gabriel {
    #[serde(rename = "act")]
    state: GabrielState,
    /// Those who are alive.
    #[serde(rename = "crew")]
    pirates: u8,
}

/// An attack takes effect as its animation ends, when he is asked to decide again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum GabrielState {
    #[default]
    Recovering,
    Idling,
    /// He has been hurt, and will answer with bombs.
    Vengeful,
    Bombing,
    Calling,
    Pulling,
}

impl Gabriel {
    fn begin(&mut self, attack: GabrielState, ai: &mut AiContext) -> EnemyAction {
        let has_full_crew = self.pirates >= MAX_PIRATES;
        self.state =
            if attack == GabrielState::Calling && has_full_crew { GabrielState::Pulling } else { attack };
        match self.state {
            GabrielState::Bombing => ai.perform("STRIKE4"),
            GabrielState::Calling => ai.perform("STRIKE1"),
            _ => ai.perform("STRIKE7"),
        }
    }

    fn call_pirate(&mut self, ai: &mut AiContext) {
        self.pirates += 1;
        ai.cry(key!("call"));
        let pirate = Reinforcement {
            logic: key!("RedTailPirate"),
            images: key!("crew"),
            from: ai.patrol.home + PIRATE_ENTERS_AT,
            velocity: PIRATE_VELOCITY,
            loot: None,
        };
        pirate.spawn(ai.cx);
    }
}

fn throw_bombs(ai: &mut AiContext) {
    let safe_lane = ai.roll(0..=LANES_PX.len() as i32 - 1) as usize;
    for (lane, px) in LANES_PX.into_iter().enumerate() {
        if lane != safe_lane {
            let velocity = ai.me.oriented(ivec2(-px * 1000 / BOMB_FLIGHT.0, -BOMB_RISE_SPEED));
            Projectile::fire(key!("deck_bomb"), ai.me.px() + ai.me.oriented(HAND), velocity, ai.cx);
        }
    }
}

impl EnemyAi for Gabriel {
    const IS_BOSS: bool = true;

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if !ai.notices_hero() {
            self.state = GabrielState::Recovering;
            return ai.idle();
        }
        match self.state {
            GabrielState::Recovering => {
                self.state = GabrielState::Idling;
                let animation = if ai.coin_flip() { "IDLE1" } else { "IDLE2" };
                ai.perform(animation)
            }
            GabrielState::Idling => {
                let choice = ai.roll(0..=ATTACKS.len() as i32 - 1) as usize;
                self.begin(ATTACKS[choice], ai)
            }
            GabrielState::Vengeful => self.begin(GabrielState::Bombing, ai),
            GabrielState::Bombing => {
                throw_bombs(ai);
                self.state = GabrielState::Recovering;
                ai.perform("STRIKE6")
            }
            GabrielState::Calling => {
                self.call_pirate(ai);
                self.state = GabrielState::Recovering;
                ai.perform("STRIKE3")
            }
            GabrielState::Pulling => {
                ai.send(ArenaSignal::LeverPulled);
                self.state = GabrielState::Recovering;
                EnemyAction::OneTick
            }
        }
    }

    fn every_tick(&mut self, ai: &mut AiContext) {
        if ai.hears(ArenaSignal::EnemyDied) {
            self.pirates = self.pirates.saturating_sub(1);
        }
    }

    fn defend(&mut self, strike: &Strike, ai: &mut AiContext) -> Defence {
        if strike.projectile == Some(key!("rising_ball")) {
            return Defence::TakeDamage(strike.damage);
        }
        self.state = GabrielState::Idling;
        ai.block()
    }

    fn on_wound(&mut self, _: &Strike) {
        self.state = GabrielState::Vengeful;
    }

    fn objective(&self, _: &Object, health: Tally) -> Option<Objective> {
        Some(Objective::elsewhere(Objective::PER_HARD_WON_PERCENT * health.percent()))
    }
}

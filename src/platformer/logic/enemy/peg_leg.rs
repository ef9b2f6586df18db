use serde::{Deserialize, Serialize};

use super::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::platformer::content::key;
use crate::platformer::units::Millis;
use crate::platformer::world::{BlowStyle, Strike, StrikeKind};

const FIRING_RANGE: std::ops::RangeInclusive<i32> = 150..=200;
const ROLL_PX: i32 = 150;
const ROLL_SPEED: i32 = 250;
const OPEN_FOR: Millis = Millis(2000);
const SHOTS_IN_A_RAGE: u8 = 6;

/// A gunman who rolls to keep his distance. A low stab leaves him open.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PegLeg {
    open_until: u32,
    shots_owed: u8,
}

fn roll_away(turn: &mut AiContext) -> Option<EnemyAction> {
    turn.face_hero();
    (turn.room(-turn.heading(), ROLL_PX) >= ROLL_PX / 3).then(|| {
        turn.cry(key!("roll"));
        turn.stride("BACKWARDROLL", -ROLL_PX, ROLL_SPEED, true)
    })
}

impl EnemyAi for PegLeg {
    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        let Some(px) = turn.range().filter(|_| turn.has_sight()) else { return turn.roam() };
        turn.call_out();
        if self.shots_owed > 0 {
            self.shots_owed -= 1;
            return turn.shoot(self.shots_owed.is_multiple_of(2));
        }
        if !turn.is_rested() {
            return turn.square_up();
        }
        turn.face_hero();
        let to_close = turn.room(turn.heading(), px - FIRING_RANGE.end());
        if to_close > 0 {
            return if to_close > ROLL_PX / 2 && turn.percent(5) {
                turn.stride("FORWARDROLL", to_close, ROLL_SPEED, true)
            } else {
                turn.approach()
            };
        }
        let may_roll = px < *FIRING_RANGE.start() && turn.cx.shared.clock >= self.open_until;
        may_roll.then(|| roll_away(turn)).flatten().unwrap_or_else(|| {
            self.shots_owed = turn.chances(key!("pairs")).into();
            turn.tire(1500, 1500);
            turn.shoot(self.shots_owed == 0 && turn.hero.is_ducking())
        })
    }

    fn defend(&mut self, strike: &Strike, turn: &mut AiContext) -> Defence {
        let clock = turn.cx.shared.clock;
        let slips = match (strike.source, strike.style) {
            (StrikeKind::Blow, BlowStyle::Low) => {
                self.open_until = clock + OPEN_FOR.ticks();
                false
            }
            (StrikeKind::Blow, _) => clock >= self.open_until && turn.percent(50),
            (source, _) => source == StrikeKind::Bullet,
        };
        if !slips {
            return Defence::Suffer(strike.damage);
        }
        Defence::Answer(
            roll_away(turn).unwrap_or_else(|| turn.stride("FORWARDROLL", ROLL_PX, ROLL_SPEED, true)),
        )
    }

    fn wounded(&mut self, strike: &Strike) {
        self.shots_owed =
            if strike.source == StrikeKind::Thrown && strike.damage == 0 { SHOTS_IN_A_RAGE } else { 0 };
    }
}

//! Peg Leg is a gunman who rolls to keep his distance, and out of the way of attacks. A low stab always lands,
//! and leaves him open for a while.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{AiContext, AttackHeight, Defence, EnemyAction, EnemyAi};
use crate::platformer::content::key;
use crate::platformer::content::rules::StrikeKind;
use crate::platformer::units::Millis;
use crate::platformer::world::{BlowStyle, Strike};

const NEAREST_SHOT_PX: i32 = 150;
const FURTHEST_SHOT_PX: i32 = 200;
const SHOT_COOLDOWN_MS: RangeInclusive<i32> = 1500..=1500;
/// Being thrown does him no harm, and he answers it with this many shots.
const SHOTS_AFTER_A_THROW: u8 = 6;

const ROLL_PX: i32 = 150;
const ROLL_SPEED: i32 = 250;
/// The floor that he needs for a roll.
const SHORTEST_ROLL_AWAY_PX: i32 = 50;
const SHORTEST_ROLL_IN_PX: i32 = 75;
/// On each tick of closing in.
const ROLL_IN_PERCENT: u32 = 5;
const OPEN_FOR: Millis = Millis(2000);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PegLeg {
    /// Until the clock reads this, he does not roll away from the hero or his blows.
    open_until: u32,
    /// He fires these next, high and low in turn.
    shots_owed: u8,
}

fn roll_away(ai: &mut AiContext) -> Option<EnemyAction> {
    ai.face_hero();
    if ai.room(-ai.heading(), ROLL_PX) < SHORTEST_ROLL_AWAY_PX {
        return None;
    }
    ai.cry(key!("roll"));
    Some(ai.tumble("BACKWARDROLL", -ROLL_PX, ROLL_SPEED))
}

fn close_in(px: i32, ai: &mut AiContext) -> EnemyAction {
    if px > SHORTEST_ROLL_IN_PX && ai.chance(ROLL_IN_PERCENT) {
        ai.tumble("FORWARDROLL", px, ROLL_SPEED)
    } else {
        ai.approach()
    }
}

impl PegLeg {
    /// A high shot and then a low one, or a single shot at the hero's height.
    fn open_fire(&mut self, ai: &mut AiContext) -> EnemyAction {
        let fires_a_pair = ai.table_chance(key!("pairs"));
        ai.start_cooldown(SHOT_COOLDOWN_MS);
        if fires_a_pair {
            self.shots_owed = 1;
            return ai.shoot();
        }
        ai.shoot_aimed(AttackHeight::low_if(ai.hero.is_ducking()))
    }
}

impl EnemyAi for PegLeg {
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        let distance = match ai.hero_distance() {
            Some(distance) if ai.has_clear_shot() => distance,
            _ => return ai.chase_or_patrol(),
        };
        ai.call_out();
        if self.shots_owed > 0 {
            self.shots_owed -= 1;
            return ai.shoot_aimed(AttackHeight::low_if(self.shots_owed.is_multiple_of(2)));
        }
        if ai.is_cooling_down() {
            return ai.stand_ready();
        }

        ai.face_hero();
        let px_to_close = ai.room(ai.heading(), distance - FURTHEST_SHOT_PX);
        if px_to_close > 0 {
            return close_in(px_to_close, ai);
        }
        if distance < NEAREST_SHOT_PX
            && ai.clock() >= self.open_until
            && let Some(roll) = roll_away(ai)
        {
            return roll;
        }
        self.open_fire(ai)
    }

    fn defend(&mut self, strike: &Strike, ai: &mut AiContext) -> Defence {
        let escapes = match (strike.kind, strike.style) {
            (StrikeKind::Blow, BlowStyle::Low) => {
                self.open_until = ai.clock() + OPEN_FOR.ticks();
                false
            }
            (StrikeKind::Blow, _) => ai.clock() >= self.open_until && ai.coin_flip(),
            (StrikeKind::Bullet, _) => true,
            _ => false,
        };
        if !escapes {
            return Defence::TakeDamage(strike.damage);
        }
        Defence::Absorb(roll_away(ai).unwrap_or_else(|| ai.tumble("FORWARDROLL", ROLL_PX, ROLL_SPEED)))
    }

    fn on_wound(&mut self, strike: &Strike) {
        let has_been_thrown = strike.kind == StrikeKind::Thrown && strike.damage == 0;
        self.shots_owed = if has_been_thrown { SHOTS_AFTER_A_THROW } else { 0 };
    }
}

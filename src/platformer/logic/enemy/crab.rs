//! The hermit crab hides in its shell, and comes out to charge and snip. The bombing sort lobs from where it is.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{AiContext, Defence, EnemyAction, EnemyAi, Patrol, use_other_images};
use crate::platformer::content::rules::StrikeKind;
use crate::platformer::content::{Placement, key};
use crate::platformer::world::{Context, Object, Strike};

/// While it shows these, a hit only shoves it. Magic hurts all the same.
const SHELL_FRAMES: RangeInclusive<i32> = 800..=802;
const SHOVED_SPEED: i32 = 350;
const HIDES_FOR_MS: RangeInclusive<i32> = 1000..=3000;
const BOMBER_HIDES_FOR_MS: RangeInclusive<i32> = 3000..=3000;
const CHARGE_SPEED: RangeInclusive<i32> = 300..=500;
const LONGEST_CHARGE_PX: i32 = 300;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Crab {
    #[serde(rename = "act")]
    state: CrabState,
    is_bomber: bool,
}

/// What it has just done, when it is asked to decide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum CrabState {
    #[default]
    Withdrawing,
    Hiding,
    Emerging,
    Charging,
    Attacking,
}

impl EnemyAi for Crab {
    fn configure(&mut self, placed: &Placement, me: &mut Object, _: &mut Patrol, cx: &mut Context) {
        // User1, which keeps other enemies from walking, selects the bomber.
        self.is_bomber = placed.user[0] > 0;
        if self.is_bomber {
            use_other_images(me, cx);
        }
    }

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        match (self.state, ai.hero_distance()) {
            (CrabState::Withdrawing, _) => {
                self.state = CrabState::Hiding;
                ai.start_cooldown(if self.is_bomber { BOMBER_HIDES_FOR_MS } else { HIDES_FOR_MS });
                EnemyAction::OneTick
            }
            (CrabState::Hiding, Some(_)) if !ai.is_cooling_down() => {
                self.state = CrabState::Emerging;
                ai.perform("CROUCH4")
            }
            (CrabState::Hiding, _) => ai.idle(),
            (CrabState::Emerging, Some(_)) if self.is_bomber => {
                self.state = CrabState::Attacking;
                ai.shoot()
            }
            (CrabState::Emerging, Some(distance)) => {
                self.state = CrabState::Charging;
                let px = (distance - ai.rules.reach.x).clamp(0, LONGEST_CHARGE_PX);
                let speed = ai.roll(CHARGE_SPEED);
                ai.run_at_hero(px, speed)
            }
            (CrabState::Charging, _) => {
                self.state = CrabState::Attacking;
                ai.melee()
            }
            (CrabState::Emerging | CrabState::Attacking, _) => {
                self.state = CrabState::Withdrawing;
                ai.perform("CROUCH1")
            }
        }
    }

    fn defend(&mut self, strike: &Strike, ai: &mut AiContext) -> Defence {
        if !SHELL_FRAMES.contains(&ai.me.sprite.frame) || strike.kind == StrikeKind::Magic {
            return Defence::TakeDamage(strike.damage);
        }
        ai.me.velocity.x = strike.push_side(ai.me) * SHOVED_SPEED;
        ai.cry(key!("shell"));
        Defence::Absorb(ai.current)
    }

    fn is_liftable(&self, _: u32) -> bool {
        self.state == CrabState::Hiding
    }
}

//! The chameleon lashes with its tongue, or fades away and comes back somewhere else.

use std::ops::RangeInclusive;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::content::key;
use crate::platformer::units::{LEFT, Millis, RIGHT};

/// One roll from 0 to 99 decides what it does.
const LASHES_BELOW_ROLL: i32 = 40;
const VANISHES_FROM_ROLL_IF_NEAR: i32 = 60;
const VANISHES_FROM_ROLL_IF_FAR: i32 = 66;

const LASH_COOLDOWN_MS: RangeInclusive<i32> = 750..=1250;
const PAUSE_MS: RangeInclusive<i32> = 200..=400;
/// How far ahead it looks for floor, before it runs at the hero.
const FLOOR_CHECK_PX: i32 = 8;
const SHORTEST_RUN_PX: i32 = 20;
const LONGEST_RUN_PX: i32 = 120;

const FADE_TICKS: u32 = 28;
const FADING_FRAME: i32 = 901;
const GONE_FOR_MS: RangeInclusive<i32> = 0..=1500;
const REAPPEARS_WITHIN_PX: i32 = 300;
const BETWEEN_VANISHINGS: Millis = Millis(1000);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chameleon {
    #[serde(rename = "act")]
    visibility: Visibility,
    may_vanish_at: u32,
}

/// Each number is how faded it is, from 0 to [`FADE_TICKS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Visibility {
    #[default]
    Seen,
    Fading(u32),
    Gone,
    Appearing(u32),
}

impl Chameleon {
    fn hunt(&mut self, ai: &mut AiContext) -> EnemyAction {
        let Some(offset) = ai.hero_offset() else { return ai.patrol() };
        let roll = ai.roll(0..=99);
        let is_near = ai.can_reach_hero();
        let vanishes_from = if is_near { VANISHES_FROM_ROLL_IF_NEAR } else { VANISHES_FROM_ROLL_IF_FAR };

        if roll >= vanishes_from && ai.clock() >= self.may_vanish_at {
            self.visibility = Visibility::Fading(0);
            ai.cry(key!("vanish"));
            ai.me.hold_frame(FADING_FRAME);
            EnemyAction::OneTick
        } else if !is_near && ai.room(offset.x.signum(), FLOOR_CHECK_PX) > 0 {
            let px = (offset.x.abs() - ai.rules.reach.x).clamp(SHORTEST_RUN_PX, LONGEST_RUN_PX);
            ai.run_at_hero(px, ai.rules.pace_speed)
        } else if is_near && roll < LASHES_BELOW_ROLL && !ai.is_cooling_down() {
            ai.start_cooldown(LASH_COOLDOWN_MS);
            ai.melee()
        } else {
            ai.pause(PAUSE_MS)
        }
    }
}

/// To anywhere nearby that it could have walked to.
fn move_unseen(ai: &mut AiContext) {
    let room_left = ai.room(LEFT, REAPPEARS_WITHIN_PX);
    let room_right = ai.room(RIGHT, REAPPEARS_WITHIN_PX);
    let shift = ai.roll(-room_left..=room_right);
    ai.me.place(ai.me.px() + IVec2::X * shift);
    ai.face_hero();
}

impl EnemyAi for Chameleon {
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        self.visibility = match self.visibility {
            Visibility::Seen => return self.hunt(ai),
            Visibility::Fading(FADE_TICKS) => {
                self.visibility = Visibility::Gone;
                return EnemyAction::Wait(ai.roll_ticks(GONE_FOR_MS));
            }
            Visibility::Fading(faded) => Visibility::Fading(faded + 1),
            Visibility::Gone => {
                move_unseen(ai);
                Visibility::Appearing(FADE_TICKS)
            }
            Visibility::Appearing(0) => {
                self.may_vanish_at = ai.clock() + BETWEEN_VANISHINGS.ticks();
                Visibility::Seen
            }
            Visibility::Appearing(faded) => Visibility::Appearing(faded - 1),
        };
        if let Visibility::Fading(faded) | Visibility::Appearing(faded) = self.visibility {
            ai.me.sprite.fade = (u32::from(u8::MAX) * faded / FADE_TICKS) as u8;
        }
        EnemyAction::OneTick
    }

    fn is_untouchable(&self) -> bool {
        self.visibility != Visibility::Seen
    }
}

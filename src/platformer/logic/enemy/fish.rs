//! The fish swims its patrol, leaps at a hero above it, and dashes at one in the water. If it is stranded, it
//! flops back.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi, Patrol};
use crate::platformer::content::{Placement, key};
use crate::platformer::units::FINE;
use crate::platformer::world::{Context, Object};

const LEAP_PERCENT: u32 = 80;
const DASH_PERCENT: u32 = 90;
/// Both up and across.
const LEAP_PX: i32 = 150;
const FLOP_SPEED: i32 = 60;
/// To each side, where the level gives it no limit.
const DEFAULT_PATROL_PX: i32 = 150;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fish {
    #[default]
    Swimming,
    /// With the ticks that are left.
    Dashing(u32),
    Leaping,
    Stranded,
}

impl EnemyAi for Fish {
    fn configure(&mut self, _: &Placement, _: &mut Object, patrol: &mut Patrol, _: &mut Context) {
        patrol.limit_to(DEFAULT_PATROL_PX);
    }

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        *self = match *self {
            Self::Swimming => swim(ai),
            Self::Dashing(0) => Self::Swimming,
            Self::Dashing(ticks) => {
                if let Some(dash) = &ai.rules.dash
                    && ai.patrol.allows(ai.me.px().x, ai.heading())
                {
                    ai.me.position.0.x += ai.heading() * dash.speed;
                }
                Self::Dashing(ticks - 1)
            }
            Self::Leaping | Self::Stranded => return_to_water(ai),
        };
        EnemyAction::OneTick
    }
}

fn swim(ai: &mut AiContext) -> Fish {
    ai.cruise();
    let Some(dash) = &ai.rules.dash else { return Fish::Swimming };
    let Some(offset) = ai.hero_offset() else { return Fish::Swimming };
    if !ai.is_ahead(offset) || ai.is_cooling_down() {
        return Fish::Swimming;
    }

    ai.start_cooldown(dash.rest.0..=2 * dash.rest.0);
    let hero_is_above = ai.hero.object.feet().y < ai.me.px().y;
    if hero_is_above && ai.chance(LEAP_PERCENT) {
        leap(ai)
    } else if ai.chance(DASH_PERCENT) {
        ai.play("STRIKE1");
        ai.cry(key!("bite"));
        Fish::Dashing(dash.time.ticks())
    } else {
        Fish::Swimming
    }
}

fn leap(ai: &mut AiContext) -> Fish {
    // It leaves at sqrt(2 g h), and is in the air for 2 v / g seconds.
    let gravity = ai.cx.rules.world.gravity;
    let speed_up = (2 * gravity * LEAP_PX).isqrt().max(1);
    ai.me.velocity = ivec2(ai.heading() * LEAP_PX * gravity / (2 * speed_up), -speed_up);
    ai.play("STRIKE1");
    ai.cry(key!("out"));
    Fish::Leaping
}

/// It is back in the water once it has fallen to the height at which it was placed.
fn return_to_water(ai: &mut AiContext) -> Fish {
    let has_landed = ai.me.fly(ai.cx).floor;
    let home = ai.patrol.home;
    if ai.me.velocity.y > 0 && ai.me.px().y >= home.y {
        ai.me.position.0.y = home.y * FINE;
        ai.me.velocity = IVec2::ZERO;
        ai.cry(key!("in"));
        return Fish::Swimming;
    }
    if !has_landed {
        return Fish::Leaping;
    }
    // Within its patrol it goes on as it was, since the water may be on either side.
    if !ai.patrol.contains(ai.me.px().x) || ai.me.is_against_wall(ai.heading(), ai.cx.terrain) {
        ai.face_towards(home.x);
    }
    ai.me.velocity = IVec2::X * ai.heading() * FLOP_SPEED;
    ai.keep_playing("FLOUNDER");
    Fish::Stranded
}

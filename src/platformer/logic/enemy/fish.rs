use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::Patrol;
use super::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::content::{Placement, key};
use crate::platformer::units::FINE;
use crate::platformer::world::{Context, Object};

const LEAP_PX: i32 = 150;
const FLOP_SPEED: i32 = 60;
const BEAT_IF_NONE_PX: i32 = 150;

/// Swims its beat, leaps at a hero above it and dashes at one in the water. It flops back if it is stranded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fish {
    #[default]
    Swimming,
    Dashing(u32),
    Leaping,
    Stranded,
}

impl EnemyAi for Fish {
    fn place(&mut self, _: &Placement, _: &mut Object, patrol: &mut Patrol, _: &mut Context) {
        patrol.bound(BEAT_IF_NONE_PX);
    }

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        *self = match *self {
            Self::Swimming => swim(turn),
            Self::Dashing(0) => Self::Swimming,
            Self::Dashing(ticks) => {
                if turn.patrol.allows(turn.me.px().x, turn.heading()) {
                    turn.me.position.0.x +=
                        turn.heading() * turn.rules.dash.as_ref().map_or(0, |dash| dash.speed);
                }
                Self::Dashing(ticks - 1)
            }
            Self::Leaping | Self::Stranded => fall_back(turn),
        };
        EnemyAction::Patrol
    }
}

fn swim(turn: &mut AiContext) -> Fish {
    turn.cruise();
    let prey = turn.hero_within(turn.rules.notice).filter(|offset| offset.x.signum() == turn.heading());
    let Some((offset, dash)) = prey.zip(turn.rules.dash.as_ref()).filter(|_| turn.is_rested()) else {
        return Fish::Swimming;
    };
    turn.tire(dash.rest.0, 2 * dash.rest.0);
    if offset.y < -turn.hero.object.body.bottom && turn.percent(80) {
        let gravity = turn.cx.rules.world.gravity;
        let up = (2 * gravity * LEAP_PX).isqrt().max(1);
        turn.me.velocity = ivec2(turn.heading() * LEAP_PX * gravity / (2 * up), -up);
        turn.perform("STRIKE1");
        turn.cry(key!("out"));
        Fish::Leaping
    } else if turn.percent(90) {
        turn.perform("STRIKE1");
        turn.cry(key!("bite"));
        Fish::Dashing(dash.time.ticks())
    } else {
        Fish::Swimming
    }
}

fn fall_back(turn: &mut AiContext) -> Fish {
    let (landed, home) = (turn.me.fly(turn.cx).floor, turn.patrol.home);
    if turn.me.velocity.y > 0 && turn.me.px().y >= home.y {
        (turn.me.position.0.y, turn.me.velocity) = (home.y * FINE, IVec2::ZERO);
        turn.cry(key!("in"));
        return Fish::Swimming;
    }
    if !landed {
        return Fish::Leaping;
    }
    // Within its beat it goes on as it was, since the water may be on either side.
    if !turn.patrol.contains(turn.me.px().x) || turn.me.is_against_wall(turn.heading(), turn.cx.terrain) {
        turn.me.sprite.mirrored = home.x > turn.me.px().x;
    }
    turn.me.velocity = IVec2::X * turn.heading() * FLOP_SPEED;
    turn.pose("FLOUNDER");
    Fish::Stranded
}

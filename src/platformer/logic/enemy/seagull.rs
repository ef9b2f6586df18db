use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::Patrol;
use super::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::content::{Placement, key};
use crate::platformer::units::{FINE, Fine};
use crate::platformer::world::{Context, Object, Strike, StrikeKind};

const FLYING_Z: i32 = 8500;
const DIVES_FROM_ABOVE: std::ops::RangeInclusive<i32> = 100..=240;
const AIMS_OVER_PX: i32 = 40;
const BEAT_IF_NONE_PX: i32 = 250;

/// Flies its beat through walls, and is harmless but for its dive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seagull {
    #[default]
    Cruising,
    Diving {
        velocity: IVec2,
        down_to: i32,
    },
    Climbing(IVec2),
}

/// A swoop at a place, whose speeds across and down add up to `speed`.
pub fn swoop(offset: IVec2, speed: i32) -> IVec2 {
    offset * speed / offset.abs().element_sum().max(1)
}

/// Its beak is its melee.
pub fn peck(turn: &mut AiContext) {
    if let Some(beak) = &turn.rules.melee {
        turn.pose(&beak.animation);
        turn.cx.strike(Strike::by(turn.me, StrikeKind::EnemyBlow, beak.area, beak.damage, 0));
    }
}

impl EnemyAi for Seagull {
    fn place(&mut self, _: &Placement, _: &mut Object, patrol: &mut Patrol, _: &mut Context) {
        patrol.bound(BEAT_IF_NONE_PX);
    }

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        turn.me.z = FLYING_Z;
        match *self {
            Self::Cruising => {
                turn.cruise();
                *self = dive(turn).unwrap_or(Self::Cruising);
            }
            Self::Diving { velocity, down_to } => {
                turn.me.position += Fine(velocity);
                peck(turn);
                if turn.me.px().y >= down_to {
                    *self = Self::Climbing(velocity * ivec2(1, -1));
                }
            }
            Self::Climbing(velocity) => {
                turn.me.position += Fine(velocity);
                turn.pose("DIVE4");
                if turn.me.px().y <= turn.patrol.home.y {
                    (*self, turn.me.position.0.y) = (Self::Cruising, turn.patrol.home.y * FINE);
                }
            }
        }
        EnemyAction::Patrol
    }
}

fn dive(turn: &mut AiContext) -> Option<Seagull> {
    let offset = turn.hero_within(turn.rules.notice)?;
    let is_prey = DIVES_FROM_ABOVE.contains(&offset.y)
        && offset.x * turn.heading() > offset.y
        && turn.patrol.contains(turn.hero.object.px().x);
    let speed = turn.rules.dash.as_ref().filter(|_| is_prey)?.speed;
    let aim = offset - IVec2::Y * AIMS_OVER_PX;
    turn.cry(key!("dive"));
    Some(Seagull::Diving { velocity: swoop(aim, speed), down_to: turn.me.px().y + aim.y })
}

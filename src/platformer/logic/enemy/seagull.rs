//! The seagull flies its patrol through walls, and is harmless but for its dive.

use std::ops::RangeInclusive;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi, Patrol, velocity_towards};
use crate::platformer::content::{Placement, key};
use crate::platformer::units::{FINE, Fine};
use crate::platformer::world::{Context, Object};

const FLYING_Z: i32 = 8500;
const DIVES_FROM_ABOVE_PX: RangeInclusive<i32> = 100..=240;
const AIMS_OVER_HERO_PX: i32 = 40;
/// To each side, where the level gives it no limit.
const DEFAULT_PATROL_PX: i32 = 250;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seagull {
    #[default]
    Cruising,
    Diving {
        velocity: IVec2,
        /// The y at which it pulls up.
        down_to: i32,
    },
    /// With its velocity.
    Climbing(IVec2),
}

impl EnemyAi for Seagull {
    fn configure(&mut self, _: &Placement, _: &mut Object, patrol: &mut Patrol, _: &mut Context) {
        patrol.limit_to(DEFAULT_PATROL_PX);
    }

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        ai.me.z = FLYING_Z;
        match *self {
            Self::Cruising => {
                ai.cruise();
                if let Some(dive) = begin_dive(ai) {
                    *self = dive;
                }
            }
            Self::Diving { velocity, down_to } => {
                ai.me.position += Fine(velocity);
                ai.peck();
                if ai.me.px().y >= down_to {
                    *self = Self::Climbing(velocity.with_y(-velocity.y));
                }
            }
            Self::Climbing(velocity) => {
                ai.me.position += Fine(velocity);
                ai.keep_playing("DIVE4");
                if ai.me.px().y <= ai.patrol.home.y {
                    ai.me.position.0.y = ai.patrol.home.y * FINE;
                    *self = Self::Cruising;
                }
            }
        }
        EnemyAction::OneTick
    }
}

/// It dives at a hero who is below it, within its patrol, and further ahead than he is down.
fn begin_dive(ai: &mut AiContext) -> Option<Seagull> {
    let offset = ai.hero_offset()?;
    let dash = ai.rules.dash.as_ref()?;
    let is_prey = DIVES_FROM_ABOVE_PX.contains(&offset.y)
        && offset.x * ai.heading() > offset.y
        && ai.patrol.contains(ai.hero.object.px().x);
    if !is_prey {
        return None;
    }
    let aim = offset - IVec2::Y * AIMS_OVER_HERO_PX;
    ai.cry(key!("dive"));
    Some(Seagull::Diving { velocity: velocity_towards(aim, dash.speed), down_to: ai.me.px().y + aim.y })
}

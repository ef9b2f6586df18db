//! A bird or a fish for games of one's own. It cruises its patrol, rears up as a warning, and dashes at where
//! the hero then is.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::content::Attribute;
use crate::platformer::content::rules::Element;
use crate::platformer::units::{Fine, count_down};

/// Keeps the square of its aim within 32 bits.
const MAX_AIM: IVec2 = IVec2::splat(1000);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Diver {
    /// With the ticks until it may attack.
    Cruising(u32),
    Warning,
    Dashing {
        velocity: IVec2,
        ticks: u32,
    },
}

impl Default for Diver {
    fn default() -> Self {
        Self::Cruising(0)
    }
}

impl EnemyAi for Diver {
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        let Some(dash) = &ai.rules.dash else { return ai.idle() };
        match self {
            Self::Cruising(cooldown) => {
                let may_attack = count_down(cooldown);
                if may_attack && ai.notices_hero() && is_in_its_element(ai.hero.object.px(), ai) {
                    ai.face_hero();
                    ai.keep_playing("WARN");
                    *self = Self::Warning;
                } else {
                    cruise(ai);
                }
            }
            Self::Warning if ai.me.animator.finished() => {
                let aim = (ai.hero.object.px() - ai.me.px()).clamp(-MAX_AIM, MAX_AIM);
                let distance = aim.length_squared().isqrt().max(1);
                ai.face_hero();
                ai.keep_playing("DIVE");
                *self = Self::Dashing { velocity: aim * dash.speed / distance, ticks: dash.time.ticks() };
            }
            // A flinch may have cut the warning short.
            Self::Warning => ai.keep_playing("WARN"),
            Self::Dashing { velocity, ticks } => {
                if count_down(ticks) || !try_move(*velocity, ai) {
                    *self = Self::Cruising(dash.rest.ticks());
                }
            }
        }
        EnemyAction::OneTick
    }
}

/// To and fro, and back to the height at which it was placed.
fn cruise(ai: &mut AiContext) {
    let speed = ai.rules.pace_speed;
    let to_home = Fine::from_px(ai.patrol.home) - ai.me.position;
    try_move(ivec2(0, to_home.0.y.clamp(-speed, speed)), ai);

    let heading = ai.heading();
    let has_moved = ai.patrol.allows(ai.me.px().x, heading) && try_move(ivec2(heading * speed, 0), ai);
    if !has_moved && ai.patrol.allows(ai.me.px().x, -heading) {
        ai.turn_round();
    }
    ai.keep_playing(&ai.rules.pace);
}

/// Moves one step if its leading edge stays in its element, and returns whether it did.
fn try_move(velocity: IVec2, ai: &mut AiContext) -> bool {
    let leading_edge = (ai.me.position + Fine(velocity)).px() + velocity.signum() * ai.me.body.max();
    let is_free = is_in_its_element(leading_edge, ai);
    if is_free {
        ai.me.position += Fine(velocity);
    }
    is_free
}

fn is_in_its_element(point: IVec2, ai: &AiContext) -> bool {
    let swims = ai.rules.element == Element::Water;
    match ai.cx.terrain.at(point) {
        Attribute::Water => swims,
        Attribute::Solid => false,
        _ => !swims && (0..ai.cx.terrain.size().x).contains(&point.x),
    }
}
